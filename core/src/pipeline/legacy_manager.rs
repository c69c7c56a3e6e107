//! The legacy pass manager: runs the plan that `schedule` made.

use super::log::{LegacyDetail, Side, say};
use super::pass_info::{ModulePass, Pass};
use super::schedule::{Stage, Task, is_immutable, legacy_body, legacy_names, schedule};
use super::session::{Session, Turn, Unit};
use super::trace::{Event, Node, Role, StepResult, TargetSource};
use super::{Body, Legacy, Level, Manager, target_for};
use crate::Diagnostic;
use crate::analysis::{AnalysisInfo, Keeps, TARGET_LIBRARY};
use crate::target::{Arch, TargetMachine, Triple};

const FUNCTION_MANAGER: &str = "Function Pass Manager";

/// The immutable pass through which legacy passes find the target machine.
struct TargetPassConfig<'a>(&'a TargetMachine);

struct LegacyManager<'a> {
    session: Session<'a>,
    config: Option<TargetPassConfig<'a>>,
    /// For each stage, the node of its first slot.
    first_nodes: Vec<usize>,
}

pub(super) fn run(session: Session, tasks: &[Task]) -> Result<(), Diagnostic> {
    for task in tasks {
        if let Task::Pass(pass, _) = task {
            target_for(pass.info, Manager::Legacy, session.job, session.module)?;
        }
    }
    let stages = schedule(tasks);
    let config = session.job.machine.map(TargetPassConfig);
    let mut manager = LegacyManager { session, config, first_nodes: Vec::new() };
    manager.describe(&stages);
    manager.call_hooks(&stages, |legacy| legacy.initialize, Event::Initialized)?;
    let last_users = last_users_of_immutables(&stages);
    for (index, stage) in stages.iter().enumerate() {
        manager.run_stage(stage, manager.first_nodes[index])?;
        for (analysis, _) in last_users.iter().filter(|&&(_, user)| user == index && stage.level == Level::Function) {
            manager.say_execution(" Freeing Pass", legacy_names(analysis).1, Unit::Module);
        }
    }
    manager.call_hooks(&stages, |legacy| legacy.finalize, Event::Finalized)
}

/// Each immutable analysis that a pass requires, with the last stage that does.
fn last_users_of_immutables(stages: &[Stage]) -> Vec<(&'static AnalysisInfo, usize)> {
    let mut last_users: Vec<(&AnalysisInfo, usize)> = Vec::new();
    for (index, stage) in stages.iter().enumerate() {
        let required = stage.slots.iter().flat_map(|slot| slot.task.requires());
        for &analysis in required.filter(|analysis| is_immutable(analysis)) {
            match last_users.iter_mut().find(|(known, _)| *known == analysis) {
                Some((_, user)) => *user = index,
                None => last_users.push((analysis, index)),
            }
        }
    }
    last_users
}

impl<'a> LegacyManager<'a> {
    fn call_hooks(
        &mut self,
        stages: &[Stage],
        hook: fn(&Legacy) -> ModulePass,
        event: fn(usize) -> Event,
    ) -> Result<(), Diagnostic> {
        for (index, stage) in stages.iter().enumerate() {
            for (node, slot) in (self.first_nodes[index]..).zip(&stage.slots) {
                if let Task::Pass(pass, legacy) = &slot.task {
                    self.session.add_event(event(node));
                    self.session.call(&self.turn(pass, node, Body::Module(hook(legacy)), Unit::Module))?;
                    self.session.take_cache_events();
                }
            }
        }
        Ok(())
    }

    fn turn<'t>(&self, pass: &'t Pass, node: usize, body: Body, unit: Unit<'t>) -> Turn<'t>
    where
        'a: 't,
    {
        let config = self.config.as_ref().filter(|_| pass.info.needs_machine);
        Turn { pass, node, body, unit, target: config.map(|config| (config.0, TargetSource::TargetPassConfig)) }
    }

    fn run_stage(&mut self, stage: &Stage, first_node: usize) -> Result<(), Diagnostic> {
        if stage.level == Level::Module {
            return self.run_slots(stage, first_node, Unit::Module).map(drop);
        }
        self.say_execution("Executing Pass", FUNCTION_MANAGER, Unit::Module);
        let mut modified = false;
        for function in self.session.module.defined_functions().collect::<Vec<_>>() {
            modified |= self.run_slots(stage, first_node, Unit::Function(function))?;
        }
        if modified {
            self.say_execution("Made Modification", FUNCTION_MANAGER, Unit::Module);
        }
        Ok(())
    }

    /// Whether any pass reported a modification.
    fn run_slots(&mut self, stage: &Stage, first_node: usize, unit: Unit) -> Result<bool, Diagnostic> {
        let (function, mut modified, mut live) = (unit.functions().first().copied(), false, Vec::new());
        for (index, slot) in stage.slots.iter().enumerate() {
            self.say_execution("Executing Pass", slot.task.title(), unit);
            let preserved = match &slot.task {
                Task::Pass(pass, legacy) => {
                    let turn = self.turn(pass, first_node + index, legacy_body(pass, legacy), unit);
                    let skipped = legacy.skips_optnone && self.session.is_optnone(unit);
                    self.dump(Side::Before, &slot.task, unit);
                    let effect = self.session.step(&turn, skipped.then_some(StepResult::SkippedByPass))?;
                    self.dump(Side::After, &slot.task, unit);
                    effect.preserved
                }
                Task::Analysis(analysis) => {
                    self.session.analyses.get(analysis, self.session.module, function);
                    Keeps::Everything.into()
                }
            };
            live.push(slot);
            if preserved.keeps != Keeps::Everything {
                modified = true;
                self.say_execution("Made Modification", slot.task.title(), unit);
            }
            for freed in live.extract_if(.., |slot| slot.last_user == index) {
                self.say_execution(" Freeing Pass", freed.task.title(), unit);
                if let (Task::Analysis(analysis), Some(function)) = (&freed.task, function) {
                    self.session.analyses.free(function, analysis);
                }
            }
            // What a pass asked for without requiring it was never scheduled, but must not go stale either.
            let analyses = &mut self.session.analyses;
            analyses.invalidate(None, &preserved);
            match function {
                Some(_) => analyses.invalidate(function, &preserved),
                None => analyses.forget_functions(),
            }
            self.session.take_cache_events();
        }
        Ok(modified)
    }
}

/// The tree and the log.
impl LegacyManager<'_> {
    /// The flags and titles of the passes that `opt` adds before any other, and of those like them that are required.
    fn immutables(&self, stages: &[Stage]) -> Vec<(&'static str, &'static str)> {
        let mut names = vec![
            legacy_names(&TARGET_LIBRARY),
            ("runtime-library-info", "Runtime Library Function Analysis"),
            ("tti", "Target Transform Information"),
        ];
        let has_target = Triple::new(&self.session.module.triple).arch() != Arch::Unknown;
        names.extend(has_target.then_some(("targetpassconfig", "Target Pass Configuration")));
        for (analysis, _) in last_users_of_immutables(stages) {
            names.extend(Some(legacy_names(analysis)).filter(|required| !names.contains(required)));
        }
        names
    }

    fn describe(&mut self, stages: &[Stage]) {
        let mut tree = Vec::new();
        let mut add = |depth, role, level, name: &str, title: &str| {
            tree.push(Node { depth, role, level, name: name.into(), title: title.into() });
            tree.len()
        };
        for (flag, title) in self.immutables(stages) {
            add(0, Role::Immutable, Level::Module, flag, title);
        }
        let mut next_node = add(1, Role::Manager, Level::Module, Level::Module.name(), "ModulePass Manager");
        for Stage { level, slots } in stages {
            let nested = *level == Level::Function;
            if nested {
                next_node = add(2, Role::Manager, *level, level.name(), "FunctionPass Manager");
            }
            self.first_nodes.push(next_node);
            for slot in slots {
                let role = match &slot.task {
                    Task::Pass(pass, _) if pass.implicit => Role::ClosingPass,
                    Task::Pass(..) => Role::Pass,
                    Task::Analysis(_) => Role::Analysis,
                };
                next_node = add(2 + usize::from(nested), role, *level, slot.task.flag(), slot.task.title());
            }
        }
        let (detail, record) = (self.session.job.debug.legacy_detail, &mut self.session.record);
        if detail >= LegacyDetail::Arguments {
            let flags = tree.iter().filter(|node| node.role != Role::Manager).map(|node| format!(" -{}", node.name));
            say!(record.log, "Pass Arguments: {}", flags.collect::<String>());
        }
        if detail >= LegacyDetail::Structure {
            tree.iter().for_each(|node| say!(record.log, "{}{}", "  ".repeat(node.depth), node.title));
        }
        if let Some(trace) = &mut record.trace {
            trace.tree = tree;
        }
    }

    fn say_execution(&mut self, what: &str, title: &str, unit: Unit) {
        let Session { module, job, record, .. } = &mut self.session;
        if job.debug.legacy_detail >= LegacyDetail::Executions {
            match unit {
                Unit::Function(function) => {
                    say!(record.log, "     {what} '{title}' on Function '{}'...", module.name_text(function));
                }
                _ => say!(record.log, "   {what} '{title}' on Module '{}'...", module.id),
            }
        }
    }

    fn dump(&mut self, side: Side, task: &Task, unit: Unit) {
        let Session { module, job, record, .. } = &mut self.session;
        // The printer is added past the machinery that surrounds other passes with dumps.
        if !matches!(task, Task::Pass(pass, _) if job.debug.dumps(side, pass) && !pass.is_printer()) {
            return;
        }
        let scope = match unit {
            Unit::Function(function) if job.debug.print_module_scope => {
                format!(" (function: {})", module.name_text(function))
            }
            _ => String::new(),
        };
        say!(record.log, "*** IR Dump {side:?} {} ({}) ***{scope}", task.title(), task.flag());
        record.log += &job.debug.dump(module, unit);
    }
}
