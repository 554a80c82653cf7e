//! Writes the short `.puz` files that other people's logic puzzles become.

use std::fmt::Display;

use itertools::Itertools;

use crate::{Error, Input, Note};

/// A puzzle from elsewhere, as the text of a `.puz` file.
pub(crate) struct Imported {
    pub text: String,
    pub notes: Vec<Note>,
    /// What the text lacks of the puzzle, so that it is only a draft for the user to finish.
    pub lack: Option<Error>,
}

impl Imported {
    pub fn new(text: String, notes: Vec<Note>) -> Self {
        Self { text, notes, lack: None }
    }

    /// Refuses a draft of this input.
    pub fn whole(self, input: &Input) -> Result<Self, Error> {
        self.lack.clone().map_or(Ok(self), |lack| Err(lack.within(input)))
    }

    /// Warns of what a draft lacks.
    pub fn or_draft(mut self) -> Self {
        self.notes.extend(self.lack.take().map(|lack| Note::warning(lack.words().clone())));
        self
    }
}

/// A `use` of a shipped puzzle, with a value for each of these params.
pub(super) fn using(shipped: &str, arguments: &[(&str, String)]) -> String {
    match arguments {
        [(param, value)] => format!("use {shipped}({param} = {value})\n"),
        _ => {
            let line = |(param, value): &(&str, String)| format!("  {param} = {}", value.replace('\n', "\n  "));
            format!("use {shipped}(\n{}\n)\n", arguments.iter().map(line).join(",\n"))
        }
    }
}

pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", items.into_iter().join(", "))
}

/// A list that goes on over as many lines as it needs.
pub(super) fn long_list(items: impl IntoIterator<Item = String>) -> String {
    const PAGE_WIDTH: usize = 100;
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.len() + item.len() <= PAGE_WIDTH => *line += &format!(", {item}"),
            _ => lines.push(item),
        }
    }
    if lines.len() <= 1 { list(lines) } else { format!("[\n  {}\n]", lines.join(",\n  ")) }
}
