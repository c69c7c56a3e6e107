//! The object that a pointer points into.

use crate::ir::{AttrKind, AttrSlot, CastOp, Flags, GlobalKind, Inst, Module, Op, Value};

/// LLVM gives up after this many steps.
const MAX_STEPS: usize = 10;

/// Follows a pointer back through offsets, casts, aliases and calls that return an argument.
pub fn underlying_object(module: &Module, pointer: Value) -> Value {
    let steps = std::iter::successors(Some(pointer), |&pointer| source(module, pointer));
    steps.take(MAX_STEPS + 1).last().unwrap_or(pointer)
}

/// The pointer that a cast or an `inbounds` offset starts from.
pub fn in_bounds_source(module: &Module, pointer: Value) -> Option<Value> {
    let stays_inside = match module.op_of(pointer)? {
        Op::Gep(_) => module.flags_of(pointer).contains(Flags::INBOUNDS),
        op => matches!(op, Op::Cast(_)),
    };
    source(module, pointer).filter(|_| stays_inside)
}

fn source(module: &Module, pointer: Value) -> Option<Value> {
    if let Some(global) = pointer.as_global() {
        let is_fixed_alias = module[global].kind == GlobalKind::Alias && !module[global].linkage.is_interposable();
        return module.initializer(global).filter(|_| is_fixed_alias);
    }
    match (module.op_of(pointer)?, module.operands(pointer)) {
        (Op::Gep(_) | Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast), &[base, ..]) => {
            module.types.is_ptr(module.type_of(base)).then_some(base)
        }
        (Op::Phi, &[only]) => Some(only),
        (Op::Call(_), _) => returned_argument(module, pointer.as_inst()?),
        _ => None,
    }
}

fn returned_argument(module: &Module, call: Inst) -> Option<Value> {
    let passes_first_on = matches!(
        module.called_intrinsic_name(call),
        "llvm.launder.invariant.group"
            | "llvm.strip.invariant.group"
            | "llvm.ptrmask"
            | "llvm.threadlocal.address"
            | "llvm.amdgcn.make.buffer.rsrc"
    );
    let is_returned = |index| module.call_attr(call, AttrSlot::Param(index as _), AttrKind::Returned).is_some();
    let args = module.call_args(call);
    (0..args.len()).find(|&index| passes_first_on || is_returned(index)).map(|index| args[index])
}
