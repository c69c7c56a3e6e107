//! Answers the code views' questions about the term under the pointer.

use serde::Serialize;
use wasm_bindgen::prelude::*;
use wavepass_teaching::glossary::{meaning, term_at};
use wavepass_teaching::prose::Paragraph;

use super::bridge::provide_help;
use crate::{bridge, names};

#[derive(Serialize)]
struct Help {
    /// Of the term, from the place that was asked about. A term is ASCII, so bytes are UTF-16 units.
    before: usize,
    after: usize,
    /// The term, demangled.
    title: String,
    text: Paragraph,
}

pub fn provide() {
    let explain = |before: String, after: String| bridge::data(&explain(&before, &after));
    provide_help(Closure::<dyn Fn(String, String) -> JsValue>::new(explain).into_js_value());
}

fn explain(before: &str, after: &str) -> Option<Help> {
    let (line, at) = ([before, after].concat(), before.len());
    let range = term_at(&line, at)?;
    let term = &line[range.clone()];
    let title = names::full(term);
    let text = meaning(term).or_else(|| (title != term).then(Paragraph::new))?;
    Some(Help { before: at - range.start, after: range.end - at, title, text })
}
