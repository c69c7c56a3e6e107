//! Splits text into tokens that borrow from it.

mod common;

use std::borrow::Cow;

use crate::Place;

pub const NO_BREAK_SPACE: &[u8] = "\u{A0}".as_bytes();

/// A token's `text` has no sigil, quotes or colon. Those with an ID or a value hold it in `number`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    End,
    /// Its `text` says what is wrong.
    Error,
    Word,
    /// `name:`, which also names a field of a metadata node.
    Label,
    LabelId,
    Local,
    LocalId,
    Global,
    GlobalId,
    Comdat,
    MdName,
    MdId,
    AttrGroup,
    SummaryId,
    String,
    /// One that fits an `i64`.
    Int,
    BigInt,
    /// Decimal, hexadecimal with `0x`, or a signed word such as `-inf`.
    Float,
    Ellipsis,
    Equals,
    Comma,
    Colon,
    Star,
    Bar,
    Bang,
    Hash,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Less,
    Greater,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Token<'s> {
    pub kind: Kind,
    /// Whether `text` came from quotes or may otherwise hold escapes.
    pub escaped: bool,
    pub place: Place,
    pub text: &'s [u8],
    pub number: i64,
}

#[derive(Clone)]
pub struct Lexer<'s> {
    source: &'s [u8],
    position: usize,
    /// Whether a no-break space stood between tokens, as in text copied from a web page.
    pub met_no_break_space: bool,
}

const WORD: u8 = 1;
const NAME: u8 = 2;
const DIGIT: u8 = 4;
const PLAIN: u8 = 8;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'0'..=b'9' => WORD | NAME | PLAIN | DIGIT,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => WORD | NAME | PLAIN,
            b'-' | b'.' => NAME | PLAIN,
            b'$' => NAME,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// The tokens of one byte, but for `!` and `#`, which also start longer ones.
static PUNCTUATION: [Option<Kind>; 256] = {
    let (mut kinds, mut byte) = ([None; 256], 0);
    while byte < 256 {
        kinds[byte] = match byte as u8 {
            b'=' => Some(Kind::Equals),
            b',' => Some(Kind::Comma),
            b':' => Some(Kind::Colon),
            b'*' => Some(Kind::Star),
            b'|' => Some(Kind::Bar),
            b'(' => Some(Kind::OpenParen),
            b')' => Some(Kind::CloseParen),
            b'[' => Some(Kind::OpenBracket),
            b']' => Some(Kind::CloseBracket),
            b'{' => Some(Kind::OpenBrace),
            b'}' => Some(Kind::CloseBrace),
            b'<' => Some(Kind::Less),
            b'>' => Some(Kind::Greater),
            _ => None,
        };
        byte += 1;
    }
    kinds
};

#[inline]
fn is(class: u8, byte: u8) -> bool {
    CLASSES[usize::from(byte)] & class != 0
}

#[inline]
fn are_all(class: u8, bytes: &[u8]) -> bool {
    bytes.iter().fold(class, |shared, &byte| shared & CLASSES[usize::from(byte)]) != 0
}

/// Whether LLVM prints a name without quotes.
#[inline]
pub fn is_plain_name(name: &[u8]) -> bool {
    name.first().is_some_and(|&first| !is(DIGIT, first)) && are_all(PLAIN, name)
}

/// Whether a byte may stand in a name without quotes.
pub fn is_name_byte(byte: u8) -> bool {
    is(NAME, byte)
}

/// Resolves `\\` and `\XX`. Any other backslash stays.
pub fn unescape(text: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'\\', text).is_none() {
        return text.into();
    }
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let (mut bytes, mut rest) = (Vec::with_capacity(text.len()), text);
    while let [first, ..] = *rest {
        let (byte, length) = match *rest {
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] => {
                digit(high).zip(digit(low)).map_or((first, 1), |(high, low)| ((high * 16 + low) as u8, 3))
            }
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    bytes.into()
}

impl<'s> Lexer<'s> {
    /// Reads `source` from `start` on. Places count from the start of `source`.
    pub fn new(source: &'s [u8], start: usize) -> Self {
        Self { source, position: start, met_no_break_space: false }
    }

    /// Where the last token ends.
    pub fn position(&self) -> usize {
        self.position
    }

    #[inline]
    fn byte_at(&self, position: usize) -> u8 {
        self.source.get(position).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn skip(&self, class: u8, mut position: usize) -> usize {
        // Mangled names are long.
        while self.source.get(position..position + 8).is_some_and(|run| are_all(class, run)) {
            position += 8;
        }
        while position < self.source.len() && is(class, self.source[position]) {
            position += 1;
        }
        position
    }

    /// A token that starts at the current position, and whose text is `text`.
    #[inline(always)]
    fn token(&mut self, kind: Kind, text: std::ops::Range<usize>, end: usize) -> Token<'s> {
        let place = Place(std::mem::replace(&mut self.position, end) as u32);
        Token { kind, escaped: false, place, text: &self.source[text], number: 0 }
    }

    #[cold]
    fn error(&mut self, message: &'static str) -> Token<'s> {
        Token { text: message.as_bytes(), ..self.token(Kind::Error, 0..0, self.source.len()) }
    }

    /// Whether the next token starts with `!`. It looks no further than it must.
    #[inline]
    pub fn is_before_metadata(&self) -> bool {
        match self.source[self.position..] {
            [b' ', b'!', ..] => true,
            [b' ', b'%'..=b'.' | b'0'..=b':' | b'<'..=b'~', ..] => false,
            _ => matches!(self.clone().next().kind, Kind::MdName | Kind::MdId | Kind::Bang),
        }
    }

    #[inline]
    pub fn is_before_string(&self) -> bool {
        match self.byte_at(self.position) {
            b'"' => true,
            b'{' => false,
            _ => self.clone().next().kind == Kind::String,
        }
    }

    pub fn next(&mut self) -> Token<'s> {
        let mut token = self.token(Kind::End, 0..0, self.position);
        self.read_into(&mut token);
        token
    }

    /// It writes in place, as copying a token that was just built stalls the processor.
    #[inline(never)]
    pub fn read_into(&mut self, token: &mut Token<'s>) {
        match self.common_token() {
            Some(common) => *token = common,
            None => self.scan_into(token),
        }
    }

    #[inline(never)]
    fn scan_into(&mut self, token: &mut Token<'s>) {
        *token = self.scan();
    }

    #[inline(always)]
    fn scan(&mut self) -> Token<'s> {
        loop {
            let start = self.position;
            let Some(&byte) = self.source.get(start) else { return self.token(Kind::End, 0..0, start) };
            let punctuation = match byte {
                b' ' | b'\n' | b'\t' | b'\r' | 0 => {
                    self.position += 1;
                    continue;
                }
                b';' => {
                    let rest = &self.source[start..];
                    self.position += memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                    continue;
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => return self.word(),
                b'%' => return self.variable(Kind::Local, Kind::LocalId),
                b'@' => return self.variable(Kind::Global, Kind::GlobalId),
                b'0'..=b'9' | b'-' | b'+' => return self.number(),
                b'"' => return self.string(),
                b'#' if !is(DIGIT, self.byte_at(start + 1)) => Kind::Hash,
                b'#' => return self.id(Kind::AttrGroup),
                b'!' => return self.metadata(),
                _ if let Some(kind) = PUNCTUATION[usize::from(byte)] => kind,
                _ => match self.rare() {
                    Some(token) => return token,
                    None => continue,
                },
            };
            return self.token(punctuation, 0..0, start + 1);
        }
    }

    /// `None` if it skipped a comment or an unusual space.
    #[cold]
    fn rare(&mut self) -> Option<Token<'s>> {
        let (start, rest) = (self.position, &self.source[self.position..]);
        if let Some(label) = self.label() {
            return Some(label);
        }
        let character = rest[..rest.len().min(4)].utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        self.position += match (rest, character) {
            ([b'.', b'.', b'.', ..], _) => return Some(self.token(Kind::Ellipsis, 0..0, start + 3)),
            ([b'$', ..], _) => return Some(self.variable(Kind::Comdat, Kind::Error)),
            ([b'^', b'0'..=b'9', ..], _) => return Some(self.id(Kind::SummaryId)),
            ([b'/', b'*', comment @ ..], _) => match memchr::memmem::find(comment, b"*/") {
                Some(length) => length + 4,
                None => return Some(self.error("unterminated comment")),
            },
            // Byte-order marks and zero-width spaces are as invisible as any other space.
            (_, Some(space)) if space.is_whitespace() || matches!(space, '\u{FEFF}' | '\u{200B}' | '\u{2060}') => {
                self.met_no_break_space |= rest.starts_with(NO_BREAK_SPACE);
                space.len_utf8()
            }
            (_, Some('“' | '”')) => {
                return Some(self.error("this is a typographic quote, and IR needs a plain \""));
            }
            ([0x1B, ..], _) => return Some(self.error("this is a terminal colour code; save the IR with colours off")),
            (_, Some('…')) => return Some(self.error("this is an ellipsis character, and IR needs three dots")),
            (_, Some('–' | '—' | '−')) => {
                return Some(self.error("this is a typographic dash, and IR needs a plain -"));
            }
            _ => return Some(self.error("unexpected character")),
        };
        None
    }

    fn label(&mut self) -> Option<Token<'s>> {
        let (start, end) = (self.position, self.skip(NAME, self.position));
        (end > start && self.byte_at(end) == b':').then(|| self.token(Kind::Label, start..end, end + 1))
    }

    #[inline(always)]
    fn word(&mut self) -> Token<'s> {
        let (start, end) = (self.position, self.skip(WORD, self.position + 1));
        match self.byte_at(end) {
            b':' => self.token(Kind::Label, start..end, end + 1),
            b'-' | b'$' | b'.' if let Some(label) = self.label() => label,
            _ => self.token(Kind::Word, start..end, end),
        }
    }

    #[inline(always)]
    fn variable(&mut self, named: Kind, numbered: Kind) -> Token<'s> {
        let start = self.position + 1;
        match self.byte_at(start) {
            b'0'..=b'9' if numbered != Kind::Error => self.id(numbered),
            b'"' => self.quoted(named, start),
            byte if is(NAME, byte) => {
                let end = self.skip(NAME, start + 1);
                self.token(named, start..end, end)
            }
            _ => self.error("expected a name or a number after this sign"),
        }
    }

    /// The value of a run of digits, saturated, and where it ends.
    #[inline(always)]
    fn digits(&self, mut position: usize) -> (u64, usize) {
        let mut value = 0_u64;
        while let digit @ b'0'..=b'9' = self.byte_at(position) {
            value = value.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
            position += 1;
        }
        (value, position)
    }

    #[inline(always)]
    fn id(&mut self, kind: Kind) -> Token<'s> {
        let (number, end) = self.digits(self.position + 1);
        self.with_id(kind, number, self.position + 1..end, end)
    }

    #[inline(always)]
    fn with_id(&mut self, kind: Kind, number: u64, text: std::ops::Range<usize>, end: usize) -> Token<'s> {
        if number > u32::MAX.into() {
            return self.error("invalid value number (too large)");
        }
        Token { number: number as i64, ..self.token(kind, text, end) }
    }

    fn quoted(&mut self, kind: Kind, quote: usize) -> Token<'s> {
        let Some(length) = memchr::memchr(b'"', &self.source[quote + 1..]) else {
            return self.error("end of file in string constant");
        };
        let text = quote + 1..quote + 1 + length;
        let kind = if kind == Kind::String && self.byte_at(text.end + 1) == b':' { Kind::Label } else { kind };
        if kind != Kind::String && unescape(&self.source[text.clone()]).contains(&0) {
            return self.error("NUL character is not allowed in names");
        }
        let end = text.end + 1 + usize::from(kind == Kind::Label);
        Token { escaped: true, ..self.token(kind, text, end) }
    }

    fn string(&mut self) -> Token<'s> {
        self.quoted(Kind::String, self.position)
    }

    #[inline(always)]
    fn metadata(&mut self) -> Token<'s> {
        let start = self.position + 1;
        if is(DIGIT, self.byte_at(start)) {
            return self.id(Kind::MdId);
        }
        let (mut end, mut escaped) = (self.skip(NAME, start), false);
        while self.byte_at(end) == b'\\' {
            (end, escaped) = (self.skip(NAME, end + 1), true);
        }
        Token { escaped, ..self.token(if end == start { Kind::Bang } else { Kind::MdName }, start..end, end) }
    }

    #[inline(always)]
    fn number(&mut self) -> Token<'s> {
        let (start, sign) = (self.position, self.source[self.position]);
        let first_digit = start + usize::from(!is(DIGIT, sign));
        let (magnitude, end) = self.digits(first_digit);
        let next = self.byte_at(end);
        if next == b':' && first_digit == start {
            return self.with_id(Kind::LabelId, magnitude, start..end, end + 1);
        }
        if (is(NAME, next) || next == b':' || sign == b'+' || end == first_digit)
            && let Some(token) = self.label().or_else(|| self.float(first_digit, end))
        {
            return token;
        }
        let value = if sign == b'-' { 0_i64.checked_sub_unsigned(magnitude) } else { magnitude.try_into().ok() };
        let kind = if value.is_some() { Kind::Int } else { Kind::BigInt };
        Token { number: value.unwrap_or(0), ..self.token(kind, start..end, end) }
    }

    /// `None` if the digits up to `end` are an integer after all.
    fn float(&mut self, first_digit: usize, mut end: usize) -> Option<Token<'s>> {
        let start = self.position;
        let exponent = match self.source[first_digit..] {
            [b'0', b'x', ..] => b'p',
            _ if end > first_digit && self.byte_at(end) == b'.' => b'e',
            [b'a'..=b'z', ..] => 0,
            _ if end == first_digit || self.source[start] == b'+' => return Some(self.error("expected a number")),
            _ => return None,
        };
        let digit = if exponent == b'e' { DIGIT } else { WORD };
        end = self.skip(digit, end);
        if self.byte_at(end) == b'.' {
            end = self.skip(digit, end + 1);
        }
        // In hexadecimal, the letter of the exponent was taken with the digits.
        let letter = if exponent == b'e' { end } else { end - 1 };
        let after_sign = letter + 1 + usize::from(matches!(self.byte_at(letter + 1), b'+' | b'-'));
        if self.byte_at(letter).to_ascii_lowercase() == exponent && is(DIGIT, self.byte_at(after_sign)) {
            end = self.skip(DIGIT, after_sign);
        }
        Some(self.token(Kind::Float, start..end, end))
    }
}
