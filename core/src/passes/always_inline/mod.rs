//! `always-inline`: replaces each call that is marked `alwaysinline`, or whose callee is, by the callee's body.
//!
//! Callees are taken once each, in the order of the module. A callee's calls are inlined newest first, and it is then
//! deleted if nothing needs it. `obstacles` says whether a call can be inlined, and `splice` does it.

mod attributes;
mod locations;
mod obstacles;
mod plan;
mod scopes;
mod splice;
mod stack;
#[cfg(test)]
mod tests;

pub use plan::{Fate, InlineDecision};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Context, Effect, PassResult};
use crate::Diagnostic;
use crate::analysis::Keeps;
use crate::ir::{AttrKind, Function, Inst, Module};
use crate::text::value_text;
use obstacles::Obstacle;
use plan::Recorder;

/// How many instructions, debug records and metadata nodes one run may add. Inlining can double a module at each level
/// of calls.
pub const MAX_GROWTH: usize = 1_000_000;

/// One call that is about to be inlined.
#[derive(Clone, Copy)]
struct Site {
    call: Inst,
    caller: Function,
    callee: Function,
}

pub fn run(module: &mut Module, context: &mut Context) -> PassResult {
    let plan = context.products.plans.as_mut().map(|plans| &mut plans.inlining);
    let mut inliner = Inliner::new(MAX_GROWTH, plan);
    let result = inliner.run(module);
    let Inliner { inlined, changed, .. } = inliner;
    let callers = inlined.iter().map(|site| site.caller).collect();
    for site in inlined {
        context.remark(module, site.call, "inline", || locations::remark(module, site));
    }
    result.map(|()| Effect::changed_if(changed, Keeps::Nothing).only_in(callers))
}

/// After an error the module is valid, with some calls inlined.
pub fn inline_marked_calls(module: &mut Module) -> Result<(), Diagnostic> {
    Inliner::new(MAX_GROWTH, None).run(module)
}

struct Inliner<'a> {
    limit: usize,
    growth: usize,
    recorder: Recorder<'a>,
    /// What stood against each callee when its turn came.
    unfit: FxHashMap<Function, Obstacle>,
    inlined: Vec<Site>,
    changed: bool,
}

impl<'a> Inliner<'a> {
    fn new(limit: usize, plan: Option<&'a mut Vec<InlineDecision>>) -> Self {
        let recorder = Recorder(plan);
        Self { limit, growth: 0, recorder, unfit: FxHashMap::default(), inlined: Vec::new(), changed: false }
    }

    fn run(&mut self, module: &mut Module) -> Result<(), Diagnostic> {
        let mut in_comdats = Vec::new();
        for callee in module.defined_functions().collect::<Vec<_>>() {
            let calls = module.uses(callee).filter(|&slot| module.is_callee(slot));
            let calls = calls.filter_map(|slot| module.user(slot).as_inst());
            let calls: Vec<_> = calls.filter(|&call| obstacles::in_request(module, call).is_none()).collect();
            if calls.is_empty() && !is_marked(module, callee) {
                continue;
            }
            if let Some(obstacle) = obstacles::in_callee(module, callee) {
                self.unfit.insert(callee, obstacle);
                continue;
            }
            self.inline_calls(module, callee, &calls)?;
            module.remove_dead_constant_users(callee);
            let data = &module[callee.global()];
            if is_marked(module, callee) && data.linkage.is_discardable_if_unused() && !module.is_used(callee) {
                match data.comdat {
                    Some(_) => in_comdats.push(callee),
                    None => self.erase(module, callee),
                }
            }
        }
        // The linker keeps or drops a comdat whole.
        let spent: FxHashSet<_> = in_comdats.iter().map(|function| function.global()).collect();
        let others = module.globals().filter(|global| !spent.contains(global));
        let live: FxHashSet<_> = others.map(|global| module[global].comdat).collect();
        in_comdats.retain(|function| !live.contains(&module[function.global()].comdat));
        in_comdats.into_iter().for_each(|function| self.erase(module, function));
        self.recorder.what_remains(module, &self.unfit);
        Ok(())
    }

    fn inline_calls(&mut self, module: &mut Module, callee: Function, calls: &[Inst]) -> Result<(), Diagnostic> {
        // A long phi or switch costs as much as several instructions.
        let weight = |inst| 1 + module.debug_records(inst).len() + module.operands(inst).len() / 8;
        let size: usize = module.function_insts(callee).map(weight).sum();
        for &call in calls {
            let site = Site { call, caller: module.owner(call).expect("a call is in a function"), callee };
            if obstacles::at_site(module, site).is_some() {
                continue;
            }
            if let Some(lack) = obstacles::lack(module, site) {
                let refusal = refusal(module, site).because(format!("Wavepass does not implement inlining {lack}"));
                return Err(refusal.remedy("mark the call noinline, or run `opt -passes=always-inline` first"));
            }
            self.growth += size;
            if self.growth > self.limit {
                let cause = format!("inlining would add more than {} instructions and metadata nodes", self.limit);
                return Err(refusal(module, site).because(cause).remedy("take alwaysinline off the largest functions"));
            }
            self.recorder.inlined(module, site);
            let nodes = module.all_metadata().len();
            splice::inline_call(module, site);
            self.growth += module.all_metadata().len() - nodes;
            self.inlined.push(site);
            self.changed = true;
        }
        Ok(())
    }

    fn erase(&mut self, module: &mut Module, function: Function) {
        self.recorder.erased(module, function);
        module.erase_global(function.global());
        self.changed = true;
    }
}

fn refusal(module: &Module, site: Site) -> Diagnostic {
    let [callee, caller] = [site.callee, site.caller].map(|function| value_text(module, function.into()));
    Diagnostic::error(format!("always-inline cannot inline {callee} into {caller}")).at(module[site.call].place)
}

fn is_marked(module: &Module, function: Function) -> bool {
    module.function_has(function, AttrKind::AlwaysInline)
}
