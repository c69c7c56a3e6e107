//! Ranges of bytes, drawn side by side to scale.

use web_sys::HtmlElement;
use yew::prelude::*;

use super::{ARROW_GROUP, follow_arrows, press_keys};
use crate::names::{short, unscoped};

/// Past this, segments are too thin to see, so the rest are drawn as one.
const MOST_SEGMENTS: usize = 128;

#[derive(Clone, Default, PartialEq)]
pub struct Segment {
    pub size: u64,
    pub label: String,
    /// Shown under its left edge.
    pub tick: String,
    pub title: String,
    pub class: Classes,
    pub onclick: Option<Callback<()>>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub segments: Vec<Segment>,
    #[prop_or_default]
    pub class: Classes,
}

/// It is one stop for Tab, and the arrow keys go along it. A bar whose segments have no titles is only a scale.
#[component]
pub fn Bar(Props { segments, class }: &Props) -> Html {
    let segments = joined(segments);
    let bar = use_node_ref();
    // Set through the DOM, as the content security policy forbids `style` attributes.
    use_effect_with((bar.clone(), grid_columns(&segments)), |(bar, columns)| {
        if let Some(bar) = bar.cast::<HtmlElement>() {
            bar.style().set_property("grid-template-columns", columns).ok();
        }
    });
    let has_stops = segments.iter().any(|segment| !segment.title.is_empty());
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
            for (index, Segment { label, tick, title, class, onclick, .. }) in segments.into_iter().enumerate() {
                <div
                    role={has_stops.then_some("option")}
                    aria-selected={has_stops.then(|| class.contains("selected").to_string())}
                    tabindex={has_stops.then_some(if index == 0 { "0" } else { "-1" })}
                    class={classes!("segment", onclick.is_some().then_some("live"), class.clone())}
                    title={short(&title)}
                    onclick={onclick.as_ref().map(|press| press.reform(drop))}
                    onkeydown={onclick.clone().map(press_keys)}
                >
                    <span class="fill"><span>{unscoped(&label)}</span></span>
                    <span class="tick">{tick}</span>
                </div>
            }
        </div>
    }
}

/// The last segment stays apart, as it may stand for free space.
fn joined(segments: &[Segment]) -> Vec<Segment> {
    let Some((head, [rest @ .., last])) = segments.split_at_checked(MOST_SEGMENTS).filter(|(_, tail)| tail.len() > 2)
    else {
        return segments.to_vec();
    };
    let rest = Segment {
        size: rest.iter().fold(0, |sum, segment| sum.saturating_add(segment.size)),
        label: format!("{} more", rest.len()),
        title: format!("{} more, which the table lists", rest.len()),
        tick: rest[0].tick.clone(),
        class: classes!("plain"),
        ..Segment::default()
    };
    head.iter().cloned().chain([rest, last.clone()]).collect()
}

/// Widths in proportion to size. A tiny segment keeps a sliver, but slivers never take over the bar.
fn grid_columns(segments: &[Segment]) -> String {
    let total: f64 = segments.iter().map(|segment| segment.size as f64).sum();
    // Browsers cap the number before `fr`, so it is a share and not a count of bytes.
    let share = |segment: &Segment| 10_000.0 * segment.size as f64 / total.max(1.0);
    let column = |segment| format!("minmax(min(3px, 10% / {}), {:.3}fr)", segments.len(), share(segment));
    segments.iter().map(column).collect::<Vec<_>>().join(" ")
}
