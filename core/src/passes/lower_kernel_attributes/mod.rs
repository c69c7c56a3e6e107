//! `amdgpu-lower-kernel-attributes`: folds the loads by which a kernel asks about its launch.
//!
//! The runtime describes a launch in the *dispatch packet*, and from code object version 5 on in the *implicit
//! arguments*. A function's `!reqd_work_group_size`, `"uniform-work-group-size"` and `"amdgpu-max-num-workgroups"`
//! each promise something about those fields.
//!
//! For each call that yields the base pointer, `survey` finds the loads and what stands in the way of each,
//! `rewrite` applies the promises, and `plan` puts what happened into words.

mod plan;
mod promises;
mod rewrite;
mod survey;

pub use plan::{Fate, LaunchLoad};
pub use survey::Source;

use super::{Context, Effect, PassResult};
use crate::analysis::Keeps;
use crate::ir::{Function, Inst, Module, Value};
use crate::target::code_object_version;
use promises::Promises;
use rewrite::Rewriter;

/// The pass as the new manager runs it.
pub fn run_on_function(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    lower(module, context, |module, base| {
        module.function_insts(function).filter(|&inst| module.called_function(inst) == Some(base)).collect()
    })
}

/// The pass as the legacy manager runs it. Being a module pass, it is not kept from `optnone` functions.
pub fn run_on_module(module: &mut Module, context: &mut Context) -> PassResult {
    lower(module, context, |module, base| {
        module
            .users(base)
            .filter_map(Value::as_inst)
            .filter(|&inst| module.called_function(inst) == Some(base))
            .collect()
    })
}

fn lower(module: &mut Module, context: &mut Context, calls_of: impl Fn(&Module, Function) -> Vec<Inst>) -> PassResult {
    let version = code_object_version(module);
    let calls = |module: &Module, source: Source| {
        module.function_named(source.intrinsic()).map(|base| calls_of(module, base)).unwrap_or_default()
    };
    let (source, ignored) = match version {
        ..5 => (Source::DispatchPacket, Source::ImplicitArguments),
        _ => (Source::ImplicitArguments, Source::DispatchPacket),
    };
    let products = &mut *context.products;
    let mut loads = Vec::new();
    if products.plans.is_some() {
        loads.extend(calls(module, ignored).into_iter().flat_map(|call| survey::loads_from(module, call, ignored)));
    }
    let calls = calls(module, source);
    let mut rewriter = Rewriter::new(module, &mut products.diagnostics);
    for call in calls {
        let promises = Promises::of(rewriter.module, call)?;
        let found = survey::loads_from(rewriter.module, call, source);
        rewriter.apply(call, source, &found, &promises);
        loads.extend(found);
    }
    let Rewriter { rewrites, changed, reported, .. } = rewriter;
    if let Some(plans) = &mut products.plans {
        crate::sort::by_key(&mut loads, |load| load.inst);
        let explain = |load: &survey::Load| plan::explain(module, load, rewrites.get(&load.inst), source, version);
        plans.launch_loads.extend(loads.iter().map(explain));
    }
    Ok(Effect { changed, ..Effect::changed_if(reported, Keeps::ControlFlow) })
}

#[cfg(test)]
mod tests;
