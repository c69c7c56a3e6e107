//! Runs one pipeline under both managers, and reads from their traces why the IR differs.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Catalog;
use crate::pipeline::trace::{Node, Role, Step, StepResult, Trace};
use crate::pipeline::{Filter, Level, Manager, Pipeline, explicit_form};
use crate::report::wording;
use crate::{Diagnostic, Request, Settings, Severity, run_and_keep, text};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comparison {
    /// About the whole module, whatever the filter hides.
    pub verdict: Verdict,
    /// Sentences on what the managers did differently. That need not show in the IR.
    pub reasons: Vec<String>,
    pub legacy: Side,
    pub new: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Same,
    Different,
    /// One manager or both gave no IR.
    Refused,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Side {
    /// The pipeline as this manager was given it.
    pub passes: String,
    /// Empty if it refused the pipeline.
    pub trace: Trace,
    /// The filtered IR, or why there is none.
    pub result: Result<String, Diagnostic>,
}

impl Comparison {
    /// The legacy manager's filtered IR and the new one's, if both gave any.
    pub fn texts(&self) -> Option<(&str, &str)> {
        self.legacy.result.as_deref().ok().zip(self.new.result.as_deref().ok())
    }
}

pub(crate) fn compare_managers(request: &Request, filter: &Filter) -> Comparison {
    let catalog = Catalog::of_registry();
    let [(legacy, legacy_text), (new, new_text)] = [Manager::Legacy, Manager::New]
        .map(|manager| run_side(request, catalog.switched(&request.settings, manager), filter));
    let verdict = match legacy_text.zip(new_text) {
        Some((legacy, new)) if legacy == new => Verdict::Same,
        Some(_) => Verdict::Different,
        None => Verdict::Refused,
    };
    let reasons = match verdict {
        Verdict::Refused => [refusal("legacy", &legacy), refusal("new", &new)].into_iter().flatten().collect(),
        _ => explain(&legacy.trace, &new.trace, verdict),
    };
    Comparison { verdict, reasons, legacy, new }
}

/// Also gives the whole of its output.
fn run_side(request: &Request, mut settings: Settings, filter: &Filter) -> (Side, Option<String>) {
    // A legacy list says nothing of nesting, and the new manager may need that spelled out.
    if settings.manager == Manager::New && Pipeline::parse(&settings.passes, Manager::New).is_err() {
        settings.passes = explicit_form(&settings.passes).unwrap_or(settings.passes);
    }
    (settings.debug, settings.print_pipeline) = Default::default();
    let (source, source_name, passes) = (request.source.clone(), request.source_name.clone(), settings.passes.clone());
    let (outcome, module) =
        run_and_keep(&Request { source, source_name, settings, trace: true, plans: true, ..Request::default() });
    let module = module.filter(|_| outcome.after.is_some());
    let error = outcome.diagnostics.into_iter().rfind(|diagnostic| diagnostic.severity == Severity::Error);
    let result = match &module {
        Some(module) => Ok(filter.print(module)),
        None => Err(error.expect("a run with no output ends in an error")),
    };
    (Side { passes, trace: outcome.trace.unwrap_or_default(), result }, module.as_ref().map(text::print))
}

fn refusal(manager: &str, side: &Side) -> Option<String> {
    let error = side.result.as_ref().err()?;
    let cause = error.cause.as_ref().map(|cause| format!(" ({cause})")).unwrap_or_default();
    Some(format!("The {manager} manager stops: {}{cause}.", error.message))
}

fn explain(legacy: &Trace, new: &Trace, verdict: Verdict) -> Vec<String> {
    let mut reasons = Vec::new();
    let mut legacy_passes = passes(legacy);
    for in_new in passes(new) {
        match legacy_passes.iter().position(|pass| pass.node.name == in_new.node.name) {
            Some(index) => reasons.extend(explain_pass(&legacy_passes.remove(index), &in_new)),
            None if in_new.steps.iter().any(|step| step.result == StepResult::Changed) => {
                reasons.push(format!("Only the new manager has {}, and it changed the IR.", in_new.node.name));
            }
            None => {}
        }
    }
    if verdict == Verdict::Different && reasons.is_empty() {
        reasons.push(if changes(legacy) == changes(new) {
            "The same steps changed the IR under both managers, so the traces do not show the cause.".into()
        } else {
            "The managers run the passes over the functions in different orders, and a pass builds on what is in the \
             module already."
                .into()
        });
    }
    reasons
}

/// A pass at one place in a pipeline.
struct PassRun<'t> {
    node: &'t Node,
    steps: Vec<&'t Step>,
}

fn passes(trace: &Trace) -> Vec<PassRun<'_>> {
    let mut runs: Vec<_> = trace.tree.iter().map(|node| PassRun { node, steps: Vec::new() }).collect();
    trace.steps.iter().for_each(|step| runs[step.node].steps.push(step));
    runs.retain(|run| run.node.role == Role::Pass);
    runs
}

fn changes(trace: &Trace) -> Vec<(&str, &[String])> {
    let changed = trace.steps.iter().filter(|step| step.result == StepResult::Changed);
    changed.map(|step| (trace.tree[step.node].name.as_str(), &step.functions[..])).collect()
}

/// The functions that the pass changed under the legacy manager, and that the new manager kept it from.
fn explain_pass(legacy: &PassRun, new: &PassRun) -> Vec<String> {
    if new.node.level == Level::Module {
        return Vec::new();
    }
    let turns = new.steps.iter().flat_map(|step| step.functions.iter().map(|function| (function, step.result)));
    let turns: FxHashMap<_, _> = turns.collect();
    let mut seen = FxHashSet::default();
    let changed = legacy.steps.iter().filter(|step| step.result == StepResult::Changed).flat_map(|step| {
        // A module pass's step names no function, but its decisions do.
        let decided = step.decisions.iter().filter(|decision| decision.acted).flat_map(|decision| &decision.function);
        step.functions.iter().chain(decided)
    });
    let changed: Vec<_> = changed.filter(|&function| !function.is_empty() && seen.insert(function)).collect();
    let those = |turn: Option<StepResult>| {
        let functions = changed.iter().filter(|&&function| turns.get(function).copied() == turn);
        Some(wording::list(functions.map(|function| format!("@{function}")))).filter(|list| !list.is_empty())
    };
    let name = &new.node.name;
    let skipped = those(Some(StepResult::SkippedByManager)).map(|functions| {
        let why = match legacy.node.level {
            Level::Module => "is a module pass, which optnone does not stop",
            _ => "must check for optnone itself, and does not",
        };
        format!(
            "The new manager skips {name} on {functions} because of optnone. Under the legacy manager the pass {why}, \
             so it changes {functions}."
        )
    });
    let unvisited = those(None).map(|functions| {
        format!(
            "The new manager never gives {functions} to {name}: cgscc(...) visits only what can be reached from \
             outside the module. The legacy manager visits every function."
        )
    });
    skipped.into_iter().chain(unvisited).collect()
}
