//! Takes comments out of text, whether or not it parses, and leaves every token as it was.

pub struct Stripped {
    pub text: String,
    /// For each line that is left, its number before, from 1.
    origins: Vec<u32>,
}

impl Stripped {
    /// The first and the last line that are left of a run of lines, all counted from 1.
    pub fn lines_left_of(&self, (first, last): (u32, u32)) -> Option<(u32, u32)> {
        let before = self.origins.partition_point(|&origin| origin < first);
        let through = self.origins.partition_point(|&origin| origin <= last);
        (before < through).then_some((before as u32 + 1, through as u32))
    }
}

/// Both strings and `/* */` comments may span lines.
#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Code,
    String,
    Comment,
}

/// Keeps only the `;` comments that `keep` chooses. Lines that held nothing else go, as do repeated empty lines.
pub fn strip(source: &str, keep: impl Fn(&str) -> bool) -> Stripped {
    let (mut text, mut origins, mut inside) = (String::new(), Vec::new(), Inside::Code);
    for (number, line) in (1..).zip(source.split_inclusive('\n')) {
        let start = text.len();
        inside = copy_code(line, inside, &keep, &mut text);
        if inside != Inside::String {
            text.truncate(start + text[start..].trim_ascii_end().len());
            let is_spare = || !line.trim_ascii().is_empty() || start == 0 || text.ends_with("\n\n");
            if text.len() == start && is_spare() {
                continue;
            }
            text.push('\n');
        }
        origins.push(number);
    }
    if inside == Inside::Comment {
        // The text was refused for this, and must not turn into text that is not.
        text += "/*\n";
    } else if inside == Inside::Code && text.ends_with("\n\n") {
        text.pop();
        origins.pop();
    }
    Stripped { text, origins }
}

fn copy_code(mut rest: &str, mut inside: Inside, keep: &impl Fn(&str) -> bool, out: &mut String) -> Inside {
    while !rest.is_empty() {
        let through = |end: &str| rest.find(end).map(|at| at + end.len());
        let (length, is_kept);
        (length, is_kept, inside) = match inside {
            Inside::String => through("\"").map_or((rest.len(), true, inside), |end| (end, true, Inside::Code)),
            Inside::Comment => through("*/").map_or((rest.len(), false, inside), |end| (end, false, Inside::Code)),
            Inside::Code if rest.starts_with('"') => (1, true, Inside::String),
            Inside::Code if rest.starts_with("/*") => {
                out.push(' ');
                (2, false, Inside::Comment)
            }
            Inside::Code if rest.starts_with(';') => {
                let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
                (end, keep(&rest[..end]), inside)
            }
            Inside::Code => {
                let next = memchr::memchr3(b'"', b';', b'/', &rest.as_bytes()[1..]);
                (next.map_or(rest.len(), |at| at + 1), true, inside)
            }
        };
        if is_kept {
            out.push_str(&rest[..length]);
        }
        rest = &rest[length..];
    }
    inside
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::lexer::{Kind, Lexer};
    use super::*;

    fn tokens(source: &str) -> Vec<(Kind, &[u8])> {
        let mut lexer = Lexer::new(source.as_bytes(), 0);
        let tokens = std::iter::repeat_with(|| lexer.next()).take_while(|token| token.kind != Kind::End);
        tokens.map(|token| (token.kind, token.text)).collect()
    }

    #[test]
    fn a_semicolon_in_a_string_stays() {
        let source = "; head\r\n\r\n@\"a;b\" = constant [4 x i8] c\"; \n;\" ; say \"why\n\n\n/* x\n; */ @c/**/= i\n\n";
        assert_eq!(strip(source, |_| false).text, "@\"a;b\" = constant [4 x i8] c\"; \n;\"\n\n @c = i\n");
    }

    #[test]
    fn selected_lines_follow_their_code() {
        let stripped = strip("; one\na\n; three\n; four\nb ; five\nc\n", |_| false);
        let selections = [(2, 2), (3, 5), (1, 9), (3, 4), (7, 8)];
        let left = [Some((1, 1)), Some((2, 2)), Some((1, 3)), None, None];
        assert_eq!(selections.map(|lines| stripped.lines_left_of(lines)), left);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_tokens_stay_the_same(source in "(;|\"|/\\*|\\*/|\n|\r|\r\n| |a|@b|%c|1|=|é){0,24}") {
            let stripped = strip(&source, |_| false).text;
            prop_assert_eq!(tokens(&stripped), tokens(&source));
            prop_assert_eq!(&strip(&stripped, |_| false).text, &stripped);
        }
    }
}
