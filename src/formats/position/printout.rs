//! A printout is text in which a board is drawn as we print one, with any title, numbers, clues and words around it.
//!
//! The board is found by its rim, which every drawing has. Then each cell, side and corner is a known spot, and what
//! stands there is a [`Mark`].

use itertools::{Itertools, iproduct};

use crate::base::text::{Source, Span, width};
use crate::geometry::points::cells_at;
use crate::{Cell, Grid};

/// A cell or a margin that is wider than this is not looked for.
const WIDEST_CELL: usize = 200;
/// So many lines that might be the top of a board are tried, so that a long text with none is soon given up.
const MOST_LINES_ABOVE: usize = 200;
/// What fills a shaded, painted or black cell.
const FILLS: &str = "█▓▒░";
/// What a hint puts around the entries and the cells that it points at.
const BRACKETS: &str = "[]‹›";

/// One character for each column of the screen, with its place in the source. A wide one is followed by a space.
pub(in crate::formats) type Line = Vec<(char, usize)>;

pub(in crate::formats) const SPACE: (char, usize) = (' ', 0);

pub(in crate::formats) fn on_screen(source: &Source, line: &str) -> Line {
    let start = source.span_of(line).bytes.start;
    let columns = |(offset, mark): (usize, char)| {
        [(mark, start + offset), SPACE].into_iter().take(width(mark.encode_utf8(&mut [0; 4])))
    };
    line.trim_end().char_indices().flat_map(columns).collect()
}

/// Whether it is a part of a line of any weight. Diagonals are values, and not lines.
pub(in crate::formats) fn is_stroke(mark: char) -> bool {
    ('─'..='╿').contains(&mark) && !"╱╲╳".contains(mark)
}

/// What stands at one place, without the brackets of a hint or the dot of an empty cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Mark {
    pub fill: Option<char>,
    pub text: String,
}

pub(super) struct Printout {
    source: Source,
    lines: Vec<Line>,
    frame: Frame,
}

/// Where a board lies on its printout.
#[derive(Clone, Copy, Default)]
struct Frame {
    left: usize,
    top: usize,
    /// The columns from one cell to the next.
    across: usize,
    /// The lines from one row to the next. A board that is only shaded has 1, and no lines between its cells.
    down: usize,
}

impl Printout {
    /// `None` unless the text holds a drawing of this grid.
    pub fn of(source: &Source, grid: &Grid) -> Option<Self> {
        let is_flat = grid.layers() == 1 && grid.lattice().has_four_sides() && grid.cells().next().is_some();
        if !is_flat || !source.text().contains(is_corner) || source.text().lines().count() < grid.rows() + 2 {
            return None;
        }
        let lines = source.text().lines().map(|line| on_screen(source, line)).collect();
        let mut printout = Self { source: source.clone(), lines, frame: Frame::default() };
        printout.frame = printout.frame_from(0, grid)?;
        Some(printout)
    }

    /// Whether another drawing of the grid comes after this one, as in the steps of a solution.
    pub fn has_another(&self, grid: &Grid) -> bool {
        self.frame_from(self.frame.top + self.frame.down * grid.rows() + 1, grid).is_some()
    }

    /// The first frame from a line on. Every second corner of a rim makes a rim too, so the widest is the true one.
    fn frame_from(&self, first_line: usize, grid: &Grid) -> Option<Frame> {
        let is_on_rim = |&vertex: &[Cell; 2]| cells_at(vertex).any(|cell| !grid.contains(cell));
        let rim = grid.vertices().into_iter().filter(is_on_rim).map(|[_, after]| after).collect_vec();
        let (rows, columns) = (grid.rows(), grid.columns());
        // A clue or a value may stand on a corner, but the sides beside it are then drawn.
        let has_corner = |x: usize, y: usize| {
            let beside = [x.wrapping_sub(1), x + 1].map(|x| self.at(x, y));
            is_corner(self.at(x, y)) || self.at(x, y) != ' ' && beside.into_iter().any(is_stroke)
        };
        let is_ruled = |frame: &Frame| {
            let spot = |at: &Cell| (frame.x(at.column), frame.top + frame.down * at.row as usize);
            rim.iter().map(spot).all(|(x, y)| has_corner(x, y))
        };
        let compact = |top: usize| {
            let column = |line: usize, corner| self.lines.get(line)?.iter().position(|&(mark, _)| mark == corner);
            let (left, right) = (column(top, '┌')?, column(top, '┐')?);
            let inside = right.checked_sub(left + 1).filter(|&inside| inside > 0 && inside % columns == 0)?;
            let is_closed = column(top + rows + 1, '└') == Some(left) && column(top + rows + 1, '┘') == Some(right);
            let has_rows = (1..=rows).all(|row| self.at(left, top + row) == '│');
            (is_closed && has_rows).then_some(Frame { left, top, across: inside / columns, down: 1 })
        };
        let ruled = |top: usize| {
            let longest = self.lines[top..].iter().take(4 * rows + 1).map(Vec::len).max()?;
            let pitches = (2..=(longest.saturating_sub(1) / columns).min(WIDEST_CELL)).rev();
            let frames = pitches.flat_map(|across| {
                let lefts = 0..(longest - across * columns).min(WIDEST_CELL);
                iproduct!(lefts, [4, 2]).map(move |(left, down)| Frame { left, top, across, down })
            });
            frames.filter(is_ruled).find(|frame| self.starts_at_corner(frame, rim[0]))
        };
        let tops =
            (first_line..self.lines.len()).filter(|&top| self.lines[top].iter().any(|&(mark, _)| is_corner(mark)));
        tops.take(MOST_LINES_ABOVE).find_map(|top| ruled(top).or_else(|| compact(top)))
    }

    /// Any part of a rim passes for a corner, so the first corner of a frame must not lie along a side.
    fn starts_at_corner(&self, frame: &Frame, first: Cell) -> bool {
        let (x, y) = (frame.x(first.column), frame.top + frame.down * first.row as usize);
        !"─━┬┯┳│┃".contains(self.at(x, y))
    }

    fn at(&self, x: usize, y: usize) -> char {
        self.lines.get(y).and_then(|line| line.get(x)).map_or(' ', |&(mark, _)| mark)
    }

    /// Whether it has room for lines between its cells.
    pub fn has_sides(&self) -> bool {
        self.frame.down > 1
    }

    /// The characters in the middle of a cell, with their places in the source.
    fn inside(&self, cell: Cell) -> &[(char, usize)] {
        let Frame { top, across, down, .. } = self.frame;
        let (start, y) = (self.frame.x(cell.column) + 1, top + down * cell.row as usize + down.div_ceil(2));
        let line = self.lines.get(y).map_or(&[][..], Vec::as_slice);
        &line[start.min(line.len())..(start + across - usize::from(self.has_sides())).min(line.len())]
    }

    /// Whether a cell has the dot that says that nothing lies there.
    pub fn is_dotted(&self, cell: Cell) -> bool {
        self.inside(cell).iter().any(|&(mark, _)| mark == '·')
    }

    pub fn has_line_through(&self, cell: Cell) -> bool {
        self.inside(cell).iter().any(|&(mark, _)| is_stroke(mark))
    }

    pub fn in_cell(&self, cell: Cell) -> Mark {
        let marks = self.inside(cell).iter().map(|&(mark, _)| mark);
        let fill = marks.clone().find(|&mark| FILLS.contains(mark));
        let is_written = |&mark: &char| !is_stroke(mark) && !" ·".contains(mark) && !BRACKETS.contains(mark);
        let text: String = marks.filter(|&mark| !FILLS.contains(mark)).filter(is_written).collect();
        // A colour that is drawn as a pattern is as wide as its cell, and that differs from picture to picture.
        let pattern = text.chars().all_equal_value().ok().filter(char::is_ascii_punctuation);
        Mark { fill, text: pattern.map_or(text, String::from) }
    }

    /// What is at the middle of a side, or at a vertex. The cells are the first and the last of those that meet there.
    pub fn between(&self, cells: [Cell; 2]) -> Mark {
        let (x, y) = self.frame.between(cells);
        let mark = self.at(x, y);
        let text = match mark {
            ' ' | '·' => String::new(),
            // A number may be longer than the line that it is written on is thick.
            _ if mark.is_alphanumeric() => {
                let reach = (self.frame.across / 2).saturating_sub(1);
                let run = |step: isize| {
                    let further = (1..=reach).map(move |by| self.at(x.wrapping_add_signed(step * by as isize), y));
                    further.take_while(|mark| mark.is_alphanumeric()).collect_vec()
                };
                run(-1).into_iter().rev().chain([mark]).chain(run(1)).collect()
            }
            _ => mark.into(),
        };
        Mark { fill: None, text }
    }

    /// Where a cell, a side or a vertex is drawn, for an error.
    pub fn span(&self, cells: [Cell; 2]) -> Span {
        let (x, y) = self.frame.between(cells);
        let found = self.lines.get(y).and_then(|line| line.get(x)).filter(|&&spot| spot != SPACE);
        found.map_or(self.source.whole(), |&(mark, offset)| self.source.span(offset..offset + mark.len_utf8()))
    }
}

impl Frame {
    /// The column of the left side of the cells of a column.
    fn x(&self, column: i32) -> usize {
        self.left + self.across * column as usize
    }

    fn between(&self, [a, b]: [Cell; 2]) -> (usize, usize) {
        let middle = |a: i32, b: i32, pitch: usize| (pitch as isize * (a + b + 1) as isize + 1) / 2;
        let (x, y) = (middle(a.column, b.column, self.across), middle(a.row, b.row, self.down));
        (self.left.wrapping_add_signed(x), self.top.wrapping_add_signed(y))
    }
}

/// What we print at a corner of the rim, or people type there.
fn is_corner(mark: char) -> bool {
    is_stroke(mark) || "·+".contains(mark)
}
