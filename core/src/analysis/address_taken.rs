//! Whether code that we cannot see may call a function.

use crate::ir::{AttachmentKind, CastOp, Function, Inst, Module, Op, Use, Value};

/// Intrinsics that only state something about their arguments, so never call them.
const ASSUME_LIKE: [&str; 8] = [
    "llvm.assume",
    "llvm.invariant.start",
    "llvm.invariant.end",
    "llvm.lifetime.start",
    "llvm.lifetime.end",
    "llvm.objectsize",
    "llvm.ptr.annotation",
    "llvm.var.annotation",
];

/// Whether a pointer to it may exist at run time. An entry in a used list makes none.
pub(super) fn is_address_taken(module: &Module, function: Function) -> bool {
    module.uses(function).any(|slot| !is_direct_call(module, slot) && !only_fills_used_list(module, module.user(slot)))
}

/// Whether another module, or a call through a pointer, may enter it.
pub(super) fn is_callable_from_outside(module: &Module, function: Function) -> bool {
    let escapes = |slot| {
        !is_direct_call(module, slot)
            && !is_callback(module, slot)
            && !only_feeds_assumptions(module, module.user(slot))
    };
    !module[function.global()].linkage.is_local() || module.uses(function).any(escapes)
}

/// The arguments that the callee's `!callback` promises to call.
pub(super) fn callback_arguments(module: &Module, call: Inst) -> impl Iterator<Item = usize> + '_ {
    let list =
        module.called_function(call).and_then(|f| module.global_attachment(f.global(), AttachmentKind::CALLBACK));
    let encodings = list.map_or(&[][..], |list| module.md_operands(list));
    let indices = encodings.iter().filter_map(|&encoding| module.md_uint_operand(encoding?, 0)?.try_into().ok());
    indices.filter(move |&index| index < module.call_args(call).len())
}

fn is_direct_call(module: &Module, slot: Use) -> bool {
    module.is_callee(slot) && module.user(slot).as_inst().is_some_and(|call| module.called_function(call).is_some())
}

fn is_callback(module: &Module, slot: Use) -> bool {
    let is_listed = |call| callback_arguments(module, call).any(|index| index == module.operand_index(slot));
    module.user(slot).as_inst().is_some_and(is_listed)
}

fn is_pointer_cast(module: &Module, value: Value) -> bool {
    matches!(module.op_of(value), Some(Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast)))
}

fn only_fills_used_list(module: &Module, user: Value) -> bool {
    let is_cast_once = is_pointer_cast(module, user) && module.has_one_use(user);
    let array = module.users(user).next().filter(|&array| is_cast_once && module.is_used(array)).unwrap_or(user);
    let is_used_list = |holder| {
        module.as_variable(holder).is_some() && matches!(module.name(holder), b"llvm.used" | b"llvm.compiler.used")
    };
    module.is_used(array) && module.users(array).all(is_used_list)
}

fn only_feeds_assumptions(module: &Module, user: Value) -> bool {
    let is_assumption = |value: Value| ASSUME_LIKE.contains(&module.called_intrinsic_name(value));
    is_assumption(user) || (is_pointer_cast(module, user) && module.users(user).all(is_assumption))
}
