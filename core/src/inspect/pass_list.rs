//! The passes of a run, each with its steps, among those of its preset that did not run.

use crate::pipeline::Filter;
use crate::pipeline::presets::{Absence, Preset};
use crate::pipeline::trace::{Role, StepResult, Trace};

pub struct Query<'q> {
    /// Part of a pass's name, of its name in LLVM's logs, or of a function's name, in either case.
    pub search: &'q str,
    /// Gives the text to search for a function, which may hold other spellings of its name.
    pub spellings: fn(&str) -> String,
    pub changed_only: bool,
    pub filter: &'q Filter,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Entry<'t> {
    Pass {
        /// An index into the trace's tree.
        node: usize,
        /// Those of its steps that the query asks for.
        steps: Vec<usize>,
    },
    Absent(&'t str, Absence),
}

/// In the pipeline's order. `preset` must be the one that the trace is of.
pub fn pass_list<'t>(trace: &Trace, preset: Option<&'t Preset>, query: &Query) -> Vec<Entry<'t>> {
    let search = query.search.trim().trim_start_matches('@').to_ascii_lowercase();
    let matches = |name: &str| search.is_empty() || name.to_ascii_lowercase().contains(&search);
    let named: Vec<_> = trace.tree.iter().map(|node| matches(&node.name) || matches(&node.title)).collect();
    let mut steps = vec![Vec::new(); trace.tree.len()];
    for (index, step) in trace.steps.iter().enumerate() {
        let found = named[step.node] || step.functions.iter().any(|function| matches(&(query.spellings)(function)));
        let notable = !query.changed_only || matches!(step.result, StepResult::Changed | StepResult::Failed);
        if found && notable && query.filter.covers(&step.functions) {
            steps[step.node].push(index);
        }
    }
    let mut passes =
        steps.into_iter().enumerate().filter(|&(node, _)| trace.tree[node].role == Role::Pass).map(|(node, steps)| {
            (!steps.is_empty() || (named[node] && !query.changed_only)).then_some(Entry::Pass { node, steps })
        });
    let Some(preset) = preset else { return passes.flatten().collect() };
    let entry = |(name, absence): &'t (String, Option<Absence>)| match *absence {
        Some(absence) => (!query.changed_only && matches(name)).then_some(Entry::Absent(name, absence)),
        None => passes.next().flatten(),
    };
    preset.members.iter().filter_map(entry).collect()
}
