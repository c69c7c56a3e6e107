//! What to tell the user where LLVM 22 goes wrong.

use super::{Fault, FaultKind};
use crate::Diagnostic;
use crate::ir::{Function, Inst, Module};

/// A fault that is not in words yet. Its instruction may have been erased since.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Flaw {
    pub kind: FaultKind,
    pub inst: Inst,
}

impl Flaw {
    pub fn describe(&self, module: &Module, function: Function) -> Fault {
        let crash = || Diagnostic::llvm_crash("its alloca promotion builds invalid IR");
        const NO_VECTOR: &str = "pass -disable-promote-alloca-to-vector";
        let (warning, cause, remedy) = match self.kind {
            FaultKind::DroppedOffset => (
                Diagnostic::warning("LLVM 22 drops this pointer's offset when it moves the array to LDS"),
                "it rebuilds the call with the start of the array as its pointer, so the wrong bytes are meant",
                "call the intrinsic on the alloca and add the offset afterwards, or pass -disable-promote-alloca-to-lds",
            ),
            FaultKind::SizeWraps => (
                Diagnostic::warning("LLVM 22 moves an alloca to LDS that cannot fit there"),
                "it works out the size of all the work-items' copies in 32 bits, and that wraps round",
                "keep an array of this size in global memory",
            ),
            FaultKind::InvalidCast => {
                (crash(), "it casts between types that no one cast joins; the IR shown is valid instead", NO_VECTOR)
            }
            FaultKind::MixedIndexTypes => (
                crash(),
                "it mixes an i32 index with a constant of the data layout's index width; the IR shown is valid instead",
                "remove the module's `target datalayout`, so that private pointers have 32 bits",
            ),
            FaultKind::DeletedValue => (
                crash(),
                "it deletes this load, then uses it as an index or a stored vector; the IR shown is valid instead",
                NO_VECTOR,
            ),
            FaultKind::RetypedPointer => (
                crash(),
                "it makes this an LDS pointer and leaves its users as they were; the IR shown keeps the alloca instead",
                "pass -disable-promote-alloca-to-lds",
            ),
        };
        let diagnostic = warning
            .at(module[self.inst].place.or(module.place_of(function)))
            .because(format!("in @{}, {cause}", module.name_text(function)))
            .remedy(remedy);
        Fault { kind: self.kind, diagnostic }
    }
}
