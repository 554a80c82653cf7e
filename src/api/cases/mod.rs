//! The cases of a series, as one stream, whether they are a param's values or the lines of a file.
//!
//! [`Series`](super::Series) and [`Collection`](super::Collection) are its two public faces. Only the count of a series
//! goes another way, through a `Counter`, because it knows all its cases in advance and can be saved and shared out.

mod listing;

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Puzzle, family};
use crate::base::parallel::in_order;
use crate::base::text::Span;
use crate::formats::collection::{Line, Lines};
use crate::formats::listing::Ending;
use crate::language::{CaseList, CheckedPuzzle, Packing, PictureParam, VaryingParam};
use crate::tasks::collection::{Findings, SharedSearch};
use crate::{Error, Input, Note, SearchOptions, Stats};

/// Every case may have notes of its own.
const MOST_NOTES: usize = 10;

pub(super) struct Cases<'a> {
    pub source: Source,
    /// The cases that are next, and where any more come from.
    pub ready: Vec<Key>,
    pub more: Option<Lines<'a>>,
    pub first: Puzzle,
    /// What the user has already been told.
    pub notes: Vec<Note>,
    /// The puzzle without its givens, if they are all that the cases differ in.
    pub shared: Option<Packing>,
}

/// Turns keys into puzzles, on any thread.
pub(super) enum Source {
    Values(Arc<CaseList>),
    /// With the name of the stream.
    Pictures(Box<PictureParam>, String),
}

/// Says which case of its source is meant.
pub(super) enum Key {
    Position(usize),
    Line(Line),
    /// A value that a program gave, with its index.
    Text(u64, String),
}

impl Key {
    /// From 1.
    pub fn number(&self) -> u64 {
        match self {
            Self::Position(position) => *position as u64 + 1,
            Self::Line(line) => line.number,
            Self::Text(index, _) => index + 1,
        }
    }
}

impl Source {
    pub fn param(&self) -> &VaryingParam {
        match self {
            Self::Values(list) => &list.param,
            Self::Pictures(pictures, _) => &pictures.param,
        }
    }

    /// What the output calls the case.
    pub fn value(&self, key: &Key) -> String {
        match (self, key) {
            (Self::Values(list), &Key::Position(position)) => list.cases[position].label.clone(),
            _ => key.number().to_string(),
        }
    }

    /// Only a line or a text has one.
    pub fn picture<'k>(&self, key: &'k Key) -> Result<Option<Cow<'k, str>>, Error> {
        match (self, key) {
            (Self::Pictures(pictures, file), Key::Line(line)) => line.picture(file, pictures.board.as_ref()).map(Some),
            (_, Key::Text(_, text)) => Ok(Some(text.into())),
            _ => Ok(None),
        }
    }

    /// Where a line's picture is.
    fn place(&self, key: &Key) -> Result<Option<Span>, Error> {
        Ok(match (self, key) {
            (Self::Pictures(_, file), Key::Line(line)) => self.picture(key)?.map(|picture| line.span(file, &picture)),
            (Self::Pictures(_, name), Key::Text(index, text)) => {
                Some(Input::new(&format!("{name}[{index}]"), text.as_str()).span())
            }
            _ => None,
        })
    }

    pub fn checked(&self, key: &Key) -> Result<CheckedPuzzle, Error> {
        match (self, key, self.place(key)?) {
            (Self::Values(list), &Key::Position(position), _) => list.puzzle(position),
            (Self::Pictures(pictures, _), _, Some(place)) => pictures.puzzle(&place),
            _ => unreachable!("a key is only given to its own source"),
        }
    }

    pub fn puzzle(&self, key: &Key) -> Result<Puzzle, Error> {
        self.checked(key).map(family::puzzle)
    }

    /// Builds a case's puzzle to ask something of it.
    pub fn ask<T>(
        &self,
        key: &Key,
        record: &mut Record,
        ask: impl FnOnce(&Puzzle, &mut Stats) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (puzzle, place) = (self.puzzle(key)?, self.place(key)?);
        record.notes.extend_from_slice(puzzle.notes());
        ask(&puzzle, &mut record.stats).map_err(|error| place.iter().fold(error, Error::in_case))
    }
}

/// What the searches did, and what the cases' puzzles had to say.
#[derive(Default)]
pub(super) struct Record {
    pub stats: Stats,
    pub notes: Vec<Note>,
}

/// The answers to some cases in a row, up to the first error.
pub(super) struct Answered<'k, T> {
    keys: &'k [Key],
    answers: Vec<T>,
    error: Option<Error>,
    record: Record,
}

/// What a thread needs to answer cases.
pub(super) struct Desk<'a> {
    pub source: &'a Source,
    pub search: Option<&'a SharedSearch>,
    pub options: &'a SearchOptions,
}

impl Desk<'_> {
    /// Any shared search first takes all the cases at once. Then `answer` gets each, with what that found for it.
    pub fn answer<'k, S, T>(
        &self,
        keys: &'k [Key],
        share: impl FnOnce(&SharedSearch, &[Option<Cow<'_, str>>]) -> Findings<S>,
        mut answer: impl FnMut(&Key, Option<S>, &mut Record) -> Result<T, Error>,
    ) -> Answered<'k, T> {
        let (mut answers, mut record) = (Vec::with_capacity(keys.len()), Record::default());
        // A bad line is reported when its turn comes.
        let pictures = || keys.iter().map(|key| self.source.picture(key).ok().flatten()).collect::<Vec<_>>();
        let findings = self.search.map(|search| share(search, &pictures()));
        record.stats.nodes = findings.as_ref().map_or(0, |findings| findings.nodes);
        let mut shared = findings.into_iter().flat_map(|findings| findings.answers);
        let outcome = keys.iter().try_for_each(|key| {
            let found = shared.next().flatten();
            if found.is_none() {
                self.options.poll()?;
            }
            answer(key, found, &mut record).map(|found| answers.push(found))
        });
        Answered { keys, answers, error: outcome.err(), record }
    }
}

impl<'a> Cases<'a> {
    pub fn of_values(list: &Arc<CaseList>, first: &Puzzle) -> Self {
        let (source, ready) = (Source::Values(list.clone()), (0..list.cases.len()).map(Key::Position).collect());
        Self { source, ready, more: None, first: first.clone(), notes: Vec::new(), shared: None }
    }

    /// `ready` has at least one case, and `name` stands for them all in errors.
    pub fn of_texts(param: PictureParam, name: &str, ready: Vec<Key>) -> Result<Self, Error> {
        let source = Source::Pictures(Box::new(param), name.to_owned());
        let checked = source.checked(&ready[0])?;
        let shared = if let Source::Pictures(param, _) = &source { param.without_givens(&checked) } else { None };
        let first = family::puzzle(checked);
        Ok(Self { source, ready, more: None, notes: first.notes().to_vec(), first, shared })
    }

    /// As many as are at hand. There are none only at the end, which a failure to read also is.
    fn next_keys(&mut self) -> Result<Vec<Key>, Error> {
        let Some(more) = self.more.as_mut().filter(|_| self.ready.is_empty()) else {
            return Ok(std::mem::take(&mut self.ready));
        };
        let lines = more.next_lines().inspect_err(|_| self.more = None)?;
        Ok(lines.into_iter().map(Key::Line).collect())
    }

    /// Each case's number and puzzle, built as it is asked for. It goes on after a bad case.
    pub fn puzzles(mut self) -> impl Iterator<Item = Result<(u64, Puzzle), Error>> + 'a {
        let mut keys = Vec::new().into_iter();
        std::iter::from_fn(move || {
            if keys.len() == 0 {
                match self.next_keys() {
                    Ok(next) => keys = next.into_iter(),
                    Err(error) => return Some(Err(error)),
                }
            }
            keys.next().map(|key| Ok((key.number(), self.source.puzzle(&key)?)))
        })
    }

    /// Answers all the cases on all the threads. `take` gets them in order, on this thread, a few at a time.
    pub fn run<T: Send>(
        &mut self,
        options: &SearchOptions,
        record: &mut Record,
        most_in_a_job: usize,
        answer: impl for<'k> Fn(&Desk<'_>, &'k [Key]) -> Answered<'k, T> + Sync,
        mut take: impl FnMut(&Source, &[Key], Vec<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let search = self.shared.as_ref().and_then(|shared| SharedSearch::new(shared, options));
        record.stats = search.as_ref().map(SharedSearch::stats).unwrap_or_default();
        let batch = search.as_ref().map_or(1, SharedSearch::batch).min(most_in_a_job);
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let cancellable = options.clone().without_progress().also_stop_when({
            let is_cancelled = is_cancelled.clone();
            move || is_cancelled.load(Ordering::Relaxed)
        });
        loop {
            // A reader that was interrupted may fail, and the stop is then the true cause.
            let keys = self.next_keys().or_else(|error| options.poll().map_err(Error::from).and(Err(error)))?;
            if keys.is_empty() {
                return Ok(());
            }
            // With a few jobs for each, threads that get the harder lines do not keep the others waiting.
            let wanted_jobs = 3 * options.threads - 2;
            let jobs = keys.chunks(keys.len().div_ceil(wanted_jobs).min(batch));
            record.stats.threads = record.stats.threads.max(options.threads.min(jobs.len()));
            let own_options = cancellable.clone().threads(options.threads / jobs.len());
            let desk = Desk { source: &self.source, search: search.as_ref(), options: &own_options };
            let enter = |answered: Answered<'_, T>| {
                record.stats.add(&answered.record.stats);
                for note in answered.record.notes {
                    let is_new = !self.notes.contains(&note) && !record.notes.contains(&note);
                    record.notes.extend((is_new && record.notes.len() < MOST_NOTES).then_some(note));
                }
                take(&self.source, answered.keys, answered.answers)?;
                answered.error.map_or(Ok(()), Err)
            };
            let cancel = || is_cancelled.store(true, Ordering::Relaxed);
            in_order(jobs, options.threads, |job| answer(&desk, job), enter, cancel)?;
        }
    }
}

/// How a run ended that did not come to the last case.
pub(super) fn cut_short(error: &Error) -> Ending {
    if error.is_stopped() { Ending::Stopped } else { Ending::Failed(error.located()) }
}
