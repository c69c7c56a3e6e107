//! Keeps a list's current item in sight.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

/// A reference for a list that scrolls and is positioned. When `key` changes, the list alone scrolls, as little as it
/// can, to its selected item.
#[hook]
pub fn use_reveal<K>(key: K) -> NodeRef
where
    K: PartialEq + 'static,
{
    let list = use_node_ref();
    use_effect_with((list.clone(), key), |(list, _)| {
        list.cast().and_then(|list| reveal(&list));
    });
    list
}

fn reveal(list: &HtmlElement) -> Option<()> {
    /// In pixels, so that a neighbour or a heading shows too.
    const MARGIN: i32 = 28;
    let item: HtmlElement = list.query_selector("[aria-selected=true], .chosen").ok()??.unchecked_into();
    let lowest = item.offset_top() + item.offset_height() + MARGIN - list.client_height();
    list.set_scroll_top(list.scroll_top().max(lowest).min(item.offset_top() - MARGIN));
    Some(())
}
