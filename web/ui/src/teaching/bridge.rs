//! The Rust half of web/bridge/teaching.ts.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "wavepass-bridge")]
extern "C" {
    #[wasm_bindgen(js_name = provideHelp)]
    pub fn provide_help(explain: JsValue);
    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(points: JsValue);
    #[wasm_bindgen(js_name = queryValue)]
    pub fn query_value(key: &str) -> Option<String>;
    #[wasm_bindgen(js_name = showQuery)]
    pub fn show_query(query: &str);
    #[wasm_bindgen(js_name = watchKeys)]
    pub fn watch_keys(on_key: JsValue);
}
