//! The Manager view: the tree that the manager built, and the timeline of what it then did.

use wavepass_core::pipeline::Manager;
use wavepass_core::pipeline::trace::{Event, Role, Trace};
use yew::prelude::*;

use super::ViewProps;
use crate::names::named;
use crate::widgets::{Column, table, use_fold};

#[component]
pub fn ManagerView(props: &ViewProps) -> Html {
    let (fold, focus) = (use_fold(200), &props.focus);
    let Some(trace) = &props.answer.outcome.trace else { return props.awaited() };
    let events = trace.events(&focus.filter);
    let row = |event: &&Event| {
        let moment = trace.moment(event);
        let is_selected = moment.step.is_some() && moment.step == focus.step;
        html! {
            <tr class={classes!(if moment.step.is_some() { "turn" } else { "aside" }, is_selected.then_some("current"))}>
                <td><span class={classes!(moment.step.map(|_| classes!("marked", moment.verb)))}>{moment.verb}</span></td>
                <td>
                    if moment.step.is_some() {
                        <button aria-pressed={is_selected.to_string()} onclick={focus.select(moment.step)}>{moment.name}</button>
                    } else {
                        {moment.name}
                    }
                    if !moment.note.is_empty() { <small>{" "}{moment.note}</small> }
                </td>
                <td>{named(moment.unit)}</td>
            </tr>
        }
    };
    let columns = [Column::text("Event"), Column::text("Pass or analysis"), Column::text("On")];
    let (heading, method) = match trace.manager {
        Manager::Legacy => ("The legacy manager's tree", "It nests a flat list, and schedules analyses ahead"),
        Manager::New => ("The new manager's tree", "The pipeline gives the nesting, and passes ask for analyses"),
    };
    html! {
        <div class="sheet">
            <section>
                <h2>{heading}</h2>
                <p class="explanation">{method}{"."}</p>
                {tree(trace, focus.step_of(trace).map(|step| step.node))}
            </section>
            <section class="timeline">
                <h2>{"Timeline"}</h2>
                {table("Timeline", &columns, fold.shown(&events).iter().map(row))}
                {fold.button(events.len(), "events")}
            </section>
        </div>
    }
}

/// `current` is the node to pick out.
pub fn tree(trace: &Trace, current: Option<usize>) -> Html {
    /// The nodes from `next` on that lie at this depth, each with its children.
    fn branch(trace: &Trace, current: Option<usize>, next: &mut usize, depth: usize) -> Vec<Html> {
        let mut items = Vec::new();
        while let Some(node) = trace.tree.get(*next).filter(|node| node.depth >= depth) {
            let is_current = current == Some(*next);
            *next += 1;
            let (role, remark) = match node.role {
                Role::Manager => ("manager", None),
                Role::Pass => ("pass", None),
                Role::ClosingPass => ("aside", Some("added by opt")),
                Role::Analysis => ("aside", Some("analysis")),
                Role::Immutable => ("aside", Some("immutable")),
            };
            // Pipeline text nests at most three managers, so this goes no deeper.
            let children =
                if node.role == Role::Manager { branch(trace, current, next, node.depth + 1) } else { vec![] };
            items.push(html! {
                <li>
                    <span class={classes!("node", role, is_current.then_some("current"))}>
                        <code>{&node.name}</code>{" "}<small>{&node.title}</small>
                        if let Some(remark) = remark { {" "}<i>{remark}</i> }
                    </span>
                    if !children.is_empty() { <ul>{for children}</ul> }
                </li>
            });
        }
        items
    }
    html! { <ul class="tree" aria-label="Manager tree">{for branch(trace, current, &mut 0, 0)}</ul> }
}
