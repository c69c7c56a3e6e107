//! The text of the pipeline, with completion and an underline at a fault.

use std::ops::Range;
use std::rc::Rc;

use wavepass_core::inspect::{Catalog, Choice};
use wavepass_core::pipeline::Manager;
use web_sys::{HtmlElement, HtmlInputElement};
use yew::prelude::*;

use crate::widgets::use_reveal;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub text: String,
    pub manager: Manager,
    pub catalog: Rc<Catalog>,
    /// In bytes. It may be for the text of a moment ago.
    pub fault: Option<Range<usize>>,
    pub on_text: Callback<String>,
}

/// The open list of completions.
#[derive(Clone, Copy, PartialEq)]
struct Offer {
    /// In bytes.
    cursor: usize,
    active: usize,
}

#[component]
pub fn PipelineField(props: &Props) -> Html {
    let (input, underlay) = (use_node_ref(), use_node_ref());
    let offer = use_state_eq(|| None::<Offer>);
    let list = use_reveal(*offer);
    let completion = offer.map(|offer| props.catalog.complete(&props.text, offer.cursor, props.manager));
    // Each choice, with the handler that takes it. A name that is typed in full needs no list.
    let choices: Vec<(&Choice, Callback<()>)> = (completion.iter())
        .flat_map(|completion| completion.choices.iter().map(|&choice| (choice, completion.apply(&props.text, choice))))
        .filter(|(_, (text, _))| *text != props.text || completion.as_ref().is_some_and(|all| all.choices.len() > 1))
        .map(|(choice, edit)| (choice, taker(&input, &offer, &props.on_text, edit)))
        .collect();
    let active = offer.map(|offer| offer.active).filter(|&active| active < choices.len());

    let oninput = {
        let (offer, on_text) = (offer.clone(), props.on_text.clone());
        move |event: InputEvent| {
            let input: HtmlInputElement = event.target_unchecked_into();
            on_text.emit(input.value());
            offer.set(Some(offer_at(&input)));
        }
    };
    let onkeydown = {
        let (offer, count, take) = (offer.clone(), choices.len(), active.map(|active| choices[active].1.clone()));
        move |event: KeyboardEvent| {
            let moved = |by| offer.map(|offer| Offer { active: (offer.active + by) % count, ..offer });
            match (event.key().as_str(), &take) {
                ("ArrowDown", None) => offer.set(Some(offer_at(&event.target_unchecked_into()))),
                ("ArrowDown", Some(_)) => offer.set(moved(1)),
                ("ArrowUp", Some(_)) => offer.set(moved(count - 1)),
                ("Enter", Some(take)) => take.emit(()),
                ("Escape" | "ArrowLeft" | "ArrowRight" | "Home" | "End", _) => return offer.set(None),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let close = Callback::from({
        let offer = offer.clone();
        move |()| offer.set(None)
    });
    let follow_scroll = {
        let (input, underlay) = (input.clone(), underlay.clone());
        move || {
            if let Some((input, underlay)) = input.cast::<HtmlElement>().zip(underlay.cast::<HtmlElement>()) {
                underlay.set_scroll_left(input.scroll_left());
            }
        }
    };
    // Reading the position forces a layout, which an edit of the IR should not pay for.
    use_effect_with((props.text.clone(), props.fault.clone()), {
        let follow_scroll = follow_scroll.clone();
        move |_| follow_scroll()
    });

    html! {
        <div class="pipeline-field">
            <div class="underlay" aria-hidden="true" ref={underlay}>{underlined(&props.text, props.fault.clone())}</div>
            <input
                ref={input}
                type="text"
                role="combobox"
                aria-label="Pipeline"
                aria-autocomplete="list"
                aria-controls="completions"
                aria-describedby="pipeline-error"
                aria-expanded={active.is_some().to_string()}
                aria-activedescendant={active.map(|active| format!("completion-{active}"))}
                aria-invalid={props.fault.is_some().to_string()}
                placeholder="Passes, with commas between them. Press ↓ for the list"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                value={props.text.clone()}
                {oninput}
                {onkeydown}
                onscroll={move |_| follow_scroll()}
                onblur={close.reform(drop)}
                onclick={close.reform(drop)}
            />
            // A press in the list must not take the focus from the field, which would close it.
            <ul
                id="completions"
                role="listbox"
                aria-label="Completions"
                ref={list}
                hidden={active.is_none()}
                onmousedown={|event: MouseEvent| event.prevent_default()}
            >
                for (index, (choice, take)) in choices.iter().enumerate() {
                    <li
                        id={format!("completion-{index}")}
                        role="option"
                        aria-selected={(active == Some(index)).to_string()}
                        onclick={take.reform(drop)}
                    >
                        <code>{&choice.text}</code><span class="quiet">{&choice.summary}</span>
                    </li>
                }
            </ul>
        </div>
    }
}

/// A handler that puts a completed text in the field, with the cursor at this byte.
fn taker(
    input: &NodeRef,
    offer: &UseStateHandle<Option<Offer>>,
    on_text: &Callback<String>,
    (text, cursor): (String, usize),
) -> Callback<()> {
    let (input, offer, on_text) = (input.clone(), offer.clone(), on_text.clone());
    Callback::from(move |()| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            let position = text[..cursor].encode_utf16().count() as u32;
            input.set_value(&text);
            input.set_selection_range(position, position).ok();
        }
        on_text.emit(text.clone());
        offer.set(text[..cursor].ends_with('(').then_some(Offer { cursor, active: 0 }));
    })
}

fn offer_at(input: &HtmlInputElement) -> Offer {
    let position = input.selection_start().ok().flatten().unwrap_or(0) as usize;
    let head: Vec<_> = input.value().encode_utf16().take(position).collect();
    Offer { cursor: String::from_utf16_lossy(&head).len(), active: 0 }
}

/// The field's text again, unseen but for the underline. A missing name is marked by a space.
fn underlined(text: &str, fault: Option<Range<usize>>) -> Html {
    let parts =
        fault.and_then(|fault| Some((text.get(..fault.start)?, text.get(fault.clone())?, text.get(fault.end..)?)));
    let Some((head, fault, tail)) = parts else { return Html::default() };
    html! { <>{head}<mark>{if fault.is_empty() { "\u{a0}" } else { fault }}</mark>{tail}</> }
}
