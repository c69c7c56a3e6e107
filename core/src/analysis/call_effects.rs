//! What a call may do to memory, going by attributes alone.

use crate::ir::{AttrKind, AttrSlot, Inst, MemoryEffects, Module, Value};

/// Operand bundles that do not let a call write to memory.
const HARMLESS_BUNDLES: [&str; 6] = ["deopt", "funclet", "ptrauth", "kcfi", "convergencectrl", "deactivation-symbol"];

/// The call's `memory` attribute and its callee's each rule out effects.
pub fn call_effects(module: &Module, call: Inst) -> MemoryEffects {
    let effects = |owner: Value| module.int_attr(module.attrs(owner, AttrSlot::Function), AttrKind::Memory);
    let is_harmless = |(tag, _)| HARMLESS_BUNDLES.iter().any(|known| module[tag] == *known.as_bytes());
    let callee = module.callee(call).filter(|&callee| module.as_function(callee).is_some());
    let of_callee = callee.filter(|_| module.call_bundles(call).all(is_harmless)).and_then(effects);
    MemoryEffects(effects(call.into()).unwrap_or(u64::MAX) & of_callee.unwrap_or(u64::MAX))
}
