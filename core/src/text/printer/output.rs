//! The buffer that text is written to. It can repeat a piece that it has seen, and hand on what it holds.

/// Copying this many bytes takes a few instructions, and copying any number takes a call.
const SHORT: usize = 32;
/// A longer piece is spelled anew each time.
const MAX_REMEMBERED: usize = 512;
/// This much stays in the processor's cache.
const CHUNK: usize = 1 << 16;
/// Seven digits and a sigil fill a `u64`.
const MAX_DECIMALS: u32 = 10_000_000;

pub(super) type Sink<'s> = &'s mut dyn FnMut(&[u8]);

#[derive(Default)]
pub(super) struct Output<'s> {
    pub bytes: Vec<u8>,
    /// With none, `bytes` grows to hold the whole text.
    pub sink: Option<Sink<'s>>,
    /// Each piece is followed by enough padding to copy [`SHORT`] bytes from its start.
    remembered: Vec<u8>,
    /// The digits of 0, 1, 2 and so on, the first in the lowest byte.
    decimals: Vec<u64>,
}

/// A piece of text that [`Output::repeat`] can write again. The default stands for one that is not known.
#[derive(Clone, Copy, Default)]
pub(super) struct Spelling {
    start: u32,
    length: u32,
}

impl Output<'_> {
    /// Says whether the piece was known.
    #[inline]
    pub fn repeat(&mut self, spelling: Spelling) -> bool {
        let (start, length) = (spelling.start as usize, spelling.length as usize);
        match self.remembered.get(start..start + SHORT) {
            _ if length == 0 => return false,
            Some(short) if length <= SHORT => put_first(&mut self.bytes, short, length),
            _ => self.repeat_long(start..start + length),
        }
        true
    }

    #[inline(never)]
    fn repeat_long(&mut self, piece: std::ops::Range<usize>) {
        self.bytes.extend_from_slice(&self.remembered[piece]);
    }

    /// Remembers what was written from `start` on.
    pub fn remember(&mut self, start: usize) -> Spelling {
        let (piece, first) = (&self.bytes[start..], self.remembered.len());
        if piece.len() > MAX_REMEMBERED || first > i32::MAX as usize {
            return Spelling::default();
        }
        self.remembered.extend_from_slice(piece);
        self.remembered.resize(first + piece.len().max(SHORT), 0);
        Spelling { start: first as u32, length: piece.len() as u32 }
    }

    /// As a decimal, after a sigil such as `%`, or after nothing if that is 0.
    #[inline]
    pub fn small_number(&mut self, sigil: u8, number: u32) {
        let Some(&digits) = self.decimals.get(number as usize) else { return self.rare_number(sigil, number) };
        let text = if sigil == 0 { digits } else { digits << 8 | u64::from(sigil) };
        put_first(&mut self.bytes, &text.to_le_bytes(), (text.ilog2() / 8 + 1) as usize);
    }

    #[inline(never)]
    fn rare_number(&mut self, sigil: u8, number: u32) {
        self.bytes.extend(Some(sigil).filter(|&sigil| sigil != 0));
        self.bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }

    /// Spells the numbers below `count` ahead, as each will be written several times.
    pub fn expect_numbers(&mut self, count: u32) {
        let pack = |digits: &str| digits.bytes().rfold(0, |text, digit| text << 8 | u64::from(digit));
        let new = self.decimals.len() as u32..count.min(MAX_DECIMALS);
        self.decimals.extend(new.map(|number| pack(itoa::Buffer::new().format(number))));
    }

    /// Ends a line. Only here may the text so far leave the buffer.
    #[inline]
    pub fn end_line(&mut self) {
        self.bytes.push(b'\n');
        if self.sink.is_some() && self.bytes.len() >= CHUNK {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        if let Some(sink) = &mut self.sink {
            sink(&self.bytes);
            self.bytes.clear();
        }
    }
}

#[inline(always)]
fn put_first(bytes: &mut Vec<u8>, padded: &[u8], length: usize) {
    let end = bytes.len() + length;
    bytes.extend_from_slice(padded);
    bytes.truncate(end);
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_spelled_in_decimal() {
        let around_powers = (1..10).flat_map(|exponent| [10_u32.pow(exponent) - 1, 10_u32.pow(exponent)]);
        let mut out = super::Output::default();
        out.expect_numbers(110_000);
        for number in (0..120_000).step_by(3).chain(around_powers).chain([0, 1, u32::MAX]) {
            out.bytes.clear();
            out.small_number(0, number);
            out.small_number(b'%', number);
            assert_eq!(out.bytes, format!("{number}%{number}").as_bytes());
        }
    }
}
