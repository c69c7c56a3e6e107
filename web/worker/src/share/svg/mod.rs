//! The views' diagrams as SVG files that stand alone: no style sheet, no script, and colours that any program reads.

mod bytes;
mod canvas;
mod graphs;

use serde::{Deserialize, Serialize};
use wavepass_core::Outcome;
use wavepass_core::link::Setup;
use wavepass_core::passes::lower_module_lds::LdsPlan;
use wavepass_core::report::{Kernel, Report};
use wavepass_names::{Name, Names};

use crate::calls;
use crate::colours::{VARIABLES, VariableColours, variable_colours};
use canvas::Paint;
pub use canvas::escape;

/// A number is an index into the report's kernels, or the plan's structs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Diagram {
    Frame(usize),
    Struct(usize),
    Kernarg(usize),
    Calls,
    Scopes,
}

/// What the diagrams of one run are drawn from.
pub struct Gallery {
    report: Report,
    plan: LdsPlan,
    names: Names,
    colours: VariableColours,
}

impl Gallery {
    /// `outcome` is the setup's.
    pub fn of(setup: &Setup, outcome: Outcome) -> Self {
        Self {
            colours: variable_colours(&outcome),
            report: outcome.report.unwrap_or_default(),
            plan: outcome.lds_plans.into_iter().find(|plan| !plan.structs.is_empty()).unwrap_or_default(),
            names: Names::in_ir(&[setup.source.as_bytes()], &Names::default()),
        }
    }

    pub fn list(&self) -> Vec<(Diagram, String)> {
        let report = &self.report;
        let kernels = |has: fn(&Kernel) -> bool| (0..report.kernels.len()).filter(move |&at| has(&report.kernels[at]));
        let frames = kernels(|kernel| kernel.frame.as_ref().is_some_and(|frame| !frame.ranges.is_empty()));
        let all = (frames.map(Diagram::Frame))
            .chain((0..self.plan.structs.len()).map(Diagram::Struct))
            .chain(kernels(|kernel| kernel.kernarg_size > 0).map(Diagram::Kernarg))
            .chain((!report.calls.functions.is_empty()).then_some(Diagram::Calls))
            .chain((!report.atomics.instructions.is_empty()).then_some(Diagram::Scopes));
        all.filter_map(|diagram| Some((diagram, self.title(diagram)?))).collect()
    }

    fn title(&self, diagram: Diagram) -> Option<String> {
        let report = &self.report;
        let kernel = |at: usize| Some(self.demangled(&report.kernel_label(report.kernels.get(at)?)));
        Some(match diagram {
            Diagram::Frame(at) => format!("Frame of {}", kernel(at)?),
            Diagram::Struct(at) => format!("Struct @{}", self.demangled(&self.plan.structs.get(at)?.name)),
            Diagram::Kernarg(at) => format!("Kernarg segment of {}", kernel(at)?),
            Diagram::Calls => "Call graph".into(),
            Diagram::Scopes => "Sync scopes".into(),
        })
    }

    /// `focus` is the selected variable. A call graph that is too large to draw whole keeps the paths to it.
    pub fn draw(&self, diagram: Diagram, focus: Option<String>) -> Option<String> {
        let title = self.title(diagram)?;
        let canvas = match diagram {
            Diagram::Frame(at) => self.frame(&self.report.kernels[at], focus.as_deref())?,
            Diagram::Struct(at) => self.structure(&self.plan.structs[at]),
            Diagram::Kernarg(at) => self.kernarg(&self.report.kernels[at]),
            Diagram::Calls => self.calls(&calls::draw(&self.report, &calls::Question { focus }, &self.names)),
            Diagram::Scopes => graphs::scopes(&self.report.atomics.scopes),
        };
        Some(canvas.finish(&title))
    }

    fn demangled(&self, text: &str) -> String {
        self.names.replace(text, Name::short)
    }

    fn variable_paint(&self, name: &str) -> Paint {
        VARIABLES[self.colours[name]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gallery(source: &str) -> Gallery {
        let setup = Setup::new(source);
        Gallery::of(&setup, wavepass_core::shrink::survey(&setup))
    }

    #[test]
    fn arguments_have_the_labels_of_the_page() {
        let gallery = gallery("define amdgpu_kernel void @k(i8 %n, ptr addrspace(4) byref(i64)) { ret void }");
        let svg = gallery.draw(Diagram::Kernarg(0), None).unwrap();
        assert!([">%n<", ">gap<", ">arg 1<", ">byref(i64)<"].iter().all(|label| svg.contains(label)), "{svg}");
    }

    #[test]
    fn every_listed_diagram_is_drawn_with_its_names_as_text() {
        let gallery = gallery(
            "@\"<b>&\" = addrspace(3) global i32 poison\n\
             define amdgpu_kernel void @\"</svg>\"(i8 %\"<i>\\01\\EF\\BF\\BF\") {\n  store i32 0, ptr addrspace(3) @\"<b>&\"\n  \
             fence syncscope(\"<u>\") release\n  ret void\n}\n",
        );
        let listed: Vec<_> = gallery.list().into_iter().map(|(diagram, _)| diagram).collect();
        assert_eq!(
            listed,
            [Diagram::Frame(0), Diagram::Struct(0), Diagram::Kernarg(0), Diagram::Calls, Diagram::Scopes]
        );
        for (diagram, name) in listed.into_iter().zip(["b", "b", "i", "b", "u"]) {
            let svg = gallery.draw(diagram, None).unwrap();
            assert!(svg.contains(&format!("&lt;{name}&gt;")) && !svg.contains(&format!("<{name}>")), "{svg}");
            assert!(svg.matches("</svg>").count() == 1 && !svg.contains(['\u{1}', '\u{FFFF}']));
        }
        assert_eq!(gallery.draw(Diagram::Frame(1), None), None);
    }
}
