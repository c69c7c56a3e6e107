//! Applies a lesson's `diff` block.

pub struct Line<'t> {
    pub text: &'t str,
    /// The diff wrote it.
    pub is_new: bool,
}

/// Empty lines part the hunks. The old lines of each must stand in `text` exactly once.
pub fn apply<'t>(diff: &[&'t str], text: &'t str) -> Result<Vec<Line<'t>>, String> {
    let mut lines: Vec<_> = text.lines().map(|text| Line { text, is_new: false }).collect();
    for hunk in diff.split(|line| line.is_empty()) {
        if let Some(line) = hunk.iter().find(|line| !line.starts_with([' ', '-', '+'])) {
            return Err(format!("a line of a diff starts with '-', '+' or a space, and '{line}' does not"));
        }
        let old: Vec<_> = hunk.iter().filter_map(|line| line.strip_prefix([' ', '-'])).collect();
        let stands_at = |&at: &usize| lines[at..].iter().map(|line| &line.text).take(old.len()).eq(&old);
        let places: Vec<_> = (0..lines.len()).filter(stands_at).collect();
        let [at] = places[..] else {
            return Err(format!("a hunk's old lines must stand in one place, and stand in {}", places.len()));
        };
        let new = |line: &&'t str| Some(Line { text: line.strip_prefix([' ', '+'])?, is_new: line.starts_with('+') });
        lines.splice(at..at + old.len(), hunk.iter().filter_map(new));
    }
    Ok(lines)
}

pub fn joined(lines: &[Line]) -> String {
    lines.iter().flat_map(|line| [line.text, "\n"]).collect()
}
