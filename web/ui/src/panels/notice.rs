//! A message about the page and not about the input, such as a link that does not open.

use wavepass_core::Diagnostic;
use yew::prelude::*;

use super::diagnostics::entry;

pub fn notice(message: &Diagnostic, on_dismiss: Callback<MouseEvent>) -> Html {
    html! {
        <div class="notice" role="alert">
            {entry(message, None, &Callback::noop())}
            <button onclick={on_dismiss}>{"Dismiss"}</button>
        </div>
    }
}
