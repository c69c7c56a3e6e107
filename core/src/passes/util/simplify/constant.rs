//! Folds operations on constants, with the help of the data layout and of a function's denormal mode.

use super::compare::Comparison;
use super::float::{as_double, constant_like};
use super::{address, call, cast};
use crate::ir::{BinOp, CastOp, Flags, FloatKind, Function, Inst, Module, Op, Type, Value};

/// An expression with more operations than this is not built on, so that a long chain of instructions cannot fold
/// into one that nests past what the printer and the reader take.
const MAX_EXPRESSION: usize = 64;

/// The constant that an instruction gives in `function`, if all its operands are constants. Not for a phi.
pub fn fold_inst(module: &mut Module, inst: Inst, function: Function) -> Option<Value> {
    let (op, ty) = (module[inst].op, module.type_of(inst));
    let operands = module.operands(inst);
    if ty == Type::VOID || op == Op::Phi || !operands.iter().all(|&part| part.is_constant() && is_small(module, part)) {
        return None;
    }
    let mut operands = operands.to_vec();
    operands.iter_mut().for_each(|operand| *operand = refolded(module, *operand));
    match op {
        Op::Load(access) if !access.volatile => address::load(module, ty, operands[0]),
        Op::Call(_) => call::fold_call(module, inst, &operands[..module.call_args(inst).len()]),
        Op::Freeze => super::poison::is_well_defined(module, operands[0]).then_some(operands[0]),
        Op::Binary(_) | Op::FCmp(_) => {
            operands.iter_mut().for_each(|operand| *operand = flushed(module, function, *operand, Side::Input));
            let result = fold(module, op, module[inst].flags, ty, &operands)?;
            Some(flushed(module, function, result, Side::Output))
        }
        _ => fold(module, op, module[inst].flags, ty, &operands),
    }
}

fn is_small(module: &Module, constant: Value) -> bool {
    let (mut pending, mut count) = (smallvec::SmallVec::<[Value; 8]>::from_elem(constant, 1), 0);
    while let Some(part) = pending.pop().filter(|_| count <= MAX_EXPRESSION) {
        if module.op_of(part).is_some() {
            count += 1;
            pending.extend_from_slice(module.operands(part));
        }
    }
    count <= MAX_EXPRESSION
}

/// An expression was built with no data layout at hand, so it may fold further now.
fn refolded(module: &mut Module, constant: Value) -> Value {
    let expr = module.const_kind(constant).and_then(|kind| kind.as_expr());
    let Some(expr) = expr.filter(|expr| expr.in_range.is_none()) else { return constant };
    let mut operands = module.operands(constant).to_vec();
    operands.iter_mut().for_each(|operand| *operand = refolded(module, *operand));
    fold(module, expr.op, expr.flags, module.type_of(constant), &operands).unwrap_or(constant)
}

/// `None` unless every operand is a constant.
pub(super) fn fold(module: &mut Module, op: Op, flags: Flags, ty: Type, operands: &[Value]) -> Option<Value> {
    if !operands.iter().all(|&part| part.is_constant() && is_small(module, part)) {
        return None;
    }
    let special = match (op, operands) {
        (Op::Cast(op), &[value]) => return cast::cast(module, op, value, ty),
        (Op::Gep(_), _) => {
            let plain = module.evaluate(op, flags, ty, operands)?;
            address::canonical_gep(module, plain).or(Some(plain))
        }
        (Op::Binary(BinOp::Sub), &[left, right]) => address::distance(module, left, right),
        (Op::ICmp(predicate), &[left, right]) => match [left, right].map(|pointer| literal_address(module, pointer)) {
            [Some(left), Some(right)] => module.evaluate(op, flags, ty, &[left, right]),
            _ => address::compare(module, Comparison { predicate, left, right }).map(|holds| module.const_bool(holds)),
        },
        _ => None,
    };
    // An expression that comes from folding makes no promise about overflow.
    special.or_else(|| module.evaluate(op, Flags::empty(), ty, operands))
}

/// The number that a pointer was made from.
fn literal_address(module: &mut Module, pointer: Value) -> Option<Value> {
    let is_literal = module.is_null(pointer) || module.op_of(pointer) == Some(Op::Cast(CastOp::IntToPtr));
    let space =
        module.address_space_of(pointer).filter(|_| is_literal && module.types.is_ptr(module.type_of(pointer)))?;
    let integer = module.types.int(module.data_layout().pointer_bits(space));
    cast::cast(module, CastOp::PtrToInt, pointer, integer)
}

/// In the order in which a denormal mode lists them.
enum Side {
    Output,
    Input,
}

/// A denormal number as zero, where the function's mode says that the hardware takes or gives it so.
fn flushed(module: &mut Module, function: Function, value: Value, side: Side) -> Value {
    let kind = module.types.float_kind(module.types.scalar(module.type_of(value)));
    let least_normal = match kind {
        Some(FloatKind::Half) => 1.0 / 16384.0,
        Some(FloatKind::Double) => f64::MIN_POSITIVE,
        _ => f32::MIN_POSITIVE.into(),
    };
    let Some(number) = as_double(module, value).filter(|&number| number != 0.0 && number.abs() < least_normal) else {
        return value;
    };
    let mode = |key| module.find_string_attr(module.function_attrs(function), key);
    let mode = mode("denormal-fp-math-f32").filter(|_| kind == Some(FloatKind::Float)).or(mode("denormal-fp-math"));
    let zero = match mode.unwrap_or_default().split(|&byte| byte == b',').take(side as usize + 1).last() {
        Some(b"preserve-sign") => 0.0_f64.copysign(number),
        Some(b"positive-zero") => 0.0,
        _ => return value,
    };
    constant_like(module, value, zero).unwrap_or(value)
}
