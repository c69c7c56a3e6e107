//! Numbers and lists as messages spell them.

use crate::wording::list_in_words;
pub use crate::wording::{bytes, count, grouped};

/// How many items a sentence names before it counts the rest.
const NAMED: usize = 4;

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    list_in_words(items, NAMED)
}
