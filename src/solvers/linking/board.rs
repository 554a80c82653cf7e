//! A board is a box of tiles, walls and empty cells.
//!
//! Each label is stored once and each square as a number, so a board is cheap to copy, and tiles are compared without
//! reading text.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::Cell;
use crate::geometry::Lattice;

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
    lattice: Lattice,
    /// Its rows, columns and layers.
    size: [usize; 3],
    /// In order of row, column and layer.
    pub(crate) codes: Vec<Code>,
    pub(crate) labels: Arc<[Box<str>]>,
}

impl Board {
    /// A flat board of squares. It takes them row by row, and any that are missing are empty.
    pub(crate) fn new<'a>(rows: usize, columns: usize, squares: impl IntoIterator<Item = Square<'a>>) -> Self {
        Self::on(Lattice::default(), [rows, columns, 1], squares)
    }

    pub(crate) fn on<'a>(lattice: Lattice, size: [usize; 3], squares: impl IntoIterator<Item = Square<'a>>) -> Self {
        let volume = size.iter().product();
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
        let mut codes: Vec<Code> = squares.into_iter().take(volume).map(encode).collect();
        codes.resize(volume, EMPTY);
        Self { lattice, size, codes, labels: labels.into() }
    }

    /// The height, without any margin.
    pub fn rows(&self) -> usize {
        self.size[0]
    }

    /// The width, without any margin.
    pub fn columns(&self) -> usize {
        self.size[1]
    }

    /// 1 for a flat board.
    pub fn layers(&self) -> usize {
        self.size[2]
    }

    pub(crate) fn size(&self) -> [usize; 3] {
        self.size
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Whether a cell is on the board or in so many rings around it. The rings go round each layer.
    pub(crate) fn is_within(&self, margin: usize, cell: Cell) -> bool {
        let is_near = |at: i32, length: usize| (-(margin as i64)..(length + margin) as i64).contains(&at.into());
        is_near(cell.row, self.rows())
            && is_near(cell.column, self.columns())
            && (0..self.layers() as i32).contains(&cell.layer)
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
        let [rows, columns, layers] = self.size.map(|side| 0..side as i32);
        itertools::iproduct!(rows, columns, layers).map(|(row, column, layer)| Cell::in_layer(row, column, layer))
    }

    pub(crate) fn tile_codes(&self) -> impl Iterator<Item = (Cell, Code)> {
        self.cells().zip(self.codes.iter().copied()).filter(|&(_, code)| code < WALL)
    }

    /// The place of `cell` in reading order, if it is on the board.
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let ([row, column, layer], [rows, columns, layers]) =
            ([cell.row, cell.column, cell.layer].map(|at| at as u32 as usize), self.size);
        (row < rows && column < columns && layer < layers).then(|| (row * columns + column) * layers + layer)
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
        (self.lattice, self.size) == (other.lattice, other.size)
            && self.codes.iter().zip(&other.codes).all(|(&ours, &theirs)| self.decode(ours) == other.decode(theirs))
    }
}

impl Eq for Board {}
