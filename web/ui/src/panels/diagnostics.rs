//! Messages about the newest input: in the bar at the foot of the page, and inline in the editor.

use wavepass_core::report::LdsOptions;
use wavepass_core::{Diagnostic, Severity};
use wavepass_worker::{Answer, Span};
use yew::prelude::*;

use super::suggestions::suggestions;
use crate::app::SharedAnswer;
use crate::bridge::Mark;
use crate::names::{named, short};
use crate::widgets::use_fold;

/// The editor is given its marks again after every key. The bar lists every message.
const MOST_MARKS: usize = 500;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub answer: Option<SharedAnswer>,
    pub on_jump: Callback<Span>,
    pub on_apply: Callback<LdsOptions>,
}

#[component]
pub fn DiagnosticsBar(props: &Props) -> Html {
    let fold = use_fold(20);
    let content = props.answer.as_ref().map_or(html! { <p class="quiet">{"Starting the engine…"}</p> }, |answer| {
        let messages: Vec<_> = answer.outcome.messages().collect();
        let suggestions = suggestions(answer, &props.on_apply);
        html! {
            if messages.is_empty() && suggestions.is_empty() {
                <p class="quiet">{"No problems found."}</p>
            } else {
                <ul>
                    for suggestion in suggestions {
                        <li>{suggestion}</li>
                    }
                    for diagnostic in fold.shown(&messages) {
                        <li>{entry(diagnostic, answer.span(diagnostic.place), &props.on_jump)}</li>
                    }
                </ul>
                {fold.button(messages.len(), "messages")}
            }
        }
    });
    html! { <footer class="diagnostics" aria-label="Diagnostics" aria-live="polite" tabindex="0">{content}</footer> }
}

pub(super) fn entry(diagnostic: &Diagnostic, span: Option<Span>, on_jump: &Callback<Span>) -> Html {
    let severity = match diagnostic.severity {
        Severity::Note => "note",
        Severity::Warning => "warning",
        Severity::Error => "error",
    };
    let content = html! {
        <>
            <span class={classes!("severity", severity)}>{severity}</span>
            <span class="words">
                <strong>{named(&diagnostic.message)}</strong>
                if let Some(span) = span {
                    <span class="link">{format!("line {}", span.line)}</span>
                }
                for detail in details(diagnostic) {
                    <span class="detail">{named(detail)}</span>
                }
            </span>
        </>
    };
    match span {
        Some(span) => html! { <button class="message" onclick={on_jump.reform(move |_| span)}>{content}</button> },
        None => html! { <div class="message">{content}</div> },
    }
}

fn details(diagnostic: &Diagnostic) -> impl Iterator<Item = String> {
    let labelled = [("Cause", &diagnostic.cause), ("Remedy", &diagnostic.remedy)];
    labelled.into_iter().filter_map(|(label, text)| Some(format!("{label}: {}", text.as_ref()?)))
}

pub fn inline_marks(answer: &Answer) -> Vec<Mark> {
    let mark = |diagnostic: &Diagnostic| {
        let Span { from, to, .. } = answer.span(diagnostic.place)?;
        let text = details(diagnostic).fold(diagnostic.message.clone(), |text, detail| text + "\n" + &detail);
        Some(Mark { from, to, severity: diagnostic.severity, text: short(&text) })
    };
    answer.outcome.messages().filter_map(mark).take(MOST_MARKS).collect()
}
