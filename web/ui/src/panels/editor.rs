//! The input. CodeMirror owns the text, and the app asks for it when it is ready to run.

use std::rc::Rc;

use yew::prelude::*;

use crate::bridge::{self, Editor};
use crate::widgets::use_code_view;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_ready: Callback<Rc<Editor>>,
    pub on_edit: Callback<()>,
}

#[component]
pub fn EditorPanel(props: &Props) -> Html {
    let on_edit = props.on_edit.clone();
    let (host, editor) = use_code_view(move |host, on_select| Editor::new(host, bridge::handler(on_edit), on_select));
    let on_ready = props.on_ready.clone();
    use_effect_with((), {
        let editor = editor.clone();
        move |()| on_ready.emit(editor)
    });
    let command = |action: fn(&Editor)| {
        let editor = editor.clone();
        move |_| action(&editor)
    };
    html! {
        <section class="pane input" aria-label="Input">
            <div class="pane-head">
                <h2>{"Input IR"}</h2>
                <button onclick={command(Editor::undo)}>{"Undo"}</button>
                <button onclick={command(Editor::redo)}>{"Redo"}</button>
                <super::drafts::DraftsButton />
            </div>
            {host}
        </section>
    }
}
