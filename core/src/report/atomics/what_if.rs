//! What would become of an atomic on another processor, at another scope, or after an edit.

use serde::{Deserialize, Serialize};

use super::{Change, Grid, GridCell, GridRow};
use crate::passes::atomic_expand::{Course, Facts, Fate, Operation};
use crate::target::{Scope, ScopeLevel, Subtarget, Triple, address_space};

/// One of each kind of processor that the pass tells apart and that is still in use.
const PROCESSORS: [&str; 9] =
    ["gfx803", "gfx906", "gfx908", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1200", "gfx1250"];

pub fn compared_processors(triple: &Triple) -> Vec<Subtarget> {
    PROCESSORS.iter().map(|name| Subtarget::new(triple, name, "")).collect()
}

pub fn processor_name(target: &Subtarget) -> String {
    target.processor.unwrap_or("generic").to_owned()
}

fn at_level(facts: Facts, level: ScopeLevel) -> Facts {
    let one_address_space = facts.scope.is_some_and(|scope| scope.one_address_space);
    Facts { scope: Some(Scope { level, one_address_space }), ..facts }
}

/// `own` takes the row of its name, or else gets a row of its own at the top.
pub fn grid(facts: Facts, own: &Subtarget, others: &[Subtarget]) -> Grid {
    let mut targets: Vec<_> =
        others.iter().map(|other| if other.processor == own.processor { own } else { other }).collect();
    if !targets.contains(&own) {
        targets.insert(0, own);
    }
    let row = |target: &Subtarget| {
        let cell = |scope| {
            let course = Course::of(at_level(facts, scope), target);
            GridCell { scope, fate: course.fate, rule: course.main_decision().rule }
        };
        GridRow { processor: processor_name(target), is_own: target == own, cells: ScopeLevel::ALL.map(cell).into() }
    };
    Grid { rows: targets.into_iter().map(row).collect() }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Align,
    NoFineGrainedMemory,
    NoRemoteMemory,
    IgnoreDenormalMode,
    NotPrivate,
    AgentScope,
    GlobalPointer,
}

impl Edit {
    /// Promises come before changes of meaning.
    pub(super) const ALL: [Self; 7] = [
        Self::Align,
        Self::NoFineGrainedMemory,
        Self::NoRemoteMemory,
        Self::IgnoreDenormalMode,
        Self::NotPrivate,
        Self::AgentScope,
        Self::GlobalPointer,
    ];

    /// Where the edit does not apply, the facts stay as they are.
    pub(super) fn apply(self, facts: Facts) -> Facts {
        let is_flat = facts.address_space == address_space::FLAT
            && !matches!(facts.operation, Operation::Load | Operation::Store);
        match self {
            Self::Align => Facts { align: facts.align.max(facts.bytes), ..facts },
            Self::NoFineGrainedMemory => Facts { no_fine_grained_memory: true, ..facts },
            Self::NoRemoteMemory => Facts { no_remote_memory: true, ..facts },
            Self::IgnoreDenormalMode => Facts { may_flush_denormals: true, ..facts },
            Self::NotPrivate if is_flat => Facts { never_private: true, ..facts },
            Self::AgentScope if facts.is_system_scope() => at_level(facts, ScopeLevel::Agent),
            Self::GlobalPointer if is_flat => Facts { address_space: address_space::GLOBAL, ..facts },
            _ => facts,
        }
    }

    pub(super) fn change(self) -> Change {
        let (summary, assumes) = match self {
            Self::Align => {
                ("Raise the alignment to the value's size", "The address really is a multiple of that size.")
            }
            Self::NoFineGrainedMemory => (
                "Add !amdgpu.no.fine.grained.memory",
                "The memory is coarse-grained, as from hipMalloc: not pinned host memory, managed memory or a \
                 fine-grained allocation. There the update could be lost.",
            ),
            Self::NoRemoteMemory => (
                "Add !amdgpu.no.remote.memory",
                "The memory is on this GPU, not on the host or another GPU. Across PCIe the update could be lost.",
            ),
            Self::IgnoreDenormalMode => (
                "Add !amdgpu.ignore.denormal.mode",
                "Denormal values in memory, in the operand or in the sum may become zero.",
            ),
            Self::NotPrivate => (
                "Add !noalias.addrspace for private memory",
                "The pointer never points to a thread's stack. There the update would be lost.",
            ),
            Self::AgentScope => (
                "Narrow the scope to agent",
                "Neither the host nor another GPU uses this memory while the kernel runs, or relies on its ordering.",
            ),
            Self::GlobalPointer => {
                ("Cast the pointer to global memory", "The pointer never points to LDS or to a thread's stack.")
            }
        };
        Change { edit: self, summary: summary.to_owned(), assumes: assumes.to_owned() }
    }
}

/// The cheapest fate that edits can give, and each smallest set of edits that gives it. `None` if no edit helps.
pub fn smallest_edits(facts: Facts, target: &Subtarget) -> Option<(Fate, Vec<Vec<Edit>>)> {
    let now = Course::of(facts, target).fate;
    if now <= Fate::Native {
        return None;
    }
    let mut sets = vec![(Vec::new(), facts)];
    for edit in Edit::ALL.into_iter().filter(|edit| edit.apply(facts) != facts) {
        let with_edit: Vec<_> =
            sets.iter().map(|(set, facts)| ([set.as_slice(), &[edit]].concat(), edit.apply(*facts))).collect();
        sets.extend(with_edit);
    }
    let costed: Vec<_> =
        sets.into_iter().map(|(set, facts)| ((Course::of(facts, target).fate, set.len()), set)).collect();
    let best = costed.iter().map(|&(cost, _)| cost).min().filter(|&(fate, _)| fate < now)?;
    Some((best.0, costed.into_iter().filter(|&(cost, _)| cost == best).map(|(_, set)| set).collect()))
}
