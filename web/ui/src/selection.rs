//! Each variable's colour, and which one is selected. Every panel reads this from one context.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::JsValue;
use wavepass_core::Outcome;
use yew::prelude::*;

use crate::bridge;

/// The number of `.colour-N` classes in variables.css.
const COLOURS: usize = 10;

#[derive(Clone, PartialEq, Serialize)]
pub struct Selection {
    /// A CSS class for each variable's name.
    colours: Rc<BTreeMap<String, String>>,
    /// A name and not an index, so that it outlives an edit.
    pub selected: Option<String>,
    #[serde(skip)]
    pub on_select: Callback<Option<String>>,
}

impl Selection {
    pub fn new(on_select: Callback<Option<String>>) -> Self {
        Self { colours: Rc::default(), selected: None, on_select }
    }

    pub fn recolour(&mut self, outcome: &Outcome) {
        let reported = outcome.report.iter().flat_map(|report| &report.variables).map(|variable| &variable.name);
        let planned = outcome.lds_plans.iter().flat_map(|plan| &plan.variables).map(|variable| &variable.name);
        let mut colours = BTreeMap::new();
        for name in reported.chain(planned) {
            let index = colours.len() % COLOURS;
            colours.entry(name.clone()).or_insert_with(|| format!("colour-{index}"));
        }
        self.colours = Rc::new(colours);
    }

    pub fn is_selected(&self, name: &str) -> bool {
        self.selected.as_deref() == Some(name)
    }

    /// For any element that stands for this variable.
    pub fn classes(&self, name: &str) -> Classes {
        classes!(self.colours.get(name).cloned(), self.is_selected(name).then_some("selected"))
    }

    /// A click selects the variable, or clears the selection if it was selected.
    pub fn toggle<E: 'static>(&self, name: &str) -> Callback<E> {
        let next = (!self.is_selected(name)).then(|| name.to_owned());
        self.on_select.reform(move |_| next.clone())
    }

    /// The function by which a code view selects a variable.
    pub fn code_view_handler(&self) -> JsValue {
        bridge::string_handler(self.on_select.reform(Some))
    }
}

#[hook]
pub fn use_selection() -> Selection {
    use_context().expect("the app provides the selection")
}
