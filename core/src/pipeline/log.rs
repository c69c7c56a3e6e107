//! The text that `opt`'s debugging flags write to standard error.

use serde::{Deserialize, Serialize};

use super::pass_info::Pass;
use super::session::Unit;
use crate::ir::Module;
use crate::text;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DebugOptions {
    /// `-debug-pass`
    pub legacy_detail: LegacyDetail,
    /// `-debug-pass-manager`
    pub log_new_manager: bool,
    /// `-print-before-all`
    pub print_before_all: bool,
    /// `-print-after-all`
    pub print_after_all: bool,
    /// `-print-before`
    pub print_before: Vec<String>,
    /// `-print-after`
    pub print_after: Vec<String>,
    /// `-print-changed`
    pub print_changed: PrintChanged,
    /// `-print-module-scope`
    pub print_module_scope: bool,
    /// `-verify-each`
    pub verify_each: bool,
}

/// Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LegacyDetail {
    #[default]
    Disabled,
    Arguments,
    Structure,
    Executions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PrintChanged {
    #[default]
    Off,
    /// Also names each pass that changed nothing.
    Verbose,
    Quiet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
}

impl DebugOptions {
    pub(super) fn dumps(&self, side: Side, pass: &Pass) -> bool {
        let (all, named) = match side {
            Side::Before => (self.print_before_all, &self.print_before),
            Side::After => (self.print_after_all, &self.print_after),
        };
        all || named.iter().any(|name| name == pass.info.name)
    }

    /// The IR that follows a dump's banner.
    pub(super) fn dump(&self, module: &Module, unit: Unit) -> String {
        match unit.functions() {
            functions @ [_, ..] if !self.print_module_scope => {
                functions.iter().map(|&function| text::print_function(module, function)).collect()
            }
            _ => text::print(module),
        }
    }
}

/// Adds a line to a log.
macro_rules! say {
    ($log:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        $log.extend([line.as_str(), "\n"]);
    }};
}
pub(super) use say;
