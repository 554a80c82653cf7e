//! The puzzles that one file gives as a picture param takes each line of another.

mod counting;

use std::fmt;
use std::io::{Read, Write};

pub use self::counting::Counted;
pub(super) use self::counting::count_lines;
use super::cases::{Cases, Key};
use super::{Puzzle, Written};
use crate::formats::collection::{Lines, is_heading};
use crate::language::PictureParam;
use crate::{Error, Note, SearchOptions, Style, message};

/// The puzzles that one file gives as a picture param takes each line of a stream, such as a list of sudokus.
/// Make one with [`PuzzleFile::collection`](crate::PuzzleFile::collection).
///
/// A case's value is its line number. The stream is read once and as it is needed, so it can be of any length.
/// A bad line is an error that comes after the answers to all the lines before it.
pub struct Collection<'a>(Cases<'a>);

impl<'a> Collection<'a> {
    pub(super) fn new(param: PictureParam, file: &str, reader: impl Read + 'a) -> Result<Self, Error> {
        let mut lines = Lines::new(file, reader, param.board.clone());
        let (mut unread, mut notes) = (lines.next_lines()?, Vec::new());
        if let Some(line) = unread.first()
            && is_heading(&line.text(file)?, param.board.as_ref())
        {
            notes.push(Note::new(message!("line-as-heading")).at(&line.span(file, "")));
            unread.remove(0);
        }
        if unread.is_empty() {
            unread = lines.next_lines()?;
        }
        if unread.is_empty() {
            return Err(Error::new(message!("no-pictures", file)).with_hint(message!("no-pictures-hint")));
        }
        let cases = Cases::of_texts(param, file, unread.into_iter().map(Key::Line).collect())?;
        notes.extend_from_slice(&cases.notes);
        Ok(Self(Cases { more: Some(lines), notes, ..cases }))
    }

    /// The name of the param that varies.
    pub fn param(&self) -> &str {
        &self.0.source.param().name
    }

    /// The first case, whose formats stand for all.
    pub fn first(&self) -> &Puzzle {
        &self.0.first
    }

    /// What the user should know about how the stream and its first case were read.
    pub fn notes(&self) -> &[Note] {
        &self.0.notes
    }

    /// Each case's line number and puzzle, built as it is asked for. It goes on after a bad line.
    pub fn cases(self) -> impl Iterator<Item = Result<(u64, Puzzle), Error>> + 'a {
        self.0.puzzles()
    }

    /// Writes up to `limit` solutions of each case as they are found. The output is whole even after a stop or a bad
    /// line.
    pub fn write_solutions(
        self,
        options: &SearchOptions,
        limit: u64,
        style: &Style,
        output: &mut dyn Write,
    ) -> Result<Written, Error> {
        self.0.write_solutions(options, limit, style, output)
    }
}

impl fmt::Debug for Collection<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Collection").field(&self.0.source.param().title()).field(&self.param()).finish()
    }
}
