//! Pointers: offsets, comparisons, and loads from constants.

use num_bigint::BigUint;

use super::compare::Comparison;
use super::is_wholly_undefined;
use crate::analysis::underlying_object;
use crate::ir::{
    AttachmentKind, AttrKind, AttrSlot, CastOp, Flags, Global, IntPredicate, Linkage, Module, Op, Type, Value,
    sign_extend,
};

/// An address is traced through no more instructions than this, as unreachable code may hold a cycle of them.
const MAX_TRACE: usize = 1 << 10;

/// LLVM reads no more bytes than this from a constant of another type.
const MAX_REINTERPRETED: u64 = 32;

pub(super) fn gep(module: &mut Module, source: Type, ty: Type, operands: &[Value]) -> Option<Value> {
    let (&base, indices) = operands.split_first()?;
    let has_no_stride = indices.len() == 1 && module.types.alloc_size(source) == 0;
    if module.type_of(base) == ty && indices.iter().all(|&index| module.is_null(index)) {
        Some(base)
    } else if operands.iter().any(|&operand| module.is_poison(operand)) {
        Some(module.poison(ty))
    } else if module.is_undefined(base) {
        Some(module.undef(ty))
    } else {
        (module.type_of(base) == ty && has_no_stride).then_some(base)
    }
}

/// Puts a constant `getelementptr` in its one form: a count of bytes from a base, with every flag that holds.
pub(super) fn canonical_gep(module: &mut Module, gep: Value) -> Option<Value> {
    let ty = module.type_of(gep);
    let space = module.address_space_of(gep).filter(|_| module.types.is_ptr(ty))?;
    if module.const_kind(gep)?.as_expr()?.in_range.is_some() {
        return None;
    }
    let (base, offset, mut flags) = strip_offsets(module, gep, false);
    let index = module.types.int(module.data_layout().index_bits(space));
    let literal = match module.op_of(base) {
        _ if base == gep => return None,
        Some(Op::Cast(CastOp::IntToPtr)) => module.uint_value(module.operand(base, 0)),
        _ => module.is_null(base).then_some(0),
    };
    if let Some(address) = literal.filter(|_| !module.data_layout().is_non_integral(space)) {
        let address = module.const_int(index, offset.wrapping_add(address as i64));
        return Some(module.const_cast(CastOp::IntToPtr, address, ty));
    }
    let variable = module.as_variable(base).filter(|&variable| module[variable].linkage != Linkage::ExternWeak);
    let size = variable.map_or(0, |variable| module.types.layout(module[variable].value_type).store_size());
    if size > 0 && u64::try_from(offset).is_ok_and(|offset| offset <= size) {
        flags |= Flags::INBOUNDS;
    }
    if flags.contains(Flags::NUSW) && offset >= 0 {
        flags |= Flags::NUW;
    }
    let offset = module.const_int(index, offset);
    Some(module.const_gep(Type::I8, &[base, offset], flags))
}

/// A pointer as a base and a constant offset, with the flags that every step has.
fn strip_offsets(module: &Module, pointer: Value, crosses_spaces: bool) -> (Value, i64, Flags) {
    let (mut base, mut offset, mut flags) = (pointer, 0_i64, Flags::INBOUNDS | Flags::NUW);
    for _ in 0..MAX_TRACE {
        match module.gep_constant_offset(base) {
            Some(step) => (offset, flags) = (offset.wrapping_add(step), flags & module.flags_of(base)),
            None if crosses_spaces && module.op_of(base) == Some(Op::Cast(CastOp::AddrSpaceCast)) => {}
            None => break,
        }
        base = module.operand(base, 0);
    }
    let bits = module.address_space_of(pointer).map_or(64, |space| module.data_layout().index_bits(space));
    (base, sign_extend(offset, bits), flags)
}

/// `left - right`, where both are addresses at constant offsets from one base.
pub(super) fn distance(module: &mut Module, left: Value, right: Value) -> Option<Value> {
    let [ours, theirs] = [left, right].map(|address| {
        (module.op_of(address)? == Op::Cast(CastOp::PtrToInt))
            .then(|| strip_offsets(module, module.operand(address, 0), false))
    });
    let (ours, theirs) = ours.zip(theirs).filter(|(ours, theirs)| ours.0 == theirs.0)?;
    Some(module.const_int(module.type_of(left), ours.1.wrapping_sub(theirs.1)))
}

/// Pointers into one object, or inside two that are allocated apart.
pub(super) fn compare(module: &Module, Comparison { predicate, left, right }: Comparison) -> Option<bool> {
    if !module.types.is_ptr(module.type_of(left)) || predicate.is_signed() {
        return None;
    }
    let is_equality = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
    let (ours, theirs) = (strip_offsets(module, left, false), strip_offsets(module, right, false));
    if ours.0 == theirs.0 && (is_equality || (ours.2 & theirs.2).contains(Flags::INBOUNDS)) {
        return Some(predicate.holds(ours.1.cmp(&theirs.1)));
    }
    let is_inside_slot = |(base, offset, _): (Value, i64, Flags)| match module.op_of(base) {
        Some(Op::Alloca(alloca)) => {
            let size = module
                .uint_value(module.operand(base, 0))
                .unwrap_or(0)
                .saturating_mul(module.types.alloc_size(alloca.ty));
            u64::try_from(offset).is_ok_and(|offset| offset < size)
        }
        _ => false,
    };
    (is_equality && is_inside_slot(ours) && is_inside_slot(theirs)).then_some(predicate == IntPredicate::Ne)
}

/// Outside address space 0, and where a function says so, an object may sit at address zero.
pub(super) fn is_never_null(module: &Module, pointer: Value) -> bool {
    let allows_null = |function| module.function_has(function, AttrKind::NullPointerIsValid);
    let objects_are_nonnull =
        module.address_space_of(pointer) == Some(0) && !module.owner(pointer).is_some_and(allows_null);
    let inner = |&pointer: &Value| {
        let stays_inside =
            matches!(module.op_of(pointer)?, Op::Gep(_)) && module.flags_of(pointer).contains(Flags::INBOUNDS);
        (stays_inside && objects_are_nonnull).then(|| module.operand(pointer, 0))
    };
    let base = std::iter::successors(Some(pointer), inner).take(MAX_TRACE).last().unwrap_or(pointer);
    let has = |kind| match base.as_arg() {
        Some(arg) => module.has_attr(module.arg_attrs(arg), kind),
        None => base.as_inst().is_some_and(|inst| module.call_attr(inst, AttrSlot::Return, kind).is_some()),
    };
    let is_object = matches!(module.op_of(base), Some(Op::Alloca(_)))
        || module.as_variable(base).is_some_and(|variable| module[variable].linkage != Linkage::ExternWeak)
        || has(AttrKind::Dereferenceable)
        || has(AttrKind::ByVal);
    has(AttrKind::NonNull)
        || base.as_inst().is_some_and(|inst| module.attachment(inst, AttachmentKind::NONNULL).is_some())
        || (objects_are_nonnull && is_object)
}

/// A variable's contents, if nothing can change or replace them.
fn fixed_contents(module: &Module, variable: Global) -> Option<Value> {
    let data = &module[variable];
    module
        .initializer(variable)
        .filter(|_| data.is_constant && !data.externally_initialized && !data.linkage.is_interposable())
}

/// What a load that is not volatile reads from a constant variable.
pub(super) fn load(module: &mut Module, ty: Type, pointer: Value) -> Option<Value> {
    let variable = module.as_variable(underlying_object(module, pointer))?;
    let contents = fixed_contents(module, variable)?;
    let (base, offset, _) = strip_offsets(module, pointer, true);
    let offset = u64::try_from(offset).ok().filter(|_| base == variable.into());
    if offset.is_some_and(|offset| offset >= module.types.alloc_size(module.type_of(contents)))
        || module.is_poison(contents)
    {
        return Some(module.poison(ty));
    }
    if module.is_null(contents) {
        return Some(module.const_null(ty));
    }
    if is_wholly_undefined(module, contents) {
        return Some(module.undef(ty));
    }
    let (mut part, mut inside) = (contents, offset?);
    while let Some((element, rest)) =
        element_at(module, part, inside).filter(|_| inside > 0 || module.type_of(part) != ty)
    {
        (part, inside) = (element, rest);
    }
    if inside == 0 && module.type_of(part) == ty { Some(part) } else { reinterpret(module, contents, offset?, ty) }
}

/// The element of an aggregate that starts at or before a byte, and how far into it that byte is.
fn element_at(module: &mut Module, aggregate: Value, offset: u64) -> Option<(Value, u64)> {
    let ty = module.type_of(aggregate);
    let (index, start) = if module.types.as_struct(ty).is_some() {
        let layout = module.types.layout(ty);
        let index = layout.field_offsets().partition_point(|&start| start <= offset).checked_sub(1)?;
        (index as u64, layout.field_offsets()[index])
    } else {
        let element = module.types.layout(module.types.element(ty, 0)?);
        let is_dense = !module.types.is_vector(ty) || element.bits == 8 * element.alloc_size;
        let index = offset.checked_div(element.alloc_size).filter(|_| is_dense)?;
        (index, index * element.alloc_size)
    };
    Some((module.const_element(aggregate, index)?, offset - start))
}

/// Reads a number, a vector or a pointer from the bytes of a constant. Padding reads as zero.
fn reinterpret(module: &mut Module, contents: Value, offset: u64, ty: Type) -> Option<Value> {
    let layout = module.types.layout(ty);
    let is_address = module.types.is_ptr(ty) && !module.data_layout().is_non_integral(module.types.address_space(ty)?);
    let is_scalar =
        (is_address || module.types.primitive_bits(ty) > 0) && !layout.scalable && !module.data_layout().big_endian;
    let size = Some(layout.store_size()).filter(|&size| is_scalar && (1..=MAX_REINTERPRETED).contains(&size))?;
    let mut bytes = Vec::new();
    for position in offset..offset.checked_add(size)? {
        let (mut part, mut inside) = (contents, position);
        while let Some(step) = element_at(module, part, inside) {
            (part, inside) = step;
        }
        let is_blank = module.is_null(part)
            || module.is_undefined(part)
            || inside >= module.types.alloc_size(module.type_of(part));
        let bits = module.float_bits(part).map(BigUint::from).or_else(|| module.big_uint_value(part));
        bytes.push(if is_blank { 0 } else { bits?.to_bytes_le().get(inside as usize).copied().unwrap_or(0) });
    }
    let integer = module.types.int(layout.bits as u32);
    let bits = module.const_big_int(integer, &BigUint::from_bytes_le(&bytes).into());
    super::cast::cast(module, if is_address { CastOp::IntToPtr } else { CastOp::BitCast }, bits, ty)
}
