//! Cuts an outcome down to what one view draws, as the page decodes it again on every key.

use serde::{Deserialize, Serialize};

use crate::Outcome;
use crate::report::Report;

/// A bulky part of an [`Outcome`]. Messages, steps, names and each kernel's figures are in every one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    /// None of the bulky ones.
    Summary,
    /// The text in [`Outcome::after`], which is otherwise empty.
    Output,
    LdsPlans,
    /// Each frame's ranges, and the allocas.
    Ranges,
    Arguments,
    /// The call graph's edges, and each variable's users.
    Calls,
    Atomics,
    Timeline,
}

impl Part {
    /// The timeline needs the printer too, as its last step.
    pub(crate) fn needs_printer(self) -> bool {
        matches!(self, Self::Output | Self::Timeline)
    }
}

impl Outcome {
    pub fn holds(&self, part: Part) -> bool {
        part == Part::Summary || self.only.is_none_or(|only| only == part)
    }

    pub(crate) fn keep_only(&mut self, part: Part) {
        self.only = Some(part);
        // The trace has these as decisions.
        self.plans = Default::default();
        if part != Part::Output {
            self.after.iter_mut().for_each(String::clear);
        }
        if part != Part::LdsPlans {
            self.lds_plans.clear();
        }
        if part != Part::Timeline {
            self.trace.iter_mut().for_each(|trace| trace.timeline.clear());
        }
        for side in self.comparison.iter_mut().flat_map(|comparison| [&mut comparison.legacy, &mut comparison.new]) {
            side.trace.steps.clear();
            side.trace.timeline.clear();
        }
        self.report.iter_mut().for_each(|report| keep_only(report, part));
    }
}

fn keep_only(report: &mut Report, part: Part) {
    report.lds_plan = None;
    if part != Part::Ranges {
        report.kernels.iter_mut().flat_map(|kernel| &mut kernel.frame).for_each(|frame| frame.ranges.clear());
        report.allocas.clear();
    }
    if part != Part::Arguments {
        report.kernels.iter_mut().for_each(|kernel| kernel.args.clear());
    }
    if part != Part::Calls {
        report.calls.edges.clear();
        report.variables.iter_mut().for_each(|variable| variable.users.clear());
    }
    if part != Part::Atomics {
        report.atomics = Default::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::OptLevel;
    use crate::{Request, Settings};

    const SOURCE: &str = r#"
        target triple = "amdgcn-amd-amdhsa"
        @v = addrspace(3) global [99999 x i8] poison
        define void @f() {
          store atomic i32 0, ptr addrspace(3) @v monotonic, align 4
          ret void
        }
        define amdgpu_kernel void @k(i32 %n) {
          call void @f()
          ret void
        }"#;

    const BULKY: [Part; 7] =
        [Part::Output, Part::LdsPlans, Part::Ranges, Part::Arguments, Part::Calls, Part::Atomics, Part::Timeline];

    fn run(only: Option<Part>) -> Outcome {
        let settings = Settings { passes: "amdgpu-lower-module-lds".into(), ..Settings::default() };
        let report = Some(OptLevel::O2);
        crate::run(&Request { source: SOURCE.into(), settings, report, trace: true, only, ..Request::default() })
    }

    fn content(outcome: &Outcome, part: Part) -> String {
        let report = outcome.report.as_ref().unwrap();
        match part {
            Part::Summary => format!("{:?} {:?}", report.kernels[0].lds_size, Vec::from_iter(outcome.messages())),
            Part::Output => format!("{:?}", outcome.after),
            Part::LdsPlans => format!("{:?}", outcome.lds_plans),
            Part::Ranges => format!("{:?}", report.kernels[0].frame.as_ref().unwrap().ranges),
            Part::Arguments => format!("{:?}", report.kernels[0].args),
            Part::Calls => format!("{:?} {:?}", report.calls, report.variables),
            Part::Atomics => format!("{:?}", report.atomics),
            Part::Timeline => format!("{:?}", outcome.trace.as_ref().unwrap().timeline),
        }
    }

    #[test]
    fn a_part_comes_whole_with_the_summary_and_without_the_others() {
        let whole = run(None);
        assert!(whole.has_errors());
        for asked in BULKY {
            let cut = run(Some(asked));
            for part in BULKY.into_iter().chain([Part::Summary]) {
                let is_wanted = part == asked || part == Part::Summary;
                assert_eq!(content(&cut, part) == content(&whole, part), is_wanted, "{part:?} in {asked:?}");
                assert_eq!((cut.holds(part), whole.holds(part)), (is_wanted, true));
            }
        }
    }
}
