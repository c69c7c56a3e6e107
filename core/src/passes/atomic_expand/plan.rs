//! What the pass decides and why, as plain data for the views.

use serde::{Deserialize, Serialize};

use crate::Place;
use crate::passes::{self, Decides};

/// What the pass does to one instruction on one visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Keep,
    Loop,
    /// A loop on the 32-bit word around a smaller value.
    WordLoop,
    /// The same bitwise operation on the 32-bit word around a smaller value.
    Widen,
    MakePlain,
    MakeLoad,
    MakeAdd,
    CastToInteger,
    CastToFlat,
    /// A branch for private memory. The other branch stays flat.
    TestPrivate,
    /// A branch each for LDS, private and global memory.
    TestEachSpace,
    Refuse,
}

impl Action {
    pub fn title(self) -> &'static str {
        match self {
            Self::Keep => "Kept as one instruction",
            Self::Loop => "Replaced by a compare-and-swap loop",
            Self::WordLoop => "Replaced by a compare-and-swap loop on the enclosing word",
            Self::Widen => "Widened to the enclosing word",
            Self::MakePlain => "Made non-atomic",
            Self::MakeLoad => "Replaced by an atomic load",
            Self::MakeAdd => "Replaced by an add of 0",
            Self::CastToInteger => "Cast to an integer",
            Self::CastToFlat => "Cast to a flat pointer",
            Self::TestPrivate => "Guarded by a test for private memory",
            Self::TestEachSpace => "Split into LDS, private and global branches",
            Self::Refuse => "Refused",
        }
    }
}

macro_rules! rules {
    ($($rule:ident => $reason:literal,)*) => {
        /// Why the pass chose an action.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Rule { $($rule),* }

        impl Rule {
            pub fn reason(self) -> &'static str {
                match self { $(Self::$rule => $reason),* }
            }
        }
    };
}

rules! {
    TooWide => "AMDGPU has no atomic wider than 8 bytes, and no library to fall back on.",
    Misaligned => "An atomic must be aligned to its own size, and AMDGPU has no library to fall back on.",
    Private => "No other thread can see private memory.",
    SharedScratch => "On this processor other threads can reach private memory, through flat addresses.",
    MayBePrivate => "A 64-bit flat atomic does nothing if its address is in private memory, and nothing rules that out.",
    ChangesNothing => "The operand leaves memory as it is, and the ordering releases nothing.",
    PointerOperands => "The back end compares and swaps only integers.",
    BelowWord => "The hardware's smallest read-modify-write is 32 bits wide.",
    LoadOrStore => "An aligned load or store of up to 8 bytes is atomic in any memory.",
    WorksOverPcie => "PCIe carries add, exchange and compare-and-swap, so these work in any memory.",
    OnChip => "The processor has this instruction for LDS and GDS, which are never remote or fine-grained.",
    OtherSpace => "LLVM asks for no promise about integer atomics in this address space.",
    NoSuchOperation => "No AMD GPU has an atomic instruction for this operation.",
    NoInstruction => "This processor has no instruction for this operation and type in this address space.",
    ResultIsUsed => "This processor's instruction returns nothing, and the result is used.",
    NoFlatInstruction => "This processor has the instruction for LDS and for global memory, but not for flat addresses.",
    FlushesDenormals => "This processor's instruction flushes denormals, which the function's mode does not allow.",
    MayBeFineGrained => "This processor's instruction can fail in fine-grained memory, and nothing rules that out.",
    MayBeRemote => "The instruction can fail in fine-grained memory across PCIe, and nothing rules that out.",
    SystemScope => "At system scope the instruction can fail in fine-grained memory across PCIe, and nothing rules that out.",
    AddWorksOverPcie => "With an operand of 0 it equals add, which works across PCIe.",
    EmulatedSystemScope => "This processor makes every atomic work at system scope, in any memory.",
    BelowSystemScope => "Below system scope, this processor's atomics work even in remote fine-grained memory.",
    NoRemoteMemory => "!amdgpu.no.remote.memory promises that the memory is on this device.",
    NoFineGrainedMemory => "!amdgpu.no.fine.grained.memory promises that the memory is coarse-grained.",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub action: Action,
    pub rule: Rule,
}

/// One visit of the pass. What it builds has the place of the original, and may get visits of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AtomicVisit {
    pub function: String,
    pub place: Option<Place>,
    /// Such as `atomicrmw fadd`.
    pub operation: String,
    pub decision: Decision,
}

impl Decides for AtomicVisit {
    fn decisions(&self) -> Vec<passes::Decision> {
        let Decision { action, rule } = self.decision;
        vec![passes::Decision {
            place: self.place,
            function: Some(self.function.clone()),
            subject: self.operation.clone(),
            outcome: action.title().into(),
            acted: action != Action::Keep,
            reason: rule.reason().into(),
        }]
    }
}

/// What an atomic has become when the pass is done with it, cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// Not atomic at all.
    Plain,
    Native,
    /// Native, behind a test of the address.
    Branch,
    Loop,
    Refused,
}

impl Fate {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Native => "native",
            Self::Branch => "branch",
            Self::Loop => "loop",
            Self::Refused => "refused",
        }
    }
}
