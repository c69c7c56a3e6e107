//! Alloca promotion as the back end runs it at -O2, and the ranges that it adds to frames.

use super::backend::Build;
use super::usage::Route;
use super::{FindingKind, RangeKind};
use crate::analysis::{Analyses, Loops};
use crate::ir::{AttrKind, Dominators, Function, Global, Module, Op, SideTable};
use crate::passes::promote_alloca::{AllocaPlan, Home, Obstacle, Promoted, Promotion};
use crate::passes::{Context, Products, atomic_expand};

#[derive(Clone, Default)]
pub struct Allocas {
    pub plans: Vec<AllocaPlan>,
    /// The plan that each new LDS variable comes from.
    by_variable: SideTable<Global, Option<usize>>,
}

impl Allocas {
    /// The alloca that a variable holds the copies of, and why it takes its bytes.
    pub fn behind(&self, variable: Global) -> Option<(usize, Route)> {
        let index = self.by_variable[variable]?;
        let AllocaPlan { name, home: Home::Lds(copies), .. } = &self.plans[index] else { return None };
        let why = format!("a copy of the alloca %{name} for each work-item: {}", copies.arithmetic());
        Some((index, Route { kind: RangeKind::Alloca, path: None, why }))
    }

    fn add(&mut self, module: &Module, plan: AllocaPlan) {
        if let Home::Lds(copies) = &plan.home {
            module
                .global_named(&copies.variable)
                .into_iter()
                .for_each(|v| self.by_variable[v] = Some(self.plans.len()));
        }
        self.plans.push(plan);
    }
}

pub fn has_alloca(module: &Module, function: Function) -> bool {
    module.function_insts(function).any(|inst| matches!(module[inst].op, Op::Alloca(_)))
}

pub fn promote(build: &mut Build, function: Function) {
    if !has_alloca(&build.module, function) {
        return;
    }
    expand_atomics(build, function);
    let module = &mut build.module;
    let promotion = Promotion {
        function,
        subtarget: build.machine.subtarget(module, function),
        options: &build.options.alloca,
        loops: &Loops::new(module, &Dominators::new(module, function)),
        may_use_lds: true,
        explains: build.explains,
    };
    let result = if module.function_has(function, AttrKind::OptimizeNone) {
        Ok(Promoted { plans: promotion.skip(module, Obstacle::OptNone), ..Promoted::default() })
    } else {
        promotion.run(module)
    };
    match result {
        Ok(Promoted { plans, faults, .. }) => {
            plans.into_iter().for_each(|plan| build.allocas.add(&build.module, plan));
            faults.into_iter().for_each(|fault| build.add_finding(FindingKind::Promotion, fault.diagnostic));
        }
        Err(refusal) => build.add_finding(FindingKind::Pass, refusal),
    }
}

/// `atomic-expand` comes just before, and turns an atomic on an alloca into a plain load and store.
fn expand_atomics(build: &mut Build, function: Function) {
    let mut context = Context {
        options: &build.options,
        parameters: "",
        analyses: &mut Analyses::default(),
        products: &mut Products::default(),
        machine: Some(build.machine),
    };
    // An atomic that it refuses stays one, and promotion then says so of the alloca.
    atomic_expand::run(&mut build.module, function, &mut context).ok();
}
