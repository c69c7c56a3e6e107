//! The passes. Each is a function of the IR, the target machine and its options.

pub mod lower_module_lds;
pub mod util;

use serde::{Deserialize, Serialize};

use lower_module_lds::Strategy;

/// LLVM's pass options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassOptions {
    /// `-amdgpu-lower-module-lds-strategy`
    pub lds_strategy: Strategy,
    /// `-amdgpu-super-align-lds-globals`
    pub super_align_lds: bool,
}

impl Default for PassOptions {
    fn default() -> Self {
        Self { lds_strategy: Strategy::default(), super_align_lds: true }
    }
}
