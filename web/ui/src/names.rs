//! Shows C++ symbols demangled, in a name or in a sentence.

use std::cell::RefCell;

use wavepass_names::{Name, Names};
use wavepass_worker::Answer;
use yew::prelude::*;

thread_local! {
    /// A symbol always reads the same, so this is a cache and not state that a view must subscribe to.
    static NAMES: RefCell<Names> = RefCell::default();
}

/// Call this before the answer is drawn.
pub fn learn(answer: &Answer) {
    NAMES.with_borrow_mut(|names| match answer.outcome.after {
        Some(_) => names.clone_from(&answer.names),
        // The views still draw an older answer.
        None => names.extend(&answer.names),
    });
}

/// Pointing at a symbol shows it whole and mangled.
pub fn named(text: impl AsRef<str>) -> Html {
    let piece = |(text, name): (&str, Option<&Name>)| match name {
        Some(name) => {
            let short = name.short();
            let (scope, own) = split_scope(&short);
            html! {
                <span class="symbol" data-symbol={text.to_owned()} title={format!("{}\n{text}", name.full)}>
                    if !scope.is_empty() { <span class="symbol-scope">{scope}</span> }
                    {own}
                </span>
            }
        }
        None => text.into(),
    };
    NAMES.with_borrow(|names| names.pieces(text.as_ref()).into_iter().map(piece).collect())
}

/// For a place that takes no markup.
pub fn short(text: &str) -> String {
    NAMES.with_borrow(|names| names.replace(text, Name::short))
}

/// Shorter still, for a bar: a local variable goes without its function.
pub fn unscoped(text: &str) -> String {
    NAMES.with_borrow(|names| names.replace(text, |name| split_scope(&name.short()).1.trim_start_matches("::").into()))
}

/// `f(int)::tile` as `f(int)` and `::tile`.
fn split_scope(name: &str) -> (&str, &str) {
    name.split_at(name.rfind(")::").filter(|&at| !name[at..].contains(['(', '>'])).map_or(0, |at| at + 1))
}

pub fn full(text: &str) -> String {
    NAMES.with_borrow(|names| names.replace(text, |name| name.full.clone()))
}

/// The whole name, and under it the mangled one if that differs.
pub fn tooltip(name: &str) -> String {
    Some(full(name)).filter(|full| full != name).map_or_else(|| name.to_owned(), |full| format!("{full}\n{name}"))
}

/// Each spelling of a name, for a search to look in.
pub fn spellings(name: &str) -> String {
    [name, &full(name), &short(name)].join("\n")
}
