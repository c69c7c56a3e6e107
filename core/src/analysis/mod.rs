//! Facts about a module that passes and reports share. An analysis changes nothing.

mod address_taken;
mod cache;
mod call_graph;
mod catalog;
pub mod lds;
mod reach;
mod scc_order;

pub use cache::{Analyses, Analysis, AnalysisInfo, CacheAction, CacheEvent, Compute, Keeps, Preserved};
pub use call_graph::{CallEdge, CallGraph, CallTree, EdgeKind};
pub use catalog::{DOMINATORS, FUNCTION_ANALYSES, FunctionVerdict, ModuleVerdict, TARGET_LIBRARY, TargetLibrary};
pub use reach::{KernelReach, Reach};
pub use scc_order::SccOrder;
