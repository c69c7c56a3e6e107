//! What each index of a `getelementptr` steps over.

use crate::ir::{Module, Op, Type, Value};

#[derive(Clone, Copy)]
pub struct GepStep {
    pub index: Value,
    /// The type that the index picks a part of. The first index has none.
    pub outer: Option<Type>,
    /// The type of that part.
    pub ty: Type,
    /// Where the part starts, if it is a struct's field. Any other index counts values of `ty`.
    pub field_offset: Option<u64>,
}

/// Empty for any other value.
pub fn gep_steps(module: &Module, gep: Value) -> impl Iterator<Item = GepStep> {
    let (mut ty, indices) = match module.op_of(gep) {
        Some(Op::Gep(source)) => (source, &module.operands(gep)[1..]),
        _ => (Type::VOID, &[][..]),
    };
    indices.iter().enumerate().map(move |(position, &index)| {
        let outer = (position > 0).then_some(ty);
        let field = outer.and_then(|outer| module.types.as_struct(outer)).and_then(|_| module.field_index(index));
        let field_offset = field.map(|field| module.types.layout(ty).field_offsets()[field as usize]);
        ty = outer.and_then(|outer| module.types.element(outer, field.unwrap_or(0))).unwrap_or(ty);
        GepStep { index, outer, ty, field_offset }
    })
}
