//! The Diff view: the whole module, before and after.

use yew::prelude::*;

use super::ViewProps;
use crate::bridge::{self, Viewer};
use crate::widgets::use_code_view;

#[component]
pub fn DiffView(ViewProps { answer, .. }: &ViewProps) -> Html {
    let (host, viewer) = use_code_view(Viewer::new);
    use_effect_with(answer.clone(), move |answer| {
        if let (Some(before), Some(after)) = (&answer.outcome.before, &answer.outcome.after) {
            viewer.show_diff(before, after, bridge::data(&answer.hunks));
        }
    });
    let removed: usize = answer.hunks.iter().map(|hunk| hunk.before.len()).sum();
    let added: usize = answer.hunks.iter().map(|hunk| hunk.after.len()).sum();
    html! {
        <>
            <div class="view-head">
                if answer.hunks.is_empty() {
                    <p>{"The pass changed nothing."}</p>
                } else {
                    <p>
                        {"Lines: "}<span class="removed">{format!("−{removed}")}</span>{" "}
                        <span class="added">{format!("+{added}")}</span>{", against the input as LLVM prints it"}
                    </p>
                }
            </div>
            {host}
        </>
    }
}
