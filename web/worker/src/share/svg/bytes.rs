//! Frames, structs and kernarg segments: a bar to scale, over a table in which even one byte can be read.

use wavepass_core::inspect::{FrameBars, Role, Segment, argument_segments, struct_segments};
use wavepass_core::passes::lower_module_lds::StructPlan;
use wavepass_core::report::{Kernel, RangeKind, bytes, grouped};
use wavepass_names::shorten;

use super::Gallery;
use super::canvas::{Canvas, LINE_HEIGHT, Paint, width_of};
use crate::calls::CHARACTER_WIDTH;
use crate::colours::{ACCENT, ACCENT_FILL, CHROME, ERROR, FAINT_RULE, INK, PAPER, QUIET, RULE};

const BAR_WIDTH: f64 = 720.0;
const BAR_HEIGHT: f64 = 30.0;
const LONGEST_NAME: usize = 44;

impl Gallery {
    pub(super) fn frame(&self, kernel: &Kernel, selected: Option<&str>) -> Option<Canvas> {
        let (frame, limit) = (kernel.frame.as_ref()?, kernel.processor.lds_limit);
        let bars = FrameBars::of(&self.report, frame, limit, selected);
        let mut canvas = Canvas::default();
        let (size, processor, level) = (grouped(frame.min), &kernel.processor.name, self.report.opt_level);
        canvas.caption(&format!("{size} of {} of LDS on {processor}, at -{level:?}", bytes(limit)));
        let top = canvas.bottom;
        self.bar(&mut canvas, &bars.whole);
        if frame.excess > 0 {
            let (x, y) = (BAR_WIDTH * limit as f64 / frame.min as f64, canvas.bottom + LINE_HEIGHT / 2.0);
            let words = format!("{} over the limit", bytes(frame.excess));
            canvas.line(&[(x, top), (x, y + LINE_HEIGHT / 2.0)], ERROR, "4 2");
            canvas.text((if x > BAR_WIDTH / 2.0 { x - 6.0 - width_of(&words) } else { x + 6.0 }, y), &words, ERROR);
        }
        if let Some((caption, segments)) = &bars.magnified {
            canvas.caption(caption);
            self.bar(&mut canvas, segments);
        }
        self.table(&mut canvas, &bars.ranges);
        Some(canvas)
    }

    pub(super) fn structure(&self, layout: &StructPlan) -> Canvas {
        let facts = format!("{} at address {}, align {}", bytes(layout.size), layout.address, layout.align);
        self.bar_and_table(&facts, &struct_segments(&self.plan, layout))
    }

    pub(super) fn kernarg(&self, kernel: &Kernel) -> Canvas {
        let facts = format!("{}, aligned to {}", bytes(kernel.kernarg_size), kernel.kernarg_align);
        self.bar_and_table(&facts, &argument_segments(&kernel.args, 0, kernel.kernarg_size))
    }

    fn bar_and_table(&self, facts: &str, segments: &[Segment]) -> Canvas {
        let mut canvas = Canvas::default();
        canvas.caption(facts);
        self.bar(&mut canvas, segments);
        self.table(&mut canvas, segments);
        canvas
    }

    /// As in frames.css, but with no patterns.
    fn paint(&self, segment: &Segment) -> Paint {
        match (&segment.variable, segment.role) {
            (Some(name), _) => self.variable_paint(name),
            (_, Role::Argument | Role::Range(RangeKind::Alloca)) => (ACCENT_FILL, ACCENT),
            (_, Role::Range(RangeKind::Padding)) => (PAPER, RULE),
            (_, Role::Free) => (CHROME, RULE),
            _ => (FAINT_RULE, RULE),
        }
    }

    /// Each segment keeps a sliver, however small it is.
    fn bar(&self, canvas: &mut Canvas, segments: &[Segment]) {
        let segments = Segment::joined(segments);
        let sized = || segments.iter().filter(|segment| segment.size > 0);
        let (total, number) = (sized().map(|segment| segment.size as f64).sum::<f64>(), sized().count() as f64);
        let sliver = (BAR_WIDTH / 20.0 / number).min(2.0);
        let (mut x, top) = (0.0, canvas.bottom + 4.0);
        for segment in sized() {
            let width = sliver + (BAR_WIDTH - sliver * number) * segment.size as f64 / total;
            canvas.rectangle((x, top), (width, BAR_HEIGHT), self.paint(segment), 0);
            let (room, label) = (((width - 8.0) / CHARACTER_WIDTH) as usize, self.demangled(&segment.label));
            if room >= label.len().min(5) {
                canvas.text((x + 4.0, top + BAR_HEIGHT / 2.0), &shorten(&label, room), INK);
            }
            if room >= segment.tick.len() {
                canvas.line(&[(x, top + BAR_HEIGHT), (x, top + BAR_HEIGHT + 16.0)], QUIET, "none");
                canvas.text((x + 4.0, top + BAR_HEIGHT + LINE_HEIGHT / 2.0), &segment.tick, QUIET);
            }
            x += width;
        }
        canvas.bottom = top + BAR_HEIGHT + LINE_HEIGHT + 4.0;
    }

    fn table(&self, canvas: &mut Canvas, segments: &[Segment]) {
        let segments = Segment::joined(segments);
        let cells = |segment: &Segment| {
            let size = if segment.is_dynamic() { "at launch".into() } else { grouped(segment.size) };
            [
                segment.tick.clone(),
                size,
                shorten(&self.demangled(&segment.label), LONGEST_NAME),
                shorten(&segment.note, LONGEST_NAME),
            ]
        };
        let head = (["Offset", "Size", "Name", ""].map(String::from), None);
        let rows: Vec<_> = [head]
            .into_iter()
            .chain(segments.iter().map(|segment| (cells(segment), Some(self.paint(segment)))))
            .collect();
        let widths = [0, 1, 2].map(|column| rows.iter().map(|row| width_of(&row.0[column])).fold(0.0, f64::max) + 20.0);
        for ([offset, size, name, note], swatch) in &rows {
            let (y, ink) = (canvas.bottom + LINE_HEIGHT / 2.0, if swatch.is_some() { INK } else { QUIET });
            let numbers_end = widths[0] + widths[1] - 20.0;
            canvas.text((widths[0] - 20.0 - width_of(offset), y), offset, ink);
            canvas.text((numbers_end - width_of(size), y), size, ink);
            if let Some(paint) = *swatch {
                canvas.rectangle((numbers_end + 20.0, y - 6.0), (12.0, 12.0), paint, 2);
            }
            canvas.text((numbers_end + 40.0, y), name, ink);
            if !note.is_empty() {
                canvas.text((numbers_end + 40.0 + widths[2], y), note, QUIET);
            }
        }
    }
}
