//! One symbol as text, by way of `cpp_demangle`.

use std::fmt;

use cpp_demangle::{DemangleOptions, Symbol};

/// In bytes. Back-references let a short symbol stand for gigabytes of text, so both sides have a limit.
const LONGEST_SYMBOL: usize = 4096;
const LONGEST_TEXT: usize = 16_384;
/// Each place where a constructor's name may end costs a parse.
const MOST_ENDS: usize = 64;

/// Without the return type, which would push the name out of sight. The crate's default recursion limits apply.
pub fn demangle(symbol: &str) -> Option<String> {
    if symbol.len() > LONGEST_SYMBOL {
        return None;
    }
    // The crate drops the first type of every template's signature, though a constructor has no return type.
    let padded = constructor_template_end(symbol).map(|end| [&symbol[..end], "v", &symbol[end..]].concat());
    let options = DemangleOptions::new().no_return_type().hide_expression_literal_types();
    // Each pass closes every other gap of a run.
    Some(print(padded.as_deref().unwrap_or(symbol), &options)?.replace("> >", ">>").replace("> >", ">>"))
}

/// Where the parameters start, if the symbol is a constructor template or is local to one.
fn constructor_template_end(symbol: &str) -> Option<usize> {
    let start = symbol.len() - symbol.trim_start_matches(['_', 'Z']).len();
    let marker = ["C1I", "C2I", "C3I"].into_iter().filter_map(|marker| symbol.find(marker)).min()?;
    let mut ends = (marker + 1..symbol.len()).filter(|&end| symbol.as_bytes()[end - 1] == b'E').take(MOST_ENDS);
    let with_signature = |end| print(&["_Z", &symbol[start..end], "iv"].concat(), &DemangleOptions::new());
    let (end, text) = ends.find_map(|end| Some((end, with_signature(end)?)))?;
    // Any other template takes the `int` for its return type, and any other function for a parameter.
    (!text.starts_with("int ") && text.ends_with(">()")).then_some(end)
}

fn print(symbol: &str, options: &DemangleOptions) -> Option<String> {
    let mut text = Capped(String::new());
    Symbol::new(symbol).ok()?.structured_demangle(&mut text, options).ok()?;
    Some(text.0)
}

struct Capped(String);

impl fmt::Write for Capped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push_str(text);
        if self.0.len() <= LONGEST_TEXT { Ok(()) } else { Err(fmt::Error) }
    }
}
