//! Gives each address expression the one space that all its origins share, or else says why it stays flat.
//!
//! A fact changes at most twice, from unknown to specific to flat, and each change crosses each edge once.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::assumptions::Assumptions;
use super::expressions::{Origin, origin};
use crate::analysis::KnownBits;
use crate::ir::{CastOp, ConstKind, Function, Inst, LocalMap, Module, Op, Value};
use crate::target::address_space::{FLAT, GLOBAL, is_flat_or_global};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    /// It is built from nothing but flat constants, or from itself.
    Unknown,
    Specific(u32, Evidence),
    Flat(Obstacle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    /// This pointer's type names the space.
    Typed(Value),
    /// The host wrote this pointer.
    Host(Value),
    /// An `llvm.assume` speaks of this pointer.
    Assumed(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    /// A flat pointer whose origin cannot be followed.
    Opaque(Value),
    /// A phi or a select, and two of the spaces that meet in it.
    Mixed(Value, u32, u32),
}

pub(super) struct Inference {
    pub order: Vec<Value>,
    /// Each fact, and the expressions that are built on this one.
    facts: LocalMap<(Fact, SmallVec<[Value; 2]>)>,
    /// The space that an assumption gives an operand at one user.
    pub assumed: FxHashMap<(Inst, Value), u32>,
}

impl Inference {
    pub fn new(module: &Module, function: Function, order: Vec<Value>, assumptions: &Assumptions) -> Self {
        let mut facts = LocalMap::for_insts(module, function);
        order.iter().for_each(|&value| _ = facts.insert(value, (Fact::Unknown, SmallVec::new())));
        let mut inference = Self { order: Vec::new(), facts, assumed: FxHashMap::default() };
        let mut news = Vec::new();
        for &value in &order {
            let Some(Origin::Pointers(pointers)) = origin(module, value) else {
                news.push((value, Fact::Specific(GLOBAL, Evidence::Host(value))));
                continue;
            };
            for &pointer in pointers {
                match inference.facts.get_mut(pointer) {
                    Some((_, dependents)) => dependents.push(value),
                    None => news.push((value, inference.given(module, pointer, value, assumptions))),
                }
            }
        }
        while let Some((value, incoming)) = news.pop() {
            if let Some((fact, (known, dependents))) =
                inference.merge(module, value, incoming).zip(inference.facts.get_mut(value))
            {
                *known = fact;
                news.extend(dependents.iter().map(|&dependent| (dependent, fact)));
            }
        }
        Self { order, ..inference }
    }

    /// `None` unless it is a flat address expression.
    pub fn fact(&self, value: Value) -> Option<Fact> {
        self.facts.get(value).map(|entry| entry.0)
    }

    /// What `user` learns from an operand that is no flat address expression.
    fn given(&mut self, module: &Module, pointer: Value, user: Value, assumptions: &Assumptions) -> Fact {
        if let Some(space) = module.address_space_of(pointer).filter(|&space| space != FLAT) {
            return Fact::Specific(space, Evidence::Typed(pointer));
        }
        let Some(user) = user.as_inst().filter(|_| !pointer.is_constant()) else { return Fact::Unknown };
        let Some(space) = assumptions.space_at(pointer, user) else { return Fact::Flat(Obstacle::Opaque(pointer)) };
        self.assumed.insert((user, pointer), space);
        Fact::Specific(space, Evidence::Assumed(pointer))
    }

    /// The new fact about `value`, if `incoming` changes it.
    fn merge(&self, module: &Module, value: Value, incoming: Fact) -> Option<Fact> {
        match (self.fact(value)?, incoming) {
            (Fact::Flat(_), _) | (_, Fact::Unknown) => None,
            (_, Fact::Flat(_)) => Some(incoming),
            (Fact::Specific(old, _), Fact::Specific(new, _)) => {
                (old != new).then(|| Fact::Flat(Obstacle::Mixed(value, old.min(new), old.max(new))))
            }
            (Fact::Unknown, Fact::Specific(space, _)) => {
                let Some(Origin::Pointers(pointers)) = origin(module, value) else { return Some(incoming) };
                let is_stuck = |pointer: &&Value| {
                    pointer.is_constant() && !self.facts.contains(**pointer) && !can_cast(module, **pointer, space)
                };
                Some(pointers.iter().find(is_stuck).map_or(incoming, |&stuck| Fact::Flat(Obstacle::Opaque(stuck))))
            }
        }
    }
}

/// Whether a constant pointer still means the same once it is cast to a specific space.
pub(super) fn can_cast(module: &Module, constant: Value, space: u32) -> bool {
    let own = module.address_space_of(constant);
    if own == Some(space) || module.is_undefined(constant) {
        return true;
    }
    own == Some(FLAT)
        && match module.op_of(constant) {
            Some(Op::Cast(CastOp::AddrSpaceCast)) => can_cast(module, module.operand(constant, 0), space),
            Some(op) => op == Op::Cast(CastOp::IntToPtr),
            None => module.const_kind(constant) == Some(ConstKind::Null),
        }
}

/// Whether it is an `llvm.ptrmask` that has no twin in `space`: a cast to 32 bits keeps only the low half of an
/// address, so the mask has to leave the high half alone.
pub(super) fn is_stuck_mask(module: &Module, value: Value, space: u32) -> bool {
    let is_mask = module.called_intrinsic_name(value) == "llvm.ptrmask";
    let halves = || [FLAT, space].map(|space| module.data_layout().pointer_bits(space)) == [64, 32];
    let spares_high_half = || KnownBits::of(module, module.operand(value, 1)).ones >> 32 == u64::from(u32::MAX);
    is_mask && !is_flat_or_global(space) && !(halves() && spares_high_half())
}
