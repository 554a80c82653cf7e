//! A search of a matrix can join the tree search's portfolio if it implements [`Search`].
//!
//! A search is made for one matrix and some [`super::Unit`]s of assumptions. It depends on nothing but those and the
//! budgets that it is given.

use crate::solvers::Outcome;

pub(super) trait Search: Send {
    /// A solution is its options.
    fn advance(&mut self, budget: u64) -> Outcome<Vec<u32>>;

    /// All its work so far.
    fn work(&self) -> u64;

    fn nodes(&self) -> u64 {
        0
    }

    /// How many solutions the latest one stands for, by symmetry.
    fn weight(&self) -> u64 {
        1
    }

    /// From now on it must not give a solution twice.
    fn stop_restarting(&mut self) {}
}
