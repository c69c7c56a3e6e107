//! The Diff view: the IR before and after the selected step, or the whole run.

use wavepass_core::pipeline::trace::{Step, StepResult};
use yew::prelude::*;

use super::changes::{Changes, Since};
use super::{ViewProps, empty};
use crate::names::named;

#[component]
pub fn DiffView(props: &ViewProps) -> Html {
    let ViewProps { answer, focus, .. } = props;
    let Some(trace) = &answer.outcome.trace else { return props.awaited() };
    let step = focus.step_of(trace);
    if step.map_or(answer.outcome.after.is_none(), |step| step.result == StepResult::Failed) {
        return empty("The run ended in an error. Each step before that one still has its diff, in the pass list.");
    }
    if answer.outcome.snapshot.is_none() {
        return props.awaited();
    }
    let removed: usize = answer.hunks.iter().map(|hunk| hunk.before.len()).sum();
    let added: usize = answer.hunks.iter().map(|hunk| hunk.after.len()).sum();
    let changed = |step: &Step| step.result == StepResult::Changed;
    let summary = match step {
        Some(step) if step.result.is_skip() => html! { <>{"skipped. "}{step.note()}</> },
        _ if !answer.hunks.is_empty() => html! {
            <>
                <span class="removed">{format!("−{removed}")}</span>{" "}
                <span class="added">{format!("+{added}")}</span>{" lines"}
            </>
        },
        _ if step.map_or(trace.steps.iter().any(changed), changed) && focus.filter != Default::default() => {
            html! { {"the filters hide all that changed"} }
        }
        _ => html! { {"changed nothing"} },
    };
    let title =
        step.map_or("Whole run".into(), |step| format!("{} on {}", trace.tree[step.node].name, trace.unit_of(step)));
    html! {
        <>
            <div class="view-head step-head">
                <p><strong>{named(title)}</strong>{": "}{summary}</p>
                {focus.hiding_controls()}
            </div>
            <Changes since={Since::Step} answer={answer.clone()} />
        </>
    }
}
