//! Two shapes are congruent if turning, mirroring and shifting carries one onto the other.

use std::sync::Arc;

use itertools::Itertools;

use super::{Cell, Freedom, Lattice, Motion};

impl Lattice {
    /// Every way that a shape can be turned and mirrored, once each and [normalised](Self::normalised).
    pub fn orientations(self, shape: &[Cell]) -> Vec<Vec<Cell>> {
        let motions = Motion::all(self, Freedom { rotate: true, flip: true });
        let turned = motions.into_iter().map(|motion| self.normalised(shape.iter().map(|&cell| motion.apply(cell))));
        turned.sorted_unstable().dedup().collect()
    }

    /// The shifts that make a shape cover a cell.
    pub fn shifts_onto(self, shape: &[Cell], target: Cell) -> impl Iterator<Item = Cell> {
        shape.iter().map(move |&cell| target - cell).filter(move |&shift| self.allows_shift(shift))
    }
}

/// Where the nodes of a graph lie, so that its groups have shapes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub lattice: Lattice,
    /// The cell of each node. They are sorted.
    pub cells: Arc<[Cell]>,
}

impl Layout {
    pub fn node(&self, cell: Cell) -> Option<u32> {
        self.cells.binary_search(&cell).ok().map(|node| node as u32)
    }

    pub fn cells_of(&self, nodes: &[u32]) -> Vec<Cell> {
        nodes.iter().map(|&node| self.cells[node as usize]).collect()
    }

    /// Whether one motion and shift takes each node to its image.
    pub fn is_moved_whole(&self, images: &[u32]) -> bool {
        let pairs = || self.cells.iter().zip(self.cells_of(images));
        let fits = |motion: Motion| pairs().map(|(&cell, image)| image - motion.apply(cell)).all_equal();
        Motion::all(self.lattice, Freedom::FULL).into_iter().any(fits)
    }

    pub fn are_congruent(&self, a: &[u32], b: &[u32]) -> bool {
        let lattice = self.lattice;
        a.len() == b.len() && lattice.orientations(&self.cells_of(a)).contains(&lattice.normalised(self.cells_of(b)))
    }
}
