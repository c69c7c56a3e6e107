//! `infer-address-spaces`: makes accesses through flat pointers name the address space that they really touch.
//!
//! An *address expression* is a flat pointer whose origin can be followed: a cast, an offset, a choice between
//! pointers, or a value that the target knows to be global. Its *twin* is the same address in a specific space.
//!
//! `expressions` finds them, `infer` gives each a space, `plan` puts that into words, `twins` builds the twins, and
//! `redirect` moves each use over.

mod assumptions;
mod expressions;
mod infer;
mod plan;
mod redirect;
#[cfg(test)]
mod tests;
mod twins;

pub use plan::FlatAccess;

use super::{Context, Effect, PassResult};
use crate::Diagnostic;
use crate::analysis::{ASSUMPTIONS, Keeps};
use crate::ir::{CallConv, Dominators, Function, Module};
use crate::target::{Arch, Triple};
use assumptions::Assumptions;
use infer::Inference;

pub fn run(module: &mut Module, function: Function, context: &mut Context) -> PassResult {
    context.analyses.get(&ASSUMPTIONS, module, Some(function));
    if ["nvptx", "spirv"].iter().any(|arch| module.triple.starts_with(arch)) {
        let refusal = Diagnostic::error(format!("infer-address-spaces is not supported for {}", module.triple));
        return Err(refusal.because("Wavepass knows only the address spaces of AMDGPU"));
    }
    if Triple::new(&module.triple).arch() != Arch::Amdgcn {
        return Ok(Effect::none());
    }
    let products = &mut *context.products;
    if is_graphics(module[function].convention) {
        products.plans.iter_mut().for_each(|plans| plans.flat_accesses.extend(plan::explain(module, function, None)));
        return Ok(Effect::none());
    }

    // LLVM uses a dominator tree only if an earlier pass has left one.
    let dominators = context.analyses.cached::<Dominators>(function);
    let assumptions = Assumptions::new(module, function, dominators.as_deref());
    let inference = Inference::new(module, function, expressions::collect(module, function), &assumptions);
    if let Some(plans) = &mut products.plans {
        plans.flat_accesses.extend(plan::explain(module, function, Some(&inference)));
    }
    let twins = twins::build(module, function, &inference, &mut products.diagnostics);
    let changed = !twins.is_empty();
    if changed {
        redirect::redirect_uses(module, function, &inference.order, twins);
    }
    Ok(Effect::changed_if(changed, Keeps::ControlFlow))
}

/// For these the target says that there is no flat address space.
fn is_graphics(convention: CallConv) -> bool {
    (convention.is_entry_point() && !convention.is_kernel())
        || convention.is_chain()
        || matches!(convention, CallConv::AMDGPU_GFX | CallConv::AMDGPU_GFX_WHOLE_WAVE)
}
