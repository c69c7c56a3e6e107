//! `amdgpu-lower-module-lds`: gives LDS variables addresses that functions can find.
//!
//! Only a kernel allocates LDS, yet any function may name a variable in it. The pass packs variables
//! into a *module struct* at address 0 and a *kernel struct* after it, and dynamic LDS follows both.
//! A variable whose address differs between kernels is looked up in a table, by *kernel ID*.
//!
//! The phases: super-align the variables and turn constants built on them into instructions; choose
//! each variable's strategy (`choose`); lay out each kernel's frame (`frames`); then carry out that
//! plan (`rewrite`, with `refine` and `tables`).

mod choose;
mod frames;
mod plan;
mod refine;
mod refusals;
mod rewrite;
mod tables;
mod words;

#[cfg(test)]
mod property_tests;
#[cfg(test)]
mod tests;

pub use plan::*;

use super::util::expand_constants::expand_constant_users;
use super::{Context, Effect, PassOptions, PassResult};
use crate::Diagnostic;
use crate::analysis::{CallGraph, Keeps, Reach, lds};
use crate::ir::{Align, Function, Global, Module};

/// The pass as a manager runs it.
pub fn run(module: &mut Module, context: &mut Context) -> PassResult {
    let purpose = if context.products.lds_plans.is_some() { Purpose::OutputAndPlan } else { Purpose::Output };
    let plan = lower_for(purpose, module, None, context.options)?;
    // LLVM's pass reports a change whether or not it made one, and so preserves nothing.
    let effect = Effect { changed: plan.changed, ..Effect::changed_if(true, Keeps::Nothing) };
    context.products.diagnostics.extend(plan.llvm_crashes.iter().cloned());
    if let Some(plans) = &mut context.products.lds_plans {
        plans.push(plan);
    }
    Ok(effect)
}

/// What the pass is run for, so that it can leave out the rest.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    OutputAndPlan,
    Output,
    Report,
    /// The offset table gets one row, as its contents grow with kernels times variables.
    Sizes,
}

impl Purpose {
    /// Whether the plan gets its reasons and its rows of the table.
    pub fn explains(self) -> bool {
        matches!(self, Self::OutputAndPlan | Self::Report)
    }

    /// Alias scopes change no size, and take most of a large struct's time.
    fn needs_scopes(self) -> bool {
        matches!(self, Self::OutputAndPlan | Self::Output)
    }
}

/// `calls` is the module's call graph, if the caller has it already. After a refusal the module is valid, but may be
/// super-aligned and expanded.
pub fn lower_for(
    purpose: Purpose,
    module: &mut Module,
    calls: Option<&CallGraph>,
    options: &PassOptions,
) -> Result<LdsPlan, Diagnostic> {
    let variables: Vec<_> = lds::variables(module).collect();
    let declared_aligns: Vec<_> = variables.iter().map(|&variable| lds::align(module, variable)).collect();
    let mut changed = false;
    if options.super_align_lds {
        variables.iter().for_each(|&variable| changed |= super_align(module, variable));
    }
    changed |= !expand_lds_constants(module).is_empty();

    let calls = if let Some(calls) = calls { calls } else { &CallGraph::new(module) };
    let mut reach = Reach::new(module, calls, variables);
    let mut plan = choose::choose_strategies(module, &mut reach, &declared_aligns, options.lds_strategy, purpose)?;
    if !plan.already_lowered {
        frames::lay_out(module, &reach, &mut plan, purpose)?;
        plan.llvm_crashes = rewrite::carry_out(module, calls, &reach, &plan, purpose);
    }

    for (&variable, entry) in reach.variables.iter().zip(&mut plan.variables) {
        entry.erased = lds::is_lowerable(module, variable) && erase_if_unused(module, variable);
        changed |= entry.erased;
    }
    plan.changed = changed || !plan.structs.is_empty() || plan.kernels.iter().any(|kernel| kernel.id.is_some());
    Ok(plan)
}

/// Gives the functions that it changed.
fn expand_lds_constants(module: &mut Module) -> Vec<Function> {
    let lowerable: Vec<_> = lds::variables(module).filter(|&variable| lds::is_lowerable(module, variable)).collect();
    expand_constant_users(module, &lowerable)
}

/// The first steps, which `amdgpu-lower-exec-sync` shares. Gives the functions in which constants became
/// instructions, then which kernel needs which variable, unless the module is already lowered.
pub(super) fn unplaced_uses(module: &mut Module) -> Result<(Vec<Function>, Option<Reach>), Diagnostic> {
    let expanded = expand_lds_constants(module);
    let mut reach = Reach::new(module, &CallGraph::new(module), lds::variables(module).collect());
    choose::exclude(module, &mut reach);
    Ok((expanded, (!choose::is_already_lowered(module, &reach)?).then_some(reach)))
}

/// Aligns a variable for the widest load that fits it, of up to 16 bytes. Says whether that changed it.
fn super_align(module: &mut Module, variable: Global) -> bool {
    let wanted = Align::at_least(lds::size(module, variable).clamp(1, 16));
    let is_free = !module.is_declaration(variable) && !lds::is_absolute(module, variable);
    let raises = is_free && wanted > lds::align(module, variable);
    if raises {
        module[variable].align = Some(wanted);
    }
    raises
}

fn erase_if_unused(module: &mut Module, variable: Global) -> bool {
    module.remove_dead_constant_users(variable);
    let is_unused = !module.is_used(variable);
    if is_unused {
        module.erase_global(variable);
    }
    is_unused
}
