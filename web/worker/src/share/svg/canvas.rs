//! Shapes and text. All text is monospaced, so its width is known without a font.

use wavepass_names::shorten;

use crate::calls::{CHARACTER_WIDTH, Point};
use crate::colours::{INK, PAPER, QUIET};

pub const LINE_HEIGHT: f64 = 22.0;
const MARGIN: f64 = 16.0;
const LONGEST_LINE: usize = 110;

/// The fill and the edge.
pub type Paint = (&'static str, &'static str);

/// For XML's or HTML's text and quoted attributes. XML has no way to write a control character.
pub fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(|character: char| character.is_control() || matches!(character, '\u{FFFE}' | '\u{FFFF}'), "\u{FFFD}")
}

pub fn width_of(text: &str) -> f64 {
    text.chars().count() as f64 * CHARACTER_WIDTH
}

/// It grows to hold what is drawn. The title goes above the origin.
#[derive(Default)]
pub struct Canvas {
    shapes: String,
    width: f64,
    pub bottom: f64,
}

impl Canvas {
    fn reach(&mut self, (x, y): Point) {
        (self.width, self.bottom) = (self.width.max(x), self.bottom.max(y));
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, (fill, edge): Paint, radius: u32) {
        self.reach((x + width, y + height));
        self.shapes += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" rx=\"{radius}\" fill=\"{fill}\" stroke=\"{edge}\"/>\n"
        );
    }

    /// It starts at `x`, and `y` is its middle.
    pub fn text(&mut self, (x, y): Point, text: &str, colour: &str) {
        self.reach((x + width_of(text), y + LINE_HEIGHT / 2.0));
        self.shapes += &format!("<text x=\"{x:.1}\" y=\"{:.1}\" fill=\"{colour}\">{}</text>\n", y + 4.5, escape(text));
    }

    /// Quiet text under all that is drawn.
    pub fn caption(&mut self, text: &str) {
        self.text((0.0, self.bottom + LINE_HEIGHT / 2.0), &shorten(text, LONGEST_LINE), QUIET);
    }

    /// `dashes` is as SVG spells it, or `none`.
    pub fn line(&mut self, points: &[Point], colour: &str, dashes: &str) {
        points.iter().for_each(|&point| self.reach(point));
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        self.shapes += &format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"1.3\" stroke-dasharray=\"{dashes}\"/>\n",
            points.join(" ")
        );
    }

    pub fn arrow(&mut self, points: &[Point], colour: &str, dashes: &str) {
        self.line(points, colour, dashes);
        let [.., from, (x, y)] = *points else { return };
        let angle = (y - from.1).atan2(x - from.0).to_degrees();
        self.shapes += &format!(
            "<path d=\"M0 0l-7-3.5v7z\" transform=\"translate({x:.1} {y:.1}) rotate({angle:.0})\" fill=\"{colour}\"/>\n"
        );
    }

    pub fn finish(self, title: &str) -> String {
        let title = shorten(title, LONGEST_LINE);
        let (width, height) =
            (self.width.max(width_of(&title)) + 2.0 * MARGIN, self.bottom + LINE_HEIGHT + 2.0 * MARGIN);
        let (title, top) = (escape(&title), MARGIN + LINE_HEIGHT);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" viewBox=\"0 0 {width:.0} {height:.0}\" \
             role=\"img\" font-family=\"Menlo, Consolas, 'DejaVu Sans Mono', monospace\" font-size=\"12.5\">\n\
             <title>{title}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"{PAPER}\"/>\n\
             <g transform=\"translate({MARGIN} {top})\">\n<text y=\"-7\" fill=\"{INK}\" font-weight=\"bold\">{title}</text>\n\
             {}</g>\n</svg>\n",
            self.shapes
        )
    }
}
