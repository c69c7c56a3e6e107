//! Short cuts for the commonest tokens and phrases. Whatever they do not take, the lexer reads in full.

use super::{DIGIT, Kind, Lexer, NAME, PUNCTUATION, Token, WORD, is};
use crate::Place;

/// A token is looked for in this many bytes, so that no single byte needs a check of bounds.
const WINDOW: usize = 24;
/// What stands before an instruction.
const INDENT: [u8; 3] = *b"\n  ";

impl<'s> Lexer<'s> {
    /// The next token, if it is a short and plain one. This calls nothing, so it saves no registers.
    #[inline(always)]
    pub(super) fn common_token(&mut self) -> Option<Token<'s>> {
        let ahead: &'s [u8; WINDOW + INDENT.len()] = self.source.get(self.position..)?.first_chunk()?;
        let blank = match ahead[0] {
            b'\n' => 1 + 2 * usize::from(ahead.starts_with(&INDENT)),
            first => usize::from(first == b' '),
        };
        let window: &'s [u8; WINDOW] = ahead[blank..].first_chunk()?;
        let mut token = |kind, text, length: usize, number| {
            let start = self.position + blank;
            self.position = start + length;
            Some(Token { kind, escaped: false, place: Place(start as u32), text, number })
        };
        let first = window[0];
        if let Some(kind) = PUNCTUATION[usize::from(first)] {
            token(kind, &[], 1, 0)
        } else if is(DIGIT, first) {
            let (number, end) = digits(window, 0).filter(|&(_, end)| !is(NAME, window[end]) && window[end] != b':')?;
            token(Kind::Int, &window[..end], end, number)
        } else if is(WORD, first) {
            let end = end_of(WORD, window)?;
            match window[end] {
                b':' => token(Kind::Label, &window[..end], end + 1, 0),
                next if is(NAME, next) => None,
                _ => token(Kind::Word, &window[..end], end, 0),
            }
        } else {
            let (named, numbered) = match first {
                b'%' => (Kind::Local, Kind::LocalId),
                b'!' => (Kind::MdName, Kind::MdId),
                _ => return None,
            };
            if is(DIGIT, window[1]) {
                let (number, end) = digits(window, 1)?;
                return token(numbered, &window[1..end], end, number);
            }
            let end = end_of(NAME, window).filter(|&end| end > 1 && window[end] != b'\\')?;
            token(named, &window[1..end], end, 0)
        }
    }

    /// As [`Self::read_into`], and quicker for a comma.
    #[inline]
    pub fn read_likely_comma(&mut self, token: &mut Token<'s>) {
        if self.byte_at(self.position) == b',' {
            *token =
                Token { kind: Kind::Comma, escaped: false, place: Place(self.position as u32), text: &[], number: 0 };
            self.position += 1;
        } else {
            self.read_into(token);
        }
    }

    /// Moves past these bytes if they come next. The parser so takes a common phrase whole, and not token by token.
    #[inline]
    pub fn pass<const N: usize>(&mut self, phrase: &[u8; N]) -> bool {
        let found = self.source[self.position..].first_chunk() == Some(phrase);
        self.position += if found { N } else { 0 };
        found
    }

    /// As [`Self::pass`], for ` align N` with a common N, at the end of a line or before a comma.
    #[inline]
    pub fn pass_alignment(&mut self) -> Option<u64> {
        let (start, rest) = self.source[self.position..].first_chunk::<10>()?.split_at(7);
        let (bytes, length) = match *rest {
            _ if start != b" align " => return None,
            [digit @ (b'1' | b'2' | b'4' | b'8'), b'\n' | b',', _] => (digit - b'0', 8),
            [b'1', b'6', b'\n' | b','] => (16, 9),
            _ => return None,
        };
        self.position += length;
        Some(bytes.into())
    }

    /// Whether it is plain at a glance that a type has ended: no `*`, `(` or `addrspace` comes next.
    #[inline]
    pub fn is_after_type(&self) -> bool {
        self.source[self.position..].first_chunk().is_some_and(ends_type)
    }

    /// As [`Self::pass`], for ` addrspace(N)` with one digit at the plain end of a type.
    #[inline]
    pub fn pass_last_address_space(&mut self) -> Option<u32> {
        let (start, &[digit @ b'0'..=b'9', b')', next, further]) =
            self.source[self.position..].first_chunk::<15>()?.split_at(11)
        else {
            return None;
        };
        (start == b" addrspace(" && ends_type(&[next, further])).then(|| {
            self.position += 13;
            (digit - b'0').into()
        })
    }
}

#[inline(always)]
fn ends_type(ahead: &[u8; 2]) -> bool {
    matches!(ahead, [b',' | b')' | b']' | b'>', _] | [b' ', b'%' | b'@' | b'0'..=b'9' | b'b'..=b'z'])
}

/// Where the bytes of a class that follow the first one end.
#[inline(always)]
fn end_of(class: u8, window: &[u8; WINDOW]) -> Option<usize> {
    // `find` would stay a call, and so make every token save registers.
    let mut end = 1;
    while is(class, window[end]) {
        end += 1;
        if end == WINDOW {
            return None;
        }
    }
    Some(end)
}

/// The value of the digits from `start` on, and where they end, if they are few enough to be an ID.
#[inline(always)]
fn digits(window: &[u8; WINDOW], start: usize) -> Option<(i64, usize)> {
    let mut value = i64::from(window[start] - b'0');
    for (count, byte) in window[start + 1..9].iter().enumerate() {
        let digit @ 0..10 = byte.wrapping_sub(b'0') else { return Some((value, start + 1 + count)) };
        value = value * 10 + i64::from(digit);
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(22), ..ProptestConfig::default() })]

        #[test]
        fn a_short_cut_gives_what_the_lexer_would(
            text in r#"([%!@ \n:.$\\",(+-]|\n  |[a-z_]{1,26}|[0-9]{1,11}|0x|e){40}"#
        ) {
            for start in 0..text.len() {
                let (mut quick, mut full) = (Lexer::new(text.as_bytes(), start), Lexer::new(text.as_bytes(), start));
                prop_assert_eq!((quick.next(), quick.position), (full.scan(), full.position));
            }
        }
    }
}
