//! A new puzzle.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::Answer;
use crate::base::text::printable;
use crate::formats::data;
use crate::render::{Figure, sheet};
use crate::{Error, Format, Level, Message, Note, Style, message};

/// A new puzzle, from [`Puzzle::generate`](crate::Puzzle::generate). As SVG it is a card to print.
#[derive(Clone)]
pub struct Challenge {
    heading: Message,
    text: String,
    pub(super) notes: Vec<Note>,
    level: Option<Level>,
    pub(super) figure: Drawing,
    /// Its solution, for an answer key.
    pub(super) answer: Option<Drawing>,
}

/// Drawn only when it is asked for.
type Drawing = Arc<dyn Fn(&Style) -> Figure + Send + Sync>;

impl Challenge {
    pub(crate) fn new(text: String, figure: impl Fn(&Style) -> Figure + Send + Sync + 'static) -> Self {
        Self { heading: "".into(), text, notes: Vec::new(), level: None, figure: Arc::new(figure), answer: None }
    }

    pub(crate) fn graded(self, level: Level, answer: impl Fn(&Style) -> Figure + Send + Sync + 'static) -> Self {
        Self { level: Some(level), answer: Some(Arc::new(answer)), ..self }
    }

    pub(super) fn headed(self, heading: Message) -> Self {
        Self { heading, ..self }
    }

    /// Its `.puz` file, which needs no params.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How hard it is, if its family has a measure of that.
    pub fn level(&self) -> Option<Level> {
        self.level
    }
}

/// JSON or TOML. `puzzle` is the first of `puzzles`.
pub(super) fn as_data(format: Format, status: &str, challenges: &[Challenge]) -> Result<String, Error> {
    #[derive(Serialize)]
    struct Entry<'a> {
        puzzle: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        level: Option<String>,
    }
    #[derive(Serialize)]
    struct Generated<'a> {
        status: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        puzzle: Option<&'a str>,
        puzzles: Vec<Entry<'a>>,
    }
    let entries =
        challenges.iter().map(|card| Entry { puzzle: &card.text, level: card.level.map(|level| level.to_string()) });
    data::write(
        format,
        &Generated { status, puzzle: challenges.first().map(Challenge::text), puzzles: entries.collect() },
    )
}

impl Answer for Challenge {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("a-challenge"), Format::WORDS_OR_PICTURE)?;
        // The file's comments and strings are the user's, and may be on their way to a terminal.
        let inert = |line: &str| line.split('\t').map(printable).join("\t");
        match style.format {
            Format::Text => Ok(self.text.split('\n').map(inert).join("\n")),
            Format::Svg => Ok(sheet(&style.say(&self.heading), &[(self.figure)(style)])),
            format => as_data(format, "generated", std::slice::from_ref(self)),
        }
    }

    fn notes(&self) -> Vec<Note> {
        self.notes.clone()
    }
}

impl fmt::Debug for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Challenge").field(&self.text).finish()
    }
}
