//! Packing puzzles to exact cover and back: placements, symmetry, hints, challenges and reasons for failure.

mod challenge;
mod compiled;
mod compiler;
mod family;
mod hint;
mod ordering;
mod placements;
mod position;
mod reasons;
mod relax;
mod symmetry;
#[cfg(test)]
mod tests;
mod verify;

pub(crate) use challenge::{Challenge, given_rows};
pub(crate) use compiled::{Compiled, Origin};
pub use compiler::Compiler;
pub(crate) use family::Holes;
pub(crate) use hint::{Advice, advise};
pub(crate) use position::Position;
pub(crate) use relax::relaxation;
pub(crate) use symmetry::grid_is_symmetric;
