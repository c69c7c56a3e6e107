//! `extractelement`, `insertelement` and `shufflevector`.

use super::{MAX_DEPTH, is_never_poison, is_wholly_undefined, operands_of};
use crate::ir::{BinOp, ConstKind, Flags, MAX_EXPANDED_ELEMENTS, Module, Op, Type, Value};

/// A lane is traced through no more instructions than this, as unreachable code may hold a cycle of them.
const MAX_TRACE: usize = 1 << 14;

pub(super) fn extract(module: &mut Module, ty: Type, vector: Value, index: Value) -> Option<Value> {
    if let Some(folded) = module.evaluate(Op::ExtractElement, Flags::empty(), ty, &[vector, index]) {
        return Some(folded);
    }
    if is_wholly_undefined(module, vector) {
        return Some(module.undef(ty));
    }
    if may_be_out_of_range(module, vector, index) {
        return Some(module.poison(ty));
    }
    match module.uint_value(index) {
        Some(lane) => splatted(module, vector).or_else(|| trace_lane(module, vector, lane)),
        None => match operands_of(module, vector, Op::InsertElement) {
            Some([_, element, at]) if at == index => Some(element),
            _ => splatted(module, vector),
        },
    }
}

pub(super) fn insert(module: &mut Module, ty: Type, vector: Value, element: Value, index: Value) -> Option<Value> {
    if let Some(folded) = module.evaluate(Op::InsertElement, Flags::empty(), ty, &[vector, element, index]) {
        return Some(folded);
    }
    if may_be_out_of_range(module, vector, index) {
        return Some(module.poison(ty));
    }
    let changes_nothing = module.is_poison(element)
        || (module.is_undefined(element) && is_never_poison(module, vector))
        || (vector.is_constant() && splatted(module, vector) == Some(element))
        || operands_of(module, element, Op::ExtractElement) == Some([vector, index]);
    changes_nothing.then_some(vector)
}

/// Whether an index is past the last lane, or is undefined and so may be taken to be.
fn may_be_out_of_range(module: &Module, vector: Value, index: Value) -> bool {
    let (len, lane) = (module.types.fixed_vector_len(module.type_of(vector)), module.big_uint_value(index));
    module.is_undefined(index) || len.zip(lane).is_some_and(|(len, lane)| lane >= len.into())
}

/// The lanes that a mask picks. `None` stands for poison.
fn picks(module: &Module, mask: Value) -> Option<Vec<Option<u64>>> {
    let len = module.types.fixed_vector_len(module.type_of(mask))?;
    (u64::from(len) <= MAX_EXPANDED_ELEMENTS).then(|| (0..len).map(|lane| module.mask_lane(mask, lane)).collect())
}

/// The value that is in every lane.
fn splatted(module: &mut Module, vector: Value) -> Option<Value> {
    if matches!(module.const_kind(vector), Some(ConstKind::Null | ConstKind::Poison | ConstKind::Splat)) {
        return module.const_element(vector, 0);
    }
    let [first, _, mask] = operands_of(module, vector, Op::ShuffleVector)?;
    let [_, element, index] = operands_of(module, first, Op::InsertElement)?;
    let picks_first = module.is_null(mask) || picks(module, mask)?.iter().flatten().all(|&lane| lane == 0);
    (picks_first && module.is_null(index)).then_some(element)
}

/// The input, and the lane of it, that a lane of the two inputs laid end to end comes from.
fn input_lane(module: &Module, [first, second]: [Value; 2], lane: u64) -> Option<(Value, u64)> {
    let len = module.types.fixed_vector_len(module.type_of(first))?;
    Some(lane.checked_sub(len.into()).map_or((first, lane), |lane| (second, lane)))
}

/// The scalar that was put into a lane.
fn trace_lane(module: &mut Module, mut vector: Value, mut lane: u64) -> Option<Value> {
    for _ in 0..MAX_TRACE {
        if vector.is_constant() {
            return module.const_element(vector, lane);
        }
        (vector, lane) = match (module.op_of(vector)?, module.operands(vector)) {
            (Op::InsertElement, &[_, element, index]) if module.uint_value(index)? == lane => return Some(element),
            (Op::InsertElement, &[rest, ..]) => (rest, lane),
            (Op::ShuffleVector, &[first, second, mask]) => match module.mask_lane(mask, lane as u32) {
                Some(picked) => input_lane(module, [first, second], picked)?,
                None => return Some(module.poison(module.types.scalar(module.type_of(vector)))),
            },
            (Op::Binary(BinOp::Add), &[left, right]) => {
                let added = module.const_element(right, lane)?;
                module.is_null(added).then_some((left, lane))?
            }
            _ => return None,
        };
    }
    None
}

pub(super) fn shuffle(module: &mut Module, ty: Type, mut inputs: [Value; 2], mask: Value) -> Option<Value> {
    let input_type = module.type_of(inputs[0]);
    let Some((len, lanes)) = module.types.fixed_vector_len(input_type).map(u64::from).zip(picks(module, mask)) else {
        return module.evaluate(Op::ShuffleVector, Flags::empty(), ty, &[inputs[0], inputs[1], mask]);
    };
    for (side, input) in (0..).zip(&mut inputs) {
        if !lanes.iter().flatten().any(|lane| lane / len == side) {
            *input = module.poison(input_type);
        }
    }
    if let Some(folded) = module.evaluate(Op::ShuffleVector, Flags::empty(), ty, &[inputs[0], inputs[1], mask]) {
        return Some(folded);
    }
    let sources: Vec<_> = lanes.iter().map(|&lane| input_lane(module, inputs, lane?)).collect();
    let (variable, other) = if inputs[0].is_constant() { (inputs[1], inputs[0]) } else { (inputs[0], inputs[1]) };
    if let Some([_, element, index]) = operands_of(module, variable, Op::InsertElement) {
        let inserted = module.uint_value(index).map(|lane| (variable, lane));
        if element.is_constant() && sources.iter().flatten().all(|&source| Some(source) == inserted) {
            let poison = module.poison(module.type_of(element));
            let elements: Vec<_> = sources.iter().map(|source| source.map_or(poison, |_| element)).collect();
            return Some(module.const_aggregate(ty, &elements));
        }
    }
    let is_splat = operands_of(module, variable, Op::ShuffleVector).is_some_and(|[_, _, inner_mask]| {
        matches!(module.const_kind(inner_mask), Some(ConstKind::Null | ConstKind::Splat | ConstKind::Poison))
    });
    if is_splat && is_wholly_undefined(module, other) && ty == input_type {
        return Some(variable);
    }
    // The shuffles may add up to nothing.
    let origins: Vec<_> = sources.into_iter().map(|source| before_shuffles(module, source?)).collect::<Option<_>>()?;
    let &(root, _) = origins.first()?;
    (module.type_of(root) == ty && (0..).zip(&origins).all(|(lane, &origin)| origin == (root, lane))).then_some(root)
}

fn before_shuffles(module: &Module, (mut vector, mut lane): (Value, u64)) -> Option<(Value, u64)> {
    for _ in 0..MAX_DEPTH {
        let Some([first, second, mask]) = operands_of(module, vector, Op::ShuffleVector) else {
            return Some((vector, lane));
        };
        (vector, lane) = input_lane(module, [first, second], module.mask_lane(mask, lane as u32)?)?;
    }
    None
}
