//! Casts that undo each other, and casts of constants whose result depends on the data layout.

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use crate::ir::{CastOp, Flags, MAX_EXPANDED_ELEMENTS, Module, Op, Type, Value};

pub(super) fn cast(module: &mut Module, op: CastOp, value: Value, to: Type) -> Option<Value> {
    if module.type_of(value) == to {
        return Some(value);
    }
    if let Some(origin) = undone(module, op, value, to) {
        return Some(origin);
    }
    if !value.is_constant() {
        return None;
    }
    let with_layout = match op {
        CastOp::BitCast => regroup_bits(module, value, to),
        CastOp::PtrToInt => address_of_integer(module, value, to),
        _ => None,
    };
    with_layout.or_else(|| module.evaluate(Op::Cast(op), Flags::empty(), to, &[value]))
}

/// What `value` was cast from, if this cast gives that back.
fn undone(module: &Module, second: CastOp, value: Value, to: Type) -> Option<Value> {
    use CastOp::*;
    let Op::Cast(first) = module.op_of(value)? else { return None };
    let origin = module.operand(value, 0);
    let bits = |ty| module.types.layout(module.types.scalar(ty)).bits;
    let loses_nothing = match (first, second) {
        (BitCast, BitCast) | (ZExt | SExt, Trunc) | (FpExt, FpTrunc) | (AddrSpaceCast, AddrSpaceCast) => true,
        (PtrToInt, IntToPtr) | (IntToPtr, PtrToInt) => bits(module.type_of(value)) >= bits(to),
        _ => false,
    };
    (loses_nothing && module.type_of(origin) == to).then_some(origin)
}

/// The address of a pointer that was made from a plain integer, or from null and an offset.
fn address_of_integer(module: &mut Module, pointer: Value, to: Type) -> Option<Value> {
    let address = match module.op_of(pointer)? {
        Op::Cast(CastOp::IntToPtr) => module.big_uint_value(module.operand(pointer, 0))?.into(),
        Op::Gep(_) if module.is_null(module.operand(pointer, 0)) => module.gep_constant_offset(pointer)?.into(),
        _ => return None,
    };
    let width = module.types.int(module.data_layout().pointer_bits(module.address_space_of(pointer)?));
    let wrapped = module.const_big_int(width, &address);
    Some(module.const_big_int(to, &module.big_uint_value(wrapped)?.into()))
}

/// A bit cast that changes the number of lanes. An undefined lane that is only a part of a new one counts as zero.
fn regroup_bits(module: &mut Module, value: Value, to: Type) -> Option<Value> {
    let from = module.type_of(value);
    let is_uniform = module.is_undefined(value) || module.is_null(value) || module.is_all_ones(value);
    let (shape, total) = (module.types.vector_shape(to), module.types.primitive_bits(to));
    let is_fixed = !module.types.layout(to).scalable && total > 0 && total <= MAX_EXPANDED_ELEMENTS;
    if is_uniform || !is_fixed || shape == module.types.vector_shape(from) {
        return None;
    }
    let mut lanes = if module.types.is_vector(from) { module.const_elements(value)? } else { vec![value] };
    let big_endian = module.data_layout().big_endian;
    if big_endian {
        lanes.reverse();
    }
    let element = module.types.scalar(to);
    let (old_width, new_width) = (total / lanes.len() as u64, module.types.primitive_bits(element));
    let mut bits = BigUint::ZERO;
    for (index, &lane) in (0..).zip(&lanes).filter(|&(_, &lane)| !module.is_undefined(lane)) {
        bits |=
            module.float_bits(lane).map(BigUint::from).or_else(|| module.big_uint_value(lane))? << (index * old_width);
    }
    let mask = (BigUint::one() << new_width) - 1_u8;
    let mut regrouped = Vec::new();
    for start in (0..total).step_by(new_width as usize) {
        let piece = (&bits >> start) & &mask;
        let splits_lanes = shape.is_some() && old_width % new_width == 0;
        regrouped.push(if splits_lanes && module.is_undefined(lanes[(start / old_width) as usize]) {
            module.undef(element)
        } else if module.types.is_int(element) {
            module.const_big_int(element, &piece.into())
        } else {
            module.const_float(element, piece.to_u128()?)
        });
    }
    if big_endian {
        regrouped.reverse();
    }
    Some(if shape.is_some() { module.const_aggregate(to, &regrouped) } else { regrouped[0] })
}
