//! Numbers as messages spell them.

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
