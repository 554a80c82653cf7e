//! A count with a limit ends, for each case, as soon as that many solutions are known to exist.

use num_bigint::BigUint;

use super::job::Subject;
use super::{Job, Tally};
use crate::compile::Problem;
use crate::solvers::cover::{Counting, Ledger, Stream, Unit};
use crate::solvers::{Account, Outcome};
use crate::tasks::tuning::{FEW_TO_LIST, LISTINGS_SHARES, SHARED_WORK_PER_OPTION};
use crate::{Error, Stats};

impl Job {
    pub fn limit(&self) -> Option<&BigUint> {
        self.options.count_limit.as_ref()
    }

    /// How many solutions are sure to reach the limit, if up to this many symmetries take them to one another.
    pub(super) fn enough(&self, symmetries: impl FnOnce() -> usize) -> Option<BigUint> {
        let limit = self.limit()?;
        Some(if self.options.distinct { (limit - 1_u8) * symmetries() + 1_u8 } else { limit.clone() })
    }

    /// Setting up each case of a series can cost more than the one search that counts them all. So that search goes
    /// first, for about as long, and ends the cases that it finishes or takes to the limit.
    pub(super) fn settle_together(&self, tally: &mut Tally, stats: &mut Stats) -> Result<(), Error> {
        let (Subject::Series(series), Some(limit), false) = (&self.subject, self.limit(), self.options.distinct) else {
            return Ok(());
        };
        let shared = Self::of_series(series, &self.options.clone().with_count_limit(None))?;
        let Some(keys) = &shared.keys else { return Ok(()) };
        let problem = shared.problem(None)?;
        if problem.impossible.is_some() {
            return Ok(());
        }
        let (engine, tags, options) = (&problem.engine, &problem.tags, &shared.options);
        let budget = SHARED_WORK_PER_OPTION * engine.matrix().option_count() as u64 * tally.remaining.len() as u64;
        let (mut ledger, mut is_whole) = (Ledger::new(vec![Unit::root()], keys.count), true);
        let counting = Counting { engine, group: problem.group(), tags, options, resumable: false };
        counting.run_beside(&mut ledger, &mut |ledger| {
            is_whole &= ledger.work() <= budget && keys.of_cases.iter().any(|&key| ledger.totals[key] < *limit);
            Ok(if is_whole { Outcome::Paused } else { Outcome::Finished })
        })?;
        stats.add(&ledger.stats);
        tally.remaining.retain(|task| {
            let case = task.case.unwrap_or(0);
            let found = &ledger.totals[keys.of_cases[case]];
            let is_settled = is_whole || found >= limit;
            if is_settled {
                tally.sums[case].sum = found.min(limit).clone();
            }
            !is_settled
        });
        Ok(())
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
