//! The lines that differ between two texts.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};
use serde::{Deserialize, Serialize};

const CONTEXT: u32 = 3;

/// Lines that were replaced, counted from 0.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunk {
    pub before: Range<u32>,
    pub after: Range<u32>,
}

pub fn changed_lines(before: &str, after: &str) -> Vec<Hunk> {
    let input = InternedInput::new(before, after);
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_lines(&input);
    diff.hunks().map(|hunk| Hunk { before: hunk.before, after: hunk.after }).collect()
}

/// As `diff -u` prints it, without the files' names.
pub(super) fn unified(before: &str, after: &str) -> String {
    let (old, new): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    let marked = |sign: &str, lines: &[&str], range: Range<u32>| -> String {
        lines[range.start as usize..range.end as usize].iter().flat_map(|line| [sign, line, "\n"]).collect()
    };
    // An empty side is named by the line before it.
    let side = |start: u32, end: u32| format!("{},{}", start + u32::from(end > start), end - start);
    let mut text = String::new();
    for group in changed_lines(before, after).chunk_by(|one, next| next.before.start - one.before.end <= 2 * CONTEXT) {
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let (lead, trail) = (first.before.start.min(CONTEXT), (old.len() as u32 - last.before.end).min(CONTEXT));
        let mut reached = first.before.start - lead;
        let sides = (side(reached, last.before.end + trail), side(first.after.start - lead, last.after.end + trail));
        text += &format!("@@ -{} +{} @@\n", sides.0, sides.1);
        for hunk in group {
            text += &marked(" ", &old, reached..hunk.before.start);
            text += &marked("-", &old, hunk.before.clone());
            text += &marked("+", &new, hunk.after.clone());
            reached = hunk.before.end;
        }
        text += &marked(" ", &old, reached..reached + trail);
    }
    text
}
