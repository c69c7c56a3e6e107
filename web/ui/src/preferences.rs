//! How this user likes the page to look. It stays in the browser, and is no part of a link.

use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, Storage};

/// A browser may refuse storage. A preference then lasts for this visit.
fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

fn key(name: &str) -> String {
    format!("wavepass.{name}")
}

pub fn recall(name: &str) -> Option<String> {
    storage()?.get_item(&key(name)).ok()?
}

/// `None` forgets it.
pub fn remember(name: &str, value: Option<&str>) {
    let Some(storage) = storage() else { return };
    match value {
        Some(value) => storage.set_item(&key(name), value).ok(),
        None => storage.remove_item(&key(name)).ok(),
    };
}

/// The element through which a preference reaches the style sheets.
pub fn root() -> HtmlElement {
    web_sys::window().and_then(|window| window.document()?.document_element()).unwrap_throw().unchecked_into()
}
