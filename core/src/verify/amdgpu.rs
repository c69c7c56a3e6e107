//! AMDGPU's rules: calling conventions, the stack's address space, and its own intrinsics.

use super::Check;
use super::attributes::Kinds;
use super::fault::typed_text;
use super::intrinsics::{Rule, Site};
use crate::Diagnostic;
use crate::ir::*;

const FLAT_SPACE: u32 = 0;
const GLOBAL_SPACE: u32 = 1;
const CONSTANT_SPACE: u32 = 4;
const PRIVATE_SPACE: u32 = 5;
/// Spaces past the last that AMDGPU defines are treated as global memory.
const LAST_SPACE: u32 = 9;

pub fn check_alloca_space(space: u32) -> Check {
    if space == PRIVATE_SPACE {
        return Ok(());
    }
    let fault = Diagnostic::error("alloca on amdgpu must be in addrspace(5)");
    let remedy = "add `, addrspace(5)` to the alloca, and use its result as a `ptr addrspace(5)`";
    Err(Box::new(fault.because(format!("it is in address space {space}")).remedy(remedy)))
}

fn convention_text(convention: CallConv) -> &'static str {
    convention.keyword().unwrap_or("this convention")
}

/// Whether the convention's arguments arrive in places that leave no room for a stack of them.
pub fn has_fixed_registers(convention: CallConv) -> bool {
    let is_exempt = matches!(convention, CallConv::AMDGPU_LS | CallConv::AMDGPU_ES);
    convention.is_chain() || convention.is_entry_point() && !is_exempt
}

/// `on_params` holds the attributes that any of the function's parameters has.
pub fn check_convention(module: &Module, function: Function, on_params: Kinds) -> Check {
    let (convention, signature) = (module[function].convention, module.signature(function));
    if convention == CallConv::AMDGPU_GFX_WHOLE_WAVE {
        ensure!(signature.params.first() == Some(&Type::I1), "Calling convention requires first argument to be i1");
        let in_register = module.has_attr(module.attrs(function, AttrSlot::Param(0)), AttrKind::InReg);
        ensure!(!in_register, "Calling convention requires first argument to not be inreg");
    }
    if !has_fixed_registers(convention) {
        return Ok(());
    }
    let name = convention_text(convention);
    let may_return = !convention.is_kernel() && !convention.is_chain();
    ensure!(may_return || signature.ret == Type::VOID, "Calling convention requires void return type", "it is {name}");
    ensure!(!on_params.has(AttrKind::StructRet), "Calling convention does not allow sret", "it is {name}");
    if convention == CallConv::SPIR_KERNEL {
        return Ok(());
    }
    for kind in [AttrKind::ByVal, AttrKind::Preallocated, AttrKind::InAlloca] {
        let keyword = kind.keyword();
        ensure!(!on_params.has(kind), "Calling convention disallows {keyword}", "it is {name}");
    }
    let refers_to_stack = |arg: Arg| {
        module.has_attr(module.arg_attrs(arg), AttrKind::ByRef)
            && module.address_space_of(arg) == Some(module.data_layout().alloca_space)
    };
    ensure!(
        !on_params.has(AttrKind::ByRef) || !module.args(function).any(refers_to_stack),
        "Calling convention disallows stack byref",
        "it is {name}, and a `byref` parameter points into the stack's address space"
    );
    Ok(())
}

#[inline]
pub fn check_callable(convention: CallConv) -> Check {
    ensure!(
        !convention.is_entry_point() && !convention.is_chain() && convention != CallConv::AMDGPU_GFX_WHOLE_WAVE,
        "calling convention does not permit calls",
        "an ordinary call cannot start a function that is {}",
        convention_text(convention)
    );
    Ok(())
}

/// A `callbr` of anything but inline assembly.
pub fn check_callbr(module: &Module, inst: Inst, call: Call) -> Check {
    ensure!(module.called_function(inst).is_some(), "Callbr: indirect function / invalid signature");
    ensure!(call.bundles == Bundles::EMPTY, "Callbr for intrinsics currently doesn't support operand bundles");
    ensure!(calls(module, inst, "llvm.amdgcn.kill"), "Callbr currently only supports asm-goto and selected intrinsics");
    let [_, killed] = module.targets(inst).collect::<Vec<_>>()[..] else {
        refuse!("Callbr amdgcn_kill only supports one indirect dest")
    };
    ensure!(is_dead_end(module, module[killed].first()), "Callbr amdgcn_kill indirect dest needs to be unreachable");
    Ok(())
}

fn calls(module: &Module, inst: Inst, name: &str) -> bool {
    module.called_intrinsic(inst).is_some_and(|intrinsic| intrinsic.name() == name)
}

fn is_dead_end(module: &Module, inst: Option<Inst>) -> bool {
    inst.is_some_and(|inst| module[inst].op == Op::Unreachable || calls(module, inst, "llvm.amdgcn.unreachable"))
}

/// `name` is what follows `llvm.amdgcn.`.
pub fn rule_for(name: &str) -> Option<Rule> {
    Some(match name {
        "cs.chain" => check_chain,
        "init.exec.from.input" => check_exec_input,
        "set.inactive.chain.arg" => check_inactive_lanes,
        "call.whole.wave" => check_whole_wave_call,
        "s.prefetch.data" => check_prefetch,
        "mfma.scale.f32.16x16x128.f8f6f4" | "mfma.scale.f32.32x32x64.f8f6f4" => {
            |site| check_matrices(site, [8, 6, 4], [(0, 3, "cbsz"), (1, 4, "blgp")])
        }
        "wmma.f32.16x16x128.f8f6f4" | "wmma.scale.f32.16x16x128.f8f6f4" | "wmma.scale16.f32.16x16x128.f8f6f4" => {
            |site| check_matrices(site, [16, 12, 8], [(1, 0, "matrix"), (3, 2, "matrix")])
        }
        _ if name.starts_with("cooperative.atomic.") => check_cooperative_atomic,
        _ => return None,
    })
}

fn passes_in_register(site: &Site, index: usize) -> bool {
    site.module.call_attr(site.inst, AttrSlot::Param(index), AttrKind::InReg).is_some()
}

fn arrives_in_register(module: &Module, arg: Arg) -> bool {
    module.has_attr(module.arg_attrs(arg), AttrKind::InReg)
}

fn check_chain(site: &Site) -> Check {
    let (module, convention) = (site.module, site.module[site.caller].convention);
    let is_shader = convention.is_entry_point() && !convention.is_kernel() && convention != CallConv::AMDGPU_PS;
    ensure!(
        is_shader || convention.is_chain(),
        "Intrinsic cannot be called from functions with this calling convention",
        "the caller is {}",
        convention_text(convention)
    );
    ensure!(passes_in_register(site, 2), "SGPR arguments must have the `inreg` attribute");
    ensure!(!passes_in_register(site, 3), "VGPR arguments must not have the `inreg` attribute");
    ensure!(is_dead_end(module, module[site.inst].next()), "llvm.amdgcn.cs.chain must be followed by unreachable");
    Ok(())
}

fn check_exec_input(site: &Site) -> Check {
    ensure!(
        site.args[0].as_arg().is_some_and(|arg| arrives_in_register(site.module, arg)),
        "only inreg arguments to the parent function are valid as inputs to this intrinsic"
    );
    Ok(())
}

fn check_inactive_lanes(site: &Site) -> Check {
    ensure!(
        site.module[site.caller].convention.is_chain(),
        "Intrinsic can only be used from functions with the amdgpu_cs_chain or amdgpu_cs_chain_preserve calling \
         conventions"
    );
    ensure!(!passes_in_register(site, 1), "Value for inactive lanes must not have the `inreg` attribute");
    let Some(arg) = site.args[1].as_arg() else { refuse!("Value for inactive lanes must be a function argument") };
    ensure!(!arrives_in_register(site.module, arg), "Value for inactive lanes must be a VGPR function argument");
    Ok(())
}

/// The call passes the callee where the callee takes the mask of active lanes.
fn check_whole_wave_call(site: &Site) -> Check {
    let module = site.module;
    let Some(callee) = module.as_function(site.args[0]) else { refuse!("Indirect whole wave calls are not allowed") };
    ensure!(
        module[callee].convention == CallConv::AMDGPU_GFX_WHOLE_WAVE,
        "Callee must have the amdgpu_gfx_whole_wave calling convention"
    );
    ensure!(module.args(callee).len() == site.args.len(), "Call argument count must match callee argument count");
    for (index, param) in module.args(callee).enumerate().skip(1) {
        let text = || typed_text(module, site.args[index]);
        ensure!(module.type_of(param) == site.arg_type(index), "Argument types must match", "found {}", text());
        let agree = passes_in_register(site, index) == arrives_in_register(module, param);
        ensure!(agree, "Argument inreg attributes must match", "they differ for {}", text());
    }
    Ok(())
}

fn check_prefetch(site: &Site) -> Check {
    let space = site.module.address_space_of(site.args[0]).unwrap_or_default();
    ensure!(
        matches!(space, FLAT_SPACE | GLOBAL_SPACE | CONSTANT_SPACE) || space > LAST_SPACE,
        "llvm.amdgcn.s.prefetch.data only supports global or constant memory",
        "the pointer is in address space {space}"
    );
    Ok(())
}

/// `registers` is how many a matrix of 8-, 6- and 4-bit elements fills. Each of `matrices` is the
/// index of its argument, the index of the argument that gives its format, and that one's name.
fn check_matrices(site: &Site, registers: [u32; 3], matrices: [(usize, usize, &str); 2]) -> Check {
    let (types, [most, middle, fewest]) = (&site.module.types, registers);
    for (index, format_index, format_name) in matrices {
        let (ty, format) = (site.arg_type(index), site.immediate(format_index));
        ensure!(format <= 4, "invalid value for {format_name} format", "formats run from 0 to 4");
        let len = types.fixed_vector_len(ty).filter(|len| registers.contains(len) && types.scalar(ty) == Type::I32);
        ensure!(len.is_some(), "operand {index} must be {fewest}, {middle} or {most} element i32 vector");
        let needed = registers[format as usize / 2];
        ensure!(len >= Some(needed), "invalid vector type for format", "format {format} needs {needed} elements");
    }
    Ok(())
}

fn check_cooperative_atomic(site: &Site) -> Check {
    let module = site.module;
    ensure!(
        matches!(module.address_space_of(site.args[0]), Some(FLAT_SPACE | GLOBAL_SPACE)),
        "cooperative atomic intrinsics require a generic or global pointer"
    );
    let scope = site.metadata(site.args.len() - 1).map_or(&[][..], |node| module.md_operands(node));
    ensure!(
        matches!(*scope, [Some(name)] if module.md_as_string(name).is_some()),
        "cooperative atomic intrinsics require that the last argument is a metadata string"
    );
    Ok(())
}
