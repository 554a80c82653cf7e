//! A field says which cells are blocked, as one bitset for each row and one for each column.
//!
//! The free run around a cell is then two bit scans. The board and its margin lie inside a ring of blocked cells,
//! so every scan ends on a set bit and no step leaves the field.

use crate::Cell;
use crate::solvers::linking::board::EMPTY;
use crate::solvers::linking::{Board, Direction};

/// A cell in the field's own coordinates, which are never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub row: u32,
    pub column: u32,
}

/// The way that a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Axis {
    Across,
    Down,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub fn of(heading: Direction) -> Self {
        if matches!(heading, Direction::Left | Direction::Right) { Self::Across } else { Self::Down }
    }

    pub fn other(self) -> Self {
        if self == Self::Across { Self::Down } else { Self::Across }
    }

    /// The line through `spot`, and the place of `spot` along it.
    pub fn split(self, spot: Spot) -> (u32, u32) {
        if self == Self::Across { (spot.row, spot.column) } else { (spot.column, spot.row) }
    }

    pub fn join(self, line: u32, place: u32) -> Spot {
        if self == Self::Across { Spot { row: line, column: place } } else { Spot { row: place, column: line } }
    }
}

impl Spot {
    pub fn next(self, heading: Direction) -> Self {
        let step = heading.step();
        Self { row: self.row.wrapping_add_signed(step.row), column: self.column.wrapping_add_signed(step.column) }
    }

    /// Steps to `other` on an empty board.
    pub fn distance(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }
}

/// Parallel lines of bits.
struct Lines {
    words_per_line: usize,
    words: Vec<u64>,
}

impl Lines {
    fn new(lines: usize, length: usize) -> Self {
        let words_per_line = length.div_ceil(64);
        Self { words_per_line, words: vec![0; lines * words_per_line] }
    }

    fn word_index(&self, line: u32, place: u32) -> usize {
        line as usize * self.words_per_line + place as usize / 64
    }

    fn flip(&mut self, line: u32, place: u32) {
        let index = self.word_index(line, place);
        self.words[index] ^= 1 << (place % 64);
    }

    #[inline]
    fn set_after(&self, line: u32, place: u32) -> u32 {
        let (mut index, mut base) = (self.word_index(line, place), place & !63);
        let mut word = self.words[index] & (!1 << (place % 64));
        while word == 0 {
            (index, base) = (index + 1, base + 64);
            word = self.words[index];
        }
        base + word.trailing_zeros()
    }

    #[inline]
    fn set_before(&self, line: u32, place: u32) -> u32 {
        let (mut index, mut base) = (self.word_index(line, place), place & !63);
        let mut word = self.words[index] & !(!0 << (place % 64));
        while word == 0 {
            (index, base) = (index - 1, base - 64);
            word = self.words[index];
        }
        base + word.ilog2()
    }
}

pub(crate) struct Field {
    height: usize,
    width: usize,
    /// The row and column of the board's top left cell.
    offset: i32,
    /// The same cells twice, as lines along each [`Axis`].
    lines: [Lines; 2],
}

impl Field {
    pub fn new(board: &Board, margin: usize) -> Self {
        let (height, width) = (board.rows() + 2 * margin + 2, board.columns() + 2 * margin + 2);
        let lines = [Lines::new(height, width), Lines::new(width, height)];
        let mut field = Self { height, width, offset: margin as i32 + 1, lines };
        let (bottom, right) = (height as u32 - 1, width as u32 - 1);
        for column in 0..=right {
            field.flip(Spot { row: 0, column });
            field.flip(Spot { row: bottom, column });
        }
        for row in 1..bottom {
            field.flip(Spot { row, column: 0 });
            field.flip(Spot { row, column: right });
        }
        for (cell, _) in board.cells().zip(&board.codes).filter(|&(_, &code)| code != EMPTY) {
            field.flip(field.spot(cell));
        }
        field
    }

    /// `cell` must lie on the board or in its margin.
    pub fn spot(&self, cell: Cell) -> Spot {
        Spot { row: (cell.row + self.offset) as u32, column: (cell.column + self.offset) as u32 }
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::new(spot.row as i32 - self.offset, spot.column as i32 - self.offset)
    }

    /// The length of a table with an entry for each spot.
    pub fn area(&self) -> usize {
        self.height * self.width
    }

    pub fn index(&self, spot: Spot) -> usize {
        spot.row as usize * self.width + spot.column as usize
    }

    /// An index into a table with an entry for each spot and axis.
    pub fn axis_index(&self, spot: Spot, axis: Axis) -> usize {
        2 * self.index(spot) + axis as usize
    }

    pub fn is_blocked(&self, spot: Spot) -> bool {
        let rows = &self.lines[Axis::Across as usize];
        rows.words[rows.word_index(spot.row, spot.column)] >> (spot.column % 64) & 1 == 1
    }

    /// Blocks a free spot, or frees a blocked one.
    #[inline]
    pub fn flip(&mut self, spot: Spot) {
        self.lines[Axis::Across as usize].flip(spot.row, spot.column);
        self.lines[Axis::Down as usize].flip(spot.column, spot.row);
    }

    /// The places of the nearest blocked spots before and after `spot`, which may itself be blocked or free.
    #[inline(always)]
    pub fn stops(&self, spot: Spot, axis: Axis) -> (u32, u32) {
        let (lines, (line, place)) = (&self.lines[axis as usize], axis.split(spot));
        (lines.set_before(line, place), lines.set_after(line, place))
    }

    /// Whether every spot strictly between two places of a line is free.
    #[inline]
    pub fn is_open(&self, axis: Axis, line: u32, one: u32, other: u32) -> bool {
        self.lines[axis as usize].set_after(line, one.min(other)) >= one.max(other)
    }

    /// The nearest blocked spot in each direction.
    pub fn in_sight(&self, spot: Spot) -> [Spot; 4] {
        let ((left, right), (top, bottom)) = (self.stops(spot, Axis::Across), self.stops(spot, Axis::Down));
        let (in_row, in_column) = (|column| Spot { column, ..spot }, |row| Spot { row, ..spot });
        [in_row(left), in_row(right), in_column(top), in_column(bottom)]
    }
}
