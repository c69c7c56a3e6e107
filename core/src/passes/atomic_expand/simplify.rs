//! What LLVM's InstSimplify makes of a loop's arithmetic when the atomic's operand is a special constant.

use crate::ir::{BinOp, CastOp, FloatKind, IntPredicate, Module, Op, RmwOp, Type, Value, float};
use crate::passes::util;

pub(super) fn simplify(module: &mut Module, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
    if let Some(general) = util::simplify::simplify(module, op, ty, operands) {
        return Some(general);
    }
    match (op, operands) {
        (Op::Binary(_) | Op::ICmp(_), _) if operands.iter().any(|&operand| module.is_poison(operand)) => {
            Some(module.poison(ty))
        }
        (Op::Binary(op), &[left, right]) if op.is_float() => float_arithmetic(module, op, left, right),
        (Op::Binary(op), &[left, right]) if op.is_commutative() && left.is_constant() && !right.is_constant() => {
            integer(module, op, right, left)
        }
        (Op::Binary(op), &[left, right]) => integer(module, op, left, right),
        (Op::ICmp(predicate), &[left, right]) => comparison(module, predicate, left, right),
        (Op::Select, &[condition, yes, no]) => selection(module, condition, yes, no),
        _ => None,
    }
}

fn integer(module: &mut Module, op: BinOp, left: Value, right: Value) -> Option<Value> {
    let ty = module.type_of(left);
    match op {
        BinOp::Shl if module.is_null(left) => Some(left),
        BinOp::And if module.is_undefined(right) || module.is_null(right) => Some(module.const_null(ty)),
        BinOp::And if module.is_all_ones(right) => Some(left),
        BinOp::And => low_address_bits(module, left, right).map(|bits| module.const_int(ty, bits)),
        BinOp::Or if module.is_undefined(right) || module.is_all_ones(right) => Some(module.const_all_ones(ty)),
        BinOp::Or if is_zero_or_above(module, left, right) => Some(module.const_bool(true)),
        _ if module.is_undefined(right) => Some(right),
        _ => module.is_null(right).then_some(left),
    }
}

/// The masked bits of a constant address in a variable, if the variable's alignment settles them.
fn low_address_bits(module: &Module, address: Value, mask: Value) -> Option<i64> {
    let is_constant_address = address.is_constant() && module.op_of(address) == Some(Op::Cast(CastOp::PtrToInt));
    let (mut pointer, mut offset) = (is_constant_address.then(|| module.operand(address, 0))?, 0_i64);
    while let Some(step) = module.gep_constant_offset(pointer) {
        (pointer, offset) = (module.operand(pointer, 0), offset.wrapping_add(step));
    }
    let mask = module.uint_value(mask)?;
    (mask < module.variable_align(module.as_variable(pointer)?).bytes()).then_some(offset & mask as i64)
}

/// Whether the two are `x == 0` and `x > 0`, as in a `udec_wrap` of 0.
fn is_zero_or_above(module: &Module, left: Value, right: Value) -> bool {
    [left, right].map(|test| module.op_of(test))
        == [IntPredicate::Eq, IntPredicate::Ugt].map(|test| Some(Op::ICmp(test)))
        && module.operands(left) == module.operands(right)
        && module.is_null(module.operand(left, 1))
}

/// The constants below which, and above which, nothing lies.
fn extremes(module: &Module, predicate: IntPredicate, ty: Type) -> Option<(i64, i64)> {
    let unused = 64_u32.checked_sub(module.types.int_bits(ty)?)?;
    Some(if predicate.is_signed() { (i64::MIN >> unused, i64::MAX >> unused) } else { (0, -1) })
}

fn comparison(module: &mut Module, predicate: IntPredicate, left: Value, right: Value) -> Option<Value> {
    use IntPredicate::{Sgt, Sle, Uge, Ugt, Ule};
    let (least, greatest) = extremes(module, predicate, module.type_of(left))?;
    let bound = match predicate {
        Sgt | Sle | Ugt | Ule => Some(greatest),
        Uge => Some(least),
        _ => None,
    };
    let is_settled = module.is_undefined(right) || (bound.is_some() && module.int_value(right) == bound);
    is_settled.then(|| module.const_bool(predicate.holds(std::cmp::Ordering::Equal)))
}

fn selection(module: &mut Module, condition: Value, yes: Value, no: Value) -> Option<Value> {
    if module.is_poison(condition) {
        return Some(module.poison(module.type_of(yes)));
    }
    if condition.is_constant() {
        return Some(if module.is_null(condition) { no } else { yes });
    }
    let Op::ICmp(predicate) = module.op_of(condition)? else { return None };
    // Only `udec_wrap` tests for 0 here, and 0 - 1 is all ones anyway.
    if predicate == IntPredicate::Eq {
        return (module.is_all_ones(yes) || module.is_undefined(yes)).then_some(no);
    }
    // The maximum with the least value.
    let (least, _) = extremes(module, predicate, module.type_of(yes))?;
    let is_maximum = matches!(predicate, IntPredicate::Sgt | IntPredicate::Ugt);
    (module.operands(condition) == [yes, no] && module.int_value(no) == Some(least) && is_maximum).then_some(yes)
}

/// The parts of a float constant, or of a splat of one.
struct Number {
    kind: FloatKind,
    bits: u128,
    quiet_bit: u128,
}

impl Number {
    fn of(module: &mut Module, value: Value) -> Option<Self> {
        let kind = module.types.float_kind(module.types.scalar(module.type_of(value)))?;
        let bits =
            if module.is_null(value) { 0 } else { module.float_bits(module.splat_value(value).unwrap_or(value))? };
        let quiet_bit = float::from_f64(kind, f64::NAN)? & !float::from_f64(kind, f64::INFINITY)?;
        Some(Self { kind, bits, quiet_bit })
    }

    fn is(&self, number: f64) -> bool {
        float::from_f64(self.kind, number) == Some(self.bits)
    }

    fn is_nan(&self) -> bool {
        float::compare(self.kind, self.bits, self.bits) == Some(None)
    }

    fn quieted(&self, module: &mut Module, ty: Type) -> Value {
        module.const_float(ty, self.bits | self.quiet_bit)
    }
}

fn float_arithmetic(module: &mut Module, op: BinOp, left: Value, right: Value) -> Option<Value> {
    let ty = module.type_of(left);
    if module.is_undefined(right) {
        let nan = float::from_f64(module.types.float_kind(module.types.scalar(ty))?, f64::NAN)?;
        return Some(module.const_float(ty, nan));
    }
    let number = Number::of(module, right)?;
    if number.is_nan() {
        return Some(number.quieted(module, ty));
    }
    number.is(if op == BinOp::FAdd { -0.0 } else { 0.0 }).then_some(left)
}

pub(super) fn simplify_min_max(module: &mut Module, op: RmwOp, old: Value, operand: Value) -> Option<Value> {
    if module.is_undefined(old) {
        return Some(operand);
    }
    if module.is_undefined(operand) {
        return Some(old);
    }
    let (number, ty) = (Number::of(module, operand)?, module.type_of(old));
    let spreads_nan = matches!(op, RmwOp::FMaximum | RmwOp::FMinimum);
    if number.is_nan() {
        return if spreads_nan {
            Some(number.quieted(module, ty))
        } else {
            (number.bits & number.quiet_bit != 0).then_some(old)
        };
    }
    let always_loses = if op == RmwOp::FMaximum { f64::NEG_INFINITY } else { f64::INFINITY };
    (spreads_nan && number.is(always_loses)).then_some(old)
}
