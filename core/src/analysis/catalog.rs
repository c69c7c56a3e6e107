//! The analyses that a pass can ask the cache for.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Analysis, AnalysisInfo, Compute, Keeps, Loops, SccOrder, TargetLibrary};
use crate::Diagnostic;
use crate::ir::{Dominators, Function};
use crate::verify;

/// Those that `require<NAME>`, `invalidate<NAME>` and a legacy `-NAME` can name.
pub static FUNCTION_ANALYSES: &[&AnalysisInfo] = &[&DOMINATORS, &LOOPS, &TARGET_LIBRARY];

pub static DOMINATORS: AnalysisInfo = AnalysisInfo {
    name: "domtree",
    class: "DominatorTreeAnalysis",
    legacy: Some(("domtree", "Dominator Tree Construction")),
    survives: Keeps::ControlFlow,
    requires: &[],
    compute: Compute::Function(|module, function, _| Rc::new(Dominators::new(module, function))),
};

impl Analysis for Dominators {
    const INFO: &'static AnalysisInfo = &DOMINATORS;
}

pub static LOOPS: AnalysisInfo = AnalysisInfo {
    name: "loops",
    class: "LoopAnalysis",
    legacy: Some(("loops", "Natural Loop Information")),
    survives: Keeps::ControlFlow,
    requires: &[&DOMINATORS],
    compute: Compute::Function(|module, function, analyses| {
        Rc::new(Loops::new(module, &analyses.of_function::<Dominators>(module, function)))
    }),
};

impl Analysis for Loops {
    const INFO: &'static AnalysisInfo = &LOOPS;
}

pub static TARGET_LIBRARY: AnalysisInfo = AnalysisInfo {
    name: "target-lib-info",
    class: "TargetLibraryAnalysis",
    legacy: Some(("targetlibinfo", "Target Library Information")),
    survives: Keeps::Nothing,
    requires: &[],
    compute: Compute::Function(|module, function, _| Rc::new(TargetLibrary::new(module, function))),
};

impl Analysis for TargetLibrary {
    const INFO: &'static AnalysisInfo = &TARGET_LIBRARY;
}

static SCC_ORDER: AnalysisInfo = AnalysisInfo {
    name: "lcg",
    class: "LazyCallGraphAnalysis",
    legacy: None,
    survives: Keeps::Everything,
    requires: &[],
    compute: Compute::Module(|module, analyses| {
        let is_library =
            |&function: &Function| analyses.of_function::<TargetLibrary>(module, function).includes(function);
        let library: Vec<_> = module.defined_functions().filter(is_library).collect();
        Rc::new(SccOrder::new(module, &library))
    }),
};

impl Analysis for SccOrder {
    const INFO: &'static AnalysisInfo = &SCC_ORDER;
}

/// What the verifier said of the whole module.
pub struct ModuleVerdict(pub Result<(), Diagnostic>);

static MODULE_VERDICT: AnalysisInfo = AnalysisInfo {
    compute: Compute::Module(|module, analyses| {
        let verify = |changed: &FxHashSet<_>| verify::verify_changes(module, &|function| changed.contains(&function));
        let verdict = analyses.unverified.as_ref().map_or(Ok(()), verify);
        analyses.unverified.take_if(|_| verdict.is_ok());
        Rc::new(ModuleVerdict(verdict))
    }),
    ..VERDICT
};

impl Analysis for ModuleVerdict {
    const INFO: &'static AnalysisInfo = &MODULE_VERDICT;
}

/// What the verifier said of one function.
pub struct FunctionVerdict(pub Result<(), Diagnostic>);

static FUNCTION_VERDICT: AnalysisInfo = VERDICT;

const VERDICT: AnalysisInfo = AnalysisInfo {
    name: "verify",
    class: "VerifierAnalysis",
    legacy: None,
    survives: Keeps::Everything,
    requires: &[],
    compute: Compute::Function(|module, function, analyses| {
        let changed = analyses.unverified.as_mut().filter(|changed| changed.contains(&function));
        let verdict = changed.map_or(Ok(()), |changed| {
            verify::verify_function(module, function).map(|()| _ = changed.remove(&function))
        });
        Rc::new(FunctionVerdict(verdict))
    }),
};

impl Analysis for FunctionVerdict {
    const INFO: &'static AnalysisInfo = &FUNCTION_VERDICT;
}
