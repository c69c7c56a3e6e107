//! The part of a run that is on show: one step or all of them, and the filters.

use wavepass_core::pipeline::Filter;
use wavepass_core::pipeline::trace::{SnapshotRequest, Step, Trace};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Focus {
    /// An index into the trace's steps, or `None` for the whole run.
    pub step: Option<usize>,
    pub filter: Filter,
    on_change: Callback<Self>,
}

impl Focus {
    pub fn new(on_change: Callback<Self>) -> Self {
        Self { step: None, filter: Filter::default(), on_change }
    }

    pub fn snapshot(&self) -> SnapshotRequest {
        SnapshotRequest { step: self.step, filter: self.filter.clone() }
    }

    pub fn step_of<'t>(&self, trace: &'t Trace) -> Option<&'t Step> {
        trace.steps.get(self.step?)
    }

    /// A handler that asks for this focus with a change.
    pub fn change<T>(&self, edit: impl Fn(&mut Self, T) + 'static) -> Callback<T> {
        let focus = self.clone();
        Callback::from(move |event| {
            let mut changed = focus.clone();
            edit(&mut changed, event);
            focus.on_change.emit(changed);
        })
    }

    pub fn select(&self, step: Option<usize>) -> Callback<MouseEvent> {
        self.change(move |focus, _| focus.step = step)
    }

    /// The boxes that hide parts of the IR, for each view that shows any.
    pub fn hiding_controls(&self) -> Html {
        let control = |label, field: fn(&mut Filter) -> &mut bool| {
            let onchange = self.change(move |focus, _: Event| *field(&mut focus.filter) ^= true);
            html! { <label><input type="checkbox" checked={!*field(&mut self.filter.clone())} {onchange} />{label}</label> }
        };
        html! {
            <span class="boxes">
                {control("Debug info", |filter| &mut filter.hide_debug_info)}
                {control("Metadata", |filter| &mut filter.hide_metadata)}
            </span>
        }
    }
}
