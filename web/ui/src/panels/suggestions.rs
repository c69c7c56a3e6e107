//! Options under which a kernel would fit or hold more waves, each with a button that applies it.

use crate::names::named;
use wavepass_core::report::LdsOptions;
use wavepass_worker::Answer;
use yew::prelude::*;

pub fn suggestions(answer: &Answer, on_apply: &Callback<LdsOptions>) -> Vec<Html> {
    let suggestions = answer.outcome.report.iter().flat_map(|report| &report.suggestions);
    let entries = suggestions.map(|suggestion| {
        let (options, flags) = (suggestion.options, suggestion.flags.join(" "));
        html! {
            <div class="message suggestion">
                <span class="severity">{"try"}</span>
                <span class="words">
                    <strong><code>{&flags}</code></strong>
                    <span class="detail">{named(format!("Then {}.", suggestion.effect))}</span>
                </span>
                <button aria-label={format!("Apply {flags}")} onclick={on_apply.reform(move |_| options)}>{"Apply"}</button>
            </div>
        }
    });
    entries.collect()
}
