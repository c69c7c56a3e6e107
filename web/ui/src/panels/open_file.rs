//! The Open button, which also takes a file that is dropped anywhere on the page.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use wavepass_core::Diagnostic;
use wavepass_core::link::{Link, Setup};
use web_sys::{FileList, HtmlInputElement};
use yew::prelude::*;

use crate::files;
use crate::page::use_page;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Hears why a file was not opened, or `None` when one was.
    pub on_refusal: Callback<Option<Diagnostic>>,
}

#[component]
pub fn OpenButton(props: &Props) -> Html {
    let (page, on_refusal, chooser) = (use_page(), props.on_refusal.clone(), use_node_ref());
    let open = Callback::from(move |list: FileList| {
        let (page, on_refusal, chosen) = (page.clone(), on_refusal.clone(), files::listed(&list));
        spawn_local(async move {
            let opened = files::read(chosen).await.map(|source| {
                let now = page.state();
                let mut link = Link { pinned: now.pinned, ..Link::new(Setup { source, ..now.setup }) };
                link.look.view = now.look.view;
                page.open(link);
            });
            on_refusal.emit(opened.err());
        });
    });
    use_effect_with((), {
        let open = open.clone();
        move |()| files::watch_drops(Closure::<dyn Fn(FileList)>::new(move |list| open.emit(list)).into_js_value())
    });
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        input.files().filter(|list| list.length() > 0).into_iter().for_each(|list| open.emit(list));
        // So that choosing the same file again is a change.
        input.set_value("");
    };
    let onclick = {
        let chooser = chooser.clone();
        move |_| _ = chooser.cast::<HtmlInputElement>().inspect(|input| input.click())
    };
    html! {
        <>
            <button title="Open a .ll file, or drop one anywhere" {onclick}>{"Open"}</button>
            <input type="file" hidden=true ref={chooser} {onchange} />
        </>
    }
}
