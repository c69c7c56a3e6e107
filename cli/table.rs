//! A table for a terminal.

const SPACES: &str = "                                                ";
/// A longer cell overflows its column, so that one long name does not widen every row.
const WIDEST: usize = SPACES.len();

pub struct Table {
    /// The text of every cell, row by row.
    text: String,
    /// Each cell's length in bytes, and in characters.
    cells: Vec<(usize, usize)>,
    widths: Vec<usize>,
    numeric: usize,
}

impl Table {
    /// The first `numeric` columns are aligned to the right.
    pub fn new(header: &[&str], numeric: usize) -> Self {
        let mut table = Self { text: String::new(), cells: Vec::new(), widths: vec![0; header.len()], numeric };
        table.row(header);
        table
    }

    pub fn row(&mut self, cells: &[&str]) {
        for (cell, width) in cells.iter().zip(&mut self.widths) {
            let characters = if cell.is_ascii() { cell.len() } else { cell.chars().count() };
            *width = characters.clamp(*width, WIDEST);
            self.text += cell;
            self.cells.push((cell.len(), characters));
        }
    }

    /// A table with no rows is left out.
    pub fn write_to(&self, out: &mut String) {
        let mut rest = self.text.as_str();
        for row in self.cells.chunks(self.widths.len()).filter(|_| self.cells.len() > self.widths.len()) {
            *out += "  ";
            for (column, (&(length, characters), width)) in row.iter().zip(&self.widths).enumerate() {
                let (cell, padding);
                ((cell, rest), padding) = (rest.split_at(length), &SPACES[..width.saturating_sub(characters)]);
                out.extend(if column < self.numeric { ["  ", padding, cell] } else { ["  ", cell, padding] });
            }
            out.truncate(out.trim_end().len());
            out.push('\n');
        }
    }
}
