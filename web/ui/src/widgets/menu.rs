//! A drop-down menu that always shows the value that it is given.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    pub value: String,
    pub on_choose: Callback<String>,
    /// The options.
    pub children: Html,
}

#[component]
pub fn Menu(props: &Props) -> Html {
    let menu = use_node_ref();
    // Once the user has chosen an option, a menu ignores `selected` attributes.
    use_effect_with((menu.clone(), props.value.clone()), |(menu, value)| {
        if let Some(menu) = menu.cast::<HtmlSelectElement>() {
            menu.set_value(value);
        }
    });
    let onchange = props.on_choose.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! { <select ref={menu} aria-label={props.label} {onchange}>{props.children.clone()}</select> }
}
