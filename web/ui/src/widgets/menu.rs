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
    // Once the user has chosen an option, a menu ignores `selected` attributes. New options can reset it too.
    let (shown, value) = (menu.clone(), props.value.clone());
    use_effect(move || {
        if let Some(menu) = shown.cast::<HtmlSelectElement>() {
            menu.set_value(&value);
        }
    });
    let onchange = props.on_choose.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! { <select ref={menu} aria-label={props.label} {onchange}>{props.children.clone()}</select> }
}

/// A menu whose items are known by their index. It shows `prompt` while none is current.
pub fn list_menu(
    label: &'static str,
    prompt: Option<&'static str>,
    items: impl IntoIterator<Item = impl Into<Html>>,
    current: Option<usize>,
    on_choose: &Callback<usize>,
) -> Html {
    let on_choose = on_choose.reform(|value: String| value.parse().expect("each enabled option is an index"));
    html! {
        <Menu {label} value={current.map(|index| index.to_string()).unwrap_or_default()} {on_choose}>
            if let Some(prompt) = prompt {
                <option value="" disabled=true>{prompt}</option>
            }
            for (index, item) in items.into_iter().map(Into::<Html>::into).enumerate() {
                <option value={index.to_string()}>{item}</option>
            }
        </Menu>
    }
}
