//! Facts about a module that passes and reports share. An analysis changes nothing.

mod address_taken;
mod call_graph;
pub mod lds;
mod reach;

pub use call_graph::{CallEdge, CallGraph, CallTree, EdgeKind};
pub use reach::{KernelReach, Reach};
