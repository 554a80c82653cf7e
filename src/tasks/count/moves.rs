//! The part of a job that counts the shortest solutions, or the positions, of puzzles whose pieces move.

use std::sync::Arc;

use super::job::Subject;
use super::{Job, RunRecord, Tally};
use crate::language::MovePuzzle;
use crate::tasks::moves::MoveSearch;
use crate::{Error, Setting};

impl Job {
    /// The puzzle, or the first case, if its pieces move.
    pub(super) fn first_moves(&self) -> Option<&Arc<MovePuzzle>> {
        match &self.subject {
            Subject::Moves(puzzle) => Some(puzzle),
            _ => self.series()?.first.moves(),
        }
    }

    /// Its layers are one whole, which can be neither cut up nor sampled.
    pub(super) fn refuse_if_moves(&self, setting: &Setting) -> Result<(), Error> {
        self.first_moves().map_or(Ok(()), |puzzle| Err(puzzle.refusal(setting)))
    }

    /// Does the first task, which is a whole puzzle.
    pub(super) fn run_moves(&self, tally: &mut Tally, report: &mut RunRecord) -> Result<(), Error> {
        let case = tally.remaining[0].case;
        let of_case = self.series().zip(case).map(|(series, case)| series.puzzle(case)).transpose()?;
        let puzzle = of_case.as_ref().and_then(|checked| checked.moves()).or(self.first_moves());
        let options = if case.is_some() { self.options.clone().without_progress() } else { self.options.clone() };
        let mut search = MoveSearch::new(puzzle.expect("the caller saw that it has moves"), &options)?;
        let count = search.count();
        report.stats.add(search.stats_so_far());
        tally.sums[case.unwrap_or(0)].sum = count?;
        report.reason = search.why_none().filter(|_| case.is_none());
        tally.remaining.remove(0);
        case.inspect(|_| self.tell(tally, 0.0));
        Ok(())
    }
}
