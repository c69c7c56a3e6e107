//! The LDS that instruction selection meets in a function, in the order in which it meets it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::OptLevel;
use super::backend::Build;
use super::live_code::{self, Sight};
use crate::analysis::lds;
use crate::ir::{AttrKind, Block, Dominators, Function, Global, Inst, Module, Op, Value, ValueKind};

/// Each LDS variable or alias that live code names, with its first use. The LDS pass's own structs are left out.
pub type Selected = Vec<(Global, Inst)>;

/// It may simplify the function on the way, as `llc` does.
pub fn select(build: &mut Build, function: Function) -> Selected {
    let module = &mut build.module;
    let naming = naming_insts(module, function);
    if naming.is_empty() {
        return Vec::new();
    }
    let is_optimised = build.level > OptLevel::O0 && !module.function_has(function, AttrKind::OptimizeNone);
    let sight = if is_optimised { Sight::Function } else { Sight::Block };
    let mut dominators = Dominators::new(module, function);

    // Nearly always each first use is plain to see, and that spares simplifying the whole function.
    let all = in_order(module, &dominators, &naming);
    let is_plain = all.iter().all(|&(_, inst)| live_code::is_plainly_live(module, &dominators, inst, sight));
    if is_plain && (sight == Sight::Block || !live_code::has_settled_branch(module, &dominators)) {
        return all;
    }
    live_code::fold(module, &dominators, sight);
    dominators.recompute(module, function);
    let live = live_code::live_insts(module, function, &dominators, sight);
    let mut naming = naming_insts(module, function);
    naming.retain(|&inst| live.contains(inst));
    in_order(module, &dominators, &naming)
}

fn naming_insts(module: &Module, function: Function) -> Vec<Inst> {
    let names_lds = |&inst: &Inst| module.operands(inst).iter().any(|&operand| may_hold_lds(module, operand));
    module.function_insts(function).filter(names_lds).collect()
}

/// Blocks are selected in reverse post-order. Within a block, the back end meets the last new name first.
fn in_order(module: &Module, dominators: &Dominators, insts: &[Inst]) -> Selected {
    // After its own instructions, a block computes the constants that its successors' phis take from it.
    let mut by_block = FxHashMap::<Block, [Vec<(Value, Inst)>; 2]>::default();
    for &inst in insts {
        if module[inst].op == Op::Phi {
            module.incoming(inst).for_each(|(value, from)| by_block.entry(from).or_default()[1].push((value, inst)));
        } else {
            let inputs = live_code::inputs(module, dominators, inst).into_iter().map(|value| (value, inst));
            by_block.entry(module.block_of(inst)).or_default()[0].extend(inputs);
        }
    }
    let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), Vec::new());
    for named in dominators.reverse_post_order().filter_map(|block| by_block.get(&block)) {
        let block_start = found.len();
        for &(input, inst) in named.iter().flatten() {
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
