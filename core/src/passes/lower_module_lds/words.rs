//! Names for the plan's reasons and for refusals.

use crate::ir::{Global, Module, Value};
use crate::text;
use crate::wording::list_in_words;

/// A sentence names this many things, then counts the rest.
const MAX_LISTED: usize = 6;

/// The names of globals as the IR spells them, without the `@`.
pub(super) fn spelled(module: &Module, globals: impl Iterator<Item = Global>) -> impl Iterator<Item = String> {
    text::value_texts(module, globals.map(Value::from)).into_iter().map(|mut name| {
        name.remove(0);
        name
    })
}

/// `@a`, `@a and @b`, or `@a, @b, ... and 3 more`.
pub(super) fn listed<'a>(names: impl ExactSizeIterator<Item = &'a str>) -> String {
    list_in_words(names.map(|name| ["@", name].concat()), MAX_LISTED)
}

impl super::LdsPlan {
    pub(super) fn kernel_names(&self, kernels: &[usize]) -> String {
        listed(kernels.iter().map(|&kernel| self.kernels[kernel].name.as_str()))
    }

    pub(super) fn variable_names(&self, variables: &[usize]) -> String {
        listed(variables.iter().map(|&variable| self.variables[variable].name.as_str()))
    }
}
