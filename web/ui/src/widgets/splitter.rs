//! A handle on the border between two panes, which the pointer or the arrow keys move.

use web_sys::Element;
use yew::prelude::*;

use crate::preferences::{recall, remember, root};

/// Sizes are percentages of the panes' whole width or height.
const LEAST: f64 = 8.0;
const MOST: f64 = 80.0;
const KEY_STEP: f64 = 2.0;

/// A size in window.css. Each of its layouts has its own, and shows only their handles.
#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    InputWidth,
    PassesWidth,
    /// Where the passes stand under the input.
    InputHeight,
    ColumnWidth,
}

impl Split {
    /// The name of its CSS property, of its handle's class and of its preference.
    fn name(self) -> &'static str {
        match self {
            Self::InputWidth => "input-width",
            Self::PassesWidth => "passes-width",
            Self::InputHeight => "input-height",
            Self::ColumnWidth => "column-width",
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::InputWidth | Self::ColumnWidth => "Width of the editor",
            Self::PassesWidth => "Width of the pass list",
            Self::InputHeight => "Height of the editor",
        }
    }

    /// The size that its pane has, or that it would have if it ended at the pointer.
    fn measure(self, pointer: Option<&PointerEvent>) -> Option<f64> {
        let bounds = |selector| Some(root().query_selector(selector).ok()??.get_bounding_client_rect());
        let pane = bounds(if self == Self::PassesWidth { ".pane.passes" } else { ".pane.input" })?;
        let all = bounds("main")?;
        let (size, whole) = match self {
            Self::InputHeight => (pointer.map_or(pane.bottom(), |at| at.client_y().into()) - pane.top(), all.height()),
            _ => (pointer.map_or(pane.right(), |at| at.client_x().into()) - pane.left(), all.width()),
        };
        Some(100.0 * size / whole)
    }

    /// `None` brings back the style sheet's size.
    fn resize(self, size: Option<f64>) {
        // Tenths of a percent are fine enough, and whole numbers keep the code that prints floats out of the page.
        let tenths = size.map(|size| (size.clamp(LEAST, MOST) * 10.0).round() as u32);
        let value = tenths.map(|tenths| format!("calc({tenths}% / 10)")).unwrap_or_default();
        root().style().set_property(&format!("--{}", self.name()), &value).ok();
        remember(self.name(), tenths.map(|tenths| tenths.to_string()).as_deref());
    }

    fn restore(self) {
        if let Some(tenths) = recall(self.name()).and_then(|stored| stored.parse::<u32>().ok()) {
            self.resize(Some(f64::from(tenths) / 10.0));
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub split: Split,
}

#[component]
pub fn Splitter(&Props { split }: &Props) -> Html {
    let size = use_state_eq(|| 0);
    let announce = Callback::from({
        let size = size.clone();
        move |()| size.set(split.measure(None).unwrap_or_default().round() as u32)
    });
    use_effect_with((), {
        let announce = announce.clone();
        move |()| {
            split.restore();
            announce.emit(());
        }
    });
    let resize = announce.reform(move |size| split.resize(size));

    let onpointerdown = |event: PointerEvent| {
        event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()).ok();
    };
    let onpointermove = {
        let resize = resize.clone();
        move |event: PointerEvent| {
            if event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id()) {
                resize.emit(split.measure(Some(&event)));
            }
        }
    };
    let onkeydown = {
        let resize = resize.clone();
        move |event: KeyboardEvent| {
            let moved = |by| split.measure(None).map(|size| size + by);
            resize.emit(match event.key().as_str() {
                _ if event.alt_key() || event.meta_key() => return,
                "ArrowLeft" | "ArrowUp" => moved(-KEY_STEP),
                "ArrowRight" | "ArrowDown" => moved(KEY_STEP),
                "Home" => Some(LEAST),
                "End" => Some(MOST),
                "Enter" => None,
                _ => return,
            });
            event.prevent_default();
        }
    };
    html! {
        <div
            class={classes!("splitter", split.name())}
            role="separator"
            tabindex="0"
            aria-label={split.label()}
            aria-orientation={if split == Split::InputHeight { "horizontal" } else { "vertical" }}
            aria-valuenow={size.to_string()}
            title="Drag to resize. Double-click to reset"
            onfocus={announce.reform(drop)}
            ondblclick={resize.reform(|_| None)}
            {onpointerdown}
            {onpointermove}
            {onkeydown}
        />
    }
}
