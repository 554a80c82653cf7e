//! The table of lattices, and what the rest of the engine may ask of one.

use super::tile::{Tile, points_up};
use super::{Cell, balls};
use crate::base::limits::Limit;

/// How cells fit together. Other folders ask what a lattice can do, never which one it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lattice {
    name: &'static str,
    pub(super) tile: Tile,
    pub(super) stacking: Stacking,
    /// The steps from a cell to those that it rests on.
    below: &'static [Cell],
    /// The number of polyforms grows at a different rate on each lattice.
    largest_polyform: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stacking {
    Flat,
    /// Each cell stands squarely on the one below.
    Blocks,
    /// Each cell lies in a hollow of the layer below.
    Balls,
}

const fn down(row: i32, column: i32) -> Cell {
    Cell::in_layer(row, column, -1)
}

const fn flat(name: &'static str, tile: Tile, largest_polyform: u8) -> Lattice {
    Lattice { name, tile, stacking: Stacking::Flat, below: &[], largest_polyform }
}

const fn heap(name: &'static str, tile: Tile, below: &'static [Cell]) -> Lattice {
    Lattice { name, tile, stacking: Stacking::Balls, below, largest_polyform: 7 }
}

pub(super) const SQUARE: Lattice = flat("square", Tile::Square, 11);
pub(super) const HEX: Lattice = flat("hex", Tile::Hex, 9);
pub(super) const TRIANGLE: Lattice = flat("triangle", Tile::Triangle, 13);
pub(super) const CUBIC: Lattice = Lattice {
    name: "cubic",
    tile: Tile::Square,
    stacking: Stacking::Blocks,
    below: &[down(0, 0)],
    largest_polyform: 8,
};
pub(super) const PYRAMID: Lattice = heap("pyramid", Tile::Square, &[down(0, 0), down(0, 1), down(1, 0), down(1, 1)]);
pub(super) const TETRAHEDRON: Lattice = heap("tetrahedron", Tile::Hex, &[down(0, 0), down(0, 1), down(1, 0)]);

/// The lattice of a `grid` statement that names none.
impl Default for Lattice {
    fn default() -> Self {
        SQUARE
    }
}

impl Lattice {
    /// Those that a `grid` statement can name. Squares become cubes by having layers.
    pub const NAMED: [Self; 5] = [SQUARE, HEX, TRIANGLE, PYRAMID, TETRAHEDRON];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|lattice| lattice.name.eq_ignore_ascii_case(name))
    }

    /// Fingerprints hold it, so it must never change.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether it goes on upwards, so that a piece may stand up in it.
    pub fn has_layers(self) -> bool {
        self.stacking != Stacking::Flat
    }

    /// Whether layers nest in one another, so that a full grid narrows to a point and has a single size.
    pub fn is_heap(self) -> bool {
        self.stacking == Stacking::Balls
    }

    /// Whether each cell has a top, a right, a bottom and a left, and no other neighbour.
    pub fn has_four_sides(self) -> bool {
        self.tile == Tile::Square && !self.has_layers()
    }

    /// If its cells are squares or cubes: the number of axes that they line up along.
    pub fn axes(self) -> Option<usize> {
        (self.tile == Tile::Square && !self.is_heap()).then_some(2 + usize::from(self.has_layers()))
    }

    /// Whether each row sits half a cell to the right of the one above.
    pub fn staggers_rows(self) -> bool {
        self.tile == Tile::Hex
    }

    /// The lattice in which to read a piece for this one, if it is drawn in layers of `flat` cells.
    pub fn drawn_as(self, flat: Self) -> Option<Self> {
        if self.is_heap() {
            Self::NAMED.into_iter().find(|other| other.is_heap() && other.tile == flat.tile)
        } else {
            (self.tile == flat.tile).then_some(self)
        }
    }

    /// This lattice, and then the other ways of cutting it into layers.
    pub fn numberings(self) -> impl Iterator<Item = Self> {
        let others = Self::NAMED.into_iter().filter(move |&other| self.is_heap() && other.is_heap() && other != self);
        std::iter::once(self).chain(others)
    }

    /// A shape that is [drawn as](Self::drawn_as) `drawn`, in this lattice's own rows, columns and layers.
    pub fn adopt(self, shape: &[Cell], drawn: Self) -> Vec<Cell> {
        let renumbered = |&cell: &Cell| balls::cell(self.tile, balls::point(drawn.tile, cell));
        if self.is_heap() { shape.iter().map(renumbered).collect() } else { shape.to_vec() }
    }

    /// The lattice of a picture that is drawn for this one, with several layers or with one.
    pub fn with_layers(self, several: bool) -> Option<Self> {
        match (self.tile, self.stacking) {
            (_, Stacking::Balls) => Some(self),
            (Tile::Square, _) => Some(if several { CUBIC } else { SQUARE }),
            _ => (!several).then_some(self),
        }
    }

    /// The lattice in which a shape moves. One that is drawn across layers may still lie down on a flat grid.
    pub fn holding(self, shape: &[Cell]) -> Self {
        let stands = shape.iter().any(|cell| cell.layer != 0);
        self.with_layers(true).filter(|_| stands).unwrap_or(self)
    }

    /// The lengths of a box of this size, in widths of a cell.
    pub fn lengths(self, [rows, columns, layers]: [usize; 3]) -> [usize; 3] {
        [rows, if self.tile == Tile::Triangle { columns / 2 } else { columns }, layers]
    }

    pub(super) fn polyform_limit(self) -> Limit {
        Limit { what: "cells in each polyform", most: self.largest_polyform.into() }
    }

    /// The cells of the same layer that share a side, clockwise and in step with [`Self::outline`].
    pub fn beside(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.tile.sides(cell).iter().map(move |&step| cell + step)
    }

    /// The cells that this one rests on.
    pub fn below(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.below.iter().map(move |&step| cell + step)
    }

    /// The cells that rest on this one.
    pub fn above(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.below.iter().map(move |&step| cell - step)
    }

    /// The cells beside, below and above, in that order.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.beside(cell).chain(self.below(cell)).chain(self.above(cell))
    }

    /// The corners of a cell in its layer as whole (x, y), clockwise. Side `i` runs from corner `i` to the next.
    pub fn outline(self, cell: Cell) -> Vec<(i32, i32)> {
        self.tile.outline(cell)
    }

    /// How wide to draw a cell for it to hold a label as well as a square that is 1 wide.
    pub fn drawn_width(self) -> f64 {
        match self.tile {
            Tile::Hex if !self.is_heap() => 1.1,
            Tile::Triangle => 1.4,
            _ => 1.0,
        }
    }

    /// The corners of a cell, as points that are equal exactly where cells meet.
    pub fn corners(self, cell: Cell) -> Vec<(i32, i32, i32)> {
        let levels = match self.stacking {
            Stacking::Flat => 0..=0,
            Stacking::Blocks => cell.layer..=cell.layer + 1,
            Stacking::Balls => return balls::hollows(self.tile, cell),
        };
        let outline = self.outline(cell);
        levels.flat_map(|level| outline.iter().map(move |&(x, y)| (y, x, level))).collect()
    }

    /// Whether shifting by `step` carries the lattice onto itself.
    pub fn allows_shift(self, step: Cell) -> bool {
        self.tile != Tile::Triangle || points_up(step)
    }

    /// The colour of a cell when neighbours differ, if two colours are enough for that.
    pub fn is_dark(self, cell: Cell) -> Option<bool> {
        (self.tile != Tile::Hex && !self.is_heap()).then_some((cell.row + cell.column + cell.layer) & 1 == 0)
    }

    /// The allowed shift that, subtracted, brings these cells as near to the origin as they can be.
    pub fn origin(self, cells: impl IntoIterator<Item = Cell>) -> Cell {
        let least = |a: Cell, b: Cell| Cell::in_layer(a.row.min(b.row), a.column.min(b.column), a.layer.min(b.layer));
        let corner = cells.into_iter().reduce(least).unwrap_or_default();
        if self.allows_shift(corner) { corner } else { corner - Cell::new(0, 1) }
    }

    /// The cells moved to the origin and sorted: equal for shapes that differ only by a shift.
    pub fn normalised(self, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        let origin = self.origin(cells.iter().copied());
        cells.iter_mut().for_each(|cell| *cell = *cell - origin);
        cells.sort_unstable();
        cells
    }
}
