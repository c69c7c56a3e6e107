//! What a caller asks for, and what it gets back.

use std::borrow::Cow;
use std::ops::{Deref, Range};

use serde::{Deserialize, Deserializer, Serialize};

use crate::inspect::Comparison;
use crate::passes::lower_module_lds::LdsPlan;
use crate::passes::{PassOptions, Plans};
use crate::pipeline::trace::{Snapshot, SnapshotRequest, Trace};
use crate::pipeline::{DebugOptions, Filter, Manager};
use crate::report::{Finding, FindingKind, OptLevel, Report};
use crate::{Diagnostic, Part, Severity};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub source: Input,
    /// The file name that `; ModuleID` and messages show. `None` is `<stdin>`.
    pub source_name: Option<String>,
    pub settings: Settings,
    /// Fill in [`Outcome::plans`].
    pub plans: bool,
    /// Fill in [`Outcome::trace`].
    pub trace: bool,
    /// Fill in [`Outcome::snapshot`].
    pub snapshot: Option<SnapshotRequest>,
    /// Fill in [`Outcome::comparison`], with IR that this filter prints.
    pub compare: Option<Filter>,
    /// Fill in [`Outcome::report`], for `llc` at this level.
    pub report: Option<OptLevel>,
    /// Leave [`Report::strategies`] empty if no kernel could gain from another, which saves three runs of the pass.
    pub skip_strategies: bool,
    /// Leave the other bulky parts out of the outcome.
    pub only: Option<Part>,
}

impl Request {
    /// What `; ModuleID` and messages call the input.
    pub fn name(&self) -> &str {
        self.source_name.as_deref().unwrap_or("<stdin>")
    }
}

/// The input as it arrived. IR need not be UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input(#[serde(serialize_with = "serde_bytes::serialize", deserialize_with = "owned")] Cow<'static, [u8]>);

fn owned<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Cow<'static, [u8]>, D::Error> {
    serde_bytes::deserialize(deserializer).map(Cow::Owned)
}

impl Input {
    /// Makes no copy, as suits a file that stays mapped until the program ends.
    pub fn lasting(bytes: &'static [u8]) -> Self {
        Self(bytes.into())
    }
}

impl<T: Into<Vec<u8>>> From<T> for Input {
    fn from(bytes: T) -> Self {
        Self(bytes.into().into())
    }
}

impl Deref for Input {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// Everything that `opt`'s flags can set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// `-mtriple`, which overrides the module's own.
    pub triple: Option<String>,
    /// The triple for a module that names none. No flag sets it: the page does, so that pasted IR just works.
    pub default_triple: Option<String>,
    /// `-mcpu`
    pub cpu: Option<String>,
    /// `-mattr`
    pub features: Option<String>,
    /// `-passes`, or the legacy manager's `-PASS` flags with commas between them.
    pub passes: String,
    /// `--pass-manager`
    pub manager: Manager,
    pub options: PassOptions,
    pub debug: DebugOptions,
    /// `-print-pipeline-passes`
    pub print_pipeline: bool,
    /// `-disable-verify`
    pub disable_verify: bool,
    /// `-disable-output`
    pub disable_output: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The module after the last pass. `None` when the input was refused.
    pub after: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// One plan for each run of `amdgpu-lower-module-lds`.
    pub lds_plans: Vec<LdsPlan>,
    /// What the other passes decided, if the request asked.
    pub plans: Plans,
    /// The bytes of `Settings::passes` at fault, if the pipeline was refused.
    pub pipeline_fault: Option<Range<usize>>,
    /// What the debugging flags write to standard error.
    pub log: String,
    pub trace: Option<Trace>,
    /// `None` if the run never reached the step.
    pub snapshot: Option<Snapshot>,
    /// The same pipeline under both managers, if the request asked and the input could be read.
    pub comparison: Option<Comparison>,
    /// What `llc` would make of the input as it was read, if the request asked and the input is for AMDGPU.
    pub report: Option<Report>,
    /// As the request had it.
    pub only: Option<Part>,
}

impl Outcome {
    /// The diagnostics, then those of the report's findings that a pass has not given already.
    pub fn messages(&self) -> impl Iterator<Item = &Diagnostic> {
        let findings = self.report.iter().flat_map(|report| &report.findings);
        let is_new =
            |found: &&Finding| found.kind != FindingKind::Pass || !self.diagnostics.contains(&found.diagnostic);
        self.diagnostics.iter().chain(findings.filter(is_new).map(|finding| &finding.diagnostic))
    }

    /// The messages as a terminal shows them.
    pub fn render_messages(&self, request: &Request) -> String {
        Diagnostic::render_all(&self.messages().collect::<Vec<_>>(), request.name(), &request.source)
    }

    /// The run's own, and not a finding of the report.
    pub fn first_error(&self) -> Option<&Diagnostic> {
        self.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// The refusal of the pipeline's text, with the bytes at fault.
    pub fn pipeline_error(&self) -> Option<(Range<usize>, &Diagnostic)> {
        self.pipeline_fault.clone().zip(self.first_error())
    }

    /// Whether the command ends with status 1.
    pub fn has_errors(&self) -> bool {
        self.messages().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}
