//! The Rust half of the code views and of the worker's supervision in web/bridge/, and how values cross to it.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use wavepass_core::Severity;
use web_sys::{HtmlElement, Worker};
use yew::Callback;

#[wasm_bindgen(raw_module = "wavepass-bridge")]
extern "C" {
    pub type CodeView;
    #[wasm_bindgen(method, js_name = setVariables)]
    pub fn set_variables(this: &CodeView, variables: JsValue);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &CodeView);

    #[wasm_bindgen(extends = CodeView)]
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(host: &HtmlElement, on_edit: JsValue, on_select: JsValue) -> Editor;
    #[wasm_bindgen(method)]
    pub fn length(this: &Editor) -> usize;
    #[wasm_bindgen(method)]
    pub fn text(this: &Editor) -> String;
    #[wasm_bindgen(method)]
    pub fn load(this: &Editor, text: &str, lines: Option<Vec<u32>>);
    #[wasm_bindgen(method, js_name = selectedLines)]
    pub fn selected_lines(this: &Editor) -> Option<Vec<u32>>;
    #[wasm_bindgen(method, js_name = changeText)]
    pub fn change_text(this: &Editor, changes: JsValue);
    #[wasm_bindgen(method)]
    pub fn undo(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn redo(this: &Editor);
    #[wasm_bindgen(method, js_name = setMarks)]
    pub fn set_marks(this: &Editor, marks: JsValue);
    #[wasm_bindgen(method, js_name = jumpTo)]
    pub fn jump_to(this: &Editor, position: usize);

    #[wasm_bindgen(extends = CodeView)]
    pub type Viewer;
    #[wasm_bindgen(constructor)]
    pub fn new(host: &HtmlElement, on_select: JsValue) -> Viewer;
    #[wasm_bindgen(method, js_name = showText)]
    pub fn show_text(this: &Viewer, text: &str);
    #[wasm_bindgen(method, js_name = showDiff)]
    pub fn show_diff(this: &Viewer, before: &str, after: &str, hunks: JsValue);

    #[wasm_bindgen(js_name = superviseWorker)]
    pub fn supervise_worker(spawn: &mut dyn FnMut(), on_death: JsValue) -> Worker;
}

/// An inline message in the editor.
#[derive(Serialize)]
pub struct Mark {
    pub from: usize,
    pub to: usize,
    pub severity: Severity,
    pub text: String,
}

/// Text that replaces a range of the input, counted in UTF-16 units.
#[derive(Clone, Serialize)]
pub struct TextChange {
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

pub fn data(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect_throw("the bridge takes only plain data")
}

/// A JavaScript function that passes its string on.
pub fn string_handler(callback: Callback<String>) -> JsValue {
    Closure::<dyn Fn(String)>::new(move |text| callback.emit(text)).into_js_value()
}

pub fn handler(callback: Callback<()>) -> JsValue {
    Closure::<dyn Fn()>::new(move || callback.emit(())).into_js_value()
}
