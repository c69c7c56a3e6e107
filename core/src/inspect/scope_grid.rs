//! Which sync scope includes which, as a grid: the levels go down from the widest, and `one-as` forms are to the right.

use crate::report::atomics::ScopeEntry;
use crate::target::{Scope, ScopeLevel};

pub struct ScopeCell<'e> {
    pub entry: &'e ScopeEntry,
    pub row: usize,
    pub column: usize,
    /// Whether it includes the neighbour on that side, so that an arrow leads there.
    pub includes_below: bool,
    pub includes_right: bool,
}

/// A cell for each scope that AMDGPU knows.
pub fn scope_grid(entries: &[ScopeEntry]) -> Vec<ScopeCell<'_>> {
    let position = |entry: &ScopeEntry| {
        let scope = Scope::spelled(entry.name.as_bytes())?;
        Some((ScopeLevel::ALL.iter().position(|&level| level == scope.level)?, usize::from(scope.one_address_space)))
    };
    let cell = |entry| {
        let (row, column) = position(entry)?;
        let includes = |there| entry.includes.iter().flatten().any(|&id| position(&entries[id]) == Some(there));
        let (includes_below, includes_right) = (includes((row + 1, column)), includes((row, column + 1)));
        Some(ScopeCell { entry, row, column, includes_below, includes_right })
    };
    entries.iter().filter_map(cell).collect()
}
