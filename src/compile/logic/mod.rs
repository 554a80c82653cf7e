//! Unknowns and rules to the learning solver, and back.
//!
//! [`Encoding`] is the way in. Behind it, the encoder states each condition only in the direction in which it is used
//! (Plaisted and Greenbaum, 1986). It works from a queue, so terms may be nested to any depth.

mod anchors;
mod areas;
mod arithmetic;
mod automaton;
mod binary;
mod cliques;
mod comparisons;
mod counts;
mod cycles;
mod dimacs;
mod distinct;
mod encoder;
mod encoding;
mod groups;
mod junctions;
mod numbers;
mod own_sizes;
mod pieces;
mod runs;
mod sums;
mod transitivity;
mod tuning;

pub(super) use automaton::automaton;
pub(crate) use dimacs::dimacs;
pub(crate) use encoding::{Alternative, Encoding, Pieces, Selectors};
