//! The four lattices: who neighbours whom, which shifts are allowed, and the outline of a cell.

use super::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lattice {
    Square,
    /// Squares in layers.
    Cubic,
    Hex,
    Triangle,
}

/// Steps across the top, right, bottom and left of a square.
pub(super) const SIDES: [Cell; 4] = [Cell::new(-1, 0), Cell::new(0, 1), Cell::new(1, 0), Cell::new(0, -1)];

const CUBE_FACES: [Cell; 6] =
    [SIDES[0], SIDES[1], SIDES[2], SIDES[3], Cell::in_layer(0, 0, -1), Cell::in_layer(0, 0, 1)];
const HEX_SIDES: [Cell; 6] = [Cell::new(-1, 1), SIDES[1], SIDES[2], Cell::new(1, -1), SIDES[3], SIDES[0]];
const UP_TRIANGLE_SIDES: [Cell; 3] = [SIDES[1], SIDES[2], SIDES[3]];
const DOWN_TRIANGLE_SIDES: [Cell; 3] = [SIDES[0], SIDES[1], SIDES[3]];

impl Lattice {
    pub fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Cubic => "cubic",
            Self::Hex => "hex",
            Self::Triangle => "triangle",
        }
    }

    pub fn points_up(cell: Cell) -> bool {
        (cell.row + cell.column) & 1 == 0
    }

    /// The cells that share a side, clockwise and in step with [`Self::outline`]; those in other layers come last.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let steps: &[Cell] = match self {
            Self::Square => &SIDES,
            Self::Cubic => &CUBE_FACES,
            Self::Hex => &HEX_SIDES,
            Self::Triangle if Self::points_up(cell) => &UP_TRIANGLE_SIDES,
            Self::Triangle => &DOWN_TRIANGLE_SIDES,
        };
        steps.iter().map(move |&step| cell + step)
    }

    /// The corners of a cell as whole (x, y), clockwise. Side `i` runs from corner `i` to the next.
    pub fn outline(self, cell: Cell) -> Vec<(i32, i32)> {
        let (row, column) = (cell.row, cell.column);
        let (x, y, corners): (_, _, &[(i32, i32)]) = match self {
            Self::Square | Self::Cubic => (column, row, &[(0, 0), (1, 0), (1, 1), (0, 1)]),
            Self::Hex => (2 * column + row, 3 * row, &[(1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)]),
            Self::Triangle if Self::points_up(cell) => (column, row, &[(1, 0), (2, 1), (0, 1)]),
            Self::Triangle => (column, row, &[(0, 0), (2, 0), (1, 1)]),
        };
        corners.iter().map(|(right, down)| (x + right, y + down)).collect()
    }

    /// The lengths of the x and y units of [`Self::outline`] that make cells regular and about one unit across.
    pub fn outline_scale(self) -> (f64, f64) {
        let root_3 = 3f64.sqrt();
        match self {
            Self::Square | Self::Cubic => (1.0, 1.0),
            Self::Hex => (0.55, 0.55 / root_3),
            Self::Triangle => (0.7, 0.7 * root_3),
        }
    }

    /// The corners of a cell, as points that are equal exactly where cells meet.
    pub fn corners(self, cell: Cell) -> Vec<(i32, i32, i32)> {
        let levels = if self == Self::Cubic { cell.layer..=cell.layer + 1 } else { 0..=0 };
        let outline = self.outline(cell);
        levels.flat_map(|level| outline.iter().map(move |&(x, y)| (y, x, level))).collect()
    }

    /// Whether shifting by `step` carries the lattice onto itself.
    pub fn allows_shift(self, step: Cell) -> bool {
        self != Self::Triangle || Self::points_up(step)
    }

    /// The colour of a cell when neighbours differ, if two colours are enough for that.
    pub fn is_dark(self, cell: Cell) -> Option<bool> {
        (self != Self::Hex).then_some((cell.row + cell.column + cell.layer) & 1 == 0)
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
