//! The passes. Each is a function of the IR, the target machine and its options.

pub mod always_inline;
pub mod amdgpu_always_inline;
pub mod atomic_expand;
mod context;
pub mod dce;
mod decision;
pub mod fold_constants;
pub mod infer_address_spaces;
pub mod lower_ctor_dtor;
pub mod lower_exec_sync;
pub mod lower_kernel_arguments;
pub mod lower_kernel_attributes;
pub mod lower_module_lds;
pub mod plumbing;
pub mod promote_alloca;
pub mod promote_kernel_arguments;
mod remarks;
pub mod remove_incompatible;
pub mod util;

use serde::{Deserialize, Serialize};

pub use context::{Context, Effect, PassResult, Products};
pub use decision::{Decides, Decision};
use lower_kernel_attributes::LaunchLoad;
use lower_module_lds::Strategy;
use promote_alloca::{AllocaOptions, AllocaPlan};
pub use remarks::RemarkFilter;

/// LLVM's pass options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassOptions {
    /// `-amdgpu-lower-module-lds-strategy`
    pub lds_strategy: Strategy,
    /// `-amdgpu-super-align-lds-globals`
    pub super_align_lds: bool,
    /// `-pass-remarks`
    #[serde(default)]
    pub remarks: RemarkFilter,
    #[serde(default)]
    pub alloca: AllocaOptions,
}

impl Default for PassOptions {
    fn default() -> Self {
        Self {
            lds_strategy: Strategy::default(),
            super_align_lds: true,
            remarks: RemarkFilter::default(),
            alloca: AllocaOptions::default(),
        }
    }
}

/// What the passes decided and why, with a field for each pass. Each run of a pass adds to its field.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plans {
    /// `amdgpu-always-inline`
    pub inline_markings: Vec<amdgpu_always_inline::Marking>,
    /// `always-inline`
    pub inlining: Vec<always_inline::InlineDecision>,
    /// `atomic-expand`
    pub atomics: Vec<atomic_expand::AtomicVisit>,
    /// `amdgpu-lower-ctor-dtor`
    pub ctor_dtor: Vec<Decision>,
    /// `amdgpu-lower-exec-sync`
    pub barriers: Vec<lower_exec_sync::Barrier>,
    /// `amdgpu-remove-incompatible-functions`
    pub incompatible: Vec<Decision>,
    /// `amdgpu-lower-kernel-attributes`
    pub launch_loads: Vec<LaunchLoad>,
    /// `amdgpu-promote-alloca` and `amdgpu-promote-alloca-to-vector`
    pub allocas: Vec<AllocaPlan>,
    /// `infer-address-spaces`
    pub flat_accesses: Vec<infer_address_spaces::FlatAccess>,
    /// `amdgpu-promote-kernel-arguments`
    pub promotions: Vec<promote_kernel_arguments::Promotion>,
    /// `amdgpu-lower-kernel-arguments`
    pub lowered_arguments: Vec<lower_kernel_arguments::ArgumentLowering>,
}

impl Plans {
    /// The fields whose entries are listed as decisions.
    fn lists(&self) -> Vec<&dyn decision::PlanList> {
        vec![
            &self.inline_markings,
            &self.inlining,
            &self.allocas,
            &self.atomics,
            &self.ctor_dtor,
            &self.barriers,
            &self.incompatible,
            &self.launch_loads,
            &self.flat_accesses,
            &self.promotions,
            &self.lowered_arguments,
        ]
    }
}
