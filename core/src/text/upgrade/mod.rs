//! What LLVM 22 changes in a module after parsing it, and what we change so that the output of
//! other releases keeps its meaning. The steps run in LLVM's order, which shows in the output.

mod arm_flags;
mod calls;
mod debug_calls;
mod declarations;
mod metadata;
mod module_flags;
mod nvvm_annotations;
mod other_releases;
mod rules;
#[cfg(test)]
mod tests;

use super::Notes;
use crate::ir::{Global, Module};
use crate::{Diagnostic, Place};

/// `undeclared` are the `@llvm.*` names that the text uses but never declares, in order of name.
pub(super) fn upgrade(
    module: &mut Module,
    undeclared: &[(Global, Place)],
    notes: &mut Notes,
) -> Result<(), Diagnostic> {
    declarations::declare_missing(module, undeclared, notes)?;
    metadata::upgrade_tbaa_tags(module);
    debug_calls::convert_to_records(module)?;
    declarations::upgrade_all(module, notes)?;
    metadata::drop_old_debug_info(module, notes);
    module_flags::upgrade(module);
    nvvm_annotations::upgrade(module);
    metadata::trim_objective_c_sections(module);
    arm_flags::copy_to_functions(module);
    other_releases::translate(module, notes);
    Ok(())
}
