//! The fixed parts of the window.

mod diagnostics;
mod editor;
mod passes;
mod pipeline;
mod pipeline_field;
mod result;
mod suggestions;
mod target;
mod theme;
mod toolbar;

pub use diagnostics::{DiagnosticsBar, inline_marks};
pub use editor::EditorPanel;
pub use passes::PassesPanel;
pub use pipeline::PipelineBar;
pub use result::ResultPanel;
pub use toolbar::Toolbar;
