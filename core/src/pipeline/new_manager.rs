//! The new pass manager: the pipeline's text gives the nesting, and analyses are computed when a pass asks.

use std::cell::RefCell;
use std::rc::Rc;

use super::log::{PrintChanged, Side, say};
use super::nesting::{EAGER_INVALIDATION, Item};
use super::pass_info::Pass;
use super::session::{Session, Turn, Unit};
use super::trace::{Node, Role, StepResult, TargetSource};
use super::{Level, Manager, target_for};
use crate::analysis::{Analysis, AnalysisInfo, CacheAction, Compute, Keeps, Preserved, SccOrder};
use crate::target::TargetMachine;
use crate::{Diagnostic, text};

/// While this stands, so do the results cached for functions.
static FUNCTION_CACHE: AnalysisInfo = AnalysisInfo {
    name: "function-cache",
    class: "InnerAnalysisManagerProxy<FunctionAnalysisManager, Module>",
    legacy: None,
    survives: Keeps::Everything,
    requires: &[],
    compute: Compute::Module(|_, _| Rc::new(())),
};

static SCC_CACHE: AnalysisInfo = AnalysisInfo {
    name: "cgscc-cache",
    class: "InnerAnalysisManagerProxy<CGSCCAnalysisManager, Module>",
    legacy: None,
    survives: Keeps::Everything,
    requires: &[],
    compute: Compute::Module(|module, analyses| {
        analyses.get(&FUNCTION_CACHE, module, None);
        let order = analyses.of_module::<SccOrder>(module);
        Rc::new(SccCache { entered: vec![false; order.0.len()].into(), order })
    }),
};

struct SccCache {
    order: Rc<SccOrder>,
    /// LLVM links an SCC to the other caches on its first visit.
    entered: RefCell<Vec<bool>>,
}

impl Analysis for SccCache {
    const INFO: &'static AnalysisInfo = &SCC_CACHE;
}

static KEPT_BY_FUNCTION_ADAPTOR: [&AnalysisInfo; 1] = [&FUNCTION_CACHE];
static KEPT_BY_SCC_ADAPTOR: [&AnalysisInfo; 3] = [&FUNCTION_CACHE, &SCC_CACHE, SccOrder::INFO];

/// An item of the pipeline once it is constructed. From here on, each pass holds its target machine.
enum Built<'p> {
    Pass { pass: &'p Pass, node: usize, machine: Option<&'p TargetMachine> },
    Adaptor { level: Level, class: &'static str, items: Vec<Built<'p>>, bare: bool, eager: bool },
}

pub(super) fn run(session: Session, items: &[Item]) -> Result<(), Diagnostic> {
    let mut manager = NewManager { owes_first_dump: session.job.debug.print_changed == PrintChanged::Verbose, session };
    let (name, title) = (Level::Module.name().into(), "ModulePassManager".into());
    manager.session.add_node(|| Node { depth: 0, role: Role::Manager, level: Level::Module, name, title });
    let built = manager.construct(items, Level::Module, 1)?;
    manager.run_list(&built, Unit::Module).map(drop)
}

struct NewManager<'a> {
    session: Session<'a>,
    /// `-print-changed` opens with the whole module, once the first item has begun.
    owes_first_dump: bool,
}

impl<'a> NewManager<'a> {
    fn construct<'p>(&mut self, items: &'p [Item], level: Level, depth: usize) -> Result<Vec<Built<'p>>, Diagnostic>
    where
        'a: 'p,
    {
        let construct = |item: &'p Item| match item {
            Item::Pass(pass) => {
                let machine = target_for(pass.info, Manager::New, self.session.job, self.session.module)?;
                let role = if pass.implicit { Role::ClosingPass } else { Role::Pass };
                let node =
                    self.session.add_node(|| Node { depth, role, level, name: pass.spelling(), title: class_of(pass) });
                Ok(Built::Pass { pass, node, machine })
            }
            Item::Adaptor(adaptor) => {
                let class = match (level, adaptor.level) {
                    (_, Level::Cgscc) => "ModuleToPostOrderCGSCCPassAdaptor",
                    (Level::Cgscc, _) => "CGSCCToFunctionPassAdaptor",
                    _ => "ModuleToFunctionPassAdaptor",
                };
                let (role, level) = (Role::Manager, adaptor.level);
                self.session.add_node(|| Node { depth, role, level, name: adaptor.name(), title: class.into() });
                let items = self.construct(&adaptor.items, level, depth + 1)?;
                let eager = adaptor.parameters.contains(&EAGER_INVALIDATION);
                Ok(Built::Adaptor { level, class, items, bare: adaptor.bare, eager })
            }
        };
        items.iter().map(construct).collect()
    }

    /// One manager's run over one unit. Returns what all of its items preserved.
    fn run_list(&mut self, items: &[Built], unit: Unit) -> Result<Preserved, Diagnostic> {
        let mut by_all = Preserved::from(Keeps::Everything);
        for item in items {
            let preserved = match *item {
                Built::Pass { pass, node, machine } => {
                    let target = machine.map(|machine| (machine, TargetSource::Constructor));
                    self.run_pass(&Turn { pass, node, body: pass.info.body, unit, target })?
                }
                Built::Adaptor { level, class, ref items, bare, eager } => {
                    self.dump_at_start();
                    let preserved = match level {
                        Level::Cgscc => self.run_on_sccs(items, bare)?,
                        _ => self.run_on_functions(items, unit, bare, eager)?,
                    };
                    self.invalidate_after_adaptor(unit, &preserved);
                    self.say_ignored(class, unit);
                    preserved
                }
            };
            by_all.intersect(&preserved);
        }
        Ok(by_all)
    }

    fn run_on_functions(
        &mut self,
        items: &[Built],
        outer: Unit,
        bare: bool,
        eager: bool,
    ) -> Result<Preserved, Diagnostic> {
        let functions = match outer {
            Unit::Module => {
                self.session.analyses.get(&FUNCTION_CACHE, self.session.module, None);
                self.say_cache_events();
                self.session.module.defined_functions().collect()
            }
            _ => outer.functions().to_vec(),
        };
        let mut by_all = Preserved::from(Keeps::Everything);
        for function in functions {
            let unit = Unit::Function(function);
            let preserved = self.run_list(items, unit)?;
            let keeps = if eager { Keeps::Nothing } else { Keeps::Everything };
            self.invalidate(unit, &Preserved { keeps, ..preserved.clone() });
            if !bare {
                self.say_ignored("PassManager<Function>", unit);
            }
            by_all.intersect(&preserved);
        }
        Ok(Preserved { kept: &KEPT_BY_FUNCTION_ADAPTOR, ..by_all })
    }

    fn run_on_sccs(&mut self, items: &[Built], bare: bool) -> Result<Preserved, Diagnostic> {
        let cache = self.session.analyses.of_module::<SccCache>(self.session.module);
        self.say_cache_events();
        let mut by_all = Preserved::from(Keeps::Everything);
        for (index, members) in cache.order.0.iter().enumerate() {
            let unit = Unit::Scc(members);
            if !std::mem::replace(&mut cache.entered.borrow_mut()[index], true)
                && self.session.job.debug.log_new_manager
            {
                let name = self.name(unit);
                let outer = "OuterAnalysisManagerProxy<ModuleAnalysisManager, LazyCallGraph::SCC, LazyCallGraph &>";
                for proxy in ["FunctionAnalysisManagerCGSCCProxy", outer] {
                    say!(self.session.record.log, "Running analysis: {proxy} on {name}");
                }
            }
            by_all.intersect(&self.run_list(items, unit)?);
            if !bare {
                let class =
                    "PassManager<LazyCallGraph::SCC, CGSCCAnalysisManager, LazyCallGraph &, CGSCCUpdateResult &>";
                self.say_ignored(class, unit);
            }
        }
        Ok(Preserved { kept: &KEPT_BY_SCC_ADAPTOR, ..by_all })
    }

    fn run_pass(&mut self, turn: &Turn) -> Result<Preserved, Diagnostic> {
        let (debug, &Turn { pass, unit, .. }) = (self.session.job.debug, turn);
        if !pass.info.required && self.session.is_optnone(unit) {
            if debug.log_new_manager {
                let (class, name) = (class_of(pass), self.name(unit));
                say!(self.session.record.log, "Skipping pass {class} on {name} due to optnone attribute");
                say!(self.session.record.log, "Skipping pass: {class} on {name}");
            }
            return self.session.step(turn, Some(StepResult::SkippedByManager)).map(|effect| effect.preserved);
        }
        self.dump(Side::Before, pass, unit);
        if debug.log_new_manager {
            say!(self.session.record.log, "Running pass: {} on {}{}", class_of(pass), self.name(unit), self.size(unit));
        }
        self.dump_at_start();
        let compared = debug.print_changed != PrintChanged::Off && !pass.info.only_reads;
        let before = compared.then(|| debug.dump(self.session.module, unit));
        let effect = self.session.step(turn, None);
        self.say_cache_events();
        let preserved = effect?.preserved;
        self.invalidate(unit, &preserved);
        self.dump(Side::After, pass, unit);
        match before {
            Some(before) => self.dump_if_changed(&before, pass, unit),
            None if debug.print_changed == PrintChanged::Verbose => self.say_ignored(&class_of(pass), unit),
            None => {}
        }
        Ok(preserved)
    }

    fn invalidate(&mut self, unit: Unit, preserved: &Preserved) {
        let analyses = &mut self.session.analyses;
        unit.functions().iter().for_each(|&function| analyses.invalidate(Some(function), preserved));
        if let Unit::Module = unit {
            analyses.invalidate(None, preserved);
            if !preserved.covers(&FUNCTION_CACHE) {
                analyses.forget_functions();
            }
        }
        self.say_cache_events();
    }

    /// The adaptor has put each function's results right, but what a pass abandoned in one function goes in all.
    fn invalidate_after_adaptor(&mut self, unit: Unit, preserved: &Preserved) {
        let functions = match unit {
            _ if preserved.abandoned.is_empty() => Vec::new(),
            Unit::Module => self.session.module.defined_functions().collect(),
            _ => unit.functions().to_vec(),
        };
        self.invalidate(Unit::Scc(&functions), &Preserved { keeps: Keeps::Everything, ..preserved.clone() });
        if let Unit::Module = unit {
            self.invalidate(unit, preserved);
        }
    }
}

/// The log.
impl NewManager<'_> {
    fn say_cache_events(&mut self) {
        for (action, analysis, function) in self.session.take_cache_events() {
            let verb = match action {
                CacheAction::Computed => "Running",
                CacheAction::Invalidated => "Invalidating",
                CacheAction::Reused | CacheAction::Freed => continue,
            };
            if self.session.job.debug.log_new_manager {
                let name = self.name(function.map_or(Unit::Module, Unit::Function));
                say!(self.session.record.log, "{verb} analysis: {} on {name}", analysis.class);
            }
        }
    }

    fn say_ignored(&mut self, class: &str, unit: Unit) {
        if self.session.job.debug.print_changed == PrintChanged::Verbose {
            say!(self.session.record.log, "*** IR Pass {class} on {} ignored ***", self.name(unit));
        }
    }

    fn dump_at_start(&mut self) {
        if std::mem::take(&mut self.owes_first_dump) {
            self.session.record.log.extend(["*** IR Dump At Start ***\n", &text::print(self.session.module)]);
        }
    }

    fn dump(&mut self, side: Side, pass: &Pass, unit: Unit) {
        let debug = self.session.job.debug;
        if debug.dumps(side, pass) && !pass.info.only_reads {
            say!(self.session.record.log, "; *** IR Dump {side:?} {} on {} ***", class_of(pass), self.name(unit));
            self.session.record.log += &debug.dump(self.session.module, unit);
        }
    }

    fn dump_if_changed(&mut self, before: &str, pass: &Pass, unit: Unit) {
        let (debug, class, name) = (self.session.job.debug, class_of(pass), self.name(unit));
        let after = debug.dump(self.session.module, unit);
        if after != before {
            say!(self.session.record.log, "*** IR Dump After {class} on {name} ***");
            self.session.record.log += &after;
        } else if debug.print_changed == PrintChanged::Verbose {
            say!(self.session.record.log, "*** IR Dump After {class} on {name} omitted because no change ***");
        }
    }

    fn name(&self, unit: Unit) -> String {
        /// Of a larger SCC, LLVM names this many members and the last.
        const LISTED: usize = 9;
        let name = |&function| self.session.module.name_text(function);
        match unit {
            Unit::Module => "[module]".into(),
            Unit::Function(function) => name(&function).into(),
            Unit::Scc(members) => {
                let mut names: Vec<_> = members.iter().take(LISTED).map(name).collect();
                names.extend(
                    members.get(LISTED..).and_then(<[_]>::last).into_iter().flat_map(|last| ["...".into(), name(last)]),
                );
                format!("({})", names.join(", "))
            }
        }
    }

    fn size(&self, unit: Unit) -> String {
        let (count, noun) = match unit {
            Unit::Module => return String::new(),
            Unit::Scc(members) => (members.len(), "node"),
            Unit::Function(function) => (self.session.module.function_insts(function).count(), "instruction"),
        };
        format!(" ({count} {noun}{})", if count == 1 { "" } else { "s" })
    }
}

fn class_of(pass: &Pass) -> String {
    pass.info.class_with(&pass.parameters)
}
