//! The foot of an embedded page, which leads to the whole one.

use yew::prelude::*;

use crate::app::SharedAnswer;
use crate::history::{is_embedded, page_address};
use crate::page::use_page;

/// In bytes. Packing a larger input into a link after each key would hold up typing.
const SMALL_INPUT: usize = 100_000;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The newest. Each change to the input or a setting brings another.
    pub answer: Option<SharedAnswer>,
}

#[component]
pub fn EmbedBar(Props { answer }: &Props) -> Html {
    // The answer that was on show when the user last reached for the link.
    let (page, reached_at) = (use_page(), use_state(|| None));
    if !is_embedded() {
        return Html::default();
    }
    let state = page.state();
    let flags = state.setup.settings.to_flags().join(" ");
    let is_due = state.setup.source.len() < SMALL_INPUT || *reached_at == *answer;
    let fragment = if is_due { state.fragment() } else { Ok(String::new()) };
    // Opening a view or selecting a variable brings no new answer, so even a small link is made again at that point.
    let answer = answer.clone();
    let reach = Callback::from(move |()| reached_at.set(answer.clone()));
    html! {
        <nav class="embed-bar" aria-label="Wavepass">
            <code title={flags.clone()}>{flags}</code>
            {match fragment {
                Ok(fragment) => html! {
                    <a
                        class="link"
                        href={format!("{}#{fragment}", page_address())}
                        target="_blank"
                        onpointerenter={reach.reform(drop)}
                        onfocus={reach.reform(drop)}
                        onclick={reach.reform(drop)}
                    >
                        {"Open in Wavepass"}
                    </a>
                },
                Err(refusal) => html! { <span>{refusal.message}</span> },
            }}
        </nav>
    }
}
