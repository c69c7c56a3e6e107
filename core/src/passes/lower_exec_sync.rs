//! `amdgpu-lower-exec-sync`: gives each named barrier its hardware ID, in the form of an absolute address.
//!
//! A barrier that calls from several kernels reach gets one ID for the whole module. Each kernel numbers its other
//! barriers after those, and takes a copy of any that another kernel also names.

use serde::{Deserialize, Serialize};

use super::lower_module_lds::unplaced_uses;
use super::util::absolute_symbol::set_absolute_address;
use super::{Context, Decides, Decision, Effect, PassResult};
use crate::analysis::{CallGraph, Keeps, Reach, functions_naming, lds};
use crate::ir::{AttachmentKind, Function, Global, GlobalData, Module, Use};
use crate::{Diagnostic, Place, text};

/// The address of barrier 0 of a work-group. Each further barrier is [`BARRIER_BYTES`] on.
const BASE_ADDRESS: u32 = 0x80_2000;
const BARRIER_BYTES: u64 = 16;
/// Named barriers have the IDs from 1 to this.
pub const LAST_ID: u64 = 16;

/// A variable that holds one named barrier, or an array of them with consecutive IDs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Barrier {
    /// As the IR spells it, without the `@`.
    pub name: String,
    pub place: Option<Place>,
    pub first_id: u64,
    pub count: u64,
    pub reason: String,
}

impl Barrier {
    /// `ID 3` or `IDs 3 to 5`
    pub fn ids(&self) -> String {
        match self.count {
            ..=1 => format!("ID {}", self.first_id),
            count => format!("IDs {} to {}", self.first_id, self.first_id.saturating_add(count - 1)),
        }
    }
}

impl Decides for Barrier {
    fn decisions(&self) -> Vec<Decision> {
        let (subject, reason) = (format!("@{}", self.name), self.reason.clone());
        vec![Decision { place: self.place, function: None, subject, outcome: self.ids(), acted: true, reason }]
    }
}

pub fn run(module: &mut Module, context: &mut Context) -> PassResult {
    let (mut changed, barriers) = lower_exec_sync(module)?;
    changed.extend(functions_naming(module, barriers.iter().map(|&(variable, _)| variable)));
    let effect = Effect::changed_if(!changed.is_empty() || !barriers.is_empty(), Keeps::Nothing).only_in(changed);
    if let Some(plans) = &mut context.products.plans {
        plans.barriers.extend(barriers.into_iter().map(|(_, barrier)| barrier));
    }
    Ok(effect)
}

/// The barriers that got an ID.
type Numbered = Vec<(Global, Barrier)>;

/// First gives the functions in which constants on LDS had to become instructions.
pub fn lower_exec_sync(module: &mut Module) -> Result<(Vec<Function>, Numbered), Diagnostic> {
    let (expanded, reach) = unplaced_uses(module)?;
    let Some(reach) = reach else { return Ok((expanded, Vec::new())) };
    let mut callers = vec![0_usize; reach.variables.len()];
    reach.kernels.iter().flat_map(|kernel| &kernel.indirect).for_each(|&variable| callers[variable] += 1);
    let barriers_among = |module: &Module, indices: &mut dyn Iterator<Item = usize>| {
        let mut found: Vec<_> = indices
            .map(|index| reach.variables[index])
            .filter(|&variable| lds::is_named_barrier(module, variable))
            .collect();
        crate::sort::by_key(&mut found, |&barrier| (module.name(barrier), barrier));
        found.dedup();
        found
    };

    let (mut numbered, mut next_id) = (Vec::new(), 1);
    for barrier in barriers_among(module, &mut (0..callers.len()).filter(|&index| callers[index] > 1)) {
        let reason = "Calls from several kernels reach it, so it has one ID in the whole module.";
        numbered.push(number(module, barrier, &mut next_id, reason.into()));
    }
    let mut kernels: Vec<_> = reach.kernels.iter().collect();
    crate::sort::by_key(&mut kernels, |entry| module.name(entry.kernel));
    for entry in kernels {
        let mut next_id = next_id;
        for barrier in barriers_among(module, &mut entry.direct.iter().chain(&entry.indirect).copied()) {
            if lds::is_absolute(module, barrier) {
                continue;
            }
            let kernel = text::value_text(module, entry.kernel.into());
            let (own, reason) = match copy_for(module, barrier, entry.kernel) {
                Some(copy) => (
                    copy,
                    format!(
                        "Another kernel names {} too, so {kernel} numbers a copy of its own.",
                        text::value_text(module, barrier.into())
                    ),
                ),
                None => (barrier, format!("{kernel} numbers its barriers by name, after those of the whole module.")),
            };
            numbered.push(number(module, own, &mut next_id, reason));
        }
    }
    Ok((expanded, numbered))
}

fn number(module: &mut Module, variable: Global, next_id: &mut u64, reason: String) -> (Global, Barrier) {
    let barrier = describe(module, variable, *next_id, reason);
    // As in LLVM, an ID that is too large runs into the bits beside it.
    set_absolute_address(module, variable, BASE_ADDRESS | (*next_id as u32) << 4);
    *next_id = next_id.saturating_add(barrier.count);
    (variable, barrier)
}

fn describe(module: &Module, variable: Global, first_id: u64, reason: String) -> Barrier {
    let name = text::value_text(module, variable.into())[1..].to_owned();
    Barrier {
        name,
        place: module[variable].place,
        first_id,
        count: lds::size(module, variable) / BARRIER_BYTES,
        reason,
    }
}

/// If another kernel names the barrier, makes a copy that takes over every use outside other kernels.
fn copy_for(module: &mut Module, barrier: Global, kernel: Function) -> Option<Global> {
    let in_other_kernel = |module: &Module, slot: Use| {
        module.owner(module.user(slot)).map(|owner| owner != kernel && module[owner].convention.is_kernel())
    };
    module.uses(barrier).find(|&slot| in_other_kernel(module, slot) == Some(true))?;
    let name = [module.name(barrier), b".", module.name(kernel)].concat();
    let data = GlobalData { attachments: Default::default(), comdat: None, ..module[barrier].clone() };
    let copy = module.add_global(name, module.address_space_of(barrier)?, data);
    module.set_initializer(copy, module.initializer(barrier));
    module.replace_uses_if(barrier, copy, |module, slot| in_other_kernel(module, slot) == Some(false));
    Some(copy)
}

/// The barriers that each kernel reaches once the pass has run, in order of ID. `numbered` is what the pass gave.
pub fn barriers_by_kernel(module: &Module, numbered: &[(Global, Barrier)]) -> Vec<(Function, Vec<Barrier>)> {
    let variables: Vec<_> =
        lds::variables(module).filter(|&variable| lds::is_named_barrier(module, variable)).collect();
    if variables.is_empty() {
        return Vec::new();
    }
    let numbered: rustc_hash::FxHashMap<_, _> =
        numbered.iter().map(|(variable, barrier)| (*variable, barrier)).collect();
    let barrier = |&variable: &Global| {
        numbered.get(&variable).map(|&barrier| barrier.clone()).or_else(|| {
            let address =
                module.md_uint_operand(module.global_attachment(variable, AttachmentKind::ABSOLUTE_SYMBOL)?, 0)?;
            Some(describe(
                module,
                variable,
                address.checked_sub(BASE_ADDRESS.into())? / BARRIER_BYTES,
                "It had its ID already.".into(),
            ))
        })
    };
    let barriers: Vec<_> = variables.iter().map(barrier).collect();
    let reach = Reach::new(module, &CallGraph::new(module), variables);
    let table = |entry: &crate::analysis::KernelReach| {
        let mut indices: Vec<_> = entry.direct.iter().chain(&entry.indirect).copied().collect();
        indices.sort_unstable();
        indices.dedup();
        let mut table: Vec<_> = indices.into_iter().filter_map(|index| barriers[index].clone()).collect();
        crate::sort::by_key(&mut table, |barrier| barrier.first_id);
        (entry.kernel, table)
    };
    reach.kernels.iter().map(table).collect()
}
