//! A drawing in text with a line of characters between each two rows, as `solve` prints a board or as people type one
//! with `+`, `-` and `|`.

use itertools::Itertools;

use crate::base::text::Source;
use crate::formats::position::printout::{Line, SPACE, is_stroke, on_screen};
use crate::geometry::GridBuilder;
use crate::{Cell, Error, Grid};

pub(super) struct Canvas {
    source: Source,
    lines: Vec<Line>,
    /// The columns from one cell to the next.
    pitch: usize,
    /// Whether it has lines and columns for the outer sides of the cells.
    is_framed: bool,
}

const TINTS: [char; 2] = ['░', '▒'];

/// The number of a row or a column, as a hint prints it in the margin.
fn is_number(word: &str) -> bool {
    word.strip_prefix(['r', 'c']).is_some_and(|number| number.parse::<u16>().is_ok())
}

/// The lines of a drawing, without the numbers of its rows and columns.
fn unnumbered(source: &Source) -> Vec<Line> {
    let text = source.text().trim_end();
    let is_heading =
        |line: &str| line.split_whitespace().next() == Some("c1") && line.split_whitespace().all(is_number);
    let Some(heading) = text.lines().position(is_heading) else {
        return text.lines().map(|line| on_screen(source, line)).collect();
    };
    let number = |line: &str| line.split_whitespace().next().filter(|word| is_number(word)).map(str::len);
    let margin = text.lines().skip(heading + 1).filter_map(number).max().map_or(0, |widest| widest + 1);
    text.lines().skip(heading + 1).map(|line| on_screen(source, line).into_iter().skip(margin).collect()).collect()
}

/// The frame that `solve` prints around a board, without the title and the clues outside it.
fn inside_frame(lines: &[Line], grid: &Grid) -> Option<Vec<Line>> {
    let column = |line: &Line, marks: &str| line.iter().position(|&(mark, _)| marks.contains(mark));
    let (top, left) = lines.iter().enumerate().find_map(|(top, line)| Some((top, column(line, "┏┌")?)))?;
    let right = lines[top].iter().rposition(|&(mark, _)| "┓┐".contains(mark)).filter(|&right| right > left)?;
    let cropped =
        |line: &Line| line.iter().copied().chain(std::iter::repeat(SPACE)).take(right + 1).skip(left).collect();
    let closes = |height: usize| lines.get(top + height).is_some_and(|line| column(line, "┗└") == Some(left));
    if closes(2 * grid.rows()) {
        return Some(lines[top..=top + 2 * grid.rows()].iter().map(cropped).collect());
    }
    // A large board is printed with no room between its cells, so that is put in.
    let pitch = Some((right - left - 1) / grid.columns()).filter(|&pitch| pitch > 0 && closes(grid.rows() + 1))?;
    let spread = |line: Line| {
        line[1..]
            .chunks_exact(pitch)
            .take(grid.columns())
            .flat_map(|cell| [&[SPACE], cell].concat())
            .chain([SPACE])
            .collect()
    };
    let rows = lines[top + 1..][..grid.rows()].iter().map(cropped).map(spread);
    Some(rows.flat_map(|row| [Line::new(), row]).chain([Line::new()]).collect())
}

impl Canvas {
    /// `None` unless the text has that shape for this grid. With `has_fences`, what looks like a frame is an answer.
    pub fn of(source: &Source, grid: &Grid, has_fences: bool) -> Option<Self> {
        let (text, framed) = (source.text(), 2 * grid.rows() + 1);
        let is_drawn = |mark: char| is_stroke(mark) || "|+".contains(mark);
        if !text.contains(is_drawn) || text.trim_start().starts_with(['[', '{']) {
            return None;
        }
        let mut lines = unnumbered(source);
        match inside_frame(&lines, grid).filter(|_| !has_fences) {
            Some(inside) => lines = inside,
            None => {
                let top = lines.iter().position(|line| line.iter().any(|&(mark, _)| is_drawn(mark) || mark == '-'))?;
                lines.drain(..top.min(lines.len().saturating_sub(framed)));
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
        found.copied().unwrap_or(SPACE)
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

    /// What is written in each cell. `has_lines` says that `-`, `|` and the like are parts of lines, and `has_shading`
    /// that a tinted cell is a marked one, whatever clue it has.
    pub fn labels(&self, grid: &Grid, has_lines: bool, has_shading: bool) -> Result<Grid, Error> {
        let (mut picture, pitch) = (GridBuilder::new(grid.lattice(), self.source.whole()), self.pitch as i32);
        let is_filler = |mark: char| {
            is_stroke(mark)
                || " ()·[]‹›".contains(mark)
                || has_lines && "-|+=".contains(mark)
                || !has_shading && TINTS.contains(&mark)
        };
        for cell in grid.positions() {
            let inside = (1..pitch).map(|offset| self.at(2 * cell.row + 1, pitch * cell.column + offset));
            let marks = inside.filter(|&(mark, _)| !is_filler(mark)).collect_vec();
            let label: String = marks.iter().map(|&(mark, _)| mark).collect();
            let label = match (label.as_str(), label.matches(['◤', '◥', '◣', '◢']).next()) {
                (_, Some(triangle)) => triangle,
                ("", _) => ".",
                ("╱", _) => "/",
                ("╲", _) => "\\",
                _ if label.contains('█') || label.contains(TINTS) => "#",
                (label, _) => label,
            };
            picture.put(cell, label, false, marks.first().map_or(0, |&(_, offset)| offset))?;
        }
        picture.finish(None)
    }
}
