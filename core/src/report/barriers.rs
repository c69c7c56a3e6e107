//! Named barriers: each kernel's ID table, and the faults that LLVM leaves in it.

use super::FindingKind;
use super::backend::Build;
use super::usage::name;
use crate::Diagnostic;
use crate::analysis::lds;
use crate::passes::lower_exec_sync::{Barrier, LAST_ID, barriers_by_kernel, lower_exec_sync};

/// The back end's step.
pub fn number_barriers(build: &mut Build) {
    let variables = |build: &Build| {
        Vec::from_iter(lds::variables(&build.module).filter(|&variable| lds::is_named_barrier(&build.module, variable)))
    };
    if variables(build).is_empty() {
        return;
    }
    // What this pass refuses, the LDS pass refuses too, and reports.
    let numbered = lower_exec_sync(&mut build.module).map(|(_, numbered)| numbered).unwrap_or_default();
    for (kernel, table) in barriers_by_kernel(&build.module, &numbered) {
        for fault in faults(&name(&build.module, kernel), &table) {
            build.add_finding(FindingKind::Barrier, fault);
        }
        build.barriers[kernel] = table;
    }
    // A barrier's address is only an ID, so no frame holds it.
    for barrier in variables(build) {
        let unknown = build.module.poison(build.module.type_of(barrier));
        build.module.replace_all_uses(barrier, unknown);
        build.module.erase_global(barrier);
    }
}

/// `table` is in order of ID.
fn faults(kernel: &str, table: &[Barrier]) -> impl Iterator<Item = Diagnostic> {
    let end = |barrier: &Barrier| barrier.first_id.saturating_add(barrier.count);
    let shared = table.array_windows().find(|[first, second]| second.first_id < end(first)).map(|[first, second]| {
        Diagnostic::warning(format!(
            "LLVM 22 gives @{} and @{} the same barrier ID in {kernel}",
            first.name, second.name
        ))
        .at(second.place)
        .because(format!(
            "both have ID {}: one was numbered for another kernel, and {kernel} does not skip that ID",
            second.first_id
        ))
        .remedy("use each barrier either only in kernels or only in functions, or inline the function that uses it")
    });
    // A copy keeps the place of its original.
    let mut places: Vec<_> = table.iter().filter(|barrier| barrier.place.is_some()).collect();
    crate::sort::by_key(&mut places, |barrier| barrier.place);
    let is_split = |[first, second]: &&[&Barrier; 2]| first.place == second.place && first.first_id != second.first_id;
    let split = places.array_windows().find(is_split).map(|[first, second]| {
        Diagnostic::warning(format!("LLVM 22 splits one barrier in two in {kernel}"))
            .at(first.place)
            .because(format!(
                "@{} has {} and @{} has {}, so waves that should meet never do",
                first.name,
                first.ids(),
                second.name,
                second.ids()
            ))
            .remedy("use each barrier either only in kernels or only in functions, or inline the function that uses it")
    });
    let too_many = table.iter().find(|barrier| end(barrier) > LAST_ID + 1).map(|barrier| {
        Diagnostic::warning(format!("{kernel} needs more than the {LAST_ID} named barriers that a work-group has"))
            .at(barrier.place)
            .because(format!("@{} gets {}, and LLVM 22 accepts that in silence", barrier.name, barrier.ids()))
            .remedy("use fewer barriers, or reuse one for phases that do not overlap")
    });
    [shared, split, too_many].into_iter().flatten()
}
