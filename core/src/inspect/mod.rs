//! What the page needs to explore a run: the pipeline field's choices, the pass list, and runs compared.

mod catalog;
mod comparison;
mod pass_list;
mod pinned;
mod timeline;

pub use catalog::{Catalog, Choice, Completion};
pub(crate) use comparison::compare_managers;
pub use comparison::{Comparison, Side, Verdict};
pub use pass_list::{Entry, Query, pass_list};
pub use pinned::{KernelChange, KernelFigures, SettingChange, kernel_changes, setting_changes};
pub use timeline::Moment;

#[cfg(test)]
mod tests;
