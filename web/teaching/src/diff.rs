//! Applies a lesson's `diff` block.

/// Empty lines part the hunks. The old lines of each must stand in `text` exactly once.
pub fn apply(diff: &[&str], text: &str) -> Result<String, String> {
    let mut lines: Vec<_> = text.lines().collect();
    for hunk in diff.split(|line| line.is_empty()) {
        if let Some(line) = hunk.iter().find(|line| !line.starts_with([' ', '-', '+'])) {
            return Err(format!("a line of a diff starts with '-', '+' or a space, and '{line}' does not"));
        }
        let side = |sign| hunk.iter().filter_map(|line| line.strip_prefix([' ', sign])).collect::<Vec<_>>();
        let old = side('-');
        let places: Vec<_> = (0..lines.len()).filter(|&at| lines[at..].starts_with(&old)).collect();
        let [at] = places[..] else {
            return Err(format!("a hunk's old lines must stand in one place, and stand in {}", places.len()));
        };
        lines.splice(at..at + old.len(), side('+'));
    }
    Ok(lines.join("\n") + "\n")
}
