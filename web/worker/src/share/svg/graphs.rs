//! The call graph, and which sync scope includes which.

use wavepass_core::report::atomics::ScopeEntry;
use wavepass_core::report::{FunctionKind, count};
use wavepass_core::target::{Scope, ScopeLevel};

use super::Gallery;
use super::canvas::*;
use crate::calls::{Drawing, Subject};

impl Gallery {
    pub(super) fn calls(&self, drawing: &Drawing) -> Canvas {
        let mut canvas = Canvas::default();
        for edge in &drawing.edges {
            match edge.link.to {
                Subject::Variable(_) => canvas.line(&edge.points, QUIET, "1.5 3"),
                Subject::Function(_) if edge.link.assumed => canvas.arrow(&edge.points, WARNING, "6 4"),
                Subject::Function(_) => canvas.arrow(&edge.points, QUIET, "none"),
            }
        }
        for node in &drawing.nodes {
            let (colour, ink) = match node.subject {
                Subject::Variable(index) => (Self::colour(index), INK),
                Subject::Function(index) => match self.report.calls.functions[index].kind {
                    FunctionKind::Kernel => (Colour(INK, INK), PAPER),
                    FunctionKind::Defined => (PLAIN, INK),
                    FunctionKind::Declared => (EMPTY, QUIET),
                    FunctionKind::Pointer => (Colour(PAPER, WARNING), WARNING),
                },
            };
            let (x, y) = node.centre;
            canvas.rectangle((x - node.size.0 / 2.0, y - node.size.1 / 2.0), node.size, colour, 5);
            canvas.text((x - width_of(&node.label) / 2.0, y), &node.label, ink);
        }
        canvas.bottom += LINE_HEIGHT / 2.0;
        canvas.caption("Dark: a kernel. Dashed: an assumed call. Dotted: names the variable.");
        drawing.notice.iter().for_each(|notice| canvas.caption(notice));
        canvas
    }
}

/// The levels go down from the widest, and the `one-as` forms are to the right.
pub fn scopes(entries: &[ScopeEntry]) -> Canvas {
    const BOX: Point = (240.0, 26.0);
    const STEP: Point = (BOX.0 + 24.0, BOX.1 + 24.0);
    let cell = |entry: &ScopeEntry| {
        let scope = Scope::spelled(entry.name.as_bytes())?;
        Some((ScopeLevel::ALL.iter().position(|&level| level == scope.level)?, usize::from(scope.one_address_space)))
    };
    let mut canvas = Canvas::default();
    for (entry, (row, column)) in entries.iter().filter_map(|entry| Some((entry, cell(entry)?))) {
        let (x, y) = (column as f64 * STEP.0, 8.0 + row as f64 * STEP.1);
        let (centre, middle) = (x + BOX.0 / 2.0, y + BOX.1 / 2.0);
        canvas.rectangle((x, y), BOX, if entry.uses > 0 { ACCENT } else { EMPTY }, 5);
        canvas.text((x + 8.0, middle), entry.title(), INK);
        if entry.uses > 0 {
            let uses = count(entry.uses as u64, "use");
            canvas.text((x + BOX.0 - 8.0 - width_of(&uses), middle), &uses, QUIET);
        }
        for included in entry.includes.iter().flatten().filter_map(|&id| cell(entries.get(id)?)) {
            if included == (row + 1, column) {
                canvas.arrow(&[(centre, y + BOX.1), (centre, y + STEP.1)], QUIET, "none");
            } else if included == (row, column + 1) {
                canvas.arrow(&[(x + BOX.0, middle), (x + STEP.0, middle)], QUIET, "none");
            }
        }
    }
    canvas.bottom += LINE_HEIGHT / 2.0;
    canvas.caption("A scope includes all that its arrows lead to.");
    for unknown in entries.iter().filter(|entry| entry.includes.is_none()) {
        canvas.caption(&format!("\"{}\" is no scope of AMDGPU's.", unknown.name));
    }
    canvas
}
