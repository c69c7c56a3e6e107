//! The diagram of which sync scope includes which.

use wavepass_core::report::atomics::ScopeEntry;
use wavepass_core::target::{Scope, ScopeLevel};
use yew::prelude::*;

const WIDTH: i32 = 176;
const HEIGHT: i32 = 26;
const GAP: i32 = 20;
const ARROWHEAD: i32 = 5;

/// A box for each level, widest first, with the `one-as` forms in a second column.
struct Node<'a> {
    entry: &'a ScopeEntry,
    x: i32,
    y: i32,
}

impl<'a> Node<'a> {
    fn of(entry: &'a ScopeEntry) -> Option<Self> {
        let scope = Scope::spelled(entry.name.as_bytes())?;
        let row = ScopeLevel::ALL.iter().position(|&level| level == scope.level)? as i32;
        Some(Self { entry, x: i32::from(scope.one_address_space) * (WIDTH + GAP), y: row * (HEIGHT + GAP) })
    }

    /// To the box below or to the right, if this scope includes it.
    fn arrow_to(&self, other: &Node) -> Option<String> {
        let (x, y, tip) = (self.x, self.y, ARROWHEAD);
        match (other.x - x, other.y - y) {
            _ if !includes(self.entry, other.entry) => None,
            (0, down) if down == HEIGHT + GAP => {
                Some(format!("M{} {}v{GAP}m-{tip} -{tip}l{tip} {tip}l{tip} -{tip}", x + WIDTH / 2, y + HEIGHT))
            }
            (1.., 0) => Some(format!("M{} {}h{GAP}m-{tip} -{tip}l{tip} {tip}l-{tip} {tip}", x + WIDTH, y + HEIGHT / 2)),
            _ => None,
        }
    }

    fn draw(&self, selected: &ScopeEntry) -> Html {
        let entry = self.entry;
        let class =
            classes!("scope", includes(selected, entry).then_some("included"), (entry == selected).then_some("own"));
        let middle = (HEIGHT / 2).to_string();
        html! {
            <g {class} transform={format!("translate({} {})", self.x, self.y)}>
                <rect width={WIDTH.to_string()} height={HEIGHT.to_string()} rx="5" />
                <text x="8" y={middle.clone()}>{entry.title()}</text>
                <text class="id" x={(WIDTH - 8).to_string()} y={middle}>{entry.id}</text>
            </g>
        }
    }
}

fn includes(outer: &ScopeEntry, inner: &ScopeEntry) -> bool {
    outer.includes.as_ref().is_some_and(|ids| ids.contains(&inner.id))
}

/// `selected` is the ID of the selected atomic's scope.
pub fn card(entries: &[ScopeEntry], selected: usize) -> Html {
    let (nodes, selected): (Vec<_>, _) = (entries.iter().filter_map(Node::of).collect(), &entries[selected]);
    let arrows: String = nodes.iter().flat_map(|from| nodes.iter().filter_map(|to| from.arrow_to(to))).collect();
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
                <path d={arrows} />
                {for nodes.iter().map(|node| node.draw(selected))}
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
