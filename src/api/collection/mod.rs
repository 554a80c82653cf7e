//! The puzzles that one file gives as a picture param takes each line of another.

mod counting;
mod listing;

use std::fmt;
use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use self::counting::Counted;
use super::{Puzzle, family};
use crate::base::parallel::in_order;
use crate::base::text::Span;
use crate::formats::collection::{Line, Lines, is_heading, picture_on};
use crate::formats::listing::Ending;
use crate::language::{Packing, PictureParam};
use crate::tasks::collection::SharedSearch;
use crate::{Error, Note, SearchOptions, Stats, message};

/// A shared search takes microseconds, so a thread is handed this many lines at once.
const LINES_IN_A_JOB: usize = 32;
/// Every line may have notes of its own.
const MOST_NOTES: usize = 10;

/// The puzzles that one file gives as a picture param takes each line of a stream, such as a list of sudokus.
/// Make one with [`PuzzleFile::collection`](crate::PuzzleFile::collection).
///
/// A case's value is its line number. The stream is read once and as it is needed, so it can be of any length.
/// A bad line is an error that comes after the answers to all the lines before it.
pub struct Collection<'a> {
    cases: Cases,
    lines: Lines<'a>,
    /// The lines that were read along with the first.
    unread: Vec<Line>,
    first: Puzzle,
    notes: Vec<Note>,
    /// The puzzle without its givens, if they are all that the picture says.
    shared: Option<Packing>,
}

/// Turns lines into puzzles, on any thread.
struct Cases {
    param: PictureParam,
    /// The name of the stream.
    file: String,
}

impl Cases {
    fn picture(&self, line: &Line) -> Result<String, Error> {
        let text = line.text(&self.file)?;
        let picture = picture_on(&text, self.param.board.as_ref());
        picture.map(String::from).map_err(|error| error.at(&line.span(&self.file, &text)))
    }

    fn place(&self, line: &Line) -> Result<Span, Error> {
        Ok(line.span(&self.file, &self.picture(line)?))
    }

    fn puzzle(&self, line: &Line) -> Result<Puzzle, Error> {
        self.param.puzzle(&self.place(line)?).map(family::puzzle)
    }

    /// Builds a line's puzzle to ask something of it.
    fn ask<T>(
        &self,
        line: &Line,
        record: &mut Record,
        ask: impl FnOnce(&Puzzle, &mut Stats) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (puzzle, place) = (self.puzzle(line)?, self.place(line)?);
        record.notes.extend_from_slice(puzzle.notes());
        ask(&puzzle, &mut record.stats).map_err(|error| error.in_case(&place))
    }
}

/// What the searches did, and what the lines' puzzles had to say.
#[derive(Default)]
struct Record {
    stats: Stats,
    notes: Vec<Note>,
}

/// The answers to some lines in a row, up to the first error.
struct Answered<'l, T> {
    lines: &'l [Line],
    answers: Vec<T>,
    error: Option<Error>,
    record: Record,
}

impl<'l, T> Answered<'l, T> {
    fn new(
        lines: &'l [Line],
        options: &SearchOptions,
        mut answer: impl FnMut(&Line, &mut Record) -> Result<T, Error>,
    ) -> Self {
        let (mut answers, mut record) = (Vec::with_capacity(lines.len()), Record::default());
        let outcome = lines.iter().try_for_each(|line| {
            options.poll()?;
            answer(line, &mut record).map(|found| answers.push(found))
        });
        Self { lines, answers, error: outcome.err(), record }
    }
}

/// What a thread needs to answer lines.
struct Desk<'a> {
    cases: &'a Cases,
    search: Option<&'a SharedSearch>,
    options: &'a SearchOptions,
}

impl<'a> Collection<'a> {
    pub(super) fn new(param: PictureParam, file: &str, reader: impl Read + 'a) -> Result<Self, Error> {
        let mut lines = Lines::new(file, reader, param.board.clone());
        let cases = Cases { param, file: file.to_owned() };
        let (mut unread, mut notes) = (lines.next_lines()?, Vec::new());
        if let Some(line) = unread.first()
            && is_heading(&line.text(file)?, cases.param.board.as_ref())
        {
            notes.push(Note::new(message!("line-as-heading")).at(&line.span(file, "")));
            unread.remove(0);
        }
        if unread.is_empty() {
            unread = lines.next_lines()?;
        }
        let Some(line) = unread.first() else {
            let hint = message!("no-pictures-hint");
            return Err(Error::new(message!("no-pictures", file)).with_hint(hint));
        };
        let checked = cases.param.puzzle(&cases.place(line)?)?;
        let shared = cases.param.without_givens(&checked);
        let first = family::puzzle(checked);
        notes.extend_from_slice(first.notes());
        Ok(Self { cases, lines, unread, first, notes, shared })
    }

    /// The name of the param that varies.
    pub fn param(&self) -> &str {
        &self.cases.param.name
    }

    /// The first case, whose formats stand for all.
    pub fn first(&self) -> &Puzzle {
        &self.first
    }

    /// What the user should know about how the stream and its first case were read.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Each case's line number and puzzle, built as it is asked for. It goes on after a bad line.
    pub fn cases(mut self) -> impl Iterator<Item = Result<(u64, Puzzle), Error>> + 'a {
        let (mut ready, mut has_failed) = (self.unread.into_iter(), false);
        std::iter::from_fn(move || {
            if ready.len() == 0 && !has_failed {
                let lines = self.lines.next_lines();
                has_failed = lines.is_err();
                match lines {
                    Ok(lines) => ready = lines.into_iter(),
                    Err(error) => return Some(Err(error)),
                }
            }
            ready.next().map(|line| Ok((line.number, self.cases.puzzle(&line)?)))
        })
    }

    /// Answers all the lines on all the threads. `take` gets them in order, on this thread, a few at a time.
    fn run<T: Send>(
        &mut self,
        options: &SearchOptions,
        record: &mut Record,
        answer: impl for<'l> Fn(&Desk<'_>, &'l [Line]) -> Answered<'l, T> + Sync,
        mut take: impl FnMut(&Cases, &[Line], Vec<T>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let search = self.shared.as_ref().and_then(|shared| SharedSearch::new(shared, options));
        record.stats = search.as_ref().map(SharedSearch::stats).unwrap_or_default();
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let cancellable = options.clone().without_progress().also_stop_when({
            let is_cancelled = is_cancelled.clone();
            move || is_cancelled.load(Ordering::Relaxed)
        });
        let mut lines = std::mem::take(&mut self.unread);
        while !lines.is_empty() {
            let most_in_a_job = if search.is_some() { LINES_IN_A_JOB } else { 1 };
            let jobs = lines.chunks((lines.len() / (4 * options.threads)).clamp(1, most_in_a_job));
            record.stats.threads = record.stats.threads.max(options.threads.min(jobs.len()));
            let own_options = cancellable.clone().threads(options.threads / jobs.len());
            let desk = Desk { cases: &self.cases, search: search.as_ref(), options: &own_options };
            let enter = |answered: Answered<'_, T>| {
                record.stats.add(&answered.record.stats);
                for note in answered.record.notes {
                    let is_new = !self.notes.contains(&note) && !record.notes.contains(&note);
                    record.notes.extend((is_new && record.notes.len() < MOST_NOTES).then_some(note));
                }
                take(&self.cases, answered.lines, answered.answers)?;
                answered.error.map_or(Ok(()), Err)
            };
            let cancel = || is_cancelled.store(true, Ordering::Relaxed);
            in_order(jobs, options.threads, |job| answer(&desk, job), enter, cancel)?;
            // A reader that was interrupted may fail, and the stop is then the true cause.
            lines = self.lines.next_lines().or_else(|error| options.poll().map_err(Error::from).and(Err(error)))?;
        }
        Ok(())
    }
}

/// How a run ended that did not come to the last line.
fn cut_short(error: &Error) -> Ending {
    if error.is_stopped() { Ending::Stopped } else { Ending::Failed(error.located()) }
}

impl fmt::Debug for Collection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Collection").field(&self.cases.param.title()).field(&self.param()).finish()
    }
}
