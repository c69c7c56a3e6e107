//! The target: triples, address spaces, processors and the target machine.

pub mod address_space;
mod attributes;
mod budgets;
mod features;
mod kernarg;
mod machine;
mod occupancy;
mod subtarget;
mod sync_scope;
mod table;
mod triple;

pub use attributes::{attribute_integer, code_object_version, integer_pair, required_group_size};
pub use features::{feature_names, processor_names};
pub use kernarg::{KernargLayout, KernargSlot};
pub use machine::{TargetMachine, unrecognized};
pub use occupancy::{Bounds, MAX_WORK_GROUP_SIZE};
pub use subtarget::{Generation, Subtarget};
pub use sync_scope::{Scope, ScopeLevel, ScopeTable};
pub use triple::{Arch, Os, Triple};
