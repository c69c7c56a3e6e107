//! Integer and floating-point literals.

use num_bigint::BigInt;

use super::*;
use crate::ir::{FloatKind, Value, float};

/// Reading a decimal takes time quadratic in its length.
const MAX_DIGITS: usize = 20_000;

fn hex_value(digits: &[u8]) -> Option<u128> {
    digits.iter().all(u8::is_ascii_hexdigit).then(|| u128::from_str_radix(str::from_utf8(digits).ok()?, 16).ok())?
}

/// The bits of `0xH3C00` and its relatives, from the text after `0x`.
fn lettered_hex(text: &[u8]) -> Option<(FloatKind, u128)> {
    let (letter, digits) = text.split_first()?;
    let part =
        |digits: &[u8]| if digits.is_empty() { Some(0) } else { hex_value(digits).filter(|_| digits.len() <= 16) };
    match letter {
        b'H' => Some((FloatKind::Half, hex_value(digits)? & 0xFFFF)),
        b'R' => Some((FloatKind::BFloat, hex_value(digits)? & 0xFFFF)),
        b'K' => {
            let (high, low) = digits.split_at(digits.len().min(4));
            Some((FloatKind::X86Fp80, part(high)? << 64 | part(low)?))
        }
        b'L' | b'M' => {
            // The low half comes first.
            let (low, high) = digits.split_at(if digits.len() < 16 { 0 } else { 16 });
            Some((if *letter == b'L' { FloatKind::Fp128 } else { FloatKind::PpcFp128 }, part(high)? << 64 | part(low)?))
        }
        _ => None,
    }
}

impl Parser<'_> {
    pub(super) fn at_int(&self) -> bool {
        self.at(Kind::Int) || self.at(Kind::BigInt) || matches!(self.word(), [b'u' | b's', b'0', b'x', _, ..])
    }

    pub(super) fn big_int(&mut self) -> Parsed<BigInt> {
        if self.token.text.len() > MAX_DIGITS && self.at_int() {
            return self.fail(format!("this integer has more than the limit of {MAX_DIGITS} digits"));
        }
        let value = match (self.token.kind, self.token.text) {
            (Kind::Int, _) => Some(self.token.number.into()),
            (Kind::BigInt, digits) => BigInt::parse_bytes(digits, 10),
            (Kind::Word, [b'u', b'0', b'x', digits @ ..]) => BigInt::parse_bytes(digits, 16),
            // Its highest set bit is its sign.
            (Kind::Word, [b's', b'0', b'x', digits @ ..]) => BigInt::parse_bytes(digits, 16)
                .map(|value| if value.bits() == 0 { value } else { &value - (BigInt::from(1) << value.bits()) }),
            _ => None,
        };
        value.inspect(|_| self.skip()).map_or_else(|| self.fail("expected integer"), Ok)
    }

    pub(super) fn int_literal(&mut self, ty: Type) -> Parsed<Value> {
        if !self.module.types.is_int(ty) {
            return self.wrong_literal("integer constant must have integer type", ty);
        }
        if self.at(Kind::Int) {
            let value = self.token.number;
            self.skip_operand();
            return Ok(self.module.const_int(ty, value));
        }
        let value = self.big_int()?;
        Ok(self.module.const_big_int(ty, &value))
    }

    #[cold]
    pub(super) fn wrong_literal<T>(&self, message: &str, ty: Type) -> Parsed<T> {
        let cause = format!("a value of type {} is expected here", self.type_text(ty));
        Err(Box::new(Diagnostic::error(message).at(self.place()).because(cause)))
    }

    pub(super) fn float_literal(&mut self, ty: Type) -> Parsed<Value> {
        const INVALID: &str = "floating point constant invalid for type";
        let Some(kind) = self.module.types.float_kind(ty) else { return self.wrong_literal(INVALID, ty) };
        let text = str::from_utf8(self.token.text).unwrap_or_default();
        let bits = match text.as_bytes().strip_prefix(b"0x") {
            Some(digits) if let Some((spelled, bits)) = lettered_hex(digits) => (spelled == kind).then_some(bits),
            Some(digits) => hex_value(digits)
                .and_then(|bits| float::from_double_exactly(kind, f64::from_bits(bits.try_into().ok()?))),
            None if text.contains('.') => {
                float::parse_double(text).and_then(|double| float::from_double_exactly(kind, double))
            }
            None => None,
        };
        let bits = match bits {
            Some(bits) => bits,
            None => self.newer_float(kind, text)?.map_or_else(|| self.wrong_literal(INVALID, ty), Ok)?,
        };
        self.skip();
        Ok(self.module.const_float(ty, bits))
    }

    /// LLVM 23's spellings: `f0x3F800000`, `+inf`, `-qnan`, `+snan(0x1)`, `0x1.8p3`, and rounded decimals.
    /// It leaves the last token of the literal as the current one.
    fn newer_float(&mut self, kind: FloatKind, text: &str) -> Parsed<Option<u128>> {
        let place = self.place();
        let magnitude = text.trim_start_matches(['+', '-']);
        let infinity = float::from_f64(kind, f64::INFINITY);
        // The default NaN is infinity with the quiet bit set.
        let quiet_bit =
            float::from_f64(kind, f64::from_bits(0x7FF8 << 48)).zip(infinity).map(|(nan, infinity)| nan ^ infinity);
        let unsigned = match magnitude {
            _ if let Some(digits) = text.strip_prefix("f0x") => {
                hex_value(digits.as_bytes()).filter(|bits| u128::BITS - bits.leading_zeros() <= kind.bits())
            }
            "inf" => infinity,
            "qnan" => infinity.zip(quiet_bit).map(|(infinity, quiet)| infinity | quiet),
            "nan" | "snan" => {
                self.skip();
                self.open_paren()?;
                let payload =
                    self.advance().text.strip_prefix(b"0x").and_then(hex_value).filter(|_| self.at(Kind::CloseParen));
                let quiet = quiet_bit.filter(|&quiet| payload.is_some_and(|payload| payload < quiet));
                let fraction = quiet
                    .zip(payload)
                    .map(|(quiet, payload)| if magnitude == "nan" { quiet | payload } else { payload });
                infinity.zip(fraction.filter(|&fraction| fraction != 0)).map(|(infinity, fraction)| infinity | fraction)
            }
            _ if magnitude.contains(['.', 'p', 'P']) => {
                float::parse(kind, magnitude).filter(|&bits| Some(bits) != infinity)
            }
            _ => None,
        };
        self.notes.other_release(place, "LLVM 23's floating-point literals");
        Ok(if text.starts_with('-') { unsigned.and_then(|bits| float::negate(kind, bits)) } else { unsigned })
    }
}
