//! A count with a limit ends, for each case, as soon as that many solutions are known to exist.

use num_bigint::BigUint;

use super::{Job, Tally};
use crate::Stats;
use crate::compile::Problem;
use crate::solvers::Account;
use crate::solvers::cover::{Ledger, Stream, Unit};
use crate::tasks::tuning::{FEW_TO_LIST, LISTINGS_SHARES};

impl Job {
    pub fn limit(&self) -> Option<&BigUint> {
        self.options.count_limit.as_ref()
    }

    /// How many solutions are sure to reach the limit, if up to this many symmetries take them to one another.
    pub(super) fn enough(&self, symmetries: impl FnOnce() -> usize) -> Option<BigUint> {
        let limit = self.limit()?;
        Some(if self.options.distinct { (limit - 1_u8) * symmetries() + 1_u8 } else { limit.clone() })
    }

    /// Ends the case of the first task.
    pub(super) fn stop_at_limit(&self, tally: &mut Tally) {
        let case = tally.remaining[0].case;
        tally.remaining.drain(..tally.remaining.iter().take_while(|task| task.case == case).count());
        let sum = &mut tally.sums[case.unwrap_or(0)];
        (sum.sum, sum.divisor) = (self.limit().cloned().unwrap_or_default(), None);
    }
}

/// Watches the count of a packing. One that merges states knows of no solution until its end, so a listing takes turns.
pub(super) struct Lookout {
    enough: BigUint,
    listing: Stream,
    listed: u64,
    account: Account,
    /// What the count had done when the account was last paid.
    work: u64,
    /// The count, or a number that is enough, once the lookout has that.
    total: Option<BigUint>,
}

impl Lookout {
    pub fn new(job: &Job, problem: &Problem) -> Option<Self> {
        let enough = job.enough(|| problem.most_symmetries())?;
        let listing = Stream::of(&problem.engine, Unit::root(), &job.options.clone().threads(1));
        let share = LISTINGS_SHARES[usize::from(enough > FEW_TO_LIST.into())];
        Some(Self { enough, listing, listed: 0, account: Account::new(share, 0.0), work: 0, total: None })
    }

    /// Returns whether the count can end.
    pub fn keep_up(&mut self, ledger: &Ledger) -> bool {
        self.account.earn(ledger.work().saturating_sub(self.work) as f64);
        self.work = self.work.max(ledger.work());
        let (mut budget, enough) = (self.account.credit(), u64::try_from(&self.enough).unwrap_or(u64::MAX));
        let before = self.listing.stats().work;
        let mut is_finished = false;
        // The count asks the stop signal itself.
        while !is_finished && let Ok(next) = self.listing.next_within(&mut budget) {
            self.listed += u64::from(next.is_some());
            is_finished = next.is_none() || self.listed >= enough;
        }
        self.account.spend(self.listing.stats().work - before);
        let counted = Some(&ledger.totals[0]).filter(|&counted| *counted >= self.enough);
        self.total = is_finished.then(|| self.listed.into()).or(counted.cloned());
        self.total.is_some()
    }

    /// Its answer, if it came first.
    pub fn finish(self, stats: &mut Stats) -> Option<BigUint> {
        self.total.inspect(|_| stats.add(&self.listing.stats()))
    }
}
