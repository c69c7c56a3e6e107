//! Finds the pass that a name means, or says why there is none.

use super::pass_info::Pass;
use super::syntax::{Element, PipelineError};
use super::{Level, Parameters, registry};
use crate::Diagnostic;
use crate::analysis::FUNCTION_ANALYSES;
use crate::passes::plumbing::analysis_named;

/// One on each line. `scripts/llvm-pass-names.sh` writes it.
const LLVM_PASSES: &str = include_str!("llvm_pass_names.txt");

/// The pass that an element names at `level` or inside it. `Ok(None)` if it names none there.
pub(super) fn lookup(element: &Element, level: Level) -> Result<Option<Pass>, PipelineError> {
    let (name, parameters) = match registry::find(element.name, level) {
        Some(_) => (element.name, ""),
        None => element.split(),
    };
    let Some(info) = registry::find(name, level) else { return Ok(None) };
    match info.parameters {
        Parameters::Words(words) => check_words(element, parameters, words)?,
        Parameters::Analysis if analysis_named(parameters).is_none() => {
            let known: Vec<_> = FUNCTION_ANALYSES.iter().map(|analysis| format!("{name}<{}>", analysis.name)).collect();
            let refusal = Diagnostic::error(format!("Wavepass has no analysis '{parameters}'"));
            return Err(element.error(refusal.remedy(format!("use one of: {}", known.join(", ")))));
        }
        Parameters::Analysis => {}
    }
    Ok(Some(Pass { info, parameters: parameters.into(), implicit: false }))
}

pub(super) fn check_words(element: &Element, parameters: &str, words: &[&str]) -> Result<(), PipelineError> {
    let Some(word) = parameters.split_terminator(';').find(|word| !words.contains(word)) else { return Ok(()) };
    let name = element.split().0;
    let cause = match words {
        [] => format!("`{name}` takes no parameters"),
        _ => format!("here `{name}` takes: {}", words.join(", ")),
    };
    Err(element.error(Diagnostic::error(format!("invalid {name} parameter '{word}'")).because(cause)))
}

/// Whether LLVM 22 has a pass of this name, whether or not we do.
pub fn is_llvm_pass(name: &str) -> bool {
    LLVM_PASSES.lines().any(|known| known == name)
}

/// The refusal of a name that is in no entry of the registry.
pub fn unknown_pass(name: &str) -> Diagnostic {
    let ours: Vec<_> = registry::TRANSFORMS.iter().map(|pass| pass.name).collect();
    let choices = format!("the passes are: {}", ours.join(", "));
    if is_llvm_pass(name) {
        return Diagnostic::error(format!("Wavepass does not have LLVM's pass '{name}'"))
            .remedy(format!("run it with LLVM's `opt -S`, and give Wavepass the result; {choices}"));
    }
    let refusal = Diagnostic::error(format!("unknown pass name '{name}'"));
    let known = registry::all().map(|pass| pass.name).chain(Level::ALL.map(Level::name));
    match name {
        "" => refusal.because("a comma or a parenthesis has no name beside it"),
        _ if name.trim() != name => refusal.because("a pipeline may hold no spaces"),
        _ => refusal.remedy(did_you_mean(name, known, "").unwrap_or(choices)),
    }
}

/// A question that offers the known name nearest to a misspelt one, if any is near.
pub fn did_you_mean<'k>(name: &str, known: impl Iterator<Item = &'k str>, prefix: &str) -> Option<String> {
    let (distance, nearest) =
        known.map(|known| (strsim::osa_distance(name, known), known)).min_by_key(|pair| pair.0)?;
    (distance <= nearest.len().div_ceil(3)).then(|| format!("did you mean '{prefix}{nearest}'?"))
}
