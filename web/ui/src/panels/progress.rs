//! Shows that a slow run is under way, and offers to cancel it.

use gloo_timers::callback::{Interval, Timeout};
use yew::prelude::*;

/// A quicker run shows nothing, so that typing does not flicker.
const SLOW_MS: u32 = 300;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub on_cancel: Callback<MouseEvent>,
}

/// It is mounted for as long as the run lasts.
#[component]
pub fn Progress(props: &Props) -> Html {
    let seconds = use_state(|| None::<u32>);
    let clock = seconds.setter();
    use_effect_with((), move |()| {
        let (first, mut elapsed) = (clock.clone(), 0);
        let slow = Timeout::new(SLOW_MS, move || first.set(Some(0)));
        let ticks = Interval::new(1000, move || {
            elapsed += 1;
            clock.set(Some(elapsed));
        });
        move || drop((slow, ticks))
    });
    html! {
        if let Some(seconds) = *seconds {
            <aside class="progress" aria-label="Progress">
                <progress aria-label="Running" />
                <span>{"Running"}if seconds > 0 { {format!(" for {seconds} s")} }</span>
                <button onclick={&props.on_cancel}>{"Cancel"}</button>
            </aside>
        }
    }
}
