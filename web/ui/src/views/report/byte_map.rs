//! One kernel's frame: drawn against the limit, and listed with the reason for each range.

use wavepass_core::inspect::{FrameBars, Role, Segment};
use wavepass_core::report::{Range, RangeKind, Report, grouped};
use yew::prelude::*;

use crate::app::SharedAnswer;
use crate::names::named;
use crate::selection::{Selection, use_selection};
use crate::widgets::{Bar, Column, table, use_fold, variable_chip};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub answer: SharedAnswer,
    pub kernel: usize,
}

#[component]
pub fn ByteMap(props: &Props) -> Html {
    let selection = use_selection();
    let fold = use_fold(12);
    let Some(report) = &props.answer.outcome.report else { return Html::default() };
    let kernel = &report.kernels[props.kernel];
    let Some(frame) = &kernel.frame else { return Html::default() };
    if frame.ranges.is_empty() {
        return html! { <p class="facts">{"It uses no LDS."}</p> };
    }
    let limit = kernel.processor.lds_limit;
    let FrameBars { whole, magnified, .. } = FrameBars::of(report, frame, limit, selection.selected.as_deref());
    let rows = fold.shown(&frame.ranges).iter().map(|range| row(report, &selection, range));
    let columns = [
        Column::text("Range"),
        Column::number("Offset"),
        Column::number("Size"),
        Column::text("Kind"),
        Column::text("Why"),
    ];
    html! {
        <>
            {scale(limit, frame.excess)}
            <Bar class={classes!("against-limit", magnified.is_some().then_some("thin"))} segments={whole} />
            if let Some((caption, segments)) = magnified {
                <p class="zoom" aria-hidden="true">{caption}</p>
                <Bar class="magnified" {segments} />
            }
            <div class="ranges">
                {table("Ranges", &columns, rows)}
                {fold.button(frame.ranges.len(), "ranges")}
            </div>
        </>
    }
}

/// A bracket over the bytes that the processor allows, and another over those past them.
fn scale(limit: u64, excess: u64) -> Html {
    let bracket = |role, label: String, size| Segment { title: String::new(), ..Segment::new(role, &label, 0, size) };
    let mut segments = vec![bracket(Role::Allowed, format!("limit {}", grouped(limit)), limit)];
    segments.extend((excess > 0).then(|| bracket(Role::Excess, format!("+{}", grouped(excess)), excess)));
    html! { <Bar class="scale" {segments} /> }
}

fn row(report: &Report, selection: &Selection, range: &Range) -> Html {
    let (variable, kind) = (report.variable_in(range), range.kind.label());
    html! {
        <tr class={variable.map(|name| selection.classes(name))}>
            <th scope="row">
                if let Some(name) = variable {
                    {variable_chip(selection, name)}
                } else if let Some(alloca) = report.range_label(range) {
                    <span class="chip alloca">{alloca}</span>
                } else {
                    <span class="quiet">{"–"}</span>
                }
            </th>
            <td class="number">{grouped(range.offset)}</td>
            <td class="number">{if range.kind == RangeKind::Dynamic { "…".to_owned() } else { grouped(range.size) }}</td>
            <td><span class={classes!("badge", format!("kind-{kind}"))} title={meaning(range.kind)}>{kind}</span></td>
            <td class="reason">{named(range.why_with_arrows())}</td>
        </tr>
    }
}

fn meaning(kind: RangeKind) -> &'static str {
    match kind {
        RangeKind::Direct => "The kernel names it",
        RangeKind::Called => "A function that the kernel calls names it",
        RangeKind::Indirect => "Only a call whose target LLVM cannot see may reach it",
        RangeKind::Passenger => "It shares the module struct, and this kernel never touches it",
        RangeKind::Padding => "It aligns what follows",
        RangeKind::Dynamic => "The launch sizes it",
        RangeKind::Reserved => "amdgpu-lds-size covers it, and the kernel names no variable there",
        RangeKind::Alloca => "A private array that -O2 moved to LDS, with a copy for each work-item",
    }
}
