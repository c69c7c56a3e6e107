//! Intervals of integers, which may wrap round, and the interval that a value is known to lie in.

use super::{number, width};
use crate::ir::{
    AttachmentKind, Attr, AttrKind, AttrSlot, BinOp, CastOp, Flags, IntPredicate, Module, Op, Type, Value, sign_extend,
};

/// LLVM looks through this many selects.
const MAX_DEPTH: u32 = 6;

/// The `size` numbers from `low` on, among those of up to 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    low: u128,
    size: u128,
    /// How many numbers the type has.
    modulus: u128,
}

impl Range {
    /// From `low` to `high`, both included. Each is taken modulo the type's size.
    fn spanning(bits: u32, low: i128, high: i128) -> Self {
        let modulus = 1 << bits;
        Self { low: low as u128 % modulus, size: (high - low) as u128 % modulus + 1, modulus }
    }

    fn full(bits: u32) -> Self {
        Self::spanning(bits, 0, -1)
    }

    /// The numbers that compare with `bound` as the predicate says.
    pub(super) fn satisfying(predicate: IntPredicate, bound: u64, bits: u32) -> Self {
        use IntPredicate::*;
        let least = if predicate.is_signed() { 1 << (bits - 1) } else { 0 };
        let bound = i128::from(bound);
        match predicate {
            Eq => Self::spanning(bits, bound, bound),
            Ule | Sle => Self::spanning(bits, least, bound),
            Uge | Sge => Self::spanning(bits, bound, least - 1),
            _ => Self::satisfying(super::compare::negated(predicate), bound as u64, bits).complement(),
        }
    }

    /// All that a `zext` or a `sext` can give.
    pub(super) fn extended(from: u32, to: u32, cast: CastOp) -> Option<Self> {
        let (all, min, max) = (to <= 64).then(|| limits(from))?;
        Some(if cast == CastOp::ZExt { Self::spanning(to, 0, all) } else { Self::spanning(to, min, max) })
    }

    fn complement(self) -> Self {
        Self { low: (self.low + self.size) % self.modulus, size: self.modulus - self.size, ..self }
    }

    /// How far past its start another range starts.
    fn distance_to(self, other: Self) -> u128 {
        (other.low + self.modulus - self.low) % self.modulus
    }

    fn contains(self, other: Self) -> bool {
        other.size == 0 || self.size == self.modulus || self.distance_to(other) + other.size <= self.size
    }

    /// Whether all of it is in `region`, or none. `None` if some is.
    pub(super) fn lies_in(self, region: Self) -> Option<bool> {
        if region.contains(self) { Some(true) } else { region.complement().contains(self).then_some(false) }
    }

    pub(super) fn is_zero_or_all_ones(self) -> bool {
        Self { low: self.modulus - 1, size: 2, ..self }.contains(self)
    }

    /// Where the two overlap at both ends, it is the smaller of them.
    pub fn intersect(self, other: Self) -> Self {
        let overlap = |first: Self, second: Self| first.size.saturating_sub(first.distance_to(second)).min(second.size);
        match (overlap(self, other), overlap(other, self)) {
            (0, 0) => Self { low: 0, size: 0, ..self },
            (size, 0) => Self { size, ..other },
            (0, size) => Self { size, ..self },
            _ if self.size < other.size => self,
            _ => other,
        }
    }

    /// The smallest range that holds both.
    fn union(self, other: Self) -> Self {
        let from = |first: Self, second: Self| Self {
            size: first.size.max(first.distance_to(second) + second.size).min(self.modulus),
            ..first
        };
        std::cmp::min_by_key(from(self, other), from(other, self), |range| range.size)
    }

    /// From a lower bound and the bound just past it.
    fn between(module: &Module, low: Value, end: Value) -> Option<Self> {
        let bits = width(module, low).filter(|&bits| bits <= 64)?;
        let range = Self::spanning(bits, number(module, low)?.into(), i128::from(number(module, end)?) - 1);
        Some(if low == end { range.complement() } else { range })
    }

    pub fn of_attr(module: &Module, attribute: Attr) -> Option<Self> {
        let Attr::Range(low, end) = attribute else { return None };
        Self::between(module, low.into(), end.into())
    }

    pub fn as_attr(self, module: &mut Module, ty: Type) -> Attr {
        let mut bound = |bound: u128| module.const_int(ty, bound as i64).as_const().expect("an integer is a constant");
        Attr::Range(bound(self.low), bound(self.low + self.size))
    }

    /// What its own instruction says of an integer. `None` for other types, and past 64 bits.
    pub(super) fn of(module: &Module, value: Value) -> Option<Self> {
        Some(Self::within(module, value, width(module, value).filter(|&bits| bits <= 64)?, MAX_DEPTH))
    }

    fn within(module: &Module, value: Value, bits: u32, depth: u32) -> Self {
        let derived = match (number(module, value), module.op_of(value), module.operands(value)) {
            (Some(exact), ..) => Some((exact.into(), exact.into())),
            (_, Some(Op::Select), &[_, yes, no]) if depth > 0 => {
                return Self::within(module, yes, bits, depth - 1).union(Self::within(module, no, bits, depth - 1));
            }
            (_, Some(Op::Binary(op)), &[left, right]) => {
                bounds_of_binary(module, op, module.flags_of(value), left, right, bits)
            }
            (_, Some(Op::Call(_)), _) => bounds_of_intrinsic(module, value, bits),
            _ => None,
        };
        let derived = derived.map_or(Self::full(bits), |(low, high)| Self::spanning(bits, low, high));
        let attribute = match value.as_arg() {
            Some(arg) => module.find_attr(module.arg_attrs(arg), AttrKind::Range),
            None => value.as_inst().and_then(|inst| module.call_attr(inst, AttrSlot::Return, AttrKind::Range)),
        };
        let node = value.as_inst().and_then(|inst| module.attachment(inst, AttachmentKind::RANGE));
        let intervals = node.iter().flat_map(|&node| module.md_operands(node).chunks_exact(2));
        let listed = intervals
            .filter_map(|pair| Self::between(module, module.md_wrapped(pair[0]?)?, module.md_wrapped(pair[1]?)?));
        let stated = [listed.reduce(Self::union), attribute.and_then(|attribute| Self::of_attr(module, attribute))];
        stated.into_iter().flatten().fold(derived, Self::intersect)
    }
}

/// The largest unsigned number, and the least and the largest signed ones.
fn limits(bits: u32) -> (i128, i128, i128) {
    ((1 << bits) - 1, -1 << (bits - 1), (1 << (bits - 1)) - 1)
}

fn signed(number: u64, bits: u32) -> i128 {
    sign_extend(number as i64, bits).into()
}

/// The least and the largest result of an operation with one constant operand.
fn bounds_of_binary(
    module: &Module,
    op: BinOp,
    flags: Flags,
    left: Value,
    right: Value,
    bits: u32,
) -> Option<(i128, i128)> {
    use BinOp::*;
    let (all, min, max) = limits(bits);
    let Some(constant) = number(module, right) else {
        let constant = i128::from(number(module, left)?);
        return matches!(op, LShr | UDiv | URem).then_some((0, constant));
    };
    let (unsigned, signed) = (i128::from(constant), signed(constant, bits));
    let amount = Some(constant).filter(|&amount| amount < bits.into());
    match op {
        Add if flags.contains(Flags::NUW) => Some((unsigned, all)),
        Add if flags.contains(Flags::NSW) => Some((min.max(min + signed), max.min(max + signed))),
        And => Some((0, unsigned)),
        Or => Some((unsigned, all)),
        Shl => Some((0, all << amount? & all)),
        LShr => Some((0, all >> amount?)),
        AShr => Some((min >> amount?, max >> amount?)),
        UDiv => Some((0, all.checked_div(unsigned)?)),
        URem => Some((0, unsigned - 1)),
        SDiv if signed > 1 => Some((min / signed, max / signed)),
        SDiv if signed < -1 => Some((max / signed, min / signed)),
        SRem if signed != 0 => Some((1 - signed.abs(), signed.abs() - 1)),
        _ => None,
    }
}

fn bounds_of_intrinsic(module: &Module, call: Value, bits: u32) -> Option<(i128, i128)> {
    let (all, min, max) = limits(bits);
    let (name, args) = (module.called_intrinsic_name(call), module.call_args(call.as_inst()?));
    let constant = || args.iter().find_map(|&arg| number(module, arg));
    let excludes_edge = || i128::from(!module.is_null(args[1]));
    match name {
        "llvm.ctpop" => Some((0, bits.into())),
        "llvm.ctlz" | "llvm.cttz" => Some((0, i128::from(bits) - excludes_edge())),
        "llvm.abs" => Some((0, max + 1 - excludes_edge())),
        "llvm.umin" => Some((0, constant()?.into())),
        "llvm.umax" | "llvm.uadd.sat" => Some((constant()?.into(), all)),
        "llvm.smin" => Some((min, signed(constant()?, bits))),
        "llvm.smax" => Some((signed(constant()?, bits), max)),
        _ => None,
    }
}
