//! The Output view: the IR as `opt -S` prints it.

use wasm_bindgen_futures::spawn_local;
use wavepass_core::report::grouped;
use yew::prelude::*;

use super::ViewProps;
use crate::bridge::Viewer;
use crate::widgets::{copy, use_code_view};

/// More numbered metadata than this starts folded.
const METADATA_LINES: usize = 100;

#[component]
pub fn OutputView(ViewProps { answer, .. }: &ViewProps) -> Html {
    let (host, viewer) = use_code_view(Viewer::new);
    let copy_status = use_state_eq(|| "");
    let is_unfolded = use_state_eq(|| false);
    let fold = long_metadata(answer.outcome.after.as_deref().unwrap_or_default()).filter(|_| !*is_unfolded);
    use_effect_with((answer.clone(), fold), {
        let copy_status = copy_status.clone();
        move |(answer, fold)| {
            let text = answer.outcome.after.as_deref().unwrap_or_default();
            viewer.show_text(fold.map_or(text, |(start, _)| &text[..start]));
            copy_status.set("");
        }
    });
    let onclick = {
        let (answer, copy_status) = (answer.clone(), copy_status.clone());
        move |_| {
            let (answer, copy_status) = (answer.clone(), copy_status.clone());
            spawn_local(async move {
                let copied = copy(answer.outcome.after.as_deref().unwrap_or_default()).await;
                copy_status.set(if copied { "Copied" } else { "The browser refused. Select the text and copy it." });
            });
        }
    };
    html! {
        <>
            <div class="view-head">
                <p>{"As "}<code>{"opt -S"}</code>{" prints it"}</p>
                <span role="status">{*copy_status}</span>
                <button {onclick}>{"Copy"}</button>
            </div>
            {host}
            if let Some((_, lines)) = fold {
                <button class="more" onclick={move |_| is_unfolded.set(true)}>
                    {format!("Show {} lines of metadata", grouped(lines as u64))}
                </button>
            }
        </>
    }
}

/// Where the numbered nodes that end the text start, and how many lines they take, if that is many.
fn long_metadata(text: &str) -> Option<(usize, usize)> {
    let nodes = text.split_inclusive('\n').rev().take_while(|line| line.starts_with('!'));
    let (length, lines) = nodes.fold((0, 0), |(length, lines), line| (length + line.len(), lines + 1));
    (lines > METADATA_LINES).then_some((text.len() - length, lines))
}
