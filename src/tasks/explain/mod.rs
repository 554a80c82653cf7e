//! Why: the steps by which a person solves a puzzle, and the rules that clash when nobody can.
//!
//! Each instance of a rule has a literal that switches it on. A value is *forced* by some instances if they and the
//! position allow no other. One solution is found first, so there is one value to prove for each place.
//!
//! | file | its part |
//! | --- | --- |
//! | `board`, `tallies`, `patterns` | The places, which of them each instance reads, and the counts that it states. |
//! | `prober`, `judge` | Whether some instances force a value: without learning, as a person would; and by a full search. |
//! | `reasoner` | The position, and the order of the ways to go on: `plain`, `sets`, `chains`, `nested`, `search`. |
//! | `deduction` | What one of those finds, with its proof. |
//! | `steps`, `telling` | The easiest entry, after the marks that it needs, and each of those steps in words. |
//! | `rating` | How hard the whole way is. |
//! | `fitting`, `short_reason`, `build_order` | Steps and erasures for pieces with shapes, by the tree search. |
//! | `route` | All the steps to a solution, by whichever of the two suits the puzzle. |
//! | `erasing`, `objection`, `clash`, `blame`, `refutation` | What is wrong with a position, and with a puzzle. |
//! | `wording`, `faults` | Steps of pieces, lists of rules, and what is wrong, in sentences. |

mod blame;
mod board;
mod build_order;
mod chains;
mod clash;
mod deduction;
mod erasing;
pub(crate) mod faults;
mod fitting;
mod judge;
mod nested;
mod objection;
mod patterns;
mod plain;
mod prober;
mod rating;
mod reasoner;
mod refutation;
mod route;
mod search;
mod sets;
pub(super) mod short_reason;
mod steps;
mod tallies;
mod telling;
#[cfg(test)]
mod tests;
mod tuning;
pub(crate) mod wording;

pub(crate) use clash::Clash;
pub(crate) use erasing::Erasure;
pub(super) use fitting::Fitter;
pub(crate) use objection::Objection;
pub(crate) use rating::Rating;
pub(crate) use refutation::Refutation;
pub(crate) use route::Route;
pub(crate) use steps::{Explainer, Walk};
pub(crate) use telling::Form as Look;
pub(crate) use tuning::PACKING_PATIENCE;
