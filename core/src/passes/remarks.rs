//! Optimisation remarks, as `-pass-remarks` prints them.

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::Context;
use crate::ir::{AttachmentKind, Module, Value};

/// A regular expression for the names of the passes whose remarks are wanted. LLVM tests it against each remark.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RemarkFilter(String);

impl RemarkFilter {
    /// `None` if the pattern is no regular expression. An empty one lets nothing through.
    pub fn new(pattern: &str) -> Option<Self> {
        Regex::new(pattern).ok().map(|_| Self(pattern.into()))
    }

    pub fn pattern(&self) -> &str {
        &self.0
    }

    fn admits(&self, pass: &str) -> bool {
        !self.0.is_empty() && Regex::new(&self.0).is_ok_and(|pattern| pattern.is_match(pass))
    }
}

impl Context<'_> {
    /// Logs a remark on an instruction or a function, if those of `pass` were asked for.
    pub fn remark(&mut self, module: &Module, subject: impl Into<Value>, pass: &str, message: impl FnOnce() -> String) {
        if self.options.remarks.admits(pass) {
            let location = source_location(module, subject.into()).unwrap_or_else(|| "<unknown>:0:0".into());
            self.products.log += &format!("remark: {location}: {}\n", message());
        }
    }
}

fn source_location(module: &Module, subject: Value) -> Option<String> {
    let (location, scope, line) = match subject.as_inst() {
        Some(inst) => module[inst].debug_loc.and_then(|at| Some((at, module.di_operand(at, "scope")?, "line")))?,
        None => module.global_attachment(subject.as_global()?, AttachmentKind::DBG).map(|at| (at, at, "scopeLine"))?,
    };
    let file = module.di_operand(scope, "file")?;
    let name = module.di_operand(file, "filename").and_then(|name| module.md_as_string(name)).unwrap_or_default();
    let [line, column] = [line, "column"].map(|field| module.di_number(location, field));
    Some(format!("{}:{line}:{column}", String::from_utf8_lossy(name)))
}
