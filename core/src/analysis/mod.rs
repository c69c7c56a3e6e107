//! Facts about a module that passes and reports share. An analysis changes nothing.

mod address_taken;
mod cache;
mod call_graph;
mod catalog;
pub mod lds;
mod loops;
mod reach;
mod scc_order;
#[cfg(test)]
mod tests;
mod underlying_object;

pub use cache::{Analyses, Analysis, AnalysisInfo, CacheAction, CacheEvent, Compute, Keeps, Preserved};
pub use call_graph::{CallEdge, CallGraph, CallTree, EdgeKind};
pub use catalog::{
    DOMINATORS, FUNCTION_ANALYSES, FunctionVerdict, LOOPS, ModuleVerdict, TARGET_LIBRARY, TargetLibrary,
};
pub use loops::Loops;
pub use reach::{KernelReach, Reach};
pub use scc_order::SccOrder;
pub use underlying_object::underlying_object;
