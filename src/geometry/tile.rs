//! The shape of a cell within its layer: its sides and its outline.

use super::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tile {
    Square,
    Hex,
    Triangle,
}

/// Steps across the top, right, bottom and left of a square.
pub(super) const SIDES: [Cell; 4] = [Cell::new(-1, 0), Cell::new(0, 1), Cell::new(1, 0), Cell::new(0, -1)];

const HEX_SIDES: [Cell; 6] = [Cell::new(-1, 1), SIDES[1], SIDES[2], Cell::new(1, -1), SIDES[3], SIDES[0]];
const UP_TRIANGLE_SIDES: [Cell; 3] = [SIDES[1], SIDES[2], SIDES[3]];
const DOWN_TRIANGLE_SIDES: [Cell; 3] = [SIDES[0], SIDES[1], SIDES[3]];

/// Whether the triangle at this position points up.
pub(super) fn points_up(cell: Cell) -> bool {
    (cell.row + cell.column) & 1 == 0
}

impl Tile {
    /// The steps across each side, clockwise and in step with [`Self::outline`].
    pub fn sides(self, cell: Cell) -> &'static [Cell] {
        match self {
            Self::Square => &SIDES,
            Self::Hex => &HEX_SIDES,
            Self::Triangle if points_up(cell) => &UP_TRIANGLE_SIDES,
            Self::Triangle => &DOWN_TRIANGLE_SIDES,
        }
    }

    pub fn outline(self, cell: Cell) -> Vec<(i32, i32)> {
        let (row, column) = (cell.row, cell.column);
        let (x, y, corners): (_, _, &[(i32, i32)]) = match self {
            Self::Square => (column, row, &[(0, 0), (1, 0), (1, 1), (0, 1)]),
            Self::Hex => (2 * column + row, 3 * row, &[(1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)]),
            Self::Triangle if points_up(cell) => (column, row, &[(1, 0), (2, 1), (0, 1)]),
            Self::Triangle => (column, row, &[(0, 0), (2, 0), (1, 1)]),
        };
        corners.iter().map(|(right, down)| (x + right, y + down)).collect()
    }

    /// The lengths of the outline's x and y units for a regular cell that is 1 wide.
    pub fn units(self) -> (f64, f64) {
        let root_3 = 3f64.sqrt();
        match self {
            Self::Square => (1.0, 1.0),
            Self::Hex => (0.5, 0.5 / root_3),
            Self::Triangle => (0.5, 0.5 * root_3),
        }
    }
}
