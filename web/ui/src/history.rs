//! The address bar and the tab's history: the Rust half of web/bridge/history.ts.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "wavepass-bridge")]
extern "C" {
    #[wasm_bindgen(js_name = isEmbedded)]
    pub fn is_embedded() -> bool;
    pub fn fragment() -> String;
    #[wasm_bindgen(js_name = pageAddress)]
    pub fn page_address() -> String;
    #[wasm_bindgen(js_name = showFragment)]
    pub fn show_fragment(fragment: &str);
    #[wasm_bindgen(js_name = entryDraft)]
    pub fn entry_draft() -> Option<String>;
    #[wasm_bindgen(js_name = setEntryDraft)]
    pub fn set_entry_draft(id: &str);
    #[wasm_bindgen(js_name = pushEntry)]
    pub fn push_entry();
    #[wasm_bindgen(js_name = tabName)]
    pub fn tab_name() -> String;
    #[wasm_bindgen(js_name = randomName)]
    pub fn random_name() -> String;
    #[wasm_bindgen(js_name = watchHistory)]
    pub fn watch_history(on_move: JsValue, on_hide: JsValue);
}
