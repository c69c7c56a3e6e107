//! The core counts bytes, and the editor counts UTF-16 units.

use serde::{Deserialize, Serialize};
use wavepass_core::Place;

/// A token in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// From 1.
    pub line: usize,
    /// In UTF-16 units, from the start of the text.
    pub from: usize,
    pub to: usize,
}

/// In order of place.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Spans(Vec<(Place, Span)>);

impl Spans {
    /// Finds all the places in one walk over the source.
    pub fn locate(places: impl IntoIterator<Item = Place>, source: &[u8]) -> Self {
        let mut places = Vec::from_iter(places);
        wavepass_core::sort::by_key(&mut places, |&place| place);
        places.dedup();
        let (mut walked, mut line, mut from) = (0, 1, 0);
        let span = |place: Place| {
            let token = place.token_range(source);
            let skipped = &source[walked..token.start];
            walked = token.start;
            line += skipped.iter().filter(|&&byte| byte == b'\n').count();
            from += utf16_length(skipped);
            (place, Span { line, from, to: from + utf16_length(&source[token]) })
        };
        Self(places.into_iter().map(span).collect())
    }

    pub fn of(&self, place: Place) -> Option<Span> {
        self.0.binary_search_by_key(&place, |entry| entry.0).ok().map(|index| self.0[index].1)
    }
}

fn utf16_length(bytes: &[u8]) -> usize {
    String::from_utf8_lossy(bytes).encode_utf16().count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_count_as_javascript_counts_them() {
        let source = "; é😀\n@\"ü\" = oops";
        let [name, oops] = ["@", "oops"].map(|text| Place(source.find(text).unwrap() as u32));
        let past_the_end = Place(99);
        let spans = Spans::locate([oops, past_the_end, name], source.as_bytes());
        assert_eq!(spans.of(name), Some(Span { line: 2, from: 6, to: 10 }));
        assert_eq!(spans.of(oops), Some(Span { line: 2, from: 13, to: 17 }));
        assert_eq!(spans.of(past_the_end), Some(Span { line: 2, from: 17, to: 17 }));
    }
}
