//! The foot of an embedded page, which leads to the whole one.

use yew::prelude::*;

use super::band::Props;
use crate::keeper::bridge::{is_embedded, page_address};
use crate::page::use_page;

#[component]
pub fn EmbedBar(_: &Props) -> Html {
    let (page, redraw) = (use_page(), use_force_update());
    if !is_embedded() {
        return Html::default();
    }
    let state = page.state();
    let flags = state.setup.settings.to_flags().join(" ");
    // Opening a view or selecting a variable brings no new answer, so the link is made again as it is reached for.
    let redraw = Callback::from(move |()| redraw.force_update());
    html! {
        <nav class="embed-bar" aria-label="Wavepass">
            <code title={flags.clone()}>{flags}</code>
            {match state.fragment() {
                Ok(fragment) => html! {
                    <a
                        class="link"
                        href={format!("{}#{fragment}", page_address())}
                        target="_blank"
                        onpointerenter={redraw.reform(drop)}
                        onfocus={redraw.reform(drop)}
                    >
                        {"Open in Wavepass"}
                    </a>
                },
                Err(refusal) => html! { <span>{refusal.message}</span> },
            }}
        </nav>
    }
}
