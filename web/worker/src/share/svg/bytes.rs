//! Frames, structs and kernarg segments: a bar to scale, over a table in which even one byte can be read.

use wavepass_core::passes::lower_module_lds::{FieldPlan, StructPlan};
use wavepass_core::report::{Kernel, Range, RangeKind, count, grouped};
use wavepass_names::shorten;

use super::Gallery;
use super::canvas::*;

const BAR_WIDTH: f64 = 720.0;
const BAR_HEIGHT: f64 = 30.0;
/// The rest are drawn as one.
const MOST_ROWS: usize = 100;
const LONGEST_NAME: usize = 44;

#[derive(Clone)]
struct Span {
    offset: u64,
    size: u64,
    name: String,
    note: String,
    colour: Colour,
}

impl Span {
    fn unused(offset: u64, size: u64, name: &str) -> Self {
        Self { offset, size, name: name.into(), note: String::new(), colour: EMPTY }
    }
}

impl Gallery {
    pub(super) fn frame(&self, kernel: &Kernel) -> Option<Canvas> {
        let (report, frame, limit) = (&self.report, kernel.frame.as_ref()?, kernel.processor.lds_limit);
        let span = |range: &Range| {
            let note = format!("{:?}", range.kind).to_lowercase();
            let (name, colour) = match (range.variable, range.alloca) {
                (Some(index), _) => (self.global(&report.variables[index].name), Self::colour(index)),
                (_, Some(index)) => (format!("%{}", report.allocas[index].name), ACCENT),
                _ => return Span::unused(range.offset, range.size, &note),
            };
            Span { offset: range.offset, size: range.size, name, note, colour }
        };
        let spans = joined(frame.ranges.iter().map(span).collect());
        let dynamic = frame.ranges.iter().find(|range| range.kind == RangeKind::Dynamic).map(span);
        let room = match dynamic {
            Some(span) => Span { name: format!("{}: up to {}", span.name, grouped(frame.launch_room)), ..span },
            None => Span::unused(frame.min, 0, &format!("{} free", grouped(frame.launch_room))),
        };

        let mut canvas = Canvas::default();
        let (size, processor, level) = (grouped(frame.min), &kernel.processor.name, report.opt_level);
        canvas.caption(&format!("{size} of {} of LDS on {processor}, at -{level:?}", count(limit, "byte")));
        let top = canvas.bottom;
        bar(&mut canvas, &[&spans[..], &[Span { size: frame.launch_room, ..room }]].concat());
        if frame.excess > 0 {
            let (x, y) = (BAR_WIDTH * limit as f64 / frame.min as f64, canvas.bottom + LINE_HEIGHT / 2.0);
            let words = format!("{} over the limit", count(frame.excess, "byte"));
            canvas.line(&[(x, top), (x, y + LINE_HEIGHT / 2.0)], ERROR, "4 2");
            canvas.text((if x > BAR_WIDTH / 2.0 { x - 6.0 - width_of(&words) } else { x + 6.0 }, y), &words, ERROR);
        } else if frame.min > 0 && frame.min < limit / 3 {
            canvas.caption(&format!("The first {}, magnified", count(frame.min, "byte")));
            bar(&mut canvas, &spans);
        }
        table(&mut canvas, &spans);
        Some(canvas)
    }

    pub(super) fn structure(&self, layout: &StructPlan) -> Canvas {
        let span = |field: &FieldPlan| {
            let Some(index) = field.variable else { return Span::unused(field.offset, field.size, "padding") };
            let name = &self.plan.variables[index].name;
            let colour =
                Self::colour(self.report.variables.iter().position(|each| each.name == *name).unwrap_or(index));
            Span {
                offset: field.offset,
                size: field.size,
                name: self.global(name),
                note: format!("align {}", field.align),
                colour,
            }
        };
        let (shown, rest) = layout.fields.split_at(layout.fields.len().min(MOST_ROWS));
        let rest = rest.iter().map(|field| Span::unused(field.offset, field.size, ""));
        let facts = format!("{} at address {}, align {}", count(layout.size, "byte"), layout.address, layout.align);
        bar_and_table(&facts, shown.iter().map(span).chain(rest).collect())
    }
}

pub fn kernarg(kernel: &Kernel) -> Canvas {
    let (mut spans, mut reached) = (Vec::new(), 0);
    let gap = |from: u64, to: u64| (to > from).then(|| Span::unused(from, to - from, "gap"));
    for arg in &kernel.args {
        spans.extend(gap(reached, arg.offset));
        let (name, note, colour) = match (arg.hidden, arg.name.as_str()) {
            (true, _) => (arg.value_kind.clone(), String::new(), PLAIN),
            (false, "") => ("unnamed".into(), arg.type_name.clone(), ACCENT),
            (false, name) => (format!("%{name}"), arg.type_name.clone(), ACCENT),
        };
        spans.push(Span { offset: arg.offset, size: arg.size, name, note, colour });
        reached = arg.offset.saturating_add(arg.size);
    }
    spans.extend(gap(reached, kernel.kernarg_size));
    bar_and_table(&format!("{}, align {}", count(kernel.kernarg_size, "byte"), kernel.kernarg_align), spans)
}

fn bar_and_table(facts: &str, spans: Vec<Span>) -> Canvas {
    let (mut canvas, spans) = (Canvas::default(), joined(spans));
    canvas.caption(facts);
    bar(&mut canvas, &spans);
    table(&mut canvas, &spans);
    canvas
}

fn joined(mut spans: Vec<Span>) -> Vec<Span> {
    let rest = spans.split_off(spans.len().min(MOST_ROWS));
    let size = rest.iter().fold(0_u64, |sum, span| sum.saturating_add(span.size));
    let name = format!("{} more", rest.len());
    spans.extend(rest.first().map(|first| Span { colour: PLAIN, ..Span::unused(first.offset, size, &name) }));
    spans
}

/// Each span keeps a sliver, however small it is.
fn bar(canvas: &mut Canvas, spans: &[Span]) {
    let sized = || spans.iter().filter(|span| span.size > 0);
    let (total, number) = (sized().map(|span| span.size as f64).sum::<f64>(), sized().count() as f64);
    let sliver = (BAR_WIDTH / 20.0 / number).min(2.0);
    let (mut x, top) = (0.0, canvas.bottom + 4.0);
    for span in sized() {
        let width = sliver + (BAR_WIDTH - sliver * number) * span.size as f64 / total;
        canvas.rectangle((x, top), (width, BAR_HEIGHT), span.colour, 0);
        let (room, tick) = (((width - 8.0) / CHARACTER_WIDTH) as usize, grouped(span.offset));
        if room >= span.name.len().min(5) {
            canvas.text((x + 4.0, top + BAR_HEIGHT / 2.0), &shorten(&span.name, room), INK);
        }
        if room >= tick.len() {
            canvas.line(&[(x, top + BAR_HEIGHT), (x, top + BAR_HEIGHT + 16.0)], QUIET, "none");
            canvas.text((x + 4.0, top + BAR_HEIGHT + LINE_HEIGHT / 2.0), &tick, QUIET);
        }
        x += width;
    }
    canvas.bottom = top + BAR_HEIGHT + LINE_HEIGHT + 4.0;
}

fn table(canvas: &mut Canvas, spans: &[Span]) {
    let cells = |span: &Span| {
        let size = if span.note == "dynamic" { "at launch".into() } else { grouped(span.size) };
        [grouped(span.offset), size, shorten(&span.name, LONGEST_NAME), shorten(&span.note, LONGEST_NAME)]
    };
    let head = (["Offset", "Size", "Name", ""].map(String::from), None);
    let rows: Vec<_> = [head].into_iter().chain(spans.iter().map(|span| (cells(span), Some(span.colour)))).collect();
    let widths = [0, 1, 2].map(|column| rows.iter().map(|row| width_of(&row.0[column])).fold(0.0, f64::max) + 20.0);
    for ([offset, size, name, note], swatch) in &rows {
        let (y, ink) = (canvas.bottom + LINE_HEIGHT / 2.0, if swatch.is_some() { INK } else { QUIET });
        let numbers_end = widths[0] + widths[1] - 20.0;
        canvas.text((widths[0] - 20.0 - width_of(offset), y), offset, ink);
        canvas.text((numbers_end - width_of(size), y), size, ink);
        if let Some(colour) = *swatch {
            canvas.rectangle((numbers_end + 20.0, y - 6.0), (12.0, 12.0), colour, 2);
        }
        canvas.text((numbers_end + 40.0, y), name, ink);
        if !note.is_empty() {
            canvas.text((numbers_end + 40.0 + widths[2], y), note, QUIET);
        }
    }
}
