//! Checks that a module is well formed, so that passes may rely on it.
//!
//! It stops at the first fault, and refuses nothing that LLVM 22 accepts. Shared things, such as
//! constants, attribute lists and metadata nodes, are checked once however often they are used.

#[macro_use]
mod fault;

mod amdgpu;
mod attachments;
mod attributes;
mod calls;
mod constants;
mod control_flow;
mod convergence;
mod debug_info;
mod exceptions;
mod function_attributes;
mod functions;
mod globals;
mod intrinsics;
mod memory;
mod named_metadata;
mod operands;
mod operations;
#[cfg(test)]
mod tests;

pub use debug_info::check_debug_info;
use fault::{Check, locate};

use crate::Diagnostic;
use crate::ir::{Dominators, Function, Inst, Module, SideTable};

/// Checks everything but debug info, which [`check_debug_info`] does.
pub fn verify(module: &Module) -> Result<(), Diagnostic> {
    verify_changes(module, &|_| true)
}

/// As [`verify`], but of the functions' bodies it reads only those that have changed since they passed.
pub fn verify_changes(module: &Module, has_changed: &dyn Fn(Function) -> bool) -> Result<(), Diagnostic> {
    Verifier::new(module).check_module(has_changed).map_err(|fault| *fault)
}

/// Checks one function's header and body, and nothing else in the module.
pub fn verify_function(module: &Module, function: Function) -> Result<(), Diagnostic> {
    let mut verifier = Verifier::new(module);
    let header = verifier.check_global(function.global()).map_err(locate(module, function));
    header.and_then(|()| verifier.check_body(function)).map_err(|fault| *fault)
}

/// Verifies a module that was just read. As in `opt`, broken debug info is not refused but
/// stripped, and the result is then a warning that says why.
pub fn verify_input(module: &mut Module) -> Result<Option<Diagnostic>, Diagnostic> {
    verify(module)?;
    let Err(fault) = check_debug_info(module) else { return Ok(None) };
    module.strip_debug_info();
    // Other metadata may still hold on to the broken node.
    check_debug_info(module)?;
    let cause = format!("{}\n{}", fault.message, fault.cause.unwrap_or_default());
    let warning = Diagnostic::warning(format!("ignoring invalid debug info in {}", module.id));
    Ok(Some(warning.at(fault.place).because(cause.trim_end())))
}

struct Verifier<'m> {
    module: &'m Module,
    is_amdgpu: bool,
    /// Those of the function being checked.
    dominators: Dominators,
    /// The instructions checked so far. They are met in program order.
    passed: SideTable<Inst, bool>,
    attachments: attachments::Checked,
    attributes: attributes::Checked,
    constants: constants::Checked,
    edges: control_flow::Edges,
    intrinsics: intrinsics::Checked,
    type_contents: memory::TypeContents,
}

impl<'m> Verifier<'m> {
    fn new(module: &'m Module) -> Self {
        Self {
            module,
            is_amdgpu: module.triple.starts_with("amdgcn") || module.triple.starts_with("r600"),
            dominators: Dominators::default(),
            passed: SideTable::default(),
            attachments: Default::default(),
            attributes: Default::default(),
            constants: Default::default(),
            edges: Default::default(),
            intrinsics: Default::default(),
            type_contents: Default::default(),
        }
    }

    fn check_module(&mut self, has_changed: &dyn Fn(Function) -> bool) -> Check {
        let module = self.module;
        for global in module.globals() {
            self.check_global(global).map_err(locate(module, global))?;
        }
        self.check_alias_chains()?;
        for function in module.defined_functions().filter(|&function| has_changed(function)) {
            self.check_body(function)?;
        }
        self.check_unplaced_instructions()?;
        convergence::check_module(module)?;
        named_metadata::check_module(module)
    }
}
