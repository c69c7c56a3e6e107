//! The tabs of the result. A new one takes a file here and a variant of [`View`].

mod atomics;
mod changes;
mod compare;
mod decisions;
mod diff;
mod kernel_ids;
mod lds;
mod manager;
mod output;
mod pinned;
mod report;
mod struct_card;

use wavepass_core::link::VIEWS;
use wavepass_core::passes::lower_module_lds::LdsPlan;
use wavepass_core::{Part, Place, Request};
use wavepass_worker::Span;
use yew::prelude::*;

use crate::app::SharedAnswer;
use crate::bridge::TextChange;
use crate::focus::Focus;

/// In the order of [`VIEWS`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    Frames,
    Strategies,
    Lds,
    KernelIds,
    Calls,
    Args,
    Atomics,
    Diff,
    Decisions,
    Manager,
    Compare,
    Pinned,
    Output,
}

impl View {
    /// In the order of the tabs. The page opens on the first.
    pub const ALL: [Self; VIEWS.len()] = [
        Self::Frames,
        Self::Strategies,
        Self::Lds,
        Self::KernelIds,
        Self::Calls,
        Self::Args,
        Self::Atomics,
        Self::Diff,
        Self::Decisions,
        Self::Manager,
        Self::Compare,
        Self::Pinned,
        Self::Output,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Frames => "Frames",
            Self::Strategies => "Strategies",
            Self::Calls => "Calls",
            Self::Args => "Args",
            Self::Atomics => "Atomics",
            Self::Lds => "LDS",
            Self::KernelIds => "Kernel IDs",
            Self::Diff => "Diff",
            Self::Decisions => "Decisions",
            Self::Manager => "Manager",
            Self::Compare => "Compare",
            Self::Pinned => "Pinned",
            Self::Output => "Output",
        }
    }

    /// What links call it.
    pub fn name(self) -> &'static str {
        VIEWS[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|view| view.name() == name)
    }

    /// The one bulky part of an outcome that it draws.
    fn part(self) -> Part {
        match self {
            Self::Frames => Part::Ranges,
            Self::Lds | Self::KernelIds => Part::LdsPlans,
            Self::Calls => Part::Calls,
            Self::Args => Part::Arguments,
            Self::Atomics => Part::Atomics,
            Self::Manager => Part::Timeline,
            Self::Pinned | Self::Output => Part::Output,
            Self::Strategies | Self::Diff | Self::Decisions | Self::Compare => Part::Summary,
        }
    }

    /// Asks for what this view draws, beyond what every answer holds. Until that arrives, it is given the last answer.
    pub fn ask(self, focus: &Focus, request: &mut Request) {
        request.only = Some(self.part());
        request.snapshot = (self == Self::Diff).then(|| focus.snapshot());
        request.skip_strategies = self != Self::Strategies;
        request.plans |= self == Self::Decisions;
        request.compare = (self == Self::Compare).then(|| focus.filter.clone());
    }

    /// Whether it shows the step that is selected in the pass list.
    pub fn follows_steps(self) -> bool {
        matches!(self, Self::Diff | Self::Decisions | Self::Manager)
    }

    /// Whether it has something to show of a run in which a pass failed.
    pub fn shows_failed_runs(self) -> bool {
        self.follows_steps() || self == Self::Compare
    }

    /// These stand last among the tabs, in a row of their own.
    pub fn is_about_the_run(self) -> bool {
        self.shows_failed_runs() || matches!(self, Self::Pinned | Self::Output)
    }

    pub fn render(self, props: ViewProps) -> Html {
        match self {
            _ if !props.answer.outcome.holds(self.part()) => props.awaited(),
            Self::Frames => html! { <report::FramesView ..props /> },
            Self::Strategies => html! { <report::StrategiesView ..props /> },
            Self::Calls => html! { <report::CallsView ..props /> },
            Self::Args => html! { <report::ArgsView ..props /> },
            Self::Atomics => html! { <atomics::AtomicsView ..props /> },
            Self::Lds => html! { <lds::LdsView ..props /> },
            Self::KernelIds => html! { <kernel_ids::KernelIdsView ..props /> },
            Self::Diff => html! { <diff::DiffView ..props /> },
            Self::Decisions => html! { <decisions::DecisionsView ..props /> },
            Self::Manager => html! { <manager::ManagerView ..props /> },
            Self::Compare => html! { <compare::CompareView ..props /> },
            Self::Pinned => html! { <pinned::PinnedView ..props /> },
            Self::Output => html! { <output::OutputView ..props /> },
        }
    }
}

#[derive(PartialEq, Properties)]
pub struct ViewProps {
    pub answer: SharedAnswer,
    pub focus: Focus,
    /// `None` while the answer is stale.
    pub on_jump: Option<Callback<Span>>,
    pub on_edit: Callback<Vec<TextChange>>,
}

impl ViewProps {
    /// The plan of the run that lowered the module, or what to show when there is none.
    fn lds_plan(&self) -> Result<&LdsPlan, Html> {
        let plans = &self.answer.outcome.lds_plans;
        plans.iter().find(|plan| !plan.already_lowered && !plan.variables.is_empty()).ok_or_else(|| {
            empty(if plans.is_empty() {
                "This pipeline does not run amdgpu-lower-module-lds."
            } else if plans.iter().any(|plan| plan.already_lowered) {
                "This module is already lowered: every LDS variable has an absolute address, so the pass left it alone."
            } else {
                "This module has no LDS to lower. An LDS variable is a global in addrspace(3)."
            })
        })
    }

    /// What to show while the answer lacks what this view asks for.
    fn awaited(&self) -> Html {
        match self.on_jump {
            Some(_) => Html::default(),
            None => empty("This view is worked out on demand. It will appear once the error is fixed."),
        }
    }

    /// A line number that jumps to this place in the input.
    fn line_link(&self, place: Option<Place>) -> Html {
        let Some(span) = self.answer.span(place) else { return Html::default() };
        let onclick = self.on_jump.as_ref().map(|on_jump| on_jump.reform(move |_| span));
        html! {
            <button class="link" aria-label={format!("Go to line {}", span.line)} disabled={onclick.is_none()} {onclick}>
                {span.line}
            </button>
        }
    }
}

fn empty(text: &'static str) -> Html {
    html! { <p class="empty">{text}</p> }
}
