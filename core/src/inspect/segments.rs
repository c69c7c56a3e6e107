//! Frames, structs and kernarg segments as runs of labelled bytes. The page's bars and the SVG files both draw these.

use crate::passes::lower_module_lds::{FieldPlan, LdsPlan, StructPlan};
use crate::report::{Argument, Frame, RangeKind, Report};
use crate::wording::{bytes, grouped};

/// Past this, segments are too thin to see.
const MOST_SEGMENTS: usize = 128;
/// A frame smaller than this part of the limit is drawn a second time, magnified.
const SMALL_PART: u64 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment {
    pub size: u64,
    pub role: Role,
    /// The LDS variable whose colour it has, without the `@`.
    pub variable: Option<String>,
    pub label: String,
    /// Its offset, as it stands under its left edge.
    pub tick: String,
    /// A few words for a table: its kind, its alignment or its type.
    pub note: String,
    /// All about it, for a tooltip.
    pub title: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Of a frame. Padding has this role wherever it is.
    Range(RangeKind),
    Argument,
    /// A field, a hidden argument, or several segments as one.
    Plain,
    Free,
    /// On a scale: the bytes that the processor allows, and those past them.
    Allowed,
    Excess,
}

const PADDING: Role = Role::Range(RangeKind::Padding);

impl Segment {
    pub fn new(role: Role, label: &str, offset: u64, size: u64) -> Self {
        let (tick, title) = (offset.to_string(), format!("{label}: {} at offset {offset}", bytes(size)));
        Self { size, role, variable: None, label: label.into(), tick, note: String::new(), title }
    }

    /// It is sized at launch.
    pub fn is_dynamic(&self) -> bool {
        self.role == Role::Range(RangeKind::Dynamic)
    }

    /// The same bytes in few enough segments to draw. The last stays apart, as it may stand for free space.
    pub fn joined(segments: &[Self]) -> Vec<Self> {
        let Some((head, [rest @ .., last])) =
            segments.split_at_checked(MOST_SEGMENTS).filter(|(_, tail)| tail.len() > 2)
        else {
            return segments.to_vec();
        };
        let size = rest.iter().fold(0_u64, |sum, segment| sum.saturating_add(segment.size));
        let label = format!("{} more", rest.len());
        let (tick, title) = (rest[0].tick.clone(), format!("{label}, which the table lists"));
        [head, &[Self { tick, title, ..Self::new(Role::Plain, &label, 0, size) }, last.clone()]].concat()
    }
}

/// One kernel's frame against its processor's limit.
pub struct FrameBars {
    /// One for each range.
    pub ranges: Vec<Segment>,
    /// The static ranges, then what is left under the limit.
    pub whole: Vec<Segment>,
    /// A caption and the static ranges alone, if they are a small part of the whole.
    pub magnified: Option<(String, Vec<Segment>)>,
}

impl FrameBars {
    /// All dynamic ranges share what is left, so that takes the look of the `selected` variable's, or else the first's.
    pub fn of(report: &Report, frame: &Frame, limit: u64, selected: Option<&str>) -> Self {
        let mut ranges = Vec::new();
        for range in &frame.ranges {
            let (kind, tick) = (range.kind.label(), grouped(range.offset));
            let label = report.range_label(range).unwrap_or(kind.into());
            let title = format!("{label} at offset {tick}: {}", range.why_with_arrows());
            let (role, variable) = (Role::Range(range.kind), report.variable_in(range).map(String::from));
            let note = if label == kind { String::new() } else { kind.into() };
            ranges.push(Segment { size: range.size, role, variable, label, tick, note, title });
        }
        let (dynamic, fixed): (Vec<_>, Vec<_>) = ranges.iter().cloned().partition(Segment::is_dynamic);
        let chosen = dynamic.iter().find(|segment| selected.is_some() && segment.variable.as_deref() == selected);
        let size = frame.launch_room;
        let room = match chosen.or(dynamic.first()).cloned() {
            Some(segment) => Segment { size, label: format!("{}: up to {}", segment.label, grouped(size)), ..segment },
            None => {
                let label = format!("{} free", grouped(size));
                Segment { tick: grouped(frame.min), title: label.clone(), ..Segment::new(Role::Free, &label, 0, size) }
            }
        };
        let mut whole = fixed.clone();
        whole.extend((size > 0).then_some(room));
        let is_small = frame.min > 0 && frame.min < limit / SMALL_PART;
        Self {
            ranges,
            whole,
            magnified: is_small.then(|| (format!("The first {}, magnified", bytes(frame.min)), fixed)),
        }
    }
}

/// One for each field.
pub fn struct_segments(plan: &LdsPlan, layout: &StructPlan) -> Vec<Segment> {
    let segment = |field: &FieldPlan| match field.variable.map(|index| &plan.variables[index].name) {
        Some(name) => Segment {
            variable: Some(name.clone()),
            note: format!("align {}", field.align),
            ..Segment::new(Role::Plain, &format!("@{name}"), field.offset, field.size)
        },
        None => Segment::new(PADDING, "padding", field.offset, field.size),
    };
    layout.fields.iter().map(segment).collect()
}

/// Arguments that lie in `start..end`, and the gaps between them.
pub fn argument_segments(args: &[Argument], start: u64, end: u64) -> Vec<Segment> {
    let gap = |from, to: u64| Segment::new(PADDING, "gap", from, to.saturating_sub(from));
    let (mut segments, mut reached) = (Vec::new(), start);
    for (index, arg) in args.iter().enumerate() {
        let (role, note) = if arg.hidden { (Role::Plain, "hidden".into()) } else { (Role::Argument, arg.type_label()) };
        let own = Segment::new(role, arg.label(index).trim_start_matches("hidden_"), arg.offset, arg.size);
        segments.extend([gap(reached, arg.offset), Segment { note, ..own }]);
        reached = arg.offset.saturating_add(arg.size);
    }
    segments.push(gap(reached, end));
    segments.retain(|segment| segment.size > 0);
    segments
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_keeps_every_byte_and_the_last_segment() {
        for count in [0, 1, 130, 131, 1000] {
            let all: Vec<_> = (0..count).map(|at| Segment::new(Role::Plain, "x", at, at)).collect();
            let (joined, total) =
                (Segment::joined(&all), |list: &[Segment]| list.iter().map(|each| each.size).sum::<u64>());
            assert_eq!((joined.len(), total(&joined), joined.last()), (all.len().min(130), total(&all), all.last()));
        }
    }
}
