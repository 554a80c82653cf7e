//! Errors and notes as data, with their places.

use serde::Serialize;

use crate::{Error, Location, Message, Note, Wording};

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
    /// Unless it is bad input.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub cause: Option<Cause>,
}

/// As [`Error::is_stopped`] and [`Error::is_unsolvable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    Stopped,
    Unsolvable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Error,
    Warning,
    Info,
}

impl Problem {
    pub fn of_error(error: &Error, wording: Wording) -> Self {
        let error = error.in_language(wording);
        Self {
            severity: Severity::Error,
            message: error.message().to_owned(),
            hint: error.hint().filter(|hint| !hint.is_empty()).map(str::to_owned),
            locations: error.locations().collect(),
            words: error.words().clone(),
            cause: error.is_stopped().then_some(Cause::Stopped).or(error.is_unsolvable().then_some(Cause::Unsolvable)),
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
            cause: None,
        }
    }
}
