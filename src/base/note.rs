//! What a user should know about an answer that is no error.

use std::fmt;

use super::message::{Message, Worded, Wording};
use super::text::{Span, printable};
use crate::message;

/// A remark on how input was read or what an answer means, or a warning of a likely slip.
///
/// `Display` gives one line that is safe for a terminal, starting with `note:` or `warning:`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    message: Worded,
    is_warning: bool,
    /// The file's name, the line and the column.
    place: Option<(String, usize, usize)>,
}

impl Note {
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        Self { message: Worded::from(message.into()), is_warning: false, place: None }
    }

    pub(crate) fn warning(message: impl Into<Message>) -> Self {
        Self { is_warning: true, ..Self::new(message) }
    }

    pub(crate) fn at(self, span: &Span) -> Self {
        let (line, column) = span.position();
        Self { place: Some((span.source.name().to_owned(), line, column)), ..self }
    }

    /// What it says, without its place.
    pub fn message(&self) -> &str {
        self.message.text()
    }

    /// What it says, as data.
    pub fn words(&self) -> &Message {
        &self.message.message
    }

    /// The same note, with its message and its `Display` in a [`Language`](crate::Language) or a [`Wording`].
    #[must_use]
    pub fn in_language(&self, wording: impl Into<Wording>) -> Self {
        Self { message: self.message.reworded(wording.into()), is_warning: self.is_warning, place: self.place.clone() }
    }

    /// Whether the input is likely to be a mistake.
    pub fn is_warning(&self) -> bool {
        self.is_warning
    }

    /// The name of the file that it is about.
    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|(file, ..)| file.as_str())
    }

    /// The line and column, both from 1, if it is about a place in a file.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.place.as_ref().map(|&(_, line, column)| (line, column))
    }

    /// The place and the message.
    pub(crate) fn located(&self) -> Message {
        match &self.place {
            Some((file, line, column)) => message!("located", file, line, column, words = self.words()),
            None => self.words().clone(),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.located();
        let line = if self.is_warning { message!("warning", words) } else { message!("note", words) };
        f.write_str(&printable(&line.in_language(self.message.wording)))
    }
}
