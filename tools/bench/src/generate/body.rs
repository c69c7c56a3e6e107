//! Writes one function's body by pasting snippets of IR, with fresh names for what each one defines.
//!
//! A snippet may use any name that an earlier one defined. `%here` is the block that it starts in, and the `%next` that
//! it defines is the following snippet's `%acc`, so every result is used.

use std::collections::HashMap;
use std::fmt::Write;

use super::debug::Scope;

pub struct Body<'d> {
    pub text: String,
    /// What each name in a snippet now stands for.
    spellings: HashMap<String, String>,
    /// Clang keeps names in a debug build, and otherwise numbers the values.
    keeps_names: bool,
    count: usize,
    debug: Option<Scope<'d>>,
}

impl<'d> Body<'d> {
    pub fn new(keeps_names: bool, debug: Option<Scope<'d>>) -> Self {
        Self { text: String::new(), spellings: HashMap::new(), keeps_names, count: 0, debug }
    }

    /// Starts the function. `header` ends before the brace, and every `%name` in it is a parameter.
    pub fn open(&mut self, header: &str) {
        header.split('%').skip(1).for_each(|rest| self.define(split_name(rest).0));
        self.spell(header);
        if let Some(scope) = &self.debug {
            _ = write!(self.text, " !dbg !{}", scope.subprogram);
        }
        self.define("here");
        self.text += " {\n";
        if self.keeps_names {
            _ = writeln!(self.text, "{}:", self.spellings["here"]);
        }
    }

    pub fn paste(&mut self, snippet: &str) {
        let label = |line| str::strip_suffix(line, ':');
        let result = |line| str::strip_prefix(line, "  %").map(|rest| split_name(rest).0);
        snippet.lines().filter_map(|line| label(line).or(result(line))).for_each(|name| self.define(name));
        self.debug.iter_mut().for_each(Scope::enter_block);
        for line in snippet.lines() {
            if let Some(label) = label(line) {
                _ = writeln!(self.text, "\n{}:", self.spellings[label]);
                continue;
            }
            self.spell(line);
            if let Some(scope) = &mut self.debug {
                _ = write!(self.text, ", !dbg !{}", scope.location());
                if let Some(name @ ("next" | "value")) = result(line) {
                    _ = write!(self.text, "\n{}", scope.record(name, &self.spellings[name]));
                }
            }
            self.text.push('\n');
        }
        for (old, new) in [(snippet.lines().rev().find_map(label), "here"), (Some("next"), "acc")] {
            if let Some(spelling) = old.and_then(|old| self.spellings.remove(old)) {
                self.spellings.insert(new.into(), spelling);
            }
        }
    }

    /// With that of its debug info.
    pub fn size(&self) -> usize {
        self.text.len() + self.debug.as_ref().map_or(0, Scope::size)
    }

    fn define(&mut self, name: &str) {
        let spelling = if self.keeps_names { format!("{name}{}", self.count) } else { self.count.to_string() };
        self.spellings.insert(name.into(), spelling);
        self.count += 1;
    }

    fn spell(&mut self, line: &str) {
        let mut parts = line.split('%');
        self.text += parts.next().unwrap_or_default();
        for (name, rest) in parts.map(split_name) {
            // A type's name stays as it is.
            _ = write!(self.text, "%{}{rest}", self.spellings.get(name).map_or(name, String::as_str));
        }
    }
}

fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_ascii_alphanumeric() && letter != '.').unwrap_or(text.len()))
}
