//! A solver for packing and tile-linking puzzles that are described in `.puz` files.

mod error;
mod formats;
mod geometry;
mod limits;
mod linking;
mod random;
mod render;
mod search;
mod text;

pub use error::Error;
pub use geometry::Cell;
pub use linking::{Board, Direction, Game, Move, Refusal, Square, Verdict, scaffold};
pub use search::{SearchOptions, Solver};
