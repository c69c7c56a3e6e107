//! Integer arithmetic and shifts.

use super::range::Range;
use super::{compare, inverted, logic, nested, number, operands_of, other_part, over_phi, over_select, parts, width};
use crate::analysis::KnownBits;
use crate::ir::BinOp::{self, *};
use crate::ir::{CastOp, Flags, IntPredicate, Module, Op, Value};

/// The operands are not both constants that fold.
pub(super) fn binary(
    module: &mut Module,
    op: BinOp,
    flags: Flags,
    left: Value,
    right: Value,
    depth: u32,
) -> Option<Value> {
    let (left, right) = if op.is_commutative() && left.is_constant() { (right, left) } else { (left, right) };
    let ty = module.type_of(left);
    if module.is_poison(left) || module.is_poison(right) {
        return Some(module.poison(ty));
    }
    if right.is_constant() && module.binary_identity(op, ty) == Some(right) {
        return Some(left);
    }
    let direct = match op {
        Add => sum(module, flags, left, right, depth),
        Sub => difference(module, flags, left, right, depth),
        Mul => product(module, left, right, depth),
        UDiv | SDiv | URem | SRem => division(module, op, left, right, depth),
        Shl | LShr | AShr => shift(module, op, flags, left, right),
        _ => logic::bitwise(module, op, left, right),
    };
    direct.or_else(|| regroup(module, op, left, right, depth)).or_else(|| each_choice(module, op, [left, right], depth))
}

fn inner(module: &mut Module, op: BinOp, left: Value, right: Value, depth: u32) -> Option<Value> {
    nested(module, Op::Binary(op), module.type_of(left), left, right, depth)
}

/// `(kept op merged) op other` simplifies if `merged op other` does, and then `kept` with that.
fn regroup(module: &mut Module, op: BinOp, left: Value, right: Value, depth: u32) -> Option<Value> {
    for (group, other) in [(left, right), (right, left)].into_iter().filter(|_| op.is_commutative()) {
        let Some([first, second]) = parts(module, group, op) else { continue };
        for (kept, merged) in [(first, second), (second, first)] {
            let whole = match inner(module, op, merged, other, depth) {
                Some(part) if part == merged => Some(group),
                part => part.and_then(|part| inner(module, op, kept, part, depth)),
            };
            if whole.is_some() {
                return whole;
            }
        }
    }
    None
}

/// An operation on a select or a phi whose choices all give the same result, or are all left as they are.
fn each_choice(module: &mut Module, op: BinOp, operands: [Value; 2], depth: u32) -> Option<Value> {
    if matches!(op, Add | Sub | Xor) {
        return None;
    }
    let (op, ty) = (Op::Binary(op), module.type_of(operands[0]));
    let by_select = over_select(module, op, ty, operands, depth).and_then(|(select, [yes, no])| match (yes, no) {
        _ if yes == no => yes,
        (Some(undefined), other) | (other, Some(undefined)) if module.is_undefined(undefined) => other,
        _ => ([yes?, no?] == module.operands(select)[1..]).then_some(select),
    });
    by_select.or_else(|| over_phi(module, op, ty, operands, depth))
}

/// In this and the other commutative operations, a constant is on the right.
fn sum(module: &mut Module, flags: Flags, left: Value, right: Value, depth: u32) -> Option<Value> {
    if module.is_undefined(right) || (flags.contains(Flags::NUW) && module.is_all_ones(right)) {
        return Some(right);
    }
    for (first, second) in [(left, right), (right, left)] {
        match parts(module, first, Sub) {
            Some([whole, taken]) if taken == second => return Some(whole),
            Some([a, b]) if parts(module, second, Sub) == Some([b, a]) => {
                return Some(module.const_null(module.type_of(a)));
            }
            _ if inverted(module, first) == Some(second) => return Some(module.const_all_ones(module.type_of(left))),
            _ => {}
        }
    }
    (width(module, left) == Some(1)).then(|| inner(module, Xor, left, right, depth))?
}

fn difference(module: &mut Module, flags: Flags, left: Value, right: Value, depth: u32) -> Option<Value> {
    let ty = module.type_of(left);
    if module.is_undefined(left) || module.is_undefined(right) {
        return Some(module.undef(ty));
    }
    if left == right || (module.is_null(left) && flags.contains(Flags::NUW)) {
        return Some(module.const_null(ty));
    }
    // Each is `(a - b) op c`.
    let mut forms = smallvec::SmallVec::<[_; 5]>::new();
    forms.extend(parts(module, left, Add).into_iter().flat_map(|[x, y]| [(y, right, Add, x), (x, right, Add, y)]));
    forms.extend(parts(module, right, Add).into_iter().flat_map(|[y, z]| [(left, y, Sub, z), (left, z, Sub, y)]));
    forms.extend(parts(module, right, Sub).map(|[x, y]| (left, x, Add, y)));
    let regrouped = forms.into_iter().find_map(|(a, b, op, c)| {
        let part = inner(module, Sub, a, b, depth)?;
        inner(module, op, part, c, depth)
    });
    regrouped
        .or_else(|| super::address::distance(module, left, right))
        .or_else(|| (width(module, left) == Some(1)).then(|| inner(module, Xor, left, right, depth))?)
}

fn product(module: &mut Module, left: Value, right: Value, depth: u32) -> Option<Value> {
    if module.is_undefined(right) || module.is_null(right) {
        return Some(module.const_null(module.type_of(left)));
    }
    let undivided = [(left, right), (right, left)].into_iter().find_map(|(quotient, factor)| {
        let [whole, divisor] = parts(module, quotient, UDiv).or(parts(module, quotient, SDiv))?;
        (divisor == factor && module.flags_of(quotient).contains(Flags::EXACT)).then_some(whole)
    });
    undivided.or_else(|| (width(module, left) == Some(1)).then(|| inner(module, And, left, right, depth))?)
}

fn division(module: &mut Module, op: BinOp, left: Value, right: Value, depth: u32) -> Option<Value> {
    let (ty, is_signed, is_quotient) = (module.type_of(left), matches!(op, SDiv | SRem), matches!(op, UDiv | SDiv));
    let zero = module.const_null(ty);
    let outcome = |quotient: Value, remainder: Value| Some(if is_quotient { quotient } else { remainder });
    if module.is_undefined(right) || right == zero {
        return Some(module.poison(ty));
    }
    if module.is_undefined(left) || left == zero {
        return Some(zero);
    }
    if left == right {
        return outcome(module.const_int(ty, 1), zero);
    }
    // A divisor is never 0, so one that is made from a flag is 1 or -1.
    if KnownBits::of(module, right).max() == 1 || (op == SRem && is_spread_flag(module, right)) {
        return outcome(left, zero);
    }
    let is_whole = module.flags_of(left).contains(if is_signed { Flags::NSW } else { Flags::NUW });
    if let Some(factor) = other_part(module, left, Mul, right).filter(|_| is_whole) {
        return outcome(factor, zero);
    }
    let is_below = |module: &mut Module, predicate, low, high| compare::is_certain(module, predicate, low, high, depth);
    let is_small = match number(module, right).zip(width(module, right)).filter(|&(_, bits)| bits <= 64) {
        Some((divisor, bits)) if is_signed => {
            let size = crate::ir::sign_extend(divisor as i64, bits).wrapping_abs();
            let (low, high) = (module.const_int(ty, size.wrapping_neg()), module.const_int(ty, size));
            is_below(module, IntPredicate::Slt, low, left) && is_below(module, IntPredicate::Slt, left, high)
        }
        Some((divisor, _)) if KnownBits::of(module, left).max() < divisor => true,
        _ => !is_signed && is_below(module, IntPredicate::Ult, left, right),
    };
    let is_remainder = parts(module, left, if is_signed { SRem } else { URem }).is_some_and(|[_, by]| by == right);
    (is_small || is_remainder).then(|| outcome(zero, left))?
}

fn shift(module: &mut Module, op: BinOp, flags: Flags, value: Value, amount: Value) -> Option<Value> {
    let (ty, bits) = (module.type_of(value), u64::from(width(module, value)?));
    let known = KnownBits::of(module, amount);
    if module.is_null(value) {
        return Some(value);
    }
    if module.is_undefined(amount) || number(module, amount).unwrap_or(known.ones) >= bits {
        return Some(module.poison(ty));
    }
    // Any amount but 0 would be too far.
    let is_zero_or_too_far = known.max() & (bits.next_power_of_two() - 1) == 0 || is_spread_flag(module, amount);
    let would_lose_a_bit = match op {
        Shl => {
            flags.contains(Flags::NUW)
                && number(module, value).is_some_and(|value| value.unbounded_shr(bits as u32 - 1) == 1)
        }
        _ => flags.contains(Flags::EXACT) && KnownBits::of(module, value).ones & 1 == 1,
    };
    if is_zero_or_too_far || would_lose_a_bit {
        return Some(value);
    }
    if module.is_undefined(value) {
        return Some(if flags.is_empty() { module.const_null(ty) } else { value });
    }
    if op != Shl && value == amount {
        return Some(module.const_null(ty));
    }
    if op == AShr && is_all_sign(module, value) { Some(value) } else { unshifted(module, op, value, amount) }
}

fn is_spread_flag(module: &Module, value: Value) -> bool {
    operands_of(module, value, Op::Cast(CastOp::SExt)).is_some_and(|[flag]| width(module, flag) == Some(1))
}

/// Whether it is 0 or -1.
fn is_all_sign(module: &Module, value: Value) -> bool {
    module.is_all_ones(value)
        || is_spread_flag(module, value)
        || (parts(module, value, AShr).is_some() && Range::of(module, value).is_some_and(Range::is_zero_or_all_ones))
}

/// `x`, where `value` is `x` shifted the other way with no bit lost. A logical right shift also drops what an `or`
/// put in the bits that were freed.
fn unshifted(module: &Module, op: BinOp, value: Value, amount: Value) -> Option<Value> {
    let is_shifted_out = |low: Value| {
        let used = u64::from(u64::BITS - KnownBits::of(module, low).max().leading_zeros());
        width(module, low) <= Some(64) && number(module, amount).is_some_and(|amount| used <= amount)
    };
    let shifted = match parts(module, value, Or).filter(|_| op == LShr) {
        Some([high, low]) if is_shifted_out(low) => high,
        Some([low, high]) if is_shifted_out(low) => high,
        _ => value,
    };
    let ([origin, by], promise) = match op {
        Shl => (parts(module, shifted, LShr).or(parts(module, shifted, AShr))?, Flags::EXACT),
        LShr => (parts(module, shifted, Shl)?, Flags::NUW),
        _ => (parts(module, shifted, Shl)?, Flags::NSW),
    };
    (by == amount && module.flags_of(shifted).contains(promise)).then_some(origin)
}
