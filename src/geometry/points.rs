//! The points of a flat grid of squares: the centres of its cells, the middles of its edges, and its vertices.
//!
//! A point is named by the block of cells that meet at it, as that block's top-left and bottom-right cell.

use itertools::{Itertools, iproduct};

use super::{Cell, Grid, Lattice};

const DIAGONAL: Cell = Cell::new(1, 1);

/// The one, two or four cells that meet at a point, in reading order.
pub(crate) fn cells_at([first, last]: [Cell; 2]) -> impl Iterator<Item = Cell> + Clone {
    iproduct!(first.row..=last.row, first.column..=last.column).map(|(row, column)| Cell::new(row, column))
}

/// The point at which just these cells meet. They may come in any order.
pub(crate) fn point_between(cells: &[Cell]) -> Option<[Cell; 2]> {
    let point @ [first, last] = [*cells.iter().min()?, *cells.iter().max()?];
    let is_small = first.row.abs_diff(last.row) <= 1 && first.column.abs_diff(last.column) <= 1;
    (is_small && cells_at(point).eq(cells.iter().copied().sorted_unstable())).then_some(point)
}

pub(crate) fn is_vertex([first, last]: [Cell; 2]) -> bool {
    last - first == DIAGONAL
}

/// The four vertices of a cell, in reading order.
pub(crate) fn vertices_of(cell: Cell) -> impl Iterator<Item = [Cell; 2]> {
    cells_at([cell - DIAGONAL, cell]).map(|first| [first, first + DIAGONAL])
}

/// What the positions of a picture stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Spacing {
    #[default]
    Cells,
    /// The picture has one more row and column than the grid.
    Vertices,
    /// The picture has a position for each cell, and one between each two.
    Points,
}

impl Spacing {
    /// The point that a position of the picture stands for.
    pub fn point_at(self, position: Cell) -> [Cell; 2] {
        let half = |cell: Cell| Cell::new(cell.row.div_euclid(2), cell.column.div_euclid(2));
        match self {
            Self::Cells => [position; 2],
            Self::Vertices => [position - DIAGONAL, position],
            Self::Points => [half(position), half(position + DIAGONAL)],
        }
    }

    /// The position of the picture that stands for a point, if any can.
    pub fn position_of(self, point @ [first, last]: [Cell; 2]) -> Option<Cell> {
        match self {
            Self::Cells => (first == last).then_some(first),
            Self::Vertices => is_vertex(point).then_some(last),
            Self::Points => Some(first + last),
        }
    }

    /// The rows, columns and layers of the picture over a grid of this size.
    pub fn picture_size(self, [rows, columns, layers]: [usize; 3]) -> [usize; 3] {
        match self {
            Self::Cells => [rows, columns, layers],
            Self::Vertices => [rows + 1, columns + 1, layers],
            Self::Points => [(2 * rows).saturating_sub(1), (2 * columns).saturating_sub(1), layers],
        }
    }

    /// The rows, columns and layers of the grid that lies under a picture of this size.
    pub fn grid_size(self, [rows, columns, layers]: [usize; 3]) -> [usize; 3] {
        match self {
            Self::Cells => [rows, columns, layers],
            Self::Vertices => [rows.saturating_sub(1), columns.saturating_sub(1), layers],
            Self::Points => [rows.div_ceil(2), columns.div_ceil(2), layers],
        }
    }
}

impl Lattice {
    /// A vertex as [`Self::edge_ends`] names it: the first corner of its bottom-right cell.
    pub fn corner_at(self, [_, last]: [Cell; 2]) -> (i32, i32) {
        self.outline(last)[0]
    }
}

impl Grid {
    /// Every vertex of every cell, sorted.
    pub(crate) fn vertices(&self) -> Vec<[Cell; 2]> {
        self.cells().flat_map(vertices_of).sorted_unstable().dedup().collect()
    }

    /// The points whose cells are all on the grid, sorted.
    pub(crate) fn points(&self) -> Vec<[Cell; 2]> {
        let onwards = |first: Cell| cells_at([first, first + DIAGONAL]).map(move |last| [first, last]);
        self.cells().flat_map(onwards).filter(|&point| cells_at(point).all(|cell| self.contains(cell))).collect()
    }
}
