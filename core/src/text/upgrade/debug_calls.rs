//! Turns calls of `llvm.dbg.*` into debug records.

use super::calls::invalid_signature;
use super::declarations::{calls_to, not_a_callee};
use crate::Diagnostic;
use crate::ir::debug_info::{NodeKind, operation};
use crate::ir::*;

/// `llvm.dbg.addr`, which gives the address of the value that `llvm.dbg.value` would give.
const ADDRESS: &str = "llvm.dbg.addr";

/// Each intrinsic, its record, and how many of the record's operands are its arguments.
const INTRINSICS: [(&str, RecordKind, usize); 5] = [
    ("llvm.dbg.value", RecordKind::Value, 3),
    ("llvm.dbg.declare", RecordKind::Declare, 3),
    ("llvm.dbg.assign", RecordKind::Assign, 6),
    ("llvm.dbg.label", RecordKind::Label, 1),
    (ADDRESS, RecordKind::Value, 3),
];

pub fn is_debug_name(name: &[u8]) -> bool {
    INTRINSICS.iter().any(|(known, ..)| known.as_bytes() == name)
}

pub fn convert_to_records(module: &mut Module) -> Result<(), Diagnostic> {
    let declared = INTRINSICS.map(|(name, ..)| module.function_named(name).map(Value::from));
    if declared.iter().all(Option::is_none) {
        return Ok(());
    }
    let insts: Vec<_> = module.defined_functions().flat_map(|function| module.function_insts(function)).collect();
    let has_records = insts.iter().any(|&inst| !module.debug_records(inst).is_empty());
    // Records wait for the next real instruction, so that a long run of them moves only once.
    let mut waiting = Vec::new();
    for inst in insts {
        let Some(index) = module.callee(inst).and_then(|callee| declared.iter().position(|&f| f == Some(callee)))
        else {
            if !waiting.is_empty() {
                module.debug_records_mut(inst).append(&mut waiting);
            }
            continue;
        };
        let (name, kind, count) = INTRINSICS[index];
        if has_records {
            let message = "llvm.dbg intrinsic should not appear in a module using non-intrinsic debug info";
            return Err(Diagnostic::error(message).at(module[inst].place));
        }
        if module[inst].op.is_terminator() || module.is_used(inst) {
            return Err(invalid_signature(name).at(module[inst].place));
        }
        waiting.extend(record_for(module, inst, kind, count, name == ADDRESS));
        module.erase(inst);
    }
    for global in declared.into_iter().flatten().filter_map(Value::as_global) {
        calls_to(module, global).ok_or_else(|| not_a_callee(module.place_of(global)))?;
        module.erase_global(global);
    }
    Ok(())
}

fn record_for(module: &mut Module, call: Inst, kind: RecordKind, count: usize, deref: bool) -> Option<DebugRecord> {
    let mut args = module.call_args(call).to_vec();
    // `llvm.dbg.value` once had an offset. Only zero has a meaning today.
    if kind == RecordKind::Value && args.len() == 4 && !module.is_null(args.remove(1)) {
        return None;
    }
    // An empty node stands for whatever is missing, and the verifier then finds the debug info broken.
    let missing = module.md_tuple(&[]);
    let given = (0..count).map(|index| module.value_as_md(*args.get(index)?)).chain([module[call].debug_loc]);
    let mut record = DebugRecord { kind, operands: given.map(|operand| operand.unwrap_or(missing)).collect() };
    if deref && module.node_kind(record.operands[2]) == Some(NodeKind::Expression) {
        record.operands[2] = dereferenced(module, record.operands[2]);
    }
    Some(record)
}

/// Adds `DW_OP_deref` in front of the operations that must come last.
fn dereferenced(module: &mut Module, expression: Md) -> Md {
    let mut elements = module.md_numbers(expression).to_vec();
    let is_last = |step: &[u64]| matches!(step[0], operation::STACK_VALUE | operation::FRAGMENT);
    let end = operation::split(&elements).take_while(|step| !is_last(step)).map(<[u64]>::len).sum();
    elements.insert(end, operation::DEREF);
    module.md_node(NodeKind::Expression, &[], &elements)
}
