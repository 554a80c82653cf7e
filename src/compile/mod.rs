//! A packing puzzle to an exact-cover matrix and back: placements, symmetry, and reasons that need no search.
//!
//! `build` makes a [`Compiled`] from the `placements` and the rules, and `search` turns that into a solver whose
//! solutions pass the rules' checks. A [`Problem`] adds what counting and listing need: `symmetry`, `gaps`
//! and `reasons`. Once a search has found nothing, `proofs` looks for an argument to show.

mod assemblies;
mod assuming;
mod build;
mod candidates;
mod compiled;
mod gaps;
mod holes;
pub(crate) mod logic;
mod marks;
mod moves;
mod ordering;
mod placements;
mod position;
mod problem;
mod proofs;
mod reasons;
mod search;
pub(crate) mod sweep;
mod symmetry;
mod tuning;

pub(crate) use assemblies::Assemblies;
pub(crate) use assuming::Assuming;
pub(crate) use compiled::{Compiled, Origin};
pub(crate) use holes::{Holes, Tagged};
pub(crate) use moves::CompiledMoves;
pub(crate) use problem::{Listing, Meaning, Problem};
pub(crate) use proofs::{Proof, matrix_proof};
pub(crate) use symmetry::{grid_is_symmetric, shift_back};
