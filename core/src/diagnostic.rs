//! Messages for the user, each tied to a place in their text.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Note,
    Warning,
    Error,
}

/// A byte offset into the text that the user gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Place(pub u32);

impl Place {
    /// The line and the column, both from 1. Columns count characters.
    pub fn line_and_column(self, source: &[u8]) -> (usize, usize) {
        let line = self.line_range(source);
        let before = String::from_utf8_lossy(&source[line.start..self.clamp_to(source)]);
        (memchr::memchr_iter(b'\n', &source[..line.start]).count() + 1, before.chars().count() + 1)
    }

    /// The bytes of the token that starts here, for an underline.
    pub fn token_range(self, source: &[u8]) -> Range<usize> {
        let start = self.clamp_to(source);
        let ends_token = |byte: &u8| byte.is_ascii_whitespace() || b",()[]{}<>=:".contains(byte);
        let length = match source[start..].iter().position(ends_token) {
            Some(0) => usize::from(!source[start].is_ascii_whitespace()),
            Some(length) => length,
            None => source.len() - start,
        };
        start..start + length
    }

    fn clamp_to(self, source: &[u8]) -> usize {
        (self.0 as usize).min(source.len())
    }

    fn line_range(self, source: &[u8]) -> Range<usize> {
        let at = self.clamp_to(source);
        let start = memchr::memrchr(b'\n', &source[..at]).map_or(0, |newline| newline + 1);
        start..memchr::memchr(b'\n', &source[at..]).map_or(source.len(), |newline| at + newline)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    /// What happened. Where LLVM has words for it, these are LLVM's.
    pub message: String,
    pub place: Option<Place>,
    /// Why it happened: the names at fault, or the rule that was broken.
    pub cause: Option<String>,
    /// What the user can do about it.
    pub remedy: Option<String>,
    /// For the lit export. It is no part of the report's JSON.
    #[serde(skip)]
    pub in_llvm: Option<LlvmFailure>,
}

/// How LLVM 22's `opt` ends where one of our passes gives a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LlvmFailure {
    /// With the same words, and status 1.
    Refusal,
    Crash,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), place: None, cause: None, remedy: None, in_llvm: None }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    pub fn note(message: impl Into<String>) -> Self {
        Self::new(Severity::Note, message)
    }

    /// An error that LLVM's pass gives too.
    pub fn llvm_refusal(message: impl Into<String>) -> Self {
        Self { in_llvm: Some(LlvmFailure::Refusal), ..Self::error(message) }
    }

    /// A warning, as we go on and give valid IR.
    pub fn llvm_crash(how: &str) -> Self {
        Self { in_llvm: Some(LlvmFailure::Crash), ..Self::warning(format!("LLVM 22 crashes here: {how}")) }
    }

    pub fn at(self, place: impl Into<Option<Place>>) -> Self {
        Self { place: place.into(), ..self }
    }

    pub fn because(self, cause: impl Into<String>) -> Self {
        Self { cause: Some(cause.into()), ..self }
    }

    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// The message as a terminal shows it, with its line, column and source line.
    pub fn render(&self, source_name: &str, source: &[u8]) -> String {
        self.render_on_line(self.place.map_or(0, |place| place.line_and_column(source).0), source_name, source)
    }

    /// Each as [`Self::render`] gives it, and a newline. The lines of the text are counted once for them all.
    pub fn render_all(messages: &[&Self], source_name: &str, source: &[u8]) -> String {
        let offset = |message: &Self| message.place.map_or(0, |place| place.clamp_to(source));
        let mut lines: Vec<(usize, usize)> = messages.iter().map(|message| (offset(message), 0)).collect();
        lines.sort_unstable();
        let (mut start, mut number) = (0, 1);
        for (end, line) in &mut lines {
            number += memchr::memchr_iter(b'\n', &source[start..*end]).count();
            (start, *line) = (*end, number);
        }
        let line = |message| lines[lines.partition_point(|entry| entry.0 < offset(message))].1;
        messages.iter().map(|message| message.render_on_line(line(message), source_name, source) + "\n").collect()
    }

    fn render_on_line(&self, number: usize, source_name: &str, source: &[u8]) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(place) = self.place {
            let (line, token) = (place.line_range(source), place.token_range(source));
            let mut text = String::from_utf8_lossy(&source[line.start..token.start]).into_owned();
            let start = text.len();
            text += &String::from_utf8_lossy(&source[token.clone()]);
            let mark = AnnotationKind::Primary.span(start..text.len());
            text += String::from_utf8_lossy(&source[token.end..line.end]).trim_end();
            group = group.element(Snippet::source(text).path(source_name).line_start(number).annotation(mark));
        }
        let footers = [(Level::NOTE, &self.cause), (Level::HELP, &self.remedy)];
        group = group.elements(footers.into_iter().filter_map(|(level, text)| Some(level.message(text.as_ref()?))));
        Renderer::plain().render(&[group])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_rendered_together_keep_their_order_and_their_lines() {
        let source = b"one\ntwo\n\nfour five";
        let messages =
            [Some(14), None, Some(0), Some(99), Some(4), Some(14)].map(|at| Diagnostic::note("here").at(at.map(Place)));
        let each: String = messages.iter().map(|message| message.render("input", source) + "\n").collect();
        assert_eq!(Diagnostic::render_all(&messages.each_ref(), "input", source), each);
        assert!(each.contains("input:4:6") && each.contains("input:2:1"));
    }
}
