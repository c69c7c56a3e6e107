//! Says in LLVM 22's terms what later releases say differently, where LLVM 22 would lose it.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::Diagnostic;
use crate::ir::debug_info::{NodeKind, tag};
use crate::ir::*;
use crate::text::Notes;

const UNIFORM: &str = "uniform-work-group-size";

pub fn translate(module: &mut Module, notes: &mut Notes) {
    move_retained_nodes_to_units(module, notes);
    spell_out_uniform_work_groups(module, notes);
}

/// From LLVM 23 on, the attribute has no value. LLVM 22 accepts that, but reads it as false.
///
/// Only a module that shows its release in some other way is changed. Any other prints as `opt-22` prints it.
fn spell_out_uniform_work_groups(module: &mut Module, notes: &mut Notes) {
    if module.find_symbol(UNIFORM).is_none() {
        return;
    }
    let is_bare =
        |&owner: &Value| module.find_string_attr(module.attrs(owner, AttrSlot::Function), UNIFORM) == Some(b"");
    let mut owners: Vec<_> = module.functions().map(Value::from).filter(is_bare).collect();
    let Some(place) = owners.first().map(|&function| module.place_of(function)) else { return };
    if !notes.met_other_release() && clang_release(module).is_none_or(|release| release <= 22) {
        let note = Diagnostic::note(format!("LLVM 22 reads \"{UNIFORM}\" without a value as false"));
        return notes.push(note.at(place).remedy(format!("write \"{UNIFORM}\"=\"true\" for what later releases mean")));
    }
    let insts = module.defined_functions().flat_map(|function| module.function_insts(function));
    owners.extend(insts.map(Value::from).filter(is_bare));
    let uniform = module.string_attr(UNIFORM, "true");
    owners.into_iter().for_each(|owner| module.add_attrs(owner, AttrSlot::Function, &[uniform]));
    notes.other_release(place, &format!("`\"{UNIFORM}\"` without a value"));
}

/// The latest major version of clang that `!llvm.ident` names.
fn clang_release(module: &Module) -> Option<u32> {
    let release = |&ident: &Md| {
        let text = std::str::from_utf8(module.md_as_string(module.md_operand(ident, 0)?)?).ok()?;
        text.split_once("clang version ")?.1.split('.').next()?.parse().ok()
    };
    module.named_nodes("llvm.ident").iter().filter_map(release).max()
}

/// From LLVM 23 on, a function retains its own static variables and local types. LLVM 22 lists them
/// in the compile unit, and drops all debug info if it finds them in a function.
fn move_retained_nodes_to_units(module: &mut Module, notes: &mut Notes) {
    if module.named_nodes("llvm.dbg.cu").is_empty() {
        return;
    }
    let mut moved = BTreeMap::<(Md, &str), Vec<Md>>::new();
    for subprogram in module.all_metadata() {
        let is_distinct = |md, kind| module.as_node(md).is_some_and(|node| node.kind == kind && node.distinct);
        if !is_distinct(subprogram, NodeKind::Subprogram) {
            continue;
        }
        let unit = module.di_operand(subprogram, "unit").filter(|&unit| is_distinct(unit, NodeKind::CompileUnit));
        let (Some(unit), mut kept) = (unit, list(module, subprogram, "retainedNodes")) else { continue };
        let count = kept.len();
        kept.retain(|&node| {
            unit_field(module, node).map(|field| moved.entry((unit, field)).or_default().push(node)).is_none()
        });
        if kept.len() < count {
            set_list(module, subprogram, "retainedNodes", &kept);
        }
    }
    if !moved.is_empty() {
        let place = module.defined_functions().find_map(|function| module.place_of(function));
        notes.other_release(place, "static variables and local types in `retainedNodes`");
    }
    for ((unit, field), nodes) in moved {
        let mut seen = FxHashSet::default();
        let nodes: Vec<_> =
            list(module, unit, field).into_iter().chain(nodes).filter(|&node| seen.insert(node)).collect();
        set_list(module, unit, field, &nodes);
    }
}

/// The list of a compile unit in which LLVM 22 keeps this node, if it is one that later releases move.
fn unit_field(module: &Module, node: Md) -> Option<&'static str> {
    let (field, scoped) = match module.node_kind(node)? {
        NodeKind::GlobalVariableExpression => ("globals", module.di_operand(node, "var")?),
        NodeKind::CompositeType if module.di_number(node, "tag") == tag::ENUMERATION_TYPE => ("enums", node),
        NodeKind::CompositeType | NodeKind::DerivedType => ("retainedTypes", node),
        _ => return None,
    };
    let scope = module.node_kind(module.di_operand(scoped, "scope")?)?;
    matches!(scope, NodeKind::Subprogram | NodeKind::LexicalBlock | NodeKind::LexicalBlockFile).then_some(field)
}

fn list(module: &Module, node: Md, field: &str) -> Vec<Md> {
    module.di_operand(node, field).iter().flat_map(|&list| module.md_operands(list)).flatten().copied().collect()
}

/// Changes a distinct node in place.
fn set_list(module: &mut Module, node: Md, field: &str, items: &[Md]) {
    let Some(kind) = module.node_kind(node) else { return };
    let Some(slot) = kind.field(field).and_then(|(_, field)| field.slot).map(usize::from) else { return };
    let (mut operands, numbers) = (module.md_operands(node).to_vec(), module.md_numbers(node).to_vec());
    operands.resize(operands.len().max(slot + 1), None);
    operands[slot] = Some(module.md_tuple(items));
    module.define_node(node, kind, true, &operands, &numbers);
}
