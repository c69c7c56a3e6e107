//! Numbers and lists as messages spell them.

/// `65,536`
pub fn grouped(number: u64) -> String {
    let mut text = itoa::Buffer::new().format(number).to_owned();
    (1..text.len().saturating_sub(2)).rev().step_by(3).for_each(|position| text.insert(position, ','));
    text
}

/// `1 byte`, `2,048 bytes`
pub fn count(number: u64, noun: &str) -> String {
    [grouped(number).as_str(), " ", noun, if number == 1 { "" } else { "s" }].concat()
}

pub fn bytes(number: u64) -> String {
    count(number, "byte")
}

/// `a, b and c`, or past `most` items `a, b and 5 more`.
pub fn list_in_words(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut named: Vec<_> = items.by_ref().take(most).collect();
    match items.count() {
        0 => {}
        more => named.push(format!("{more} more")),
    }
    match named.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => named.concat(),
    }
}
