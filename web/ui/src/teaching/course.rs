//! Where the page is in a lesson, and the moves from there.

use wavepass_core::Diagnostic;
use wavepass_core::link::{LessonStep, Link};
use wavepass_teaching::{LESSONS, Lesson, Progress, Step};

use super::bridge::query_value;
use crate::page::Page;

#[derive(PartialEq)]
pub struct Position {
    /// An index into [`LESSONS`].
    pub number: usize,
    pub lesson: Lesson,
    pub step: usize,
}

impl Position {
    pub fn find(LessonStep { name, step }: &LessonStep) -> Result<Self, Diagnostic> {
        let absent = |what| Diagnostic::warning(what).remedy("choose a lesson from the Lessons menu");
        let number = LESSONS.iter().position(|file| file.name == name);
        let number = number.ok_or_else(|| absent(format!("there is no lesson named '{name:.40}'")))?;
        let lesson = LESSONS[number].read().map_err(Diagnostic::error)?;
        match lesson.steps.len() {
            count if *step < count => Ok(Self { number, lesson, step: *step }),
            count => Err(absent(format!("the steps of the lesson '{name}' go from 1 to {count}"))),
        }
    }

    pub fn current(&self) -> &Step {
        &self.lesson.steps[self.step]
    }

    pub fn progress(&self, page: &Page) -> Progress {
        self.current().progress(&page.state().setup)
    }

    pub fn previous(&self) -> Option<LessonStep> {
        Some(LessonStep { name: LESSONS[self.number].name.into(), step: self.step.checked_sub(1)? })
    }

    pub fn is_last(&self) -> bool {
        self.step + 1 == self.lesson.steps.len()
    }

    /// The last step leads to the next lesson.
    pub fn next(&self) -> Option<LessonStep> {
        let (number, step) = if self.is_last() { (self.number + 1, 0) } else { (self.number, self.step + 1) };
        Some(LessonStep { name: LESSONS.get(number)?.name.into(), step })
    }
}

fn start_of(step: &LessonStep) -> Result<Link, Diagnostic> {
    Position::find(step).map(|position| position.current().start.link.clone())
}

/// The step that `?lesson=NAME&step=N` names. There, steps count from 1.
pub fn addressed_step() -> Option<Result<Link, Diagnostic>> {
    let name = query_value("lesson")?;
    let step = query_value("step").map_or(Some(0), |step| step.parse::<usize>().ok()?.checked_sub(1));
    Some(start_of(&LessonStep { name, step: step.unwrap_or(usize::MAX) }))
}

pub fn open_step(page: &Page, step: LessonStep) {
    match start_of(&step) {
        Ok(link) => page.open(link),
        // The band then says what is wrong.
        Err(_) => page.change(|link| link.look.lesson = Some(step)),
    }
}
