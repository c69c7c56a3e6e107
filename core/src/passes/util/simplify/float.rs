//! Floating-point arithmetic and comparisons, under the default rounding and with no traps.

use super::{operands_of, parts};
use crate::ir::BinOp::{self, *};
use crate::ir::{CastOp, Flags, FloatKind, FloatPredicate, Module, Op, Type, Value, float};

/// A float, or what every lane of a vector holds. `None` for formats that a double cannot hold.
pub(super) fn as_double(module: &Module, value: Value) -> Option<f64> {
    let kind = module.types.float_kind(module.types.scalar(module.type_of(value))).filter(|kind| kind.bits() <= 64)?;
    let bits = if module.is_null(value) { 0 } else { module.float_bits(module.splat_value(value).unwrap_or(value))? };
    Some(f64::from_bits(float::convert(kind, bits, FloatKind::Double)? as u64))
}

/// A number, rounded to the type of `like`.
pub(super) fn constant_like(module: &mut Module, like: Value, number: f64) -> Option<Value> {
    let ty = module.type_of(like);
    Some(module.const_float(ty, float::from_f64(module.types.float_kind(module.types.scalar(ty))?, number)?))
}

/// The result that one operand forces: poison, or a NaN.
pub(super) fn forced(module: &mut Module, flags: Flags, operands: &[Value]) -> Option<Value> {
    if let Some(&poison) = operands.iter().find(|&&operand| module.is_poison(operand)) {
        return Some(poison);
    }
    operands.iter().find_map(|&operand| {
        let number = as_double(module, operand);
        let is = |test: fn(f64) -> bool| module.is_undefined(operand) || number.is_some_and(test);
        if (flags.contains(Flags::NNAN) && is(f64::is_nan)) || (flags.contains(Flags::NINF) && is(f64::is_infinite)) {
            return Some(module.poison(module.type_of(operand)));
        }
        let quiet = f64::from_bits(0x7FF8 << 48 | number.map_or(0, f64::to_bits));
        is(f64::is_nan).then(|| constant_like(module, operand, quiet))?
    })
}

pub(super) fn binary(module: &mut Module, op: BinOp, flags: Flags, left: Value, right: Value) -> Option<Value> {
    let (left, right) = if op.is_commutative() && left.is_constant() { (right, left) } else { (left, right) };
    if let Some(result) = forced(module, flags, &[left, right]) {
        return Some(result);
    }
    if right.is_constant() && module.binary_identity(op, module.type_of(left)) == Some(right) {
        return Some(left);
    }
    let is_zero = |value| as_double(module, value) == Some(0.0);
    let negates = |value, origin| operands_of(module, value, Op::FNeg) == Some([origin]);
    let (no_nans, any_zero) = (flags.contains(Flags::NNAN), flags.contains(Flags::NSZ));
    let regroups = any_zero && flags.contains(Flags::REASSOC);
    let number = match op {
        FAdd | FSub if is_zero(right) && (any_zero || is_from_integer(module, left)) => return Some(left),
        FAdd if no_nans && (negates(left, right) || negates(right, left)) => 0.0,
        FAdd if regroups => {
            let undone = |(first, second)| parts(module, first, FSub).filter(|parts| parts[1] == second);
            return [(left, right), (right, left)].into_iter().find_map(undone).map(|parts| parts[0]);
        }
        FSub if is_zero(left) && (any_zero || !module.is_null(left)) => {
            return operands_of(module, right, Op::FNeg).map(|[origin]| origin);
        }
        FSub if no_nans && left == right => 0.0,
        FSub if regroups => {
            let taken = parts(module, right, FSub).filter(|parts| parts[0] == left).map(|parts| parts[1]);
            return taken.or(super::other_part(module, left, FAdd, right));
        }
        FMul if is_zero(right) && no_nans && any_zero => 0.0,
        FDiv if is_zero(left) && no_nans && any_zero => 0.0,
        FDiv if is_zero(right) && no_nans && flags.contains(Flags::NINF) => {
            return Some(module.poison(module.type_of(left)));
        }
        FDiv if no_nans && left == right => 1.0,
        FDiv if no_nans && flags.contains(Flags::REASSOC) => return super::other_part(module, left, FMul, right),
        FRem if no_nans && is_zero(left) => return Some(left),
        _ => return None,
    };
    constant_like(module, left, number)
}

/// Whether it is a NaN that changes when it is made quiet.
pub(super) fn is_signalling(module: &mut Module, number: Value) -> bool {
    forced(module, Flags::empty(), &[number]).is_some_and(|quiet| quiet != number)
}

/// `name` is `llvm.minnum`, `llvm.maxnum`, `llvm.minimum` or `llvm.maximum`.
pub fn float_extreme(module: &mut Module, name: &str, flags: Flags, left: Value, right: Value) -> Option<Value> {
    let (left, right) = if left.is_constant() { (right, left) } else { (left, right) };
    if left == right || module.is_undefined(right) {
        return Some(left);
    }
    let (number, spreads_nan) = (as_double(module, right)?, name.ends_with("imum"));
    if number.is_nan() {
        return if spreads_nan {
            forced(module, Flags::empty(), &[right])
        } else {
            (!is_signalling(module, right)).then_some(left)
        };
    }
    let always_loses = name.starts_with("llvm.min") == (number > 0.0);
    let is_settled = number.is_infinite() && (flags.contains(Flags::NNAN) || (spreads_nan && always_loses));
    is_settled.then_some(if always_loses { left } else { right })
}

/// Such a value is neither a NaN nor a negative zero.
pub(super) fn is_from_integer(module: &Module, value: Value) -> bool {
    matches!(module.op_of(value), Some(Op::Cast(CastOp::SiToFp | CastOp::UiToFp)))
}

fn is_never_nan(module: &Module, value: Value) -> bool {
    module.flags_of(value).contains(Flags::NNAN)
        || is_from_integer(module, value)
        || as_double(module, value).is_some_and(|number| !number.is_nan())
}

fn calls_one_of(module: &Module, value: Value, names: &[&str]) -> bool {
    names.contains(&module.called_intrinsic_name(value))
}

/// Whether its sign bit is clear, even if it is a zero or a NaN.
pub(super) fn has_no_sign(module: &Module, value: Value) -> bool {
    module.op_of(value) == Some(Op::Cast(CastOp::UiToFp)) || calls_one_of(module, value, &["llvm.fabs"])
}

/// Whether it is a NaN or at least zero. Like LLVM, this looks six operations deep, and only two past a phi.
fn is_never_negative(module: &Module, value: Value, depth: u32) -> bool {
    const DEEPEST: u32 = 6;
    const PAST_PHI: u32 = DEEPEST - 2;
    let Some(inst) = value.as_inst().filter(|_| depth < DEEPEST) else {
        return as_double(module, value).is_some_and(|number| number >= 0.0);
    };
    let all =
        |parts: &[Value], depth| parts.iter().all(|&part| part == value || is_never_negative(module, part, depth));
    match (module[inst].op, module.operands(inst)) {
        (Op::Binary(FMul), [left, right]) if left == right => true,
        (Op::Binary(FAdd), parts) | (Op::Select, [_, parts @ ..]) => all(parts, depth + 1),
        (Op::Phi, parts @ [_, ..]) => depth < PAST_PHI && all(parts, PAST_PHI),
        _ if calls_one_of(module, value, &["llvm.minnum", "llvm.maxnum"]) => all(module.call_args(inst), depth + 1),
        _ => {
            has_no_sign(module, value)
                || calls_one_of(module, value, &["llvm.sqrt", "llvm.exp", "llvm.exp2", "llvm.exp10"])
        }
    }
}

/// Works out which orders the operands may be in, and answers if the predicate says the same of them all.
pub(super) fn compare(
    module: &mut Module,
    predicate: FloatPredicate,
    flags: Flags,
    ty: Type,
    left: Value,
    right: Value,
) -> Option<Value> {
    use std::cmp::Ordering::{Equal, Greater, Less};
    let is_constant = matches!(predicate, FloatPredicate::True | FloatPredicate::False);
    if !is_constant && (module.is_poison(left) || module.is_poison(right)) {
        return Some(module.poison(ty));
    }
    let is_nan = |value| module.is_undefined(value) || as_double(module, value).is_some_and(f64::is_nan);
    let bounds = |value| {
        let least = if is_never_negative(module, value, 0) { 0.0 } else { f64::NEG_INFINITY };
        as_double(module, value).map_or((least, f64::INFINITY), |number| (number, number))
    };
    let ((our_least, our_most), (their_least, their_most)) = (bounds(left), bounds(right));
    let is_unordered = is_nan(left) || is_nan(right);
    // LLVM rules NaNs out only for these.
    let asks =
        matches!(predicate, FloatPredicate::Ord | FloatPredicate::Uno) || left.is_constant() || right.is_constant();
    let has_no_nan = flags.contains(Flags::NNAN) || (is_never_nan(module, left) && is_never_nan(module, right));
    let is_ordered = asks && has_no_nan;
    let possible = [
        (None, is_unordered || !is_ordered),
        (Some(Less), !is_unordered && left != right && our_least < their_most),
        (Some(Equal), !is_unordered && our_least <= their_most && their_least <= our_most),
        (Some(Greater), !is_unordered && left != right && our_most > their_least),
    ];
    let mut outcomes = possible.into_iter().filter(|entry| entry.1).map(|entry| predicate.holds(entry.0));
    let outcome = outcomes.next().filter(|&first| outcomes.all(|outcome| outcome == first))?;
    Some(module.const_int(ty, outcome.into()))
}
