//! This is conflict-driven clause learning (CDCL). The solver knows variables and constraints, and nothing of puzzles.
//!
//! It *decides* the value of a variable, and *propagates*: it sets every literal that some constraint now leaves no
//! choice about. When a constraint is broken, which is a *conflict*, it learns a clause that rules out the cause, and
//! takes decisions back until that clause propagates. Start with `search`, which is that loop, and then `trail` and
//! `analysis`.
//!
//! State a problem through [`Constraints`], either to a [`Solver`] or to [`Dimacs`], which writes it for another
//! solver. Rules that are too large to spell out are [`Propagator`]s. Then ask [`Solver::solve`] for one solution,
//! [`Enumeration`] for all of them, or [`Solver::consequences`] for what follows without a guess. Work is counted and
//! never timed, so every machine gives the same answers.
//!
//! Exactly-one groups, at-most-one groups and sums are native, which spares the helper variables of their encodings.
//! Long clauses, the heuristics and learning follow CaDiCaL's design, without its simplification of the formula.

mod analysis;
mod at_most_one;
mod clauses;
mod constraints;
mod cores;
mod dimacs;
mod enumeration;
mod exactly_one;
mod globals;
mod heap;
mod implied;
mod lists;
mod literal;
mod matrix;
mod minimising;
mod order;
mod phases;
mod probing;
mod propagator;
mod queue;
#[cfg(test)]
mod rechecking;
mod reduction;
mod restarts;
mod search;
mod solver;
mod sums;
#[cfg(test)]
mod tests;
mod trail;
mod tuning;
mod unary;

pub(crate) use constraints::{Constraints, MOST_TOTAL_WEIGHT};
pub(crate) use cores::Cores;
pub(crate) use dimacs::Dimacs;
pub(crate) use enumeration::Enumeration;
pub(crate) use globals::{
    Automaton, Binaries, Congruent, Connected, Demand, Division, Forest, Ladder, Likeness, Linear, Matching, Network,
    OneCycle, OwnSizes, Runs, Sizes, Verdict,
};
pub(crate) use literal::{Lit, Var};
pub(crate) use matrix::MatrixEncoding;
pub(crate) use probing::Implication;
pub(crate) use propagator::{Conflict, Context, Past, Propagator};
#[cfg(test)]
pub(crate) use rechecking::rechecking_reasons;
pub(crate) use search::SatResult;
pub(crate) use solver::Solver;
