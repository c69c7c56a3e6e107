//! Pieces that several panels and views share.

mod arrows;
mod bar;
mod clipboard;
mod code_view;
mod fold;
mod menu;
mod reveal;
mod splitter;
mod table;

pub use arrows::{GROUP as ARROW_GROUP, centre, follow_arrows, press_keys};
pub use bar::Bar;
pub use clipboard::copy;
pub use code_view::use_code_view;
pub use fold::{Fold, use_fold};
pub use menu::{Menu, list_menu};
pub use reveal::use_reveal;
pub use splitter::{Split, Splitter};
pub use table::{Column, table};
use yew::prelude::*;

use crate::names::{named, short};
use crate::selection::Selection;

/// A table gives its names a row to share with the numbers alone, once one has more characters than this.
const SHORT_NAME: usize = 15;

/// A variable's name in its colour. Pressing it selects the variable.
pub fn variable_chip(selection: &Selection, name: &str) -> Html {
    html! {
        <button
            class={classes!("chip", (short(name).len() > SHORT_NAME).then_some("long"), selection.classes(name))}
            aria-pressed={selection.is_selected(name).to_string()}
            onclick={selection.toggle::<MouseEvent>(name)}
        >
            {named(format!("@{name}"))}
        </button>
    }
}
