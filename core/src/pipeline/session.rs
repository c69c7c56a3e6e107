//! What both managers share: calling a pass, and keeping the trace of it.

use super::pass_info::Pass;
use super::trace::{Event, Node, Snapshot, Step, StepResult, TargetSource, Trace};
use super::{Body, Job, Manager, Record};
use crate::analysis::{Analyses, CacheEvent};
use crate::ir::{AttrKind, Function, Module};
use crate::passes::{Context, Effect, PassResult, Plans, plumbing};
use crate::target::TargetMachine;
use crate::{text, verify};

/// What a pass is run on.
#[derive(Clone, Copy)]
pub(super) enum Unit<'u> {
    Module,
    Scc(&'u [Function]),
    Function(Function),
}

impl Unit<'_> {
    pub fn functions(&self) -> &[Function] {
        match self {
            Self::Module => &[],
            Self::Scc(members) => members,
            Self::Function(function) => std::slice::from_ref(function),
        }
    }
}

/// A pass at its place in a manager's tree.
pub(super) struct Turn<'t> {
    pub pass: &'t Pass,
    pub node: usize,
    pub body: Body,
    pub unit: Unit<'t>,
    pub target: Option<(&'t TargetMachine, TargetSource)>,
}

pub(super) struct Session<'a> {
    pub module: &'a mut Module,
    pub job: &'a Job<'a>,
    pub analyses: Analyses,
    pub record: &'a mut Record,
    step_count: usize,
}

impl<'a> Session<'a> {
    pub fn new(module: &'a mut Module, job: &'a Job<'a>, manager: Manager, record: &'a mut Record) -> Self {
        let mut analyses = Analyses::default();
        if job.trace || job.debug.log_new_manager {
            analyses.start_recording();
        }
        record.trace = job.trace.then(|| {
            let functions = module.defined_functions().map(|function| trace_name(module, function)).collect();
            Trace { manager, functions, has_decisions: job.plans, ..Trace::default() }
        });
        record.products.plans = job.plans.then(Plans::default);
        record.products.lds_plans = (job.plans || job.lds_plans).then(Vec::new);
        Self { module, job, analyses, record, step_count: 0 }
    }

    /// The index of a new node of the tree. Without a trace, nothing is built and no index is read.
    pub fn add_node(&mut self, node: impl FnOnce() -> Node) -> usize {
        let Some(trace) = &mut self.record.trace else { return 0 };
        trace.tree.push(node());
        trace.tree.len() - 1
    }

    pub fn add_event(&mut self, event: Event) {
        if let Some(trace) = &mut self.record.trace {
            trace.timeline.push(event);
        }
    }

    pub fn is_optnone(&self, unit: Unit) -> bool {
        matches!(unit, Unit::Function(function) if self.module.function_has(function, AttrKind::OptimizeNone))
    }

    /// Calls a pass, or only records its turn if it is `skipped`.
    pub fn step(&mut self, turn: &Turn, skipped: Option<StepResult>) -> PassResult {
        let step = self.step_count;
        self.step_count += 1;
        let (before, mark) = (self.snapshot(step), self.record.products.mark());
        let effect = if skipped.is_some() { Ok(Effect::none()) } else { self.call(turn) };
        if let Some(before) = before {
            let after = effect.is_ok().then(|| self.snapshot(step)).flatten().unwrap_or_default();
            self.record.snapshot = Some(Snapshot { before, after });
        }
        if let Some(trace) = &mut self.record.trace {
            let result = skipped.unwrap_or(match &effect {
                Ok(effect) if effect.changed => StepResult::Changed,
                Ok(_) => StepResult::Unchanged,
                Err(_) => StepResult::Failed,
            });
            let functions = turn.unit.functions().iter().map(|&function| trace_name(self.module, function)).collect();
            let target = turn.target.filter(|_| skipped.is_none()).map(|(_, source)| source);
            let decisions = self.record.products.decisions_since(mark);
            trace.steps.push(Step { node: turn.node, functions, result, target, decisions });
            trace.timeline.push(Event::Step(step));
        }
        effect
    }

    /// Calls a pass, with no step in the trace.
    pub fn call(&mut self, turn: &Turn) -> PassResult {
        let context = &mut Context {
            options: self.job.options,
            parameters: &turn.pass.parameters,
            analyses: &mut self.analyses,
            products: &mut self.record.products,
            machine: turn.target.map(|(machine, _)| machine),
        };
        let effect = match turn.body {
            Body::Module(run) => run(self.module, context),
            Body::Cgscc(run) => run(self.module, turn.unit.functions(), context),
            Body::Function(run) => run(self.module, turn.unit.functions()[0], context),
        };
        self.record.log += &std::mem::take(&mut self.record.products.log);
        let effect = effect?;
        if effect.changed {
            let unverified = self.analyses.unverified.get_or_insert_default();
            match (turn.unit, &effect.bodies) {
                (Unit::Function(function), _) => _ = unverified.insert(function),
                (_, Some(bodies)) => unverified.extend(bodies),
                _ => unverified.extend(self.module.defined_functions()),
            }
        }
        if self.job.debug.verify_each && !turn.pass.info.only_reads {
            // Past the cache and past the pass's own word on what it changed, as those are what is being checked.
            let verdict = match turn.unit {
                Unit::Function(function) => verify::verify_function(self.module, function),
                _ => verify::verify(self.module),
            };
            plumbing::blame_passes(&verdict)
                .map_err(|fault| fault.because(format!("the pass was {}", turn.pass.info.name)))?;
        }
        Ok(effect)
    }

    fn snapshot(&self, step: usize) -> Option<String> {
        self.job.snapshot.filter(|request| request.step == Some(step)).map(|request| request.filter.print(self.module))
    }

    /// Moves what the analysis cache has done into the trace, and returns it.
    pub fn take_cache_events(&mut self) -> Vec<CacheEvent> {
        let events = self.analyses.take_events();
        if let Some(trace) = &mut self.record.trace {
            trace.timeline.extend(events.iter().map(|&(action, analysis, function)| {
                let legacy_title = analysis.legacy.filter(|_| trace.manager == Manager::Legacy);
                let title = legacy_title.map_or(analysis.class, |(_, title)| title).into();
                Event::Analysis { action, title, function: function.map(|function| trace_name(self.module, function)) }
            }));
        }
        events
    }
}

/// Unlike its bare name, this tells apart functions that have only a number.
pub(super) fn trace_name(module: &Module, function: Function) -> String {
    match module.name(function) {
        [] => text::value_text(module, function.into()).trim_start_matches('@').into(),
        _ => module.name_text(function).into(),
    }
}
