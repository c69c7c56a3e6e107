//! The grammar of `-passes`: names with commas between them, each with an optional list in parentheses.

use std::ops::Range;

use crate::Diagnostic;

/// Far deeper than any pipeline that means something, as only three levels differ.
const MAX_DEPTH: usize = 64;

/// A fault in a pipeline's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PipelineError {
    /// The bytes at fault, for an underline.
    pub range: Range<usize>,
    pub diagnostic: Box<Diagnostic>,
}

pub(super) struct Element<'t> {
    /// With its parameters.
    pub name: &'t str,
    start: usize,
    pub inner: Option<Vec<Element<'t>>>,
}

impl<'t> Element<'t> {
    pub fn error(&self, diagnostic: Diagnostic) -> PipelineError {
        PipelineError { range: self.start..self.start + self.name.len(), diagnostic: diagnostic.into() }
    }

    /// The name, and what stands between `<` and `>`.
    pub fn split(&self) -> (&'t str, &'t str) {
        self.name.strip_suffix('>').and_then(|open| open.split_once('<')).unwrap_or((self.name, ""))
    }
}

pub(super) fn parse(text: &str) -> Result<Vec<Element<'_>>, PipelineError> {
    if text.is_empty() {
        return Ok(Vec::new());
    }
    let mut parser = Parser { text, at: 0 };
    let elements = parser.list(0)?;
    match parser.peek() {
        None => Ok(elements),
        Some(b')') => Err(parser.error(parser.at, "this `)` closes nothing")),
        Some(_) => Err(parser.error(parser.at, "a comma must follow `)`")),
    }
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
}

impl<'t> Parser<'t> {
    fn list(&mut self, depth: usize) -> Result<Vec<Element<'t>>, PipelineError> {
        let mut elements = vec![self.element(depth)?];
        while self.peek() == Some(b',') {
            self.at += 1;
            elements.push(self.element(depth)?);
        }
        Ok(elements)
    }

    fn element(&mut self, depth: usize) -> Result<Element<'t>, PipelineError> {
        let start = self.at;
        let name = self.text[start..].split([',', '(', ')']).next().unwrap_or_default();
        self.at += name.len();
        let open = self.at;
        if self.peek() != Some(b'(') {
            return Ok(Element { name, start, inner: None });
        }
        if depth == MAX_DEPTH {
            return Err(self.error(open, &format!("parentheses nest more than {MAX_DEPTH} deep")));
        }
        self.at += 1;
        let inner = self.list(depth + 1)?;
        match self.peek() {
            Some(b')') => self.at += 1,
            Some(_) => return Err(self.error(self.at, "a comma must follow `)`")),
            None => return Err(self.error(open, &format!("the `(` after `{name}` is never closed"))),
        }
        Ok(Element { name, start, inner: Some(inner) })
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn error(&self, at: usize, cause: &str) -> PipelineError {
        let diagnostic = Diagnostic::error(format!("invalid pipeline '{}'", self.text)).because(cause);
        PipelineError { range: at..self.text.ceil_char_boundary(at + 1), diagnostic: diagnostic.into() }
    }
}
