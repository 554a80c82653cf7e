//! A drawing in text with a line of characters between each two rows, as `solve` prints a board or as people type one
//! with `+`, `-` and `|`.

use itertools::Itertools;

use crate::base::text::{Source, width};
use crate::geometry::GridBuilder;
use crate::{Cell, Error, Grid};

/// The characters of a drawing by their columns on the screen, each with its place in the source.
pub(super) struct Canvas {
    source: Source,
    lines: Vec<Vec<(char, usize)>>,
    /// The columns from one cell to the next.
    pitch: usize,
    /// Whether it has lines and columns for the outer sides of the cells.
    is_framed: bool,
}

fn is_stroke(mark: char) -> bool {
    ('─'..='╿').contains(&mark) && !"╱╲".contains(mark)
}

impl Canvas {
    /// `None` unless the text has that shape for this grid. A title and clues outside a frame are passed over.
    pub fn of(source: &Source, grid: &Grid) -> Option<Self> {
        let on_screen = |line: &str| {
            let start = source.span_of(line).bytes.start;
            let wide = |(offset, mark): (usize, char)| {
                [(mark, start + offset), (' ', start + offset)].into_iter().take(width(mark.encode_utf8(&mut [0; 4])))
            };
            line.trim_end().char_indices().flat_map(wide).collect_vec()
        };
        let text = source.text();
        if !text.contains(|mark| is_stroke(mark) || "|+".contains(mark)) || text.trim_start().starts_with(['[', '{']) {
            return None;
        }
        let mut lines = text.trim_end().lines().map(on_screen).collect_vec();
        let framed = 2 * grid.rows() + 1;
        let has = |line: &[(char, usize)], wanted: fn(char) -> bool| line.iter().position(|&(mark, _)| wanted(mark));
        let top =
            lines.iter().position(|line| has(line, |mark| is_stroke(mark) || "+|-·.".contains(mark)).is_some())?;
        lines.drain(..top.min(lines.len().saturating_sub(framed)));
        if lines.len() >= framed && lines[0].last().is_some_and(|&(mark, _)| "┓┐".contains(mark)) {
            // Only a whole frame has a mark at the same column of every line.
            let left = has(&lines[0], |mark| "┏┌".contains(mark))?;
            if lines[..framed].iter().all(|line| line.get(left).is_some_and(|&(mark, _)| is_stroke(mark)))
                && lines[0][left..].iter().all(|&(mark, _)| mark != ' ')
                && (lines[0].len() - left - 1).is_multiple_of(grid.columns())
                && lines[1..framed].iter().all(|line| !line[..left].iter().any(|&(mark, _)| is_stroke(mark)))
            {
                let right = lines[0].len();
                lines = lines[..framed].iter().map(|line| line[left..right.min(line.len())].to_vec()).collect();
            }
        }
        let (is_framed, widest) = (lines.len() == framed, lines.iter().map(Vec::len).max()?);
        let gaps = if is_framed { grid.columns() } else { grid.columns() - 1 };
        let pitch = widest.checked_sub(1)?.div_ceil(gaps.max(1));
        let has_shape = is_framed || lines.len() == framed - 2 && grid.rows() > 1;
        (has_shape && pitch >= 2).then(|| Self { source: source.clone(), lines, pitch, is_framed })
    }

    /// `line` and `column` count from the top left corner of a frame, whether or not there is one.
    fn at(&self, line: i32, column: i32) -> (char, usize) {
        let (line, column) = if self.is_framed { (line, column) } else { (line - 1, column - self.pitch as i32 / 2) };
        let found = self.lines.get(line as usize).and_then(|line| line.get(column as usize));
        found.copied().unwrap_or((' ', 0))
    }

    /// What is drawn on the side of `cell` that is one step down or right.
    pub fn beyond(&self, cell: Cell, step: Cell) -> char {
        let pitch = self.pitch as i32;
        let column = pitch * cell.column + if step.column > 0 { pitch } else { pitch / 2 };
        self.at(2 * cell.row + 1 + step.row, column).0
    }

    pub fn contains(&self, wanted: impl Fn(char) -> bool) -> bool {
        self.lines.iter().flatten().any(|&(mark, _)| wanted(mark))
    }

    pub fn error(&self, error: Error) -> Error {
        error.at(&self.source.whole())
    }

    /// What is written in each cell. `has_lines` says that `-`, `|` and the like are parts of lines.
    pub fn labels(&self, grid: &Grid, has_lines: bool) -> Result<Grid, Error> {
        let (mut picture, pitch) = (GridBuilder::new(grid.lattice(), self.source.whole()), self.pitch as i32);
        let is_filler = |mark: char| is_stroke(mark) || " ()·".contains(mark) || has_lines && "-|+=".contains(mark);
        for cell in grid.positions() {
            let inside = (1..pitch).map(|offset| self.at(2 * cell.row + 1, pitch * cell.column + offset));
            let marks = inside.filter(|&(mark, _)| !is_filler(mark)).collect_vec();
            let label: String = marks.iter().map(|&(mark, _)| mark).collect();
            let label = match label.as_str() {
                "" => ".",
                "╱" => "/",
                "╲" => "\\",
                _ if label.contains('█') => "#",
                _ => &label,
            };
            picture.put(cell, label, false, marks.first().map_or(0, |&(_, offset)| offset))?;
        }
        picture.finish(None)
    }
}
