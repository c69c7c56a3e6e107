//! The LDS that instruction selection meets in a function, in the order in which it meets it.

use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Block, Dominators, Function, Global, Inst, Module, Op, Value, ValueKind};
use crate::target::address_space::LOCAL;

/// Selection makes no code for the pointer that one of these is given.
const MARKERS: [&str; 3] = ["llvm.invariant.start", "llvm.invariant.end", "llvm.objectsize"];

/// Each LDS variable or alias that live code names, with its first use.
///
/// Blocks are selected in reverse post-order. Within a block, the back end meets the last new name first.
pub fn lds_in(module: &Module, function: Function, scratch: &mut Dominators) -> Vec<(Global, Inst)> {
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let (mut for_phis, mut pending) = (phi_constants(module, function), Vec::new());
    scratch.recompute(module, function);
    for block in scratch.reverse_post_order() {
        let block_start = found.len();
        let live = live_constants(module, block);
        for (constant, inst) in live.into_iter().chain(for_phis.remove(&block).unwrap_or_default()) {
            pending.push(constant);
            while let Some(value) = pending.pop() {
                match value.as_global() {
                    _ if !seen.insert(value) => {}
                    Some(global) if module.address_space_of(global) == Some(LOCAL) => found.push((global, inst)),
                    Some(_) => {}
                    None => pending.extend(module.operands(value).iter().rev().filter(|part| part.is_constant())),
                }
            }
        }
        found[block_start..].reverse();
    }
    found
}

/// Whether it is a constant that is, or may hold, the address of LDS.
fn may_name_lds(module: &Module, value: Value) -> bool {
    match value.kind() {
        ValueKind::Global(global) => module.address_space_of(global) == Some(LOCAL),
        ValueKind::Const(_) => !module.operands(value).is_empty(),
        _ => false,
    }
}

/// The constants that a block's live instructions name, in order.
fn live_constants(module: &Module, block: Block) -> Vec<(Value, Inst)> {
    let names_lds = |inst| module.operands(inst).iter().any(|&operand| may_name_lds(module, operand));
    let Some(first) = module.block_insts(block).find(|&inst| names_lds(inst)) else { return Vec::new() };
    let (mut dead, mut constants) = (FxHashSet::default(), Vec::new());
    for inst in successors(module[block].last(), |&inst| module[inst].previous().filter(|_| inst != first)) {
        let op = module[inst].op;
        let has_effect = op.is_terminator()
            || matches!(op, Op::Call(_) | Op::Store(_))
            || op.access().is_some_and(|access| !access.is_simple());
        let is_marker = module.called_intrinsic(inst).is_some_and(|intrinsic| MARKERS.contains(&intrinsic.name()));
        if is_marker || (!has_effect && module.users(inst).all(|user| dead.contains(&user))) {
            dead.insert(Value::from(inst));
        } else if !matches!(op, Op::Phi) {
            // An operand bundle, such as the LDS pass's "ExplicitUse", makes no code.
            let operands = if module.as_call(inst).is_some() { module.call_args(inst) } else { module.operands(inst) };
            let named = operands.iter().rev().filter(|&&value| may_name_lds(module, value));
            constants.extend(named.map(|&value| (value, inst)));
        }
    }
    constants.reverse();
    constants
}

/// The constants that each block has to compute for its successors' phis.
fn phi_constants(module: &Module, function: Function) -> FxHashMap<Block, Vec<(Value, Inst)>> {
    let mut constants = FxHashMap::<_, Vec<_>>::default();
    for phi in module.blocks(function).flat_map(|block| module.phis(block)).filter(|&phi| module.is_used(phi)) {
        for (value, block) in module.incoming(phi).filter(|&(value, _)| may_name_lds(module, value)) {
            constants.entry(block).or_default().push((value, phi));
        }
    }
    constants
}
