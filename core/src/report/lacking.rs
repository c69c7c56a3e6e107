//! Stand-ins for the back end's passes that Wavepass lacks.
//!
//! Each works out whether its pass could change an answer. If so it says that, and the size is withheld.

use rustc_hash::FxHashSet;

use super::allocas::has_alloca;
use super::backend::{Build, Gap};
use super::usage::{Usage, name};
use super::{FindingKind, OptLevel, wording};
use crate::Diagnostic;
use crate::ir::{AttrKind, AttrSlot, Function, Inst, Module, Value};

/// Withholds the sizes of `kernels`, and says why in one finding.
fn withhold(build: &mut Build, kernels: &[Function], pass: &str, only_adds: bool, note: Diagnostic) {
    if kernels.is_empty() {
        return;
    }
    let why = format!("Wavepass lacks {pass}, which may change it");
    for &kernel in kernels {
        build.gaps[kernel].get_or_insert_with(|| Gap { why: why.clone(), only_adds });
    }
    let names = wording::list(kernels.iter().map(|&kernel| name(&build.module, kernel)));
    let message = format!("the LDS size of {names} is not known: {why}");
    build.add_finding(FindingKind::MissingPass, Diagnostic { message, ..note });
}

/// `withhold` fills in its message.
fn warning_at(module: &Module, value: impl Into<Value>) -> Diagnostic {
    Diagnostic::warning("").at(module.place_of(value))
}

/// All that a frame takes from `amdgpu-printf-runtime-binding` is whether it records a format.
pub fn bind_printf(build: &mut Build) {
    let module = &build.module;
    let is_bound = |call: Inst| module.call_attr(call, AttrSlot::Function, AttrKind::NoBuiltin).is_none();
    let printf = module.function_named("printf").filter(|printf| module.is_declaration(printf.global()));
    let calls_printf = printf.is_some_and(|printf| {
        module.uses(printf).any(|slot| module.is_callee(slot) && module.user(slot).as_inst().is_some_and(is_bound))
    });
    let has_formats = module.named_metadata.iter().any(|list| module[list.name] == *b"llvm.printf.fmts");
    build.prints = has_formats || (calls_printf && module.module_flag("openmp").is_none());
}

/// The inliner has stopped part of the way, so any kernel may lack LDS uses and allocas that `llc` would give it.
pub fn rest_of_inlining(build: &mut Build, refusal: Diagnostic) {
    let cause = format!("{}: {}", refusal.message, refusal.cause.unwrap_or_default());
    let note = Diagnostic { remedy: refusal.remedy, ..Diagnostic::warning("").at(refusal.place).because(cause) };
    let kernels = Usage::new(&build.module).kernels;
    withhold(build, &kernels, "a part of always-inline", false, note);
}

pub fn sw_lower_lds(build: &mut Build) {
    let module = &build.module;
    // The sanitizer leaves this flag behind once it has instrumented a module.
    if module.module_flag("nosanitize_address").is_none() {
        return;
    }
    let usage = Usage::new(module);
    let leads_to_lds = usage.functions_leading_to_lds();
    let is_sanitized = |kernel: Function| {
        module.has_attr(module.function_attrs(kernel), AttrKind::SanitizeAddress) && leads_to_lds[usage.node(kernel)]
    };
    let Some(&first) = usage.kernels.iter().find(|&&kernel| is_sanitized(kernel)) else { return };
    let sharing: FxHashSet<_> = usage.kernels_sharing_lds_with_functions().into_iter().collect();
    let kernels: Vec<_> = usage.kernels.iter().copied().filter(|k| is_sanitized(*k) || sharing.contains(k)).collect();
    let note = warning_at(module, first)
        .because("the address sanitizer lowers LDS its own way: it moves the variables to global memory")
        .remedy("compile without -fsanitize=address to see the frame of a normal build");
    withhold(build, &kernels, "amdgpu-sw-lower-lds", false, note);
}

/// The kernels that have an alloca and may have it promoted.
fn kernels_with_allocas(build: &Build) -> Vec<Function> {
    let module = &build.module;
    let may_grow = |&kernel: &Function| {
        has_alloca(module, kernel)
            && module[kernel].convention.is_kernel()
            && !module.has_attr(module.function_attrs(kernel), AttrKind::OptimizeNone)
            && build.machine.subtarget(module, kernel).has("promote-alloca")
    };
    module.defined_functions().filter(may_grow).collect()
}

const PROMOTION: &str = "at -O2, llc may move an alloca to LDS, with a copy for each work-item";

/// At -O0 the sizes are right, but they may not be those of the build that the user cares about.
pub fn mention_promotion(build: &mut Build) {
    let kernels = if build.level == OptLevel::O0 { kernels_with_allocas(build) } else { Vec::new() };
    let Some(&first) = kernels.first() else { return };
    let names = wording::list(kernels.iter().map(|&kernel| name(&build.module, kernel)));
    let note = Diagnostic::note(format!("an optimised build of {names} may take more LDS"))
        .at(build.module.place_of(first))
        .because(PROMOTION)
        .remedy("ask for the report at -O2");
    build.add_finding(FindingKind::Allocas, note);
}
