//! What a `getelementptr`, as an instruction or a constant, makes of its indices.

use super::{ConstKind, Module, Op, Type, TypeKind, Value, sign_extend};

impl Module {
    /// The type that a `getelementptr` points to after these indices. `None` if they do not fit.
    pub fn gep_indexed_type(&self, source: Type, indices: &[Value]) -> Option<Type> {
        indices.iter().skip(1).try_fold(source, |ty, &index| match self[ty] {
            TypeKind::Struct(_) => self.types.element(ty, self.field_index(index)?),
            _ => self.types.element(ty, 0),
        })
    }

    /// The field that a `getelementptr` index picks: a constant `i32`, or a fixed-length splat of one.
    pub fn field_index(&self, index: Value) -> Option<u64> {
        if let Some((_, true)) = self.types.vector_shape(self.type_of(index)) {
            return None;
        }
        let index = self.splat_value(index).unwrap_or(index);
        match self.const_kind(index)? {
            ConstKind::Null => (self.types.scalar(self.type_of(index)) == Type::I32).then_some(0),
            _ => self.uint_value(index).filter(|_| self.type_of(index) == Type::I32),
        }
    }

    /// The bytes that a `getelementptr` adds, if all its indices are constants.
    pub fn gep_constant_offset(&self, gep: impl Into<Value>) -> Option<i64> {
        let gep = gep.into();
        let Op::Gep(mut ty) = self.op_of(gep)? else { return None };
        let mut offset = 0_i64;
        for (position, &index) in self.operands(gep)[1..].iter().enumerate() {
            let index = if self.is_null(index) { 0 } else { self.int_value(self.splat_value(index).unwrap_or(index))? };
            let outer = ty;
            if position > 0 {
                ty = self.types.element(outer, index as u64)?;
            }
            let step = if position > 0 && self.types.as_struct(outer).is_some() {
                *self.types.layout(outer).field_offsets().get(index as usize)? as i64
            } else {
                let layout = Some(self.types.layout(ty)).filter(|layout| !layout.scalable || index == 0)?;
                index.wrapping_mul(layout.alloc_size as i64)
            };
            offset = offset.wrapping_add(step);
        }
        Some(sign_extend(offset, self.data_layout().index_bits(self.address_space_of(gep)?)))
    }

    /// The result type of a `getelementptr`: the pointer's, widened to a vector if an index is one.
    pub fn gep_result_type(&mut self, operands: &[Value]) -> Type {
        let pointer = self.type_of(operands[0]);
        match operands.iter().map(|&operand| self.type_of(operand)).find(|&ty| self.types.is_vector(ty)) {
            Some(shape) => self.types.shaped_like(shape, self.types.scalar(pointer)),
            None => pointer,
        }
    }
}
