//! Reads LLVM IR and runs LLVM 22's AMDGPU passes on it. Pure: no files, clock, threads or globals.

pub mod analysis;
pub mod diagnostic;
pub mod ir;
pub mod passes;
mod request;
pub mod target;
pub mod text;
pub mod verify;

pub use diagnostic::{Diagnostic, Place, Severity};
pub use request::{Outcome, Request, Settings};
