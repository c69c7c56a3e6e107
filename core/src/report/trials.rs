//! What each kernel's frame would cost under other LDS options.
//!
//! Most options leave most kernels with structs of the same sizes. What the back end adds to those is then the same
//! too, so it is worked out once.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::backend::Build;
use super::frame::{self, Framed};
use super::usage::Usage;
use super::{Cost, LdsOptions, StrategyOutcome, occupancy};
use crate::ir::Function;
use crate::passes::lower_module_lds::{KernelPlan, LdsPlan, Lowering, Purpose};
use crate::target::Arch;

pub struct Trials<'a> {
    /// The module before the LDS pass.
    early: &'a Build<'a>,
    usage: &'a Usage<'a>,
    /// For each kernel. Filled by the first trial.
    contacts: Vec<Contact>,
    known: FxHashMap<Start, Rest>,
}

/// What a kernel touches, whatever the options.
struct Contact {
    /// Ascending.
    variables: Vec<usize>,
    /// Those that it may call and that may come to look a variable up.
    functions: Vec<Function>,
}

/// All that the LDS pass tells the rest of the back end about one kernel.
#[derive(PartialEq, Eq, Hash)]
struct Start {
    kernel: Function,
    /// The size and alignment of each.
    structs: SmallVec<[(u64, u64); 2]>,
    dynamic_align: Option<u64>,
    /// Whether it super-aligned a variable that it left for the back end to place.
    realigned_others: bool,
}

/// What comes of a [`Start`].
#[derive(Clone, Copy)]
struct Rest {
    bytes: u64,
    /// Outside the structs.
    padding: u64,
    fits: bool,
    waves: Option<u32>,
}

impl Start {
    fn of(kernel: Function, plan: &LdsPlan, own: &KernelPlan, realigned_others: bool) -> Self {
        let structs = own.structs.iter().map(|&index| (plan.structs[index].size, plan.structs[index].align));
        Self { kernel, structs: structs.collect(), dynamic_align: own.dynamic_align, realigned_others }
    }
}

fn realigns_others(plan: &LdsPlan) -> bool {
    plan.variables.iter().any(|variable| !variable.erased && variable.align != variable.declared_align)
}

impl<'a> Trials<'a> {
    /// `build` and `frames` are what the chosen options made of `early`.
    pub fn new(early: &'a Build, usage: &'a Usage, build: &Build, frames: &[Option<Framed>]) -> Self {
        let mut known = FxHashMap::default();
        if let Ok(plan) = &build.plan {
            let realigned_others = realigns_others(plan);
            for (&kernel, framed) in usage.kernels.iter().zip(frames) {
                let Some((own, Framed { frame, .. })) = usage.own_plan(plan, kernel).zip(framed.as_ref()) else {
                    continue;
                };
                let (padding, waves) =
                    (frame::loose_padding(&frame.ranges), frame.occupancy.as_ref().map(|it| it.waves));
                let rest = Rest { bytes: frame.min, padding, fits: frame.excess == 0, waves };
                known.insert(Start::of(kernel, plan, own, realigned_others), rest);
            }
        }
        Self { early, usage, contacts: Vec::new(), known }
    }

    pub fn run(&mut self, options: LdsOptions) -> StrategyOutcome {
        let (usage, strategy, mut all_options) = (self.usage, options.strategy, self.early.options.clone());
        options.apply_to(&mut all_options);
        let mut build = self.early.with_lds_lowered(&all_options, Purpose::Sizes, Some(&usage.calls));
        let plan = match &mut build.plan {
            Ok(plan) => std::mem::take(plan),
            Err(refusal) => {
                return StrategyOutcome {
                    strategy,
                    refusal: Some(refusal.clone()),
                    kernels: vec![None; usage.kernels.len()],
                };
            }
        };
        if self.contacts.is_empty() {
            self.contacts = contacts(usage);
        }
        let (lookups, realigned_others) = (frame::table_lookups(&build.module), realigns_others(&plan));
        let mut kernels = vec![None; usage.kernels.len()];
        for ((&kernel, contact), cost) in usage.kernels.iter().zip(&self.contacts).zip(&mut kernels) {
            if build.gaps[kernel].is_some() {
                continue;
            }
            let own = usage.own_plan(&plan, kernel);
            let mut finish = || finish(&mut build, &plan, usage, kernel);
            let Rest { bytes, padding, fits, waves } = match own {
                Some(own) => *self.known.entry(Start::of(kernel, &plan, own, realigned_others)).or_insert_with(finish),
                None => finish(),
            };
            let waste = padding.saturating_add(own.map_or(0, |own| waste_in_structs(&plan, own, &contact.variables)));
            let table_lookups = contact.functions.iter().map(|&function| lookups[function]).sum();
            *cost = Some(Cost { bytes, waste, table_lookups, fits, waves });
        }
        StrategyOutcome { strategy, refusal: None, kernels }
    }
}

fn contacts(usage: &Usage) -> Vec<Contact> {
    let lookups = frame::table_lookups(usage.module);
    let may_look_up = |&function: &Function| lookups[function] > 0 || !usage.reach.uses_in(function).is_empty();
    let contact = |&kernel| {
        let routes = usage.routes_from(kernel);
        Contact { variables: routes.variables(), functions: routes.functions().filter(may_look_up).collect() }
    };
    usage.kernels.iter().map(contact).collect()
}

fn finish(build: &mut Build, plan: &LdsPlan, usage: &Usage, kernel: Function) -> Rest {
    build.finish_function(kernel);
    let (bytes, padding) = frame::measure(build, plan, usage, kernel);
    let subtarget = build.machine.subtarget(&build.module, kernel);
    let fits = bytes <= subtarget.lds_limit;
    let has_waves = fits && subtarget.arch == Arch::Amdgcn;
    Rest { bytes, padding, fits, waves: has_waves.then(|| occupancy::waves(&build.module, kernel, &subtarget, bytes)) }
}

/// The bytes that are padding, or fields that are not among `touched`.
fn waste_in_structs(plan: &LdsPlan, own: &KernelPlan, touched: &[usize]) -> u64 {
    let waste = |&index: &usize| {
        let packed = &plan.structs[index];
        let less = |left: u64, variable: usize| left.saturating_sub(plan.variables[variable].size);
        // The module struct may be far longer than what one kernel touches.
        if packed.is_for_module() {
            touched.iter().copied().filter(|&v| plan.variables[v].lowering == Lowering::Module).fold(packed.size, less)
        } else {
            let fields = packed.fields.iter().filter_map(|field| field.variable);
            fields.filter(|variable| touched.binary_search(variable).is_ok()).fold(packed.size, less)
        }
    };
    own.structs.iter().map(waste).fold(0, u64::saturating_add)
}
