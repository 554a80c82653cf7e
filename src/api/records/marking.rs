//! A verdict on the answer of each record.

use std::sync::OnceLock;

use serde_json::{Map, Value, json};

use super::{Opener, Records};
use crate::api::answers::{Status, coordinates, saved_answers};
use crate::base::parallel;
use crate::base::text::printable;
use crate::formats::data;
use crate::formats::records::{Fields, RawRecord, RecordReader};
use crate::{Error, Format, Input, Message, Puzzle, SearchOptions, Style, Violation, message};

/// How one record fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Standing {
    /// Its answer obeys every rule.
    Valid,
    /// Its answer breaks one.
    Invalid,
    /// Its answer is not a board of this puzzle.
    Unreadable,
    /// It has no answer.
    Unanswered,
    /// The record itself or its puzzle is at fault, so no answer could be judged.
    Error,
}

impl Standing {
    const ALL: [Self; 5] = [Self::Valid, Self::Invalid, Self::Unreadable, Self::Unanswered, Self::Error];

    fn key(self) -> &'static str {
        ["valid", "invalid", "unreadable", "unanswered", "error"][self as usize]
    }
}

/// The verdict on one record, from [`Records::verify`].
#[derive(Clone, Debug)]
pub struct Mark {
    line: u64,
    is_listed: bool,
    id: Option<Value>,
    standing: Standing,
    fault: Option<Message>,
    cells: Vec<Vec<i32>>,
    objective: Option<i64>,
    /// Whether the record has no answer, so that its own solution was judged.
    is_of_solution: bool,
}

impl Mark {
    /// Its line, from 1, or its position in a list of records.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// How it fared.
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// The rule that is broken, or what could not be read.
    pub fn fault(&self) -> Option<&Message> {
        self.fault.as_ref()
    }

    /// One line, as text or as JSON.
    pub fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("a-verification"), Marks::FORMATS)?;
        if style.format != Format::Text {
            return data::write(Format::Json, &self.as_data(style));
        }
        let (number, fault) = (self.line, self.fault.clone().unwrap_or_else(|| "".into()));
        let verdict = match (self.standing, self.objective) {
            (Standing::Valid, Some(value)) => message!("mark-valid-with-value", value),
            (Standing::Valid, None) => message!("mark-valid"),
            (Standing::Invalid, _) => message!("mark-invalid", fault),
            (Standing::Unreadable, _) => message!("mark-unreadable", fault),
            (Standing::Unanswered, _) => message!("mark-unanswered"),
            (Standing::Error, _) => message!("mark-error", fault),
        };
        let mut place =
            if self.is_listed { message!("record-number", number) } else { message!("line-number", number) };
        if let Some(id) = &self.id {
            place = message!("place-with-id", place, id = id_text(id));
        }
        Ok(format!("{}\n", printable(&style.say(&message!("marked-line", place, verdict)))))
    }

    fn as_data(&self, style: &Style) -> Map<String, Value> {
        let keys = [
            ("line", Some(self.line.into())),
            ("id", self.id.clone()),
            ("status", Some(self.standing.key().into())),
            ("judged", self.is_of_solution.then(|| "solution".into())),
            ("message", self.fault.as_ref().map(|fault| style.say(fault).into())),
            ("cells", (self.standing == Standing::Invalid).then(|| json!(self.cells))),
            ("objective", self.objective.map(Value::from)),
        ];
        keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
    }
}

fn id_text(id: &Value) -> String {
    id.as_str().map_or_else(|| id.to_string(), str::to_owned)
}

/// The total of [`Records::verify`].
#[derive(Clone, Debug, Default)]
pub struct Marks {
    counts: [u64; Standing::ALL.len()],
    of_solutions: u64,
    is_stopped: bool,
}

impl Marks {
    /// The formats that it and a [`Mark`] can be written in.
    pub const FORMATS: &[Format] = &[Format::Text, Format::Jsonl, Format::Json];

    /// How many records fared so.
    pub fn count(&self, standing: Standing) -> u64 {
        self.counts[standing as usize]
    }

    /// How many records there were.
    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// `Done` if every answer is valid.
    pub fn status(&self) -> Status {
        match self.count(Standing::Valid) == self.total() {
            _ if self.is_stopped => Status::Stopped,
            true => Status::Done,
            false => Status::Refuted,
        }
    }

    /// The total in a sentence.
    pub fn words(&self) -> Message {
        let [valid, invalid, unreadable, unanswered, errors] = self.counts;
        // Where some records have answers, one that lacks its own must not pass for a right answer unnoticed.
        let of_solutions = if self.of_solutions < self.total() - errors { self.of_solutions } else { 0 };
        let parts = [
            (invalid > 0).then(|| message!("marks-invalid", count = invalid)),
            (unreadable > 0).then(|| message!("marks-unreadable", count = unreadable)),
            (unanswered > 0).then(|| message!("marks-unanswered", count = unanswered)),
            (errors > 0).then(|| message!("marks-errors", count = errors)),
            (of_solutions > 0).then(|| message!("marks-of-solutions", count = of_solutions)),
            self.is_stopped.then(|| message!("marks-stopped")),
        ];
        let first = if self.of_solutions > 0 && of_solutions == 0 {
            message!("marks-valid-solutions", valid, total = self.total())
        } else {
            message!("marks-valid", valid, total = self.total())
        };
        parts.into_iter().flatten().fold(first, |first, next| message!("marks-and", first, next))
    }

    /// The total as a line of text, or as a JSON object.
    pub fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("a-verification"), Self::FORMATS)?;
        if style.format == Format::Text {
            return Ok(style.say(&self.words()) + "\n");
        }
        let status = match self.status() {
            Status::Done => "valid",
            Status::Refuted => "invalid",
            Status::Stopped => "stopped",
        };
        let counts: Map<_, _> = Standing::ALL.iter().map(|&one| (one.key().into(), self.count(one).into())).collect();
        data::write(Format::Json, &json!({"status": status, "checked": self.total(), "counts": counts}))
    }
}

/// A record, and what a file of answers has on the same line. One of the two is there.
struct Pair {
    record: Option<RawRecord>,
    answer: Option<RawRecord>,
}

impl Records<'_> {
    /// Judges the `answer` of each record, or else its `solution`, and gives each verdict to `marked`, in order. With a
    /// file of `answers`, each record's answer is on the same line of that. An error of `marked` ends the run.
    pub fn verify(
        mut self,
        answers: Option<Records<'_>>,
        options: &SearchOptions,
        mut marked: impl FnMut(&Mark) -> Result<(), Error>,
    ) -> Result<Marks, Error> {
        let marker = Marker { opener: &self.opener, has_answers: answers.is_some(), shared: OnceLock::new() };
        let mut answers = Answers { reader: answers.map(|answers| answers.reader), next: None };
        let mut marks = Marks::default();
        loop {
            let pairs = answers.pair_with(&mut self.reader)?;
            if pairs.is_empty() {
                break;
            }
            let work = |pair: &Pair| options.poll().ok().map(|()| marker.mark(pair));
            let take = |mark: Option<Mark>| {
                marks.is_stopped |= mark.is_none();
                let Some(mark) = mark.filter(|_| !marks.is_stopped) else { return Ok(()) };
                marks.counts[mark.standing as usize] += 1;
                marks.of_solutions += u64::from(mark.is_of_solution);
                marked(&mark)
            };
            parallel::in_order(pairs.iter(), options.threads, work, take, || ())?;
            if marks.is_stopped {
                return Ok(marks);
            }
        }
        if marks.total() == 0 {
            return Err(Error::new(message!("no-records", file = self.reader.name())));
        }
        Ok(marks)
    }
}

struct Answers<'a> {
    reader: Option<RecordReader<'a>>,
    /// One that has been read, and belongs to a later record.
    next: Option<RawRecord>,
}

impl Answers<'_> {
    /// The next answer, unless it is after this turn.
    fn up_to(&mut self, turn: u64) -> Result<Option<RawRecord>, Error> {
        if let (None, Some(reader)) = (&self.next, &mut self.reader) {
            self.next = reader.next_record()?;
        }
        Ok(self.next.take_if(|answer| answer.turn <= turn))
    }

    /// The records that are at hand, with their answers. It is empty once both files have ended.
    fn pair_with(&mut self, records: &mut RecordReader<'_>) -> Result<Vec<Pair>, Error> {
        let mut pairs = Vec::new();
        while pairs.is_empty() || records.has_ready() {
            let Some(record) = records.next_record()? else {
                pairs.extend(self.up_to(u64::MAX)?.map(|answer| Pair { record: None, answer: Some(answer) }));
                break;
            };
            while let Some(stray) = self.up_to(record.turn - 1)? {
                pairs.push(Pair { record: None, answer: Some(stray) });
            }
            pairs.push(Pair { answer: self.up_to(record.turn)?, record: Some(record) });
        }
        Ok(pairs)
    }
}

struct Marker<'a> {
    opener: &'a Opener,
    /// Whether the answers are in a file of their own.
    has_answers: bool,
    /// The puzzle of all the records that have nothing but an answer, as a class's have.
    shared: OnceLock<Result<Puzzle, Error>>,
}

impl Marker<'_> {
    fn mark(&self, pair: &Pair) -> Mark {
        let place = pair.record.as_ref().or(pair.answer.as_ref()).expect("a pair has one or both");
        let mut mark = Mark {
            line: place.number,
            is_listed: place.is_listed,
            id: None,
            standing: Standing::Error,
            fault: None,
            cells: Vec::new(),
            objective: None,
            is_of_solution: false,
        };
        if let Err(error) = self.judge(pair, &mut mark) {
            mark.fault = Some(error.words().clone());
        }
        mark
    }

    /// It moves the mark's standing on as each step succeeds, so that an error is blamed on the right thing.
    fn judge(&self, pair: &Pair, mark: &mut Mark) -> Result<(), Error> {
        let record = pair.record.as_ref().ok_or_else(|| Error::new(message!("answer-without-record")))?;
        let fields = record.fields()?;
        mark.id.clone_from(&fields.id);
        let puzzle = match fields.puzzle.is_none() && !fields.has_params() {
            true => self.shared.get_or_init(|| self.opener.puzzle(&fields)).clone()?,
            false => self.opener.puzzle(&fields)?,
        };
        let answer = self.answer(fields, pair.answer.as_ref(), mark)?;
        if answer.trim().is_empty() {
            mark.standing = Standing::Unanswered;
            return Ok(());
        }
        mark.standing = Standing::Unreadable;
        let saved = saved_answers(&Input::new("answer", answer), || Ok(puzzle.clone()), &mut Vec::new())?;
        let verdicts = saved.iter().map(|saved| {
            let solution = puzzle.restore(saved)?;
            puzzle.verify(&solution).map(|()| solution.objective())
        });
        match verdicts.collect::<Result<Vec<_>, Violation>>() {
            Ok(objectives) => (mark.standing, mark.objective) = (Standing::Valid, objectives[0]),
            Err(violation) => {
                mark.standing = Standing::Error;
                let violation = violation.if_decided()?;
                (mark.standing, mark.fault) = (Standing::Invalid, Some(violation.words().clone()));
                let has_layers = puzzle.grid().layers() > 1;
                mark.cells = violation.cells().iter().map(|cell| coordinates(cell, has_layers)).collect();
            }
        }
        Ok(())
    }

    fn answer(&self, fields: Fields, beside: Option<&RawRecord>, mark: &mut Mark) -> Result<String, Error> {
        if !self.has_answers {
            mark.is_of_solution = fields.answer.is_none() && fields.solution.is_some();
            return Ok(fields.answer.or(fields.solution).unwrap_or_default());
        }
        let (answer, id) = beside.map(RawRecord::as_answer).transpose()?.unwrap_or_default();
        match (fields.id.as_ref().map(id_text), id.as_ref().map(id_text)) {
            (Some(wanted), Some(found)) if wanted != found => Err(Error::new(message!("ids-differ", wanted, found))),
            _ => Ok(answer),
        }
    }
}
