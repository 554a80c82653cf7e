//! Tells the caller's listener how far a count has come.

use num_bigint::BigUint;

use super::tally::{SavedUnit, Sum};
use super::{Job, Tally};
use crate::compile::Problem;
use crate::solvers::cover::Ledger;
use crate::{Count, Progress};

impl Job {
    /// `done` is the part of the whole that the tally's first unit has done. What that has found is in the tally.
    pub(super) fn tell(&self, tally: &Tally, done: f64) {
        self.tell_listener(tally, || (BigUint::ZERO, share_of(&tally.remaining) - done));
    }

    /// While a ledger stands for the tally's first `length` units.
    pub(super) fn tell_of_ledger(&self, tally: &Tally, length: usize, problem: &Problem, ledger: &Ledger) {
        self.tell_listener(tally, || {
            let found: BigUint = match &self.keys {
                Some(keys) => keys.of_cases.iter().map(|&key| &ledger.totals[key]).sum(),
                None => ledger.totals[0].clone(),
            };
            let orbit = if self.options.distinct && self.series().is_none() { problem.group().order() } else { 1 };
            (found / orbit, share_of(&tally.remaining[length..]) + ledger.unfinished_share())
        });
    }

    /// `state` gives the solutions that are not in the tally yet, and the part of the whole that is left.
    fn tell_listener(&self, tally: &Tally, state: impl FnOnce() -> (BigUint, f64)) {
        let Some(listener) = &self.options.progress else { return };
        let (found, left) = state();
        let solutions = Count(tally.sums.iter().map(Sum::value).sum::<BigUint>() + found);
        listener(&Progress::new((1.0 - left).clamp(0.0, 1.0), solutions));
    }
}

fn share_of(units: &[SavedUnit]) -> f64 {
    units.iter().map(SavedUnit::fraction).sum()
}
