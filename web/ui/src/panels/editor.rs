//! The input. CodeMirror owns the text, and the app asks for it when it is ready to run.

use std::rc::Rc;

use wavepass_core::Settings;
use wavepass_core::report::OptLevel;
use yew::prelude::*;

use super::notice;
use super::open_file::OpenButton;
use super::run_lines::RunLines;
use crate::app::SharedAnswer;
use crate::bridge::{self, Editor};
use crate::widgets::use_code_view;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_ready: Callback<Rc<Editor>>,
    pub on_edit: Callback<()>,
    pub answer: Option<SharedAnswer>,
    pub settings: Settings,
    pub level: OptLevel,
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
    let refusal = use_state(|| None);
    let on_refusal = {
        let refusal = refusal.setter();
        Callback::from(move |reason| refusal.set(reason))
    };
    let lines = props.answer.as_ref().map(|answer| answer.run_lines.clone()).unwrap_or_default();
    html! {
        <section class="pane input" aria-label="Input">
            <div class="pane-head">
                <h2>{"Input IR"}</h2>
                <OpenButton on_refusal={on_refusal.clone()} />
                <button onclick={command(Editor::undo)}>{"Undo"}</button>
                <button onclick={command(Editor::redo)}>{"Redo"}</button>
                <super::drafts::DraftsButton />
            </div>
            <div class="above-editor">
                if let Some(message) = &*refusal {
                    {notice(message, on_refusal.reform(|_| None))}
                }
                <RunLines {lines} settings={props.settings.clone()} level={props.level} />
            </div>
            {host}
        </section>
    }
}
