//! Presentation mode: large type, and keys that step through the lesson or else the views.

use wasm_bindgen::prelude::*;
use wavepass_core::link::VIEWS;
use wavepass_teaching::Progress;
use yew::prelude::*;

use super::bridge::watch_keys;
use super::course::{Position, open_step};
use crate::page::{Page, use_page};
use crate::preferences::root;
use crate::views::View;

#[component]
pub fn PresentButton() -> Html {
    let (page, presenting) = (use_page(), use_state_eq(|| false));
    use_effect_with(*presenting, {
        let presenting = presenting.setter();
        move |&is_on| {
            root().toggle_attribute_with_force("data-presenting", is_on).ok();
            let on_key = move |key: String| {
                match key.as_str() {
                    "ArrowRight" | "PageDown" => turn(&page, true),
                    "ArrowLeft" | "PageUp" => turn(&page, false),
                    "Escape" => presenting.set(false),
                    _ => return false,
                }
                true
            };
            watch_keys(if is_on {
                Closure::<dyn Fn(String) -> bool>::new(on_key).into_js_value()
            } else {
                JsValue::NULL
            });
        }
    });
    let is_on = *presenting;
    html! {
        <button
            class="present"
            aria-pressed={is_on.to_string()}
            title="Large type. ← and → step through the lesson or the views, and Escape leaves"
            onclick={move |_| presenting.set(!is_on)}
        >
            {"Present"}
        </button>
    }
}

/// Like a slide with a build, a step shows its edit before the next one comes.
fn turn(page: &Page, is_forward: bool) {
    let Some(Ok(position)) = page.state().look.lesson.as_ref().map(Position::find) else {
        return turn_view(page, is_forward);
    };
    let neighbour = match (is_forward, position.progress(page)) {
        (true, Progress::AtStart) => return page.open(position.current().result.link.clone()),
        (true, _) => position.next(),
        (false, Progress::AtStart) => position.previous(),
        (false, _) => return page.open(position.current().start.link.clone()),
    };
    if let Some(step) = neighbour {
        open_step(page, step);
    }
}

fn turn_view(page: &Page, is_forward: bool) {
    page.change(move |link| {
        let mut names = VIEWS;
        if !is_forward {
            names.reverse();
        }
        let onward = names.iter().chain(&names).skip_while(|&&name| Some(name) != link.look.view.as_deref()).skip(1);
        let next = onward.copied().find(|&name| name != View::Pinned.name() || link.pinned.is_some());
        link.look.view = next.map(Into::into);
    });
}
