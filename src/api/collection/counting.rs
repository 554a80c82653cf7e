//! The count of each line of a collection.

use std::io::Write;

use super::Collection;
use crate::api::answers::{Overview, convention, limit_note};
use crate::api::cases::{Answered, Desk, Key, Record, cut_short};
use crate::formats::collection::CountWriter;
use crate::formats::listing::Ending;
use crate::{Count, Error, Format, Message, Note, SearchOptions, Stats, Status, Style, Wording, message};

/// How the count of a [`Collection`] ended. Its methods are those of an [`Answer`](crate::Answer) that is already
/// written.
#[derive(Clone, Debug)]
pub struct Counted {
    overview: Overview,
    tells_hardness: bool,
    status: Status,
    notes: Vec<Note>,
    stats: Stats,
    is_at_least: bool,
}

impl Counted {
    /// How many lines were counted.
    pub fn cases(&self) -> u64 {
        self.overview.cases
    }

    /// Their solutions together.
    pub fn count(&self) -> Count {
        Count(self.overview.total.clone())
    }

    /// Whether the count of some line stopped at its [limit](SearchOptions::count_limit).
    pub fn is_at_least(&self) -> bool {
        self.is_at_least
    }

    /// Whether it came to the last line, or was stopped.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What the user should know about the counts.
    pub fn notes(&self) -> Vec<Note> {
        self.notes.clone()
    }

    /// Lines to show after the counts: the total and the cases that stand out, or that the count was stopped.
    pub fn remarks(&self) -> Vec<String> {
        self.remarks_in(Wording::default())
    }

    /// The same lines in another language, as in `remarks_in(Language::Chinese.into())`.
    pub fn remarks_in(&self, wording: Wording) -> Vec<String> {
        self.remark_words().iter().flat_map(|remark| remark.printable_lines(wording)).collect()
    }

    /// Those remarks as messages.
    pub fn remark_words(&self) -> Vec<Message> {
        match self.status {
            Status::Stopped => {
                vec![message!("stopped-after-cases", cases = self.cases())]
            }
            _ => self.overview.lines(self.tells_hardness),
        }
    }

    /// What the searches did.
    pub fn stats(&self) -> Stats {
        self.stats.clone()
    }
}

impl Collection<'_> {
    /// Gives each case's line number and count to `each`, in order. An error from that ends the run.
    pub fn count(
        mut self,
        options: &SearchOptions,
        mut each: impl FnMut(u64, Count) -> Result<(), Error>,
    ) -> Result<Counted, Error> {
        self.count_in_rows(options, |rows| rows.into_iter().try_for_each(|(line, count)| each(line, count)))
    }

    /// Writes each case's count as it is known. The output is whole even after a stop or a bad line.
    pub fn write_counts(
        mut self,
        options: &SearchOptions,
        style: &Style,
        output: &mut dyn Write,
    ) -> Result<Counted, Error> {
        style.format.check(message!("this-count"), Format::WORDS)?;
        self.first().check_counted(options)?;
        let param = self.param().to_owned();
        let mut writer = CountWriter::new(style, &param, output);
        let counted = self.count_in_rows(options, |rows| {
            rows.iter().try_for_each(|(line, count)| writer.add(*line, count))?;
            writer.flush()
        });
        let (ending, total) = match &counted {
            Ok(counted) if counted.status == Status::Done => (Ending::Solved, counted.count()),
            Ok(_) => (Ending::Stopped, Count::default()),
            Err(error) => (cut_short(error), Count::default()),
        };
        let limit =
            options.count_limit.clone().map(|limit| (Count(limit), counted.as_ref().is_ok_and(Counted::is_at_least)));
        let finished = writer.finish(&ending, &total, options.distinct, limit);
        counted.and_then(|counted| finished.map(|()| counted))
    }

    fn count_in_rows(
        &mut self,
        options: &SearchOptions,
        mut take: impl FnMut(Vec<(u64, Count)>) -> Result<(), Error>,
    ) -> Result<Counted, Error> {
        // A puzzle that cannot be counted is no fault of a line.
        self.0.first.counter(options)?;
        let (mut overview, mut record) = (Overview::default(), Record::default());
        let mut reached = None;
        let outcome = self.0.run(options, &mut record, usize::MAX, count_lines, |_, lines, mut counts| {
            if let Some(limit) = &options.count_limit {
                for count in counts.iter_mut().filter(|count| count.0 >= *limit) {
                    (*count, reached) = (Count(limit.clone()), Some(limit));
                }
            }
            let rows: Vec<(u64, Count)> = lines.iter().map(Key::number).zip(counts).collect();
            rows.iter().for_each(|(line, count)| overview.add(line, &count.0));
            take(rows)
        });
        let status = match outcome {
            Ok(()) => Status::Done,
            Err(error) if error.is_stopped() => Status::Stopped,
            Err(error) => return Err(error),
        };
        record.notes.extend(convention(options.distinct, None).into_iter().chain(reached.map(limit_note)));
        let tells_hardness = self.first().family().moves().is_none();
        Ok(Counted {
            overview,
            tells_hardness,
            status,
            notes: record.notes,
            stats: record.stats,
            is_at_least: reached.is_some(),
        })
    }
}

pub(in crate::api) fn count_lines<'l>(desk: &Desk<'_>, lines: &'l [Key]) -> Answered<'l, Count> {
    desk.answer(
        lines,
        |search, pictures| search.counts(pictures, desk.options),
        |line, shared, record| {
            if let Some(count) = shared {
                return Ok(Count(count.into()));
            }
            desk.source.ask(line, record, |puzzle, stats| {
                let mut counter = puzzle.counter(desk.options)?;
                let outcome = counter.run();
                stats.add(&counter.stats());
                outcome.map(|_| counter.so_far())
            })
        },
    )
}
