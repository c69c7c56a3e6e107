//! The light theme's colours, and which variable has which.

use std::collections::BTreeMap;

use wavepass_core::Outcome;

// A constant for each colour of theme.css, and `VARIABLES`: the fill and the edge of each class in variables.css.
include!(concat!(env!("OUT_DIR"), "/colours.rs"));

/// An index into [`VARIABLES`] for each name.
pub type VariableColours = BTreeMap<String, usize>;

pub fn variable_colours(outcome: &Outcome) -> VariableColours {
    let reported = outcome.report.iter().flat_map(|report| &report.variables).map(|variable| &variable.name);
    let planned = outcome.lds_plans.iter().flat_map(|plan| &plan.variables).map(|variable| &variable.name);
    let mut colours = VariableColours::new();
    for name in reported.chain(planned) {
        let index = colours.len() % VARIABLES.len();
        colours.entry(name.clone()).or_insert(index);
    }
    colours
}
