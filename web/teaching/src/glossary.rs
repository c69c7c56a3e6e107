//! Finds the AMDGPU term at a place in a line of IR, and what static/glossary.md says about it.

use std::ops::Range;

use crate::prose::{self, Paragraph};

const GLOSSARY: &str = include_str!("../../../static/glossary.md");

/// Each entry's patterns, and its text.
pub fn entries() -> impl Iterator<Item = (impl Iterator<Item = &'static str>, &'static str)> {
    let sections = GLOSSARY.split("\n## ").skip(1).filter_map(|section| section.split_once('\n'));
    sections.map(|(heading, text)| (heading.split_whitespace(), text.trim()))
}

/// The bytes of the term that touches byte `at`: a word with its sigil, or a whole `addrspace(N)` or `syncscope("S")`.
pub fn term_at(line: &str, at: usize) -> Option<Range<usize>> {
    let calls = ["addrspace(", "syncscope("].into_iter().flat_map(|opening| line.match_indices(opening));
    let mut calls = calls.filter_map(|(start, _)| Some(start..start + line[start..].find(')')? + 1));
    calls.find(|call| call.contains(&at)).or_else(|| {
        let is_in_word = |character: char| character.is_ascii_alphanumeric() || "_.-$@%!".contains(character);
        let (before, after) = line.split_at_checked(at)?;
        let word = before.trim_end_matches(is_in_word).len()..line.len() - after.trim_start_matches(is_in_word).len();
        (!word.is_empty()).then_some(word)
    })
}

/// The first entry that has a pattern for this term.
pub fn meaning(term: &str) -> Option<Paragraph> {
    let matches = |pattern: &str| match pattern.split_once('*') {
        Some((head, tail)) => term.strip_prefix(head).is_some_and(|rest| rest.ends_with(tail)),
        None => pattern == term,
    };
    let text = entries().find_map(|(mut patterns, text)| patterns.any(matches).then_some(text))?;
    prose::paragraph(text).ok()
}
