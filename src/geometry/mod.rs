//! Cells, lattices, motions and polyforms: the only place that knows a hexagon from a square.

mod balls;
mod cell;
mod congruence;
mod grid;
mod handling;
mod lattice;
mod lines;
mod making;
mod motion;
mod names;
mod parts;
pub(crate) mod points;
mod polyforms;
mod space;
mod stencil;
mod tile;

pub use cell::Cell;
pub(crate) use congruence::Layout;
pub use grid::Grid;
pub(crate) use grid::GridBuilder;
pub(crate) use lattice::Lattice;
pub(crate) use making::{Lettering, Mesh, Outline, Point, Vector, bounds, relief};
pub(crate) use motion::{Freedom, Motion};
pub(crate) use polyforms::{named_set, polyforms};
pub(crate) use stencil::{Spot, Stencil, Stroke};
