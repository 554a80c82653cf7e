//! Rotations and reflections.
//!
//! Every lattice has three coordinates in which its motions only permute and negate them: row, column and layer
//! for squares, the positions along the three axes for hexagons and triangles, and the axes of the cube for balls.

use super::lattice::Stacking;
use super::tile::{SIDES, Tile};
use super::{Cell, Lattice, balls};

/// The motions that a piece may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Freedom {
    pub rotate: bool,
    pub flip: bool,
}

impl Freedom {
    pub const FULL: Self = Self { rotate: true, flip: true };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    frame: Frame,
    axes: [usize; 3],
    signs: [i32; 3],
}

/// The three coordinates that a lattice's motions act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Frame {
    Squares,
    Hexagons,
    Triangles,
    Balls(Tile),
}

impl Frame {
    fn of(lattice: Lattice) -> Self {
        match (lattice.stacking, lattice.tile) {
            (Stacking::Balls, layers) => Self::Balls(layers),
            (_, Tile::Square) => Self::Squares,
            (_, Tile::Hex) => Self::Hexagons,
            (_, Tile::Triangle) => Self::Triangles,
        }
    }

    fn point(self, cell: Cell) -> [i32; 3] {
        let Cell { row, column, layer } = cell;
        match self {
            Self::Squares => [row, column, layer],
            Self::Hexagons => [row, column, -row - column],
            Self::Triangles => [2 * row + 1, ((column - row + 1) & !1) - 1, -((column + row) & !1) - 1],
            Self::Balls(layers) => balls::point(layers, cell),
        }
    }

    fn cell(self, [a, b, c]: [i32; 3]) -> Cell {
        match self {
            Self::Squares => Cell::in_layer(a, b, c),
            Self::Hexagons => Cell::new(a, b),
            Self::Triangles => Cell::new((a - 1) / 2, (b - c) / 2),
            Self::Balls(layers) => balls::cell(layers, [a, b, c]),
        }
    }
}

const EVEN_ORDERS: [[usize; 3]; 3] = [[0, 1, 2], [1, 2, 0], [2, 0, 1]];
const ODD_ORDERS: [[usize; 3]; 3] = [[1, 0, 2], [0, 2, 1], [2, 1, 0]];

impl Motion {
    /// The motions that `freedom` allows, starting with staying put.
    pub fn all(lattice: Lattice, freedom: Freedom) -> Vec<Self> {
        let frame = Frame::of(lattice);
        let sign = |bits: i32, axis: i32| 1 - 2 * (bits >> axis & 1);
        let with_signs =
            |axes| (0..8).map(move |bits| Self { frame, axes, signs: [0, 1, 2].map(|axis| sign(bits, axis)) });
        let fits_lattice = |motion: &Self| match frame {
            _ if lattice.has_layers() => true,
            Frame::Squares => motion.axes[2] == 2 && motion.signs[2] == 1,
            _ => motion.signs == [motion.signs[0]; 3],
        };
        let allowed = |motion: &Self| match (freedom.rotate, motion.reflects()) {
            (true, reflects) => freedom.flip || !reflects,
            (false, true) => freedom.flip && *motion == Self::mirror(lattice),
            (false, false) => motion.axes == EVEN_ORDERS[0] && motion.signs == [1; 3],
        };
        EVEN_ORDERS.into_iter().chain(ODD_ORDERS).flat_map(with_signs).filter(fits_lattice).filter(allowed).collect()
    }

    /// The motions that one shape can make. A flat shape of balls makes them all, since it can be turned onto its
    /// mirror image even where no rotation of the whole lattice does that.
    pub fn of_shape(lattice: Lattice, shape: &[Cell], freedom: Freedom) -> Vec<Self> {
        let turns_over = freedom.rotate && lattice.is_heap() && balls::is_flat(shape);
        Self::all(lattice, Freedom { flip: freedom.flip || turns_over, ..freedom })
    }

    /// The reflection from left to right.
    pub fn mirror(lattice: Lattice) -> Self {
        let frame = Frame::of(lattice);
        match frame {
            Frame::Squares => Self { frame, axes: [0, 1, 2], signs: [1, -1, 1] },
            Frame::Hexagons | Frame::Triangles => Self { frame, axes: [0, 2, 1], signs: [1; 3] },
            Frame::Balls(_) => Self { frame, axes: [1, 0, 2], signs: [-1, -1, 1] },
        }
    }

    /// This motion and then `next`.
    pub fn then(self, next: Self) -> Self {
        let signs = [0, 1, 2].map(|axis| next.signs[axis] * self.signs[next.axes[axis]]);
        Self { axes: next.axes.map(|axis| self.axes[axis]), signs, ..self }
    }

    pub fn reflects(self) -> bool {
        let odd = ODD_ORDERS.contains(&self.axes);
        match self.frame {
            Frame::Squares | Frame::Balls(_) => odd != (self.signs.iter().product::<i32>() < 0),
            Frame::Hexagons | Frame::Triangles => odd,
        }
    }

    pub fn apply(self, cell: Cell) -> Cell {
        let point = self.frame.point(cell);
        self.frame.cell([0, 1, 2].map(|axis| self.signs[axis] * point[self.axes[axis]]))
    }

    /// What is on the top, right, bottom and left of a square after the motion.
    pub fn apply_to_sides<T: Clone>(self, sides: &[T; 4]) -> [T; 4] {
        SIDES.map(|side| sides[SIDES.iter().position(|&from| self.apply(from) == side).unwrap_or(0)].clone())
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::super::lattice::{CUBIC, HEX, PYRAMID, SQUARE, TETRAHEDRON, TRIANGLE};
    use super::*;

    #[test]
    fn every_motion_keeps_neighbours_and_half_of_them_reflect() {
        for (lattice, count) in [(SQUARE, 8), (CUBIC, 48), (HEX, 12), (TRIANGLE, 12), (PYRAMID, 48), (TETRAHEDRON, 48)]
        {
            let motions = Motion::all(lattice, Freedom::FULL);
            assert_eq!(motions.len(), count);
            assert_eq!(motions.iter().filter(|motion| motion.reflects()).count(), count / 2);
            for (motion, row, column) in iproduct!(motions, -3..3, -3..3) {
                let cell = Cell::new(row, column);
                let moved = lattice.neighbours(cell).map(|neighbour| motion.apply(neighbour)).sorted().collect_vec();
                assert_eq!(moved, lattice.neighbours(motion.apply(cell)).sorted().collect_vec());
            }
        }
    }
}
