//! A count that can be estimated, shared out, saved and resumed.

use std::cell::OnceCell;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;

use super::answers::{Estimate, Totals};
use crate::base::message::Joint;
use crate::language::ConstraintPuzzle;
use crate::render::{Explanation, in_every_language, proof_text};
use crate::tasks::count::{Checkpoint, Job, RunRecord, ShardResult, Sum, Tally};
use crate::tasks::explain::Refutation;
use crate::{Count, Error, Format, Input, Message, SearchOptions, Shard, Stats};

/// A count of one puzzle's solutions, or of each case of a series.
///
/// ```
/// use puzzle_engine::{Input, Params, PuzzleFile, SearchOptions};
///
/// let puzzle = PuzzleFile::shipped("queens")?.build(&Params::new())?;
/// let mut stopped = puzzle.counter(&SearchOptions::new().stop_when(|| true))?;
/// assert!(stopped.run_saving(|_| Ok(())).is_err());
/// let saved = Input::new("queens.toml", stopped.checkpoint()?);
///
/// let mut counter = puzzle.counter(&SearchOptions::new())?;
/// counter.resume(&saved)?;
/// assert_eq!(counter.run()?.count().and_then(|count| count.to_u64()), Some(92));
/// # Ok::<(), puzzle_engine::Error>(())
/// ```
pub struct Counter {
    job: Job,
    title: Message,
    pub(super) tells_hardness: bool,
    shard: Option<Shard>,
    /// The last state from which the count can go on. `None` before the first.
    tally: Option<Tally>,
    so_far: BigUint,
    /// Kept, because working it out asks the stop signal, and a count that was stopped must still be saved.
    header: OnceCell<Checkpoint>,
    record: RunRecord,
    /// The one puzzle of pieces or unknowns that it counts, with the options for asking why that has no solution.
    puzzle: Option<(Arc<ConstraintPuzzle>, SearchOptions)>,
}

impl Counter {
    pub(super) fn new(title: &Message, job: Job) -> Self {
        Self {
            job,
            title: title.clone(),
            tells_hardness: true,
            shard: None,
            tally: None,
            so_far: BigUint::ZERO,
            header: OnceCell::new(),
            record: RunRecord::default(),
            puzzle: None,
        }
    }

    pub(super) fn of_puzzle(self, puzzle: Option<&Arc<ConstraintPuzzle>>, options: &SearchOptions) -> Self {
        Self { puzzle: puzzle.map(|puzzle| (puzzle.clone(), options.clone())), ..self }
    }

    /// Counts only this part, from its start. [`Totals::merge`] adds the parts up.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..Self::new(&self.title, self.job) }
    }

    /// The formats in which its totals can be written, the usual one first.
    pub fn formats(&self) -> &'static [Format] {
        let has_dates = self.job.series().is_some_and(|series| series.cases[0].date().is_some());
        Totals::formats_with(has_dates && self.shard.is_none())
    }

    /// Goes on from a checkpoint of the same count, which may be from an earlier release.
    pub fn resume(&mut self, checkpoint: &Input) -> Result<(), Error> {
        let cases = self.job.series().map_or(1, |series| series.cases.len());
        let text = String::from_utf8_lossy(checkpoint.bytes());
        let tally = self.header()?.read(checkpoint.name(), &text, cases)?;
        self.note_progress(&tally);
        let is_finished = tally.remaining.is_empty();
        self.tally = Some(if is_finished { tally } else { tally.resumed_from(self.job.start(self.shard)?) });
        Ok(())
    }

    /// The text of a checkpoint: of where [`Self::run_saving`] stopped, or else of the start or the end.
    pub fn checkpoint(&self) -> Result<String, Error> {
        self.header()?.write(self.state()?)
    }

    /// Whether this count can have a [checkpoint](Self::checkpoint).
    pub fn can_be_saved(&self) -> bool {
        self.header().is_ok()
    }

    /// Whether nothing is left to count.
    pub fn is_finished(&self) -> bool {
        self.tally.as_ref().is_some_and(|tally| tally.remaining.is_empty())
    }

    /// Counts to the end, by the fastest method. If it is stopped, this run's work is not in the checkpoint.
    pub fn run(&mut self) -> Result<Totals, Error> {
        let mut tally = self.state()?;
        let outcome = self.job.run(&mut tally, &mut self.record, None);
        self.note_progress(&tally);
        outcome.inspect_err(|_| self.record.stats.note_stop())?;
        self.finish(tally)
    }

    /// Counts to the end, in a way that loses next to nothing if it is stopped.
    ///
    /// `offer` is called many times a second with a way to get the text of a checkpoint, which takes a moment.
    /// An error from it ends the run.
    pub fn run_saving(
        &mut self,
        mut offer: impl FnMut(&dyn Fn() -> Result<String, Error>) -> Result<(), Error>,
    ) -> Result<Totals, Error> {
        let (header, mut tally) = (self.header()?, self.state()?);
        let mut saver = |state: &dyn Fn() -> Tally| offer(&|| header.write(state()));
        let outcome = self.job.run(&mut tally, &mut self.record, Some(&mut saver));
        self.note_progress(&tally);
        if let Err(error) = outcome {
            self.record.stats.note_stop();
            self.tally = Some(tally);
            return Err(error);
        }
        self.finish(tally)
    }

    /// The solutions that have been counted. It is the answer only once a whole count is finished.
    pub fn so_far(&self) -> Count {
        Count(self.so_far.clone())
    }

    /// What its runs have done.
    pub fn stats(&self) -> Stats {
        self.record.stats.clone()
    }

    /// Samples the whole search for two seconds by `clock`, which gives the time since any fixed moment.
    pub fn estimate(&self, clock: impl Fn() -> Duration + Send + Sync + 'static) -> Result<Estimate, Error> {
        Ok(Estimate::new(self.job.estimate(std::sync::Arc::new(clock))?, self.job.is_distinct()))
    }

    fn header(&self) -> Result<Checkpoint, Error> {
        if let Some(header) = self.header.get() {
            return Ok(header.clone());
        }
        let header = Checkpoint::new(&self.job, &self.title.to_string(), self.shard)?;
        Ok(self.header.get_or_init(|| header).clone())
    }

    fn state(&self) -> Result<Tally, Error> {
        self.tally.clone().map_or_else(|| self.job.start(self.shard), Ok)
    }

    fn note_progress(&mut self, tally: &Tally) {
        // A sum is divided by the number of symmetries only at its end.
        let is_divided = tally.sums.iter().any(|sum| sum.divisor.is_some());
        let symmetries = self.record.symmetries.filter(|_| !is_divided).unwrap_or(1);
        self.so_far = tally.sums.iter().map(Sum::value).sum::<BigUint>() / symmetries;
    }

    fn finish(&mut self, mut tally: Tally) -> Result<Totals, Error> {
        if let Some(limit) = self.job.limit() {
            for sum in tally.sums.iter_mut().filter(|sum| sum.value() >= *limit) {
                (sum.sum, sum.divisor) = (limit.clone(), None);
            }
            self.record.symmetries = None;
            self.note_progress(&tally);
        }
        self.tally = Some(tally.clone());
        if let Some(shard) = self.shard {
            return Ok(Totals::of_shard(ShardResult::new(&self.job, &self.title.to_string(), shard, tally)?));
        }
        let each = self.job.series().map(|series| series.param.name.clone());
        let has_none = tally.sums.iter().all(|sum| sum.sum == BigUint::ZERO);
        let reason = if has_none { self.why_none() } else { self.record.reason.clone() };
        Ok(Totals::whole(&self.title, each, self.job.is_distinct(), tally.sums)
            .because(reason)
            .telling_hardness(self.tells_hardness)
            .limited(self.job.limit()))
    }

    /// A sentence, any picture that it speaks of, and then why.
    fn why_none(&self) -> Option<Message> {
        let of_the_count =
            || self.record.reason.clone().or_else(|| self.job.proof(&self.record).as_ref().map(proof_text));
        let Some((puzzle, options)) = &self.puzzle else { return of_the_count() };
        let Some(refutation) = Refutation::find(puzzle, options) else { return of_the_count() };
        let explanation = Explanation::of_clash(puzzle, &refutation);
        let board = in_every_language(|style| explanation.marked_board(puzzle, style));
        let board = Some(board).filter(|board| !board.to_string().is_empty());
        let mut lines = refutation.named(&puzzle.grid).lines;
        lines.splice(1..1, board);
        Some(Message::list(lines, Joint::Lines))
    }
}

impl fmt::Debug for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter").field("title", &self.title).field("shard", &self.shard).finish_non_exhaustive()
    }
}
