//! A setter's check of a puzzle.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answer, Status, no_solution};
use crate::base::message::Joint;
use crate::formats::data;
use crate::language::ConstraintPuzzle;
use crate::model::logic::Place;
use crate::render::{Explanation, sheet};
use crate::syntax::Site;
use crate::tasks::audit::Report;
use crate::{AuditedClue, Cell, Error, Format, Level, Message, Solution, Style, message};

/// The answer of [`Puzzle::audit`](crate::Puzzle::audit). Its status is `Refuted` if the puzzle has no solution.
#[derive(Clone)]
pub struct Audit {
    heading: Message,
    puzzle: Arc<ConstraintPuzzle>,
    report: Report,
    /// Why there is no solution, if there is none.
    reason: Option<Message>,
}

impl Audit {
    /// The formats that it can be written in.
    pub const FORMATS: &[Format] = Format::WORDS_OR_PICTURE;

    pub(in crate::api) fn new(
        heading: Message,
        puzzle: Arc<ConstraintPuzzle>,
        report: Report,
        reason: Option<Message>,
    ) -> Self {
        Self { heading, puzzle, report, reason }
    }

    /// Whether it has exactly one solution.
    pub fn is_unique(&self) -> bool {
        self.report.solutions.len() == 1
    }

    /// Its solutions, or the first of them if it has very many.
    pub fn solutions(&self) -> &[Solution] {
        &self.report.solutions
    }

    /// Whether [`Self::solutions`] has them all.
    pub fn has_all_solutions(&self) -> bool {
        self.report.has_all_solutions()
    }

    /// How hard it is, if it is unique.
    pub fn level(&self) -> Option<Level> {
        self.report.level
    }

    /// The same as a number, for a puzzle that is solved by steps of logic.
    pub fn rating(&self) -> Option<f64> {
        self.report.rating
    }

    /// If it is unique, the clues that can each go while the others stay. It may not do without two of them.
    pub fn spare(&self) -> &[AuditedClue] {
        &self.report.spare
    }

    /// If it has several solutions, the cells at which they differ.
    pub fn differences(&self) -> &[Cell] {
        &self.report.differences
    }

    /// If it has several solutions, clues that together leave one. Where the genre's own clues cannot, they are pieces
    /// or values of that solution.
    pub fn suggestions(&self) -> &[AuditedClue] {
        &self.report.suggestions
    }

    /// What it has found, a sentence on each line.
    pub fn words(&self) -> Message {
        self.puzzle.grid.naming(&Message::list(self.lines(), Joint::Lines))
    }

    fn lines(&self) -> Vec<Message> {
        const MOST_CELLS_LISTED: usize = 12;
        let Report { solutions, level, rating, spare, differences, suggestions } = &self.report;
        let listed =
            |clues: &[AuditedClue]| clues.iter().map(|clue| message!("audit-item", clue = said(clue))).collect_vec();
        let (count, mut lines) = (solutions.len(), Vec::new());
        if let Some(reason) = &self.reason {
            return vec![no_solution(reason)];
        } else if self.is_unique() {
            lines.push(message!("audit-unique"));
            lines.extend(level.map(|level| match rating {
                Some(rating) => message!("audit-rated", level, rating = format!("{rating:.1}")),
                None => message!("audit-level", level),
            }));
            lines.push(message!("audit-spare", count = spare.len()));
            return [lines, listed(spare)].concat();
        }
        lines.push(if self.has_all_solutions() {
            message!("audit-several", count)
        } else {
            message!("audit-many", count)
        });
        let cells = Message::some_of(differences, MOST_CELLS_LISTED, Joint::And);
        lines.extend((!differences.is_empty()).then(|| message!("audit-differences", cells)));
        lines.extend(suggestions.first().map(|first| match first.param.is_some() || first.site == Site::Paths {
            true => message!("audit-suggest", count = suggestions.len()),
            false => message!("audit-suggest-entries"),
        }));
        [lines, listed(suggestions)].concat()
    }

    /// The puzzle as it is set, with the differences and the clues that it names marked.
    fn explanation(&self) -> Result<Explanation, Error> {
        let place = |clue: &AuditedClue| match (clue.site, &clue.cells[..]) {
            (Site::Vertices | Site::Points, &[first, .., last]) => vec![Place::Point([first, last])],
            (Site::Links | Site::Edges, &[first, last]) => vec![Place::Line([first, last])],
            (Site::Rows | Site::Columns, _) => Vec::new(),
            (_, cells) => cells.iter().copied().map(Place::Cell).collect(),
        };
        let named = self.spare().iter().chain(self.suggestions()).flat_map(place).collect();
        Ok(Explanation::new(self.puzzle.as_set()?, self.lines()).marking(self.differences()).blaming(named))
    }

    fn as_data(&self, style: &Style) -> Value {
        let has_layers = self.puzzle.grid.layers() > 1;
        let cell = |cell: &Cell| {
            [cell.row, cell.column].into_iter().chain(has_layers.then_some(cell.layer)).collect::<Value>()
        };
        let clue = |clue: &AuditedClue| {
            let cells = clue.cells.iter().map(cell).collect::<Value>();
            without_nulls(
                json!({"param": clue.param, "cells": cells, "label": style.say(&clue.label), "could_be": clue.could_be}),
            )
        };
        let status = ["unsolvable", "unique", "ambiguous"][self.solutions().len().min(2)];
        without_nulls(json!({
            "status": status,
            "unique": self.is_unique(),
            "count": self.solutions().len(),
            "at_least": !self.has_all_solutions(),
            "level": self.level(),
            "rating": self.rating(),
            "spare": self.spare().iter().map(clue).collect::<Value>(),
            "differences": self.differences().iter().map(cell).collect::<Value>(),
            "suggest": self.suggestions().iter().map(clue).collect::<Value>(),
            "reason": self.reason.as_ref().map(|reason| style.say(reason)),
        }))
    }
}

/// TOML has no null.
fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
    object
}

fn said(AuditedClue { param, cells, label, could_be, site }: &AuditedClue) -> Message {
    let on_board = cells.iter().filter(|cell| cell.row >= 0 && cell.column >= 0);
    let (param, first) = (param.as_deref().unwrap_or_default(), cells.first().copied().unwrap_or_default());
    let clue = match site {
        _ if cells.is_empty() => label.clone(),
        Site::Rows => message!("audit-in-row", label, number = first.row + 1, param),
        Site::Columns => message!("audit-in-column", label, number = first.column + 1, param),
        Site::Links | Site::Edges => message!("audit-on-link", param, cells = Message::list(on_board, Joint::And)),
        Site::Vertices | Site::Points if cells.len() > 1 => {
            message!("audit-at-point", label, cells = Message::list(on_board, Joint::And))
        }
        _ => message!("audit-at", label, cells = Message::list(on_board, Joint::And)),
    };
    match could_be {
        Some(weaker) => message!("audit-could-be", clue, weaker),
        None => clue,
    }
}

impl Answer for Audit {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("an-audit"), Self::FORMATS)?;
        let has_board = self.puzzle.grid.volume() > 0 && self.reason.is_none();
        match style.format {
            Format::Text if has_board => Ok(self.explanation()?.text(&self.puzzle, style)),
            Format::Text => {
                Ok(self.words().printable_lines(style.wording).into_iter().map(|line| line + "\n").collect())
            }
            Format::Svg => Ok(sheet(&style.say(&self.heading), &[self.explanation()?.figure(&self.puzzle, style)])),
            format => data::write(format, &self.as_data(style)),
        }
    }

    fn status(&self) -> Status {
        if self.reason.is_some() { Status::Refuted } else { Status::Done }
    }
}

impl fmt::Debug for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Audit").field(&self.words().to_string()).finish()
    }
}
