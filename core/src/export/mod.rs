//! A run as text for other tools: a review comment, a shell command and a lit test.

mod command;
mod diff;
mod lit_test;
mod markdown;

use serde::{Deserialize, Serialize};

use crate::Diagnostic;
pub use command::opt_command;
pub use diff::{Hunk, changed_lines};
pub use lit_test::lit_test;
pub use markdown::markdown;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export {
    pub text: String,
    /// Where LLVM's tools will not do what the page shows.
    pub notes: Vec<Diagnostic>,
}

#[cfg(test)]
mod tests;
