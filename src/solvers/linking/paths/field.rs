//! A field says which cells are blocked, as one bitset for each row and one for each column.
//!
//! The free run around a cell is then two bit scans. The board and its margin lie inside a ring of blocked cells,
//! so every scan ends on a set bit and no step leaves the field.

use itertools::Either;

use super::steps::{Heading, Steps};
use crate::Cell;
use crate::geometry::Lattice;
use crate::solvers::linking::board::EMPTY;
use crate::solvers::linking::{Board, Direction, Rules};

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

    pub fn of(heading: Heading) -> Self {
        if matches!(heading, Heading::LEFT | Heading::RIGHT) { Self::Across } else { Self::Down }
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
        self.after(heading.step(), 0)
    }

    /// Steps to `other` on an empty board.
    pub fn distance(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }
}

/// Parallel lines of bits.
#[derive(Clone)]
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

#[derive(Clone)]
pub(crate) struct Field {
    height: usize,
    width: usize,
    /// The rows that one layer takes, with its margin and its frame.
    layer_height: i32,
    /// The row, the column and the layer of the board's first cell.
    offset: Cell,
    pub steps: Steps,
    /// The same cells twice, as lines along each [`Axis`].
    lines: [Lines; 2],
}

impl Field {
    /// For paths along the rows and columns of a flat board.
    pub fn new(board: &Board, margin: usize) -> Self {
        Self::with_steps(board, margin, Steps::plain())
    }

    /// With all of the margin.
    pub fn whole(board: &Board, rules: &Rules) -> Self {
        Self::with_steps(board, rules.margin, Steps::of(board, rules))
    }

    /// With the rings that a search needs, checks aside. Pressing a plain path into the first ring adds neither
    /// length nor turns.
    pub fn for_search(board: &Board, rules: &Rules) -> Self {
        let steps = Steps::of(board, rules);
        Self::with_steps(board, if steps.are_plain { rules.margin.min(1) } else { rules.margin }, steps)
    }

    fn with_steps(board: &Board, margin: usize, steps: Steps) -> Self {
        let [frame, lid] = steps.reach();
        let [layer_height, width] = [board.rows(), board.columns()].map(|side| side + 2 * (margin + frame));
        let height = layer_height * (board.layers() + 2 * lid);
        let lines = [Lines::new(height, width), Lines::new(width, height)];
        let offset = Cell::in_layer((margin + frame) as i32, (margin + frame) as i32, lid as i32);
        let mut field = Self { height, width, layer_height: layer_height as i32, offset, lines, steps };
        for row in 0..height as u32 {
            let is_open = board.is_within(margin, Cell { column: 0, ..field.cell(Spot { row, column: 0 }) });
            let open = if is_open { frame..width - frame } else { 0..0 };
            (0..open.start).chain(open.end..width).for_each(|column| field.flip(Spot { row, column: column as u32 }));
        }
        for (cell, _) in board.cells().zip(&board.codes).filter(|&(_, &code)| code != EMPTY) {
            field.flip(field.spot(cell));
        }
        field
    }

    /// `cell` must lie on the board or in its margin.
    pub fn spot(&self, cell: Cell) -> Spot {
        Spot::default().after(cell + self.offset, self.layer_height)
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        let row = spot.row as i32;
        let (layer, row) =
            if row < self.layer_height { (0, row) } else { (row / self.layer_height, row % self.layer_height) };
        Cell::in_layer(row, spot.column as i32, layer) - self.offset
    }

    /// Where a step leads from a spot that is not in the frame, if that spot has such a step.
    #[inline]
    pub fn ahead(&self, spot: Spot, heading: Heading) -> Option<Spot> {
        self.beside(spot, self.steps.all[usize::from(heading.0)])
    }

    /// Where a step would have come from.
    pub fn behind(&self, spot: Spot, heading: Heading) -> Option<Spot> {
        self.beside(spot, Cell::default() - self.steps.all[usize::from(heading.0)])
    }

    #[inline]
    fn beside(&self, spot: Spot, step: Cell) -> Option<Spot> {
        let has_step =
            |lattice: Lattice| lattice.neighbours(self.cell(spot)).any(|other| other == self.cell(spot) + step);
        self.steps.alternate.is_none_or(has_step).then(|| spot.after(step, self.layer_height))
    }

    /// No path between two spots has fewer steps.
    #[inline]
    pub fn fewest_steps(&self, from: Spot, to: Spot) -> u32 {
        if self.steps.are_plain { from.distance(to) } else { u32::from(from != to) }
    }

    /// How many ways there are to pass a spot that differ for what can follow. Going along a row is one, either way.
    pub fn ways(&self) -> usize {
        if self.steps.are_plain { 2 } else { self.steps.all.len() }
    }

    /// An index into a table with an entry for each spot and way.
    #[inline]
    pub fn way_index(&self, spot: Spot, heading: Heading) -> usize {
        match self.steps.are_plain {
            true => self.axis_index(spot, Axis::of(heading)),
            false => self.steps.all.len() * self.index(spot) + usize::from(heading.0),
        }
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
    pub fn in_sight(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        if !self.steps.are_plain {
            let ray =
                move |heading| std::iter::successors(self.ahead(spot, heading), move |&at| self.ahead(at, heading));
            return Either::Right(
                self.steps.headings().filter_map(move |heading| ray(heading).find(|&at| self.is_blocked(at))),
            );
        }
        let ((left, right), (top, bottom)) = (self.stops(spot, Axis::Across), self.stops(spot, Axis::Down));
        let (in_row, in_column) = (|column| Spot { column, ..spot }, |row| Spot { row, ..spot });
        Either::Left([in_row(left), in_row(right), in_column(top), in_column(bottom)].into_iter())
    }
}
