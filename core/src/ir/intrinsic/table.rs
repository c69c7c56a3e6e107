//! The generated tables, which `tools/intrinsics` remakes. They are searched where they lie, so
//! nothing is built at start-up. Each is sorted lines of a key, a space and a value.

/// An intrinsic's name, and the key of its signature.
pub const NAMES: Table = Table(include_str!("data/names.txt"));
/// The key of an attribute list, and then the words of [`Pattern`](super::pattern::Pattern)s.
pub const SIGNATURES: Table = Table(include_str!("data/signatures.txt"));
/// Function attributes, and then those of each slot, led by `return` or `param:N`.
pub const ATTRIBUTES: Table = Table(include_str!("data/attributes.txt"));

#[derive(Clone, Copy)]
pub struct Table(&'static str);

impl Table {
    pub fn rows(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0.lines().map(|line| line.split_once(' ').unwrap_or((line, "")))
    }

    /// The first row whose key starts with `prefix`.
    pub fn first_with(self, prefix: &[u8]) -> Option<(&'static str, &'static str)> {
        let text = self.0.as_bytes();
        // Both bounds stay at the starts of lines.
        let (mut low, mut high) = (0, text.len());
        while low < high {
            let start = memchr::memrchr(b'\n', &text[..low.midpoint(high)]).map_or(0, |newline| newline + 1);
            let end = start + memchr::memchr(b'\n', &text[start..])?;
            if text[start..end] < *prefix {
                low = end + 1;
            } else {
                high = start;
            }
        }
        Self(&self.0[low..]).rows().next().filter(|(key, _)| key.as_bytes().starts_with(prefix))
    }

    /// The words of a row that another table refers to.
    pub fn words(self, key: &str) -> impl Iterator<Item = &'static str> + use<> {
        self.first_with(key.as_bytes()).expect("the tables are generated together").1.split_ascii_whitespace()
    }
}

/// Splits a word such as `range:0:4` into its head and its numbers. Missing numbers are 0.
pub fn split_word(word: &str) -> (&str, [i64; 2]) {
    let mut parts = word.split(':');
    let head = parts.next().unwrap_or_default();
    (head, [(); 2].map(|()| parts.next().map_or(0, |number| number.parse().expect("the tables hold numbers here"))))
}
