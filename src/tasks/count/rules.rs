//! The part of a job that counts puzzles with unknowns or rules.

use std::sync::Arc;

use num_bigint::BigUint;

use super::job::Subject;
use super::tally::SavedUnit;
use super::{Job, RunRecord, Sum, Tally};
use crate::base::search::Stopped;
use crate::compile::Problem;
use crate::language::{Body, LogicPuzzle};
use crate::tasks::logic::LogicCount;
use crate::tasks::tuning::{CDCL_DELAY, CDCL_MOST_SOLUTIONS, CDCL_SHARES, WORK_BETWEEN_REPORTS};
use crate::{Count, Error, Progress, Solver, Stats};

impl Job {
    /// The puzzle, or the first case, if it has rules.
    fn first_logic(&self) -> Option<&Arc<LogicPuzzle>> {
        match (&self.subject, self.series().map(|series| &series.first.body)) {
            (Subject::Logic(puzzle), _) | (_, Some(Body::Logic(puzzle))) => {
                Some(puzzle).filter(|puzzle| puzzle.has_rules())
            }
            _ => None,
        }
    }

    /// The same, if it has unknowns or an objective, and so cannot be counted as a packing.
    pub(super) fn first_with_unknowns(&self) -> Option<&Arc<LogicPuzzle>> {
        self.first_logic().filter(|puzzle| !puzzle.has_only_pieces())
    }

    /// A case, or the one puzzle, if it has rules.
    pub(super) fn logic(&self, case: Option<usize>) -> Result<Option<Arc<LogicPuzzle>>, Error> {
        let Some((series, case)) = self.series().zip(case) else { return Ok(self.first_logic().cloned()) };
        self.options.poll()?;
        Ok(if let Body::Logic(puzzle) = series.puzzle(case)?.body {
            puzzle.has_rules().then_some(puzzle)
        } else {
            None
        })
    }

    /// Does the first task, which is a whole logic puzzle.
    pub(super) fn run_logic(
        &self,
        tally: &mut Tally,
        puzzle: &Arc<LogicPuzzle>,
        report: &mut RunRecord,
    ) -> Result<(), Error> {
        let mut count = LogicCount::new(puzzle, &self.options)?;
        let (case, share) = (tally.remaining[0].case.unwrap_or(0), tally.remaining[0].fraction());
        let outcome = loop {
            let outcome = count.advance(WORK_BETWEEN_REPORTS);
            tally.sums[case].sum = count.so_far();
            match outcome {
                Ok(false) => self.tell(tally, share * count.fraction()),
                _ => break outcome,
            }
        };
        report.stats.add(&count.stats());
        outcome?;
        tally.remaining.remove(0);
        Ok(())
    }

    /// `done` is the part of the whole that the first task has done.
    fn tell(&self, tally: &Tally, done: f64) {
        let Some(listener) = &self.options.progress else { return };
        let left: f64 = tally.remaining.iter().map(|task| task.fraction()).sum();
        let solutions = Count(tally.sums.iter().map(Sum::value).sum());
        listener(&Progress { fraction: (1.0 - left + done).clamp(0.0, 1.0), solutions, best: None });
    }
}

/// The learning solver's count of a packing with rules, which takes turns with the tree search. Rules can rule out in
/// a few steps what the tree would have to list.
pub(super) struct CdclCount<'a> {
    job: &'a Job,
    case: Option<usize>,
    /// Whether the matrix says all of the rules.
    is_exact_cover: bool,
    count: Option<LogicCount>,
    work: u64,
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
        Self { job, case: tasks[0].case, is_exact_cover, count: None, work: 0, is_out: !takes_part, total: None }
    }

    /// Does its share of the tree's work so far. If it finishes, it stops the tree.
    pub fn keep_up(&mut self, tree_work: u64) -> Result<(), Error> {
        let allowed = tree_work.saturating_sub(CDCL_DELAY) / CDCL_SHARES[usize::from(self.is_exact_cover)];
        if self.is_out || allowed <= self.work {
            return Ok(());
        }
        if self.count.is_none() {
            // Rules that are too large for the solver still leave the tree.
            self.count = self.job.logic(self.case)?.and_then(|puzzle| LogicCount::new(&puzzle, &self.job.options).ok());
            self.is_out = self.count.is_none();
        }
        let Some(count) = &mut self.count else { return Ok(()) };
        if count.advance(allowed - std::mem::replace(&mut self.work, allowed))? {
            self.total = Some(count.so_far());
            return Err(Stopped.into());
        }
        self.is_out = self.is_exact_cover && count.so_far() > CDCL_MOST_SOLUTIONS.into();
        Ok(())
    }

    /// Its answer, if it came first.
    pub fn finish(self, stats: &mut Stats) -> Option<BigUint> {
        self.count.inspect(|count| stats.add(&count.stats()));
        self.total
    }
}
