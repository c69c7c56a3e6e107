//! The IR: integer handles into dense tables, with interned names, types, constants and metadata.
//!
//! One [`Module`] owns everything. Index it with a handle to read (`module[inst].op`), and call its
//! methods to change it, so that use lists and name tables stay right.

mod access;
mod align;
mod attachment;
mod attribute;
mod attribute_kind;
mod block;
mod builder;
mod call;
mod call_conv;
mod constant;
mod data_layout;
pub mod debug_info;
mod debug_record;
mod dominators;
pub mod dwarf;
mod flags;
pub mod float;
mod fold;
mod fold_cast;
mod gep;
mod global;
mod handle;
mod instruction;
mod intrinsic;
mod layout;
mod local_map;
mod metadata;
mod metadata_merge;
mod module;
mod names;
mod opcode;
mod phi;
mod strip_debug_info;
mod types;
mod value;

pub use access::*;
pub use align::Align;
pub use attachment::*;
pub use attribute::*;
pub use attribute_kind::*;
pub use block::*;
pub use builder::*;
pub use call::*;
pub use call_conv::*;
pub use constant::*;
pub use data_layout::DataLayout;
pub use debug_record::*;
pub use dominators::Dominators;
pub use flags::Flags;
pub use fold::MAX_EXPANDED_ELEMENTS;
pub use fold_cast::cast_is_valid;
pub use global::*;
pub use handle::{Handle, SideTable};
pub use instruction::*;
pub use intrinsic::{Intrinsic, Mismatch};
pub use layout::*;
pub use local_map::LocalMap;
pub use metadata::*;
pub use module::*;
pub use names::MAX_LOCAL_NAME;
pub use opcode::*;
pub use types::*;
pub use value::*;

/// How deeply types, constants and inline metadata may nest. Code may recurse over these.
pub const MAX_NESTING: usize = 256;
