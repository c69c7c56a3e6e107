//! Which instructions may go once nothing uses them, and deleting those.

use smallvec::SmallVec;

use super::salvage::DebugUsers;
use crate::analysis::{TargetLibrary, call_effects};
use crate::ir::{Attr, AttrKind, AttrSlot, Function, Inst, LocalMap, Module, Op, Ordering, Value};

/// Bits of `allockind`.
const ALLOCATES: u64 = 1;
const FREES: u64 = 4;

/// Deletes the dead instructions of a function, and those that only they used. Says whether there were any.
///
/// The order is LLVM's, as it decides how debug records are rewritten.
pub fn erase_dead_code(module: &mut Module, function: Function, library: &TargetLibrary) -> bool {
    let insts: Vec<_> = module.function_insts(function).collect();
    erase_from(module, function, &insts, library, false)
}

/// Deletes those of `seeds` that are dead, each followed at once by what only it used.
pub fn erase_with_operands(module: &mut Module, function: Function, seeds: &[Inst]) {
    erase_from(module, function, seeds, &TargetLibrary::NONE, true);
}

fn erase_from(
    module: &mut Module,
    function: Function,
    seeds: &[Inst],
    library: &TargetLibrary,
    operands_first: bool,
) -> bool {
    let is_dead = |module: &Module, inst| !module.is_used(inst) && is_removable(module, inst, library);
    let (mut seeds, mut freed, mut dead) = (seeds.iter().copied(), Vec::new(), LocalMap::for_insts(module, function));
    let mut debug_users = DebugUsers::new(function);
    loop {
        let next = freed
            .pop_if(|_| operands_first)
            .or_else(|| seeds.find(|&inst| is_dead(module, inst) && dead.insert(inst, ())));
        let Some(inst) = next.or_else(|| freed.pop()) else { break };
        debug_users.salvage(module, inst);
        let operands: SmallVec<[_; 4]> = module.operands(inst).iter().filter_map(|operand| operand.as_inst()).collect();
        module.set_operands(inst, &[]);
        // An operand that is named twice is freed by its last mention.
        let first_freed = freed.len();
        freed
            .extend(operands.into_iter().rev().filter(|&operand| is_dead(module, operand) && dead.insert(operand, ())));
        freed[first_freed..].reverse();
    }
    if dead.is_empty() {
        return false;
    }
    // Only now, and from the top down, so that debug records stay put above and are moved once here.
    let doomed: Vec<_> = module.function_insts(function).filter(|&inst| dead.contains(inst)).collect();
    doomed.into_iter().for_each(|inst| module.erase(inst));
    true
}

/// Whether nothing but its result could show that an instruction ran.
pub fn is_removable(module: &Module, inst: Inst, library: &TargetLibrary) -> bool {
    match module[inst].op {
        op if op.is_terminator() || op.is_exception_pad() => false,
        Op::Call(_) => is_removable_call(module, inst, library),
        Op::Load(access) => {
            let variable = || module.as_variable(module.strip_pointer_casts(module.operand(inst, 0)));
            let is_constant = || variable().is_some_and(|variable| module[variable].is_constant);
            !access.volatile && (access.ordering <= Ordering::Unordered || is_constant())
        }
        Op::Store(_) | Op::Fence(..) | Op::CmpXchg { .. } | Op::AtomicRmw(..) | Op::VaArg => false,
        _ => true,
    }
}

fn is_removable_call(module: &Module, call: Inst, library: &TargetLibrary) -> bool {
    let has = |kind| module.call_has(call, kind);
    let is_kind = |bit| matches!(module.call_attr(call, AttrSlot::Function, AttrKind::AllocKind), Some(Attr::Int(_, kinds)) if kinds & bit != 0);
    let callee = module.called_function(call).filter(|_| !has(AttrKind::NoBuiltin) || has(AttrKind::Builtin));
    let calls = |known: Option<Function>| known.is_some() && callee == known;
    if is_kind(ALLOCATES) || calls(library.allocate) {
        return true;
    }
    let args = module.call_args(call);
    let is_true = |value| module.int_value(value).is_some_and(|bit| bit != 0);
    let name = module.called_intrinsic_name(call);
    if !has(AttrKind::WillReturn) {
        return match name {
            "llvm.experimental.guard" => is_true(args[0]),
            _ => matches!(
                name,
                "llvm.ptrauth.auth" | "llvm.ptrauth.resign" | "llvm.wasm.trunc.signed" | "llvm.wasm.trunc.unsigned"
            ),
        };
    }
    if has(AttrKind::NoUnwind) && !call_effects(module, call).may_write() {
        return true;
    }
    match name {
        // These claim an effect only so that they are not moved.
        "llvm.stacksave" | "llvm.launder.invariant.group" | "llvm.allow.runtime.check" | "llvm.allow.ubsan.check" => {
            true
        }
        _ if is_lifetime_marker(module, call.into()) => {
            module.is_undefined(args[0]) || module.users(args[0]).all(|user| is_lifetime_marker(module, user))
        }
        "llvm.assume" => is_true(args[0]) && module.call_bundles(call).all(|(tag, _)| module[tag] == *b"ignore"),
        _ if name.starts_with("llvm.experimental.constrained.") => {
            let exceptions = args.last().and_then(|&last| module.md_as_string(module.value_as_md(last)?));
            exceptions != Some(b"fpexcept.strict")
        }
        _ => {
            let is_marked =
                |index| module.call_attr(call, AttrSlot::Param(index), AttrKind::AllocatedPointer).is_some();
            let is_freed = |&index: &usize| calls(library.free) || (is_kind(FREES) && is_marked(index));
            (0..args.len())
                .find(is_freed)
                .is_some_and(|index| module.is_null(args[index]) || module.is_undefined(args[index]))
        }
    }
}

fn is_lifetime_marker(module: &Module, value: Value) -> bool {
    matches!(module.called_intrinsic_name(value), "llvm.lifetime.start" | "llvm.lifetime.end")
}
