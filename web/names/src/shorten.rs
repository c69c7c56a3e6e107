//! Cuts a long C++ name, giving up first what says least about which function it is.

/// At most `most` characters of a demangled name.
pub fn shorten(name: &str, most: usize) -> String {
    let fits = |text: &String| text.chars().count() <= most;
    // How many levels of brackets keep their contents: in a list of parameters, and in one of template arguments.
    let cuts = [(usize::MAX, usize::MAX), (3, 3), (2, 2), (1, 2), (0, 2), (0, 1)];
    if let Some(text) = cuts.into_iter().map(|(round, angled)| collapse(name, round, angled)).find(fits) {
        return text;
    }
    let bare = collapse(name, 0, 0);
    let unscoped = bare.match_indices("::").map(|(at, _)| format!("…{}", &bare[at..]));
    [bare.clone()].into_iter().chain(unscoped).find(fits).unwrap_or_else(|| cut_middle(&bare, most))
}

/// Brackets that are part of a name. The longer of two that start alike comes first.
const NOT_BRACKETS: [&str; 8] =
    ["operator()", "operator<=>", "operator<<", "operator>>", "operator<", "operator>", "->", "()"];

fn collapse(name: &str, round: usize, angled: usize) -> String {
    let (mut text, mut rest) = (String::new(), name);
    let (mut open, mut kept) = (Vec::new(), 0);
    while let Some(first) = rest.chars().next() {
        let word = NOT_BRACKETS.into_iter().find(|&word| rest.starts_with(word));
        let token;
        (token, rest) = rest.split_at(word.map_or(first.len_utf8(), str::len));
        if open.last() == Some(&token) {
            open.pop();
        }
        if open.len() <= kept {
            text.push_str(token);
        }
        // Between round brackets, a `<` that follows one is an operator: `(a)<(b)`.
        let is_operator = token == "<" && name[..name.len() - rest.len() - 1].ends_with(')');
        if matches!(token, "(" | "<") && !is_operator {
            if open.is_empty() {
                kept = if token == "(" { round } else { angled };
            }
            if open.len() == kept {
                text.push('…');
            }
            open.push(if token == "(" { ")" } else { ">" });
        }
    }
    text
}

/// Names tend to differ at both ends.
fn cut_middle(text: &str, most: usize) -> String {
    let (characters, half) = (text.chars().collect::<Vec<_>>(), most.saturating_sub(1) / 2);
    characters[..half].iter().chain(&['…']).chain(&characters[characters.len() - half..]).collect()
}
