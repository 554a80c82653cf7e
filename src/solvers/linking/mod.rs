//! These are the searches of linking games (Lianliankan, Shisen-Sho), in which two equal tiles go if a path with few
//! turns joins them. `docs/linking.md` has the methods.
//!
//! A problem is a [`Setup`]: a [`Board`] and its [`Rules`]. It can be asked for a path between two tiles (`paths`, and
//! `referee` where a rule has its own check), for a whole game that clears the board, or for a deal that can be cleared
//! (both in `clearing`). Playing, undoing and words are for `model::game`.

mod board;
mod checks;
mod clearing;
mod matching;
mod meter;
mod moves;
pub(crate) mod paths;
mod referee;
mod rules;
mod setup;
#[cfg(test)]
pub(crate) mod tests;
mod tuning;

pub use board::{Board, Square};
pub(crate) use board::{Code, EMPTY, WALL};
pub(crate) use checks::{Check, Objection};
pub use clearing::Difficulty;
pub(crate) use clearing::{Deal, Hopeless, Loss, MovesLeft, NoDeal, OddClass};
pub(crate) use matching::Matching;
pub use moves::Move;
pub(crate) use referee::Ruling;
pub use rules::Direction;
pub(crate) use rules::{Ends, Goal, Gravity, PairFilter, Rules, after_removal};
pub(crate) use setup::Setup;
