//! Cells, lattices, motions and polyforms: the only place that knows a hexagon from a square.

mod cell;

pub use cell::Cell;
