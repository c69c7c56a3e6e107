//! `amdgpu-always-inline`: prepares for `always-inline`, and inlines nothing itself.
//!
//! It puts functions in the place of their aliases, and marks `alwaysinline` each function that the target could not
//! compile on its own.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{Context, Decides, Decision, Effect, PassResult};
use crate::Place;
use crate::analysis::{Keeps, functions_naming};
use crate::ir::{Attr, AttrKind, AttrSlot, Function, Global, GlobalKind, Linkage, Module, Value};
use crate::target::{Arch, Triple, address_space};
use crate::text::value_text;

/// What the pass made of one alias or one function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marking {
    /// Without the `@`.
    pub name: String,
    pub place: Option<Place>,
    pub fate: Fate,
    /// One sentence that says why.
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// Its users now name the function.
    AliasResolved,
    AliasKept,
    /// The function is now `alwaysinline`.
    Marked,
    Unmarked,
}

impl Decides for Marking {
    fn decisions(&self) -> Vec<Decision> {
        let (outcome, acted) = match self.fate {
            Fate::AliasResolved => ("Replaced by its function", true),
            Fate::AliasKept => ("Not replaced", false),
            Fate::Marked => ("Marked alwaysinline", true),
            Fate::Unmarked => ("Not marked", false),
        };
        let (subject, reason) = (format!("@{}", self.name), self.reason.clone());
        vec![Decision { place: self.place, function: None, subject, outcome: outcome.into(), acted, reason }]
    }
}

/// What becomes of an alias once nothing uses it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpentAliases {
    Erase,
    Keep,
}

pub fn run(module: &mut Module, context: &mut Context) -> PassResult {
    run_with(module, context, SpentAliases::Erase)
}

/// `opt` builds the legacy pass with other defaults than `llc` does.
pub fn run_legacy(module: &mut Module, context: &mut Context) -> PassResult {
    run_with(module, context, SpentAliases::Keep)
}

fn run_with(module: &mut Module, context: &mut Context, spent: SpentAliases) -> PassResult {
    let plan = context.products.plans.as_mut().map(|plans| &mut plans.inline_markings);
    let users = functions_naming(module, module.globals_of(GlobalKind::Alias));
    Ok(Effect::changed_if(mark_for_inlining(module, spent, plan), Keeps::Nothing).only_in(users))
}

/// Says whether it found an alias to resolve or a function to mark.
pub fn mark_for_inlining(module: &mut Module, spent: SpentAliases, mut plan: Option<&mut Vec<Marking>>) -> bool {
    let arch = Triple::new(&module.triple).arch();
    let mut record = |module: &Module, global: Global, fate, reason: &dyn Fn() -> String| {
        if let Some(plan) = &mut plan {
            let (name, place) = (module.name_text(global).into(), module[global].place);
            plan.push(Marking { name, place, fate, reason: reason() });
        }
    };
    let mut changed = false;
    for alias in module.globals_of(GlobalKind::Alias).collect::<Vec<_>>() {
        let Some(function) = module.initializer(alias).and_then(|aliasee| module.as_function(aliasee)) else {
            record(module, alias, Fate::AliasKept, &|| "It does not name a function directly.".into());
            continue;
        };
        if arch == Arch::Amdgcn && module[alias].linkage != Linkage::Internal {
            record(module, alias, Fate::AliasKept, &|| "On amdgcn, the pass resolves only internal aliases.".into());
            continue;
        }
        let reason =
            || format!("No call is inlined through an alias, so its users now name {}.", label(module, function));
        record(module, alias, Fate::AliasResolved, &reason);
        module.replace_all_uses(alias, function);
        if spent == SpentAliases::Erase {
            module.erase_global(alias);
        }
        changed = true;
    }
    let region_users = region_users(module);
    for function in module.defined_functions().collect::<Vec<_>>() {
        let forbidden = module.function_has(function, AttrKind::NoInline);
        let cause = match region_users.get(&function) {
            Some(&variable) => Cause::Region(variable),
            None if module[function].convention.is_entry_point() && !module.is_used(function) => continue,
            None if arch != Arch::R600 => Cause::Callable,
            None if forbidden => Cause::Forbidden,
            None if module.is_used(function) => Cause::NoCalls,
            None => Cause::Unused,
        };
        let marks = matches!(cause, Cause::Region(_) | Cause::NoCalls);
        record(module, function.global(), if marks { Fate::Marked } else { Fate::Unmarked }, &|| cause.words(module));
        if marks {
            module.remove_attrs_if(function, AttrSlot::Function, |attr| attr == Attr::Flag(AttrKind::NoInline));
            module.add_attrs(function, AttrSlot::Function, &[Attr::Flag(AttrKind::AlwaysInline)]);
            changed = true;
        }
    }
    changed
}

#[derive(Clone, Copy)]
enum Cause {
    Region(Global),
    NoCalls,
    Callable,
    Forbidden,
    Unused,
}

impl Cause {
    fn words(self, module: &Module) -> String {
        match self {
            Self::Region(variable) => {
                format!("It reaches {} in region memory, which only a kernel can allocate.", label(module, variable))
            }
            Self::NoCalls => "R600 cannot make calls.".into(),
            Self::Callable => "The target can make calls, and it reaches no variable in region memory.".into(),
            Self::Forbidden => "It is marked noinline.".into(),
            Self::Unused => "Nothing uses it.".into(),
        }
    }
}

fn label(module: &Module, global: impl Into<Value>) -> String {
    value_text(module, global.into())
}

/// Each function, kernels aside, that names a region (GDS) variable or something that leads to one, with that variable.
fn region_users(module: &Module) -> FxHashMap<Function, Global> {
    let (mut found, mut seen) = (FxHashMap::default(), FxHashSet::default());
    for variable in
        module.variables().filter(|&variable| module.address_space_of(variable) == Some(address_space::REGION))
    {
        let mut pending: Vec<_> = module.users(variable).collect();
        while let Some(user) = pending.pop() {
            if !seen.insert(user) {
                continue;
            }
            match module.owner(user) {
                Some(function) if module[function].convention.is_entry_point() => {}
                Some(function) => {
                    found.entry(function).or_insert(variable);
                    pending.push(function.into());
                }
                None => pending.extend(module.users(user)),
            }
        }
    }
    found
}
