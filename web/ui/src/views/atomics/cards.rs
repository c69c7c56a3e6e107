//! The cards about the selected atomic.

use wavepass_core::passes::atomic_expand::Fate;
use wavepass_core::report::atomics::{Atomic, Expansion, Fix, Grid, GridRow, Hardware, ScopeEntry, StepKind};
use wavepass_core::target::{Scope, ScopeLevel};
use yew::prelude::*;

use super::badge;
use crate::widgets::{Column, table};

/// `apply` gives what a fix's button does, if it can be applied.
pub fn why(expansion: &Expansion, apply: &dyn Fn(&Fix) -> Option<Callback<MouseEvent>>) -> Html {
    html! {
        <section class="card" aria-label="Why">
            <h3>{"Why"}</h3>
            <ol class="decisions-made">
                for step in &expansion.steps {
                    <li><strong>{step.action.title()}{". "}</strong>{&step.reason}</li>
                }
            </ol>
            if let Some(first) = expansion.fixes.first() {
                <h3>{"Smallest edit, to get "}{badge(first.fate)}</h3>
                for (index, fix) in expansion.fixes.iter().enumerate() {
                    {edit(fix, index, apply(fix))}
                }
            } else if expansion.fate > Fate::Native {
                <h3>{"No edit helps"}</h3>
                <p class="facts">{"No metadata, scope or address space makes it native on this processor."}</p>
            }
        </section>
    }
}

fn edit(fix: &Fix, index: usize, onclick: Option<Callback<MouseEvent>>) -> Html {
    let summaries: Vec<_> = fix.changes.iter().map(|change| change.summary.as_str()).collect();
    let verb = if summaries.len() == 1 { "Apply" } else { "Apply together" };
    html! {
        <div class="edit">
            for (position, change) in fix.changes.iter().enumerate() {
                <p>
                    if index > 0 && position == 0 {
                        <span class="quiet">{"Or: "}</span>
                    }
                    <strong>{&change.summary}</strong>
                </p>
                <p class="facts">{"Assumes: "}{&change.assumes}</p>
            }
            if !fix.splices.is_empty() {
                <button aria-label={format!("{verb}: {}", summaries.join(", "))} disabled={onclick.is_none()} {onclick}>
                    {verb}
                </button>
            }
        </div>
    }
}

pub fn grid(grid: &Grid, scope: &ScopeEntry) -> Html {
    let own_level = Scope::spelled(scope.name.as_bytes()).map(|scope| scope.level);
    let mut columns = vec![Column::text("Processor")];
    columns.extend(ScopeLevel::ALL.map(|level| Column::text(html! { <span>{level.name()}</span> })));
    let row = |row: &GridRow| {
        html! {
            <tr class={row.is_own.then_some("own")}>
                <th scope="row"><code>{&row.processor}</code></th>
                for cell in &row.cells {
                    <td
                        title={cell.rule.reason()}
                        tabindex="-1"
                        aria-current={(row.is_own && own_level == Some(cell.scope)).then_some("true")}
                    >
                        {badge(cell.fate)}
                    </td>
                }
            </tr>
        }
    };
    html! {
        <section class="card fate-grid">
            <h3>{"On other processors and scopes"}</h3>
            {table("Processors and scopes", &columns, grid.rows.iter().map(row))}
            <p class="facts">{"The ring marks this atomic. Choose a cell for its reason."}</p>
        </section>
    }
}

pub fn hardware(atomic: &Atomic) -> Html {
    html! {
        <section class="card" aria-label="In hardware">
            <h3>{"In hardware"}</h3>
            {for atomic.hardware.iter().map(sequence)}
            if let Some(note) = &atomic.hardware_note {
                <p class="facts">{note}</p>
            } else if atomic.hardware.is_empty() {
                <p class="facts">{"No atomic instruction is left for the memory legalizer."}</p>
            }
        </section>
    }
}

fn sequence(hardware: &Hardware) -> Html {
    html! {
        <div class="sequence">
            <p class="facts"><strong>{&hardware.subject}</strong>{": "}{hardware.summary()}{"."}</p>
            if hardware.sequence.is_empty() {
                <p class="facts">{"It needs no instruction."}</p>
            }
            <ol>
                for step in &hardware.sequence {
                    <li class={(step.kind == StepKind::Access).then_some("access")}>
                        <span class="quiet">{step.kind.name()}</span>
                        <code>
                            if step.kind == StepKind::Access {
                                <i>{&hardware.subject}</i>{" "}
                            }
                            {&step.text}
                        </code>
                    </li>
                }
            </ol>
        </div>
    }
}
