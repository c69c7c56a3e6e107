//! Tidies control flow: folds branches whose way is known, deletes dead blocks and joins straight-line ones.

use rustc_hash::FxHashSet;

use crate::ir::{AttachmentKind, Block, Builder, Inst, IntPredicate, Md, Module, Op, Position, Type, Value};

/// Where a `br` or `switch` goes if its condition is this value. `None` unless that is an integer.
pub fn taken_target(module: &Module, branch: Inst, condition: Value) -> Option<Block> {
    module.big_int_value(condition)?;
    match (module[branch].op, module.operands(branch)) {
        (Op::Br, &[_, yes, no]) => if module.is_null(condition) { no } else { yes }.as_block(),
        (Op::Switch, &[_, default, ref cases @ ..]) => {
            cases.chunks(2).find(|case| case[0] == condition).map_or(default, |case| case[1]).as_block()
        }
        _ => None,
    }
}

/// Removes a phi's first edge from a block.
pub fn remove_edge(module: &mut Module, phi: Inst, from: Block) {
    if let Some(index) = module.phi_blocks(phi).iter().position(|&block| block == from) {
        module.remove_incoming(phi, index);
    }
}

/// Tells the phis of a block that one edge is gone, and deletes those that are left with no choice.
fn forget_predecessor(module: &mut Module, block: Block, from: Block) {
    for phi in module.phis(block).collect::<Vec<_>>() {
        remove_edge(module, phi, from);
        let mut inputs = module.operands(phi).iter().copied().filter(|&value| value != phi.into());
        let first = inputs.next();
        if inputs.all(|value| Some(value) == first) {
            let only = first.unwrap_or_else(|| module.poison(module.type_of(phi)));
            module.replace_all_uses(phi, only);
            module.erase(phi);
        }
    }
}

/// Makes a `br` or `switch` as simple as its condition and its targets allow.
pub fn fold_terminator(module: &mut Module, block: Block) {
    let Some(branch) = module.terminator(block) else { return };
    match (module[branch].op, module.operands(branch)) {
        (Op::Br, &[condition, yes, no]) => {
            let only = if yes == no { yes.as_block() } else { taken_target(module, branch, condition) };
            if let Some(target) = only {
                replace_by_jump(module, branch, target, &[AttachmentKind::LOOP, AttachmentKind::ANNOTATION]);
            }
        }
        (Op::Switch, _) => fold_switch(module, branch),
        _ => {}
    }
}

fn replace_by_jump(module: &mut Module, branch: Inst, target: Block, kept: &[AttachmentKind]) {
    let (block, mut dropped) = (module.block_of(branch), module.targets(branch).collect::<Vec<_>>());
    dropped.iter().position(|&other| other == target).map(|index| dropped.remove(index));
    dropped.into_iter().for_each(|other| forget_predecessor(module, other, block));
    let jump = Builder::before(module, branch).jump(target);
    kept.iter().for_each(|&kind| module.set_attachment(jump, kind, module.attachment(branch, kind)));
    module.erase(branch);
}

fn fold_switch(module: &mut Module, switch: Inst) {
    let block = module.block_of(switch);
    let default = module.targets(switch).next().expect("a switch has a default");
    let first = module.block_insts(default).find(|&inst| module[inst].op != Op::Phi);
    let default_is_dead = first.is_some_and(|inst| module[inst].op == Op::Unreachable);
    let mut only = module.targets(switch).take(1 + usize::from(default_is_dead)).last();
    let mut weights = Weights::of(module, switch);
    let mut case = 0;
    while let Some(&[value, target]) = module.operands(switch).get(2 + 2 * case..4 + 2 * case) {
        if value == module.operand(switch, 0) {
            break;
        }
        if target != default.into() {
            only = only.filter(|&only| target == only.into());
            case += 1;
            continue;
        }
        if let Some(weights) = &mut weights {
            weights.counts[0] += weights.counts.swap_remove(case + 1);
            weights.changed = true;
        }
        forget_predecessor(module, default, block);
        module.remove_switch_case(switch, case);
    }
    if let Some(target) = taken_target(module, switch, module.operand(switch, 0)).or(only) {
        return replace_by_jump(module, switch, target, &[]);
    }
    let mut branch = switch;
    if let &[condition, _, value, target] = module.operands(switch) {
        let mut builder = Builder::before(module, switch);
        let matches = builder.compare(Op::ICmp(IntPredicate::Eq), condition, value, "cond");
        branch = builder.inst(Op::Br, Type::VOID, &[matches, target, default.into()], "");
        let implicit = module.attachment(switch, AttachmentKind::MAKE_IMPLICIT);
        module.set_attachment(branch, AttachmentKind::MAKE_IMPLICIT, implicit);
        module.erase(switch);
        weights = weights.map(|old| Weights {
            header: old.header[..1].into(),
            counts: vec![old.counts[1], old.counts[0]],
            changed: true,
        });
    }
    if let Some(Weights { mut header, counts, changed: true }) = weights {
        header.extend(counts.into_iter().map(|count| module.md_int(Type::I32, count as i64)));
        let node = module.md_tuple(&header);
        module.set_attachment(branch, AttachmentKind::PROF, Some(node));
    }
}

/// The `branch_weights` of a switch: the default's, then each case's.
struct Weights {
    /// The strings before the numbers.
    header: Vec<Md>,
    counts: Vec<u64>,
    changed: bool,
}

impl Weights {
    fn of(module: &Module, switch: Inst) -> Option<Self> {
        let node = module.attachment(switch, AttachmentKind::PROF)?;
        let operands = module.md_operands(node);
        let header = operands.iter().flatten().copied().filter(|&md| module.md_as_string(md).is_some()).collect();
        let counts: Vec<_> = (0..operands.len()).filter_map(|index| module.md_uint_operand(node, index)).collect();
        (counts.len() == module.targets(switch).count()).then_some(Self { header, counts, changed: false })
    }
}

/// Deletes those of `blocks` that the first cannot reach.
pub fn erase_unreachable(module: &mut Module, blocks: &[Block]) {
    let (mut pending, mut reached) = (blocks[..1].to_vec(), FxHashSet::default());
    while let Some(block) = pending.pop() {
        if reached.insert(block) {
            pending.extend(module.successors(block));
        }
    }
    for &block in blocks.iter().filter(|block| !reached.contains(block)) {
        for successor in module.successors(block).collect::<Vec<_>>() {
            forget_predecessor(module, successor, block);
        }
        for inst in module.block_insts(block).filter(|&inst| module.is_used(inst)).collect::<Vec<_>>() {
            let poison = module.poison(module.type_of(inst));
            module.replace_all_uses(inst, poison);
        }
        module.erase_block(block);
    }
}

/// While a block ends in the only branch to another, joins that one onto it. A deleted block is left alone.
pub fn merge_successors(module: &mut Module, block: Block) {
    while let Some(jump) = module.terminator(block).filter(|&inst| module[inst].op == Op::Br) {
        let &[target] = module.operands(jump) else { return };
        let Some(next) = target.as_block().filter(|&next| next != block && module.has_one_use(next)) else { return };
        for phi in module.phis(next).collect::<Vec<_>>() {
            module.replace_all_uses(phi, module.operand(phi, 0));
            module.erase(phi);
        }
        absorb(module, next, Position::End(block));
        module.erase(jump);
    }
}

/// Moves a block's instructions and their debug records to a position, and deletes it. The block of that position
/// takes its place in branches and phis.
pub fn absorb(module: &mut Module, block: Block, position: Position) {
    module.replace_all_uses(block, module.block_at(position));
    if let Some(first) = module[block].first() {
        module.move_tail(first, position);
    }
    module.erase_block(block);
}
