//! The Drafts button, and its list of every text that was typed in this browser.

use wasm_bindgen_futures::spawn_local;
use wavepass_core::Diagnostic;
use wavepass_core::report::count;
use yew::prelude::*;

use crate::drafts::{self, Summary};
use crate::page::use_page;
use crate::widgets::use_fold;

#[component]
pub fn DraftsButton() -> Html {
    let (page, fold) = (use_page(), use_fold(20));
    let stored = use_state(|| None::<Result<Vec<Summary>, Diagnostic>>);
    let doomed = use_state(|| None::<Vec<String>>);
    let delete_and_list = {
        let (stored, doomed) = (stored.setter(), doomed.setter());
        Callback::from(move |ids: Vec<String>| {
            let stored = stored.clone();
            doomed.set(None);
            spawn_local(async move { stored.set(Some(drafts::delete(ids).await.and(drafts::list().await))) });
        })
    };
    let open = |id: &String| {
        let (page, stored, id) = (page.clone(), stored.setter(), id.clone());
        move |_| {
            let (page, stored, id) = (page.clone(), stored.clone(), id.clone());
            spawn_local(async move {
                match drafts::load(&id).await {
                    Ok(link) => page.open(link),
                    Err(error) => stored.set(Some(Err(error))),
                }
            });
        }
    };
    // Deleting cannot be undone, so it takes two presses.
    let delete = |label: &str, ids: Vec<String>| {
        let is_asked = doomed.as_ref() == Some(&ids);
        let (doomed, delete) = (doomed.setter(), delete_and_list.clone());
        let onclick = move |_| if is_asked { delete.emit(ids.clone()) } else { doomed.set(Some(ids.clone())) };
        html! { <button class={is_asked.then_some("grave")} {onclick}>{label}{if is_asked { " for good?" } else { "" }}</button> }
    };
    let content = match &*stored {
        None => Html::default(),
        Some(Err(error)) => html! { <p>{&error.message}</p> },
        Some(Ok(all)) => {
            let edited: Vec<_> = all.iter().filter(|draft| draft.edited).collect();
            html! {
                <>
                    <ul>
                        for draft in fold.shown(&edited) {
                            <li>
                                <button class="draft" popovertarget="drafts" onclick={open(&draft.id)}>
                                    <code>{&draft.title}</code>
                                    <small>{drafts::local_time(draft.saved)}{", "}{count(draft.lines as u64, "line")}</small>
                                </button>
                                {delete("Delete", vec![draft.id.clone()])}
                            </li>
                        }
                    </ul>
                    {fold.button(edited.len(), "drafts")}
                    if edited.is_empty() {
                        <p>{"No drafts yet."}</p>
                    }
                    if all.len() > edited.len().min(1) {
                        {delete("Delete all", all.iter().map(|draft| draft.id.clone()).collect())}
                    }
                </>
            }
        }
    };
    html! {
        <>
            <button popovertarget="drafts" onclick={delete_and_list.reform(|_| Vec::new())}>{"Drafts"}</button>
            <div id="drafts" class="drafts" popover="auto" role="dialog" aria-label="Drafts">
                <h2>{"Drafts"}</h2>
                <p class="quiet">{"All that you edit is kept here, in this browser only."}</p>
                {content}
            </div>
        </>
    }
}
