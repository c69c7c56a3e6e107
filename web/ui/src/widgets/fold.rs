//! Long lists start folded, so that a module with a thousand kernels does not stall the page.

use wavepass_core::report::grouped;
use yew::prelude::*;

/// Each press of the button shows this many times as much.
const GROWTH: usize = 4;

pub struct Fold(UseStateHandle<usize>);

#[hook]
pub fn use_fold(limit: usize) -> Fold {
    Fold(use_state(|| limit))
}

impl Fold {
    pub fn limit(&self) -> usize {
        *self.0
    }

    pub fn shown<'a, T>(&self, items: &'a [T]) -> &'a [T] {
        &items[..items.len().min(*self.0)]
    }

    /// Offers more of the list, if any is hidden.
    pub fn button(&self, total: usize, plural: &str) -> Html {
        let limit = self.0.clone();
        let label = format!("Show more {plural} ({} of {} shown)", grouped(*limit as u64), grouped(total as u64));
        html! {
            if total > *limit {
                <button class="more" onclick={move |_| limit.set(*limit * GROWTH)}>{label}</button>
            }
        }
    }
}
