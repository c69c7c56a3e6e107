//! The code that is left when `llc` allocates LDS. A variable that only the rest names takes no room.
//!
//! At -O2 its passes simplify a function and delete what is dead. At -O0 only instruction selection does, and that
//! sees one block at a time. Memory that is written and never read stays at both levels.

use std::iter::successors;

use smallvec::SmallVec;

use crate::analysis::{TargetLibrary, call_effects};
use crate::ir::{Block, Dominators, Function, Inst, IntPredicate, LocalMap, Module, Op, Value};
use crate::passes::util::control_flow::fold_terminator;
use crate::passes::util::dead_code::is_removable;
use crate::passes::util::simplify::{simplify, simplify_inst};

/// Selection makes no code for the operands of these.
const MARKERS: [&str; 4] = ["llvm.assume", "llvm.invariant.start", "llvm.invariant.end", "llvm.objectsize"];

/// A compared address is traced through no more offsets than this.
const MAX_OFFSETS: usize = 6;

/// A plain use is looked for among no more instructions than this.
const MAX_PLAIN_STEPS: usize = 16;

/// How much of a function `llc` looks at together.
#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    Block,
    Function,
}

/// Whether it has an effect, or leads to one through offsets, casts and loads alone.
pub fn is_plainly_live(module: &Module, dominators: &Dominators, start: Inst, sight: Sight) -> bool {
    let mut pending = SmallVec::<[_; 8]>::from_elem(start, 1);
    for _ in 0..MAX_PLAIN_STEPS {
        let Some(inst) = pending.pop() else { break };
        match module[inst].op {
            _ if !dominators.is_reachable(module.block_of(inst)) => {}
            op if op.access().is_some() && has_effect(module, inst, sight) => return true,
            Op::Gep(_) | Op::Cast(_) | Op::Load(_) => pending.extend(module.users(inst).filter_map(Value::as_inst)),
            _ => {}
        }
    }
    false
}

/// Whether some branch shows at a glance which way it goes.
pub fn has_settled_branch(module: &mut Module, dominators: &Dominators) -> bool {
    dominators.reverse_post_order().any(|block| {
        let Some(branch) = module.terminator(block) else { return false };
        let (Op::Br | Op::Switch, &[condition, _, ..]) = (module[branch].op, module.operands(branch)) else {
            return false;
        };
        condition.as_inst().and_then(|inst| simplify_inst(module, inst)).unwrap_or(condition).is_constant()
    })
}

/// Puts each value that is known in the place of its instruction, and folds the branches that this settles.
pub fn fold(module: &mut Module, dominators: &Dominators, sight: Sight) {
    for block in dominators.reverse_post_order() {
        for inst in module.block_insts(block).filter(|&inst| module.is_used(inst)).collect::<Vec<_>>() {
            let known = match sight {
                Sight::Function => simplify_inst(module, inst),
                Sight::Block => known_within_block(module, inst),
            };
            known.into_iter().for_each(|value| module.replace_all_uses(inst, value));
        }
        if sight == Sight::Function {
            fold_terminator(module, block);
        }
    }
}

/// Selection knows the rules of numbers, and little of how addresses are ordered.
fn known_within_block(module: &mut Module, inst: Inst) -> Option<Value> {
    let (op, operands) = (module[inst].op, SmallVec::<[_; 4]>::from_slice(module.operands(inst)));
    let is_in_sight = |value: Value| value.as_inst().is_none_or(|other| is_local(module, other, module.block_of(inst)));
    let may_fold = match (op, &operands[..]) {
        (Op::ICmp(_), &[left, right]) if module.address_space_of(left).is_some() => {
            left == right || module.is_null(right)
        }
        _ => matches!(op, Op::Binary(_) | Op::ICmp(_) | Op::Select),
    };
    if !may_fold || !operands.iter().copied().chain(module.users(inst)).all(is_in_sight) {
        return None;
    }
    simplify(module, op, module.type_of(inst), &operands)
}

/// Whether it is selected with this block. The work of a phi is done in the blocks before.
fn is_local(module: &Module, inst: Inst, block: Block) -> bool {
    module[inst].block() == Some(block) && module[inst].op != Op::Phi
}

/// The instructions that have an effect, and those that they need.
pub fn live_insts(module: &Module, function: Function, dominators: &Dominators, sight: Sight) -> LocalMap<()> {
    let mut pending = Vec::new();
    for block in dominators.reverse_post_order() {
        let leaves_block = |inst: Inst| {
            let mut users = module.users(inst).filter_map(Value::as_inst);
            users.any(|user| !is_local(module, user, block) && dominators.is_reachable(module.block_of(user)))
        };
        let is_kept = |inst| sight == Sight::Block && (leaves_block(inst) || is_used_phi(module, inst));
        pending.extend(module.block_insts(block).filter(|&inst| has_effect(module, inst, sight) || is_kept(inst)));
    }
    let mut live = LocalMap::for_insts(module, function);
    pending.iter().for_each(|&inst| _ = live.insert(inst, ()));
    while let Some(inst) = pending.pop() {
        let needed = inputs(module, dominators, inst).into_iter().filter_map(Value::as_inst);
        pending.extend(needed.filter(|&input| live.insert(input, ())));
    }
    live
}

fn is_used_phi(module: &Module, inst: Inst) -> bool {
    module[inst].op == Op::Phi && module.is_used(inst)
}

fn has_effect(module: &Module, inst: Inst, sight: Sight) -> bool {
    match (module[inst].op, module.called_intrinsic_name(inst)) {
        (Op::Store(access), _) if access.is_simple() => !stores_nothing_new(module, inst),
        (Op::Load(access), _) if sight == Sight::Block => !access.is_simple(),
        (Op::Call(_), "") if sight == Sight::Block => true,
        (_, name @ ("llvm.memset" | "llvm.memcpy" | "llvm.memmove")) => {
            let &[_, source, length, is_volatile] = module.call_args(inst) else { return true };
            let is_idle = module.is_null(length) || (name == "llvm.memset" && module.is_undefined(source));
            !(is_idle && module.is_null(is_volatile))
        }
        _ => !is_removable(module, inst, &TargetLibrary::NONE),
    }
}

/// Whether it stores no bytes, undefined ones, or those that were just read from the same address.
fn stores_nothing_new(module: &Module, store: Inst) -> bool {
    let [value, address] = [0, 1].map(|index| module.operand(store, index));
    let leaves_memory = |&inst: &Inst| match module[inst].op {
        Op::Load(access) => access.is_simple(),
        Op::Call(_) => !call_effects(module, inst).may_write(),
        op => op.access().is_none() && !matches!(op, Op::Fence(..)),
    };
    let is_reloaded = value.as_inst().is_some_and(|load| {
        let earlier = successors(module[store].previous(), |&inst| module[inst].previous());
        module.accessed_pointer(load) == Some(address) && earlier.take_while(leaves_memory).any(|inst| inst == load)
    });
    is_reloaded || module.is_undefined(value) || module.types.alloc_size(module.type_of(value)) == 0
}

/// The values that the instruction's machine code reads.
pub fn inputs(module: &Module, dominators: &Dominators, inst: Inst) -> SmallVec<[Value; 4]> {
    match (module[inst].op, module.operands(inst)) {
        (Op::Phi, _) => {
            module.incoming(inst).filter(|edge| dominators.is_reachable(edge.1)).map(|edge| edge.0).collect()
        }
        (Op::Call(_), _) if MARKERS.contains(&module.called_intrinsic_name(inst)) => SmallVec::new(),
        // An operand bundle, such as the LDS pass's "ExplicitUse", makes no code.
        (Op::Call(_), _) => module.call_args(inst).iter().copied().chain(module.callee(inst)).collect(),
        (Op::ICmp(IntPredicate::Eq | IntPredicate::Ne), both @ &[left, right]) => {
            without_shared_base(module, left, right).unwrap_or_else(|| both.into())
        }
        (_, operands) => operands.into(),
    }
}

/// The indices of two addresses that are tested for equality, if the base that both add them to drops out.
fn without_shared_base(module: &Module, left: Value, right: Value) -> Option<SmallVec<[Value; 4]>> {
    let [(our_base, ours), (their_base, theirs)] = [left, right].map(|address| split_address(module, address));
    let variables = |indices: &[Value]| indices.iter().filter(|index| !index.is_constant()).count();
    // Selection solves `@v + i == @v`, but not `@v + i + j == @v`.
    let is_solved = !matches!((variables(&ours), variables(&theirs)), (0, 2..) | (2.., 0));
    (our_base == their_base && is_solved).then(|| ours.into_iter().chain(theirs).collect())
}

/// The pointer that an address is counted from, and the indices that are added to it.
fn split_address(module: &Module, mut address: Value) -> (Value, SmallVec<[Value; 4]>) {
    let mut indices = SmallVec::new();
    for _ in 0..MAX_OFFSETS {
        let (Some(Op::Gep(_)), [base, own @ ..]) = (module.op_of(address), module.operands(address)) else { break };
        indices.extend_from_slice(own);
        address = *base;
    }
    (address, indices)
}
