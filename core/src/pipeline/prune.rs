//! A pipeline's text without some of its passes.

use super::names::lookup;
use super::nesting::level_named;
use super::syntax::{self, Element};
use super::{Level, Manager, PassInfo, Pipeline, explicit_form};

/// Gives what is left, and the names that went. `keep` gets `None` for a pass that we lack.
/// Text that is no pipeline stays as it is.
pub fn prune(text: &str, keep: fn(Option<&PassInfo>) -> bool) -> (String, Vec<String>) {
    let mut dropped = Vec::new();
    let left = kept_of(&syntax::parse(text).unwrap_or_default(), keep, &mut dropped);
    if dropped.is_empty() {
        return (text.into(), dropped);
    }
    // The first pass decides the level of the whole pipeline, and it may have gone.
    let is_misnested = Pipeline::parse(&left, Manager::New).is_err();
    (is_misnested.then(|| explicit_form(&left).ok()).flatten().unwrap_or(left), dropped)
}

fn kept_of(elements: &[Element], keep: fn(Option<&PassInfo>) -> bool, dropped: &mut Vec<String>) -> String {
    let mut kept = Vec::new();
    for element in elements {
        match &element.inner {
            Some(inner) => {
                let inner = kept_of(inner, keep, dropped);
                match level_named(element).is_some() || keep(None) {
                    _ if inner.is_empty() => {}
                    true => kept.push(format!("{}({inner})", element.name)),
                    false => dropped.push(format!("{}({inner})", element.name)),
                }
            }
            None if keep(lookup(element, Level::Module).ok().flatten().map(|pass| pass.info)) => {
                kept.push(element.name.into())
            }
            None => dropped.push(element.name.into()),
        }
    }
    kept.join(",")
}
