//! What a caller asks for, and what it gets back.

use serde::{Deserialize, Serialize};

use crate::Diagnostic;
use crate::passes::PassOptions;
use crate::passes::lower_module_lds::LdsPlan;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// The input as it arrived. IR need not be UTF-8.
    pub source: Vec<u8>,
    /// The file name that `; ModuleID` and messages show. `None` is `<stdin>`.
    pub source_name: Option<String>,
    pub settings: Settings,
    /// Also print the module as it was read, for a diff.
    pub print_before: bool,
}

/// Everything that `opt`'s flags can set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// `-mtriple`, which overrides the module's own.
    pub triple: Option<String>,
    /// The triple for a module that names none. No flag sets it: the page does, so that pasted IR just works.
    pub default_triple: Option<String>,
    /// `-mcpu`
    pub cpu: Option<String>,
    /// `-mattr`
    pub features: Option<String>,
    /// `-passes`
    pub passes: String,
    pub options: PassOptions,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The module before the first pass, if the request asked for it and it could be read.
    pub before: Option<String>,
    /// The module after the last pass. `None` when the input was refused.
    pub after: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    /// One plan for each run of `amdgpu-lower-module-lds`.
    pub lds_plans: Vec<LdsPlan>,
}
