//! Where each alloca went and why, as plain data for the views. Sizes are in bytes unless they say otherwise.

use serde::{Deserialize, Serialize};

use crate::passes::{Decides, Decision};
use crate::{Diagnostic, Place};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AllocaPlan {
    /// Without the `@`.
    pub function: String,
    /// Without the `%`. An unnamed one has its number from before the pass.
    pub name: String,
    pub place: Option<Place>,
    /// The allocated type, as the IR spells it.
    pub ty: String,
    /// For one work-item. `None` if it is known only at run time.
    pub size: Option<u64>,
    /// Its claim on the budgets: 1 for each use, and more for a use in a loop.
    pub score: u32,
    pub home: Home,
    /// Why it is no vector, if it is not.
    pub not_vector: Option<Hindrance>,
    /// Why it is not in LDS, if it stayed in scratch.
    pub not_lds: Option<Hindrance>,
    /// All of this in a sentence or two.
    pub reason: String,
    pub faults: Vec<Fault>,
}

impl Decides for AllocaPlan {
    fn decisions(&self) -> Vec<Decision> {
        let outcome = match &self.home {
            Home::Vector { ty, .. } => format!("Became a {ty}"),
            Home::Lds(copies) => format!("Moved to LDS, as @{}", copies.variable),
            Home::Scratch => "Left in scratch".into(),
        };
        vec![Decision {
            place: self.place,
            function: Some(self.function.clone()),
            subject: format!("%{}", self.name),
            outcome,
            acted: self.home != Home::Scratch,
            reason: self.reason.clone(),
        }]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Home {
    Vector {
        /// As the IR spells it.
        ty: String,
        /// What the allocas before it had left of the function's register budget.
        room: u64,
    },
    Lds(LdsCopies),
    Scratch,
}

/// An LDS variable with one copy of the alloca for each work-item that a work-group may have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LdsCopies {
    /// Without the `@`.
    pub variable: String,
    /// The largest work-group that the kernel allows.
    pub copies: u32,
    /// The alloca's size times `copies`.
    pub size: u64,
    /// The pass's estimate of the LDS that the kernel had taken already.
    pub used_before: u64,
    /// The most LDS that costs the kernel no occupancy.
    pub budget: u64,
    /// `None` if work-groups are as small as is sensible.
    pub launch_bound: Option<LaunchBound>,
}

/// A smaller bound on the work-group size, and the most that the variable would then take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaunchBound {
    pub work_group_size: u32,
    pub size: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hindrance {
    pub obstacle: Obstacle,
    /// The instruction at fault, if one is.
    pub place: Option<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    // To both homes.
    FeatureOff,
    OptNone,
    NotStatic,
    Counted,
    AddressStored,
    MixedPointers,
    WidePhi,
    Disabled,
    Volatile,
    Call,
    Cast,
    OtherUse,

    // To a vector.
    PointerChosen,
    NotAnArray,
    TooFewElements,
    TooManyElements { count: u64, most: u64 },
    PaddedElements,
    Atomic,
    AggregateAccess,
    AccessType,
    UnevenOffset,
    SeveralIndices,
    PartialMemset,
    VariableCopy,
    CopyWithOtherObject,
    RegisterBudget { size: u64, room: u64 },

    // To LDS.
    VectorOnlyPass,
    NotAKernel,
    NotInBounds,
    UntrackedPointer,
    NoLds,
    LdsArgument,
    DynamicLds,
    LdsBudget { copies: u32, size: u64, used: u64, budget: u64 },
}

/// A place where LLVM 22 itself goes wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub diagnostic: Diagnostic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultKind {
    /// An invariant intrinsic is given the start of the array in place of its own pointer. The IR is LLVM's.
    DroppedOffset,
    /// The variable's size passes for a small one in 32 bits. The IR is LLVM's.
    SizeWraps,
    /// LLVM builds a cast that the verifier refuses. The IR has valid casts.
    InvalidCast,
    /// LLVM builds arithmetic on two integer types. The IR has one type.
    MixedIndexTypes,
    /// LLVM uses a load that it has deleted. The IR uses what took its place.
    DeletedValue,
    /// LLVM changes a pointer's address space and not that of its users. The alloca stays in scratch.
    RetypedPointer,
}
