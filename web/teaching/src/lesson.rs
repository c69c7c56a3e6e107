//! A lesson as plain data.

use serde::Serialize;
use wavepass_core::link::{Link, Setup};

use crate::prose::Paragraph;

pub struct LessonFile {
    /// The file's name, less the number that orders it.
    pub name: &'static str,
    pub text: &'static str,
}

pub static LESSONS: &[LessonFile] = include!(concat!(env!("OUT_DIR"), "/lessons.rs"));

impl LessonFile {
    pub fn title(&self) -> &'static str {
        self.text.lines().find_map(|line| line.strip_prefix("# ")).unwrap_or(self.name)
    }
}

#[derive(Debug, PartialEq)]
pub struct Lesson {
    pub steps: Vec<Step>,
}

#[derive(Debug, PartialEq)]
pub struct Step {
    pub title: String,
    pub start: Scene,
    /// Asks for the edit that leads from `start` to `result`.
    pub invitation: Vec<Paragraph>,
    pub result: Scene,
}

/// A state of the page, and what the lesson says about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub link: Link,
    /// Source that the IR stands for.
    pub hip: Option<String>,
    pub text: Vec<Paragraph>,
    pub points: Vec<Point>,
    /// Claims that only the tests read.
    pub checks: Vec<String>,
}

/// Something on the page to look at.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Point {
    pub area: Area,
    /// The label of the card or table that holds it.
    pub within: Option<String>,
    pub text: String,
    /// From 1, for a line that an edit wrote, as others may read the same.
    pub line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Area {
    Input,
    View,
    Messages,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    AtStart,
    Done,
    /// Neither scene's numbers need hold.
    Elsewhere,
}

impl Step {
    /// An edit by hand counts however it is spaced.
    pub fn progress(&self, now: &Setup) -> Progress {
        let ink = |setup: &Setup| setup.source.replace(char::is_whitespace, "");
        let is_at = |Scene { link: Link { setup, .. }, .. }: &Scene| {
            (&setup.settings, setup.level) == (&now.settings, now.level) && ink(setup) == ink(now)
        };
        if is_at(&self.start) {
            Progress::AtStart
        } else if is_at(&self.result) {
            Progress::Done
        } else {
            Progress::Elsewhere
        }
    }
}
