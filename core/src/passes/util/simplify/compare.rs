//! `icmp`, and which conditions follow from others.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::range::Range;
use super::{address, inverted, nested, number, other_part, over_phi, over_select, parts, width};
use crate::analysis::KnownBits;
use crate::ir::IntPredicate::{self, *};
use crate::ir::{BinOp, CastOp, Flags, Module, Op, Type, Value};

const ORDERS: [Ordering; 3] = [Less, Equal, Greater];

/// LLVM looks through this many `and`s, `or`s and `not`s of a condition.
const MAX_CONDITION_DEPTH: u32 = 6;

/// The predicate, signed or not, that holds for just these orders.
fn predicate_for(is_signed: bool, holds: impl Fn(Ordering) -> bool) -> IntPredicate {
    let fits = |predicate: &IntPredicate| {
        (predicate.is_signed() == is_signed || is_equality(*predicate))
            && ORDERS.iter().all(|&order| predicate.holds(order) == holds(order))
    };
    IntPredicate::ALL.iter().copied().find(fits).expect("every predicate has a negation and a mirror image")
}

pub(super) fn negated(predicate: IntPredicate) -> IntPredicate {
    predicate_for(predicate.is_signed(), |order| !predicate.holds(order))
}

fn is_equality(predicate: IntPredicate) -> bool {
    matches!(predicate, Eq | Ne)
}

#[derive(Clone, Copy)]
pub(super) struct Comparison {
    pub predicate: IntPredicate,
    pub left: Value,
    pub right: Value,
}

impl Comparison {
    /// With a constant, if there is one, on the right.
    pub fn new(predicate: IntPredicate, left: Value, right: Value) -> Self {
        let comparison = Self { predicate, left, right };
        if left.is_constant() { comparison.mirrored() } else { comparison }
    }

    pub fn of(module: &Module, condition: Value) -> Option<Self> {
        let Op::ICmp(predicate) = module.op_of(condition)? else { return None };
        Some(Self::new(predicate, module.operand(condition, 0), module.operand(condition, 1)))
    }

    fn mirrored(self) -> Self {
        let predicate = predicate_for(self.predicate.is_signed(), |order| self.predicate.holds(order.reverse()));
        Self { predicate, left: self.right, right: self.left }
    }

    /// Its outcome, given that its operands compare as `known` says.
    fn given(self, known: IntPredicate) -> Option<bool> {
        let agree =
            known.is_signed() == self.predicate.is_signed() || is_equality(known) || is_equality(self.predicate);
        let mut outcomes =
            ORDERS.into_iter().filter(|&order| known.holds(order)).map(|order| self.predicate.holds(order));
        outcomes.next().filter(|&first| agree && outcomes.all(|outcome| outcome == first))
    }

    /// The values of the left operand for which it holds, if the right one is a constant.
    fn region(self, module: &Module) -> Option<Range> {
        let bits = width(module, self.right).filter(|&bits| bits <= 64)?;
        Some(Range::satisfying(self.predicate, number(module, self.right)?, bits))
    }
}

/// The outcome of `question` wherever `condition` has the value `holds`.
pub(super) fn implies(module: &Module, condition: Value, holds: bool, question: Comparison) -> Option<bool> {
    facts(module, condition, holds).into_iter().find_map(|(condition, holds)| {
        let mut fact = Comparison::of(module, condition)?;
        fact.predicate = if holds { fact.predicate } else { negated(fact.predicate) };
        let fact = if fact.left == question.left { fact } else { fact.mirrored() };
        match (fact.left == question.left, fact.region(module).zip(question.region(module))) {
            (true, Some((known, asked))) => known.lies_in(asked),
            (true, None) if fact.right == question.right => question.given(fact.predicate),
            _ => None,
        }
    })
}

/// A condition with its value, and each part of it whose value follows.
pub(super) fn facts(module: &Module, condition: Value, holds: bool) -> Vec<(Value, bool)> {
    let (mut found, mut pending) = (Vec::new(), vec![(condition, holds, MAX_CONDITION_DEPTH)]);
    while let Some((condition, holds, depth)) = pending.pop() {
        found.push((condition, holds));
        let Some(depth) = depth.checked_sub(1) else { continue };
        let both = match (module.op_of(condition), module.operands(condition)) {
            (Some(Op::Select), &[first, second, no]) if holds && module.is_null(no) => Some([first, second]),
            (Some(Op::Select), &[first, yes, second]) if !holds && module.is_all_ones(yes) => Some([first, second]),
            _ => parts(module, condition, if holds { BinOp::And } else { BinOp::Or }),
        };
        pending.extend(both.into_iter().flatten().rev().map(|part| (part, holds, depth)));
        pending.extend(inverted(module, condition).map(|part| (part, !holds, depth)));
    }
    found
}

pub(super) fn is_certain(module: &mut Module, predicate: IntPredicate, left: Value, right: Value, depth: u32) -> bool {
    let ty = module.types.shaped_like(module.type_of(left), Type::I1);
    nested(module, Op::ICmp(predicate), ty, left, right, depth).is_some_and(|outcome| module.is_all_ones(outcome))
}

pub(super) fn integers(
    module: &mut Module,
    predicate: IntPredicate,
    ty: Type,
    left: Value,
    right: Value,
    depth: u32,
) -> Option<Value> {
    let comparison @ Comparison { predicate, left, right } = Comparison::new(predicate, left, right);
    if module.is_poison(right) {
        return Some(module.poison(ty));
    }
    if module.is_undefined(right) && is_equality(predicate) {
        return Some(module.undef(ty));
    }
    if let Some(outcome) = decide(module, comparison) {
        return Some(module.const_int(ty, outcome.into()));
    }
    let op = Op::ICmp(predicate);
    same_as_flag(module, comparison)
        .or_else(|| without_common_step(module, comparison, ty, depth))
        .or_else(|| match over_select(module, op, ty, [left, right], depth)? {
            (_, [yes, no]) if yes == no => yes,
            (select, [yes, no]) => {
                let condition = module.operand(select, 0);
                (module.is_all_ones(yes?) && module.is_null(no?) && module.type_of(condition) == ty)
                    .then_some(condition)
            }
        })
        .or_else(|| over_phi(module, op, ty, [left, right], depth))
}

fn decide(module: &Module, comparison: Comparison) -> Option<bool> {
    let Comparison { predicate, left, right } = comparison;
    if left == right || module.is_undefined(right) {
        return Some(predicate.holds(Equal));
    }
    let by_range = || Range::of(module, left)?.lies_in(comparison.region(module)?);
    let by_relation = |side: Comparison| side.given(relation(module, side.left, side.right)?);
    let by_zero = || {
        let is_nonzero = address::is_never_null(module, left) || is_nonzero(module, left, MAX_CONDITION_DEPTH);
        let known = KnownBits::of(module, left);
        let sign = width(module, left).filter(|&bits| bits <= 64).and_then(|bits| match 1 << (bits - 1) {
            bit if known.ones & bit != 0 => Some(Slt),
            bit => (known.zeros & bit != 0).then_some(if is_nonzero { Sgt } else { Sge }),
        });
        comparison.given(if is_nonzero { Ugt } else { Uge }).or_else(|| comparison.given(sign?))
    };
    let by_bits = || {
        let (ours, theirs) = (KnownBits::of(module, left), KnownBits::of(module, right));
        (ours.ones & theirs.zeros | ours.zeros & theirs.ones != 0).then(|| comparison.given(Ne))?
    };
    (module.is_null(right).then(by_zero).flatten())
        .or_else(by_range)
        .or_else(|| by_relation(comparison))
        .or_else(|| by_relation(comparison.mirrored()))
        .or_else(by_bits)
        .or_else(|| address::compare(module, comparison))
}

fn is_nonzero(module: &Module, value: Value, depth: u32) -> bool {
    let Some(bits) = width(module, value).filter(|&bits| bits <= 64 && depth > 0) else { return false };
    let operand = |index| is_nonzero(module, module.operand(value, index), depth - 1);
    let never_wraps = module.flags_of(value).intersects(Flags::NUW | Flags::NSW);
    KnownBits::of(module, value).ones != 0
        || Range::of(module, value).and_then(|range| range.lies_in(Range::satisfying(Ne, 0, bits))) == Some(true)
        || match module.op_of(value) {
            Some(Op::Cast(CastOp::ZExt | CastOp::SExt)) => operand(0),
            Some(Op::Binary(BinOp::Or)) => operand(0) || operand(1),
            Some(Op::Binary(BinOp::Shl)) => never_wraps && operand(0),
            Some(Op::Binary(BinOp::Mul)) => never_wraps && operand(0) && operand(1),
            Some(Op::Binary(BinOp::Add)) => {
                let is_positive = |index| KnownBits::of(module, module.operand(value, index)).max() >> (bits - 1) == 0;
                let cannot_cancel = module.flags_of(value).contains(Flags::NUW) || (is_positive(0) && is_positive(1));
                cannot_cancel && (operand(0) || operand(1))
            }
            _ => false,
        }
}

/// How a value compares with one that it was computed from.
fn relation(module: &Module, derived: Value, origin: Value) -> Option<IntPredicate> {
    use BinOp::*;
    let is_operand = module.operands(derived).contains(&origin);
    match (module.op_of(derived).filter(|_| is_operand)?, module.operands(derived)) {
        (Op::Binary(Or), _) => Some(Uge),
        (Op::Binary(And), _) => Some(Ule),
        (Op::Binary(URem), &[_, divisor]) if divisor == origin => Some(Ult),
        (Op::Binary(LShr | UDiv), &[whole, _]) if whole == origin => Some(Ule),
        (Op::Binary(op @ (Add | Xor)), _) => {
            is_nonzero(module, other_part(module, derived, op, origin)?, 1).then_some(Ne)
        }
        (Op::Call(_), _) => super::call::extreme(module.called_intrinsic_name(derived)),
        _ => None,
    }
}

/// A comparison of a flag with a constant that is true just when the flag is.
fn same_as_flag(module: &Module, comparison: Comparison) -> Option<Value> {
    let region = comparison.region(module).filter(|_| width(module, comparison.left) == Some(1))?;
    let accepts = |bit| Range::satisfying(Eq, bit, 1).lies_in(region) == Some(true);
    if accepts(1) { Some(comparison.left) } else { inverted(module, comparison.left) }
}

/// Compares what was extended, or what the two sides add to the same value.
fn without_common_step(module: &mut Module, comparison: Comparison, ty: Type, depth: u32) -> Option<Value> {
    let Comparison { predicate, left, right } = comparison;
    if let Some(cast @ Op::Cast(kind @ (CastOp::ZExt | CastOp::SExt))) = module.op_of(left) {
        let origin = module.operand(left, 0);
        let (narrow, wide) = (module.type_of(origin), module.type_of(left));
        let other = match module.evaluate(Op::Cast(CastOp::Trunc), Flags::empty(), narrow, &[right]) {
            Some(cut) if module.evaluate(cast, Flags::empty(), wide, &[cut]) == Some(right) => cut,
            Some(_) => {
                let outcome = Range::extended(width(module, origin)?, width(module, left)?, kind)?
                    .lies_in(comparison.region(module)?)?;
                return Some(module.const_int(ty, outcome.into()));
            }
            None => super::operands_of(module, right, cast).filter(|&[other]| module.type_of(other) == narrow)?[0],
        };
        let predicate = predicate_for(predicate.is_signed() && kind == CastOp::SExt, |order| predicate.holds(order));
        return nested(module, Op::ICmp(predicate), ty, origin, other, depth);
    }
    let promise = if predicate.is_signed() { Flags::NSW } else { Flags::NUW };
    let zero = width(module, left).map(|_| module.const_null(module.type_of(left)))?;
    let terms = |sum: Value| match parts(module, sum, BinOp::Add) {
        Some([first, second]) if is_equality(predicate) || module.flags_of(sum).contains(promise) => {
            vec![(sum, zero), (first, second), (second, first)]
        }
        _ => vec![(sum, zero)],
    };
    let (ours, theirs) = (terms(left), terms(right));
    let (left, right) = ours.iter().find_map(|our| Some((our.1, theirs.iter().find(|their| their.0 == our.0)?.1)))?;
    nested(module, Op::ICmp(predicate), ty, left, right, depth)
}
