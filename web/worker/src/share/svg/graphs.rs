//! The call graph, and which sync scope includes which.

use wavepass_core::inspect::{ScopeCell, scope_grid};
use wavepass_core::report::atomics::ScopeEntry;
use wavepass_core::report::{FunctionKind, count};

use super::Gallery;
use super::canvas::{Canvas, LINE_HEIGHT, width_of};
use crate::calls::{Drawing, Point, Subject};
use crate::colours::{ACCENT, ACCENT_FILL, CHROME, INK, PAPER, QUIET, WARNING};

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
            let (paint, ink) = match node.subject {
                Subject::Variable(index) => (self.variable_paint(&self.report.variables[index].name), INK),
                Subject::Function(index) => match self.report.calls.functions[index].kind {
                    FunctionKind::Kernel => ((INK, INK), PAPER),
                    FunctionKind::Defined => ((CHROME, QUIET), INK),
                    FunctionKind::Declared => ((PAPER, QUIET), QUIET),
                    FunctionKind::Pointer => ((PAPER, WARNING), WARNING),
                },
            };
            let (x, y) = node.centre;
            canvas.rectangle((x - node.size.0 / 2.0, y - node.size.1 / 2.0), node.size, paint, 5);
            canvas.text((x - width_of(&node.label) / 2.0, y), &node.label, ink);
        }
        canvas.bottom += LINE_HEIGHT / 2.0;
        canvas.caption("Dark: a kernel. Dashed: an assumed call. Dotted: names the variable.");
        drawing.notice.iter().for_each(|notice| canvas.caption(notice));
        canvas
    }
}

pub fn scopes(entries: &[ScopeEntry]) -> Canvas {
    const BOX: Point = (240.0, 26.0);
    const STEP: Point = (BOX.0 + 24.0, BOX.1 + 24.0);
    let mut canvas = Canvas::default();
    for ScopeCell { entry, row, column, includes_below, includes_right } in scope_grid(entries) {
        let (x, y) = (column as f64 * STEP.0, 8.0 + row as f64 * STEP.1);
        let (centre, middle) = (x + BOX.0 / 2.0, y + BOX.1 / 2.0);
        canvas.rectangle((x, y), BOX, if entry.uses > 0 { (ACCENT_FILL, ACCENT) } else { (PAPER, QUIET) }, 5);
        canvas.text((x + 8.0, middle), entry.title(), INK);
        if entry.uses > 0 {
            let uses = count(entry.uses as u64, "use");
            canvas.text((x + BOX.0 - 8.0 - width_of(&uses), middle), &uses, QUIET);
        }
        if includes_below {
            canvas.arrow(&[(centre, y + BOX.1), (centre, y + STEP.1)], QUIET, "none");
        }
        if includes_right {
            canvas.arrow(&[(x + BOX.0, middle), (x + STEP.0, middle)], QUIET, "none");
        }
    }
    canvas.bottom += LINE_HEIGHT / 2.0;
    canvas.caption("A scope includes all that its arrows lead to.");
    for unknown in entries.iter().filter(|entry| entry.includes.is_none()) {
        canvas.caption(&format!("\"{}\" is no scope of AMDGPU's.", unknown.name));
    }
    canvas
}
