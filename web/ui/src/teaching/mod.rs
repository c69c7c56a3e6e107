//! Lessons, hover help, and the presentation and embed modes.

mod band;
mod bridge;
mod course;
mod embed;
mod help;
mod presentation;

pub use band::{LessonBand, LessonMenu};
pub use course::addressed_step;
pub use embed::EmbedBar;
pub use presentation::PresentButton;

use crate::history::is_embedded;
use crate::preferences::root;

/// Call this once, before the page is drawn.
pub fn start() {
    help::provide();
    root().toggle_attribute_with_force("data-embedded", is_embedded()).ok();
}
