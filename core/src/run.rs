//! One request from end to end: read, verify, run the passes, print.

use crate::inspect::compare_managers;
use crate::ir::Module;
use crate::passes::plumbing;
use crate::pipeline::trace::Snapshot;
use crate::pipeline::{Job, LegacyDetail, Level, Manager, Pipeline, PrintChanged, registry, unknown_pass};
use crate::report::{self, OptLevel};
use crate::target::{Arch, TargetMachine, Triple};
use crate::{Diagnostic, Outcome, Part, Request, Settings, text, verify};

/// What the page and the report take a module that names no triple to be for.
pub const DEFAULT_TRIPLE: &str = "amdgcn-amd-amdhsa";

pub fn run(request: &Request) -> Outcome {
    let (mut outcome, module) = run_and_keep(request);
    if let Some(module) = module.filter(|_| outcome.after.is_some() && request.prints_module()) {
        outcome.after = Some(text::print(&module));
    }
    if let Some(part) = request.only {
        outcome.keep_only(part);
    }
    outcome
}

/// Gives the module as the passes left it, and does not print it: where [`run`] would, [`Outcome::after`] is empty.
pub fn run_and_keep(request: &Request) -> (Outcome, Option<Module>) {
    let mut outcome = Outcome::default();
    let module = answer(request, &mut outcome).map_err(|refusal| outcome.diagnostics.push(refusal)).ok();
    (outcome, module)
}

/// The check that ends a pipeline, for a caller of [`run_and_keep`] who has disabled it there.
pub fn verify_result(module: &Module) -> Result<(), Diagnostic> {
    plumbing::blame_passes(&verify::verify(module)).map(drop)
}

/// Only the report, as `wavepass report` gives it. A module that names no triple is taken to be for HSA.
pub fn run_report(request: &mut Request, level: OptLevel) -> Outcome {
    let settings = &mut request.settings;
    let passes = std::mem::take(&mut settings.passes);
    settings.default_triple.get_or_insert_with(|| DEFAULT_TRIPLE.to_owned());
    let mut outcome = Outcome::default();
    let loaded =
        check_debug_flags(settings, &mut outcome.diagnostics).and_then(|()| load(request, &mut outcome.diagnostics));
    match loaded {
        Ok((module, machine)) => add_report(request, level, module, machine.as_ref(), &mut outcome),
        Err(refusal) => outcome.diagnostics.push(refusal),
    }
    if !passes.is_empty() {
        let note = Diagnostic::note(format!("the report runs llc's own passes, and not '{passes}'"));
        outcome.diagnostics.push(note.remedy("to report on their result, pipe `wavepass opt` into `wavepass report`"));
    }
    outcome
}

fn answer(request: &Request, outcome: &mut Outcome) -> Result<Module, Diagnostic> {
    let settings = &request.settings;
    check_debug_flags(settings, &mut outcome.diagnostics)?;
    let mut pipeline = Pipeline::parse(&settings.passes, settings.manager).map_err(|error| {
        outcome.pipeline_fault = Some(error.range);
        *error.diagnostic
    })?;
    if !settings.disable_verify {
        pipeline.then_verify();
    }
    if !settings.disable_output && request.only.is_none_or(Part::needs_printer) {
        pipeline.then_print();
    }
    let (mut module, machine) = load(request, &mut outcome.diagnostics)?;
    if settings.prints_pipeline() {
        outcome.after = Some(pipeline.spelling() + "\n");
        return Ok(module);
    }
    outcome.comparison = request.compare.as_ref().map(|filter| compare_managers(request, filter));
    let whole_run = request.snapshot.as_ref().filter(|snapshot| snapshot.step.is_none());
    let before = whole_run.map(|snapshot| (snapshot.filter.print(&module), &snapshot.filter));
    if let Some(level) = request.report {
        add_report(request, level, module.clone(), machine.as_ref(), outcome);
    }
    let job = Job {
        machine: machine.as_ref(),
        options: &settings.options,
        debug: &settings.debug,
        plans: request.plans,
        lds_plans: request.only.is_none_or(|part| part == Part::LdsPlans),
        trace: request.trace,
        snapshot: request.snapshot.as_ref(),
    };
    let record = pipeline.run(&mut module, &job);
    let products = record.products;
    outcome.after = record.failure.is_none().then(String::new);
    outcome.diagnostics.extend(products.diagnostics.into_iter().chain(record.failure));
    (outcome.lds_plans, outcome.plans) = (products.lds_plans.unwrap_or_default(), products.plans.unwrap_or_default());
    (outcome.log, outcome.trace, outcome.snapshot) = (record.log, record.trace, record.snapshot);
    if let Some((before, filter)) = before.filter(|_| outcome.after.is_some()) {
        outcome.snapshot = Some(Snapshot { before, after: filter.print(&module) });
    }
    Ok(module)
}

fn add_report(
    request: &Request,
    level: OptLevel,
    module: Module,
    machine: Option<&TargetMachine>,
    outcome: &mut Outcome,
) {
    let Request { settings, skip_strategies, source, .. } = request;
    match machine {
        Some(machine) => {
            outcome.report = Some(report::report(module, machine, &settings.options, level, *skip_strategies, source))
        }
        None => outcome.diagnostics.push(
            Diagnostic::error(format!("there is no report for the triple '{}'", module.triple))
                .because("only AMDGPU's kernels have LDS frames")
                .remedy("give the device's IR and not the host's, or pass -mtriple=amdgcn-amd-amdhsa"),
        ),
    }
}

/// The verified module with `-mtriple`, `-mcpu` and `-mattr` applied, and its target machine if it is for AMDGPU.
pub(crate) fn load(
    request: &Request,
    notes: &mut Vec<Diagnostic>,
) -> Result<(Module, Option<TargetMachine>), Diagnostic> {
    let settings = &request.settings;
    let target = |own: &str| settings.target_for(own);
    let read = text::read(
        &request.source,
        &text::ReadOptions { name: request.name(), target: &target, processor: settings.cpu.as_deref() },
    )?;
    let mut module = read.module;
    notes.extend(read.notes);
    let triple = Triple::new(&module.triple);
    if triple.arch() == Arch::Unknown && !matches!(triple.arch_name(), "" | "unknown") {
        return Err(Diagnostic::error(format!("unrecognized architecture '{}' provided", triple.arch_name()))
            .remedy("the triple of AMD's GPUs under ROCm is amdgcn-amd-amdhsa"));
    }
    if triple.arch() == Arch::Other && module.data_layout().text.is_empty() {
        let lack = Diagnostic::warning(format!("Wavepass does not have LLVM's data layout for '{}'", module.triple));
        notes.push(lack.because("sizes and alignments may differ from opt's").remedy("add a `target datalayout` line"));
    }
    notes.extend(verify::verify_input(&mut module)?);
    let (cpu, features) =
        (settings.cpu.as_deref().unwrap_or_default(), settings.features.as_deref().unwrap_or_default());
    TargetMachine::record_flags(&mut module, cpu, features);
    let machine = TargetMachine::new(triple, cpu, features);
    notes.extend(machine.iter().flat_map(TargetMachine::warnings));
    Ok((module, machine))
}

impl Request {
    /// Whether a run that succeeds ends with printing the module.
    pub fn prints_module(&self) -> bool {
        !self.settings.disable_output
            && !self.settings.prints_pipeline()
            && matches!(self.only, None | Some(Part::Output))
    }
}

impl Settings {
    /// What a module that names the triple `own`, or none, is read for.
    pub(crate) fn target_for(&self, own: &str) -> text::Target {
        let triple = match (self.triple.as_deref().filter(|given| !given.is_empty()), &self.default_triple) {
            (Some(given), _) => Triple::normalized(given),
            (None, Some(default)) if own.is_empty() => Triple::normalized(default),
            _ => Triple::new(own),
        };
        text::Target { triple: triple.as_str().into(), default_layout: triple.default_layout() }
    }

    /// Whether [`Outcome::after`] holds the pipeline in place of a module.
    pub fn prints_pipeline(&self) -> bool {
        self.print_pipeline && self.manager == Manager::New
    }
}

/// `opt` ignores the new manager's flags under the legacy one in silence, and refuses the reverse.
fn check_debug_flags(settings: &Settings, warnings: &mut Vec<Diagnostic>) -> Result<(), Diagnostic> {
    let debug = &settings.debug;
    let mut named = debug.print_before.iter().chain(&debug.print_after);
    if let Some(name) = named.find(|name| registry::find(name, Level::Module).is_none()) {
        return Err(unknown_pass(name));
    }
    if settings.manager == Manager::Legacy {
        let flags = [
            (debug.log_new_manager, "-debug-pass-manager", "-debug-pass=Executions"),
            (settings.print_pipeline, "-print-pipeline-passes", "-debug-pass=Structure"),
            (debug.print_changed != PrintChanged::Off, "-print-changed", "-print-after-all"),
        ];
        warnings.extend(flags.into_iter().filter(|&(given, ..)| given).map(|(_, flag, nearest)| {
            Diagnostic::warning(format!("{flag} does nothing under the legacy pass manager"))
                .remedy(format!("use {nearest}"))
        }));
    } else if debug.legacy_detail != LegacyDetail::Disabled {
        return Err(Diagnostic::error("-debug-pass does not work with the new PM")
            .remedy("use -debug-pass-manager, or --pass-manager=legacy"));
    }
    Ok(())
}
