//! The cache's entries for memory SSA, and for the analyses that LLVM builds it on.
//!
//! They hold no data, as a pass builds what it needs of them, and only for the functions that it works on. They are
//! here because both managers schedule and log them.

use std::any::Any;
use std::rc::Rc;

use super::{Analyses, AnalysisInfo, Compute, DOMINATORS, Keeps, TARGET_LIBRARY};
use crate::ir::{Function, Module};

const fn stateless(name: &'static str, class: &'static str) -> AnalysisInfo {
    let compute = Compute::Function(|_, _, _| Rc::new(()));
    AnalysisInfo { name, class, legacy: None, survives: Keeps::Nothing, requires: &[], compute }
}

fn request(
    inputs: &[&'static AnalysisInfo],
    module: &Module,
    function: Function,
    analyses: &mut Analyses,
) -> Rc<dyn Any> {
    inputs.iter().for_each(|input| _ = analyses.get(input, module, Some(function)));
    Rc::new(())
}

static TARGET_INFO: AnalysisInfo = stateless("target-ir", "TargetIRAnalysis");
static SCOPE_RULES: AnalysisInfo = stateless("scoped-noalias-aa", "ScopedNoAliasAA");
static TYPE_RULES: AnalysisInfo = stateless("tbaa", "TypeBasedAA");
static SPACE_RULES: AnalysisInfo = stateless("amdgpu-aa", "AMDGPUAA");
static MODULE_PROXY: AnalysisInfo = stateless("", "OuterAnalysisManagerProxy<ModuleAnalysisManager, Function>");

pub static ASSUMPTIONS: AnalysisInfo = AnalysisInfo {
    legacy: Some(("assumption-cache-tracker", "Assumption Cache Tracker")),
    compute: Compute::Function(|module, function, analyses| request(&[&TARGET_INFO], module, function, analyses)),
    ..stateless("assumptions", "AssumptionAnalysis")
};

static BASIC_RULES: AnalysisInfo = AnalysisInfo {
    name: "basic-aa",
    class: "BasicAA",
    legacy: Some(("basic-aa", "Basic Alias Analysis (stateless AA impl)")),
    survives: Keeps::ControlFlow,
    requires: &[&TARGET_LIBRARY, &ASSUMPTIONS, &DOMINATORS],
    compute: Compute::Function(|module, function, analyses| request(BASIC_RULES.requires, module, function, analyses)),
};

pub static ALIAS_RESULTS: AnalysisInfo = AnalysisInfo {
    name: "aa",
    class: "AAManager",
    legacy: Some(("aa", "Function Alias Analysis Results")),
    survives: Keeps::ControlFlow,
    requires: &[&BASIC_RULES, &TARGET_LIBRARY],
    compute: Compute::Function(|module, function, analyses| {
        let inputs = [&TARGET_LIBRARY, &BASIC_RULES, &SCOPE_RULES, &TYPE_RULES, &MODULE_PROXY, &SPACE_RULES];
        request(&inputs, module, function, analyses)
    }),
};

pub static MEMORY_SSA: AnalysisInfo = AnalysisInfo {
    name: "memoryssa",
    class: "MemorySSAAnalysis",
    legacy: Some(("memoryssa", "Memory SSA")),
    survives: Keeps::Everything,
    requires: &[&DOMINATORS, &ALIAS_RESULTS],
    compute: Compute::Function(|module, function, analyses| request(MEMORY_SSA.requires, module, function, analyses)),
};
