//! A step of a run by name, since its number changes with the input and from one release to the next.

use serde::{Deserialize, Serialize};

use crate::pipeline::trace::Trace;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepName {
    /// As a pipeline spells it.
    pub pass: String,
    /// The function, or a member of the SCC, without the `@`. `None` takes the pass's steps on anything.
    pub function: Option<String>,
    /// How many such steps come before it.
    pub repeat: usize,
}

impl StepName {
    pub fn of(trace: &Trace, index: usize) -> Option<Self> {
        let step = trace.steps.get(index)?;
        let name =
            Self { pass: trace.tree[step.node].name.clone(), function: step.functions.first().cloned(), repeat: 0 };
        let repeat = name.matches(trace).take_while(|&other| other < index).count();
        Some(Self { repeat, ..name })
    }

    /// An index into the trace's steps.
    pub fn find(&self, trace: &Trace) -> Option<usize> {
        self.matches(trace).nth(self.repeat)
    }

    fn matches(&self, trace: &Trace) -> impl Iterator<Item = usize> {
        let steps = trace.steps.iter().enumerate().filter(|(_, step)| {
            trace.tree[step.node].name == self.pass
                && self.function.as_ref().is_none_or(|function| step.functions.contains(function))
        });
        steps.map(|(index, _)| index)
    }
}
