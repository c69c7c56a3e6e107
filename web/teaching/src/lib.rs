//! Reads the lessons and the glossary in static/. docs/teaching.md describes both formats.

mod diff;
pub mod glossary;
mod lesson;
mod parse;
pub mod prose;

pub use lesson::{Area, LESSONS, Lesson, LessonFile, Point, Progress, Scene, Step};
