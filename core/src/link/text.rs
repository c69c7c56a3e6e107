//! The state as text: a `KEY VALUE` line for each field that is set, an empty line, and the IR.

use std::str::FromStr;

use super::{Fault, LessonStep, Link, Setup};
use crate::report::OptLevel;
use crate::{Diagnostic, Settings};

const PINNED: &str = "pinned:";

impl Link {
    pub fn to_text(&self) -> String {
        let mut header = Header::default();
        header.put("llvm", &self.llvm.to_string());
        header.put_settings("", &self.setup);
        let look = &self.look;
        header.put_some("view", &look.view);
        if let Some(step) = &look.step {
            header.put("pass", &step.pass);
            header.put_some("pass-on", &step.function);
            header.put_some("pass-repeat", &(step.repeat > 0).then(|| step.repeat.to_string()));
        }
        header.put_some("function", &look.filter.function);
        header.put_some("hide", &look.filter.hide_debug_info.then(|| "debug-info".into()));
        header.put_some("hide", &look.filter.hide_metadata.then(|| "metadata".into()));
        header.put_some("variable", &look.variable);
        header.put_some("lines", &look.lines.map(|(first, last)| format!("{first} {last}")));
        header.put_some("lesson", &look.lesson.as_ref().map(|lesson| format!("{} {}", lesson.step, lesson.name)));
        if let Some(pinned) = &self.pinned {
            let (head, tail) = shared_ends(&self.setup.source, &pinned.source);
            header.put("pinned", &format!("{head} {tail} {}", &pinned.source[head..pinned.source.len() - tail]));
            header.put_settings(PINNED, pinned);
        }
        header.0 + "\n" + &self.setup.source
    }

    pub fn from_text(text: &str) -> Result<Self, Diagnostic> {
        let (header, source) = text.split_once("\n\n").ok_or_else(|| Fault::Damaged("it holds no IR".into()))?;
        let mut link = Self::new(Setup::without_flags(source.into()));
        for line in header.split('\n') {
            let (key, value) = line.split_once(' ').ok_or_else(|| malformed(line))?;
            link.read_field(key, unescape(value).ok_or_else(|| malformed(key))?)?;
        }
        Ok(link)
    }

    fn read_field(&mut self, key: &str, value: String) -> Result<(), Fault> {
        let look = &mut self.look;
        match key {
            "llvm" => self.llvm = number(key, &value)?,
            "view" => look.view = Some(value),
            "pass" => look.step.get_or_insert_default().pass = value,
            "pass-on" => look.step.get_or_insert_default().function = Some(value),
            "pass-repeat" => look.step.get_or_insert_default().repeat = number(key, &value)?,
            "function" => look.filter.function = Some(value),
            "hide" if value == "debug-info" => look.filter.hide_debug_info = true,
            "hide" if value == "metadata" => look.filter.hide_metadata = true,
            "variable" => look.variable = Some(value),
            "lines" => {
                let (first, last) = leading_number(key, &value)?;
                look.lines = Some((first, number(key, last)?));
            }
            "lesson" => {
                let (step, name) = leading_number(key, &value)?;
                look.lesson = Some(LessonStep { name: name.into(), step });
            }
            // Each would copy the IR once more.
            "pinned" if self.pinned.is_some() => return Err(malformed(key)),
            "pinned" => {
                let (head, rest) = leading_number(key, &value)?;
                let (tail, middle) = leading_number(key, rest)?;
                let source = splice(&self.setup.source, head, middle, tail).ok_or_else(|| malformed(key))?;
                self.pinned = Some(Setup::without_flags(source));
            }
            _ => match key.strip_prefix(PINNED) {
                Some(own_key) => self.pinned.as_mut().ok_or_else(|| malformed(key))?.read_setting(own_key, &value)?,
                None => self.setup.read_setting(key, &value)?,
            },
        }
        Ok(())
    }
}

impl Setup {
    fn read_setting(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        let is_known = match (key.strip_prefix('-'), key, value) {
            (Some(flag), ..) => self.settings.set_flag(flag, value).is_ok(),
            (_, "level", "O0") => {
                self.level = OptLevel::O0;
                true
            }
            _ => false,
        };
        // The checksum held, so somebody did write this.
        is_known.then_some(()).ok_or_else(|| Fault::Newer(format!("it sets '{} {}'", brief(key), brief(value))))
    }
}

#[derive(Default)]
struct Header(String);

impl Header {
    fn put(&mut self, key: &str, value: &str) {
        self.0.extend([key, " ", &value.replace('\\', "\\\\").replace('\n', "\\n"), "\n"]);
    }

    fn put_some(&mut self, key: &str, value: &Option<String>) {
        if let Some(value) = value {
            self.put(key, value);
        }
    }

    fn put_settings(&mut self, prefix: &str, setup: &Setup) {
        for (flag, value) in setup.settings.differences(&Settings::default()) {
            self.put(&format!("{prefix}-{flag}"), &value);
        }
        match setup.level {
            OptLevel::O0 => self.put(&format!("{prefix}level"), "O0"),
            OptLevel::O2 => {}
        }
    }
}

fn unescape(value: &str) -> Option<String> {
    let (mut plain, mut rest) = (String::new(), value.chars());
    while let Some(character) = rest.next() {
        plain.push(match character {
            '\\' => match rest.next()? {
                'n' => '\n',
                '\\' => '\\',
                _ => return None,
            },
            _ => character,
        });
    }
    Some(plain)
}

fn number<N: FromStr>(key: &str, text: &str) -> Result<N, Fault> {
    text.parse().map_err(|_| malformed(key))
}

fn leading_number<'v, N: FromStr>(key: &str, value: &'v str) -> Result<(N, &'v str), Fault> {
    let (first, rest) = value.split_once(' ').ok_or_else(|| malformed(key))?;
    Ok((number(key, first)?, rest))
}

fn malformed(key: &str) -> Fault {
    Fault::Damaged(format!("its field '{}' cannot be read", brief(key)))
}

/// A stranger's text, cut to what a message can quote.
fn brief(text: &str) -> String {
    text.chars().take(60).flat_map(char::escape_debug).collect()
}

/// How many bytes two texts share at their start, and then at their end, in whole characters.
fn shared_ends(one: &str, other: &str) -> (usize, usize) {
    fn shared<'t>(pairs: impl Iterator<Item = (&'t [u8], &'t [u8])>) -> usize {
        pairs.take_while(|(one, other)| one == other).map(|(piece, _)| piece.len()).sum()
    }
    // Whole blocks first, as this runs on the page's main thread each time a draft is saved.
    let (mut left, mut right, mut head, mut tail) = (one.as_bytes(), other.as_bytes(), 0, 0);
    for size in [4096, 1] {
        let same = shared(left.chunks(size).zip(right.chunks(size)));
        (left, right, head) = (&left[same..], &right[same..], head + same);
    }
    for size in [4096, 1] {
        let same = shared(left.rchunks(size).zip(right.rchunks(size)));
        (left, right, tail) = (&left[..left.len() - same], &right[..right.len() - same], tail + same);
    }
    (one.floor_char_boundary(head), one.len() - one.ceil_char_boundary(one.len() - tail))
}

fn splice(source: &str, head: usize, middle: &str, tail: usize) -> Option<String> {
    let (start, rest) = source.split_at_checked(head)?;
    Some([start, middle, rest.get(rest.len().checked_sub(tail)?..)?].concat())
}
