//! A trace's events in words, and its decisions as a list.

use crate::analysis::CacheAction;
use crate::passes::Decision;
use crate::pipeline::trace::{Event, Step, StepResult, TargetSource, Trace};
use crate::pipeline::{Filter, Level};
use crate::report::wording;

/// One line of the timeline.
#[derive(Debug, PartialEq, Eq)]
pub struct Moment<'t> {
    /// An index into the trace's steps, if it is a pass's turn.
    pub step: Option<usize>,
    pub verb: &'static str,
    /// The pass or the analysis.
    pub name: &'t str,
    pub unit: String,
    pub note: &'static str,
}

impl StepResult {
    pub fn is_skip(self) -> bool {
        matches!(self, Self::SkippedByManager | Self::SkippedByPass)
    }

    pub fn verb(self) -> &'static str {
        match self {
            Self::Changed => "changed",
            Self::Unchanged => "unchanged",
            Self::SkippedByManager | Self::SkippedByPass => "skipped",
            Self::Failed => "failed",
        }
    }
}

impl Step {
    /// Why it was skipped or how it got its target, if there is anything to say.
    pub fn note(&self) -> &'static str {
        match (self.result, self.target) {
            (StepResult::SkippedByManager, _) => "The function is optnone, so the manager did not call the pass.",
            (StepResult::SkippedByPass, _) => "The function is optnone, so the pass was called and returned at once.",
            (StepResult::Failed, _) => "It refused the module, and the pipeline ended.",
            (_, Some(TargetSource::Constructor)) => "It was handed the target machine when it was constructed.",
            (_, Some(TargetSource::TargetPassConfig)) => "It fetched the target machine from TargetPassConfig.",
            (_, None) => "",
        }
    }
}

impl Trace {
    /// What a step ran on: `the module`, `@f`, or an SCC such as `(@f and @g)`.
    pub fn unit_of(&self, step: &Step) -> String {
        let unit = unit(&step.functions);
        if self.tree[step.node].level == Level::Cgscc { format!("({unit})") } else { unit }
    }

    /// The events that the filter covers.
    pub fn events(&self, filter: &Filter) -> Vec<&Event> {
        let is_covered = |event: &&Event| match event {
            Event::Step(step) => filter.covers(&self.steps[*step].functions),
            Event::Analysis { function, .. } => filter.covers(function.as_slice()),
            Event::Initialized(_) | Event::Finalized(_) => true,
        };
        self.timeline.iter().filter(is_covered).collect()
    }

    /// The decisions of one step or of all, pass by pass. A skipped step, which decided nothing, comes once.
    pub fn decisions(&self, step: Option<usize>, filter: &Filter) -> Vec<(&Step, Option<&Decision>)> {
        let chosen = step.and_then(|step| self.steps.get(step)).map_or(&self.steps[..], std::slice::from_ref);
        let mut listed = Vec::new();
        for step in chosen.iter().filter(|step| filter.covers(&step.functions)) {
            let is_covered =
                |decision: &&Decision| step.functions.len() == 1 || filter.covers(decision.function.as_slice());
            listed.extend(step.decisions.iter().filter(is_covered).map(|decision| (step, Some(decision))));
            listed.extend(step.result.is_skip().then_some((step, None)));
        }
        crate::sort::by_key(&mut listed, |(step, _)| step.node);
        listed
    }

    pub fn moment<'t>(&'t self, event: &'t Event) -> Moment<'t> {
        let hook =
            |verb, node: usize| Moment { step: None, verb, name: &self.tree[node].name, unit: unit(&[]), note: "" };
        match *event {
            Event::Step(index) => {
                let step = &self.steps[index];
                let (verb, name) = (step.result.verb(), &self.tree[step.node].name);
                Moment { step: Some(index), verb, name, unit: self.unit_of(step), note: step.note() }
            }
            Event::Analysis { action, ref title, ref function } => {
                let (verb, note) = match action {
                    CacheAction::Computed => ("computed", ""),
                    CacheAction::Reused => ("reused", ""),
                    CacheAction::Invalidated => ("invalidated", "It was not preserved."),
                    CacheAction::Freed => ("freed", "Its last user has run."),
                };
                Moment { step: None, verb, name: title, unit: unit(function.as_slice()), note }
            }
            Event::Initialized(node) => hook("doInitialization", node),
            Event::Finalized(node) => hook("doFinalization", node),
        }
    }
}

fn unit(functions: &[String]) -> String {
    match functions {
        [] => "the module".into(),
        _ => wording::list(functions.iter().map(|function| format!("@{function}"))),
    }
}
