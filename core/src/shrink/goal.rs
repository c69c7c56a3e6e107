//! What shrinking must keep, and the check that a text still has it.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::link::Setup;
use crate::pipeline::Pipeline;
use crate::report::{FindingKind, Frame, Kernel, Processor, Range, Report};
use crate::source::Source;
use crate::wording::list_in_words;
use crate::{Diagnostic, Outcome, Request, Settings, Severity, run};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Subject {
    /// By its name, without the `@`.
    Kernel(String),
    /// A message of the report or of a pass.
    Finding { message: String, cause: Option<String> },
}

impl Subject {
    fn of(diagnostic: &Diagnostic) -> Self {
        Self::Finding { message: diagnostic.message.clone(), cause: diagnostic.cause.clone() }
    }
}

/// A run with the report and the passes, and no output. It has the report even if the pipeline is refused.
pub fn survey(setup: &Setup) -> Outcome {
    run(&Request { source: setup.source.clone().into(), ..request(setup, true, true) })
}

/// All that a setup can be shrunk to, given its [`survey`]: its kernels, then its findings. None if its input is refused.
pub fn subjects(setup: &Setup, outcome: &Outcome) -> Vec<Subject> {
    // The reader's notes are about the spelling, which printing changes. Only reading again tells them from the others.
    let notes =
        if outcome.diagnostics.is_empty() { Ok(Vec::new()) } else { Source::verified(setup).map(|read| read.notes) };
    let Ok(notes) = notes else { return Vec::new() };
    let kernels = outcome.report.iter().flat_map(|report| report.kernels.iter().map(|kernel| name(report, kernel)));
    let findings = outcome.messages().filter(|message| !notes.contains(message)).map(Subject::of);
    let mut seen = FxHashSet::default();
    kernels.map(|name| Subject::Kernel(name.into())).chain(findings).filter(|each| seen.insert(each.clone())).collect()
}

/// With no input yet. It runs no more than is asked for, as it is run many times.
fn request(setup: &Setup, report: bool, passes: bool) -> Request {
    let mut settings =
        Settings { disable_output: true, print_pipeline: false, debug: Default::default(), ..setup.settings.clone() };
    if !passes || Pipeline::parse(&settings.passes, settings.manager).is_err() {
        settings.passes.clear();
    }
    Request { settings, report: report.then_some(setup.level), skip_strategies: true, ..Request::default() }
}

/// As the IR spells it.
fn name<'r>(report: &'r Report, kernel: &Kernel) -> &'r str {
    &report.calls.functions[kernel.function].name
}

pub(super) struct Goal {
    request: Request,
    wanted: Wanted,
    /// The kinds of trouble that the input has. A smaller one may have no others.
    troubles: Vec<Trouble>,
}

enum Wanted {
    Kernel { name: String, figures: Box<Figures> },
    Finding(Subject),
}

type Trouble = (Severity, Option<FindingKind>);

fn troubles(outcome: &Outcome) -> impl Iterator<Item = Trouble> {
    let findings = outcome.report.iter().flat_map(|report| &report.findings);
    let findings = findings.map(|finding| (finding.diagnostic.severity, Some(finding.kind)));
    let all = outcome.diagnostics.iter().map(|diagnostic| (diagnostic.severity, None)).chain(findings);
    all.filter(|&(severity, _)| severity > Severity::Note)
}

impl Goal {
    pub fn new(setup: &Setup, subject: &Subject) -> Result<Self, Diagnostic> {
        let run_with =
            |request: Request| (run(&Request { source: setup.source.clone().into(), ..request.clone() }), request);
        let (mut outcome, mut asked) = run_with(request(setup, true, false));
        let wanted = match subject {
            Subject::Kernel(given) => wanted_kernel(&outcome, given)?,
            Subject::Finding { message, .. } => {
                let wanted = Wanted::Finding(subject.clone());
                if !wanted.is_in(&outcome) {
                    (outcome, asked) = run_with(request(setup, false, true));
                }
                if !wanted.is_in(&outcome) {
                    return Err(Diagnostic::error(format!("the input has no finding '{message}'")));
                }
                wanted
            }
        };
        let mut known = Vec::new();
        troubles(&outcome).for_each(|trouble| known.extend((!known.contains(&trouble)).then_some(trouble)));
        Ok(Self { request: asked, wanted, troubles: known })
    }

    /// It reads and verifies the text as the link's reader will.
    pub fn is_met_by(&self, text: &str) -> bool {
        let outcome = run(&Request { source: text.into(), ..self.request.clone() });
        self.wanted.is_in(&outcome) && troubles(&outcome).all(|trouble| self.troubles.contains(&trouble))
    }

    /// The name of the kernel that must stay, as the IR spells it.
    pub fn kernel(&self) -> Option<&str> {
        if let Wanted::Kernel { name, .. } = &self.wanted { Some(name) } else { None }
    }
}

fn wanted_kernel(outcome: &Outcome, given: &str) -> Result<Wanted, Diagnostic> {
    let missing = Diagnostic::error(format!("the input has no kernel @{given}"));
    let Some(report) = &outcome.report else {
        return Err(outcome.diagnostics.last().cloned().unwrap_or(missing));
    };
    let spelled = report.kernels.iter().find(|kernel| name(report, kernel) == given);
    let Some(kernel) = spelled.or_else(|| report.kernels.iter().find(|kernel| kernel.name == given)) else {
        return Err(missing.because(match report.kernels.is_empty() {
            true => "it defines no amdgpu_kernel".into(),
            false => {
                let names = report.kernels.iter().map(|kernel| format!("@{}", name(report, kernel)));
                format!("its kernels are {}", list_in_words(names, 8))
            }
        }));
    };
    Ok(Wanted::Kernel { name: name(report, kernel).into(), figures: Figures::of(report, kernel).into() })
}

impl Wanted {
    fn is_in(&self, outcome: &Outcome) -> bool {
        match self {
            Self::Finding(subject) => outcome.messages().any(|message| Subject::of(message) == *subject),
            Self::Kernel { name: wanted, figures } => outcome.report.as_ref().is_some_and(|report| {
                let kernel = report.kernels.iter().find(|kernel| name(report, kernel) == wanted);
                kernel.is_some_and(|kernel| Figures::of(report, kernel) == **figures)
            }),
        }
    }
}

/// What the report says of a kernel, less the indexes and call paths that deleting other things changes.
#[derive(PartialEq)]
struct Figures {
    processor: Processor,
    frame: Option<Frame>,
    /// The variable in each range of the frame.
    variables: Vec<Option<String>>,
    lds_unknown: Option<String>,
    barriers: Vec<(String, u64, u64)>,
    kernarg: (u64, u64),
    args: Vec<(u64, u64, String)>,
}

impl Figures {
    fn of(report: &Report, kernel: &Kernel) -> Self {
        let bare =
            |range: &Range| Range { variable: None, alloca: None, path: None, why: String::new(), ..range.clone() };
        let ranges = || kernel.frame.iter().flat_map(|frame| &frame.ranges);
        Self {
            processor: kernel.processor.clone(),
            frame: kernel.frame.as_ref().map(|frame| Frame {
                ranges: ranges().map(bare).collect(),
                table_lookups: frame.table_lookups.min(1),
                ..frame.clone()
            }),
            variables: ranges().map(|range| Some(report.variables[range.variable?].name.clone())).collect(),
            lds_unknown: kernel.lds_unknown.clone(),
            barriers: kernel.barriers.iter().map(|each| (each.name.clone(), each.first_id, each.count)).collect(),
            kernarg: (kernel.kernarg_size, kernel.kernarg_align),
            args: kernel.args.iter().map(|arg| (arg.offset, arg.size, arg.value_kind.clone())).collect(),
        }
    }
}
