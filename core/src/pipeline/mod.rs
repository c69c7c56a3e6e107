//! Pipelines: the registry of passes, their text, the two managers that run them, and the trace of what ran.

mod filter;
mod legacy_manager;
mod log;
mod names;
mod nesting;
mod new_manager;
mod pass_info;
pub mod presets;
mod prune;
pub mod registry;
mod schedule;
mod session;
mod syntax;
pub mod trace;

use serde::{Deserialize, Serialize};

pub use filter::Filter;
pub use log::{DebugOptions, LegacyDetail, PrintChanged};
pub(crate) use names::{did_you_mean, is_llvm_pass, unknown_pass};
pub use nesting::explicit_form;
pub use pass_info::{Body, Legacy, Level, Parameters, PassInfo};
pub(crate) use prune::prune;
pub(crate) use schedule::legacy_analysis;
pub use syntax::PipelineError;

use crate::Diagnostic;
use crate::ir::Module;
use crate::passes::{PassOptions, Products};
use crate::target::TargetMachine;
use nesting::Item;
use pass_info::Pass;
use schedule::Task;
use session::Session;
use trace::{Snapshot, SnapshotRequest, Trace};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Manager {
    #[default]
    New,
    Legacy,
}

/// A pipeline whose names and nesting are known to be good. It can run on any number of modules.
pub struct Pipeline(Form);

enum Form {
    New(Vec<Item>),
    Legacy(Vec<Task>),
}

/// How to run a pipeline, and what to keep of the run.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// `None` unless the module is for AMDGPU.
    pub machine: Option<&'a TargetMachine>,
    pub options: &'a PassOptions,
    pub debug: &'a DebugOptions,
    pub plans: bool,
    /// Keep the LDS pass's plans even if no others are wanted.
    pub lds_plans: bool,
    pub trace: bool,
    pub snapshot: Option<&'a SnapshotRequest>,
}

/// What a run made, as far as it got.
#[derive(Debug, Default)]
pub struct Record {
    pub products: Products,
    /// The error that ended the run.
    pub failure: Option<Diagnostic>,
    /// What the debugging options wrote.
    pub log: String,
    pub trace: Option<Trace>,
    pub snapshot: Option<Snapshot>,
}

impl Pipeline {
    /// Both managers read the grammar of `-passes`. The legacy one takes only the order from it.
    pub fn parse(text: &str, manager: Manager) -> Result<Self, PipelineError> {
        Ok(Self(match manager {
            Manager::New => Form::New(nesting::nest(text)?),
            Manager::Legacy => Form::Legacy(schedule::flatten(text)?),
        }))
    }

    /// Adds the verifier at the end, as `opt` does.
    pub fn then_verify(&mut self) {
        self.push(Pass::implicit(&registry::VERIFY_MODULE));
    }

    /// Adds the pass with which `opt` writes its output, for the logs and the trace.
    pub fn then_print(&mut self) {
        self.push(Pass::implicit(&registry::PRINT_MODULE));
    }

    fn push(&mut self, pass: Pass) {
        match &mut self.0 {
            Form::New(items) => items.push(Item::Pass(pass)),
            Form::Legacy(tasks) => tasks.extend(Task::of(pass)),
        }
    }

    /// The new manager's passes with all their nesting, or the legacy manager's flags. Commas stand between them.
    pub fn spelling(&self) -> String {
        match &self.0 {
            Form::New(items) => nesting::spelling(items),
            Form::Legacy(tasks) => tasks.iter().map(Task::flag).collect::<Vec<_>>().join(","),
        }
    }

    /// The module must have passed the verifier.
    pub fn run(&self, module: &mut Module, job: &Job) -> Record {
        let mut record = Record::default();
        let ended = match &self.0 {
            Form::New(items) => new_manager::run(Session::new(module, job, Manager::New, &mut record), items),
            Form::Legacy(tasks) => legacy_manager::run(Session::new(module, job, Manager::Legacy, &mut record), tasks),
        };
        Record { failure: ended.err(), ..record }
    }
}

/// The target machine for a pass that needs it, or the reason why this manager cannot run the pass on this module.
fn target_for<'a>(
    pass: &PassInfo,
    manager: Manager,
    job: &Job<'a>,
    module: &Module,
) -> Result<Option<&'a TargetMachine>, Diagnostic> {
    if job.machine.is_some() || !(pass.from_target || pass.needs_machine) {
        return Ok(job.machine.filter(|_| pass.needs_machine));
    }
    let (name, triple) = (pass.name, &module.triple);
    if !triple.is_empty() {
        return Err(Diagnostic::error(format!("'{name}' needs AMDGPU IR, and this module is for '{triple}'"))
            .because("this looks like the host's half of a GPU program, or IR for another target")
            .remedy(
                "give the device's IR: `clang -x hip --offload-arch=gfx942 --offload-device-only -S -emit-llvm`, or \
                 set -mtriple=amdgcn-amd-amdhsa if the triple is wrong",
            ));
    }
    let cause = match manager {
        Manager::New if pass.from_target => {
            "the new pass manager learns this pass's name from the target machine, and with no triple there is none"
        }
        Manager::New => {
            "the new pass manager constructs this pass with the target machine, and with no triple there is none"
        }
        Manager::Legacy if pass.needs_machine => {
            "a legacy pass fetches the target machine from TargetPassConfig, which cannot be built with no triple"
        }
        Manager::Legacy => "this pass belongs to the AMDGPU target, and nothing says that the module is for it",
    };
    Err(Diagnostic::error(format!("'{name}' cannot get its target: the module names no triple"))
        .because(cause)
        .remedy("add -mtriple=amdgcn-amd-amdhsa, or the line `target triple = \"amdgcn-amd-amdhsa\"`"))
}

#[cfg(test)]
mod tests;
