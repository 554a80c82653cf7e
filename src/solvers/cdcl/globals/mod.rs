//! These are the propagators for constraints that would be large or weak as clauses, known as global constraints.
//!
//! Each has a *guard*, a literal that switches it on. For a constraint that always holds, the guard is a fact.

mod congruent;
mod connected;
mod cycle;
mod division;
mod forest;
mod linear;
mod matching;
mod network;
mod own_sizes;
mod regions;
mod runs;
mod separator;
mod sizes;
mod verdict;

pub(crate) use congruent::{Congruent, Likeness};
pub(crate) use connected::Connected;
pub(crate) use cycle::OneCycle;
pub(crate) use division::Division;
pub(crate) use forest::Forest;
pub(crate) use linear::{Ladder, Linear};
pub(crate) use matching::Matching;
pub(crate) use network::Network;
pub(crate) use own_sizes::{Binaries, OwnSizes};
pub(crate) use runs::{Automaton, Runs};
pub(crate) use sizes::{Demand, Sizes};
pub(crate) use verdict::Verdict;
