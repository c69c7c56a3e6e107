//! Rewrites and algorithms that are no pass of their own.

pub mod absolute_symbol;
pub mod alias_scopes;
pub mod clone;
pub mod control_flow;
pub mod dead_code;
mod dwarf_expression;
pub mod expand_constants;
pub mod prologue;
pub mod record_operand;
mod salvage;
pub mod simplify;
pub mod ssa_update;
pub mod struct_layout;
#[cfg(test)]
pub mod testing;
pub mod used_lists;
