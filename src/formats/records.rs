//! Files of records: a puzzle on each line as JSON, perhaps with its level, its solution and somebody's answer.
//!
//! The stream is only cut up here. Each record is parsed when it is used, so threads share that work, and a bad line
//! is a fault of that record alone. Records that are listed in one JSON document, as `generate` writes it, count too.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;
use serde_json::value::RawValue;

use super::collection::{Line, Lines};
use super::{data, params};
use crate::base::limits;
use crate::base::text::Source;
use crate::language::ParsedFile;
use crate::{Error, Level, Message, Params, message};

type Keys = IndexMap<String, Box<RawValue>>;

const ANSWER_KEYS: [&str; 2] = ["answer", "solution"];

/// Whether text starts with a record, or with a list of them. An answer to one puzzle may have any of their keys but
/// `puzzle`, as the name of an unknown, so it takes two records to tell without that.
pub(crate) fn are_records(text: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().map_while(Result::ok);
    let Some(first) = values.next() else { return false };
    let has = |keys: &Keys, names: &[&str]| names.iter().any(|name| keys.contains_key(*name));
    listed(first.get()).is_some()
        || serde_json::from_str::<Keys>(first.get()).is_ok_and(|keys| {
            // A shard or a checkpoint has a `puzzle` too, which is a fingerprint.
            keys.get("puzzle").is_some_and(|puzzle| puzzle.get().starts_with('"')) && !has(&keys, &["sums"])
                || has(&keys, &ANSWER_KEYS) && (has(&keys, &["params"]) || values.next().is_some())
        })
}

/// The records of the JSON of `generate`, or of a list of records.
fn listed(json: &str) -> Option<Vec<&RawValue>> {
    #[derive(serde::Deserialize)]
    struct Generated<'a> {
        #[serde(borrow)]
        puzzles: Vec<&'a RawValue>,
    }
    if json.starts_with('{') {
        return json
            .contains("\"puzzles\"")
            .then(|| serde_json::from_str::<Generated<'_>>(json).ok())?
            .map(|it| it.puzzles);
    }
    let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
    let keys: Keys = serde_json::from_str(items.first()?.get()).ok()?;
    ["puzzle", "params"].iter().chain(&ANSWER_KEYS).any(|name| keys.contains_key(*name)).then_some(items)
}

/// One record, not yet parsed.
#[derive(Clone)]
pub(crate) struct RawRecord {
    pub file: Arc<str>,
    /// Its line, from 1. In a file that lists records, it is the line that it would have if each had its own.
    pub number: u64,
    pub is_listed: bool,
    /// That number without the comments before it, by which two files go side by side.
    pub turn: u64,
    text: Result<String, Error>,
}

pub(crate) struct Fields {
    /// The text of a `.puz` file. A data set from elsewhere may have a name, an address or a picture.
    pub puzzle: Option<String>,
    params: IndexMap<String, Value>,
    pub level: Option<Level>,
    /// Whatever tells it from the others, which goes into its verdict.
    pub id: Option<Value>,
    /// Each is as a file for `verify` would have it. It is empty if the key is there with nothing in it.
    pub answer: Option<String>,
    pub solution: Option<String>,
}

impl RawRecord {
    /// Such as "line 3 of data.jsonl".
    pub fn place(&self) -> Message {
        let (file, number) = (&*self.file, self.number);
        if self.is_listed { message!("record-of-file", file, number) } else { message!("line-of-file", file, number) }
    }

    fn source(&self) -> Result<Source, Error> {
        let source = Source::new(&self.file, self.text.as_ref().map_err(Error::clone)?);
        Ok(if self.is_listed { source } else { source.starting_on(self.number as usize) })
    }

    pub fn fields(&self) -> Result<Fields, Error> {
        let text = self.text.as_ref().map_err(Error::clone)?;
        let keys = serde_json::from_str(text).map_err(|fault| self.not_a_record(text, &fault))?;
        Fields::of(&keys)
    }

    fn not_a_record(&self, text: &str, fault: &serde_json::Error) -> Error {
        let is_object = text.starts_with('{');
        let located = self.source().and_then(|source| data::read::<Keys>(&source, ""));
        let error = match located {
            _ if is_object && fault.is_eof() => Error::new(message!("record-cut-short")),
            Err(error) if is_object => {
                Error::new(message!("record-not-json", fault = error.words(), column = fault.column()))
            }
            _ => Error::new(message!("not-a-record")),
        };
        error.with_hint(message!("record-hint", example = r#"{"puzzle": "...", "answer": "..."}"#))
    }

    /// For a line of a file of answers: the answer, and any `id`. It is a record, or else the answer itself.
    pub fn as_answer(&self) -> Result<(String, Option<Value>), Error> {
        let text = self.text.as_ref().map_err(Error::clone)?;
        let keys = serde_json::from_str::<Keys>(text).unwrap_or_default();
        let answer = ANSWER_KEYS.iter().find_map(|name| keys.get(*name)).map_or(&text[..], |answer| answer.get());
        Ok((unquoted(answer), value_of(&keys, "id")))
    }
}

fn value_of(keys: &Keys, name: &str) -> Option<Value> {
    serde_json::from_str(keys.get(name)?.get()).ok().filter(|value: &Value| !value.is_null())
}

/// The text of a JSON string, and anything else as it is written, so that a row of 81 digits is never a number.
fn unquoted(json: &str) -> String {
    serde_json::from_str::<Option<String>>(json).map_or_else(|_| json.to_owned(), Option::unwrap_or_default)
}

impl Fields {
    fn of(keys: &Keys) -> Result<Self, Error> {
        let text = |name: &str| keys.get(name).map(|value| unquoted(value.get()));
        let params = match value_of(keys, "params") {
            Some(Value::Object(params)) => params.into_iter().filter(|(_, value)| !value.is_null()).collect(),
            Some(_) => {
                return Err(Error::new(message!("record-params-not-object", example = r#"{"clues": "{1 . / . 2}"}"#)));
            }
            None => IndexMap::new(),
        };
        Ok(Self {
            puzzle: text("puzzle").filter(|puzzle| !puzzle.trim().is_empty()),
            params,
            level: text("level").and_then(|level| Level::named(level.trim())),
            id: value_of(keys, "id"),
            answer: text("answer"),
            solution: text("solution"),
        })
    }

    pub fn has_params(&self) -> bool {
        !self.params.is_empty()
    }

    /// Its params on top of `others`. A picture is always its text, and never a path.
    pub fn params(&self, file: &ParsedFile, mut others: Params) -> Result<Params, Error> {
        for (name, value) in &self.params {
            let (_, param_type) = file.param(name)?;
            let as_toml = toml::Value::try_from(value).ok();
            let Some(text) = as_toml.and_then(|value| params::as_text(&value, param_type)) else {
                return Err(Error::new(message!("record-param-not-text", name)));
            };
            let span = Source::new(name, &text).whole();
            others.set_at(name, text, span);
        }
        Ok(others)
    }
}

/// The records of a stream, in order. The only errors are those of reading it.
pub(crate) struct RecordReader<'a> {
    file: Arc<str>,
    lines: Lines<'a>,
    ready: VecDeque<RawRecord>,
    has_begun: bool,
    /// How many records more than lines there have been.
    extra: u64,
    comments: u64,
}

impl<'a> RecordReader<'a> {
    pub fn new(name: &str, reader: impl Read + 'a) -> Self {
        let lines = Lines::without_comments(name, reader);
        Self { file: name.into(), lines, ready: VecDeque::new(), has_begun: false, extra: 0, comments: 0 }
    }

    pub fn name(&self) -> &str {
        &self.file
    }

    /// Whether another record can be had without waiting for the stream.
    pub fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    pub fn next_record(&mut self) -> Result<Option<RawRecord>, Error> {
        while self.ready.is_empty() {
            let lines = self.lines.next_lines()?;
            let Some(first) = lines.first() else { break };
            let is_indented = first.text(&self.file).is_ok_and(|text| matches!(&*text, "{" | "[" | "[{"));
            if !std::mem::replace(&mut self.has_begun, true) && is_indented {
                self.add_document(lines)?;
                continue;
            }
            lines.iter().for_each(|line| self.add_line(line));
        }
        Ok(self.ready.pop_front())
    }

    fn add_line(&mut self, line: &Line) {
        let (text, number) = (line.text(&self.file).map(String::from), line.number + self.extra);
        // What is copied from a chat comes in a code fence.
        if text
            .as_ref()
            .is_ok_and(|text| text.starts_with("//") || text.starts_with("```") && text.len() < "```jsonlines ".len())
        {
            self.comments += 1;
            return;
        }
        match text.as_deref().ok().and_then(listed) {
            Some(records) => {
                self.extra += (records.len() as u64).saturating_sub(1);
                self.add_listed(&records, number);
            }
            None => self.add(number, self.extra > 0, text),
        }
    }

    fn add_listed(&mut self, records: &[&RawValue], first: u64) {
        for (record, number) in records.iter().zip(first..) {
            self.add(number, true, Ok(record.get().to_owned()));
        }
    }

    fn add(&mut self, number: u64, is_listed: bool, text: Result<String, Error>) {
        self.ready.push_back(RawRecord {
            file: self.file.clone(),
            number,
            is_listed,
            turn: number - self.comments,
            text,
        });
    }

    /// JSON that is spread over many lines has to be read whole.
    fn add_document(&mut self, mut lines: Vec<Line>) -> Result<(), Error> {
        let (mut text, mut line_number) = (String::new(), 1);
        while !lines.is_empty() {
            for line in &lines {
                text += &"\n".repeat((line.number - std::mem::replace(&mut line_number, line.number)) as usize);
                text += &line.text(&self.file)?;
            }
            limits::FILE_BYTES.check(text.len())?;
            lines = self.lines.next_lines()?;
        }
        let values = serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>();
        let values: Vec<&RawValue> = values.try_collect().map_err(|fault| {
            let place = message!("line-of-file", file = &*self.file, number = fault.line());
            Error::new(message!("document-not-json", place))
        })?;
        let items = |json| listed(json).or_else(|| serde_json::from_str(json).ok());
        let records = values.iter().flat_map(|&value| items(value.get()).unwrap_or_else(|| vec![value]));
        self.add_listed(&records.collect_vec(), 1);
        Ok(())
    }
}
