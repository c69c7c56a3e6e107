//! What the registry knows about a pass.

use serde::{Deserialize, Serialize};

use crate::analysis::{AnalysisInfo, Keeps};
use crate::ir::{Function, Module};
use crate::passes::plumbing::analysis_named;
use crate::passes::{Context, Effect, PassResult};

/// How much of the module a pass is given at a time, outermost first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    Module,
    /// One strongly connected component of the call graph.
    Cgscc,
    Function,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Module, Self::Cgscc, Self::Function];

    /// As a pipeline spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Module => "module",
            Self::Cgscc => "cgscc",
            Self::Function => "function",
        }
    }
}

pub type ModulePass = fn(&mut Module, &mut Context) -> PassResult;

#[derive(Clone, Copy)]
pub enum Body {
    Module(ModulePass),
    Cgscc(fn(&mut Module, &[Function], &mut Context) -> PassResult),
    /// Only ever given a function that has a body.
    Function(fn(&mut Module, Function, &mut Context) -> PassResult),
}

impl Body {
    pub fn level(self) -> Level {
        match self {
            Self::Module(_) => Level::Module,
            Self::Cgscc(_) => Level::Cgscc,
            Self::Function(_) => Level::Function,
        }
    }
}

pub struct PassInfo {
    /// As `-passes` and the legacy flag spell it.
    pub name: &'static str,
    /// What the new manager's logs call it. `{}` stands for the class of the analysis that its parameter names.
    pub class: &'static str,
    /// One line, for `--help` and for completion.
    pub summary: &'static str,
    pub body: Body,
    pub parameters: Parameters,
    /// The new manager runs it even on an `optnone` function.
    pub required: bool,
    /// The AMDGPU target registers its name. LLVM wraps no such pass in an adaptor unless it comes first.
    pub from_target: bool,
    /// It calls [`Context::target`].
    pub needs_machine: bool,
    /// It checks or prints the IR, so the new manager dumps nothing around it.
    pub only_reads: bool,
    /// `None` if LLVM's legacy manager cannot run it.
    pub legacy: Option<Legacy>,
}

/// What may stand between `<` and `>`.
#[derive(Clone, Copy)]
pub enum Parameters {
    /// Any of these, with `;` between them, or nothing.
    Words(&'static [&'static str]),
    /// The name of a function analysis.
    Analysis,
}

#[derive(Clone, Copy)]
pub struct Legacy {
    /// What `-debug-pass` calls it.
    pub title: &'static str,
    /// For a pass that works at another level than under the new manager.
    pub body: Option<Body>,
    /// Its bare flag, with no `-bugpoint-enable-legacy-pm`, puts `opt` on the legacy manager.
    pub pinned: bool,
    /// As a function pass, it returns at once from an `optnone` function.
    pub skips_optnone: bool,
    /// Scheduled ahead of it.
    pub requires: &'static [&'static AnalysisInfo],
    /// The legacy manager plans before anything runs, so this is a promise for every input.
    pub keeps: Keeps,
    /// `doInitialization`: called before the first pass runs.
    pub initialize: ModulePass,
    /// `doFinalization`: called after the last pass has run.
    pub finalize: ModulePass,
}

impl PassInfo {
    pub const fn new(name: &'static str, class: &'static str, summary: &'static str, body: Body) -> Self {
        Self {
            name,
            class,
            summary,
            body,
            parameters: Parameters::Words(&[]),
            required: false,
            from_target: false,
            needs_machine: false,
            only_reads: false,
            legacy: None,
        }
    }

    pub fn level(&self) -> Level {
        self.body.level()
    }

    pub(super) fn class_with(&self, parameters: &str) -> String {
        self.class.replace("{}", analysis_named(parameters).map_or("", |analysis| analysis.class))
    }
}

impl Legacy {
    pub const fn new(title: &'static str) -> Self {
        Self {
            title,
            body: None,
            pinned: false,
            skips_optnone: true,
            requires: &[],
            keeps: Keeps::Nothing,
            initialize: |_, _| Ok(Effect::none()),
            finalize: |_, _| Ok(Effect::none()),
        }
    }
}

/// A pass as a pipeline names it.
#[derive(Clone)]
pub(super) struct Pass {
    pub info: &'static PassInfo,
    pub parameters: String,
    /// `opt` adds it to the end of every pipeline.
    pub implicit: bool,
}

impl Pass {
    pub fn implicit(info: &'static PassInfo) -> Self {
        Self { info, parameters: String::new(), implicit: true }
    }

    pub fn is_printer(&self) -> bool {
        std::ptr::eq(self.info, &super::registry::PRINT_MODULE)
    }

    pub fn spelling(&self) -> String {
        if self.parameters.is_empty() {
            self.info.name.into()
        } else {
            format!("{}<{}>", self.info.name, self.parameters)
        }
    }
}
