//! Each atomic and fence of the module as it was written: what `atomic-expand` makes of it and why, what would make
//! it cheaper (`what_if`, `splice`), and what the memory legalizer adds around it (`legalizer`, `caches`).

mod caches;
mod data;
mod findings;
mod legalizer;
mod splice;
#[cfg(test)]
mod tests;
mod what_if;

pub use data::*;
pub use what_if::Edit;

use rustc_hash::FxHashMap;

use super::faults::in_function;
use super::{Finding, FindingKind};
use crate::ir::{Function, Inst, Module, Op, SyncScope};
use crate::passes::atomic_expand::{self, Course, Facts, Fate, Operation};
use crate::target::{Arch, Scope, ScopeTable, Subtarget, TargetMachine};
use crate::{Diagnostic, text};
use legalizer::Obstacle;
use splice::Spelling;
use what_if::processor_name;

/// The answers for all atomics with the same facts and subtarget.
struct Kind {
    course: Course,
    grid: usize,
    edits: Option<(Fate, Vec<Vec<Edit>>)>,
}

struct Survey<'a> {
    module: &'a Module,
    source: &'a [u8],
    compared: Vec<Subtarget>,
    fresh_name: String,
    kinds: FxHashMap<(Facts, Subtarget), Kind>,
    atomics: Atomics,
    findings: Vec<Finding>,
}

/// `source` is the text that `module` was read from.
pub fn survey(module: &Module, machine: &TargetMachine, source: &[u8]) -> (Atomics, Vec<Finding>) {
    if machine.triple().arch() != Arch::Amdgcn {
        return Default::default();
    }
    let mut names = (1..).map(|number| format!("global.ptr{number}"));
    let mut survey = Survey {
        module,
        source,
        compared: Vec::new(),
        fresh_name: names.find(|name| module.find_symbol(name).is_none()).unwrap_or_default(),
        kinds: FxHashMap::default(),
        atomics: Atomics { scopes: scope_entries(module), ..Atomics::default() },
        findings: Vec::new(),
    };
    for function in module.defined_functions() {
        let is_atomic = |&inst: &Inst| {
            matches!(module[inst].op, Op::Fence(..))
                || module[inst].op.access().is_some_and(|access| access.is_atomic())
        };
        let insts: Vec<_> = module.function_insts(function).filter(is_atomic).collect();
        if !insts.is_empty() {
            if survey.compared.is_empty() {
                survey.compared = what_if::compared_processors(machine.triple());
            }
            survey.function(function, &insts, &machine.subtarget(module, function));
        }
    }
    (survey.atomics, survey.findings)
}

fn scope_entries(module: &Module) -> Vec<ScopeEntry> {
    let table = ScopeTable::of(module);
    let included =
        |outer: Scope| Scope::all().filter(|&inner| outer.includes(inner)).map(|inner| table.id(inner)).collect();
    let entry = |(id, name): (usize, &[u8])| ScopeEntry {
        id,
        name: String::from_utf8_lossy(name).into_owned(),
        uses: 0,
        includes: Scope::spelled(name).map(included),
    };
    table.names().into_iter().enumerate().map(entry).collect()
}

impl Survey<'_> {
    fn function(&mut self, function: Function, insts: &[Inst], target: &Subtarget) {
        let module = self.module;
        let mut has_idle_attribute = atomic_expand::has_unsafe_attribute(module, function);
        for &inst in insts {
            let facts = Facts::of(module, inst);
            let (ordering, scope) = match module[inst].op {
                Op::Fence(ordering, scope) => (ordering, scope),
                op => op.access().map(|access| (access.ordering, access.scope)).unwrap_or_default(),
            };
            let (expansion, views) = match facts {
                Some(facts) => {
                    let expansion = self.expansion(inst, facts, target);
                    let remains = &self.kinds[&(facts, *target)].course.remains;
                    (Some(expansion), remains.iter().map(|left| legalizer::of_access(left, target)).collect())
                }
                None => {
                    let view = legalizer::of_fence(module, inst, ordering, ScopeTable::of(module).scope(scope), target);
                    (None, view.map(|view| vec![view]))
                }
            };
            let is_float = facts.is_some_and(|facts| matches!(facts.operation, Operation::Rmw(op) if op.is_float()));
            let mut changes = expansion.iter().flat_map(|expansion| &expansion.fixes).flat_map(|fix| &fix.changes);
            if has_idle_attribute && is_float && changes.any(|change| change.edit == Edit::NoFineGrainedMemory) {
                self.add_finding(FindingKind::UnsafeFpAtomics, findings::unsafe_attribute(module, function, inst));
                has_idle_attribute = false;
            }
            let hardware_note = views.as_ref().err().map(|&obstacle| self.explain(function, inst, scope, obstacle));
            let scope = usize::from(scope.0);
            self.atomics.scopes[scope].uses += 1;
            self.atomics.instructions.push(Atomic {
                function: module.name_text(function).into_owned(),
                place: module[inst].place,
                processor: processor_name(target),
                operation: facts.map_or("fence".into(), |facts| facts.operation.name()),
                ordering: ordering.keyword().to_owned(),
                scope,
                expansion,
                hardware: views.unwrap_or_default(),
                hardware_note,
            });
        }
    }

    fn expansion(&mut self, inst: Inst, facts: Facts, target: &Subtarget) -> Expansion {
        let (module, grids) = (self.module, &mut self.atomics.grids);
        let kind = self.kinds.entry((facts, *target)).or_insert_with(|| {
            grids.push(what_if::grid(facts, target, &self.compared));
            Kind {
                course: Course::of(facts, target),
                grid: grids.len() - 1,
                edits: what_if::smallest_edits(facts, target),
            }
        });
        let fixes = kind.edits.iter().flat_map(|(fate, sets)| {
            let spelling = module[inst].place.and_then(|place| Spelling::at(self.source, place));
            let fresh_name = &self.fresh_name;
            sets.iter().map(move |edits| Fix {
                changes: edits.iter().map(|edit| edit.change()).collect(),
                fate: *fate,
                splices: spelling.as_ref().map(|text| text.splices(edits, facts, fresh_name)).unwrap_or_default(),
            })
        });
        let steps = kind.course.decisions.iter().map(|decision| Step {
            action: decision.action,
            rule: decision.rule,
            reason: decision.rule.reason().to_owned(),
        });
        let rule = kind.course.main_decision().rule;
        let expansion = Expansion {
            value_type: module.accessed_type(inst).map(|ty| text::type_text(module, ty)).unwrap_or_default(),
            address_space: facts.address_space,
            fate: kind.course.fate,
            reason: rule.reason().to_owned(),
            steps: steps.collect(),
            grid: kind.grid,
            fixes: fixes.collect(),
        };
        let refusal = (expansion.fate == Fate::Refused).then(|| atomic_expand::refusal(&facts, rule));
        if let Some(fault) = refusal.or_else(|| findings::selection_crash(&kind.course, target)) {
            self.add_finding(FindingKind::Unsupported, fault.at(module[inst].place));
        }
        expansion
    }

    /// Says why an instruction has no hardware view, and adds a finding if `llc` refuses it.
    fn explain(&mut self, function: Function, inst: Inst, scope: SyncScope, obstacle: Obstacle) -> String {
        let Some(error) = findings::refusal(self.module, inst, scope, obstacle) else {
            return findings::BUFFER_NOTE.to_owned();
        };
        let note = format!("{}: {}.", error.message, error.cause.as_deref().unwrap_or_default());
        let message = format!("{}: {}", in_function(self.module, function), error.message);
        self.add_finding(FindingKind::Unsupported, Diagnostic { message, ..error });
        note
    }

    fn add_finding(&mut self, kind: FindingKind, diagnostic: Diagnostic) {
        self.findings.push(Finding::new(kind, diagnostic));
    }
}
