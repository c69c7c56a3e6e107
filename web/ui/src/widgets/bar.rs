//! Ranges of bytes, drawn side by side to scale.

use wavepass_core::inspect::{Role, Segment};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::{ARROW_GROUP, follow_arrows, press_keys};
use crate::names::{short, unscoped};
use crate::selection::{Selection, use_selection};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub segments: Vec<Segment>,
    #[prop_or_default]
    pub class: Classes,
}

/// It is one stop for Tab, and the arrow keys go along it. A bar whose segments have no titles is only a scale.
#[component]
pub fn Bar(Props { segments, class }: &Props) -> Html {
    let segments = Segment::joined(segments);
    let (bar, selection) = (use_node_ref(), use_selection());
    // Set through the DOM, as the content security policy forbids `style` attributes.
    use_effect_with((bar.clone(), grid_columns(&segments)), |(bar, columns)| {
        if let Some(bar) = bar.cast::<HtmlElement>() {
            bar.style().set_property("grid-template-columns", columns).ok();
        }
    });
    let has_stops = segments.iter().any(|segment| !segment.title.is_empty());
    let draw = |(index, segment): (usize, &Segment)| {
        let class = segment_classes(segment, &selection);
        let press = segment.variable.as_ref().map(|name| selection.toggle(name));
        html! {
            <div
                role={has_stops.then_some("option")}
                aria-selected={has_stops.then(|| class.contains("selected").to_string())}
                tabindex={has_stops.then_some(if index == 0 { "0" } else { "-1" })}
                class={classes!("segment", press.is_some().then_some("live"), class.clone())}
                title={short(&segment.title)}
                onclick={press.as_ref().map(|press| press.reform(drop))}
                onkeydown={press.clone().map(press_keys)}
            >
                <span class="fill"><span>{unscoped(&segment.label)}</span></span>
                <span class="tick">{&segment.tick}</span>
            </div>
        }
    };
    html! {
        <div
            class={classes!("bar", ARROW_GROUP, class.clone())}
            ref={bar}
            role={has_stops.then_some("listbox")}
            aria-label={has_stops.then_some("Bytes to scale")}
            aria-orientation={has_stops.then_some("horizontal")}
            aria-hidden={(!has_stops).then_some("true")}
            onkeydown={follow_arrows}
        >
            {for segments.iter().enumerate().map(draw)}
        </div>
    }
}

/// The variable's colour, if it has one, and its role's class in frames.css.
fn segment_classes(segment: &Segment, selection: &Selection) -> Classes {
    let colour = segment.variable.as_ref().map_or(classes!("plain"), |name| selection.classes(name));
    match segment.role {
        Role::Range(kind) => classes!(kind.label(), colour),
        Role::Plain => colour,
        Role::Argument => classes!("argument"),
        Role::Free => classes!("free"),
        Role::Allowed => classes!("allowed"),
        Role::Excess => classes!("excess"),
    }
}

/// Widths in proportion to size. A tiny segment keeps a sliver, but slivers never take over the bar.
fn grid_columns(segments: &[Segment]) -> String {
    let total: f64 = segments.iter().map(|segment| segment.size as f64).sum();
    // Browsers cap the number before `fr`, so it is a share and not a count of bytes.
    let share = |segment: &Segment| 10_000.0 * segment.size as f64 / total.max(1.0);
    let column = |segment| format!("minmax(min(3px, 10% / {}), {:.3}fr)", segments.len(), share(segment));
    segments.iter().map(column).collect::<Vec<_>>().join(" ")
}
