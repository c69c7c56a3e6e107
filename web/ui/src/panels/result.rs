//! The tabs, and the view that is open.

use wasm_bindgen::JsCast;
use wavepass_worker::Span;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::app::SharedAnswer;
use crate::bridge::TextChange;
use crate::focus::Focus;
use crate::views::{View, ViewProps};
use crate::widgets::{Split, Splitter};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
    pub focus: Focus,
    pub answer: Option<SharedAnswer>,
    /// The input has an error, so `answer` is for older text.
    pub stale: bool,
    pub on_view: Callback<View>,
    pub on_jump: Callback<Span>,
    pub on_edit: Callback<Vec<TextChange>>,
}

#[component]
pub fn ResultPanel(props: &Props) -> Html {
    let tabs = use_node_ref();
    let onkeydown = {
        let (tabs, on_view, open) = (tabs.clone(), props.on_view.clone(), props.view);
        move |event: KeyboardEvent| {
            let Some(index) = tab_for_key(&event.key(), open) else { return };
            event.prevent_default();
            on_view.emit(View::ALL[index]);
            if let Some(tab) = tabs.cast::<HtmlElement>().and_then(|tabs| tabs.children().item(index as u32)) {
                tab.unchecked_into::<HtmlElement>().focus().ok();
            }
        }
    };
    // Lines in older text would lead to the wrong place.
    let on_jump = (!props.stale).then(|| props.on_jump.clone());
    html! {
        <section class={classes!("pane", "result", props.stale.then_some("stale"))} aria-label="Result">
            <Splitter split={Split::PassesWidth} />
            <Splitter split={Split::ColumnWidth} />
            <div class="pane-head">
                <div role="tablist" aria-label="Views" ref={tabs} {onkeydown}>
                    for view in View::ALL {
                        <button
                            role="tab"
                            class={view.is_about_the_run().then_some("of-run")}
                            aria-selected={(view == props.view).to_string()}
                            aria-controls="view"
                            tabindex={if view == props.view { "0" } else { "-1" }}
                            onclick={props.on_view.reform(move |_| view)}
                        >
                            {view.title()}
                        </button>
                    }
                </div>
                if props.stale && props.answer.is_some() {
                    <p class="stale-notice">{"Stale: from before the error"}</p>
                }
            </div>
            <div id="view" role="tabpanel" aria-label={props.view.title()} tabindex="0">
                if let Some(answer) = props.answer.clone() {
                    {props.view.render(ViewProps { answer, focus: props.focus.clone(), on_jump, on_edit: props.on_edit.clone() })}
                }
            </div>
        </section>
    }
}

fn tab_for_key(key: &str, open: View) -> Option<usize> {
    let (index, count) = (View::ALL.iter().position(|&view| view == open)?, View::ALL.len());
    match key {
        "ArrowRight" => Some((index + 1) % count),
        "ArrowLeft" => Some((index + count - 1) % count),
        "Home" => Some(0),
        "End" => Some(count - 1),
        _ => None,
    }
}
