//! A sweep takes the items in order, and keeps only the *frontier*: the state of the items that earlier options have
//! touched and later ones still can. Partial solutions with the same frontier have the same completions, so a count can
//! merge them, and a search can remember that one was a dead end. That wins by orders of magnitude when pieces repeat.
//! It is also known as the transfer-matrix method, or as frontier-based search.

mod count;
mod dead_ends;
mod keyed;
mod lookahead;
mod matching;
mod plan;
mod sample;

pub(super) use count::{Overflow, Pulse};
pub(super) use dead_ends::DeadEnds;
pub(super) use matching::Matching;
pub(super) use plan::Plan;
