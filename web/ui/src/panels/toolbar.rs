//! The examples and the settings.

use wavepass_core::Settings;
use wavepass_core::passes::lower_module_lds::Strategy;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::examples::EXAMPLES;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Settings,
    pub example: Option<usize>,
    pub on_settings: Callback<Settings>,
    pub on_example: Callback<usize>,
}

impl Props {
    fn change(&self, edit: impl Fn(&mut Settings) + 'static) -> Callback<Event> {
        let settings = self.settings.clone();
        self.on_settings.reform(move |_| {
            let mut changed = settings.clone();
            edit(&mut changed);
            changed
        })
    }
}

#[component]
pub fn Toolbar(props: &Props) -> Html {
    let options = &props.settings.options;
    html! {
        <header class="toolbar">
            <h1><img src="icon.svg" alt="" />{"Wavepass"}</h1>
            <ExampleMenu current={props.example} on_choose={props.on_example.clone()} />
            <div class="control" role="radiogroup" aria-label="Strategy" title="-amdgpu-lower-module-lds-strategy">
                <span class="caption">{"Strategy"}</span>
                <span class="segments">
                    for strategy in Strategy::ALL {
                        <label>
                            <input
                                type="radio"
                                name="strategy"
                                checked={options.lds_strategy == strategy}
                                onchange={props.change(move |settings| settings.options.lds_strategy = strategy)}
                            />
                            {strategy.name()}
                        </label>
                    }
                </span>
            </div>
            <label class="control" title="-amdgpu-super-align-lds-globals">
                <input
                    type="checkbox"
                    checked={options.super_align_lds}
                    onchange={props.change(|settings| settings.options.super_align_lds ^= true)}
                />
                {"Super-align"}
            </label>
            <p class="pipeline"><code>{&props.settings.passes}</code>{" as in LLVM 22"}</p>
        </header>
    }
}

#[derive(PartialEq, Properties)]
struct MenuProps {
    current: Option<usize>,
    on_choose: Callback<usize>,
}

#[component]
fn ExampleMenu(props: &MenuProps) -> Html {
    let menu = use_node_ref();
    // Once the user has chosen an option, a menu ignores `selected` attributes.
    use_effect_with((menu.clone(), props.current), |(menu, current)| {
        if let Some(menu) = menu.cast::<HtmlSelectElement>() {
            menu.set_value(&current.map(|index| index.to_string()).unwrap_or_default());
        }
    });
    let on_choose = props.on_choose.clone();
    let onchange = move |event: Event| {
        if let Ok(index) = event.target_unchecked_into::<HtmlSelectElement>().value().parse() {
            on_choose.emit(index);
        }
    };
    html! {
        <select ref={menu} aria-label="Example" {onchange}>
            <option value="" disabled=true>{"Examples…"}</option>
            for (index, example) in EXAMPLES.iter().enumerate() {
                <option value={index.to_string()}>{example.title}</option>
            }
        </select>
    }
}
