//! Whether anything in a function may write where a load reads, before it does.
//!
//! A *search* goes back through the versions of memory to the nearest write that seems to matter. Barriers and fences
//! seem to, but write nothing, so a new search starts above each. A search also ends at a join if anything on the
//! paths into it seems to matter, and LLVM then takes the last write of each path as it is.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::alias::{AliasRules, Aliases, Location, Tags};
use super::{MemorySsa, MemoryState, underlying_object};
use crate::ir::{AttachmentKind, Block, Function, Inst, Module, Op, Ordering, Type, Value};

/// One search takes the write at this distance for a clobber, as LLVM's does.
pub const CLOBBER_LOOK_BACK: u32 = 100;

/// The most versions of memory that all the searches in one function may visit.
pub const MAX_CLOBBER_STEPS: u64 = 50_000_000;

/// Without `llvm.amdgcn.`.
const BARRIERS: [&str; 15] = [
    "s.barrier",
    "s.cluster.barrier",
    "s.barrier.signal",
    "s.barrier.signal.var",
    "s.barrier.signal.isfirst",
    "s.barrier.init",
    "s.barrier.join",
    "s.barrier.wait",
    "s.barrier.leave",
    "s.get.barrier.state",
    "s.wakeup.barrier",
    "wave.barrier",
    "sched.barrier",
    "sched.group.barrier",
    "iglp.opt",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Untouched,
    Clobbered(Inst),
    /// The search ran out.
    TooFar,
    /// A write is elsewhere, but it is the last one on a path into a join at which a search has ended.
    Unexamined,
}

/// All that a verdict depends on, unless offsets into one object were compared.
type LoadClass = (Value, Type, Option<u64>, Tags);

pub struct Clobbers<'a> {
    memory: &'a MemorySsa,
    aliases: Aliases,
    /// The verdict on all that lies above a place where a search has ended. It keeps many like loads linear.
    known: FxHashMap<(LoadClass, MemoryState), Verdict>,
    steps: u64,
}

/// Where a search ended.
#[derive(Clone, Copy)]
struct Stop {
    state: MemoryState,
    /// The verdict on a real write there that lies elsewhere, if the search ended for a reason other than that write.
    excuse: Option<Verdict>,
}

struct Search {
    location: Location,
    /// Only the first search knows the load, and so may let it pass other loads.
    load: Option<Inst>,
    writes_left: u32,
}

impl<'a> Clobbers<'a> {
    pub fn new(memory: &'a MemorySsa, function: Function, rules: AliasRules) -> Self {
        Self { memory, aliases: Aliases::new(function, rules), known: FxHashMap::default(), steps: 0 }
    }

    /// `None` once [`MAX_CLOBBER_STEPS`] are spent.
    pub fn before(&mut self, module: &Module, load: Inst) -> Option<Verdict> {
        let location = Location::of_access(module, load)?;
        if module.attachment(load, AttachmentKind::INVARIANT_LOAD).is_some()
            || self.aliases.is_constant(module, &location)
        {
            return Some(Verdict::Untouched);
        }
        let pointer = location.pointer;
        let class = (underlying_object(module, pointer), module.type_of(pointer), location.size, location.tags);
        let first = self.search(module, self.memory.before(load), location, Some(load));
        if first.state == MemoryState::Entry {
            return Some(Verdict::Untouched);
        }
        self.aliases.compared_offsets = false;

        // Each stop, with the one below it from which it was found.
        let (mut pending, mut found_from) = (SmallVec::<[_; 4]>::from_elem((first, None), 1), FxHashMap::default());
        while let Some((stop, below)) = pending.pop() {
            if self.steps > MAX_CLOBBER_STEPS {
                return None;
            }
            if found_from.contains_key(&stop.state) {
                continue;
            }
            found_from.insert(stop.state, below);
            let verdict = match (stop.state, self.known.get(&(class, stop.state)).copied()) {
                (MemoryState::Entry, _) | (_, Some(Verdict::Untouched)) => continue,
                (_, Some(verdict)) => verdict,
                (MemoryState::After(write), _) if self.really_writes(module, write, pointer) => {
                    let is_near = self.aliases.may_write(module, write, &Location { size: None, ..location });
                    stop.excuse.filter(|_| !is_near).unwrap_or(Verdict::Clobbered(write))
                }
                (MemoryState::After(barrier), None) => {
                    pending.push((self.search(module, self.memory.before(barrier), location, None), Some(stop.state)));
                    continue;
                }
                (MemoryState::Join(block), None) => {
                    let incoming = &self.memory.join(block).incoming;
                    self.steps += incoming.len() as u64;
                    pending.extend(
                        incoming
                            .iter()
                            .map(|&state| (Stop { state, excuse: Some(Verdict::Unexamined) }, Some(stop.state))),
                    );
                    continue;
                }
            };
            let path = std::iter::successors(below, |state| found_from[state]);
            self.remember(class, path, verdict);
            return Some(verdict);
        }
        self.remember(class, found_from.into_keys(), Verdict::Untouched);
        Some(Verdict::Untouched)
    }

    fn remember(&mut self, class: LoadClass, states: impl Iterator<Item = MemoryState>, verdict: Verdict) {
        // Loads from many different objects would otherwise fill it with entries that are never read.
        const MAX_ENTRIES: usize = 1 << 20;
        if self.known.len() > MAX_ENTRIES {
            self.known.clear();
        }
        if !self.aliases.compared_offsets {
            self.known.extend(states.map(|state| ((class, state), verdict)));
        }
    }

    fn search(&mut self, module: &Module, mut state: MemoryState, location: Location, load: Option<Inst>) -> Stop {
        let search = &mut Search { location, load, writes_left: CLOBBER_LOOK_BACK };
        loop {
            self.steps += 1;
            state = match state {
                MemoryState::After(write) if self.passes(module, write, search) => self.memory.before(write),
                MemoryState::Join(block) if self.passes_join(module, block, search) => {
                    self.memory.join(block).dominating
                }
                _ => return Stop { state, excuse: (search.writes_left == 0).then_some(Verdict::TooFar) },
            };
        }
    }

    /// Whether every path from a join back to its dominator is clear.
    fn passes_join(&mut self, module: &Module, block: Block, search: &mut Search) -> bool {
        if !is_same_in_every_iteration(module, search.location.pointer) {
            search.location.size = None;
        }
        let join = self.memory.join(block);
        let (mut pending, mut seen) =
            (SmallVec::<[_; 8]>::from_slice(&join.incoming), FxHashSet::from_iter([MemoryState::Join(block)]));
        while let Some(state) = pending.pop() {
            self.steps += 1;
            match state {
                _ if state == join.dominating || !seen.insert(state) => {}
                MemoryState::After(write) if !self.passes(module, write, search) => return false,
                MemoryState::After(write) => pending.push(self.memory.before(write)),
                MemoryState::Join(block) => pending.extend_from_slice(&self.memory.join(block).incoming),
                MemoryState::Entry => {}
            }
        }
        true
    }

    fn passes(&mut self, module: &Module, write: Inst, search: &mut Search) -> bool {
        search.writes_left = search.writes_left.saturating_sub(1);
        let load = search.load.and_then(|load| module[load].op.access());
        search.writes_left > 0
            && match (module[write].op, load) {
                (Op::Load(earlier), Some(later)) => {
                    let is_ordered = earlier.ordering >= Ordering::Acquire || later.ordering == Ordering::SeqCst;
                    !(is_ordered || earlier.volatile && later.volatile)
                }
                _ => !self.aliases.may_write(module, write, &search.location),
            }
    }

    fn really_writes(&mut self, module: &Module, write: Inst, pointer: Value) -> bool {
        match module[write].op {
            Op::Fence(..) => false,
            Op::AtomicRmw(..) | Op::CmpXchg { .. } => {
                self.aliases.may_alias(module, &Location::around(module.operand(write, 0)), &Location::around(pointer))
            }
            _ => {
                let name = module.called_intrinsic_name(write).strip_prefix("llvm.amdgcn.");
                !name.is_some_and(|name| BARRIERS.contains(&name))
            }
        }
    }
}

/// If not, a write in an earlier iteration may be at any offset from it.
fn is_same_in_every_iteration(module: &Module, pointer: Value) -> bool {
    let is_fixed = |value: Value| value.as_inst().is_none_or(|inst| matches!(module[inst].op, Op::Alloca(_)));
    let pointer = module.strip_pointer_casts(pointer);
    let Some(inst) = pointer.as_inst() else { return true };
    let is_constant_offset =
        || module.gep_constant_offset(inst).is_some() && is_fixed(module.strip_pointer_casts(module.operand(inst, 0)));
    module.owner(inst).and_then(|function| module.entry_block(function)) == module[inst].block()
        || is_fixed(pointer)
        || is_constant_offset()
}
