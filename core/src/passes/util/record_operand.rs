//! Where a debug record keeps its operands. Only `#dbg_assign` has the last three.

pub const LOCATION: usize = 0;
pub const EXPRESSION: usize = 2;
pub const ASSIGN_ID: usize = 3;
pub const ADDRESS: usize = 4;
pub const ADDRESS_EXPRESSION: usize = 5;
