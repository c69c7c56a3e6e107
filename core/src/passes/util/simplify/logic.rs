//! `and`, `or` and `xor`.

use super::compare::{Comparison, implies};
use super::{inverted, number, other_part, parts, width};
use crate::analysis::KnownBits;
use crate::ir::BinOp::{self, *};
use crate::ir::{Flags, Module, Value};

/// A constant is on the right, and is neither poison nor the identity.
pub(super) fn bitwise(module: &mut Module, op: BinOp, left: Value, right: Value) -> Option<Value> {
    let ty = module.type_of(left);
    let (zero, ones) = (module.const_null(ty), module.const_all_ones(ty));
    let both_ways = [(left, right), (right, left)];
    let are_opposite = both_ways.iter().any(|&(first, second)| inverted(module, first) == Some(second));
    if op == Xor {
        return match () {
            () if module.is_undefined(right) => Some(right),
            () if left == right => Some(zero),
            () => are_opposite.then_some(ones),
        };
    }
    // `and` and `or` mirror each other. `fixed` is the operand that decides the result alone.
    let (dual, fixed) = if op == And { (Or, zero) } else { (And, ones) };
    if module.is_undefined(right) || right == fixed || are_opposite {
        return Some(fixed);
    }
    for (first, second) in both_ways {
        if first == second || other_part(module, second, dual, first).is_some() {
            return Some(first);
        }
        if inverted(module, second).is_some_and(|group| other_part(module, group, dual, first).is_some()) {
            return Some(fixed);
        }
    }
    if width(module, left) == Some(1) {
        return conditions(module, op == And, fixed, left, right);
    }
    if op == And {
        return masked(module, left, right);
    }
    both_ways.into_iter().find_map(|(high, low)| rejoined_sum(module, high, low))
}

/// A sum, where its high bits are joined to the low bits of one term, and the other term has no low bits.
fn rejoined_sum(module: &Module, high: Value, low: Value) -> Option<Value> {
    let ([sum, high_mask], [term, low_mask]) = (parts(module, high, And)?, parts(module, low, And)?);
    let (added, low_mask) = (other_part(module, sum, Add, term)?, number(module, low_mask)?);
    let all = u64::MAX.checked_shr(64_u32.checked_sub(width(module, sum)?)?)?;
    let splits_word = low_mask.wrapping_add(1).is_power_of_two() && number(module, high_mask)? == all ^ low_mask;
    (splits_word && KnownBits::of(module, added).max() & low_mask == 0).then_some(sum)
}

/// Two conditions of which one settles the other. The second matters only when the first is `open`.
fn conditions(module: &Module, open: bool, fixed: Value, left: Value, right: Value) -> Option<Value> {
    [(left, right), (right, left)].into_iter().find_map(|(first, second)| {
        let outcome = implies(module, first, open, Comparison::of(module, second)?)?;
        Some(if outcome == open { first } else { fixed })
    })
}

/// A mask that keeps all that a shift can give, or just one half of two that were packed together.
fn masked(module: &Module, value: Value, mask: Value) -> Option<Value> {
    let all = u64::MAX.checked_shr(64_u32.checked_sub(width(module, value)?)?)?;
    let mask = number(module, mask)?;
    let shift = |value, op| {
        let [origin, amount] = parts(module, value, op)?;
        Some((origin, u32::try_from(number(module, amount)?).ok()?))
    };
    let left = shift(value, Shl).map(|(_, amount)| all.unbounded_shl(amount) & all);
    if let Some(possible) = left.or(shift(value, LShr).map(|(_, amount)| all.unbounded_shr(amount))) {
        return (possible & !mask == 0).then_some(value);
    }
    let [first, second] = parts(module, value, Or)?;
    [(first, second), (second, first)].into_iter().find_map(|(high, low)| {
        let (origin, amount) = shift(high, Shl).filter(|_| module.flags_of(high).contains(Flags::NUW))?;
        let span = |value| u64::MAX.unbounded_shr(KnownBits::of(module, value).max().leading_zeros());
        let (low_bits, high_bits) = (span(low), span(origin).unbounded_shl(amount) & all);
        let keeps =
            |kept: u64, dropped: u64| low_bits.unbounded_shr(amount) == 0 && kept & !mask == 0 && dropped & mask == 0;
        if keeps(low_bits, high_bits) { Some(low) } else { keeps(high_bits, low_bits).then_some(high) }
    })
}
