//! Moves the focus among the parts of a table, a bar or a graph.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, SvgElement};
use yew::prelude::*;

/// Marks the element that listens, as an event that Yew delivers does not name it.
pub const GROUP: &str = "arrow-group";

/// ← and → go in reading order, so they reach every part. ↑ and ↓ go to the nearest part of another row.
pub fn follow_arrows(event: KeyboardEvent) {
    let Some(next) = destination(&event) else { return };
    event.prevent_default();
    match next.dyn_into::<HtmlElement>() {
        Ok(element) => element.focus().ok(),
        Err(drawn) => drawn.unchecked_into::<SvgElement>().focus().ok(),
    };
}

/// A handler by which Enter and the space bar press something that is not a `<button>`.
pub fn press_keys(action: Callback<()>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            action.emit(());
        }
    })
}

fn destination(event: &KeyboardEvent) -> Option<Element> {
    if event.alt_key() || event.ctrl_key() || event.meta_key() || event.shift_key() {
        return None;
    }
    let focused: Element = event.target_unchecked_into();
    let found = focused.closest(&format!(".{GROUP}")).ok()??.query_selector_all("button:enabled, [tabindex]").ok()?;
    let parts: Vec<Element> = (0..found.length()).filter_map(|at| Some(found.item(at)?.unchecked_into())).collect();
    let next = match (event.key().as_str(), parts.iter().position(|part| *part == focused)) {
        // On the group itself, the other keys scroll it.
        ("ArrowDown", None) | ("Home", Some(_)) => parts.first(),
        ("End", Some(_)) => parts.last(),
        ("ArrowLeft", Some(at)) => parts.get(at.saturating_sub(1)),
        ("ArrowRight", Some(at)) => parts.get(at + 1).or(parts.last()),
        ("ArrowUp", Some(at)) => nearest_in_next_row(&focused, parts[..at].iter().rev()),
        ("ArrowDown", Some(at)) => nearest_in_next_row(&focused, parts[at + 1..].iter()),
        _ => None,
    };
    next.cloned()
}

fn nearest_in_next_row<'p>(from: &Element, onward: impl Iterator<Item = &'p Element>) -> Option<&'p Element> {
    let share_a_row = |one: &Element, other: &Element| {
        let (one, other) = (one.get_bounding_client_rect(), other.get_bounding_client_rect());
        (one.top() - other.top()).abs() < one.height().min(other.height()) / 2.0
    };
    let mut beyond = onward.skip_while(|part| share_a_row(from, part)).peekable();
    let first = *beyond.peek()?;
    beyond.take_while(|part| share_a_row(first, part)).min_by_key(|part| centre(part).abs_diff(centre(from)))
}

/// How far its middle is from the window's left edge, in pixels.
pub fn centre(element: &Element) -> i32 {
    let bounds = element.get_bounding_client_rect();
    (bounds.left() + bounds.width() / 2.0) as i32
}
