//! All of memory as one variable in SSA form: for each load and each write, the write that came last before it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::call_effects;
use crate::ir::{Block, Dominators, Function, Inst, LocalMap, Module, Op, Ordering};

/// These claim to write only so that they are not moved.
const MARKERS: [&str; 5] = [
    "llvm.assume",
    "llvm.allow.runtime.check",
    "llvm.allow.ubsan.check",
    "llvm.experimental.noalias.scope.decl",
    "llvm.pseudoprobe",
];

/// Each round settles the loops that write nothing, and then the joins after them.
const PRUNING_ROUNDS: usize = 3;

/// One version of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum MemoryState {
    #[default]
    Entry,
    After(Inst),
    /// Different versions meet at the start of this block.
    Join(Block),
}

type States = SmallVec<[MemoryState; 2]>;

pub struct Join {
    /// With no repeats.
    pub incoming: States,
    /// The version at the end of the block's immediate dominator, which every path passes.
    pub dominating: MemoryState,
}

pub struct MemorySsa {
    before: LocalMap<MemoryState>,
    joins: FxHashMap<Block, Join>,
}

impl MemorySsa {
    pub fn new(module: &Module, function: Function, dominators: &Dominators) -> Self {
        let predecessors = |block| module.predecessors(block).filter(|&other| dominators.is_reachable(other));
        let (mut before, mut joined) = (LocalMap::for_insts(module, function), Vec::new());
        let mut at_end = LocalMap::after(module.entry_block(function).map(Into::into));
        for block in dominators.reverse_post_order() {
            let mut incoming = predecessors(block).map(|other| at_end.get(other).copied());
            let first = incoming.next().unwrap_or(Some(MemoryState::Entry));
            let mut state = first.filter(|_| incoming.all(|other| other == first)).unwrap_or_else(|| {
                joined.push(block);
                MemoryState::Join(block)
            });
            for inst in module.block_insts(block) {
                if is_write(module, inst) {
                    before.insert(inst, std::mem::replace(&mut state, MemoryState::After(inst)));
                } else if matches!(module[inst].op, Op::Load(_)) {
                    before.insert(inst, state);
                }
            }
            at_end.insert(block, state);
        }

        let open = |block| (block, predecessors(block).filter_map(|other| at_end.get(other).copied()).collect());
        let (mut joins, mut pruned) = (joined.into_iter().map(open).collect::<Vec<(_, States)>>(), Pruned::default());
        for _ in 0..PRUNING_ROUNDS {
            let count = joins.len();
            joins.iter_mut().rev().for_each(|(block, incoming)| pruned.try_join(*block, incoming));
            joins.iter_mut().for_each(|(block, incoming)| pruned.try_join(*block, incoming));
            joins.retain(|(block, _)| !pruned.0.contains_key(block));
            if joins.len() == count {
                break;
            }
        }
        before.values_mut().iter_mut().for_each(|state| *state = pruned.resolve(*state));
        let close = |(block, mut incoming)| {
            pruned.narrow(block, &mut incoming);
            let above = dominators.immediate_dominator(block).and_then(|above| at_end.get(above).copied());
            (block, Join { incoming, dominating: pruned.resolve(above.unwrap_or_default()) })
        };
        let joins = joins.into_iter().map(close).collect();
        Self { before, joins }
    }

    /// For a load or a write. Unreachable code sees memory as it was on entry.
    pub fn before(&self, inst: Inst) -> MemoryState {
        self.before.get(inst).copied().unwrap_or_default()
    }

    pub fn join(&self, block: Block) -> &Join {
        &self.joins[&block]
    }
}

/// The joins in which only one version meets, each with that version.
#[derive(Default)]
struct Pruned(FxHashMap<Block, MemoryState>);

impl Pruned {
    fn try_join(&mut self, block: Block, incoming: &mut States) {
        if !self.0.contains_key(&block) {
            self.narrow(block, incoming);
            if let [only] = incoming[..] {
                self.0.insert(block, only);
            }
        }
    }

    /// Leaves each version once, and not the join's own.
    fn narrow(&mut self, block: Block, incoming: &mut States) {
        incoming.iter_mut().for_each(|state| *state = self.resolve(*state));
        incoming.retain(|state| *state != MemoryState::Join(block));
        incoming.sort_unstable();
        incoming.dedup();
    }

    fn resolve(&mut self, mut state: MemoryState) -> MemoryState {
        let mut passed = SmallVec::<[_; 4]>::new();
        while let MemoryState::Join(block) = state
            && let Some(&next) = self.0.get(&block)
        {
            passed.push(block);
            state = next;
        }
        self.0.extend(passed.into_iter().map(|block| (block, state)));
        state
    }
}

/// A load that orders other accesses counts as a write.
fn is_write(module: &Module, inst: Inst) -> bool {
    match module[inst].op {
        Op::Load(access) => access.volatile || access.ordering > Ordering::Unordered,
        Op::Store(_) | Op::Fence(..) | Op::CmpXchg { .. } | Op::AtomicRmw(..) | Op::VaArg => true,
        Op::CatchPad | Op::CatchRet => true,
        Op::Call(_) => call_effects(module, inst).may_write() && !MARKERS.contains(&module.called_intrinsic_name(inst)),
        _ => false,
    }
}
