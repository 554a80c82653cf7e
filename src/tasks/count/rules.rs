//! The part of a job that counts puzzles with unknowns or rules.

use std::sync::Arc;

use num_bigint::BigUint;

use super::job::Subject;
use super::tally::SavedUnit;
use super::{Job, RunRecord, Tally};
use crate::compile::Problem;
use crate::language::{Body, ConstraintPuzzle};
use crate::solvers::{Account, Outcome};
use crate::tasks::logic::{LogicCount, Symmetries, check_options};
use crate::tasks::tuning::{CDCL_DELAY, CDCL_MOST_SOLUTIONS, CDCL_SHARES, WORK_BETWEEN_REPORTS};
use crate::{Error, Solver, Stats};

impl Job {
    /// The puzzle, or the first case, if it has rules.
    fn first_logic(&self) -> Option<&Arc<ConstraintPuzzle>> {
        match (&self.subject, self.series().map(|series| &series.first.body)) {
            (Subject::Logic(puzzle), _) | (_, Some(Body::Constraints(puzzle))) => {
                Some(puzzle).filter(|puzzle| puzzle.has_rules())
            }
            _ => None,
        }
    }

    /// The same, if it has unknowns or an objective, and so cannot be counted as a packing.
    pub(super) fn first_with_unknowns(&self) -> Option<&Arc<ConstraintPuzzle>> {
        self.first_logic().filter(|puzzle| !puzzle.has_only_pieces())
    }

    /// A case, or the one puzzle, if it has rules.
    pub(super) fn logic(&self, case: Option<usize>) -> Result<Option<Arc<ConstraintPuzzle>>, Error> {
        let Some((series, case)) = self.series().zip(case) else { return Ok(self.first_logic().cloned()) };
        self.options.poll()?;
        Ok(if let Body::Constraints(puzzle) = series.puzzle(case)?.body {
            puzzle.has_rules().then_some(puzzle)
        } else {
            None
        })
    }

    /// Does the tasks of the first case, which is a whole logic puzzle. A distinct count is a sum over its symmetries.
    pub(super) fn run_logic(
        &self,
        tally: &mut Tally,
        puzzle: &Arc<ConstraintPuzzle>,
        report: &mut RunRecord,
    ) -> Result<(), Error> {
        check_options(puzzle, &self.options)?;
        let symmetries = self.options.distinct.then(|| Symmetries::find(puzzle, &self.options)).transpose()?;
        let (order, case) = (symmetries.as_ref().map(Symmetries::order), tally.remaining[0].case.unwrap_or(0));
        tally.sums[case].divisor = order.map(|order| order as u64);
        report.symmetries = order.filter(|_| self.series().is_none());
        let enough = self.enough(|| order.unwrap_or(1));
        self.add_count(
            tally,
            LogicCount::new(puzzle, &self.options.clone().with_count_limit(enough.clone()))?,
            1,
            report,
        )?;
        if enough.is_some_and(|enough| tally.sums[case].sum >= enough) {
            self.stop_at_limit(tally);
            return Ok(());
        }
        tally.remaining.remove(0);
        let Some(symmetries) = symmetries else { return Ok(()) };
        for (symmetry, alike) in symmetries.kinds() {
            let unchanged = Arc::new(symmetries.unchanged_by(symmetry)?);
            self.add_count(
                tally,
                LogicCount::new(&unchanged, &self.options.clone().with_count_limit(None))?,
                alike,
                report,
            )?;
        }
        tally.remaining.remove(0);
        Ok(())
    }

    /// Adds it, so many times, to the sum of the first task.
    fn add_count(
        &self,
        tally: &mut Tally,
        mut count: LogicCount,
        times: usize,
        report: &mut RunRecord,
    ) -> Result<(), Error> {
        let (case, share) = (tally.remaining[0].case.unwrap_or(0), tally.remaining[0].fraction());
        let before = tally.sums[case].sum.clone();
        let outcome = loop {
            let outcome = count.advance(WORK_BETWEEN_REPORTS);
            tally.sums[case].sum = &before + count.so_far() * times;
            match outcome {
                Ok(false) => self.tell(tally, share * count.fraction()),
                _ => break outcome,
            }
        };
        report.stats.add(&count.stats());
        report.pace = Some(count.pace());
        outcome.map(|_| ())
    }
}

/// The CDCL solver's count of a packing with rules, which takes turns with the tree search. Rules can rule out in
/// a few steps what the tree would have to list.
pub(super) struct CdclCount<'a> {
    job: &'a Job,
    case: Option<usize>,
    /// Whether the matrix says all of the rules.
    is_exact_cover: bool,
    /// The most solutions that count as one.
    symmetries: usize,
    count: Option<LogicCount>,
    account: Account,
    /// What the tree search had done when the account was last paid.
    tree_work: u64,
    is_out: bool,
    total: Option<BigUint>,
}

impl<'a> CdclCount<'a> {
    /// It takes part only if the tasks are one whole puzzle.
    pub fn new(job: &'a Job, tasks: &[SavedUnit], problem: &Problem) -> Self {
        let is_whole =
            matches!(tasks, [task] if task.placed.is_empty() && task.excluded.is_empty() && task.weight == 1);
        let takes_part =
            is_whole && job.keys.is_none() && job.first_logic().is_some() && job.options.solver != Solver::Dlx;
        let is_exact_cover = !problem.engine.filters_counts();
        let account = Account::new(CDCL_SHARES[usize::from(is_exact_cover)], 0.0);
        let (case, is_out) = (tasks[0].case, !takes_part);
        let symmetries = if job.options.distinct && job.limit().is_some() { problem.most_symmetries() } else { 1 };
        Self { job, case, is_exact_cover, symmetries, count: None, account, tree_work: CDCL_DELAY, is_out, total: None }
    }

    /// Does its share of the tree's work so far.
    pub fn keep_up(&mut self, tree_work: u64) -> Result<Outcome, Error> {
        self.account.earn(tree_work.saturating_sub(self.tree_work) as f64);
        self.tree_work = self.tree_work.max(tree_work);
        let budget = self.account.credit();
        if self.is_out || budget == 0 {
            return Ok(Outcome::Paused);
        }
        if self.count.is_none() {
            // Rules that are too large for the solver still leave the tree.
            let options = self.job.options.clone().with_count_limit(self.job.enough(|| self.symmetries));
            self.count = self.job.logic(self.case)?.and_then(|puzzle| LogicCount::new(&puzzle, &options).ok());
            self.is_out = self.count.is_none();
        }
        let Some(count) = &mut self.count else { return Ok(Outcome::GaveUp) };
        self.account.spend(budget);
        if count.advance(budget)? {
            self.total = Some(count.so_far());
            return Ok(Outcome::Finished);
        }
        self.is_out = self.is_exact_cover && count.so_far() > CDCL_MOST_SOLUTIONS.into();
        Ok(if self.is_out { Outcome::GaveUp } else { Outcome::Paused })
    }

    /// Its answer, if it came first.
    pub fn finish(self, stats: &mut Stats) -> Option<BigUint> {
        self.count.inspect(|count| stats.add(&count.stats()));
        self.total
    }
}
