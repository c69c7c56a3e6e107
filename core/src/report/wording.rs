//! Numbers and lists as messages spell them.

use super::CallPath;
use crate::diagnostic::list_in_words;
pub use crate::wording::{bytes, count, grouped};

/// How many items a sentence names before it counts the rest.
const NAMED: usize = 4;

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    list_in_words(items, NAMED)
}

/// `name` gives `None` for the node that stands for calls through pointers.
pub fn path(path: &CallPath, name: impl Fn(usize) -> Option<String>) -> String {
    let mut steps: Vec<_> =
        path.functions.iter().map(|&function| name(function).unwrap_or_else(|| "(unknown call)".to_owned())).collect();
    if path.omitted > 0 {
        steps.insert(1, format!("({} more)", grouped(path.omitted as u64)));
    }
    steps.join(" -> ")
}
