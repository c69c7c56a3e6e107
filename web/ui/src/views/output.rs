//! The Output view: the IR as `opt -S` prints it.

use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use super::ViewProps;
use crate::bridge::Viewer;
use crate::widgets::use_code_view;

#[component]
pub fn OutputView(ViewProps { answer, .. }: &ViewProps) -> Html {
    let (host, viewer) = use_code_view(Viewer::new);
    let copy_status = use_state_eq(|| "");
    use_effect_with(answer.clone(), {
        let copy_status = copy_status.clone();
        move |answer| {
            viewer.show_text(answer.outcome.after.as_deref().unwrap_or_default());
            copy_status.set("");
        }
    });
    let onclick = {
        let (answer, copy_status) = (answer.clone(), copy_status.clone());
        move |_| {
            let (answer, copy_status) = (answer.clone(), copy_status.clone());
            spawn_local(async move {
                let copied = copy(answer.outcome.after.as_deref().unwrap_or_default()).await;
                copy_status.set(if copied { "Copied" } else { "The browser refused. Select the text and copy it." });
            });
        }
    };
    html! {
        <>
            <div class="view-head">
                <p>{"As "}<code>{"opt -S"}</code>{" prints it"}</p>
                <span role="status">{*copy_status}</span>
                <button {onclick}>{"Copy"}</button>
            </div>
            {host}
        </>
    }
}

async fn copy(text: &str) -> bool {
    // A page served over plain HTTP from another machine has no clipboard.
    let Some(window) = web_sys::window().filter(web_sys::Window::is_secure_context) else { return false };
    JsFuture::from(window.navigator().clipboard().write_text(text)).await.is_ok()
}
