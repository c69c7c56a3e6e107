//! Facts about a module that passes and reports share. An analysis changes nothing.

mod address_taken;
mod alias;
mod cache;
mod call_effects;
mod call_graph;
mod catalog;
mod clobber;
mod gep_steps;
mod known_bits;
pub mod lds;
mod loops;
mod memory_catalog;
mod memory_ssa;
mod reach;
mod scc_order;
mod target_library;
#[cfg(test)]
mod tests;
mod underlying_object;

pub use alias::AliasRules;
pub use alias::objects::{escape_points, is_identified, may_hold_escaped};
pub use cache::{Analyses, Analysis, AnalysisInfo, CacheAction, CacheEvent, Compute, Keeps, Preserved};
pub use call_effects::call_effects;
pub use call_graph::{CallEdge, CallGraph, CallTree, EdgeKind};
pub use catalog::{DOMINATORS, FUNCTION_ANALYSES, FunctionVerdict, LOOPS, ModuleVerdict, TARGET_LIBRARY};
pub use clobber::{CLOBBER_LOOK_BACK, Clobbers, MAX_CLOBBER_STEPS, Verdict};
pub use gep_steps::{GepStep, gep_steps};
pub use known_bits::KnownBits;
pub use loops::Loops;
pub use memory_catalog::{ALIAS_RESULTS, ASSUMPTIONS, MEMORY_SSA};
pub use memory_ssa::{MemorySsa, MemoryState};
pub use reach::{KernelReach, Reach, functions_naming};
pub use scc_order::SccOrder;
pub use target_library::TargetLibrary;
pub use underlying_object::{in_bounds_source, underlying_object};
