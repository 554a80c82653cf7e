//! Shapes as things to make: outlines to cut, and solids to print. Lengths are in widths of a cell.
//!
//! `play` is how far a surface stands back from where it would touch its neighbour: half the gap between the two.
//! It must be less than a quarter of the shortest side, and for solids more than 0. For a cut it is less by half
//! the kerf, and so may be below 0.

mod beads;
mod blocks;
mod lettering;
mod mesh;
mod outlines;
mod relief;

pub(crate) use lettering::Lettering;
pub(crate) use mesh::{Mesh, Vector};
pub(crate) use outlines::{Outline, Point, bounds};
pub(crate) use relief::relief;

use super::lattice::Stacking;
use super::{Cell, Lattice};

impl Lattice {
    /// A watertight solid for a piece. Parts that do not share a side are separate shells. Only a flat one has
    /// a `thickness`, and `letters` engraved on it.
    pub fn solid(self, cells: &[Cell], play: f64, thickness: f64, letters: &[Outline]) -> Mesh {
        match self.stacking {
            Stacking::Flat => relief(&self.piece_outlines(cells, play), letters, thickness, None),
            Stacking::Blocks => blocks::solid(cells, play),
            Stacking::Balls => beads::solid(self, cells, play),
        }
    }

    /// The most triangles that [`Self::solid`] needs for one cell.
    pub fn triangles_per_cell(self) -> usize {
        match self.stacking {
            Stacking::Flat => 24,
            Stacking::Blocks => blocks::MOST_TRIANGLES,
            Stacking::Balls => beads::MOST_TRIANGLES,
        }
    }

    /// How deep a tray must be to hold the bottom layer, if flat pieces are this thick.
    pub fn tray_depth(self, thickness: f64) -> f64 {
        match self.stacking {
            Stacking::Flat => thickness,
            Stacking::Blocks => 0.5,
            Stacking::Balls => 0.25,
        }
    }
}
