//! The uses of an alloca and of the pointers made from it.

use rustc_hash::FxHashSet;

use super::Obstacle;
use crate::analysis::{Loops, underlying_object};
use crate::ir::{Inst, Module, Op, Type, Value};

/// An obstacle, with the instruction that raises it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Refusal {
    pub obstacle: Obstacle,
    pub inst: Option<Inst>,
}

impl Obstacle {
    pub(super) fn at(self, inst: Inst) -> Refusal {
        Refusal { obstacle: self, inst: Some(inst) }
    }
}

impl From<Obstacle> for Refusal {
    fn from(obstacle: Obstacle) -> Self {
        Self { obstacle, inst: None }
    }
}

#[derive(Clone, Copy)]
pub(super) struct PointerUse {
    pub user: Inst,
    pub operand: usize,
    pub pointer: Value,
}

/// A pointer's own uses come before those of the pointers made from it.
pub(super) fn collect(module: &Module, alloca: Inst) -> Result<Vec<PointerUse>, Refusal> {
    let mut uses = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending = smallvec::SmallVec::<[_; 8]>::from_elem(alloca, 1);
    while let Some(pointer) = pending.pop() {
        // Only a choice between pointers can be met twice.
        if matches!(module[pointer].op, Op::Select | Op::Phi) && !seen.insert(pointer) {
            continue;
        }
        for slot in module.uses(pointer) {
            let Some(user) = module.user(slot).as_inst() else { continue };
            let found = PointerUse { user, operand: module.operand_index(slot), pointer: pointer.into() };
            match (module[user].op, module.operands(user)) {
                (Op::Store(_), _) if found.operand == 0 => return Err(Obstacle::AddressStored.at(user)),
                (Op::Phi, [_, _, _, ..]) => return Err(Obstacle::WidePhi.at(user)),
                (Op::Phi | Op::Select, &[.., first, second])
                    if !found.stays_within(module, alloca, [first, second]) =>
                {
                    return Err(Obstacle::MixedPointers.at(user));
                }
                (Op::Gep(_) | Op::Select | Op::Phi, _) => pending.push(user),
                _ => {}
            }
            uses.push(found);
        }
    }
    Ok(uses)
}

impl PointerUse {
    /// Whether the other one of two operands is null, or points into the same alloca.
    pub fn stays_within(&self, module: &Module, alloca: Inst, [first, second]: [Value; 2]) -> bool {
        let other = if first == self.pointer { second } else { first };
        module.is_null(other) || underlying_object(module, other) == alloca.into()
    }

    /// The obstacle for a user that a home has no rule for.
    pub fn unsupported(&self, module: &Module) -> Refusal {
        let obstacle = match module[self.user].op {
            Op::Call(_) => Obstacle::Call,
            Op::Cast(_) => Obstacle::Cast,
            Op::AtomicRmw(..) | Op::CmpXchg { .. } => Obstacle::Atomic,
            _ => Obstacle::OtherUse,
        };
        obstacle.at(self.user)
    }
}

pub(super) fn score(module: &Module, uses: &[PointerUse], loops: &Loops, loop_weight: u32) -> u32 {
    let users = uses.iter().map(|found| found.user);
    let ends = users.filter(|&user| !matches!(module[user].op, Op::Gep(_) | Op::Select | Op::Phi));
    let weights = ends.map(|user| loop_weight.wrapping_mul(loops.depth(module.block_of(user))).wrapping_add(1));
    weights.fold(0, u32::wrapping_add)
}

pub(super) fn allocated_type(module: &Module, alloca: Inst) -> Type {
    match module[alloca].op {
        Op::Alloca(alloca) => alloca.ty,
        _ => unreachable!("only allocas are promoted"),
    }
}
