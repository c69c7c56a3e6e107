//! Analyses that are computed when a pass first asks, and kept until a pass fails to preserve them.

use std::any::Any;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::ir::{Function, Module, SideTable};

/// The result of an analysis. Its type is how a pass asks for it.
pub trait Analysis: Any {
    const INFO: &'static AnalysisInfo;
}

#[derive(Debug)]
pub struct AnalysisInfo {
    /// As in `require<domtree>`.
    pub name: &'static str,
    /// What the new manager's logs call it.
    pub class: &'static str,
    /// Its flag and its title under the legacy manager.
    pub legacy: Option<(&'static str, &'static str)>,
    /// The least that a pass must keep for the result to stand.
    pub survives: Keeps,
    /// What `compute` asks for, so that the legacy manager can schedule it first.
    pub requires: &'static [&'static AnalysisInfo],
    pub compute: Compute,
}

impl PartialEq for AnalysisInfo {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Debug)]
pub enum Compute {
    Module(fn(&Module, &mut Analyses) -> Rc<dyn Any>),
    Function(fn(&Module, Function, &mut Analyses) -> Rc<dyn Any>),
}

/// How much of the IR a pass left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Keeps {
    Nothing,
    /// The blocks and the edges between them.
    ControlFlow,
    Everything,
}

/// Which cached results still stand after a pass.
#[derive(Clone, Debug, PartialEq)]
pub struct Preserved {
    pub keeps: Keeps,
    /// These stand, whatever `keeps` says.
    pub kept: &'static [&'static AnalysisInfo],
    /// These go, whatever `keeps` says.
    pub abandoned: Vec<&'static AnalysisInfo>,
}

impl From<Keeps> for Preserved {
    fn from(keeps: Keeps) -> Self {
        Self { keeps, kept: &[], abandoned: Vec::new() }
    }
}

impl Preserved {
    /// Narrows this to what `other` preserves too.
    pub fn intersect(&mut self, other: &Self) {
        (self.keeps, self.kept) = (self.keeps.min(other.keeps), &[]);
        for analysis in &other.abandoned {
            if !self.abandoned.contains(analysis) {
                self.abandoned.push(analysis);
            }
        }
    }

    pub fn covers(&self, analysis: &AnalysisInfo) -> bool {
        let stands = self.keeps >= analysis.survives || self.kept.contains(&analysis);
        let is_immutable = analysis.survives == Keeps::Nothing;
        is_immutable || (stands && !self.abandoned.contains(&analysis))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CacheAction {
    Computed,
    Reused,
    /// A pass did not preserve it.
    Invalidated,
    /// The legacy manager dropped it after its last user.
    Freed,
}

/// One thing that the cache did, for a function or else for the module.
pub type CacheEvent = (CacheAction, &'static AnalysisInfo, Option<Function>);

/// In the order in which they were finished, which is the order in which they are invalidated.
type Results = Vec<(&'static AnalysisInfo, Rc<dyn Any>)>;

#[derive(Default)]
pub struct Analyses {
    of_module: Results,
    of_functions: SideTable<Function, Results>,
    /// `None` unless somebody is watching.
    events: Option<Vec<CacheEvent>>,
    /// The functions that passes may have changed since the verifier read them. `None` if nothing at all has changed.
    pub unverified: Option<FxHashSet<Function>>,
}

impl Analyses {
    pub fn of_function<A: Analysis>(&mut self, module: &Module, function: Function) -> Rc<A> {
        self.typed(module, Some(function))
    }

    /// The result, if an earlier pass has left one. This computes nothing.
    pub fn cached<A: Analysis>(&self, function: Function) -> Option<Rc<A>> {
        let (_, result) = self.of_functions[function].iter().find(|(cached, _)| *cached == A::INFO)?;
        Rc::clone(result).downcast().ok()
    }

    pub fn of_module<A: Analysis>(&mut self, module: &Module) -> Rc<A> {
        self.typed(module, None)
    }

    fn typed<A: Analysis>(&mut self, module: &Module, function: Option<Function>) -> Rc<A> {
        self.get(A::INFO, module, function).downcast().expect("an analysis computes the type that names it")
    }

    /// An analysis of a function, or with `None` of the module.
    pub fn get(&mut self, analysis: &'static AnalysisInfo, module: &Module, function: Option<Function>) -> Rc<dyn Any> {
        if let Some((_, result)) = self.results(function).iter().find(|(cached, _)| *cached == analysis) {
            let result = Rc::clone(result);
            self.record((CacheAction::Reused, analysis, function));
            return result;
        }
        self.record((CacheAction::Computed, analysis, function));
        let result = match analysis.compute {
            Compute::Module(compute) => compute(module, self),
            Compute::Function(compute) => compute(module, function.expect("a function is named"), self),
        };
        self.results(function).push((analysis, Rc::clone(&result)));
        result
    }

    /// Drops the results that a pass did not preserve.
    pub fn invalidate(&mut self, function: Option<Function>, preserved: &Preserved) {
        self.drop_where(function, CacheAction::Invalidated, |analysis| !preserved.covers(analysis));
    }

    pub fn free(&mut self, function: Function, freed: &AnalysisInfo) {
        self.drop_where(Some(function), CacheAction::Freed, |analysis| analysis == freed);
    }

    /// After a module pass, no handle of a function can be trusted to mean the same body.
    pub fn forget_functions(&mut self) {
        self.of_functions = SideTable::default();
    }

    fn drop_where(&mut self, function: Option<Function>, action: CacheAction, goes: impl Fn(&AnalysisInfo) -> bool) {
        let dropped: Vec<_> = self.results(function).extract_if(.., |(analysis, _)| goes(analysis)).collect();
        dropped.into_iter().for_each(|(analysis, _)| self.record((action, analysis, function)));
    }

    fn results(&mut self, function: Option<Function>) -> &mut Results {
        match function {
            Some(function) => &mut self.of_functions[function],
            None => &mut self.of_module,
        }
    }

    pub fn start_recording(&mut self) {
        self.events = Some(Vec::new());
    }

    /// What happened since the last call.
    pub fn take_events(&mut self) -> Vec<CacheEvent> {
        self.events.as_mut().map(std::mem::take).unwrap_or_default()
    }

    fn record(&mut self, event: CacheEvent) {
        if let Some(events) = &mut self.events {
            events.push(event);
        }
    }
}
