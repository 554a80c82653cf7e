//! Runs a tally to its end: takes its units case by case, and hands each lot to the search that suits it.

use num_bigint::BigUint;

use super::limit::Lookout;
use super::rules::CdclCount;
use super::tally::SavedUnit;
use super::{Job, Tally};
use crate::compile::{Problem, Proof};
use crate::solvers::Outcome;
use crate::solvers::cover::{Counting, Ledger};
use crate::tasks::logic::Pace;
use crate::tasks::solve::proof_budget;
use crate::{Error, Message, Stats};

/// What a run did, beside counting.
#[derive(Default)]
pub(crate) struct RunRecord {
    pub stats: Stats,
    /// For a single puzzle: why it has no solution, and the order of its symmetry group, if they were found.
    pub reason: Option<Message>,
    pub symmetries: Option<usize>,
    /// Of the last logic puzzle that was counted.
    pub pace: Option<Pace>,
}

/// Gets a way to the exact state of the count, which costs something to write out. An error stops the count.
type Saver<'a> = dyn FnMut(&dyn Fn() -> Tally) -> Result<(), Error> + 'a;

impl Job {
    /// Does the remaining tasks. With a `saver`, `tally` can be resumed however this ends.
    pub fn run(
        &self,
        tally: &mut Tally,
        report: &mut RunRecord,
        mut saver: Option<&mut Saver<'_>>,
    ) -> Result<(), Error> {
        self.settle_together(tally, &mut report.stats)?;
        while let Some(&SavedUnit { case, symmetric, .. }) = tally.remaining.first() {
            if self.first_with_unknowns().is_some()
                && let Some(puzzle) = self.logic(case)?
            {
                self.run_logic(tally, &puzzle, report)?;
                continue;
            }
            if self.first_moves().is_some() {
                self.run_moves(tally, report)?;
                continue;
            }
            let problem = self.problem(case)?;
            let length =
                tally.remaining.iter().take_while(|task| (task.case, task.symmetric) == (case, symmetric)).count();
            if self.series().is_none() {
                report.reason.clone_from(&problem.impossible);
                report.symmetries =
                    (self.options.distinct && problem.impossible.is_none()).then(|| problem.group().order());
            }
            if problem.impossible.is_some() {
                tally.remaining.drain(..length);
            } else if symmetric {
                self.run_symmetric(tally, &problem, report)?;
            } else {
                self.run_units(tally, length, &problem, report, saver.as_deref_mut())?;
            }
            self.tell(tally, 0.0);
            saver.as_mut().map_or(Ok(()), |save| save(&|| tally.clone()))?;
        }
        Ok(())
    }

    /// Does the first `length` tasks, which are all of one problem.
    fn run_units(
        &self,
        tally: &mut Tally,
        length: usize,
        problem: &Problem,
        report: &mut RunRecord,
        mut saver: Option<&mut Saver<'_>>,
    ) -> Result<(), Error> {
        let units = SavedUnit::units(&tally.remaining[..length], problem)?;
        let mut ledger = Ledger::new(units, self.keys.as_ref().map_or(1, |keys| keys.count));
        let whole = tally.before_cutting(length).map(|whole| SavedUnit::units(&whole, problem)).transpose()?;
        let resumable = saver.is_some();
        let counting = Counting {
            engine: &problem.engine,
            group: problem.group(),
            tags: &problem.tags,
            options: &self.options,
            resumable,
        };
        let mut cdcl = CdclCount::new(self, &tally.remaining[..length], problem);
        let mut lookout = Lookout::new(self, problem);
        let mut observer = |ledger: &Ledger| {
            self.tell_of_ledger(tally, length, problem, ledger);
            let state = || {
                let mut state = tally.clone();
                self.enter(&mut state, length, problem, ledger);
                state
            };
            saver.as_mut().map_or(Ok(()), |save| save(&state))
        };
        let outcome = match whole.map_or(Ok(false), |whole| counting.recount(&whole, &mut ledger, &mut observer)) {
            Ok(true) => {
                let case = tally.remaining[0].case;
                let recounted = case.map_or(0..tally.sums.len(), |case| case..case + 1);
                tally.sums[recounted].iter_mut().for_each(|sum| sum.sum = BigUint::ZERO);
                Ok(())
            }
            Ok(false) => counting.run_beside(&mut ledger, &mut |ledger| {
                observer(ledger)?;
                let is_settled = lookout.as_mut().is_some_and(|lookout| lookout.keep_up(ledger));
                if is_settled { Ok(Outcome::Finished) } else { cdcl.keep_up(ledger.work()) }
            }),
            Err(error) => Err(error),
        };
        report.stats.add(&ledger.stats);
        if let Some(total) = cdcl.finish(&mut report.stats).or(lookout.and_then(|own| own.finish(&mut report.stats))) {
            if self.enough(|| problem.most_symmetries()).is_some_and(|enough| total >= enough) {
                self.stop_at_limit(tally);
            } else {
                tally.sums[tally.remaining.remove(0).case.unwrap_or(0)].sum += total;
            }
            return Ok(());
        }
        if !resumable {
            ledger.forget_unfinished();
        }
        self.enter(tally, length, problem, &ledger);
        outcome
    }

    /// Puts a ledger in the place of the first `length` tasks, from which it came.
    fn enter(&self, tally: &mut Tally, length: usize, problem: &Problem, ledger: &Ledger) {
        let case = tally.remaining[0].case;
        match &self.keys {
            Some(keys) => {
                tally.sums.iter_mut().zip(&keys.of_cases).for_each(|(sum, &key)| sum.sum += &ledger.totals[key])
            }
            None => tally.sums[case.unwrap_or(0)].sum += &ledger.totals[0],
        }
        tally.remaining.splice(..length, ledger.unfinished().map(|unit| SavedUnit::spelled(case, unit, problem)));
    }

    /// After a count of one puzzle has found nothing, and no simpler reason.
    pub fn proof(&self, report: &RunRecord) -> Option<Proof> {
        let is_wanted = self.series().is_none() && report.reason.is_none();
        is_wanted.then(|| self.first_problem().ok()?.proof(&self.options, proof_budget(&report.stats)))?
    }
}
