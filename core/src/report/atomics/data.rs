//! The report's answers about atomics, as plain data.

use serde::{Deserialize, Serialize};

use super::Edit;
use crate::Place;
use crate::passes::atomic_expand::{Action, Fate, Rule};
use crate::target::ScopeLevel;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Atomics {
    /// Every atomic and fence, in the module's order.
    pub instructions: Vec<Atomic>,
    /// Atomics that are alike share a grid.
    pub grids: Vec<Grid>,
    /// AMDGPU's scopes and the module's other ones, in order of ID.
    pub scopes: Vec<ScopeEntry>,
}

impl Atomics {
    /// Every place in the input that it names.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.instructions.iter().flat_map(|atomic| {
            let splices = atomic.expansion.iter().flat_map(|expansion| &expansion.fixes).flat_map(|fix| &fix.splices);
            splices.flat_map(|splice| [splice.from, splice.to]).chain(atomic.place)
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScopeEntry {
    pub id: usize,
    /// What stands in `syncscope("...")`. The system scope's is empty.
    pub name: String,
    /// How many of the module's atomics and fences have it.
    pub uses: usize,
    /// The IDs of the scopes that it includes. `None` if AMDGPU does not know it.
    pub includes: Option<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Atomic {
    pub function: String,
    pub place: Option<Place>,
    pub processor: String,
    /// `atomicrmw fadd`, `cmpxchg`, `load`, `store` or `fence`.
    pub operation: String,
    pub ordering: String,
    /// An index into [`Atomics::scopes`].
    pub scope: usize,
    /// `None` for a fence.
    pub expansion: Option<Expansion>,
    /// The memory legalizer's view of each instruction that `atomic-expand` leaves of it.
    pub hardware: Vec<Hardware>,
    /// `llc`'s error for it, or else why `hardware` is empty.
    pub hardware_note: Option<String>,
}

/// What `atomic-expand` makes of an atomic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expansion {
    pub value_type: String,
    pub address_space: u32,
    pub fate: Fate,
    /// The reason of the step that settled the fate.
    pub reason: String,
    pub steps: Vec<Step>,
    /// An index into [`Atomics::grids`].
    pub grid: usize,
    /// The smallest edits that give the cheapest fate, the usual one first. Empty if none improves on this one.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    pub action: Action,
    pub rule: Rule,
    pub reason: String,
}

/// The fate of one atomic on other processors and at other scopes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    pub rows: Vec<GridRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridRow {
    pub processor: String,
    /// The function's own processor, with the function's features.
    pub is_own: bool,
    /// One for each of [`ScopeLevel::ALL`].
    pub cells: Vec<GridCell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridCell {
    pub scope: ScopeLevel,
    pub fate: Fate,
    pub rule: Rule,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub changes: Vec<Change>,
    /// The fate once all the changes are made.
    pub fate: Fate,
    /// The changes to the input, in order of place. Empty if the input spells the atomic as an old intrinsic.
    pub splices: Vec<Splice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub edit: Edit,
    pub summary: String,
    /// What must be true for the program to stay correct.
    pub assumes: String,
}

/// Text that replaces the input's bytes from `from` up to `to`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Splice {
    pub from: Place,
    pub to: Place,
    pub text: String,
}

/// The address spaces that the memory legalizer tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Memory {
    Global,
    Lds,
    Scratch,
    Gds,
}

impl Memory {
    pub fn name(self) -> &'static str {
        match self {
            Self::Global => "global",
            Self::Lds => "LDS",
            Self::Scratch => "scratch",
            Self::Gds => "GDS",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hardware {
    /// The instruction, such as `global cmpxchg` or `fence`.
    pub subject: String,
    /// No wider than the set of threads that can see the memory.
    pub scope: ScopeLevel,
    pub ordered_spaces: Vec<Memory>,
    /// Whether an access to one of those spaces is also ordered against accesses to the others.
    pub orders_across_spaces: bool,
    pub sequence: Vec<MachineStep>,
}

impl Hardware {
    /// `agent scope; orders global and LDS, each against the others`
    pub fn summary(&self) -> String {
        let spaces = crate::report::wording::list(self.ordered_spaces.iter().map(|space| space.name().to_owned()));
        let manner = match (self.ordered_spaces.len(), self.orders_across_spaces) {
            (..=1, _) => " only",
            (_, true) => ", each against the others",
            (_, false) => ", each on its own",
        };
        format!("{} scope; orders {spaces}{manner}", self.scope.name())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MachineStep {
    pub kind: StepKind,
    /// An instruction as assembly spells it. For the access itself, its cache-policy bits, which may be none.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepKind {
    WriteBack,
    Wait,
    Access,
    Invalidate,
}

impl StepKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::WriteBack => "write-back",
            Self::Wait => "wait",
            Self::Access => "access",
            Self::Invalidate => "invalidate",
        }
    }
}

/// How the manual and the page call an address space.
pub fn space_name(space: u32) -> String {
    const NAMES: [&str; 8] = ["flat", "global", "GDS", "LDS", "constant", "private", "32-bit constant", "buffer"];
    NAMES.get(space as usize).map_or_else(|| format!("addrspace({space})"), |&name| name.to_owned())
}

impl ScopeEntry {
    /// The name, or `system` for the one that has none.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { "system" } else { &self.name }
    }
}
