//! The page. `app` holds the state, `panels` are the fixed parts of the window, and `views` are its tabs.

mod app;
mod bridge;
mod drafts;
mod examples;
mod focus;
mod keeper;
mod names;
mod page;
mod panels;
mod preferences;
mod runner;
mod selection;
mod views;
mod widgets;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start_page() {
    yew::Renderer::<app::App>::new().render();
}
