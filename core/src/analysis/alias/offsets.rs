//! Compares two addresses that are sums of offsets from one base.

use smallvec::SmallVec;

use super::Overlap;
use crate::analysis::{GepStep, KnownBits, gep_steps};
use crate::ir::{BinOp, CastOp, Flags, Module, Op, Type, Value, sign_extend};

/// LLVM looks through this many offsets and casts, and this many operations in one index.
const MAX_STEPS: usize = 10;
const MAX_DEPTH: u32 = 6;

/// How an integer is widened to the width of an address.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Widening {
    None,
    Signed,
    Unsigned,
}

#[derive(Clone, Copy)]
struct Term {
    index: Value,
    widening: Widening,
    scale: i128,
    /// The product is known to fit an address.
    is_exact: bool,
}

/// `base + offset + the sum of the terms`.
pub(super) struct Address {
    pub base: Value,
    offset: i128,
    terms: SmallVec<[Term; 2]>,
    /// Every step adds, and none wraps.
    only_ascends: bool,
}

impl Address {
    pub fn of(module: &Module, pointer: Value) -> Self {
        let mut address = Self { base: pointer, offset: 0, terms: SmallVec::new(), only_ascends: true };
        for _ in 0..MAX_STEPS {
            let step = address.base;
            match (module.op_of(step), module.operands(step)) {
                // Offsets of different widths do not add up, so a cast from LDS to flat ends the sum.
                (Some(Op::Cast(CastOp::AddrSpaceCast | CastOp::BitCast) | Op::Phi), &[source])
                    if module.types.is_ptr(module.type_of(source))
                        && index_bits(module, source) == index_bits(module, step) =>
                {
                    address.base = source;
                }
                (Some(Op::Gep(ty)), &[source, ..]) if is_plain_offset(module, step, ty) => {
                    address.add_offset(module, step);
                    address.base = source;
                }
                _ => break,
            }
        }
        address
    }

    pub fn is_base(&self) -> bool {
        self.offset == 0 && self.terms.is_empty()
    }

    fn add_offset(&mut self, module: &Module, gep: Value) {
        let (flags, bits) = (module.flags_of(gep), index_bits(module, gep));
        self.only_ascends &= flags.contains(Flags::NUW);
        for GepStep { index, ty, field_offset, .. } in gep_steps(module, gep) {
            if let Some(start) = field_offset {
                self.offset = self.offset.wrapping_add(start.into());
                continue;
            }
            let is_narrow = module.types.int_bits(module.type_of(index)) < Some(bits);
            let widening = if is_narrow { Widening::Signed } else { Widening::None };
            let (scale, is_exact) = (module.types.alloc_size(ty).into(), flags.contains(Flags::NUSW));
            self.add_index(module, Term { index, widening, scale, is_exact }, MAX_DEPTH);
        }
    }

    /// Takes constants out of an index for as long as widening it commutes with that.
    fn add_index(&mut self, module: &Module, mut term: Term, depth: u32) {
        let constant = |value| match term.widening {
            Widening::Unsigned => module.uint_value(value).map(i128::from),
            _ => module.int_value(value).map(i128::from),
        };
        if let Some(constant) = constant(term.index) {
            self.offset = self.offset.wrapping_add(constant.wrapping_mul(term.scale));
            return;
        }
        let mut flags = module.flags_of(term.index);
        if flags.contains(Flags::DISJOINT) {
            flags |= Flags::NSW | Flags::NUW;
        }
        let commutes = match term.widening {
            Widening::None => true,
            Widening::Signed => flags.contains(Flags::NSW),
            Widening::Unsigned => flags.contains(Flags::NUW),
        };
        let (inner, addend, factor) =
            match (module.op_of(term.index).filter(|_| depth > 0), module.operands(term.index)) {
                (Some(Op::Cast(CastOp::ZExt)), &[index]) => {
                    return self.add_index(module, Term { index, widening: Widening::Unsigned, ..term }, depth - 1);
                }
                (Some(Op::Cast(CastOp::SExt)), &[index]) if term.widening != Widening::Unsigned => {
                    return self.add_index(module, Term { index, widening: Widening::Signed, ..term }, depth - 1);
                }
                (Some(Op::Binary(op)), &[left, right]) if commutes => match (op, constant(right)) {
                    (BinOp::Add, Some(addend)) => (left, addend, 1),
                    (BinOp::Or, Some(addend)) if flags.contains(Flags::DISJOINT) => (left, addend, 1),
                    (BinOp::Sub, Some(subtrahend)) => (left, -subtrahend, 1),
                    (BinOp::Mul, Some(factor)) => (left, 0, factor),
                    (BinOp::Shl, Some(distance @ 0..63)) => (left, 0, 1 << distance),
                    _ => return self.add_term(term),
                },
                _ => return self.add_term(term),
            };
        self.only_ascends &= flags.contains(Flags::NUW) && addend >= 0;
        self.offset = self.offset.wrapping_add(addend.wrapping_mul(term.scale));
        term.is_exact &= flags.contains(Flags::NSW) && (addend == 0 || term.scale == 1);
        self.add_index(module, Term { index: inner, scale: term.scale.wrapping_mul(factor), ..term }, depth - 1);
    }

    fn add_term(&mut self, term: Term) {
        match self.terms.iter_mut().find(|known| (known.index, known.widening) == (term.index, term.widening)) {
            Some(known) => (known.scale, known.is_exact) = (known.scale.wrapping_add(term.scale), false),
            None => self.terms.push(term),
        }
        self.terms.retain(|term| term.scale != 0);
    }
}

fn index_bits(module: &Module, pointer: Value) -> u32 {
    module.data_layout().index_bits(module.address_space_of(pointer).unwrap_or_default()).min(64)
}

/// One address, from a type of fixed size, with no index that is cut to fit.
fn is_plain_offset(module: &Module, gep: Value, ty: Type) -> bool {
    let fits = |&index: &Value| {
        module.int_value(index).is_some()
            || module.types.int_bits(module.type_of(index)).is_some_and(|bits| bits <= index_bits(module, gep))
    };
    module.types.is_ptr(module.type_of(gep))
        && !module.types.layout(ty).scalable
        && module.operands(gep)[1..].iter().all(fits)
}

/// The addresses have the same base.
pub(super) fn overlap(module: &Module, [first, second]: &[Address; 2], sizes: [Option<u64>; 2]) -> Overlap {
    // How far the first lies past the second.
    let mut gap = Address { offset: first.offset.wrapping_sub(second.offset), terms: first.terms.clone(), ..*first };
    second.terms.iter().for_each(|&term| gap.add_term(Term { scale: term.scale.wrapping_neg(), ..term }));
    let bits = index_bits(module, first.base);
    let wrap = |number: i128| i128::from(sign_extend(number as i64, bits));
    let offset = wrap(gap.offset);
    let [Some(first_size), Some(second_size)] = sizes.map(|size| size.map(i128::from)) else {
        return if offset == 0 && gap.terms.is_empty() { Overlap::Always } else { Overlap::Maybe };
    };
    let is_clear = |low: i128, high: i128| low >= second_size || high <= -first_size;
    if gap.terms.is_empty() {
        return if is_clear(offset, offset) { Overlap::Never } else { Overlap::Always };
    }
    let lies_above = |upper: &Address, lower: &Address| upper.only_ascends && lower.terms.is_empty();
    if (lies_above(first, second) && offset >= second_size) || (lies_above(second, first) && offset <= -first_size) {
        return Overlap::Never;
    }

    if least_distance(module, &gap.terms).is_some_and(|distance| distance >= first_size.max(second_size) + offset.abs())
    {
        return Overlap::Never;
    }

    let (mut stride, mut low, mut high) = (0, offset, offset);
    for term in &gap.terms {
        let (scale, known) = (wrap(term.scale), KnownBits::of(module, term.index));
        // Of a product that may wrap, only the power of two in it still divides the result.
        let factor = if term.is_exact { scale.abs() } else { scale & -scale };
        stride = greatest_common_divisor(stride, factor << known.zeros.trailing_ones().min(32));
        let half = 1_i128 << (module.types.int_bits(module.type_of(term.index)).unwrap_or(64) - 1);
        let is_unsigned = term.widening == Widening::Unsigned || i128::from(known.max()) < half;
        let ends = if is_unsigned { [known.ones.into(), known.max().into()] } else { [-half, half - 1] };
        let [one, other] = ends.map(|end: i128| end.saturating_mul(scale));
        (low, high) = (low.saturating_add(one.min(other)), high.saturating_add(one.max(other)));
    }
    let interleaves = stride > 0 && {
        let phase = offset.rem_euclid(stride);
        phase >= second_size && stride - phase >= first_size
    };
    let stays_clear = wrap(low) == low && wrap(high) == high && is_clear(low, high);
    if interleaves || stays_clear { Overlap::Never } else { Overlap::Maybe }
}

/// How far from zero `scale * (x + a) - scale * (x + b)` must be, even if the sums wrap before they are widened.
fn least_distance(module: &Module, terms: &[Term]) -> Option<i128> {
    let [first, second] = terms else { return None };
    let split = |index| match (module.op_of(index), module.operands(index)) {
        (Some(Op::Binary(BinOp::Add)), &[rest, addend]) => {
            module.int_value(addend).map_or((index, 0), |addend| (rest, addend))
        }
        _ => (index, 0),
    };
    let ((rest, addend), (other_rest, other_addend)) = (split(first.index), split(second.index));
    let difference = sign_extend(addend.wrapping_sub(other_addend), module.types.int_bits(module.type_of(rest))?);
    let is_pair = rest == other_rest && first.widening == second.widening && first.scale == second.scale.wrapping_neg();
    i128::from(difference).checked_mul(first.scale).filter(|_| is_pair)?.checked_abs()
}

fn greatest_common_divisor(first: i128, second: i128) -> i128 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}
