//! Sums and right shifts.

use super::{is_available_everywhere, operands_of};
use crate::ir::{BinOp, Flags, Module, Op, Value};

pub(super) fn binary(module: &mut Module, op: BinOp, left: Value, right: Value, depth: u32) -> Option<Value> {
    if let Some(folded) = module.evaluate(Op::Binary(op), Flags::empty(), module.type_of(left), &[left, right]) {
        return Some(folded);
    }
    match op {
        BinOp::Add if left.is_constant() => sum(module, right, left, depth),
        BinOp::Add => sum(module, left, right, depth),
        _ => shift_right(module, left, right, depth),
    }
}

/// A constant, if there is one, is on the right.
fn sum(module: &mut Module, left: Value, right: Value, depth: u32) -> Option<Value> {
    if module.is_undefined(right) {
        return Some(right);
    }
    if module.is_null(right) {
        return Some(left);
    }
    let both_ways = [(left, right), (right, left)];
    for (first, second) in both_ways {
        if let Some([whole, _]) = operands_of(module, first, Op::Binary(BinOp::Sub)).filter(|parts| parts[1] == second)
        {
            return Some(whole);
        }
    }
    // `(kept + merged) + other` simplifies if `merged + other` does, and then `kept` plus that.
    let depth = depth.checked_sub(1)?;
    for (nested, other) in both_ways {
        let Some([first, second]) = operands_of(module, nested, Op::Binary(BinOp::Add)) else { continue };
        for (kept, merged) in [(first, second), (second, first)] {
            let whole = match binary(module, BinOp::Add, merged, other, depth) {
                Some(part) if part == merged => Some(nested),
                part => part.and_then(|part| binary(module, BinOp::Add, kept, part, depth)),
            };
            if whole.is_some() {
                return whole;
            }
        }
    }
    None
}

fn shift_right(module: &mut Module, value: Value, amount: Value, depth: u32) -> Option<Value> {
    let ty = module.type_of(value);
    if module.is_poison(value) || module.is_null(value) || module.is_null(amount) {
        return Some(value);
    }
    let is_too_far = module.uint_value(amount).is_some_and(|bits| bits >= module.types.primitive_bits(ty));
    if is_too_far || module.is_undefined(amount) {
        return Some(module.poison(ty));
    }
    if value == amount || module.is_undefined(value) {
        return Some(module.const_null(ty));
    }
    shift_each_choice(module, value, amount, depth).or_else(|| unshifted(module, value, amount))
}

/// `x`, where `value` is `x << amount` with no bit lost, perhaps with a constant in the bits that this frees.
fn unshifted(module: &Module, value: Value, amount: Value) -> Option<Value> {
    let is_shifted_out = |low: Value| {
        let bits = module.big_uint_value(low).zip(module.uint_value(amount));
        bits.is_some_and(|(low, amount)| low.bits() <= amount)
    };
    let shifted = match operands_of(module, value, Op::Binary(BinOp::Or)) {
        Some([high, low]) if is_shifted_out(low) => high,
        _ => value,
    };
    let [origin, by] = operands_of(module, shifted, Op::Binary(BinOp::Shl))?;
    (by == amount && module.flags_of(shifted).contains(Flags::NUW)).then_some(origin)
}

/// The shift of a select or a phi whose choices all give the same result.
fn shift_each_choice(module: &mut Module, value: Value, amount: Value, depth: u32) -> Option<Value> {
    let depth = depth.checked_sub(1)?;
    let mut choices = match module.op_of(value)? {
        Op::Select => module.operands(value)[1..].to_vec(),
        Op::Phi if is_available_everywhere(module, amount) => module.operands(value).to_vec(),
        _ => return None,
    };
    choices.retain(|&choice| choice != value);
    let mut results = choices.into_iter().map(|choice| binary(module, BinOp::LShr, choice, amount, depth));
    let first = results.next()?;
    results.all(|result| result == first).then_some(first)?
}
