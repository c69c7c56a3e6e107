//! The Compare view: the two managers side by side, with whether their IR differs and why.

use wavepass_core::inspect::{Side, Verdict};
use wavepass_worker::Hunk;
use yew::prelude::*;

use super::ViewProps;
use super::manager::tree;
use crate::names::named;
use crate::widgets::use_fold;

/// Unchanged lines on each side of a difference.
const CONTEXT: usize = 2;

#[component]
pub fn CompareView(props: &ViewProps) -> Html {
    let fold = use_fold(200);
    let Some(comparison) = &props.answer.outcome.comparison else { return props.awaited() };
    let (class, verdict) = match comparison.verdict {
        Verdict::Same => ("same", "Both managers give the same IR."),
        Verdict::Different => ("different", "The two managers give different IR."),
        Verdict::Refused => ("different", "There is no IR to compare."),
    };
    let texts = comparison.texts().filter(|_| comparison.verdict == Verdict::Different);
    let rows = texts.map(|(legacy, new)| rows(legacy, new, &props.answer.manager_hunks)).unwrap_or_default();
    html! {
        <div class="sheet compare">
            <section class={classes!("ruling", class)} aria-label="Verdict">
                <h2>{verdict}</h2>
                for reason in &comparison.reasons { <p>{named(reason)}</p> }
            </section>
            if comparison.verdict == Verdict::Different {
                <section>
                    <div class="section-head"><h2>{"Where it differs"}</h2>{props.focus.hiding_controls()}</div>
                    if rows.is_empty() {
                        <p class="quiet">{"The filters hide every difference."}</p>
                    } else {
                        <table class="split" aria-label="Differences">
                            <thead><tr><th scope="col">{"Legacy"}</th><th scope="col">{"New"}</th></tr></thead>
                            <tbody>{for fold.shown(&rows).iter().map(Row::draw)}</tbody>
                        </table>
                        {fold.button(rows.len(), "lines")}
                    }
                </section>
            }
            <div class="sides">
                {side("Legacy", &comparison.legacy)}
                {side("New", &comparison.new)}
            </div>
        </div>
    }
}

fn side(name: &'static str, side: &Side) -> Html {
    html! {
        <section class="card" aria-label={format!("{name} manager")}>
            <h2>{name}</h2>
            <p class="facts"><code>{&side.passes}</code></p>
            {tree(&side.trace, None)}
        </section>
    }
}

enum Row<'t> {
    /// The start of a stretch, with the `define` line of the function that it is in.
    Gap(Option<&'t str>),
    Same(&'t str),
    Different(Option<&'t str>, Option<&'t str>),
}

fn rows<'t>(left: &'t str, right: &'t str, hunks: &[Hunk]) -> Vec<Row<'t>> {
    let (left, right): (Vec<_>, Vec<_>) = (left.lines().collect(), right.lines().collect());
    let (mut rows, mut done, mut function) = (Vec::new(), 0, None);
    let mut scanned = 0;
    for (index, Hunk { before, after }) in hunks.iter().enumerate() {
        let (start, end) = (before.start as usize, before.end as usize);
        let from = start.saturating_sub(CONTEXT).max(done);
        if from > done {
            let edge = left[scanned..from].iter().rfind(|line| line.starts_with("define ") || **line == "}");
            (function, scanned) = (edge.copied().or(function), from);
            rows.push(Row::Gap(function.filter(|&line| line != "}")));
        }
        rows.extend(left[from..start].iter().map(|line| Row::Same(line)));
        let (ours, theirs) = (&left[start..end], &right[after.start as usize..after.end as usize]);
        let pair = |at| Row::Different(ours.get(at).copied(), theirs.get(at).copied());
        rows.extend((0..ours.len().max(theirs.len())).map(pair));
        done = hunks.get(index + 1).map_or(left.len(), |next| next.before.start as usize).min(end + CONTEXT);
        rows.extend(left[end..done].iter().map(|line| Row::Same(line)));
    }
    rows
}

impl Row<'_> {
    fn draw(&self) -> Html {
        let own = |line: Option<&str>| html! { <td class={line.map(|_| "own")}>{line.unwrap_or_default()}</td> };
        match *self {
            Self::Gap(function) => html! { <tr class="gap"><td colspan="2">{function.unwrap_or("⋯")}</td></tr> },
            Self::Same(line) => html! { <tr><td>{line}</td><td>{line}</td></tr> },
            Self::Different(left, right) => html! { <tr>{own(left)}{own(right)}</tr> },
        }
    }
}
