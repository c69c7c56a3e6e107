//! The Atomics view: what becomes of each atomic and fence, and all about the selected one.

mod cards;
mod scopes;

use wavepass_core::passes::atomic_expand::Fate;
use wavepass_core::report::atomics::{Atomic, Atomics, Fix, Splice, space_name};
use yew::prelude::*;

use super::{ViewProps, empty};
use crate::bridge::TextChange;
use crate::names::named;
use crate::widgets::{Column, table, use_fold, use_reveal};

#[component]
pub fn AtomicsView(props: &ViewProps) -> Html {
    let (chosen, fold) = (use_state(|| None::<usize>), use_fold(100));
    let Some(report) = &props.answer.outcome.report else { return empty("Only a module for AMDGPU has this view.") };
    let (atomics, all) = (&report.atomics, &report.atomics.instructions);
    if all.is_empty() {
        return empty("This module has no amdgcn atomics or fences.");
    }
    let first_loop = || all.iter().position(|atomic| fate(atomic) >= Some(Fate::Loop));
    let selected = chosen.filter(|&index| index < all.len()).or_else(first_loop).unwrap_or(0);
    let choose = Callback::from(move |index| chosen.set(Some(index)));
    let rows = fold
        .shown(all)
        .iter()
        .enumerate()
        .map(|(index, atomic)| row(props, atomics, atomic, index == selected, choose.reform(move |_| index)));
    let columns =
        [Column::number("Line"), Column::text("Instruction"), Column::text("Outcome"), Column::text("Reason")];
    let apply = |fix: &Fix| {
        let changes = text_changes(props, &fix.splices)?;
        let (choose, on_edit) = (choose.clone(), props.on_edit.clone());
        // The atomic stays selected, though it is no longer the first loop.
        Some(Callback::from(move |_| {
            choose.emit(selected);
            on_edit.emit(changes.clone());
        }))
    };
    let atomic = &all[selected];
    html! {
        <div class="sheet atomics">
            <section class="atomic-list">
                <h2>{"Atomics"}<small>{tally(all)}</small></h2>
                <Scroller {selected}>{table("Atomics", &columns, rows)}</Scroller>
                {fold.button(all.len(), "atomics")}
            </section>
            <section aria-label="Selected atomic">
                <h2>
                    <code>{instruction(atomic)}</code>
                    <small>{named(format!("in @{} on {}", atomic.function, atomic.processor))}</small>
                </h2>
                <div class="cards">
                    if let Some(expansion) = &atomic.expansion {
                        {cards::why(expansion, &apply)}
                        {cards::grid(&atomics.grids[expansion.grid], &atomics.scopes[atomic.scope])}
                    }
                    {cards::hardware(atomic)}
                    {scopes::card(&atomics.scopes, atomic.scope)}
                </div>
            </section>
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct ScrollerProps {
    selected: usize,
    children: Html,
}

/// However long the list, the selected atomic is in sight in it, and its cards below it.
#[component]
fn Scroller(props: &ScrollerProps) -> Html {
    let list = use_reveal(props.selected);
    html! { <div class="scroller" ref={list}>{props.children.clone()}</div> }
}

/// `None` for a fence.
fn fate(atomic: &Atomic) -> Option<Fate> {
    atomic.expansion.as_ref().map(|expansion| expansion.fate)
}

/// `2 native, 1 loop`
fn tally(all: &[Atomic]) -> String {
    let mut fates: Vec<_> = all.iter().map(fate).collect();
    wavepass_core::sort::by_key(&mut fates, |&fate| std::cmp::Reverse(fate));
    let counts =
        fates.chunk_by(PartialEq::eq).map(|same| format!("{} {}", same.len(), same[0].map_or("fence", Fate::name)));
    counts.collect::<Vec<_>>().join(" · ")
}

fn instruction(atomic: &Atomic) -> String {
    match &atomic.expansion {
        Some(expansion) => format!("{} {}", atomic.operation, expansion.value_type),
        None => atomic.operation.clone(),
    }
}

fn badge(fate: Fate) -> Html {
    html! { <span class={classes!("fate", fate.name())}>{fate.name()}</span> }
}

fn row(
    props: &ViewProps,
    atomics: &Atomics,
    atomic: &Atomic,
    is_selected: bool,
    onclick: Callback<MouseEvent>,
) -> Html {
    let space = atomic.expansion.as_ref().map(|expansion| space_name(expansion.address_space) + ", ");
    let manner = format!("{}{}, {}", space.unwrap_or_default(), atomics.scopes[atomic.scope].title(), atomic.ordering);
    let reason = match (&atomic.expansion, atomic.hardware.first()) {
        (Some(expansion), _) => expansion.reason.clone(),
        (None, Some(hardware)) => format!("At {}.", hardware.summary()),
        (None, None) => atomic.hardware_note.clone().unwrap_or_default(),
    };
    html! {
        // A press of the button reaches the row, so the keyboard works too.
        <tr class={is_selected.then_some("chosen")} {onclick}>
            <td class="number">{props.line_link(atomic.place)}</td>
            <th scope="row">
                <button class="pick" aria-pressed={is_selected.to_string()}><code>{instruction(atomic)}</code></button>
                <span class="quiet">{manner}</span>
            </th>
            <td>{fate(atomic).map_or_else(|| html! { <span class="fate">{"fence"}</span> }, badge)}</td>
            <td class="why">{reason}</td>
        </tr>
    }
}

/// `None` if the edit cannot be made in the text as it stands.
fn text_changes(props: &ViewProps, splices: &[Splice]) -> Option<Vec<TextChange>> {
    props.on_jump.as_ref().filter(|_| !splices.is_empty())?;
    let position = |place| props.answer.span(Some(place)).map(|span| span.from);
    let change = |splice: &Splice| {
        Some(TextChange { from: position(splice.from)?, to: position(splice.to)?, insert: splice.text.clone() })
    };
    splices.iter().map(change).collect()
}
