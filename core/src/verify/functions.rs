//! A function's header: its signature, calling convention and attachments.

use super::{Check, Verifier, amdgpu};
use crate::ir::*;

impl Verifier<'_> {
    pub(super) fn check_header(&mut self, function: Function) -> Check {
        let (module, global) = (self.module, function.global());
        let (data, signature) = (&module[function], module.signature(function));
        let is_intrinsic = module.has_intrinsic_name(function);
        ensure!(module[global].linkage != Linkage::Common, "Functions may not have common linkage");
        let arg_types = module.args(function).map(|arg| module.type_of(arg));
        ensure!(
            arg_types.eq(signature.params.iter().copied()),
            "Argument value does not match function argument type!"
        );
        let returns = signature.ret == Type::VOID || module.types.is_first_class(signature.ret);
        ensure!(
            returns || module.types.as_struct(signature.ret).is_some(),
            "Functions cannot return aggregate values!"
        );
        if !is_intrinsic {
            check_ordinary_signature(signature)?;
        }

        ensure!(module[data.attributes].len() <= signature.params.len() + 2, "Attribute after last parameter!");
        let found = self.check_attribute_list(data.attributes, module[global].value_type)?;
        ensure!(!found.on_function.has(AttrKind::Builtin), "Attribute 'builtin' can only be applied to a callsite.");
        ensure!(
            !found.on_params.has(AttrKind::ElementType),
            "Attribute 'elementtype' can only be applied to a callsite."
        );
        ensure!(is_intrinsic || !found.on_params.has(AttrKind::ImmArg), "immarg attribute only applies to intrinsics");
        let returns_twice = found.on_params.has(AttrKind::StructRet) && signature.ret != Type::VOID;
        ensure!(!returns_twice, "Invalid struct return type!", "a function with an `sret` parameter must return void");
        ensure!(
            !found.on_function.has(AttrKind::JumpTable) || module[global].unnamed_addr == Some(UnnamedAddr::Global),
            "Attribute 'jumptable' requires 'unnamed_addr'"
        );
        amdgpu::check_convention(module, function, found.on_params)?;
        ensure!(
            !signature.variadic || allows_varargs(data.convention),
            "Calling convention does not support varargs or perfect forwarding!"
        );

        let profile = module.global_attachment(global, AttachmentKind::PROF);
        if module.is_declaration(global) {
            let personality = module.function_constant(function, FunctionConstant::Personality);
            ensure!(personality.is_none(), "Function declaration shouldn't have a personality routine");
            ensure!(profile.is_none(), "function declaration may not have a !prof attachment");
        } else {
            ensure!(!is_intrinsic, "llvm intrinsics cannot be defined!");
            let is_naked = found.on_function.has(AttrKind::Naked);
            ensure!(
                !is_naked || !module.args(function).any(|arg| module.is_used(arg)),
                "cannot use argument of naked function"
            );
        }
        Ok(())
    }
}

fn check_ordinary_signature(signature: &Signature) -> Check {
    for &param in &signature.params {
        ensure!(param != Type::METADATA, "Function takes metadata but isn't an intrinsic");
        ensure!(param != Type::TOKEN, "Function takes token but isn't an intrinsic");
        ensure!(param != Type::X86_AMX, "Function takes x86_amx but isn't an intrinsic");
    }
    ensure!(signature.ret != Type::TOKEN, "Function returns a token but isn't an intrinsic");
    ensure!(signature.ret != Type::X86_AMX, "Function returns a x86_amx but isn't an intrinsic");
    Ok(())
}

fn allows_varargs(convention: CallConv) -> bool {
    !amdgpu::has_fixed_registers(convention)
        && !matches!(convention, CallConv::FAST | CallConv::COLD | CallConv::AMDGPU_GFX_WHOLE_WAVE)
        && !matches!(convention.keyword(), Some("intel_ocl_bicc" | "ptx_kernel" | "ptx_device"))
}
