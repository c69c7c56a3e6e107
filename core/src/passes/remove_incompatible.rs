//! `amdgpu-remove-incompatible-functions`: deletes the functions that ask for features their processor lacks.
//!
//! Device libraries hold a function for each kind of processor, behind checks that fold only when optimised.

use super::{Context, Decision, Effect, PassResult};
use crate::Diagnostic;
use crate::analysis::{Keeps, functions_naming};
use crate::ir::{Function, Module, Value};
use crate::target::{Arch, Generation, Subtarget, TargetMachine};
use crate::text;

/// No other feature is checked.
const CHECKED_FEATURES: &str = "gfx11-insts gfx10-insts gfx9-insts gfx8-insts dpp 16-bit-insts dot1-insts dot2-insts \
    dot3-insts dot4-insts dot5-insts dot6-insts dot7-insts dot8-insts extended-image-insts s-memrealtime \
    s-memtime-inst gws";

#[derive(Clone, Copy)]
pub enum Verdict {
    /// A generic or unknown processor has nothing to check against.
    Unchecked,
    Fits {
        processor: &'static str,
    },
    Lacks {
        processor: &'static str,
        feature: &'static str,
    },
}

impl Verdict {
    fn of(subtarget: &Subtarget) -> Self {
        let Some(processor) = subtarget.processor.filter(|name| !name.starts_with("generic")) else {
            return Self::Unchecked;
        };
        // From gfx10 on both wave sizes work, though no processor lists either.
        let wave32 = (subtarget.generation < Generation::Gfx10).then_some("wavefrontsize32");
        let mut checked = CHECKED_FEATURES.split(' ').chain(wave32);
        let processor_has = subtarget.processor_features();
        match checked.find(|feature| subtarget.has(feature) && !processor_has(feature)) {
            Some(feature) => Self::Lacks { processor, feature },
            None => Self::Fits { processor },
        }
    }

    pub fn removes(self) -> bool {
        matches!(self, Self::Lacks { .. })
    }

    pub fn reason(self) -> String {
        match self {
            Self::Unchecked => "It names no particular processor to check its features against.".into(),
            Self::Fits { processor } => format!("{processor} has every checked feature that it asks for."),
            Self::Lacks { processor, feature } => format!("It asks for +{feature}, which {processor} lacks."),
        }
    }
}

/// A verdict on each function with a body.
pub fn plan(module: &Module, machine: &TargetMachine) -> Vec<(Function, Verdict)> {
    // Functions share few attribute sets, and working out a subtarget is the slow part.
    let mut known = rustc_hash::FxHashMap::default();
    let mut verdict = |function| {
        let judge = || Verdict::of(&machine.subtarget(module, function));
        *known.entry(module.function_attrs(function)).or_insert_with(judge)
    };
    module.defined_functions().map(|function| (function, verdict(function))).collect()
}

/// What referred to a removed function gets a null pointer.
pub fn remove(module: &mut Module, plan: &[(Function, Verdict)]) {
    for &(function, _) in plan.iter().filter(|(_, verdict)| verdict.removes()) {
        let null = module.const_null(module.type_of(function));
        module.replace_all_uses(function, null);
        module.erase_global(function.global());
    }
}

pub fn run(module: &mut Module, context: &mut Context) -> PassResult {
    if context.target().triple().arch() != Arch::Amdgcn {
        return Err(Diagnostic::error("amdgpu-remove-incompatible-functions is for amdgcn, and not for R600"));
    }
    let plan = plan(module, context.target());
    for &(function, verdict) in &plan {
        if let Verdict::Lacks { feature, .. } = verdict {
            context.remark(module, function, "amdgpu-remove-incompatible-functions", || {
                let name = module.name_text(function);
                format!("removing function '{name}': +{feature} is not supported on the current target")
            });
        }
    }
    if let Some(plans) = &mut context.products.plans {
        let names = text::value_texts(module, plan.iter().map(|&(function, _)| Value::from(function)));
        plans.incompatible.extend(plan.iter().zip(names).map(|(&(function, verdict), subject)| Decision {
            place: module.place_of(function),
            function: None,
            subject,
            outcome: if verdict.removes() { "Deleted" } else { "Kept" }.into(),
            acted: verdict.removes(),
            reason: verdict.reason(),
        }));
    }
    let removed = || plan.iter().filter(|(_, verdict)| verdict.removes()).map(|(function, _)| function.global());
    let users = functions_naming(module, removed());
    remove(module, &plan);
    Ok(Effect::changed_if(removed().next().is_some(), Keeps::Nothing).only_in(users))
}
