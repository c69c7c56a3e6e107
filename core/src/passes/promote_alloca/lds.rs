//! Whether an alloca's uses would still work on a pointer to LDS.

use rustc_hash::FxHashSet;

use super::faults::Flaw;
use super::uses::{PointerUse, Refusal};
use super::{FaultKind, Obstacle};
use crate::ir::{CastOp, Flags, Inst, Module, Op, Value};
use crate::target::address_space;

/// How a user of the alloca has to change.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    /// Its result, and any null among its operands, move to the other address space.
    Retype,
    Compare,
    Lifetime,
    Fill,
    Copy,
    /// One of the `llvm.invariant.*` markers, or of the invariant-group intrinsics.
    Invariant,
    ObjectSize,
}

/// Each user that has to change, once, in the order of its first use.
pub(super) fn analyse(module: &Module, alloca: Inst, uses: &[PointerUse]) -> Result<Vec<(Inst, Change)>, Refusal> {
    let mut seen = FxHashSet::default();
    let mut users = Vec::new();
    for found in uses {
        let user = found.user;
        let change = match (module[user].op, module.called_intrinsic_name(user)) {
            (op, _) if op.access().is_some_and(|access| access.volatile) => return Err(Obstacle::Volatile.at(user)),
            (op, _) if op.access().is_some() => continue,
            (Op::Gep(_), _) if !module[user].flags.contains(Flags::INBOUNDS) => {
                return Err(Obstacle::NotInBounds.at(user));
            }
            (Op::Gep(_) | Op::ExtractElement | Op::Select | Op::Phi, _) => Change::Retype,
            (Op::ICmp(_), _) => {
                if !found.stays_within(module, alloca, [module.operand(user, 0), module.operand(user, 1)]) {
                    return Err(Obstacle::MixedPointers.at(user));
                }
                Change::Compare
            }
            (_, "llvm.lifetime.start" | "llvm.lifetime.end") => Change::Lifetime,
            (_, "llvm.memset") => Change::Fill,
            (_, "llvm.memcpy" | "llvm.memmove") => Change::Copy,
            (_, "llvm.invariant.start" | "llvm.invariant.end") => Change::Invariant,
            (_, "llvm.launder.invariant.group" | "llvm.strip.invariant.group") => Change::Invariant,
            (_, "llvm.objectsize") => Change::ObjectSize,
            _ => return Err(found.unsupported(module)),
        };
        if seen.insert(user) {
            users.push((user, change));
        }
    }
    Ok(users)
}

/// The invariant intrinsics whose pointer may not be the start of the alloca, which is what LLVM gives them.
pub(super) fn dropped_offsets(module: &Module, alloca: Inst, users: &[(Inst, Change)]) -> Vec<Flaw> {
    let has_offset = |call: Inst| {
        module.call_args(call).last().is_some_and(|&pointer| module.strip_pointer_casts(pointer) != alloca.into())
    };
    let calls = users.iter().filter(|&&(call, change)| change == Change::Invariant && has_offset(call));
    calls.map(|&(inst, _)| Flaw { kind: FaultKind::DroppedOffset, inst }).collect()
}

/// A pointer that would move to LDS though a user of it depends on its type and is not among those that change.
pub(super) fn untracked_pointer(module: &Module, users: &[(Inst, Change)]) -> Option<Inst> {
    let changing: FxHashSet<Value> = users.iter().map(|&(user, _)| user.into()).collect();
    let takes_any_pointer = |user: Value| match module.op_of(user) {
        Some(Op::Cast(CastOp::AddrSpaceCast)) => module.address_space_of(user) != Some(address_space::LOCAL),
        Some(Op::Cast(CastOp::PtrToInt | CastOp::PtrToAddr)) => true,
        op => op.is_some_and(|op| op.access().is_some()) || changing.contains(&user),
    };
    let moves = |user: Inst| {
        module.address_space_of(user).is_some() && module.called_intrinsic_name(user) != "llvm.invariant.start"
    };
    users.iter().map(|&(user, _)| user).find(|&user| moves(user) && !module.users(user).all(takes_any_pointer))
}
