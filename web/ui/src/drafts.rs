//! The drafts in the browser's storage. Each is the text of a link, with a summary to list it by.

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, js_sys, spawn_local};
use wavepass_core::Diagnostic;
use wavepass_core::link::Link;
use yew::Callback;

use crate::bridge::data;

/// Drafts with no edit serve only Back and reloads. Browsers keep this many entries for a tab.
const UNEDITED_KEPT: usize = 50;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub id: String,
    pub edited: bool,
    /// In milliseconds since 1970.
    pub saved: f64,
    pub title: String,
    pub lines: usize,
}

/// The newest first.
pub async fn list() -> Result<Vec<Summary>, Diagnostic> {
    let stored = list_drafts().await.map_err(failure)?;
    serde_wasm_bindgen::from_value(stored).map_err(|error| failure(error.into()))
}

pub async fn load(id: &str) -> Result<Link, Diagnostic> {
    let text = load_draft(id).await.map_err(failure)?.as_string();
    let link = Link::from_text(&text.ok_or_else(|| Diagnostic::error("this draft was deleted in another tab"))?);
    link.map_err(|error| Diagnostic { message: error.message.replace("link", "draft"), ..error })
}

/// The write starts at once, as the page may be closing.
pub fn save(id: &str, edited: bool, state: &Link, on_failure: Callback<Diagnostic>) {
    let source = &state.setup.source;
    let summary = Summary {
        id: id.into(),
        edited,
        saved: js_sys::Date::now(),
        title: title(source),
        lines: source.lines().count(),
    };
    let written = JsFuture::from(save_draft(data(&summary), &state.to_text()));
    spawn_local(async move {
        if let Err(error) = written.await {
            on_failure.emit(failure(error));
        }
    });
}

pub async fn delete(ids: Vec<String>) -> Result<(), Diagnostic> {
    delete_drafts(ids).await.map_err(failure)
}

pub fn prune<'d>(stored: impl Iterator<Item = &'d Summary>) {
    let unedited = stored.filter(|draft| !draft.edited);
    let old: Vec<_> = unedited.skip(UNEDITED_KEPT).map(|draft| draft.id.clone()).collect();
    if !old.is_empty() {
        // What stays will be tried again on the next visit.
        spawn_local(async { delete(old).await.unwrap_or_default() });
    }
}

/// The first kernel's name, or else the first words.
fn title(source: &str) -> String {
    let lines = || source.lines().take(2000).map(str::trim);
    let kernel = lines().filter(|line| line.starts_with("define") && line.contains("amdgpu_kernel"));
    let name = kernel.filter_map(|line| line[line.find('@')?..].split('(').next()).next();
    name.or_else(|| lines().find(|line| !line.is_empty())).unwrap_or("Empty").chars().take(80).collect()
}

fn failure(error: JsValue) -> Diagnostic {
    Diagnostic::warning("this browser is not keeping drafts")
        .because(String::from(js_sys::Object::from(error).to_string()))
        .remedy("download your IR from Share before you leave, or free some space by deleting drafts")
}

#[wasm_bindgen(raw_module = "wavepass-bridge")]
extern "C" {
    #[wasm_bindgen(catch, js_name = listDrafts)]
    async fn list_drafts() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_name = loadDraft)]
    async fn load_draft(id: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = saveDraft)]
    fn save_draft(summary: JsValue, text: &str) -> js_sys::Promise;
    #[wasm_bindgen(catch, js_name = deleteDrafts)]
    async fn delete_drafts(ids: Vec<String>) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = localTime)]
    pub fn local_time(milliseconds: f64) -> String;
}
