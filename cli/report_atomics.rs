//! The report's atomics as text for a terminal.

use wavepass_core::passes::atomic_expand::Fate;
use wavepass_core::report::atomics::{Atomic, Atomics, Expansion, Grid, Hardware, StepKind, space_name};

/// One section for each function that has an atomic or a fence.
pub fn sections(atomics: &Atomics) -> impl Iterator<Item = String> {
    atomics.instructions.chunk_by(|one, next| one.function == next.function).map(|of_function| {
        let Atomic { function, processor, .. } = &of_function[0];
        let entries: String = of_function.iter().map(|atomic| entry(atomics, atomic)).collect();
        format!("atomics of @{function} on {processor}\n{entries}")
    })
}

fn entry(atomics: &Atomics, atomic: &Atomic) -> String {
    let manner = format!("{}, {} scope", atomic.ordering, atomics.scopes[atomic.scope].title().escape_debug());
    let mut lines = match &atomic.expansion {
        None => vec![format!("fence, {manner}")],
        Some(expansion) => {
            let Expansion { value_type, address_space, fate, .. } = expansion;
            let head =
                format!("{} {value_type}, {}, {manner}: {}", atomic.operation, space_name(*address_space), fate.name());
            [head].into_iter().chain(expansion_lines(expansion, &atomics.grids[expansion.grid])).collect()
        }
    };
    lines.extend(atomic.hardware.iter().flat_map(hardware_lines).chain(atomic.hardware_note.clone()));
    format!("  {}\n", lines.join("\n    "))
}

fn expansion_lines(expansion: &Expansion, grid: &Grid) -> Vec<String> {
    let mut lines: Vec<_> =
        expansion.steps.iter().map(|step| format!("{}. {}", step.action.title(), step.reason)).collect();
    for (index, fix) in expansion.fixes.iter().enumerate() {
        lines.push(if index == 0 {
            format!("Smallest edit, which gives {}:", fix.fate.name())
        } else {
            "Or:".to_owned()
        });
        lines.extend(fix.changes.iter().map(|change| format!("  {}. Assumes: {}", change.summary, change.assumes)));
    }
    if expansion.fate > Fate::Native {
        lines.push(format!("Native as written: {}", where_native(grid)));
    }
    lines
}

/// Each processor on which it is native, with the widest scope at which that holds.
fn where_native(grid: &Grid) -> String {
    let places = grid.rows.iter().filter_map(|row| {
        let widest = row.cells.iter().position(|cell| cell.fate == Fate::Native)?;
        let limit =
            if widest == 0 { String::new() } else { format!(" up to {} scope", row.cells[widest].scope.name()) };
        Some(format!("{}{limit}", row.processor))
    });
    Some(places.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty()).unwrap_or_else(|| "nowhere".to_owned())
}

fn hardware_lines(hardware: &Hardware) -> Vec<String> {
    let steps = hardware.sequence.iter().map(|step| {
        let subject = if step.kind == StepKind::Access { format!("<{}> ", hardware.subject) } else { String::new() };
        format!("  {:<11} {subject}{}", step.kind.name(), step.text).trim_end().to_owned()
    });
    [format!("The {} in hardware: {}", hardware.subject, hardware.summary())].into_iter().chain(steps).collect()
}
