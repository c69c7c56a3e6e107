//! Each variable's colour, and which one is selected. Every panel reads this from one context.

use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::JsValue;
use wavepass_core::Outcome;
use wavepass_worker::colours::{VariableColours, variable_colours};
use yew::prelude::*;

use crate::bridge;

#[derive(Clone, PartialEq, Serialize)]
pub struct Selection {
    colours: Rc<VariableColours>,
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
        self.colours = Rc::new(variable_colours(outcome));
    }

    pub fn is_selected(&self, name: &str) -> bool {
        self.selected.as_deref() == Some(name)
    }

    /// For any element that stands for this variable.
    pub fn classes(&self, name: &str) -> Classes {
        classes!(
            self.colours.get(name).map(|colour| format!("colour-{colour}")),
            self.is_selected(name).then_some("selected")
        )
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
