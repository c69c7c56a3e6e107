//! Reads LLVM IR and runs LLVM 22's AMDGPU passes on it. Pure: no files, clock, threads or globals.

pub mod analysis;
pub mod diagnostic;
pub mod export;
mod flags;
pub mod inspect;
pub mod ir;
pub mod link;
mod part;
pub mod passes;
pub mod pipeline;
pub mod report;
mod request;
mod run;
pub mod run_lines;
pub mod shrink;
pub mod sort;
mod source;
pub mod target;
pub mod text;
pub mod verify;
mod wording;

pub use diagnostic::{Diagnostic, Place, Severity};
pub use flags::{Arguments, OwnFlag};
pub use part::Part;
pub use request::{Input, Outcome, Request, Settings};
pub use run::{DEFAULT_TRIPLE, run, run_and_keep, run_report, verify_result};
pub use source::source_text;
