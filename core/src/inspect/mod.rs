//! What the page needs to explore a run: the pipeline field's choices, the pass list, the shapes of diagrams, and
//! runs compared.

mod catalog;
mod comparison;
mod labels;
mod pass_list;
mod pinned;
mod scope_grid;
mod segments;
mod timeline;

pub use catalog::{Catalog, Choice, Completion};
pub(crate) use comparison::compare_managers;
pub use comparison::{Comparison, Side, Verdict};
pub use pass_list::{Entry, Query, pass_list};
pub use pinned::{KernelChange, KernelFigures, SettingChange, kernel_changes, setting_changes};
pub use scope_grid::{ScopeCell, scope_grid};
pub use segments::{FrameBars, Role, Segment, argument_segments, struct_segments};
pub use timeline::Moment;

#[cfg(test)]
mod tests;
