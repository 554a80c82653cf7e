//! Why a step is right.

use std::fmt;

use crate::Message;
use crate::geometry::Cell;

/// One ground for the step of a [`Hint`](crate::Hint). `Display` gives it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Because {
    words: Message,
    line: Option<usize>,
    cells: Vec<Cell>,
}

impl Because {
    pub(crate) fn new(words: impl Into<Message>, line: Option<usize>, cells: Vec<Cell>) -> Self {
        Self { words: words.into(), line, cells }
    }

    /// What `Display` says, as a message that can be worded in any language.
    pub fn words(&self) -> &Message {
        &self.words
    }

    /// The line of the puzzle's file that has the rule, if it rests on one.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The cells to look at, beside those of the step. There may be none.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Because {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words.fmt(f)
    }
}
