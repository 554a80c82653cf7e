//! A solver for packing and tile-linking puzzles that are described in `.puz` files.

mod error;
mod geometry;
mod limits;
mod random;
mod search;
mod text;

pub use error::Error;
pub use geometry::Cell;
pub use search::{SearchOptions, Solver};
