//! What became of each call and each marked function, and why, as plain data for the views.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::obstacles::{self, Obstacle};
use super::{Site, is_marked};
use crate::Place;
use crate::ir::{Function, Inst, Module};
use crate::passes::{Decides, Decision};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InlineDecision {
    /// Without the `@`.
    pub callee: String,
    /// `None` if the decision is about the callee's own definition, and not about a call.
    pub caller: Option<String>,
    /// The call or the definition. A copy of a call has the place of the original.
    pub place: Option<Place>,
    pub fate: Fate,
    /// One sentence that says why.
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Inlined,
    CallKept,
    FunctionErased,
    FunctionKept,
}

impl Decides for InlineDecision {
    fn decisions(&self) -> Vec<Decision> {
        let (outcome, acted) = match self.fate {
            Fate::Inlined => ("Inlined", true),
            Fate::CallKept => ("Not inlined", false),
            Fate::FunctionErased => ("Deleted", true),
            Fate::FunctionKept => ("Not deleted", false),
        };
        let subject = format!("{}@{}", if self.caller.is_some() { "call to " } else { "" }, self.callee);
        let (function, reason) = (self.caller.clone(), self.reason.clone());
        vec![Decision { place: self.place, function, subject, outcome: outcome.into(), acted, reason }]
    }
}

/// Adds to a plan, if anybody will read it.
pub(super) struct Recorder<'a>(pub Option<&'a mut Vec<InlineDecision>>);

impl Recorder<'_> {
    fn add(&mut self, module: &Module, callee: Function, call: Option<Inst>, fate: Fate, reason: &str) {
        let Some(plan) = &mut self.0 else { return };
        plan.push(InlineDecision {
            callee: module.name_text(callee).into(),
            caller: call.and_then(|call| module.owner(call)).map(|caller| module.name_text(caller).into()),
            place: call.map_or(module.place_of(callee), |call| module[call].place),
            fate,
            reason: reason.into(),
        });
    }

    pub fn inlined(&mut self, module: &Module, Site { call, callee, .. }: Site) {
        let reason = if is_marked(module, callee) {
            "The callee is marked alwaysinline."
        } else {
            "The call is marked alwaysinline."
        };
        self.add(module, callee, Some(call), Fate::Inlined, reason);
    }

    pub fn erased(&mut self, module: &Module, function: Function) {
        let reason = "It is marked alwaysinline, nothing uses it now, and its linkage lets it go.";
        self.add(module, function, None, Fate::FunctionErased, reason);
    }

    /// Explains each call to a defined or marked function, and each marked definition, that is still there.
    pub fn what_remains(&mut self, module: &Module, unfit: &FxHashMap<Function, Obstacle>) {
        if self.0.is_none() {
            return;
        }
        for caller in module.defined_functions() {
            if is_marked(module, caller) {
                let reason = match unfit.get(&caller) {
                    Some(obstacle) => &obstacle.words(),
                    None if !module[caller.global()].linkage.is_discardable_if_unused() => {
                        "Its linkage lets other modules use it."
                    }
                    None if module[caller.global()].comdat.is_some() && !module.is_used(caller) => {
                        "Another member of its comdat stays."
                    }
                    None => "Something still used it once its calls were inlined.",
                };
                self.add(module, caller, None, Fate::FunctionKept, reason);
            }
            for call in module.function_insts(caller) {
                let Some(callee) = module.callee(call).and_then(|callee| module.as_function(callee)) else { continue };
                let obstacle = match obstacles::in_request(module, call) {
                    Some(_) if module.is_declaration(callee.global()) => continue,
                    None if module.is_declaration(callee.global()) => Some(Obstacle::NoBody),
                    None => unfit
                        .get(&callee)
                        .copied()
                        .or_else(|| obstacles::at_site(module, Site { call, caller, callee })),
                    found => found,
                };
                self.add(module, callee, Some(call), Fate::CallKept, &obstacle.unwrap_or(Obstacle::TooLate).words());
            }
        }
    }
}

impl Obstacle {
    fn words(self) -> String {
        match self {
            Self::OtherSignature => "The call's type differs from the callee's.",
            Self::NotMarked => "Neither the call nor the callee is marked alwaysinline.",
            Self::Forbidden => "The call is marked noinline.",
            Self::NoBody => "The callee has no body in this module.",
            Self::Coroutine => "The callee is a coroutine that has not been split yet.",
            Self::IndirectBranch => "The callee holds an indirectbr.",
            Self::BlockAddress => "The address of one of the callee's blocks is taken.",
            Self::Recursive => "The callee calls itself.",
            Self::ReturnsTwice => "The callee calls a returns_twice function, and is not one itself.",
            Self::Intrinsic(name) => return format!("The callee calls {name}, which needs a frame of its own."),
            Self::CallBr => "LLVM inlines no callbr.",
            Self::Bundle => "The call has an operand bundle that LLVM cannot inline through.",
            Self::NoConvergenceToken => "The callee uses convergence tokens, and the call passes none.",
            Self::OtherCollector => "The caller and the callee name different garbage collectors.",
            Self::OtherPersonality => "The caller and the callee have different personality functions.",
            Self::TooLate => "The call became direct only after the pass had dealt with its callee.",
        }
        .into()
    }
}
