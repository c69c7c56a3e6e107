//! Which casts are valid, and what they make of constants.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{CastOp, FloatKind, Module, Op, Type, TypeKind, Types, Value, float};

pub fn cast_is_valid(types: &Types, op: CastOp, from: Type, to: Type) -> bool {
    // Most casts widen an integer or make a pointer flat.
    match (op, &types[from], &types[to]) {
        (CastOp::ZExt | CastOp::SExt, TypeKind::Int(from), TypeKind::Int(to)) => return from < to,
        (CastOp::AddrSpaceCast, TypeKind::Ptr(from), TypeKind::Ptr(to)) => return from != to,
        _ => {}
    }
    let same_shape = types.vector_shape(from) == types.vector_shape(to);
    let (source, target) = (types.scalar(from), types.scalar(to));
    let (source_bits, target_bits) = (types.primitive_bits(source), types.primitive_bits(target));
    let ints = types.is_int(source) && types.is_int(target);
    let floats = types.is_float(source) && types.is_float(target);
    let spaces = (types.address_space(from), types.address_space(to));
    match op {
        CastOp::Trunc => same_shape && ints && source_bits > target_bits,
        CastOp::ZExt | CastOp::SExt => same_shape && ints && source_bits < target_bits,
        CastOp::FpTrunc => same_shape && floats && source_bits > target_bits,
        CastOp::FpExt => same_shape && floats && source_bits < target_bits,
        CastOp::UiToFp | CastOp::SiToFp => same_shape && types.is_int(source) && types.is_float(target),
        CastOp::FpToUi | CastOp::FpToSi => same_shape && types.is_float(source) && types.is_int(target),
        CastOp::PtrToInt | CastOp::PtrToAddr => same_shape && types.is_ptr(source) && types.is_int(target),
        CastOp::IntToPtr => same_shape && types.is_int(source) && types.is_ptr(target),
        CastOp::AddrSpaceCast => same_shape && matches!(spaces, (Some(from), Some(to)) if from != to),
        CastOp::BitCast => {
            let shape = |ty| types.vector_shape(ty).unwrap_or((1, false));
            match spaces {
                (Some(from_space), Some(to_space)) => from_space == to_space && shape(from) == shape(to),
                (None, None) => {
                    let usable = |ty| types.is_first_class(ty) && !types.is_aggregate(ty);
                    let size = |ty| (types.primitive_bits(ty), shape(ty).1);
                    usable(from) && usable(to) && size(from) == size(to)
                }
                _ => false,
            }
        }
    }
}

impl Module {
    pub(super) fn fold_cast(&mut self, op: CastOp, value: Value, to: Type) -> Option<Value> {
        use CastOp::*;
        let from = self.type_of(value);
        if from == to {
            return Some(value);
        }
        if self.is_poison(value) {
            return Some(self.poison(to));
        }
        if self.is_undefined(value) {
            // These cannot give every value of the result type, so the result is not undef.
            let bounded = matches!(op, ZExt | SExt | UiToFp | SiToFp);
            return Some(if bounded { self.const_null(to) } else { self.undef(to) });
        }
        if self.is_null(value) && op != AddrSpaceCast && to != Type::X86_AMX {
            return Some(self.const_null(to));
        }
        if let Some(Op::Cast(first)) = self.op_of(value) {
            let origin = self.operand(value, 0);
            return match (first, op) {
                (Trunc | PtrToInt, Trunc) | (BitCast, BitCast) | (AddrSpaceCast, AddrSpaceCast) => {
                    Some(self.const_cast(first, origin, to))
                }
                _ => None,
            };
        }
        if self.types.is_vector(to) && self.types.vector_shape(to) == self.types.vector_shape(from) {
            return self.fold_lanes(Op::Cast(op), to, &[value]);
        }
        match op {
            BitCast => self.fold_bit_cast(value, to),
            Trunc | SExt => Some(self.const_big_int(to, &self.big_int_value(value)?)),
            ZExt => Some(self.const_big_int(to, &self.big_uint_value(value)?.into())),
            FpTrunc | FpExt => {
                let bits =
                    float::convert(self.types.float_kind(from)?, self.float_bits(value)?, self.types.float_kind(to)?);
                Some(self.const_float(to, bits?))
            }
            FpToUi | FpToSi => {
                let (kind, width) = (self.types.float_kind(from)?, self.types.int_bits(to)?);
                Some(match float::to_int(kind, self.float_bits(value)?, width, op == FpToSi)? {
                    Some(int) => self.const_big_int(to, &int),
                    None => self.poison(to),
                })
            }
            UiToFp | SiToFp => {
                let int = if op == SiToFp { self.big_int_value(value)? } else { self.big_uint_value(value)?.into() };
                Some(self.const_float(to, float::from_int(self.types.float_kind(to)?, int.to_i128()?)?))
            }
            PtrToInt | PtrToAddr | IntToPtr | AddrSpaceCast => None,
        }
    }

    fn fold_bit_cast(&mut self, value: Value, to: Type) -> Option<Value> {
        let from = self.type_of(value);
        if self.is_all_ones(value) && to != Type::X86_AMX {
            return Some(self.const_all_ones(to));
        }
        let bits: BigInt =
            self.float_bits(value).map(Into::into).or_else(|| Some(self.big_uint_value(value)?.into()))?;
        if self.types.is_vector(to) {
            // How the bits divide among lanes depends on the byte order, so this stays an expression.
            let one_lane = self.types.vector(from, 1, false);
            let wrapped = self.const_splat(one_lane, value);
            return Some(self.const_cast(CastOp::BitCast, wrapped, to));
        }
        if [from, to].contains(&Type::float(FloatKind::PpcFp128)) {
            return None;
        }
        Some(if self.types.is_int(to) { self.const_big_int(to, &bits) } else { self.const_float(to, bits.to_u128()?) })
    }
}
