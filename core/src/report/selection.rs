//! The LDS that instruction selection meets in a function, in the order in which it meets it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::OptLevel;
use super::backend::Build;
use super::live_code::{self, Sight};
use crate::analysis::lds;
use crate::ir::{AttrKind, Dominators, Function, Global, Inst, Module, Op, Value, ValueKind};

/// Folds what `llc` would, in a function where that may free some LDS.
pub fn prepare(build: &mut Build, function: Function) {
    if names_lds(&build.module, function) {
        let sight = sight(build, function);
        live_code::fold(&mut build.module, function, sight);
    }
}

/// Each LDS variable or alias that live code names, with its first use. The LDS pass's own structs are left out.
///
/// Blocks are selected in reverse post-order. Within a block, the back end meets the last new name first.
pub fn lds_in(build: &Build, function: Function, scratch: &mut Dominators) -> Vec<(Global, Inst)> {
    let module = &build.module;
    if !names_lds(module, function) {
        return Vec::new();
    }
    scratch.recompute(module, function);
    let live = live_code::live_insts(module, function, scratch, sight(build, function));
    // A block computes the constants that its successors' phis take from it.
    let mut for_phis = FxHashMap::<_, Vec<_>>::default();
    for phi in module.blocks(function).flat_map(|block| module.phis(block)).filter(|&phi| live.contains(phi)) {
        for (value, block) in module.incoming(phi).filter(|&(value, _)| may_hold_lds(module, value)) {
            for_phis.entry(block).or_default().push((value, phi));
        }
    }
    let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), Vec::new());
    for block in scratch.reverse_post_order() {
        let block_start = found.len();
        let users = module.block_insts(block).filter(|&inst| module[inst].op != Op::Phi && live.contains(inst));
        let own = users.flat_map(|inst| live_code::inputs(module, scratch, inst).into_iter().map(move |it| (it, inst)));
        for (input, inst) in own.chain(for_phis.remove(&block).unwrap_or_default()) {
            pending.push(input);
            while let Some(value) = pending.pop() {
                match value.as_global() {
                    _ if !may_hold_lds(module, value) || !seen.insert(value) => {}
                    Some(global) => found.push((global, inst)),
                    None => pending.extend(module.operands(value).iter().rev()),
                }
            }
        }
        found[block_start..].reverse();
    }
    found
}

fn sight(build: &Build, function: Function) -> Sight {
    let is_exempt = build.module.function_has(function, AttrKind::OptimizeNone);
    if build.level == OptLevel::O0 || is_exempt { Sight::Block } else { Sight::Function }
}

fn names_lds(module: &Module, function: Function) -> bool {
    module
        .function_insts(function)
        .any(|inst| module.operands(inst).iter().any(|&operand| may_hold_lds(module, operand)))
}

/// Whether it is a constant that may hold the address of LDS, other than what the LDS pass has made and placed.
fn may_hold_lds(module: &Module, value: Value) -> bool {
    match value.kind() {
        ValueKind::Global(global) => {
            lds::is_lds(module, global) && (module[global].place.is_some() || !lds::is_absolute(module, global))
        }
        // Aggregates may share parts at any depth, so they are entered only by a walk that remembers.
        ValueKind::Const(_) if module.op_of(value).is_none() => !module.operands(value).is_empty(),
        ValueKind::Const(_) => module.operands(value).iter().any(|&part| may_hold_lds(module, part)),
        _ => false,
    }
}
