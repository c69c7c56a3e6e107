//! Turns a pipeline's text into the new manager's tree, by LLVM's rules for what may stand where.

use super::names::{check_words, lookup, unknown_pass};
use super::pass_info::Pass;
use super::syntax::{self, Element, PipelineError};
use super::{Level, Parameters, registry};
use crate::Diagnostic;

pub(super) enum Item {
    Pass(Pass),
    Adaptor(Adaptor),
}

/// Runs the passes of an inner level on each SCC or each function.
pub(super) struct Adaptor {
    pub level: Level,
    pub items: Vec<Item>,
    /// `eager-inv` and `no-rerun`, in that order.
    pub parameters: Vec<&'static str>,
    /// It wraps one pass that was written at an outer level, with no manager of its own in between.
    pub bare: bool,
}

pub(super) const EAGER_INVALIDATION: &str = "eager-inv";

/// The module manager's items.
pub(super) fn nest(text: &str) -> Result<Vec<Item>, PipelineError> {
    let elements = syntax::parse(text)?;
    let Some(first) = elements.first() else { return Ok(Vec::new()) };
    // The first pass decides the level of the whole pipeline.
    let level = lookup(first, Level::Module)?.map_or(Level::Module, |pass| pass.info.level());
    let strict = Nester { wraps_all: false }.list(&elements, level).map_err(|mut error| {
        if let Ok(spelled_out) = explicit_form(text) {
            error.diagnostic.remedy = Some(format!("spell out the nesting: -passes='{spelled_out}'"));
        }
        error
    });
    strict.map(|items| match level {
        Level::Module => items,
        _ => vec![Item::Adaptor(Adaptor { level, items, parameters: Vec::new(), bare: false })],
    })
}

/// A pipeline with each pass in the adaptor that it needs. It turns the legacy manager's list into the new one's.
pub fn explicit_form(text: &str) -> Result<String, PipelineError> {
    let mut merged = Vec::new();
    for item in (Nester { wraps_all: true }).list(&syntax::parse(text)?, Level::Module)? {
        match (merged.last_mut(), item) {
            (Some(Item::Adaptor(last)), Item::Adaptor(next)) if last.bare && next.bare && last.level == next.level => {
                last.items.extend(next.items);
            }
            (_, item) => merged.push(item),
        }
    }
    Ok(spelling(&merged))
}

/// As `-print-pipeline-passes` prints it.
pub(super) fn spelling(items: &[Item]) -> String {
    let spell = |item: &Item| match item {
        Item::Pass(pass) => pass.spelling(),
        Item::Adaptor(adaptor) => format!("{}({})", adaptor.name(), spelling(&adaptor.items)),
    };
    items.iter().map(spell).collect::<Vec<_>>().join(",")
}

impl Adaptor {
    pub fn name(&self) -> String {
        let level = self.level.name();
        if self.parameters.is_empty() { level.into() } else { format!("{level}<{}>", self.parameters.join(";")) }
    }
}

/// The level that an element such as `function(...)` opens.
pub(super) fn level_named(element: &Element) -> Option<Level> {
    Level::ALL.into_iter().find(|level| level.name() == element.split().0)
}

struct Nester {
    /// Also wrap the passes that LLVM would refuse.
    wraps_all: bool,
}

impl Nester {
    fn list(&self, elements: &[Element], level: Level) -> Result<Vec<Item>, PipelineError> {
        let mut items = Vec::new();
        for element in elements {
            match (level_named(element), &element.inner) {
                (Some(inner), Some(contents)) if inner == level => {
                    check_words(element, element.split().1, &[])?;
                    items.extend(self.list(contents, level)?);
                }
                (Some(inner), Some(contents)) if inner > level => {
                    let parameters = adaptor_parameters(element, level, inner)?;
                    let items_inside = self.list(contents, inner)?;
                    items.push(Item::Adaptor(Adaptor { level: inner, items: items_inside, parameters, bare: false }));
                }
                (Some(outer), Some(_)) => {
                    return Err(element.error(misused(element, level).because(too_wide(outer, level))));
                }
                (Some(_), None) => {
                    let remedy = format!("list its passes: {}(...)", element.name);
                    return Err(element.error(not_at(element, level).remedy(remedy)));
                }
                (None, _) => items.push(self.pass(element, level)?),
            }
        }
        Ok(items)
    }

    fn pass(&self, element: &Element, level: Level) -> Result<Item, PipelineError> {
        let name = element.split().0;
        let Some(pass) = lookup(element, level)? else {
            return Err(element.error(match registry::find(name, Level::Module) {
                Some(info) => not_at(element, level)
                    .because(format!("`{name}` is a {} pass: {}", info.level().name(), too_wide(info.level(), level)))
                    .remedy(format!("move it out of {}(...)", level.name())),
                None => unknown_pass(name),
            }));
        };
        let own = pass.info.level();
        if element.inner.is_some() {
            Err(element.error(misused(element, level).because("only module, cgscc and function hold other passes")))
        } else if own == level {
            Ok(Item::Pass(pass))
        } else if let Some(kind) = never_wrapped(&pass).filter(|_| !self.wraps_all) {
            let cause = format!("`{name}` is a {0} pass, and LLVM never wraps {kind} in {0}(...) unasked", own.name());
            Err(element.error(not_at(element, level).because(cause).remedy(format!(
                "write {}({})",
                own.name(),
                element.name
            ))))
        } else {
            Ok(Item::Adaptor(Adaptor { level: own, items: vec![Item::Pass(pass)], parameters: Vec::new(), bare: true }))
        }
    }
}

/// The kind of a pass that may stand at an outer level only if it is the first of the pipeline.
fn never_wrapped(pass: &Pass) -> Option<&'static str> {
    match pass.info.parameters {
        Parameters::Analysis => Some("a pass that names an analysis"),
        Parameters::Words(_) => pass.info.from_target.then_some("a target's pass"),
    }
}

fn adaptor_parameters(element: &Element, outer: Level, inner: Level) -> Result<Vec<&'static str>, PipelineError> {
    let allowed: &[_] = match (outer, inner) {
        (Level::Module, Level::Function) => &[EAGER_INVALIDATION],
        (_, Level::Function) => &[EAGER_INVALIDATION, "no-rerun"],
        _ => &[],
    };
    let given = element.split().1;
    check_words(element, given, allowed)?;
    Ok(allowed.iter().copied().filter(|&word| given.split(';').any(|known| known == word)).collect())
}

fn not_at(element: &Element, level: Level) -> Diagnostic {
    Diagnostic::error(format!("unknown {} pass '{}'", level.name(), element.name))
}

fn misused(element: &Element, level: Level) -> Diagnostic {
    Diagnostic::error(format!("invalid use of '{}' pass as {} pipeline", element.name, level.name()))
}

fn too_wide(wanted: Level, given: Level) -> String {
    let unit = |level| match level {
        Level::Module => "the whole module",
        Level::Cgscc => "one cycle of the call graph",
        Level::Function => "one function",
    };
    format!("it works on {}, and a pass in {}(...) may change only {}", unit(wanted), given.name(), unit(given))
}
