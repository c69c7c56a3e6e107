//! The views that draw the report: what `llc` would make of the input.

mod allocas;
mod args;
mod barriers;
mod byte_map;
mod calls;
mod frames;
mod graph_frame;
mod kernel_list;
mod strategies;

pub use args::ArgsView;
pub use calls::CallsView;
pub use frames::FramesView;
pub use strategies::StrategiesView;
use wavepass_core::report::{Kernel, Report};
use yew::prelude::*;

use super::{ViewProps, empty};
use crate::names::named;

impl ViewProps {
    fn report(&self) -> Result<&Report, Html> {
        self.answer.outcome.report.as_ref().ok_or_else(|| empty("This module is not for an AMD GPU."))
    }

    fn report_with_kernels(&self) -> Result<&Report, Html> {
        match self.report()? {
            report if report.kernels.is_empty() => {
                Err(empty("This module has no kernels. A kernel is a function defined as amdgpu_kernel."))
            }
            report => Ok(report),
        }
    }

    /// The top of a kernel's card, with `summary` at the far end.
    fn kernel_head(&self, report: &Report, kernel: &Kernel, summary: Html) -> Html {
        html! {
            <header>
                <h3>{named(report.kernel_label(kernel))}</h3>
                if self.answer.span(kernel.place).is_some() {
                    <span class="quiet">{"line "}{self.line_link(kernel.place)}</span>
                }
                <p class="summary">{summary}</p>
            </header>
        }
    }
}
