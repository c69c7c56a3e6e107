//! Which bits of an integer are the same on every run.

use crate::ir::{AttachmentKind, Attr, AttrKind, AttrSlot, BinOp, CastOp, Module, Op, Value};

/// LLVM looks through this many instructions.
const MAX_DEPTH: u32 = 6;

/// Of an integer of up to 64 bits, or of every lane of a vector. Bits past its width count as zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KnownBits {
    pub zeros: u64,
    pub ones: u64,
}

impl KnownBits {
    pub fn of(module: &Module, value: Value) -> Self {
        Self::within(module, value, MAX_DEPTH)
    }

    /// The largest that it can be, read as unsigned.
    pub fn max(self) -> u64 {
        !self.zeros
    }

    fn within(module: &Module, value: Value, depth: u32) -> Self {
        let Some(width) = width(module, value) else { return Self::default() };
        let Self { zeros, ones } = match module.uint_value(module.splat_value(value).unwrap_or(value)) {
            Some(exact) => Self { zeros: !exact, ones: exact },
            None => Self::derive(module, value, width, depth).unwrap_or_default(),
        };
        let mask = u64::MAX >> (64 - width);
        Self { zeros: zeros | !mask, ones: ones & mask }
    }

    fn derive(module: &Module, value: Value, bits: u32, depth: u32) -> Option<Self> {
        if let Some((min, max)) = stated_bounds(module, value, bits) {
            let shared = Self::at_most(min ^ max).zeros;
            return Some(Self { zeros: !min & shared, ones: min & shared });
        }
        let (op, depth) = (module.op_of(value)?, depth.checked_sub(1)?);
        let operand = |index| Self::within(module, module.operand(value, index), depth);
        match op {
            Op::Cast(CastOp::ZExt | CastOp::Trunc) => Some(operand(0)),
            Op::Cast(CastOp::SExt) => Some(operand(0).signed_shift(width(module, module.operand(value, 0))?, 0)),
            Op::Select => {
                let (yes, no) = (operand(1), operand(2));
                Some(Self { zeros: yes.zeros & no.zeros, ones: yes.ones & no.ones })
            }
            Op::Binary(op) => operand(0).combine(op, operand(1), bits),
            _ => None,
        }
    }

    fn combine(self, op: BinOp, right: Self, bits: u32) -> Option<Self> {
        let distance = (right.ones == right.max() && right.ones < bits.into()).then_some(right.ones as u32);
        Some(match op {
            BinOp::And => Self { zeros: self.zeros | right.zeros, ones: self.ones & right.ones },
            BinOp::Or => Self { zeros: self.zeros & right.zeros, ones: self.ones | right.ones },
            BinOp::Xor => Self {
                zeros: self.zeros & right.zeros | self.ones & right.ones,
                ones: self.zeros & right.ones | self.ones & right.zeros,
            },
            BinOp::Shl => Self { zeros: !(self.max() << distance?), ones: self.ones << distance? },
            BinOp::LShr => Self { zeros: !(self.max() >> distance?), ones: self.ones >> distance? },
            BinOp::AShr => self.signed_shift(bits, distance?),
            BinOp::Add => Self::at_most(self.max().checked_add(right.max())?),
            BinOp::Mul => Self::at_most(self.max().checked_mul(right.max())?),
            BinOp::URem => Self::at_most(right.max().checked_sub(1)?),
            _ => return None,
        })
    }

    fn at_most(max: u64) -> Self {
        Self { zeros: !u64::MAX.unbounded_shr(max.leading_zeros()), ones: 0 }
    }

    /// Spreads the sign bit of a value of this width upwards, then shifts right.
    fn signed_shift(self, bits: u32, distance: u32) -> Self {
        let spread = |known: u64| (crate::ir::sign_extend(known as i64, bits) >> distance) as u64;
        Self { zeros: spread(self.zeros), ones: spread(self.ones) }
    }
}

fn width(module: &Module, value: Value) -> Option<u32> {
    module.types.int_bits(module.types.scalar(module.type_of(value))).filter(|&bits| bits <= 64)
}

/// The least and the greatest unsigned value that a `!range` or a `range` attribute allows, unless it wraps.
fn stated_bounds(module: &Module, value: Value, bits: u32) -> Option<(u64, u64)> {
    let attribute = match value.as_arg() {
        Some(arg) => module.find_attr(module.arg_attrs(arg), AttrKind::Range),
        None => module.call_attr(value.as_inst()?, AttrSlot::Return, AttrKind::Range),
    };
    let ends: Vec<_> =
        match (value.as_inst().and_then(|inst| module.attachment(inst, AttachmentKind::RANGE)), attribute) {
            (Some(node), _) => module.md_operands(node).iter().filter_map(|&end| module.md_wrapped(end?)).collect(),
            (None, Some(Attr::Range(low, high))) => vec![low.into(), high.into()],
            _ => return None,
        };
    ends.chunks_exact(2).try_fold((u64::MAX, 0), |(min, max), pair| {
        let (first, last) =
            (module.uint_value(pair[0])?, module.uint_value(pair[1])?.wrapping_sub(1) & u64::MAX >> (64 - bits));
        (first <= last).then_some((first.min(min), last.max(max)))
    })
}
