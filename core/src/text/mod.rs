//! LLVM's textual IR: reading it, and printing it as `opt -S` does.

pub(crate) mod comments;
pub(crate) mod lexer;
mod notes;
mod parser;
mod paste;
mod printer;
mod upgrade;

pub use notes::Notes;
pub(crate) use paste::name_binary;
pub use printer::{inst_text, print, print_function, print_to, type_text, value_text, value_texts};

use crate::Diagnostic;
use crate::ir::Module;

/// The longest text that [`read`] takes. Offsets and handles then fit their 32 bits.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// What a module is read for.
pub struct Target {
    pub triple: String,
    /// The data layout of a module that states none.
    pub default_layout: &'static str,
}

pub struct ReadOptions<'a> {
    /// What `; ModuleID` shows.
    pub name: &'a str,
    /// Picks the target, given the module's own triple, which may be empty.
    pub target: &'a dyn Fn(&str) -> Target,
    /// Picks a part of a bundle that holds IR for several processors.
    pub processor: Option<&'a str>,
}

impl Default for ReadOptions<'_> {
    fn default() -> Self {
        Self {
            name: "<stdin>",
            target: &|triple| Target { triple: triple.into(), default_layout: "" },
            processor: None,
        }
    }
}

pub struct Read {
    pub module: Module,
    pub notes: Vec<Diagnostic>,
}

/// Parses and upgrades a module. It is not verified yet.
pub fn read(source: &[u8], options: &ReadOptions) -> Result<Read, Diagnostic> {
    find(source, options).map(|(read, _)| read)
}

/// As [`read`], and gives the bytes that held the module.
pub(crate) fn find(source: &[u8], options: &ReadOptions) -> Result<(Read, std::ops::Range<usize>), Diagnostic> {
    if source.len() > MAX_INPUT_BYTES {
        return Err(Diagnostic::error(format!("the input is larger than the limit of {} MB", MAX_INPUT_BYTES >> 20)));
    }
    // What is plain IR is never second-guessed. Only a failure makes us look at how the text was pasted.
    let mut range = 0..source.len();
    loop {
        let error = match parser::parse(source, range.clone(), options) {
            Ok(read) => return Ok((read, range)),
            Err(error) => *error,
        };
        range = paste::find_module(source, range, options.processor, error)?;
    }
}
