//! The searches. They know nothing of files or puzzles, and they answer with data, never with words.
//!
//! `cover` solves exact cover, `cdcl` satisfiability, and `linking` the games in which pairs of tiles are linked and
//! removed; `moves` finds the fewest moves to a goal, and `sweep` counts the solutions of constraints.
//! What they share is here: the [`Outcome`] that any search answers
//! with, the [`Portfolio`] in which several take turns, the sequence by which they restart, and the table of a sweep.

pub(crate) mod cdcl;
pub(crate) mod cover;
pub(crate) mod linking;
mod luby;
pub(crate) mod moves;
mod outcome;
mod portfolio;
pub(crate) mod sweep;
mod table;

pub(crate) use outcome::Outcome;
pub(crate) use portfolio::{Account, Member, Portfolio, Turn};
