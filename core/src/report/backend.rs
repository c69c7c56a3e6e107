//! The passes that `llc` runs before it selects instructions, as far as they change a frame.
//!
//! To add one, put it in [`BEFORE_LDS`] or [`AFTER_LDS`] where LLVM runs it, in place of its stand-in from `lacking`.

use super::allocas::{self, Allocas};
use super::selection::{self, Selected};
use super::{Finding, FindingKind, OptLevel, lacking, usage, wording};
use crate::Diagnostic;
use crate::analysis::CallGraph;
use crate::ir::{Function, Module, SideTable};
use crate::passes::PassOptions;
use crate::passes::always_inline::inline_marked_calls;
use crate::passes::amdgpu_always_inline::{SpentAliases, mark_for_inlining};
use crate::passes::lower_ctor_dtor::lower_ctor_dtor;
use crate::passes::lower_exec_sync::Barrier;
use crate::passes::lower_module_lds::{LdsPlan, Purpose, lower_for};
use crate::passes::remove_incompatible;
use crate::target::{Arch, TargetMachine};

/// The lowest level at which a pass runs, and the pass.
type Step = (OptLevel, fn(&mut Build));

/// These run once. No LDS option changes what they do.
const BEFORE_LDS: &[Step] = &[
    (OptLevel::O0, remove_incompatible_functions),
    (OptLevel::O0, lacking::bind_printf),
    (OptLevel::O0, |build| _ = lower_ctor_dtor(&mut build.module)),
    (OptLevel::O0, always_inline),
    (OptLevel::O0, super::barriers::number_barriers),
    (OptLevel::O0, lacking::sw_lower_lds),
    (OptLevel::O0, lacking::mention_promotion),
];

type FunctionStep = (OptLevel, fn(&mut Build, Function));

/// Like the LDS pass, these run again for each set of options that the report compares.
const AFTER_LDS: &[FunctionStep] = &[(OptLevel::O2, allocas::promote)];

/// A module on its way through the back end.
#[derive(Clone)]
pub struct Build<'a> {
    pub module: Module,
    pub machine: &'a TargetMachine,
    pub options: PassOptions,
    pub level: OptLevel,
    /// If not, only the sizes are wanted.
    pub explains: bool,
    /// What the LDS pass decided, or LLVM's message if it refused.
    pub plan: Result<LdsPlan, String>,
    /// Whether kernels get a `printf` buffer.
    pub prints: bool,
    pub allocas: Allocas,
    /// Filled in for each function that is finished.
    pub selected: SideTable<Function, Selected>,
    pub gaps: SideTable<Function, Option<Gap>>,
    pub barriers: SideTable<Function, Vec<Barrier>>,
    pub findings: Vec<Finding>,
}

/// A pass that we lack, which may change the size of a kernel's frame.
#[derive(Clone)]
pub struct Gap {
    pub why: String,
    /// Whether it can only add to the frame, so that one over the limit stays over it.
    pub only_adds: bool,
}

impl<'a> Build<'a> {
    /// The module as the LDS pass will see it.
    pub fn start(module: Module, machine: &'a TargetMachine, options: &PassOptions, level: OptLevel) -> Self {
        let (options, plan, gaps) = (options.clone(), Ok(LdsPlan::default()), SideTable::default());
        let mut build = Self {
            module,
            machine,
            options,
            level,
            explains: true,
            plan,
            prints: false,
            allocas: Allocas::default(),
            selected: SideTable::default(),
            gaps,
            barriers: SideTable::default(),
            findings: Vec::new(),
        };
        BEFORE_LDS.iter().filter(|step| level >= step.0).for_each(|(_, step)| step(&mut build));
        build
    }

    /// A copy as instruction selection will see it. Functions and variables keep their handles.
    pub fn finish(&self, options: &PassOptions) -> Self {
        let mut build = self.with_lds_lowered(options, Purpose::Report, None);
        for function in build.module.defined_functions().collect::<Vec<_>>() {
            build.finish_function(function);
        }
        build
    }

    /// A copy that has gone through the LDS pass, and no further.
    pub fn with_lds_lowered(&self, options: &PassOptions, purpose: Purpose, calls: Option<&CallGraph>) -> Self {
        let mut build = Self { options: options.clone(), explains: purpose.explains(), ..self.clone() };
        let result = lower_for(purpose, &mut build.module, calls, options);
        let diagnostics =
            result.as_ref().map_or_else(|refusal| vec![refusal.clone()], |plan| plan.llvm_crashes.clone());
        diagnostics.into_iter().for_each(|diagnostic| build.add_finding(FindingKind::Pass, diagnostic));
        Self { plan: result.map_err(|refusal| refusal.message), ..build }
    }

    pub fn finish_function(&mut self, function: Function) {
        for &(lowest_level, step) in AFTER_LDS {
            if self.level >= lowest_level && self.plan.is_ok() {
                step(self, function);
            }
        }
        self.selected[function] = selection::select(self, function);
    }

    pub fn why_unknown(&self, kernel: Function) -> Option<String> {
        match &self.plan {
            Err(_) => Some("amdgpu-lower-module-lds refuses the module".to_owned()),
            Ok(_) => self.gaps[kernel].as_ref().map(|gap| gap.why.clone()),
        }
    }

    pub fn add_finding(&mut self, kind: FindingKind, diagnostic: Diagnostic) {
        self.findings.push(Finding::new(kind, diagnostic));
    }
}

fn remove_incompatible_functions(build: &mut Build) {
    if build.machine.triple().arch() != Arch::Amdgcn {
        return;
    }
    let plan = remove_incompatible::plan(&build.module, build.machine);
    let removed: Vec<_> = plan.iter().filter(|(_, verdict)| verdict.removes()).collect();
    if let Some(&&(first, verdict)) = removed.first() {
        let names = wording::list(removed.iter().map(|entry| usage::name(&build.module, entry.0)));
        let warning = Diagnostic::warning(format!("llc deletes {names}, so the report leaves that code out"))
            .at(build.module.place_of(first))
            .because(verdict.reason())
            .remedy("choose the processor that the module was compiled for");
        build.add_finding(FindingKind::Pass, warning);
    }
    remove_incompatible::remove(&mut build.module, &plan);
}

fn always_inline(build: &mut Build) {
    mark_for_inlining(&mut build.module, SpentAliases::Erase, None);
    if let Err(refusal) = inline_marked_calls(&mut build.module) {
        lacking::rest_of_inlining(build, refusal);
    }
}
