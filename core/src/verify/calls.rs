//! `call`, `invoke` and `callbr`: arguments, call-site attributes, bundles and inline assembly.

use super::attributes::check_value_attributes;
use super::fault::typed_text;
use super::{Check, Verifier, amdgpu, convergence, exceptions};
use crate::ir::*;
use crate::text::type_text;

impl Verifier<'_> {
    #[inline(never)]
    pub(super) fn check_call(&mut self, caller: Function, inst: Inst, call: Call) -> Check {
        let module = self.module;
        let Some(signature) = module.types.as_signature(call.signature) else { refuse!("Call has no function type!") };
        let (args, callee) = (module.call_args(inst), module.operand(inst, module.operands(inst).len() - 1));
        ensure!(module.types.is_ptr(module.type_of(callee)), "Called function must be a pointer!");
        ensure!(module.type_of(inst) == signature.ret, "Result type does not match the operands!");
        check_arguments(module, signature, args)?;
        amdgpu::check_callable(call.convention)?;

        let intrinsic = module.as_function(callee).filter(|&function| module.has_intrinsic_name(function));
        let assembly = match module.const_kind(callee) {
            Some(ConstKind::InlineAsm(assembly)) => Some(assembly),
            _ => None,
        };
        if call.attributes != AttrList::EMPTY {
            self.check_call_attributes(inst, call, intrinsic.is_some() || assembly.is_some())?;
        }
        if let Some(intrinsic) = intrinsic {
            self.check_intrinsic_call(caller, inst, intrinsic)?;
        } else {
            let takes = |ty| signature.params.contains(&ty);
            ensure!(!takes(Type::METADATA), "Function has metadata parameter but isn't an intrinsic");
            ensure!(!takes(Type::TOKEN), "Function has token parameter but isn't an intrinsic");
            ensure!(signature.ret != Type::TOKEN, "Return type cannot be token for indirect call!");
            ensure!(signature.ret != Type::X86_AMX, "Return type cannot be x86_amx for indirect call!");
        }
        if let Some(assembly) = assembly {
            check_assembly(module, inst, call, assembly)?;
        }
        if call.bundles != Bundles::EMPTY {
            check_bundles(module, inst)?;
        }
        if call.tail == Some(Tail::MustTail) {
            ensure!(assembly.is_none(), "cannot use musttail call with inline asm");
            check_must_tail(module, caller, inst, call)?;
        }
        match call.kind {
            CallKind::Call => ensure!(call.target_count == 0, "Wrong number of operands!"),
            CallKind::Invoke => exceptions::check_invoke(module, inst)?,
            CallKind::CallBr => match assembly {
                Some(assembly) => ensure!(!assembly.unwinds, "Unwinding from Callbr is not allowed"),
                None => amdgpu::check_callbr(module, inst, call)?,
            },
        }
        Ok(())
    }

    fn check_call_attributes(&mut self, inst: Inst, call: Call, may_have_element_types: bool) -> Check {
        let module = self.module;
        let (args, fixed) = (module.call_args(inst), module.types.signature(call.signature).params.len());
        ensure!(module[call.attributes].len() <= args.len() + 2, "Attribute after last parameter!");
        let found = self.check_attribute_list(call.attributes, call.signature)?;
        for (index, &arg) in args.iter().enumerate().skip(fixed) {
            let kinds = check_value_attributes(module, call.attributes, AttrSlot::Param(index), module.type_of(arg))?;
            // A statepoint wraps another call, whose arguments are its extra ones.
            let wraps =
                || module.called_intrinsic(inst).is_some_and(|it| it.name() == "llvm.experimental.gc.statepoint");
            ensure!(
                !kinds.has(AttrKind::StructRet) || wraps(),
                "Attribute 'sret' cannot be used for vararg call arguments!"
            );
            ensure!(!kinds.has(AttrKind::InAlloca) || index + 1 == args.len(), "inalloca isn't on the last argument!");
        }
        let callee = module.callee(inst).and_then(|callee| module.as_function(callee));
        let callee_has = |slot, kind| callee.is_some_and(|callee| module.has_attr(module.attrs(callee, slot), kind));
        ensure!(
            !found.on_function.has(AttrKind::Speculatable) || callee_has(AttrSlot::Function, AttrKind::Speculatable),
            "speculatable attribute may not apply to call sites"
        );
        ensure!(
            may_have_element_types || !found.on_params.has(AttrKind::ElementType),
            "Attribute 'elementtype' can only be applied to intrinsics and inline asm."
        );
        if found.on_params.has(AttrKind::ImmArg) {
            for slot in (0..fixed).map(AttrSlot::Param) {
                let is_marked = module.has_attr(module.attrs_in(call.attributes, slot), AttrKind::ImmArg);
                ensure!(!is_marked || callee_has(slot, AttrKind::ImmArg), "immarg may not apply only to call sites");
            }
        }
        Ok(())
    }
}

fn check_arguments(module: &Module, signature: &Signature, args: &[Value]) -> Check {
    let (given, wanted) = (args.len(), signature.params.len());
    if signature.variadic {
        ensure!(given >= wanted, "Called function requires more parameters than were provided!");
    } else {
        ensure!(given == wanted, "Incorrect number of arguments passed to called function!", "it takes {wanted}");
    }
    for (&arg, &param) in args.iter().zip(&signature.params) {
        ensure!(
            module.type_of(arg) == param,
            "Call parameter type does not match function signature!",
            "it passes {} for a parameter of type {}",
            typed_text(module, arg),
            type_text(module, param)
        );
    }
    Ok(())
}

fn check_assembly(module: &Module, inst: Inst, call: Call, assembly: InlineAsm) -> Check {
    let mut args = module.call_args(inst).iter().enumerate();
    let mut labels = 0;
    for constraint in module[assembly.constraints].split(|&byte| byte == b',') {
        let is_indirect = match constraint {
            [b'*', ..] | [b'=', b'*', ..] => true,
            [b'!', ..] => {
                labels += 1;
                continue;
            }
            [] | [b'=' | b'~', ..] => continue,
            _ => false,
        };
        let Some((index, &arg)) = args.next() else { break };
        let has_type = module.has_attr(module.attrs_in(call.attributes, AttrSlot::Param(index)), AttrKind::ElementType);
        if is_indirect {
            ensure!(module.types.is_ptr(module.type_of(arg)), "Operand for indirect constraint must have pointer type");
            ensure!(has_type, "Operand for indirect constraint must have elementtype attribute");
        } else {
            ensure!(!has_type, "Elementtype attribute can only be applied for indirect constraints");
        }
    }
    if call.kind == CallKind::CallBr {
        let matches = labels + 1 == usize::from(call.target_count);
        ensure!(matches, "Number of label constraints does not match number of callbr dests");
    } else {
        ensure!(labels == 0, "Label constraints can only be used with callbr");
    }
    Ok(())
}

fn check_bundles(module: &Module, inst: Inst) -> Check {
    const SINGLE: [&str; 7] = ["deopt", "gc-transition", "funclet", "ptrauth", "kcfi", "preallocated", "gc-live"];
    let mut seen = [false; SINGLE.len()];
    for (tag, _) in module.call_bundles(inst) {
        if let Some(index) = SINGLE.iter().position(|known| *known.as_bytes() == module[tag]) {
            let tag = SINGLE[index];
            ensure!(!std::mem::replace(&mut seen[index], true), "Multiple {tag} operand bundles");
        }
    }
    convergence::check_bundle(module, inst)
}

fn check_must_tail(module: &Module, caller: Function, inst: Inst, call: Call) -> Check {
    let (own, called) = (module.signature(caller), module.types.signature(call.signature));
    ensure!(own.variadic == called.variadic, "cannot guarantee tail call due to mismatched varargs");
    ensure!(own.ret == called.ret, "cannot guarantee tail call due to mismatched return types");
    ensure!(module[caller].convention == call.convention, "cannot guarantee tail call due to mismatched calling conv");

    let is_bitcast = |&next: &Inst| module[next].op == Op::Cast(CastOp::BitCast);
    let last = module[inst].next().filter(is_bitcast).unwrap_or(inst);
    let Some(ret) = module[last].next().filter(|&next| module[next].op == Op::Ret) else {
        refuse!("musttail call must precede a ret with an optional bitcast")
    };
    let is_result = |&value: &Value| value == last.into() || module.is_undefined(value);
    ensure!(module.operands(ret).iter().all(is_result), "musttail call result must be returned");

    let pops_arguments = matches!(call.convention.keyword(), Some("tailcc" | "swifttailcc"));
    if !pops_arguments && module.called_function(inst).is_none_or(|callee| !module.has_intrinsic_name(callee)) {
        ensure!(
            own.params.len() == called.params.len(),
            "cannot guarantee tail call due to mismatched parameter counts"
        );
        ensure!(own.params == called.params, "cannot guarantee tail call due to mismatched parameter types");
    }
    Ok(())
}
