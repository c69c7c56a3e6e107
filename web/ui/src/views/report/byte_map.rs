//! One kernel's frame: drawn against the limit, and listed with the reason for each range.

use wavepass_core::report::{Frame, Range, RangeKind, Report, grouped};
use yew::prelude::*;

use super::bytes;
use crate::app::SharedAnswer;
use crate::names::named;
use crate::selection::{Selection, use_selection};
use crate::widgets::{Bar, Column, Segment, table, use_fold, variable_chip};

/// A frame smaller than this part of the limit is drawn a second time, magnified.
const SMALL_PART: u64 = 3;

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
    let map = Map { report, selection: &selection };
    let limit = kernel.processor.lds_limit;
    let fixed = frame.ranges.iter().filter(|range| range.kind != RangeKind::Dynamic);
    let fixed: Vec<_> = fixed.map(|range| map.segment(range)).collect();
    let whole: Vec<_> = fixed.iter().cloned().chain(map.room(frame)).collect();
    let magnify = frame.min > 0 && frame.min < limit / SMALL_PART;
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
            <Bar class={classes!("against-limit", magnify.then_some("thin"))} segments={whole} />
            if magnify {
                <p class="zoom" aria-hidden="true">{format!("The first {}, magnified", bytes(frame.min))}</p>
                <Bar class="magnified" segments={fixed} />
            }
            <div class="ranges">
                {table("Ranges", &columns, fold.shown(&frame.ranges).iter().map(|range| map.row(range)))}
                {fold.button(frame.ranges.len(), "ranges")}
            </div>
        </>
    }
}

/// A bracket over the bytes that the processor allows, and another over those past them.
fn scale(limit: u64, excess: u64) -> Html {
    let bracket = |size, label, class| Segment { size, label, class: classes!(class), ..Segment::default() };
    let mut segments = vec![bracket(limit, format!("limit {}", grouped(limit)), "allowed")];
    segments.extend((excess > 0).then(|| bracket(excess, format!("+{}", grouped(excess)), "excess")));
    html! { <Bar class="scale" {segments} /> }
}

struct Map<'a> {
    report: &'a Report,
    selection: &'a Selection,
}

impl Map<'_> {
    fn name(&self, range: &Range) -> Option<&str> {
        range.variable.map(|index| self.report.variables[index].name.as_str())
    }

    fn alloca(&self, range: &Range) -> Option<String> {
        range.alloca.map(|index| format!("%{}", self.report.allocas[index].name))
    }

    fn segment(&self, range: &Range) -> Segment {
        let (name, (kind, _)) = (self.name(range), describe(range.kind));
        let label = name.map(|name| format!("@{name}")).or(self.alloca(range)).unwrap_or(kind.to_owned());
        Segment {
            size: range.size,
            title: format!("{label} at offset {}: {}", grouped(range.offset), why(range)),
            label,
            tick: grouped(range.offset),
            class: classes!(kind, name.map_or(classes!("plain"), |name| self.selection.classes(name))),
            onclick: name.map(|name| self.selection.toggle(name)),
        }
    }

    /// What is left under the limit. All dynamic ranges share it, so it takes the look of one.
    fn room(&self, frame: &Frame) -> Option<Segment> {
        let dynamic = || frame.ranges.iter().filter(|range| range.kind == RangeKind::Dynamic);
        let selected = dynamic().find(|range| self.name(range).is_some_and(|name| self.selection.is_selected(name)));
        let size = frame.launch_room;
        let segment = match selected.or(dynamic().next()).map(|range| self.segment(range)) {
            Some(segment) => Segment { size, label: format!("{}: up to {}", segment.label, grouped(size)), ..segment },
            None => {
                let (label, tick) = (format!("{} free", grouped(size)), grouped(frame.min));
                Segment { size, title: label.clone(), label, tick, class: classes!("free"), onclick: None }
            }
        };
        (size > 0).then_some(segment)
    }

    fn row(&self, range: &Range) -> Html {
        let (name, (kind, meaning)) = (self.name(range), describe(range.kind));
        html! {
            <tr class={name.map(|name| self.selection.classes(name))}>
                <th scope="row">
                    if let Some(name) = name {
                        {variable_chip(self.selection, name)}
                    } else if let Some(alloca) = self.alloca(range) {
                        <span class="chip alloca">{alloca}</span>
                    } else {
                        <span class="quiet">{"–"}</span>
                    }
                </th>
                <td class="number">{grouped(range.offset)}</td>
                <td class="number">{if range.kind == RangeKind::Dynamic { "…".to_owned() } else { grouped(range.size) }}</td>
                <td><span class={classes!("badge", format!("kind-{kind}"))} title={meaning}>{kind}</span></td>
                <td class="reason">{named(why(range))}</td>
            </tr>
        }
    }
}

fn why(range: &Range) -> String {
    range.why.replace(" -> ", " → ")
}

/// A kind's name, which is also its CSS class, and its meaning.
fn describe(kind: RangeKind) -> (&'static str, &'static str) {
    match kind {
        RangeKind::Direct => ("direct", "The kernel names it"),
        RangeKind::Called => ("called", "A function that the kernel calls names it"),
        RangeKind::Indirect => ("indirect", "Only a call whose target LLVM cannot see may reach it"),
        RangeKind::Passenger => ("passenger", "It shares the module struct, and this kernel never touches it"),
        RangeKind::Padding => ("padding", "It aligns what follows"),
        RangeKind::Dynamic => ("dynamic", "The launch sizes it"),
        RangeKind::Reserved => ("reserved", "amdgpu-lds-size covers it, and the kernel names no variable there"),
        RangeKind::Alloca => ("alloca", "A private array that -O2 moved to LDS, with a copy for each work-item"),
    }
}
