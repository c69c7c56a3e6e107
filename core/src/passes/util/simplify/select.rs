//! Operations that pick one of the values that they are given: `select`, `extractvalue` and `insertvalue`.

use super::compare::{Comparison, facts, implies};
use super::{is_never_poison, operands_of, operation};
use crate::ir::{Flags, Inst, IntPredicate, Module, Numbers, Op, Value};

/// A field is traced through no more instructions than this, as unreachable code may hold a cycle of them.
const MAX_TRACE: usize = 1 << 14;

pub(super) fn select(module: &mut Module, condition: Value, yes: Value, no: Value, depth: u32) -> Option<Value> {
    let ty = module.type_of(yes);
    if module.is_poison(condition) {
        return Some(module.poison(ty));
    }
    if module.is_undefined(condition) {
        return Some(if no.is_constant() { no } else { yes });
    }
    let may_become = |arm, other| module.is_poison(arm) || (module.is_undefined(arm) && is_never_poison(module, other));
    if module.is_all_ones(condition) {
        return Some(yes);
    }
    if module.is_null(condition) || yes == no || may_become(yes, no) {
        return Some(no);
    }
    if may_become(no, yes) {
        return Some(yes);
    }
    if module.type_of(condition) == ty {
        // In each arm the condition's own value is known.
        let [on, off] = [-1, 0].map(|bit| module.const_int(ty, bit));
        match (if yes == condition { on } else { yes }, if no == condition { off } else { no }) {
            (yes, no) if (yes, no) == (on, off) => return Some(condition),
            (yes, no) if yes == no => return Some(yes),
            _ => {}
        }
    }
    let Comparison { predicate, left, right } = Comparison::of(module, condition)?;
    let (when_equal, otherwise) = match predicate {
        IntPredicate::Eq => (yes, no),
        IntPredicate::Ne => (no, yes),
        _ => return None,
    };
    // Equal pointers may still point into different objects.
    if module.types.is_ptr_or_vector(module.type_of(left)) && !module.is_null(right) {
        return None;
    }
    let agree = [(left, right), (right, left)].into_iter().filter(|(old, _)| !old.is_constant()).any(|(old, new)| {
        let special = substituted(module, when_equal, old, new, true, depth).unwrap_or(when_equal);
        special == substituted(module, otherwise, old, new, false, depth).unwrap_or(otherwise)
    });
    agree.then_some(otherwise)
}

/// What a value simplifies to where `old` equals `new`. Unless it `may_refine`, the result is no less poisonous.
fn substituted(
    module: &mut Module,
    value: Value,
    old: Value,
    new: Value,
    may_refine: bool,
    depth: u32,
) -> Option<Value> {
    if value == old {
        return Some(new);
    }
    let (op, ty, depth) = (module[value.as_inst()?].op, module.type_of(value), depth.checked_sub(1)?);
    if !matches!(op, Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::Select | Op::Gep(_)) || module.types.is_vector(ty)
    {
        return None;
    }
    let mut operands = module.operands(value).to_vec();
    operands
        .iter_mut()
        .for_each(|part| *part = substituted(module, *part, old, new, may_refine, depth).unwrap_or(*part));
    if operands == module.operands(value) {
        return None;
    }
    let is_exact = match (op, &operands[..]) {
        (Op::Binary(op), &[left, right]) if !op.is_float() => {
            let identity = module.binary_identity(op, ty);
            identity == Some(right) || (op.is_commutative() && identity == Some(left)) || (left == new && right == new)
        }
        _ => false,
    };
    let folds =
        operands.iter().all(|part| part.is_constant()) && super::poison::makes_no_poison(module, value.as_inst()?);
    (may_refine || is_exact || folds).then(|| operation(module, op, Flags::empty(), ty, &operands, depth))?
}

/// A comparison or a select that the branch into its block has settled.
pub(super) fn under_branch(module: &mut Module, inst: Inst) -> Option<Value> {
    let is_select = module[inst].op == Op::Select;
    let asked = if is_select { module.operand(inst, 0) } else { inst.into() };
    let (block, question) = (module[inst].block()?, Comparison::of(module, asked));
    let from =
        module.predecessors(block).next().filter(|_| module.has_one_use(block) && (is_select || question.is_some()))?;
    let [condition, yes, _] = operands_of(module, module.terminator(from)?.into(), Op::Br)?;
    let holds = yes == block.into();
    let stated = facts(module, condition, holds).into_iter().find(|fact| fact.0 == asked).map(|fact| fact.1);
    let outcome = stated.or_else(|| implies(module, condition, holds, question?))?;
    Some(if is_select {
        module.operand(inst, if outcome { 1 } else { 2 })
    } else {
        module.const_int(module.type_of(inst), outcome.into())
    })
}

pub(super) fn extract_value(module: &Module, mut aggregate: Value, path: Numbers) -> Option<Value> {
    for _ in 0..MAX_TRACE {
        let Op::InsertValue(written) = module.op_of(aggregate)? else { return None };
        if module[path].iter().zip(&module[written]).all(|(ours, theirs)| ours == theirs) {
            return (path == written).then(|| module.operand(aggregate, 1));
        }
        aggregate = module.operand(aggregate, 0);
    }
    None
}

pub(super) fn insert_value(module: &Module, aggregate: Value, element: Value, path: Numbers) -> Option<Value> {
    if module.is_poison(element) || (module.is_undefined(element) && is_never_poison(module, aggregate)) {
        return Some(aggregate);
    }
    let [source] = operands_of(module, element, Op::ExtractValue(path))?;
    let is_blank = module.is_poison(aggregate) || (module.is_undefined(aggregate) && is_never_poison(module, source));
    (module.type_of(source) == module.type_of(aggregate) && (source == aggregate || is_blank)).then_some(source)
}
