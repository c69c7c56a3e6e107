//! Arithmetic on the bits of floating-point constants.
//!
//! Everything goes through `fp128`. It holds every narrower format exactly, and is wide enough that
//! rounding twice gives what rounding once would.

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Status};

use super::{BinOp, FloatKind};

/// Runs `$body` with `$format` as the type for `$kind`. `ppc_fp128` is not an IEEE format.
macro_rules! with_format {
    ($kind:expr, $format:ident => $body:expr) => {
        with_format!($kind, $format => $body;
            Half Half, BFloat BFloat, Float Single, Double Double, X86Fp80 X87DoubleExtended, Fp128 Quad)
    };
    ($kind:expr, $format:ident => $body:expr; $($variant:ident $ty:ty),*) => {
        match $kind {
            $(FloatKind::$variant => { type $format = $ty; Some($body) })*
            FloatKind::PpcFp128 => None,
        }
    };
}

fn widen(kind: FloatKind, bits: u128) -> Option<Quad> {
    with_format!(kind, Format => Format::from_bits(bits).convert(&mut false).value)
}

fn narrow(kind: FloatKind, value: Quad) -> Option<u128> {
    with_format!(kind, Format => FloatConvert::<Format>::convert(value, &mut false).value.to_bits())
}

/// Rounds to the nearest value of another format.
pub fn convert(from: FloatKind, bits: u128, to: FloatKind) -> Option<u128> {
    narrow(to, widen(from, bits)?)
}

pub fn from_f64(kind: FloatKind, value: f64) -> Option<u128> {
    convert(FloatKind::Double, value.to_bits().into(), kind)
}

/// How many bits of a format narrower than `double` hold the fraction.
fn fraction_bits(kind: FloatKind) -> Option<u32> {
    match kind {
        FloatKind::Half => Some(10),
        FloatKind::BFloat => Some(7),
        FloatKind::Float => Some(23),
        _ => None,
    }
}

/// The same value in `kind`, if it has one. The text spells narrow floats as doubles, NaNs included,
/// so a signalling NaN stays one.
pub fn from_double_exactly(kind: FloatKind, double: f64) -> Option<u128> {
    if kind == FloatKind::Double {
        return Some(double.to_bits().into());
    }
    let fraction = fraction_bits(kind)?;
    if double.is_nan() {
        let (bits, dropped) = (double.to_bits(), 52 - fraction);
        let magnitude = bits >> dropped & (u64::MAX >> (65 - kind.bits()));
        return (bits.trailing_zeros() >= dropped).then_some((bits >> 63 << (kind.bits() - 1) | magnitude).into());
    }
    if kind == FloatKind::Float {
        return (f64::from(double as f32) == double).then_some((double as f32).to_bits().into());
    }
    from_f64(kind, double).filter(|&bits| convert(kind, bits, FloatKind::Double) == Some(double.to_bits().into()))
}

/// The double that spells a `float` in the text.
pub fn float_as_double(bits: u32) -> f64 {
    if f32::from_bits(bits).is_nan() {
        f64::from_bits(u64::from(bits >> 31) << 63 | 0x7FF << 52 | u64::from(bits & 0x7F_FFFF) << 29)
    } else {
        f32::from_bits(bits).into()
    }
}

/// LLVM's six-digit spelling of a double, if it reads back as the same value.
pub fn exact_decimal(value: f64) -> Option<String> {
    // To this formatter, a width of 0 means always to use an exponent.
    let text = format!("{:#width$.6}", Double::from_bits(value.to_bits().into()), width = 0);
    (value.is_finite() && parse_double(&text) == Some(value)).then_some(text)
}

/// Reads a decimal or C-style hexadecimal number, rounding to the nearest.
pub fn parse(kind: FloatKind, text: &str) -> Option<u128> {
    with_format!(kind, Format => text.parse::<Format>().ok()?.to_bits())
}

/// Reads a decimal number. The standard parser is the faster, but its tables would add 13 kB to the page.
pub fn parse_double(text: &str) -> Option<f64> {
    match cfg!(target_family = "wasm") {
        true => parse(FloatKind::Double, text).map(|bits| f64::from_bits(bits as u64)),
        false => text.parse().ok(),
    }
}

pub fn negate(kind: FloatKind, bits: u128) -> Option<u128> {
    (kind != FloatKind::PpcFp128).then(|| bits ^ 1 << (kind.bits() - 1))
}

pub fn binary(op: BinOp, kind: FloatKind, left: u128, right: u128) -> Option<u128> {
    // `x86_fp80` is too wide to round twice.
    let (left, right) = (widen(kind, left).filter(|_| kind != FloatKind::X86Fp80)?, widen(kind, right)?);
    let result = match op {
        BinOp::FAdd => left + right,
        BinOp::FSub => left - right,
        BinOp::FMul => left * right,
        BinOp::FDiv => left / right,
        BinOp::FRem => left % right,
        _ => return None,
    };
    narrow(kind, result.value)
}

/// The inner `None` means unordered.
pub fn compare(kind: FloatKind, left: u128, right: u128) -> Option<Option<std::cmp::Ordering>> {
    Some(widen(kind, left)?.partial_cmp(&widen(kind, right)?))
}

pub fn from_int(kind: FloatKind, value: i128) -> Option<u128> {
    let wide = Quad::from_i128(value);
    narrow(kind, wide.value).filter(|_| wide.status == Status::OK)
}

/// Rounds toward zero. The inner `None` means that the integer type cannot hold it.
pub fn to_int(kind: FloatKind, bits: u128, width: u32, signed: bool) -> Option<Option<num_bigint::BigInt>> {
    let (value, width) = (widen(kind, bits).filter(|_| width <= 128)?, width as usize);
    let result = if signed { value.to_i128(width).map(Into::into) } else { value.to_u128(width).map(Into::into) };
    Some((!result.status.contains(Status::INVALID_OP)).then_some(result.value))
}
