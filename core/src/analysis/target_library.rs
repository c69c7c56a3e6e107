//! The functions that LLVM knows by their names.

use crate::ir::{Function, Module};
use crate::target::Triple;

/// The library functions whose meaning a function may rely on. On AMDGPU there are only two, both OpenMP's.
pub struct TargetLibrary {
    pub allocate: Option<Function>,
    pub free: Option<Function>,
}

impl TargetLibrary {
    /// For code that LLVM runs without this analysis.
    pub const NONE: Self = Self { allocate: None, free: None };

    pub(super) fn new(module: &Module, caller: Function) -> Self {
        let find = |name: &str, param_count: usize| {
            let function = module.function_named(name)?;
            let has = |key: &str| module.find_string_attr(module.function_attrs(caller), key).is_some();
            let available = Triple::new(&module.triple).is_amdgpu() && !has("no-builtins");
            let fits = module.signature(function).params.len() == param_count;
            (available && fits && !has(&format!("no-builtin-{name}"))).then_some(function)
        };
        Self { allocate: find("__kmpc_alloc_shared", 1), free: find("__kmpc_free_shared", 2) }
    }

    pub fn includes(&self, function: Function) -> bool {
        [self.allocate, self.free].contains(&Some(function))
    }
}
