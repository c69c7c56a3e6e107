//! Passes that change nothing: they check, or work the analysis cache.

use super::{Context, Effect, PassResult};
use crate::Diagnostic;
use crate::analysis::{AnalysisInfo, FUNCTION_ANALYSES, FunctionVerdict, Keeps, ModuleVerdict, Preserved};
use crate::ir::{Function, Module};

pub fn verify_module(module: &mut Module, context: &mut Context) -> PassResult {
    blame_passes(&context.analyses.of_module::<ModuleVerdict>(module).0)
}

pub fn verify_function(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    blame_passes(&context.analyses.of_function::<FunctionVerdict>(module, function).0)
}

/// The input was verified before the first pass, so a fault found now is of a pass's making.
pub fn blame_passes(verdict: &Result<(), Diagnostic>) -> PassResult {
    let blame = |fault: &Diagnostic| Diagnostic {
        message: format!("a pass left the module broken: {}", fault.message),
        remedy: Some("this is a fault in Wavepass: please report it, with this input and these flags".into()),
        ..fault.clone()
    };
    verdict.as_ref().map(|()| Effect::none()).map_err(blame)
}

/// The analysis that the parameter of `require<...>` or `invalidate<...>` names.
pub fn analysis_named(name: &str) -> Option<&'static AnalysisInfo> {
    FUNCTION_ANALYSES.iter().copied().find(|analysis| analysis.name == name)
}

pub fn require(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    if let Some(analysis) = analysis_named(context.parameters) {
        context.analyses.get(analysis, module, Some(function));
    }
    Ok(Effect::none())
}

pub fn invalidate(_: &mut Module, _: Function, context: &mut Context) -> PassResult {
    let abandoned = analysis_named(context.parameters).into_iter().collect();
    Ok(Effect { preserved: Preserved { abandoned, ..Keeps::Everything.into() }, ..Effect::none() })
}

pub fn invalidate_all() -> PassResult {
    Ok(Effect { preserved: Keeps::Nothing.into(), ..Effect::none() })
}
