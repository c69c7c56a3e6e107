//! What a manager built and what it then did, as plain data for the page.

use serde::{Deserialize, Serialize};

use super::{Filter, Level, Manager};
use crate::analysis::CacheAction;
use crate::passes::Decision;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace {
    pub manager: Manager,
    /// The functions that had a body when the run began, without the `@`.
    pub functions: Vec<String>,
    /// The managers and what they hold, each parent before its children.
    pub tree: Vec<Node>,
    /// Each time that a pass's turn came, in order.
    pub steps: Vec<Step>,
    /// The steps, and all that happened during and between them.
    pub timeline: Vec<Event>,
    /// Whether the steps hold their decisions, which they do if the request asked for plans too.
    pub has_decisions: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Node {
    pub depth: usize,
    pub role: Role,
    /// What it is given at a time. For a manager, what its children are given.
    pub level: Level,
    /// As a pipeline or a flag spells it.
    pub name: String,
    /// As LLVM's logs spell it.
    pub title: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// A manager, or the adaptor that leads into one.
    Manager,
    Pass,
    /// The verifier or the printer that closes every pipeline.
    ClosingPass,
    /// An analysis that the legacy manager scheduled.
    Analysis,
    /// Facts that the legacy manager holds for every pass, such as `TargetPassConfig`.
    Immutable,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// An index into `tree`.
    pub node: usize,
    /// The function, or the members of the SCC, without the `@`. Empty for the module.
    pub functions: Vec<String>,
    pub result: StepResult,
    /// How the pass got the target machine, if it needs it.
    pub target: Option<TargetSource>,
    pub decisions: Vec<Decision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StepResult {
    Changed,
    Unchanged,
    /// The function is `optnone`, so the new manager did not call the pass.
    SkippedByManager,
    /// The function is `optnone`, so the legacy pass returned at once.
    SkippedByPass,
    /// It refused the module, and the pipeline ended.
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TargetSource {
    /// The new manager handed it over when it constructed the pass.
    Constructor,
    /// The legacy pass fetched it from `TargetPassConfig` as it ran.
    TargetPassConfig,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// An index into `steps`. The analyses that the pass asked for, and those that it invalidated, follow it.
    Step(usize),
    Analysis {
        action: CacheAction,
        /// As LLVM's logs spell it.
        title: String,
        /// `None` for the module.
        function: Option<String>,
    },
    /// The legacy manager called `doInitialization` of the pass with this index in `tree`.
    Initialized(usize),
    /// The same for `doFinalization`.
    Finalized(usize),
}

/// Asks for the IR on both sides of one step. Nothing is printed for any other step.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SnapshotRequest {
    /// An index into the `steps` of the same request's trace, or `None` for the whole run.
    pub step: Option<usize>,
    pub filter: Filter,
}

/// A side is empty if the function that was asked for does not exist there, or if the pass failed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    pub before: String,
    pub after: String,
}
