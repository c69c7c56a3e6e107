//! The box around the call graph. A wide graph either shrinks to fit it or scrolls in it.

use web_sys::Element;
use yew::prelude::*;

use crate::widgets::{ARROW_GROUP, centre, follow_arrows};

/// In pixels. A narrower graph needs no choice, even on a phone.
const NARROW: u32 = 330;
/// A wider one could not be read once it had shrunk to the usual pane, so it starts at its own size.
const WIDE: u32 = 1000;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub width: u32,
    pub children: Html,
}

#[component]
pub fn GraphFrame(Props { width, children }: &Props) -> Html {
    let (frame, choice) = (use_node_ref(), use_state(|| None));
    let fits = choice.unwrap_or(*width <= WIDE);
    use_effect_with((frame.clone(), fits), |(frame, _)| {
        frame.cast().and_then(|frame| centre_first_kernel(&frame));
    });
    html! {
        <>
            if *width > NARROW {
                <span class="boxes fit">
                    <label><input type="checkbox" checked={fits} onchange={move |_| choice.set(Some(!fits))} />{"Shrink to fit"}</label>
                </span>
            }
            <div
                class={classes!("graph", ARROW_GROUP, fits.then_some("fitted"))}
                ref={frame}
                tabindex="0"
                role="group"
                aria-label="Call graph"
                onkeydown={follow_arrows}
            >
                {children.clone()}
            </div>
        </>
    }
}

fn centre_first_kernel(frame: &Element) -> Option<()> {
    frame.set_scroll_left(frame.scroll_left() + centre(&frame.query_selector(".kernel").ok()??) - centre(frame));
    Some(())
}
