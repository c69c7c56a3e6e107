//! Convergence control tokens: where they may be made, and who may take them.

use super::{Check, locate};
use crate::ir::*;

const PREFIX: &str = "llvm.experimental.convergence.";

/// `entry`, `anchor` or `loop`, for a call that makes a token.
fn control_kind(module: &Module, inst: Inst) -> Option<&'static str> {
    module.called_intrinsic(inst)?.name().strip_prefix(PREFIX)
}

fn control_bundles(module: &Module, inst: Inst) -> impl Iterator<Item = &[Value]> {
    module.call_bundles(inst).filter(|&(tag, _)| module[tag] == *b"convergencectrl").map(|(_, inputs)| inputs)
}

fn is_convergent(module: &Module, call: Inst) -> bool {
    module.call_attr(call, AttrSlot::Function, AttrKind::Convergent).is_some()
}

pub fn check_bundle(module: &Module, call: Inst) -> Check {
    let mut bundles = control_bundles(module, call);
    let Some(inputs) = bundles.next() else { return Ok(()) };
    ensure!(bundles.next().is_none(), "The 'convergencectrl' bundle can occur at most once on a call");
    let is_one_token = matches!(*inputs, [token] if module.type_of(token) == Type::TOKEN);
    ensure!(is_one_token, "The 'convergencectrl' bundle requires exactly one token use.");
    ensure!(
        inputs[0].as_inst().is_some_and(|source| control_kind(module, source).is_some()),
        "Convergence control tokens can only be produced by calls to the convergence control intrinsics."
    );
    Ok(())
}

/// Only a module that declares one of the intrinsics can break these rules.
pub fn check_module(module: &Module) -> Check {
    if !module.functions().any(|function| module.name(function).starts_with(PREFIX.as_bytes())) {
        return Ok(());
    }
    for function in module.defined_functions() {
        let mut function_is_controlled = None;
        for block in module.blocks(function) {
            let calls = module.block_insts(block).filter(|&inst| module.as_call(inst).is_some());
            for (position, call) in calls.filter(|&call| is_convergent(module, call)).enumerate() {
                check_convergent_call(module, function, call, position == 0, &mut function_is_controlled)
                    .map_err(locate(module, call))?;
            }
        }
    }
    Ok(())
}

fn check_convergent_call(
    module: &Module,
    function: Function,
    call: Inst,
    is_first_in_block: bool,
    function_is_controlled: &mut Option<bool>,
) -> Check {
    let (kind, has_token) = (control_kind(module, call), control_bundles(module, call).next().is_some());
    if kind == Some("loop") {
        ensure!(has_token, "Loop intrinsic must have a convergencectrl token operand.");
        ensure!(
            is_first_in_block,
            "Loop intrinsic cannot be preceded by a convergent operation in the same basic block."
        );
    } else if kind.is_some() {
        ensure!(!has_token, "Entry or anchor intrinsic cannot have a convergencectrl token operand.");
    }
    if kind == Some("entry") {
        let in_convergent = module.has_attr(module.function_attrs(function), AttrKind::Convergent);
        ensure!(in_convergent, "Entry intrinsic can occur only in a convergent function.");
        ensure!(
            module[call].block() == module.entry_block(function),
            "Entry intrinsic can occur only in the entry block."
        );
        ensure!(
            is_first_in_block,
            "Entry intrinsic cannot be preceded by a convergent operation in the same basic block."
        );
    }
    let is_controlled = kind.is_some() || has_token;
    ensure!(
        *function_is_controlled.get_or_insert(is_controlled) == is_controlled,
        "Cannot mix controlled and uncontrolled convergence in the same function."
    );
    Ok(())
}
