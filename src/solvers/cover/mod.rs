//! These solvers are for exact cover with colours and multiplicities. They know items and options, and nothing of
//! puzzles.
//!
//! Every tree search takes a [`Unit`] (a subtree, named by the options taken and skipped on the way to it) and a
//! budget, and hands back whatever it did not reach as more units. Threads, streaming, checkpoints and shards are
//! all built on that.
//!
//! | to read | start at |
//! | --- | --- |
//! | What a problem is | `matrix`, then `filter` for what a matrix cannot say |
//! | The plainest search | `node`, which the others must agree with |
//! | The fast tree searches | `engine` picks `fewest` (bitsets) or `dlx`; `probe` hands the last levels to `first_open` |
//! | Merging equal states | `sweep` |
//! | Running a search | `stream` lists, `count` counts and `estimate` samples; `unit` and `split` cut up the work |
//! | When backtracking is stuck | `portfolio` has it take turns with clause learning, restarts, `spare` cells, `corners` and `proofs`, each a `search` |
//! | One matrix under many assumptions | `repeated`, which searches many at once in `sliced` if it can |
//! | Symmetry | `symmetry` uses a group, `orbits` breaks it, and `automorphism` finds one |
//! | Every threshold | `tuning` |

mod automorphism;
mod corners;
mod count;
mod dlx;
mod engine;
mod estimate;
mod fewest;
mod filter;
mod first_open;
mod hall;
mod kernel;
mod lone;
mod matrix;
mod node;
mod orbits;
mod portfolio;
mod probe;
mod proofs;
mod repeated;
mod search;
mod simplify;
mod sliced;
mod spare;
mod split;
mod stream;
mod sweep;
mod symmetry;
#[cfg(test)]
mod tests;
mod tuning;
mod unit;

pub(crate) use count::{Counting, Ledger};
pub(crate) use engine::Engine;
pub(crate) use estimate::{Samples, estimate};
pub(crate) use filter::Filter;
pub(crate) use matrix::{Entry, Item, Matrix, MatrixBuilder, Rows};
pub(crate) use node::SearchNode;
pub(crate) use proofs::{Parity, Weighing, Weights};
pub(crate) use repeated::{Assumptions, Findings, Repeated};
pub(crate) use spare::Spare;
pub(crate) use split::split;
pub(crate) use stream::Stream;
pub(crate) use symmetry::{Group, Survey};
pub(crate) use unit::{Decision, Unit};

use crate::base::stats::{Method, Stats};
