//! `amdgpu-promote-alloca` and `amdgpu-promote-alloca-to-vector`: move private arrays out of scratch memory.
//!
//! An alloca becomes a *vector* in registers if its type and its uses allow that and the register budget has room.
//! Failing that, the first of the two passes gives it a variable in LDS, with one *copy* for each work-item. The
//! allocas that are used most, and deepest in loops, have the first claim on both budgets.
//!
//! The phases: find an alloca's uses (`uses`); see what each home would take (`vector`, `lds`) and what there is to
//! give (`budget`); share that out (`choose`); then rewrite (`to_vector`, `to_lds`). `plan` is the record of it all.

mod budget;
mod choose;
mod faults;
mod lds;
mod plan;
mod reinterpret;
#[cfg(test)]
mod tests;
mod to_lds;
mod to_vector;
mod uses;
mod vector;
mod words;

pub use plan::*;

use serde::{Deserialize, Serialize};

use super::{Context, Effect, PassResult};
use crate::Diagnostic;
use crate::analysis::{Keeps, Loops};
use crate::ir::{Function, Module};
use crate::target::Subtarget;
use budget::Limits;
use choose::Choice;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct AllocaOptions {
    /// `-disable-promote-alloca-to-vector`
    pub disable_vector: bool,
    /// `-disable-promote-alloca-to-lds`
    pub disable_lds: bool,
    /// `-amdgpu-promote-alloca-to-vector-limit`: bytes to use in place of the register file's, unless 0.
    pub vector_limit: u32,
    /// `-amdgpu-promote-alloca-to-vector-max-regs`, which overrides the function attribute of that name.
    pub max_registers: Option<u32>,
    /// `-amdgpu-promote-alloca-to-vector-vgpr-ratio`, which overrides the function attribute of that name.
    pub register_ratio: Option<u32>,
    /// `-promote-alloca-vector-loop-user-weight`
    pub loop_weight: u32,
}

impl Default for AllocaOptions {
    fn default() -> Self {
        Self {
            disable_vector: false,
            disable_lds: false,
            vector_limit: 0,
            max_registers: None,
            register_ratio: None,
            loop_weight: 4,
        }
    }
}

/// One run of the pass on one function.
#[derive(Clone, Copy)]
pub struct Promotion<'a> {
    pub function: Function,
    pub subtarget: Subtarget,
    pub options: &'a AllocaOptions,
    pub loops: &'a Loops,
    /// `false` for `amdgpu-promote-alloca-to-vector`.
    pub may_use_lds: bool,
    /// Whether to fill in [`Promoted::plans`].
    pub explains: bool,
}

#[derive(Default)]
pub struct Promoted {
    pub changed: bool,
    /// One for each alloca, in the function's order.
    pub plans: Vec<AllocaPlan>,
    pub faults: Vec<Fault>,
}

/// `amdgpu-promote-alloca`
pub fn run(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    run_in(module, function, context, true)
}

/// `amdgpu-promote-alloca-to-vector`
pub fn run_to_vector(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    run_in(module, function, context, false)
}

fn run_in(module: &mut Module, function: Function, context: &mut Context, may_use_lds: bool) -> PassResult {
    let promotion = Promotion {
        function,
        subtarget: context.target().subtarget(module, function),
        options: &context.options.alloca,
        loops: &context.analyses.of_function::<Loops>(module, function),
        may_use_lds,
        explains: context.products.plans.is_some(),
    };
    let promoted = promotion.run(module)?;
    context.products.diagnostics.extend(promoted.faults.into_iter().map(|fault| fault.diagnostic));
    if let Some(plans) = &mut context.products.plans {
        plans.allocas.extend(promoted.plans);
    }
    Ok(Effect::changed_if(promoted.changed, Keeps::ControlFlow))
}

impl Promotion<'_> {
    /// An error leaves the module as it was.
    pub fn run(&self, module: &mut Module) -> Result<Promoted, Diagnostic> {
        if !self.subtarget.has("promote-alloca") {
            return Ok(Promoted { plans: self.skip(module, Obstacle::FeatureOff), ..Promoted::default() });
        }
        let limits = Limits::of(module, self)?;
        let decisions = choose::decide(module, self, limits);
        // Rewriting renumbers the unnamed values, so the words come first.
        let mut plans = if self.explains { words::explain(module, self, &decisions) } else { Vec::new() };

        let mut promoted = Promoted::default();
        let mut vectors = to_vector::Rewriter::default();
        let mut variables = to_lds::Rewriter::new(self);
        for decision in &decisions {
            let plan = plans.get_mut(decision.position);
            let mut flaws = decision.flaws.clone();
            match &decision.choice {
                Choice::Vector { form, .. } => flaws.extend(vectors.promote(module, decision.alloca, form)),
                Choice::Lds { users, .. } => variables.promote(module, decision.alloca, users, plan),
                Choice::Scratch => {}
            }
            promoted.changed |= !matches!(decision.choice, Choice::Scratch);
            let faults: Vec<_> = flaws.iter().map(|flaw| flaw.describe(module, self.function)).collect();
            if let Some(plan) = plans.get_mut(decision.position) {
                plan.faults.clone_from(&faults);
            }
            promoted.faults.extend(faults);
        }
        variables.finish(module);
        Ok(Promoted { plans, ..promoted })
    }

    /// The plans for a function that the pass does not work on.
    pub fn skip(&self, module: &Module, obstacle: Obstacle) -> Vec<AllocaPlan> {
        if self.explains {
            words::explain(module, self, &choose::leave_all(module, self, obstacle))
        } else {
            Vec::new()
        }
    }
}
