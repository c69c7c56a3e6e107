//! C++ symbols as people read them. The worker demangles a module's symbols, and the page only looks them up.

mod demangle;
mod shorten;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;

use demangle::demangle;
use serde::{Deserialize, Serialize};
pub use shorten::shorten;

/// The characters of a name in a view, and in a tooltip.
const SHORT: usize = 44;
const FULL: usize = 600;
const MOST_SYMBOLS: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name {
    pub full: String,
    short: String,
    /// Tells apart names that read alike once they are cut.
    twin: Option<usize>,
}

impl Name {
    fn of(symbol: &str) -> Option<Self> {
        let text = demangle(symbol)?;
        Some(Self { full: shorten(&text, FULL), short: shorten(&text, SHORT), twin: None })
    }

    /// Cut to fit in a table, and unlike that of any other name in the module.
    pub fn short(&self) -> String {
        self.twin.map_or_else(|| self.short.clone(), |twin| format!("{} #{twin}", self.short))
    }
}

/// The symbols in the names of some modules' globals, each with its reading if it has one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Names(BTreeMap<String, Option<Name>>);

/// A stretch of text, with its reading if it is a symbol.
pub type Piece<'a> = (&'a str, Option<&'a Name>);

impl Names {
    /// `known` spares the work on symbols that an earlier text had too.
    pub fn in_ir(sources: &[&[u8]], known: &Self) -> Self {
        let mut names = BTreeMap::new();
        for rest in sources.iter().flat_map(|source| memchr::memchr_iter(b'@', source).map(|at| &source[at + 1..])) {
            let global = &rest[..span(rest, |byte| is_symbol_byte(byte) || b"\".-".contains(&byte))];
            for symbol in symbols(global).flat_map(|range| str::from_utf8(&global[range])) {
                if names.len() < MOST_SYMBOLS && !names.contains_key(symbol) {
                    names.insert(symbol.to_owned(), known.0.get(symbol).cloned().unwrap_or_else(|| Name::of(symbol)));
                }
            }
        }
        let mut all: Vec<_> = names.values_mut().flatten().collect();
        wavepass_core::sort::by(&mut all, |one, other| one.short.cmp(&other.short));
        for alike in all.chunk_by_mut(|one, other| one.short == other.short) {
            let is_alone = alike.len() == 1;
            (1..).zip(alike).for_each(|(number, name)| name.twin = (!is_alone).then_some(number));
        }
        Self(names)
    }

    /// Takes in those of another module.
    pub fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.clone());
    }

    /// Splits a name or a sentence at its symbols.
    pub fn pieces<'a>(&'a self, text: &'a str) -> Vec<Piece<'a>> {
        let (mut pieces, mut done) = (Vec::new(), 0);
        for range in symbols(text.as_bytes()) {
            if let Some(Some(name)) = self.0.get(&text[range.clone()]) {
                pieces.extend([(&text[done..range.start], None), (&text[range.clone()], Some(name))]);
                done = range.end;
            }
        }
        pieces.push((&text[done..], None));
        pieces.retain(|(text, _)| !text.is_empty());
        pieces
    }

    /// The text with each symbol replaced by what `spell` makes of its name.
    pub fn replace(&self, text: &str, spell: fn(&Name) -> String) -> String {
        self.pieces(text).into_iter().map(|(text, name)| name.map_or_else(|| text.to_owned(), spell)).collect()
    }
}

fn is_symbol_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

fn span(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len())
}

/// The words that start with `_Z`. A dot ends one, as passes build names such as `llvm.amdgcn.kernel._Z1fv.lds`.
fn symbols(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let starts_word = |&at: &usize| text[at..].starts_with(b"_Z") && (at == 0 || !is_symbol_byte(text[at - 1]));
    (0..text.len()).filter(starts_word).map(|at| at..at + span(&text[at..], is_symbol_byte))
}
