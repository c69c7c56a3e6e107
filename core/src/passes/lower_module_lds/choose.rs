//! Chooses how each variable is lowered, and says why.

use std::cmp::Reverse;

use super::words::spelled;
use super::{KernelPlan, LdsPlan, Lowering, Purpose, Strategy, VariablePlan, refusals};
use crate::Diagnostic;
use crate::analysis::{Reach, lds};
use crate::ir::{Align, Global, Module};

/// Starts the plan. Drops from `reach` the variables that the pass leaves alone.
pub(super) fn choose_strategies(
    module: &Module,
    reach: &mut Reach,
    declared_aligns: &[Align],
    strategy: Strategy,
    purpose: Purpose,
) -> Result<LdsPlan, Diagnostic> {
    let mut plan = describe(module, reach, declared_aligns, strategy);
    let exclusions = exclude(module, reach);
    plan.already_lowered = is_already_lowered(module, reach)?;

    let is_shared = |&index: &usize| exclusions[index].is_none() && plan.variables[index].reached_by.len() > 1;
    let mut shared: Vec<_> = (0..plan.variables.len()).filter(is_shared).filter(|_| !plan.already_lowered).collect();
    if strategy == Strategy::Hybrid {
        plan.hybrid_root = shared.into_iter().max_by_key(|&index| {
            let variable = &plan.variables[index];
            (variable.reached_by.len(), Reverse(variable.size), module.name(reach.variables[index]))
        });
    } else if strategy == Strategy::Kernel {
        shared.retain(|&index| plan.variables[index].size > 0);
        if !shared.is_empty() {
            return Err(refusals::shared_under_kernel_strategy(&plan, &shared));
        }
    }

    for (index, &variable) in reach.variables.iter().enumerate() {
        let (lowering, why) = match exclusions[index] {
            Some(reason) => (Lowering::Untouched, Why::Fixed(reason)),
            None => choose(module, &plan, index, variable),
        };
        let reason = if purpose.explains() { why.sentence(&plan, index) } else { String::new() };
        (plan.variables[index].lowering, plan.variables[index].reason) = (lowering, reason);
    }
    if plan.already_lowered {
        plan.kernels.clear();
        plan.variables.iter_mut().for_each(|variable| (variable.used_by, variable.reached_by) = (vec![], vec![]));
    }
    Ok(plan)
}

/// A plan that holds the facts, and no choice yet.
fn describe(module: &Module, reach: &Reach, declared_aligns: &[Align], strategy: Strategy) -> LdsPlan {
    let named = reach.variables.iter().zip(spelled(module, reach.variables.iter().copied()));
    let variables = named.zip(declared_aligns).map(|((&variable, name), declared)| VariablePlan {
        name,
        place: module[variable].place,
        size: lds::size(module, variable),
        declared_align: declared.bytes(),
        align: lds::align(module, variable).bytes(),
        lowering: Lowering::Untouched,
        reason: String::new(),
        used_by: Vec::new(),
        reached_by: Vec::new(),
        erased: false,
    });
    let mut plan = LdsPlan { strategy, variables: variables.collect(), ..LdsPlan::default() };
    let names = spelled(module, reach.kernels.iter().map(|entry| entry.kernel.global()));
    for (index, (entry, name)) in reach.kernels.iter().zip(names).enumerate() {
        plan.kernels.push(KernelPlan { name, place: module.place_of(entry.kernel), ..KernelPlan::default() });
        entry.direct.iter().for_each(|&variable| plan.variables[variable].used_by.push(index));
        entry.indirect.iter().for_each(|&variable| plan.variables[variable].reached_by.push(index));
    }
    plan
}

/// Drops from the kernels' lists each variable that the pass never moves, and says for each variable why.
pub(super) fn exclude(module: &Module, reach: &mut Reach) -> Vec<Option<&'static str>> {
    let exclusions: Vec<_> = reach.variables.iter().map(|&variable| exclusion(module, variable)).collect();
    for kernel in &mut reach.kernels {
        kernel.direct.retain(|&variable| exclusions[variable].is_none());
        kernel.indirect.retain(|&variable| exclusions[variable].is_none());
    }
    exclusions
}

/// Why the pass never moves this variable, whoever uses it.
fn exclusion(module: &Module, variable: Global) -> Option<&'static str> {
    if lds::is_lowerable(module, variable) {
        let is_placed_barrier = lds::is_named_barrier(module, variable) && lds::is_absolute(module, variable);
        is_placed_barrier.then_some("It is a named barrier that has its ID already.")
    } else if lds::is_initialized(module, variable) {
        Some("It has an initializer, which LDS cannot hold, so it is left for the back end to refuse.")
    } else {
        Some("It is a constant with no contents, so it is left for the optimiser to remove.")
    }
}

/// Whether the variables that kernels need all have addresses. It is an error if only some do.
pub(super) fn is_already_lowered(module: &Module, reach: &Reach) -> Result<bool, Diagnostic> {
    if !reach.variables.iter().any(|&variable| lds::is_absolute(module, variable)) {
        return Ok(false);
    }
    let is_barrier: Vec<_> = reach.variables.iter().map(|&variable| lds::is_named_barrier(module, variable)).collect();
    let (mut placed, mut unplaced) = (Vec::new(), Vec::new());
    for (kernel, entry) in reach.kernels.iter().enumerate() {
        for &variable in entry.direct.iter().chain(&entry.indirect) {
            // Lowering leaves a kernel's own uses of dynamic LDS as they are, so those prove nothing.
            let may_remain = lds::size(module, reach.variables[variable]) == 0 && !entry.direct.is_empty();
            if !may_remain && !is_barrier[variable] {
                let side =
                    if lds::is_absolute(module, reach.variables[variable]) { &mut placed } else { &mut unplaced };
                side.push((kernel, variable));
            }
        }
    }
    if placed.is_empty() || unplaced.is_empty() {
        Ok(!placed.is_empty())
    } else {
        let plan = describe(module, reach, &vec![Align::ONE; reach.variables.len()], Strategy::default());
        Err(refusals::mixed_addresses(&plan, &placed, &unplaced))
    }
}

fn choose(module: &Module, plan: &LdsPlan, index: usize, global: Global) -> (Lowering, Why) {
    let variable = &plan.variables[index];
    let is_needed = !variable.used_by.is_empty() || !variable.reached_by.is_empty();
    let untouched = |reason| (Lowering::Untouched, Why::Fixed(reason));
    if !module.is_used(global) {
        untouched("Nothing uses it, so it is erased.")
    } else if lds::is_absolute(module, global) && (plan.already_lowered || variable.reached_by.is_empty()) {
        untouched("It has an absolute address already.")
    } else if !is_needed {
        untouched("No kernel in this module reaches a use of it, so none allocates it.")
    } else if plan.already_lowered {
        untouched("The module is already lowered, so it is left for the back end to place.")
    } else if variable.reached_by.is_empty() {
        if variable.size == 0 { (Lowering::Dynamic, Why::OnlyKernelsSizeIt) } else { (Lowering::Direct, Why::NoCall) }
    } else {
        choose_for_calls(plan, index)
    }
}

/// For a variable that some kernel reaches through a call.
fn choose_for_calls(plan: &LdsPlan, index: usize) -> (Lowering, Why) {
    let VariablePlan { size, reached_by, .. } = &plan.variables[index];
    let root = plan.hybrid_root.map(|root| &plan.variables[root]);
    let (lowering, rule) = match (plan.strategy, root) {
        _ if *size == 0 => (Lowering::Dynamic, "it is sized at launch, so a table gives its start in each kernel"),
        (Strategy::Module, _) => (Lowering::Module, "the module strategy puts all such variables in one struct"),
        (Strategy::Table, _) => (Lowering::Table, "the table strategy looks up all such variables"),
        (Strategy::Hybrid, Some(_)) if plan.hybrid_root == Some(index) => (
            Lowering::Module,
            "it is the module struct's root: the one that most kernels reach, and the smallest of those",
        ),
        (Strategy::Hybrid, Some(root)) if *reached_by == root.reached_by => return (Lowering::Module, Why::LikeRoot),
        (Strategy::Hybrid, Some(_)) if reached_by.len() > 1 => return (Lowering::Table, Why::UnlikeRoot),
        _ => (Lowering::Kernel, "no other kernel reaches it, so functions address that kernel's struct"),
    };
    (lowering, Why::Called(rule))
}

/// A reason that is not yet put into words.
enum Why {
    Fixed(&'static str),
    OnlyKernelsSizeIt,
    NoCall,
    Called(&'static str),
    LikeRoot,
    UnlikeRoot,
}

impl Why {
    fn sentence(self, plan: &LdsPlan, index: usize) -> String {
        let users = || plan.kernel_names(&plan.variables[index].used_by);
        let root = plan.hybrid_root.map_or("", |root| &plan.variables[root].name);
        let rule = match self {
            Self::Fixed(reason) => return reason.into(),
            Self::OnlyKernelsSizeIt => {
                return format!("It is sized at launch, and the back end places it for its uses in {}.", users());
            }
            Self::NoCall => {
                // Most variables have this reason and one kernel, so that case builds no list.
                let users = match plan.variables[index].used_by[..] {
                    [only] => ["@", &plan.kernels[only].name],
                    _ => ["", &users()],
                };
                return [
                    "No kernel reaches it through a call, so its uses in ",
                    users[0],
                    users[1],
                    " need no strategy.",
                ]
                .concat();
            }
            Self::Called(rule) => rule,
            Self::LikeRoot => &format!("the same kernels reach the root @{root}, so it joins the module struct"),
            Self::UnlikeRoot => &format!("the root @{root} has other kernels, so the module struct would waste space"),
        };
        format!("Calls from {} reach it, and {rule}.", plan.kernel_names(&plan.variables[index].reached_by))
    }
}
