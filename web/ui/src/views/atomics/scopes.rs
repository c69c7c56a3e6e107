//! The diagram of which sync scope includes which.

use wavepass_core::inspect::{ScopeCell, scope_grid};
use wavepass_core::report::atomics::ScopeEntry;
use wavepass_core::target::ScopeLevel;
use yew::prelude::*;

const WIDTH: i32 = 176;
const HEIGHT: i32 = 26;
const GAP: i32 = 20;
const ARROWHEAD: i32 = 5;

fn corner(cell: &ScopeCell) -> (i32, i32) {
    (cell.column as i32 * (WIDTH + GAP), cell.row as i32 * (HEIGHT + GAP))
}

/// As part of an SVG path.
fn arrows_from(cell: &ScopeCell) -> String {
    let ((x, y), tip, mut path) = (corner(cell), ARROWHEAD, String::new());
    if cell.includes_below {
        path += &format!("M{} {}v{GAP}m-{tip} -{tip}l{tip} {tip}l{tip} -{tip}", x + WIDTH / 2, y + HEIGHT);
    }
    if cell.includes_right {
        path += &format!("M{} {}h{GAP}m-{tip} -{tip}l{tip} {tip}l-{tip} {tip}", x + WIDTH, y + HEIGHT / 2);
    }
    path
}

fn scope_box(cell: &ScopeCell, selected: &ScopeEntry) -> Html {
    let (entry, (x, y), middle) = (cell.entry, corner(cell), (HEIGHT / 2).to_string());
    let class =
        classes!("scope", includes(selected, entry).then_some("included"), (entry == selected).then_some("own"));
    html! {
        <g {class} transform={format!("translate({x} {y})")}>
            <rect width={WIDTH.to_string()} height={HEIGHT.to_string()} rx="5" />
            <text x="8" y={middle.clone()}>{entry.title()}</text>
            <text class="id" x={(WIDTH - 8).to_string()} y={middle}>{entry.id}</text>
        </g>
    }
}

fn includes(outer: &ScopeEntry, inner: &ScopeEntry) -> bool {
    outer.includes.as_ref().is_some_and(|ids| ids.contains(&inner.id))
}

/// `selected` is the ID of the selected atomic's scope.
pub fn card(entries: &[ScopeEntry], selected: usize) -> Html {
    let (cells, selected) = (scope_grid(entries), &entries[selected]);
    let included: Vec<_> = entries.iter().filter(|&entry| includes(selected, entry)).map(ScopeEntry::title).collect();
    let label = match included.is_empty() {
        true => format!("Sync scopes. AMDGPU does not know {}", selected.title()),
        false => format!("Sync scopes. {} includes {}", selected.title(), included.join(", ")),
    };
    let height = ScopeLevel::ALL.len() as i32 * (HEIGHT + GAP) - GAP;
    html! {
        <section class="card scopes" aria-label="Sync scopes">
            <h3>{"Sync scopes"}</h3>
            <svg role="img" aria-label={label} viewBox={format!("-2 -2 {} {}", 2 * WIDTH + GAP + 4, height + 4)}>
                <path d={cells.iter().map(arrows_from).collect::<String>()} />
                {for cells.iter().map(|cell| scope_box(cell, selected))}
            </svg>
            <p class="facts">
                {"A scope includes all that its arrows lead to. Those that the selected atomic's scope includes have solid boxes. \
                  A one-as scope orders one address space, so it includes none that spans them. \
                  The numbers are this module's IDs."}
            </p>
            for unknown in entries.iter().filter(|entry| entry.includes.is_none()) {
                <p class="unknown">
                    <code>{&unknown.name}</code>
                    {format!(" (ID {}) is no scope of AMDGPU's, so nothing says what it includes.", unknown.id)}
                </p>
            }
        </section>
    }
}
