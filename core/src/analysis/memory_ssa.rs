//! All of memory as one variable in SSA form: for each load and each write, the write that came last before it.

use rustc_hash::FxHashMap;

use super::call_effects;
use crate::ir::{Block, Dominators, Inst, Module, Op, Ordering, SideTable};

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

#[derive(Default)]
pub struct Join {
    /// With no repeats.
    pub incoming: Vec<MemoryState>,
    /// The version at the end of the block's immediate dominator, which every path passes.
    pub dominating: MemoryState,
}

pub struct MemorySsa {
    before: FxHashMap<Inst, MemoryState>,
    joins: FxHashMap<Block, Join>,
}

impl MemorySsa {
    pub fn new(module: &Module, dominators: &Dominators) -> Self {
        let predecessors = |block| module.predecessors(block).filter(|&other| dominators.is_reachable(other));
        let (mut before, mut joined) = (FxHashMap::default(), Vec::new());
        let mut at_end = SideTable::<Block, Option<MemoryState>>::default();
        for block in dominators.reverse_post_order() {
            let mut incoming = predecessors(block).map(|other| at_end[other]);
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
            at_end[block] = Some(state);
        }

        let mut pruned = Pruned::default();
        let incoming = |block, pruned: &mut Pruned| {
            let mut states: Vec<_> =
                predecessors(block).filter_map(|other| at_end[other]).map(|state| pruned.resolve(state)).collect();
            states.retain(|&state| state != MemoryState::Join(block));
            states.sort_unstable();
            states.dedup();
            states
        };
        for &block in (0..PRUNING_ROUNDS).flat_map(|_| joined.iter().rev().chain(&joined)) {
            if let (false, &[only]) = (pruned.0.contains_key(&block), incoming(block, &mut pruned).as_slice()) {
                pruned.0.insert(block, only);
            }
        }
        before.values_mut().for_each(|state| *state = pruned.resolve(*state));
        joined.retain(|block| !pruned.0.contains_key(block));
        let join = |block| {
            let dominating = dominators.immediate_dominator(block).and_then(|above| at_end[above]).unwrap_or_default();
            (block, Join { incoming: incoming(block, &mut pruned), dominating: pruned.resolve(dominating) })
        };
        let joins = joined.into_iter().map(join).collect();
        Self { before, joins }
    }

    /// For a load or a write. Unreachable code sees memory as it was on entry.
    pub fn before(&self, inst: Inst) -> MemoryState {
        self.before.get(&inst).copied().unwrap_or_default()
    }

    pub fn join(&self, block: Block) -> &Join {
        &self.joins[&block]
    }
}

/// The joins in which only one version meets, each with that version.
#[derive(Default)]
struct Pruned(FxHashMap<Block, MemoryState>);

impl Pruned {
    fn resolve(&mut self, mut state: MemoryState) -> MemoryState {
        let mut passed = Vec::new();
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
        Op::Call(_) => {
            let is_marker = MARKERS.contains(&module.called_intrinsic_name(inst));
            !is_marker && call_effects(module, inst).may_write()
        }
        _ => false,
    }
}
