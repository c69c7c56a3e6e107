//! What `llc` would keep for each kernel, and why: LDS frames, kernarg segments, occupancy and findings.
//!
//! The module goes through the back end's passes (`backend`). Each kernel's frame is then
//! read from the result (`frame`), and explained from the module as the LDS pass saw it (`usage`).

mod allocas;
pub mod atomics;
mod backend;
mod barriers;
mod compare;
mod data;
mod faults;
mod frame;
mod kernarg;
mod lacking;
mod limit;
mod live_code;
mod occupancy;
mod selection;
mod trials;
mod usage;
pub(crate) mod wording;

pub use data::*;
pub use wording::{bytes, count, grouped};

use std::cmp::Reverse;

use crate::Diagnostic;
use crate::ir::{Function, Module};
use crate::passes::PassOptions;
use crate::target::{Os, Subtarget, TargetMachine, code_object_version};
use backend::Build;
use frame::Framed;
use usage::Usage;

/// `module` must be valid, with `-mcpu` and `-mattr` recorded in its functions. It was read from `source`.
pub fn report(
    module: Module,
    machine: &TargetMachine,
    options: &PassOptions,
    level: OptLevel,
    skip_strategies: bool,
    source: &[u8],
) -> Report {
    let (atomics, atomic_findings) = atomics::survey(&module, machine, source);
    let code_object_version = (machine.triple().os() == Os::AmdHsa).then(|| code_object_version(&module));
    let mut early = Build::start(module, machine, options, level);
    let mut findings = std::mem::take(&mut early.findings);
    let usage = Usage::new(&early.module);
    let mut build = early.finish(options);
    let frames = frame::of_kernels(&build, &usage);
    findings.extend(faults::find(&build, &usage));
    // Nothing reads it from here on, and the copies for other options can have its memory.
    build.module = Module::default();
    let (strategies, suggestions) = if skip_strategies && !frames.iter().any(compare::could_gain) {
        Default::default()
    } else {
        compare::alternatives(&early, &usage, &build, &frames)
    };

    let report = Report {
        triple: machine.triple().as_str().to_owned(),
        opt_level: level,
        code_object_version,
        lds_options: LdsOptions::of(options),
        kernels: usage.kernels.iter().zip(&frames).map(|(&f, framed)| kernel(&build, &usage, f, framed)).collect(),
        variables: usage.variables(),
        calls: usage.call_graph(),
        strategies,
        suggestions,
        atomics,
        findings: Vec::new(),
        lds_plan: None,
        allocas: build.allocas.plans.clone(),
    };
    findings.extend(limit::find(&report, &build, &usage, &frames));
    findings.extend(frames.into_iter().flatten().flat_map(|framed| framed.findings));
    findings.extend(build.findings);
    findings.extend(atomic_findings);
    crate::sort::by_key(&mut findings, |finding| Reverse(finding.diagnostic.severity));
    Report { findings, lds_plan: build.plan.ok(), ..report }
}

fn kernel(build: &Build, usage: &Usage, function: Function, framed: &Option<Framed>) -> Kernel {
    let module = usage.module;
    let subtarget = build.machine.subtarget(module, function);
    let is_shader = !module[function].convention.is_kernel();
    let needs = kernarg::Needs {
        printf: build.prints,
        dynamic_lds: framed.as_ref().is_some_and(|framed| framed.frame.dynamic_base.is_some()),
    };
    let segment = if is_shader { Default::default() } else { kernarg::lay_out(module, function, &subtarget, needs) };
    let lds_unknown = build.why_unknown(function);
    let frame = framed.as_ref().filter(|_| lds_unknown.is_none()).map(|framed| framed.frame.clone());
    Kernel {
        name: module.name_text(function).into_owned(),
        place: module.place_of(function),
        function: usage.node(function),
        is_shader,
        processor: Processor::of(&subtarget),
        overrides_mcpu: subtarget.processor != build.machine.default_subtarget().processor,
        lds_size: frame.as_ref().map(|frame| frame.min),
        lds_unknown,
        frame,
        kernarg_size: segment.size,
        kernarg_align: segment.align,
        args: segment.args,
        hidden_args_offset: segment.hidden_offset,
        barriers: build.barriers[function].clone(),
    }
}

impl Processor {
    pub fn of(subtarget: &Subtarget) -> Self {
        Self {
            name: subtarget.processor.unwrap_or("generic").to_owned(),
            lds_limit: subtarget.lds_limit,
            lds_pool: subtarget.lds_pool(),
            lds_granule: subtarget.lds_granule(),
            wave_size: subtarget.wave_size,
            max_waves_per_simd: subtarget.max_waves_per_simd(),
        }
    }
}

impl LdsOptions {
    pub fn of(options: &PassOptions) -> Self {
        Self { strategy: options.lds_strategy, super_align: options.super_align_lds }
    }

    pub fn apply_to(self, options: &mut PassOptions) {
        (options.lds_strategy, options.super_align_lds) = (self.strategy, self.super_align);
    }
}

impl Finding {
    fn new(kind: FindingKind, diagnostic: Diagnostic) -> Self {
        Self { kind, diagnostic, kernel: None, variable: None }
    }

    fn in_kernel(self, kernel: usize) -> Self {
        Self { kernel: Some(kernel), ..self }
    }

    fn about(self, variable: Option<usize>) -> Self {
        Self { variable, ..self }
    }
}

impl Report {
    /// For each function, whether it names one of the variables or may call one that does.
    ///
    /// An edge lies on a path to them exactly when this holds for its callee.
    pub fn functions_reaching(&self, variables: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let edges = self.calls.edges.iter().map(|edge| (edge.caller, edge.callee));
        let users = variables.into_iter().flat_map(|variable| self.variables[variable].users.iter().copied());
        usage::with_callers(self.calls.functions.len(), edges, users)
    }
}
