//! The page. `app` holds the state, `panels` are the fixed parts of the window, and `views` are its tabs.

mod app;
mod bridge;
mod drafts;
mod examples;
mod files;
mod focus;
mod history;
mod keeper;
mod names;
mod page;
mod panels;
mod preferences;
mod runner;
mod selection;
mod teaching;
mod views;
mod widgets;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start_page() {
    teaching::start();
    yew::Renderer::<app::App>::new().render();
}

/// The page and its worker run one wasm module, so that the code they share is fetched once.
#[wasm_bindgen]
pub fn start_worker() {
    // Otherwise the page would learn only that an `unreachable` instruction ran.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    wavepass_worker::start();
}
