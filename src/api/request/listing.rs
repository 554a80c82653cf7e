//! Whole solutions for a program: a few at a time from one puzzle, or one from each of many.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cache::Cache;
use super::position::Position;
use super::problem::Problem;
use super::source::{Built, Source};
use super::values::written;
use crate::api::cases::{Answered, Cases, Desk, Key, Record};
use crate::api::collection::count_lines;
use crate::language::PictureParam;
use crate::{Count, Error, Progress, SearchOptions, Setting, Solutions, Style};

/// Which solutions, in what order. Each is as in [`SearchOptions`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Order {
    pub distinct: Option<bool>,
    pub forced: Option<bool>,
    pub uniform: Option<bool>,
    pub seed: Option<u64>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Listed {
    /// At least one, unless there are no more. It has fewer than the limit if the next would take a wait.
    pub solutions: Vec<Position>,
    /// Whether it is known that there are no more.
    pub ended: bool,
    /// Why there is no solution at all, if that was asked for.
    pub reason: Option<String>,
    /// If the search for an optimum was stopped: the best solution that it had found.
    pub best: Option<Position>,
}

/// One of the two lists has an answer for each value, in order.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Batch {
    pub solutions: Vec<Option<Position>>,
    pub counts: Vec<String>,
    pub notes: Vec<Problem>,
}

/// A search that a later request may go on with.
pub(super) struct Stream {
    source: Source,
    order: Order,
    built: Built,
    rest: Solutions,
    given: usize,
}

impl Stream {
    pub fn new(cache: &mut Cache, source: Source, order: Order, options: &SearchOptions) -> Result<Self, Error> {
        let is_on = |flag: Option<bool>| flag == Some(true);
        let options = order.seed.into_iter().fold(options.clone(), SearchOptions::seed);
        let options = options.distinct(is_on(order.distinct)).forced(is_on(order.forced)).uniform(is_on(order.uniform));
        let puzzle = cache.bare(&source)?.puzzle.clone();
        if options.distinct {
            puzzle.family().check_distinct()?;
        }
        Ok(Self { source, order, rest: puzzle.solutions(&options)?, built: Built::bare(puzzle), given: 0 })
    }

    pub fn leads_to(&self, source: &Source, order: Order, from: usize) -> bool {
        self.order == order && self.given <= from && self.source == *source
    }

    /// With a style to say it in, it says why there is no solution.
    pub fn next(&mut self, from: usize, limit: usize, explain: Option<&Style>) -> Result<Listed, Error> {
        let mut listed = Listed::default();
        while listed.solutions.len() < limit && (listed.solutions.is_empty() || self.rest.has_ready()) {
            match self.rest.next() {
                Some(Ok(solution)) => {
                    listed.solutions.extend((self.given >= from).then(|| self.built.whole(&solution)));
                    self.given += 1;
                }
                Some(Err(error)) => {
                    let best = self.rest.best_so_far().filter(|_| error.is_stopped()).ok_or(error)?;
                    return Ok(Listed { best: Some(self.built.whole(&best)), ..listed });
                }
                None => {
                    let reason = explain.and_then(|style| Some(style.say(&self.rest.reason_words()?)));
                    return Ok(Listed { ended: true, reason, ..listed });
                }
            }
        }
        Ok(listed)
    }
}

/// The puzzles in which `each` takes some values, of which the first has the index `from` in errors.
pub(super) fn cases(
    cache: &mut Cache,
    source: &Source,
    each: &str,
    values: Vec<Value>,
    from: usize,
) -> Result<Option<Cases<'static>>, Error> {
    let file = cache.file(source)?;
    let (param, others) = (file.param(each)?, source.without(each).params(&file)?);
    let key = |(value, index): (Value, usize)| Key::Text(index as u64, written(&value, param.value_type()));
    let keys: Vec<Key> = values.into_iter().zip(from..).map(key).collect();
    let param = PictureParam::of_any_type(file.parsed(&Setting::Each)?, &others, param.name())?;
    (!keys.is_empty()).then(|| Cases::of_texts(param, each, keys)).transpose()
}

impl Batch {
    pub(super) fn new(
        mut cases: Cases<'_>,
        count: bool,
        style: &Style,
        options: &SearchOptions,
    ) -> Result<Self, Error> {
        let (mut batch, mut record) = (Self::default(), Record::default());
        let total = cases.ready.len();
        let report = |done: usize| {
            let progress = Progress::new(done as f64 / total as f64, Count(done.into()));
            options.progress.iter().for_each(|listener| listener(&progress));
            Ok(())
        };
        if count {
            let limit = options.count_limit.as_ref();
            let at_most = |Count(count)| limit.filter(|&limit| *limit < count).unwrap_or(&count).to_string();
            cases.run(options, &mut record, usize::MAX, count_lines, |_, _, counts| {
                batch.counts.extend(counts.into_iter().map(at_most));
                report(batch.counts.len())
            })?;
        } else {
            let first = cases.first.clone();
            let take = |_: &_, _: &_, solutions| {
                batch.solutions.extend(solutions);
                report(batch.solutions.len())
            };
            cases.run(options, &mut record, usize::MAX, |desk, keys| solve(&first, desk, keys), take)?;
        }
        let notes = cases.notes.iter().chain(&record.notes);
        Ok(Self { notes: notes.map(|note| Problem::of_note(note, style.wording)).collect(), ..batch })
    }
}

fn solve<'k>(first: &crate::Puzzle, desk: &Desk<'_>, keys: &'k [Key]) -> Answered<'k, Option<Position>> {
    // What the shared search solves differs from the first puzzle only in its givens.
    let first = Built::bare(first.clone());
    desk.answer(
        keys,
        |search, pictures| search.covers(pictures, 1, desk.options),
        |key, covers, record| {
            if let (Some(search), Some(covers), Some(picture)) = (desk.search, covers, desk.source.picture(key)?)
                && let Some(solutions) = search.solutions(&picture, &covers)
            {
                return Ok(solutions.first().map(|solution| first.whole(solution)));
            }
            desk.source.ask(key, record, |puzzle, _| {
                let solution = puzzle.solutions(desk.options)?.next().transpose()?;
                Ok(solution.map(|solution| Built::bare(puzzle.clone()).whole(&solution)))
            })
        },
    )
}
