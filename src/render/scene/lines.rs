//! Lines are the sides between cells and the links across them.

use std::collections::{BTreeSet, HashSet};

use crate::geometry::{Cell, Grid};

/// A link or an edge, by the two cells that it joins or parts, in order.
pub(crate) type Line = [Cell; 2];

pub(crate) fn line(a: Cell, b: Cell) -> Line {
    [a.min(b), a.max(b)]
}

/// The part of a straight link from its first cell to the next. Long links may cross in their middles, but not here.
pub(crate) fn first_stretch([a, b]: Line) -> Line {
    let [from, to] = line(a, b);
    let is_straight = from.layer == to.layer && (from.row == to.row || from.column == to.column);
    let step = Cell::new((to.row - from.row).signum(), (to.column - from.column).signum());
    [from, if is_straight { from + step } else { to }]
}

/// Every side of every cell, once.
pub(crate) fn sides(grid: &Grid) -> impl Iterator<Item = Line> + '_ {
    grid.cells().flat_map(move |cell| {
        let beside = grid.lattice().beside(cell);
        beside.filter(move |&other| cell < other || !grid.contains(other)).map(move |other| line(cell, other))
    })
}

/// What is on a link or an edge.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Stretch {
    RuledOut,
    Single,
    Double,
    Labelled(String),
}

#[derive(Default)]
pub(crate) struct Cages {
    pub cells: BTreeSet<Cell>,
    pub borders: Sides,
}

/// A set of the sides of a grid's cells. Each cell has a bit for each of its sides, so a listing can test them quickly.
#[derive(Clone, Default)]
pub(crate) struct Sides(Vec<u8>);

impl Sides {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `index` is the cell's in the grid, and `side` counts as its lattice lists the cells beside it.
    pub fn has(&self, index: usize, side: u8) -> bool {
        index < self.0.len() && self.0[index] >> side & 1 == 1
    }

    pub fn contains(&self, grid: &Grid, line: Line) -> bool {
        !self.is_empty() && Self::places(grid, line).any(|(index, side)| self.has(index, side))
    }

    pub(super) fn insert(&mut self, grid: &Grid, line: Line) {
        self.0.resize(grid.volume(), 0);
        Self::places(grid, line).for_each(|(index, side)| self.0[index] |= 1 << side);
    }

    /// Adds the sides between these cells and all others.
    pub(super) fn surround(&mut self, grid: &Grid, cells: &[Cell]) {
        let inside: HashSet<&Cell> = cells.iter().collect();
        for &cell in cells {
            let outside = grid.lattice().beside(cell).filter(|other| !inside.contains(other));
            outside.for_each(|other| self.insert(grid, [cell, other]));
        }
    }

    /// A line is a side of each of its two cells.
    fn places(grid: &Grid, [a, b]: Line) -> impl Iterator<Item = (usize, u8)> {
        [(a, b), (b, a)].into_iter().filter_map(|(cell, other)| {
            Some((grid.index(cell)?, grid.lattice().beside(cell).position(|beside| beside == other)? as u8))
        })
    }
}
