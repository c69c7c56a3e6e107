//! The legacy manager's plan. It is given a flat list, and works out the nesting and the analyses before anything runs.

use super::names::{lookup, unknown_pass};
use super::nesting::level_named;
use super::pass_info::Pass;
use super::syntax::{self, Element, PipelineError};
use super::{Body, Legacy, Level};
use crate::Diagnostic;
use crate::analysis::{AnalysisInfo, FUNCTION_ANALYSES, Keeps};

#[derive(Clone)]
pub(super) enum Task {
    Pass(Pass, Legacy),
    Analysis(&'static AnalysisInfo),
}

impl Task {
    pub fn of(pass: Pass) -> Option<Self> {
        let legacy = pass.info.legacy?;
        Some(Self::Pass(pass, legacy))
    }

    /// Without the dash.
    pub fn flag(&self) -> &'static str {
        match self {
            Self::Pass(pass, _) if pass.is_printer() => "print-module",
            Self::Pass(pass, _) => pass.info.name,
            Self::Analysis(analysis) => legacy_names(analysis).0,
        }
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Pass(_, legacy) => legacy.title,
            Self::Analysis(analysis) => legacy_names(analysis).1,
        }
    }

    pub fn requires(&self) -> &'static [&'static AnalysisInfo] {
        match self {
            Self::Pass(_, legacy) => legacy.requires,
            Self::Analysis(analysis) => analysis.requires,
        }
    }

    pub fn level(&self) -> Level {
        match self {
            Self::Pass(pass, legacy) => legacy_body(pass, legacy).level(),
            Self::Analysis(_) => Level::Function,
        }
    }
}

pub(super) fn legacy_body(pass: &Pass, legacy: &Legacy) -> Body {
    legacy.body.unwrap_or(pass.info.body)
}

pub(super) fn legacy_names(analysis: &AnalysisInfo) -> (&'static str, &'static str) {
    analysis.legacy.unwrap_or((analysis.name, analysis.class))
}

/// The analysis that a legacy flag such as `-domtree` names.
pub fn legacy_analysis(flag: &str) -> Option<&'static AnalysisInfo> {
    FUNCTION_ANALYSES.iter().copied().find(|analysis| analysis.legacy.is_some_and(|(known, _)| known == flag))
}

/// The passes of a pipeline, in order. Its nesting means nothing to the legacy manager.
pub(super) fn flatten(text: &str) -> Result<Vec<Task>, PipelineError> {
    let mut tasks = Vec::new();
    add_tasks(&syntax::parse(text)?, &mut tasks)?;
    Ok(tasks)
}

fn add_tasks(elements: &[Element], tasks: &mut Vec<Task>) -> Result<(), PipelineError> {
    for element in elements {
        match (&element.inner, level_named(element)) {
            (Some(inner), Some(_)) => add_tasks(inner, tasks)?,
            (None, None) => tasks.push(task(element)?),
            _ => {
                let refusal = Diagnostic::error(format!("invalid use of '{}'", element.name));
                return Err(
                    element.error(refusal.because("module, cgscc and function hold passes, and nothing else does"))
                );
            }
        }
    }
    Ok(())
}

fn task(element: &Element) -> Result<Task, PipelineError> {
    let name = match element.split() {
        ("require", analysis) => {
            FUNCTION_ANALYSES.iter().find(|known| known.name == analysis).map(|known| legacy_names(known).0)
        }
        _ => Some(element.name),
    };
    if let Some(analysis) = name.and_then(legacy_analysis) {
        return Ok(Task::Analysis(analysis));
    }
    let pass = lookup(element, Level::Module)?.ok_or_else(|| element.error(unknown_pass(element.split().0)))?;
    Task::of(pass).ok_or_else(|| {
        let refusal = Diagnostic::error(format!("the legacy pass manager has no pass '{}'", element.name));
        element.error(refusal.because("in LLVM 22 only the new manager runs it").remedy("use the new pass manager"))
    })
}

/// One child of the module manager: a module pass, or a function manager.
pub(super) struct Stage {
    pub level: Level,
    pub slots: Vec<Slot>,
}

pub(super) struct Slot {
    pub task: Task,
    /// The slot after which it is freed. That is its own, unless a later one needs it.
    pub last_user: usize,
}

pub(super) fn is_immutable(analysis: &AnalysisInfo) -> bool {
    analysis.survives == Keeps::Nothing
}

pub(super) fn schedule(tasks: &[Task]) -> Vec<Stage> {
    let mut scheduler = Scheduler::default();
    tasks.iter().for_each(|task| scheduler.add(task.clone()));
    scheduler.stages
}

#[derive(Default)]
struct Scheduler {
    stages: Vec<Stage>,
    /// The analyses that will be valid at the end of the last stage, each with its slot.
    available: Vec<(&'static AnalysisInfo, usize)>,
}

impl Scheduler {
    fn add(&mut self, task: Task) {
        if matches!(task, Task::Analysis(analysis) if is_immutable(analysis) || self.slot_of(analysis).is_some()) {
            return;
        }
        let level = task.level();
        if level == Level::Module {
            // It ends the function manager, and gets any function's analyses on the fly.
            self.available.clear();
        } else {
            task.requires().iter().for_each(|&analysis| self.add(Task::Analysis(analysis)));
        }
        let joined = self.stages.pop_if(|stage| stage.level == level && level == Level::Function);
        let mut stage = joined.unwrap_or(Stage { level, slots: Vec::new() });
        let index = stage.slots.len();
        let mut needed = task.requires().to_vec();
        while let Some(analysis) = needed.pop() {
            if let Some(slot) = self.slot_of(analysis) {
                stage.slots[slot].last_user = index;
                needed.extend(analysis.requires);
            }
        }
        match task {
            Task::Pass(_, legacy) => self.available.retain(|(analysis, _)| legacy.keeps >= analysis.survives),
            Task::Analysis(analysis) => self.available.push((analysis, index)),
        }
        stage.slots.push(Slot { task, last_user: index });
        self.stages.push(stage);
    }

    fn slot_of(&self, analysis: &AnalysisInfo) -> Option<usize> {
        self.available.iter().find(|(known, _)| *known == analysis).map(|&(_, slot)| slot)
    }
}
