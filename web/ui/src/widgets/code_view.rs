//! Ties a CodeMirror view to the life of a component.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::bridge::{self, CodeView};
use crate::selection::use_selection;

/// Makes the view once, from its host element and its `on_select` function, and keeps its variables' marks current.
/// Returns the host, for the component to place.
#[hook]
pub fn use_code_view<V, F>(create: F) -> (Html, Rc<V>)
where
    V: AsRef<CodeView> + 'static,
    F: FnOnce(&HtmlElement, JsValue) -> V,
{
    let selection = use_selection();
    let host = use_memo((), |()| {
        let document = web_sys::window().and_then(|window| window.document()).unwrap_throw();
        let host: HtmlElement = document.create_element("div").unwrap_throw().unchecked_into();
        host.set_class_name("code");
        host
    });
    let view = use_memo((), |()| create(&host, selection.code_view_handler()));
    use_effect_with(selection, {
        let view = view.clone();
        move |selection| V::as_ref(&view).set_variables(bridge::data(selection))
    });
    use_effect_with((), {
        let view = view.clone();
        move |()| move || V::as_ref(&view).destroy()
    });
    (Html::VRef(HtmlElement::clone(&host).into()), view)
}
