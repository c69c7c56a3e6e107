//! The buffer that text is written to. It can repeat a piece that it has seen, and hand on what it holds.

/// Copying this many bytes takes a few instructions, and copying any number takes a call.
const SHORT: usize = 32;
/// A longer piece is spelled anew each time.
const MAX_REMEMBERED: usize = 512;
/// This much stays in the processor's cache.
const CHUNK: usize = 1 << 16;

pub(super) type Sink<'s> = &'s mut dyn FnMut(&[u8]);

#[derive(Default)]
pub(super) struct Output<'s> {
    pub bytes: Vec<u8>,
    /// With none, `bytes` grows to hold the whole text.
    pub sink: Option<Sink<'s>>,
    /// Each piece is followed by enough padding to copy [`SHORT`] bytes from its start.
    remembered: Vec<u8>,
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
    pub fn small_number(&mut self, sigil: u8, mut number: u32) {
        if number >= 10_000_000 {
            return self.long_number(sigil, number);
        }
        // The digits are gathered in a register, the last first.
        let (mut text, mut length) = (0_u64, 0);
        while length == 0 || number > 0 {
            (text, length) = (text << 8 | u64::from(b'0') | u64::from(number % 10), length + 1);
            number /= 10;
        }
        if sigil != 0 {
            (text, length) = (text << 8 | u64::from(sigil), length + 1);
        }
        put_first(&mut self.bytes, &text.to_le_bytes(), length);
    }

    #[cold]
    fn long_number(&mut self, sigil: u8, number: u32) {
        self.bytes.extend(Some(sigil).filter(|&sigil| sigil != 0));
        self.bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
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
