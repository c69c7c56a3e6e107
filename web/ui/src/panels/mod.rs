//! The fixed parts of the window.

mod diagnostics;
mod drafts;
mod editor;
mod notice;
mod open_file;
mod other_flags;
mod passes;
mod pipeline;
mod pipeline_field;
mod progress;
mod result;
mod run_lines;
mod share;
mod suggestions;
mod target;
mod theme;
mod toolbar;

pub use diagnostics::{DiagnosticsBar, inline_marks};
pub use editor::EditorPanel;
pub use notice::notice;
pub use other_flags::other_flags;
pub use passes::PassesPanel;
pub use pipeline::PipelineBar;
pub use progress::Progress;
pub use result::ResultPanel;
pub use toolbar::Toolbar;
