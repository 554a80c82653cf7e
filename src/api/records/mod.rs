//! Files of records, such as `generate` writes: a puzzle on each line.

mod marking;

use std::fmt;
use std::io::Read;

pub use self::marking::{Mark, Marks, Standing};
use super::{Loader, Puzzle, PuzzleFile};
use crate::formats::records::{Fields, RawRecord, RecordReader};
use crate::{Error, FileKind, Input, Level, Message, ParamType, Params, Setting, message};

/// The records of a stream, from [`Loader::records`]. An error here is one of reading the stream. A line that is no
/// record is still a [`Record`], whose puzzle is an error.
pub struct Records<'a> {
    reader: RecordReader<'a>,
    opener: Opener,
}

/// One puzzle of a file of records, which is parsed when it is used. Any [`Puzzle`] converts to one.
#[derive(Clone)]
pub struct Record(Contents);

#[derive(Clone)]
enum Contents {
    Built(Puzzle),
    Read(RawRecord, Opener),
}

/// What it takes to make puzzles of records.
#[derive(Clone)]
struct Opener {
    loader: Loader,
    /// The puzzle of the records that have none of their own.
    genre: Option<std::sync::Arc<(PuzzleFile, Params)>>,
}

impl Loader {
    /// Reads JSON records, one on each line, bit by bit. The JSON of a [`Deck`](crate::Deck) will do too. `name`
    /// stands for the stream in errors.
    pub fn records<'a>(&self, name: &str, reader: impl Read + 'a) -> Records<'a> {
        Records { reader: RecordReader::new(name, reader), opener: Opener { loader: self.clone(), genre: None } }
    }
}

impl Records<'_> {
    /// The puzzle of the records that have only `params`, or only a picture as their `puzzle`. Theirs override these.
    #[must_use]
    pub fn of_genre(mut self, file: &PuzzleFile, params: &Params) -> Self {
        self.opener.genre = Some((file.clone(), params.clone()).into());
        self
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.reader.next_record().transpose()?;
        Some(record.map(|record| Record(Contents::Read(record, self.opener.clone()))))
    }
}

impl Record {
    /// Its puzzle. An error says which line it is on.
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.puzzle_and_level().map(|(puzzle, _)| puzzle)
    }

    /// The level is the one that the record states.
    pub(super) fn puzzle_and_level(&self) -> Result<(Puzzle, Option<Level>), Error> {
        match &self.0 {
            Contents::Built(puzzle) => Ok((puzzle.clone(), None)),
            Contents::Read(record, opener) => record
                .fields()
                .and_then(|fields| Ok((opener.puzzle(&fields)?, fields.level)))
                .map_err(|error| error.prefaced(|fault| message!("fault-of-record", place = record.place(), fault))),
        }
    }

    /// Where it is in its file, if it is from one.
    pub(super) fn place(&self) -> Option<Message> {
        if let Contents::Read(record, _) = &self.0 { Some(record.place()) } else { None }
    }
}

impl From<Puzzle> for Record {
    fn from(puzzle: Puzzle) -> Self {
        Self(Contents::Built(puzzle))
    }
}

impl Opener {
    fn puzzle(&self, fields: &Fields) -> Result<Puzzle, Error> {
        let (file, params) = match &fields.puzzle {
            Some(text) => self.opened(text)?,
            None => self.genre()?.clone(),
        };
        if !fields.has_params() {
            return file.build(&params);
        }
        file.build(&fields.params(file.parsed(&Setting::Set)?, params)?)
    }

    fn genre(&self) -> Result<&(PuzzleFile, Params), Error> {
        let lacking =
            || Error::new(message!("record-without-puzzle")).with_hint(message!("record-without-puzzle-hint"));
        self.genre.as_deref().ok_or_else(lacking)
    }

    fn opened(&self, text: &str) -> Result<(PuzzleFile, Params), Error> {
        let input = Input::new("puzzle", text);
        if FileKind::of(&input).is_puzzle() {
            // Such a file is whole, so a param that the record repeats must not blank its other clues.
            return Ok((self.loader.open(&input)?, Params::new().keep_sample()));
        }
        if Loader::shipped_names().any(|name| name == text) {
            return Ok((self.loader.shipped(text)?, Params::new()));
        }
        // Data sets from elsewhere have only the clues under this key.
        let (file, params) = self.genre()?;
        let is_open =
            |param: &crate::Param<'_>| param.value_type() == ParamType::Picture && !params.contains(param.name());
        match file.params().find(is_open) {
            Some(param) => Ok((file.clone(), params.clone().set_from(param.name(), &input)?)),
            None => Ok((self.loader.open(&input)?, Params::new())),
        }
    }
}

impl fmt::Debug for Records<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Records").field(&self.reader.name()).finish()
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Contents::Built(puzzle) => puzzle.fmt(f),
            Contents::Read(record, _) => f.debug_tuple("Record").field(&record.place().to_string()).finish(),
        }
    }
}
