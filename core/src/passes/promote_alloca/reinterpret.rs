//! Gives the bits of a value another type.

use crate::ir::{Builder, CastOp, Op, Type, Types, Value, cast_is_valid};
use crate::passes::util::simplify::build;

/// The integer, or the vector of integers, with the shape and the bits of a type of pointers.
pub(super) fn address_type(types: &mut Types, pointers: Type) -> Type {
    let int = types.int(types.layout(types.scalar(pointers)).bits as u32);
    types.shaped_like(pointers, int)
}

/// Casts to each type of `route` in turn, as LLVM does. `None`, with nothing built, if a step is no valid cast.
pub(super) fn along(builder: &mut Builder, value: Value, route: &[Type]) -> Option<Value> {
    let starts = std::iter::once(builder.type_of(value)).chain(route.iter().copied());
    let mut steps = starts.zip(route);
    let is_valid =
        steps.all(|(from, &to)| cast_is_valid(&builder.types, cast_between(&builder.types, from, to), from, to));
    is_valid.then(|| route.iter().fold(value, |value, &to| cast(builder, value, to)))
}

/// A way that is always valid: through an integer that holds all the bits.
pub(super) fn through_integer(builder: &mut Builder, mut value: Value, to: Type) -> Value {
    let from = builder.type_of(value);
    let [whole_from, whole_to] = [from, to].map(|ty| {
        let bits = builder.types.layout(ty).bits;
        builder.types.int(bits as u32)
    });
    let [lanes_from, lanes_to] = [from, to].map(|ty| address_type(&mut builder.types, ty));
    value = [lanes_from, whole_from].into_iter().fold(value, |value, ty| cast(builder, value, ty));
    value = builder.int_cast(value, whole_to, false, "");
    [lanes_to, to].into_iter().fold(value, |value, ty| cast(builder, value, ty))
}

fn cast(builder: &mut Builder, value: Value, to: Type) -> Value {
    let op = cast_between(&builder.types, builder.type_of(value), to);
    build(builder, Op::Cast(op), to, &[value], "")
}

fn cast_between(types: &Types, from: Type, to: Type) -> CastOp {
    if types.is_ptr_or_vector(from) && types.is_int_or_vector(to) {
        CastOp::PtrToInt
    } else if types.is_int_or_vector(from) && types.is_ptr_or_vector(to) {
        CastOp::IntToPtr
    } else {
        CastOp::BitCast
    }
}
