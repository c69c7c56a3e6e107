//! Passes on to loads, stores and calls what a field's place tells about them.

use crate::ir::{Align, AttrKind, AttrSlot, CastOp, Inst, MemoryEffects, Module, Op, Use};
use crate::passes::util::alias_scopes::{AliasScopes, Domains};

/// LLVM follows a pointer through this many instructions, counting the access.
const MAX_DEPTH: u32 = 5;

/// Operand bundles that are known not to read memory.
const INERT_BUNDLES: [&[u8]; 4] = [b"ptrauth", b"kcfi", b"convergencectrl", b"deactivation-symbol"];

/// What is known of a pointer into a struct's field.
pub(super) struct Pointee {
    pub(super) align: Align,
    pub(super) domains: Domains,
    /// Which of each domain's scopes is the field's.
    pub(super) scope: u32,
}

/// Raises the alignment of the accesses that `slot` leads to, and records their alias scopes.
pub(super) fn refine(module: &mut Module, scopes: &mut AliasScopes, slot: Use, pointee: &Pointee) {
    let mut pending = smallvec::SmallVec::<[_; 8]>::from_elem((slot, pointee.align, 1), 1);
    while let Some((slot, align, depth)) = pending.pop() {
        let Some(user) = module.user(slot).as_inst() else { continue };
        if touches_memory(module, user) {
            scopes.record(user, pointee.domains.clone(), pointee.scope);
        }
        let is_address = module[user].op.pointer_index() == Some(module.operand_index(slot));
        if let Some(access) = module[user].op.access_mut().filter(|_| is_address) {
            access.align = access.align.max(align);
        }
        let derived = match module[user].op {
            _ if depth == MAX_DEPTH => continue,
            Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast) => align,
            Op::Gep(_) => module.gep_constant_offset(user).map_or(Align::ONE, |offset| align.at_offset(offset as u64)),
            _ => continue,
        };
        pending.extend(module.uses(user).map(|slot| (slot, derived, depth + 1)));
    }
}

fn touches_memory(module: &Module, inst: Inst) -> bool {
    match module[inst].op {
        Op::Call(_) => call_touches_memory(module, inst),
        Op::VaArg | Op::CatchPad => true,
        op => op.access().is_some(),
    }
}

/// The call's `memory` attribute narrows the callee's, which an operand bundle widens.
fn call_touches_memory(module: &Module, call: Inst) -> bool {
    let effects =
        |owner| module.int_attr(module.attrs(owner, AttrSlot::Function), AttrKind::Memory).unwrap_or(u64::MAX);
    let bundles_read = module.called_intrinsic_name(call) != "llvm.assume"
        && module.call_bundles(call).any(|(tag, _)| !INERT_BUNDLES.contains(&&module[tag]));
    let callee = module.callee(call).filter(|&callee| module.as_function(callee).is_some() && !bundles_read);
    MemoryEffects(effects(call.into()) & callee.map_or(u64::MAX, effects)).may_access()
}
