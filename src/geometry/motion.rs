//! Rotations and reflections.
//!
//! Every lattice has three coordinates in which its motions only permute and negate them: row, column and layer
//! for squares, and the positions along the three axes for hexagons and triangles.

use super::lattice::SIDES;
use super::{Cell, Lattice};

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
    lattice: Lattice,
    axes: [usize; 3],
    signs: [i32; 3],
}

const EVEN_ORDERS: [[usize; 3]; 3] = [[0, 1, 2], [1, 2, 0], [2, 0, 1]];
const ODD_ORDERS: [[usize; 3]; 3] = [[1, 0, 2], [0, 2, 1], [2, 1, 0]];

impl Motion {
    /// The motions that `freedom` allows, starting with staying put.
    pub fn all(lattice: Lattice, freedom: Freedom) -> Vec<Self> {
        let sign = |bits: i32, axis: i32| 1 - 2 * (bits >> axis & 1);
        let with_signs =
            |axes| (0..8).map(move |bits| Self { lattice, axes, signs: [0, 1, 2].map(|axis| sign(bits, axis)) });
        let fits_lattice = |motion: &Self| match lattice {
            Lattice::Cubic => true,
            Lattice::Square => motion.axes[2] == 2 && motion.signs[2] == 1,
            Lattice::Hex | Lattice::Triangle => motion.signs == [motion.signs[0]; 3],
        };
        let allowed = |motion: &Self| match (freedom.rotate, motion.reflects()) {
            (true, reflects) => freedom.flip || !reflects,
            (false, true) => freedom.flip && *motion == Self::mirror(lattice),
            (false, false) => motion.axes == EVEN_ORDERS[0] && motion.signs == [1; 3],
        };
        EVEN_ORDERS.into_iter().chain(ODD_ORDERS).flat_map(with_signs).filter(fits_lattice).filter(allowed).collect()
    }

    /// The reflection from left to right.
    pub fn mirror(lattice: Lattice) -> Self {
        match lattice {
            Lattice::Square | Lattice::Cubic => Self { lattice, axes: [0, 1, 2], signs: [1, -1, 1] },
            Lattice::Hex | Lattice::Triangle => Self { lattice, axes: [0, 2, 1], signs: [1; 3] },
        }
    }

    /// This motion and then `next`.
    pub fn then(self, next: Self) -> Self {
        let signs = [0, 1, 2].map(|axis| next.signs[axis] * self.signs[next.axes[axis]]);
        Self { axes: next.axes.map(|axis| self.axes[axis]), signs, ..self }
    }

    pub fn reflects(self) -> bool {
        let odd = ODD_ORDERS.contains(&self.axes);
        match self.lattice {
            Lattice::Square | Lattice::Cubic => odd != (self.signs.iter().product::<i32>() < 0),
            Lattice::Hex | Lattice::Triangle => odd,
        }
    }

    pub fn apply(self, Cell { row, column, layer }: Cell) -> Cell {
        let point = match self.lattice {
            Lattice::Square | Lattice::Cubic => [row, column, layer],
            Lattice::Hex => [row, column, -row - column],
            Lattice::Triangle => [2 * row + 1, ((column - row + 1) & !1) - 1, -((column + row) & !1) - 1],
        };
        let [a, b, c] = [0, 1, 2].map(|axis| self.signs[axis] * point[self.axes[axis]]);
        match self.lattice {
            Lattice::Square | Lattice::Cubic => Cell::in_layer(a, b, c),
            Lattice::Hex => Cell::new(a, b),
            Lattice::Triangle => Cell::new((a - 1) / 2, (b - c) / 2),
        }
    }

    /// What is on the top, right, bottom and left of a square after the motion.
    pub fn apply_to_sides<T: Clone>(self, sides: &[T; 4]) -> [T; 4] {
        SIDES.map(|side| sides[SIDES.iter().position(|&from| self.apply(from) == side).unwrap_or(0)].clone())
    }
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;

    #[test]
    fn every_motion_keeps_neighbours_and_half_of_them_reflect() {
        for (lattice, count) in
            [(Lattice::Square, 8), (Lattice::Cubic, 48), (Lattice::Hex, 12), (Lattice::Triangle, 12)]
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
