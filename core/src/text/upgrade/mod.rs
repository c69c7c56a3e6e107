//! What `opt` changes in a module once it has parsed it.

use super::Notes;
use crate::ir::{Global, Module};
use crate::{Diagnostic, Place};

/// `undeclared` are the `@llvm.*` names that were used but never declared, in order of name.
pub(super) fn upgrade(
    _module: &mut Module,
    undeclared: &[(Global, Place)],
    _notes: &mut Notes,
) -> Result<(), Diagnostic> {
    undeclared.first().map_or(Ok(()), |&(_, place)| Err(Diagnostic::error("use of an undeclared intrinsic").at(place)))
}
