//! Why: the steps by which a person solves a puzzle, and the rules that clash when nobody can.
//!
//! Each instance of a rule has a literal that switches it on. A value is *forced* by some instances if they and the
//! position allow no other. One solution is found first, so there is one value to prove for each place.
//!
//! | file | its part |
//! | --- | --- |
//! | `board` | The places, and which of them each instance reads. |
//! | `prober`, `judge` | Whether some instances force a value: without learning, as a person would; and by a full search. |
//! | `reasoner` | The position, and the order of the ways to go on: `plain`, `pencil`, `probing`, `search`. |
//! | `deduction` | What a proof rests on, and its level. |
//! | `steps` | The easiest deduction, with no instance to spare. |
//! | `fitting`, `short_reason`, `build_order` | Steps and erasures for pieces with shapes, by the tree search. |
//! | `route` | All the steps to a solution, by whichever of the two suits the puzzle. |
//! | `erasing`, `clash`, `refutation` | What is wrong with a position, and with a puzzle. |
//! | `wording`, `faults` | All of that in sentences. |

mod board;
mod build_order;
mod clash;
mod deduction;
mod erasing;
pub(crate) mod faults;
mod fitting;
mod judge;
mod pencil;
mod plain;
mod prober;
mod probing;
mod reasoner;
mod refutation;
mod route;
mod search;
pub(super) mod short_reason;
mod steps;
#[cfg(test)]
mod tests;
mod tuning;
pub(crate) mod wording;

pub(crate) use clash::Clash;
pub(crate) use erasing::Erasure;
pub(super) use fitting::Fitter;
pub(crate) use refutation::Refutation;
pub(crate) use route::Route;
pub(crate) use steps::{Explainer, Walk};
pub(crate) use tuning::PACKING_PATIENCE;
