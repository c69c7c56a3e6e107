//! The Share button, and its dialog.

mod dialog;
mod layout;

use yew::prelude::*;

use crate::page::use_page;
use dialog::ShareDialog;

/// The dialog and its worker exist only while it is open.
#[component]
pub fn ShareButton() -> Html {
    let (page, is_open) = (use_page(), use_state(|| false));
    let set = |open: bool| {
        let is_open = is_open.setter();
        Callback::from(move |()| is_open.set(open))
    };
    html! {
        <>
            <button class="primary" aria-haspopup="dialog" onclick={set(true).reform(|_| ())}>{"Share"}</button>
            if *is_open {
                <ShareDialog {page} on_close={set(false)} />
            }
        </>
    }
}
