//! The Decisions view: what each pass recorded, in the selected step or the whole run.

use wavepass_core::passes::Decision;
use wavepass_core::pipeline::trace::Step;
use yew::prelude::*;

use super::{ViewProps, empty};
use crate::names::named;
use crate::selection::use_selection;
use crate::widgets::{Column, table, use_fold, variable_chip};

#[component]
pub fn DecisionsView(props: &ViewProps) -> Html {
    let (selection, fold) = (use_selection(), use_fold(100));
    let Some(trace) = props.answer.outcome.trace.as_ref().filter(|trace| trace.has_decisions) else {
        return props.awaited();
    };
    let listed = trace.decisions(props.focus.step, &props.focus.filter);
    if listed.is_empty() {
        return empty(match props.focus.step {
            Some(_) => "This step recorded no decisions. Select “Whole run” to see those of the other steps.",
            None => "No pass recorded a decision here.",
        });
    }
    let columns = [Column::text("Subject"), Column::text("Outcome and reason"), Column::number("Line")];
    let row = |&(step, decision): &(&Step, Option<&Decision>)| match decision {
        Some(decision) => html! {
            <tr>
                <th scope="row">
                    if let Some(name) = decision.subject.strip_prefix('@').filter(|name| !selection.classes(name).is_empty()) {
                        {variable_chip(&selection, name)}
                    } else {
                        <code>{named(&decision.subject)}</code>
                    }
                    if let Some(function) = &decision.function {
                        <small>{named(format!(" in @{function}"))}</small>
                    }
                </th>
                <td>
                    <strong class={classes!("marked", if decision.acted { "changed" } else { "unchanged" })}><span>{named(&decision.outcome)}</span></strong>
                    {" "}{named(&decision.reason)}
                </td>
                <td class="number">{props.line_link(decision.place)}</td>
            </tr>
        },
        None => html! {
            <tr>
                <th scope="row"><code>{named(trace.unit_of(step))}</code></th>
                <td><strong class="marked skipped">{"Skipped"}</strong>{" "}{step.note()}</td>
                <td />
            </tr>
        },
    };
    html! {
        <div class="sheet decisions">
            for pass in fold.shown(&listed).chunk_by(|one, next| one.0.node == next.0.node) {
                <section>
                    <h2>{&trace.tree[pass[0].0.node].name}</h2>
                    {table("Decisions", &columns, pass.iter().map(row))}
                </section>
            }
            <div>{fold.button(listed.len(), "decisions")}</div>
        </div>
    }
}
