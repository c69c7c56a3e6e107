//! What `llvm.assume` promises about the address space of a flat pointer.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{TargetLibrary, in_bounds_source};
use crate::ir::{AttrKind, BinOp, Dominators, Function, Inst, Module, Op, Value};
use crate::passes::util::dead_code::is_removable;
use crate::target::address_space::{GLOBAL, LOCAL, PRIVATE};

/// How far after an instruction LLVM looks for an assumption that is certain to be reached.
const MAX_LOOK_AHEAD: usize = 14;

pub(super) struct Assumptions<'a> {
    module: &'a Module,
    dominators: Option<&'a Dominators>,
    /// For each base pointer, the calls that speak of it and the space that each promises.
    promises: FxHashMap<Value, Vec<(Inst, u32)>>,
    /// Program order. Empty if nothing is promised.
    ranks: FxHashMap<Inst, usize>,
}

impl<'a> Assumptions<'a> {
    pub fn new(module: &'a Module, function: Function, dominators: Option<&'a Dominators>) -> Self {
        let (mut promises, mut bases) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        let insts = module.function_named("llvm.assume").into_iter().flat_map(|_| module.function_insts(function));
        for call in insts.filter(|&inst| module.called_intrinsic_name(inst) == "llvm.assume") {
            if let Some((pointer, space)) = promise(module, module.operand(call, 0)) {
                promises.entry(base_of(module, pointer, &mut bases)).or_default().push((call, space));
            }
        }
        let ranked = module.function_insts(function).take_while(|_| !promises.is_empty());
        let ranks = ranked.zip(0..).collect();
        Self { module, dominators, promises, ranks }
    }

    /// The space of a pointer that is no address expression, where `user` stands.
    pub fn space_at(&self, pointer: Value, user: Inst) -> Option<u32> {
        self.promises.get(&pointer)?.iter().find(|&&(call, _)| self.holds_at(call, user)).map(|&(_, space)| space)
    }

    fn holds_at(&self, call: Inst, user: Inst) -> bool {
        let module = self.module;
        let (home, block) = (module.block_of(call), module.block_of(user));
        if home == block {
            return self.ranks[&call] < self.ranks[&user] || self.holds_ahead(call, user);
        }
        match self.dominators {
            Some(dominators) => dominators.dominates(home, block),
            None => {
                module.predecessors(block).eq([home])
                    || module.owner(home).and_then(|function| module.entry_block(function)) == Some(home)
            }
        }
    }

    /// A later assumption counts if it is sure to be reached, unless `user` exists only to state it.
    fn holds_ahead(&self, call: Inst, user: Inst) -> bool {
        let module = self.module;
        if self.ranks[&call] - self.ranks[&user] > MAX_LOOK_AHEAD {
            return false;
        }
        let mut serving = FxHashSet::from_iter([Value::from(call)]);
        for inst in std::iter::successors(module[call].previous(), |&inst| module[inst].previous()) {
            if !always_continues(module, inst) {
                return false;
            }
            let only_serves = module.is_used(inst) && module.users(inst).all(|other| serving.contains(&other));
            if inst == user {
                return !only_serves;
            }
            if only_serves && is_removable(module, inst, &TargetLibrary::NONE) {
                serving.insert(inst.into());
            }
        }
        false
    }
}

fn always_continues(module: &Module, inst: Inst) -> bool {
    let has = |kind| module.call_has(inst, kind);
    match module[inst].op {
        Op::Call(_) => has(AttrKind::NoUnwind) && has(AttrKind::WillReturn),
        Op::Store(access) => !access.volatile,
        _ => true,
    }
}

/// Strips in-bounds offsets and casts. `known` keeps each step, so a long chain is walked once, and a cycle ends.
fn base_of(module: &Module, mut pointer: Value, known: &mut FxHashMap<Value, Value>) -> Value {
    let mut passed = Vec::new();
    while let (false, Some(source)) = (known.contains_key(&pointer), in_bounds_source(module, pointer)) {
        known.insert(pointer, pointer);
        passed.push(std::mem::replace(&mut pointer, source));
    }
    let base = known.get(&pointer).copied().unwrap_or(pointer);
    known.extend(passed.into_iter().map(|step| (step, base)));
    base
}

/// The pointer and the space in `is.shared(p)`, `is.private(p)` or `!is.shared(p) & !is.private(p)`.
fn promise(module: &Module, condition: Value) -> Option<(Value, u32)> {
    let test = |value: Value| match module.called_intrinsic_name(value) {
        "llvm.amdgcn.is.shared" => Some((module.operand(value, 0), LOCAL)),
        "llvm.amdgcn.is.private" => Some((module.operand(value, 0), PRIVATE)),
        _ => None,
    };
    let negated_test = |value: Value| match (module.op_of(value)?, module.operands(value)) {
        (Op::Binary(BinOp::Xor), &[inner, ones] | &[ones, inner]) if module.is_all_ones(ones) => test(inner),
        _ => None,
    };
    match (module.op_of(condition)?, module.operands(condition)) {
        (Op::Binary(BinOp::And), &[left, right]) => {
            let (left, right) = (negated_test(left)?, negated_test(right)?);
            (left.0 == right.0 && left.1 != right.1).then_some((left.0, GLOBAL))
        }
        _ => test(condition),
    }
}
