//! Pieces that several panels and views share.

mod code_view;
mod fold;
mod table;

pub use code_view::use_code_view;
pub use fold::{Fold, use_fold};
pub use table::{Column, table};
use yew::prelude::*;

use crate::selection::Selection;

/// A variable's name in its colour. Pressing it selects the variable.
pub fn variable_chip(selection: &Selection, name: &str) -> Html {
    html! {
        <button
            class={classes!("chip", selection.classes(name))}
            aria-pressed={selection.is_selected(name).to_string()}
            onclick={selection.toggle(name)}
        >
            {format!("@{name}")}
        </button>
    }
}
