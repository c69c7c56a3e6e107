//! AMDGPU's address spaces.

pub const FLAT: u32 = 0;
pub const GLOBAL: u32 = 1;
/// GDS, which all work-groups share.
pub const REGION: u32 = 2;
/// LDS, of which each work-group has its own.
pub const LOCAL: u32 = 3;
pub const CONSTANT: u32 = 4;
/// Scratch, of which each work-item has its own.
pub const PRIVATE: u32 = 5;
pub const CONSTANT_32BIT: u32 = 6;
pub const BUFFER_FAT_POINTER: u32 = 7;
pub const BUFFER_STRIDED_POINTER: u32 = 9;
/// The last one with a meaning of its own. Those above it behave as global memory.
pub const LAST: u32 = BUFFER_STRIDED_POINTER;

/// Whether its pointers have the same 64 bits as a flat pointer to the same place.
pub fn is_flat_or_global(space: u32) -> bool {
    matches!(space, FLAT | GLOBAL | CONSTANT) || space > LAST
}

/// Whether it certainly lies in global memory.
pub fn is_global_memory(space: u32) -> bool {
    matches!(space, GLOBAL | CONSTANT | CONSTANT_32BIT) || space > LAST
}

/// Whether pointers into these two spaces can name the same byte.
pub fn may_overlap(first: u32, second: u32) -> bool {
    match (first, second) {
        _ if first == second || first > LAST || second > LAST => true,
        (REGION, _) | (_, REGION) => false,
        (FLAT, _) | (_, FLAT) => true,
        _ => ![first, second].iter().any(|space| matches!(*space, LOCAL | PRIVATE)),
    }
}

/// What a sentence calls it.
pub fn describe(space: u32) -> String {
    match space {
        GLOBAL => "global memory".into(),
        REGION => "GDS".into(),
        LOCAL => "LDS".into(),
        CONSTANT => "constant memory".into(),
        PRIVATE => "scratch".into(),
        _ => format!("address space {space}"),
    }
}
