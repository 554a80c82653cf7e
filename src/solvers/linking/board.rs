//! A board is a rectangle of tiles, walls and empty cells.
//!
//! Each label is stored once and each square as a number, so a board is cheap to copy, and tiles are compared without
//! reading text.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Cell;

/// What one cell of a [`Board`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Square<'a> {
    /// Nothing, so a path may cross it.
    Empty,
    /// An obstacle that never moves.
    Wall,
    /// A tile with this label.
    Tile(&'a str),
}

/// A square in four bytes: the number of a label, [`EMPTY`] or [`WALL`].
pub(crate) type Code = u32;
pub(crate) const EMPTY: Code = Code::MAX;
pub(crate) const WALL: Code = Code::MAX - 1;

/// The board of a linking puzzle. `Display` draws it with `.` for an empty cell and `#` for a wall.
#[derive(Clone)]
pub struct Board {
    rows: usize,
    columns: usize,
    /// Row by row.
    pub(crate) codes: Vec<Code>,
    pub(crate) labels: Arc<[Box<str>]>,
}

impl Board {
    /// Takes the squares row by row. Any that are missing are empty.
    pub(crate) fn new<'a>(rows: usize, columns: usize, squares: impl IntoIterator<Item = Square<'a>>) -> Self {
        let mut labels = Vec::new();
        let mut known = FxHashMap::default();
        let encode = |square| match square {
            Square::Empty => EMPTY,
            Square::Wall => WALL,
            Square::Tile(label) => *known.entry(label).or_insert_with(|| {
                labels.push(Box::from(label));
                (labels.len() - 1) as Code
            }),
        };
        let mut codes: Vec<Code> = squares.into_iter().take(rows * columns).map(encode).collect();
        codes.resize(rows * columns, EMPTY);
        Self { rows, columns, codes, labels: labels.into() }
    }

    /// The height, without any margin.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width, without any margin.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// What `cell` holds. Cells off the board are empty.
    pub fn square(&self, cell: Cell) -> Square<'_> {
        self.index(cell).map_or(Square::Empty, |index| self.decode(self.codes[index]))
    }

    /// Every tile's cell and label, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, &str)> {
        self.tile_codes().map(|(cell, code)| (cell, &*self.labels[code as usize]))
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns as i32;
        (0..self.rows as i32).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
    }

    pub(super) fn tile_codes(&self) -> impl Iterator<Item = (Cell, Code)> {
        self.cells().zip(self.codes.iter().copied()).filter(|&(_, code)| code < WALL)
    }

    /// The place of `cell` in reading order, if it is on the board.
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let (row, column) = (usize::try_from(cell.row).ok()?, usize::try_from(cell.column).ok()?);
        (row < self.rows && column < self.columns && cell.layer == 0).then(|| row * self.columns + column)
    }

    fn decode(&self, code: Code) -> Square<'_> {
        match code {
            EMPTY => Square::Empty,
            WALL => Square::Wall,
            label => Square::Tile(&self.labels[label as usize]),
        }
    }
}

// Equal boards may number their labels differently.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.rows, self.columns) == (other.rows, other.columns)
            && self.codes.iter().zip(&other.codes).all(|(&ours, &theirs)| self.decode(ours) == other.decode(theirs))
    }
}

impl Eq for Board {}
