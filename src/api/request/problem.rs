//! Errors and notes as data, with their places.

use serde::Serialize;

use crate::{Error, Message, Note, Wording};

/// An error, a warning or a note.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    /// How to fix it.
    pub hint: Option<String>,
    /// The fault, and then any loops, calls and `use` statements that led to it.
    pub locations: Vec<Location>,
    /// The message before it was worded: its `id` and its `arguments`, or plain text. Ids may change between releases.
    #[cfg_attr(test, ts(type = "unknown"))]
    pub words: Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
    Info,
}

/// A stretch of a file, or of a param's value.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Location {
    pub file: String,
    /// The line and the column, both from 1.
    pub start: (usize, usize),
    /// Just past its last character.
    pub end: (usize, usize),
    /// What it has to do with the problem. It is empty for the fault itself.
    pub label: String,
}

impl Problem {
    pub fn of_error(error: &Error, wording: Wording) -> Self {
        let error = error.in_language(wording);
        let location = |at: crate::Location| Location { file: at.file, start: at.start, end: at.end, label: at.label };
        Self {
            severity: Severity::Error,
            message: error.message().to_owned(),
            hint: error.hint().filter(|hint| !hint.is_empty()).map(str::to_owned),
            locations: error.locations().map(location).collect(),
            words: error.words().clone(),
        }
    }

    pub fn of_note(note: &Note, wording: Wording) -> Self {
        let location =
            |(file, start): (&str, _)| Location { file: file.to_owned(), start, end: start, label: String::new() };
        Self {
            severity: if note.is_warning() { Severity::Warning } else { Severity::Info },
            message: note.words().in_language(wording),
            hint: None,
            locations: note.file().zip(note.position()).into_iter().map(location).collect(),
            words: note.words().clone(),
        }
    }
}
