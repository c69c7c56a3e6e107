//! The page's whole state as a URL fragment, and as the plain text that a draft is kept in. See docs/links.md.
//!
//! Links and drafts are users' data: whatever a release has written must open for ever.

mod fragment;
mod step_name;
mod text;

use serde::{Deserialize, Serialize};

use crate::pipeline::Filter;
use crate::report::OptLevel;
use crate::{DEFAULT_TRIPLE, Diagnostic, Request, Settings};
pub use fragment::{MAX_FRAGMENT_LENGTH, MAX_INFLATED_BYTES};
pub use step_name::StepName;

/// The release of LLVM whose output ours is.
pub const LLVM_VERSION: u32 = 22;

/// What links call the page's views, in the order of its tabs. A released name never changes.
pub const VIEWS: [&str; 13] = [
    "frames",
    "strategies",
    "lds",
    "kernel-ids",
    "calls",
    "args",
    "atomics",
    "diff",
    "decisions",
    "manager",
    "compare",
    "pinned",
    "output",
];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    /// The release of LLVM that the link's author saw the output of.
    pub llvm: u32,
    pub setup: Setup,
    pub look: Look,
    /// The run that this one is compared with.
    pub pinned: Option<Setup>,
}

/// An input, and how it is run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub source: String,
    pub settings: Settings,
    /// The level at which the report follows `llc`.
    pub level: OptLevel,
}

/// What is on show. None of it changes the result.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    /// One of [`VIEWS`], unless a later release wrote it.
    pub view: Option<String>,
    pub step: Option<StepName>,
    pub filter: Filter,
    /// Without the `@`.
    pub variable: Option<String>,
    /// The first and the last selected line of the input, from 1.
    pub lines: Option<(u32, u32)>,
    pub lesson: Option<LessonStep>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LessonStep {
    pub name: String,
    /// From 0.
    pub step: usize,
}

impl Link {
    pub fn new(setup: Setup) -> Self {
        Self { llvm: LLVM_VERSION, setup, look: Look::default(), pinned: None }
    }

    /// A warning, if the link's author may have seen other output than ours.
    pub fn caveat(&self) -> Option<Diagnostic> {
        (self.llvm != LLVM_VERSION).then(|| {
            Diagnostic::warning(format!("this link was made with LLVM {}'s passes", self.llvm))
                .because(format!("this release of Wavepass follows LLVM {LLVM_VERSION}, so the output may differ"))
        })
    }
}

impl Setup {
    /// As the page opens: LDS lowering alone.
    pub fn new(source: impl Into<String>) -> Self {
        let mut setup = Self::without_flags(source.into());
        setup.settings.passes = "amdgpu-lower-module-lds".into();
        setup
    }

    /// What a link that names no setting means.
    fn without_flags(source: String) -> Self {
        let settings = Settings { default_triple: Some(DEFAULT_TRIPLE.into()), ..Settings::default() };
        Self { source, settings, level: OptLevel::O2 }
    }

    /// A request for the output and the report.
    pub fn into_request(self) -> Request {
        let Self { source, settings, level } = self;
        Request { source: source.into(), settings, report: Some(level), ..Request::default() }
    }
}

/// Why a link does not open.
#[derive(Debug)]
enum Fault {
    CutShort,
    Damaged(String),
    Newer(String),
}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::CutShort => Self::error("this link is cut short")
                .because("its data stops before its end, as when a chat or a mail program trims a long line")
                .remedy("ask for the whole link, or for a shorter one from Share"),
            Fault::Damaged(cause) => Self::error("this link is damaged").because(cause).remedy("ask for it again"),
            Fault::Newer(cause) => Self::error("this link is from a newer version of Wavepass")
                .because(cause)
                .remedy("reload the page, or update the command"),
        }
    }
}

#[cfg(test)]
mod tests;
