//! `amdgpu-lower-module-lds`

mod plan;

pub use plan::*;
