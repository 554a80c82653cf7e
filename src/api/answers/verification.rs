//! Saved solutions or a written answer, checked against the rules.

use itertools::Itertools;
use serde_json::json;

use super::{Answer, Status};
use crate::base::message::Joint;
use crate::base::text::printable;
use crate::formats::data;
use crate::formats::saved::SavedSolution;
use crate::render::Explanation;
use crate::{
    Cell, Error, Format, Input, Message, Note, Params, Puzzle, PuzzleFile, Setting, Solution, Style, Violation, message,
};

/// The answer of [`PuzzleFile::verify`].
#[derive(Clone, Debug)]
pub struct Verification {
    verdicts: Vec<Result<(), Violation>>,
    /// For each valid solution of a puzzle with an objective, its value.
    objectives: Vec<i64>,
    has_layers: bool,
    /// The first wrong answer to a logic puzzle, with the cells of its fault marked.
    board: String,
    notes: Vec<Note>,
}

impl Verification {
    pub(in crate::api) fn new(file: &PuzzleFile, params: &Params, input: &Input) -> Result<Self, Error> {
        let (mut shared, mut notes) = (None, Vec::new());
        let saved = saved_answers(input, || Ok(shared.insert(file.build(params)?).clone()), &mut notes)?;
        if shared.is_none() && saved.iter().any(|solution| solution.params.is_empty()) {
            shared = Some(file.build(params)?);
        }
        notes.extend(shared.iter().flat_map(notes_with_dates));
        let mut verification =
            Self { verdicts: Vec::new(), objectives: Vec::new(), has_layers: false, board: String::new(), notes };
        for solution in &saved {
            let puzzle = match &shared {
                Some(puzzle) if solution.params.is_empty() => puzzle,
                _ => &file.build(&case_params(params, solution))?,
            };
            verification.has_layers |= puzzle.grid().layers() > 1;
            let restored = puzzle.restore(solution);
            let valid = restored.and_then(|solution| match puzzle.verify(&solution) {
                Err(violation) if verification.faults().next().is_none() => {
                    verification.board = marked(puzzle, solution, &violation);
                    Err(violation)
                }
                verdict => verdict.map(|()| solution),
            });
            let valid = match valid {
                Err(violation) => Err(violation.if_decided()?),
                valid => valid,
            };
            verification.objectives.extend(valid.as_ref().ok().and_then(Solution::objective));
            verification.verdicts.push(valid.map(drop));
        }
        Ok(verification)
    }

    /// For each solution in order, whether it obeys every rule.
    pub fn verdicts(&self) -> &[Result<(), Violation>] {
        &self.verdicts
    }

    /// With the solution's number, from 1.
    fn faults(&self) -> impl Iterator<Item = (usize, &Violation)> {
        (1..).zip(&self.verdicts).filter_map(|(number, verdict)| Some((number, verdict.as_ref().err()?)))
    }

    fn text(&self, style: &Style) -> String {
        if self.status() == Status::Done {
            let lines = [message!("all-valid", count = self.verdicts.len())].into_iter().chain(self.unchecked());
            return lines.map(|line| style.say(&line) + "\n").collect();
        }
        let line = |(number, violation): (usize, &Violation)| {
            let line = style.say(&message!("solution-is-wrong", number, fault = violation.words()));
            format!("{}\n", printable(&line))
        };
        let mut lines = self.faults().map(line);
        lines.next().into_iter().chain([self.board.clone()]).chain(lines).collect()
    }

    /// The rules say nothing about which solution is the best, and only a search can tell.
    fn unchecked(&self) -> Option<Message> {
        const MOST_VALUES: usize = 5;
        let values = Message::some_of(self.objectives.iter().unique(), MOST_VALUES, Joint::Or);
        (!self.objectives.is_empty()).then(|| message!("best-not-checked", values))
    }
}

/// At least one saved solution, or an answer as people write one. Only that needs the `puzzle`.
pub(in crate::api) fn saved_answers(
    input: &Input,
    puzzle: impl FnOnce() -> Result<Puzzle, Error>,
    notes: &mut Vec<Note>,
) -> Result<Vec<SavedSolution>, Error> {
    let saved = match SavedSolution::read_all(input.name(), input.text()?) {
        Ok(saved) => saved,
        Err(error) => vec![puzzle()?.family().read_answer(input, notes)?.ok_or(error)?],
    };
    if saved.is_empty() {
        let error = Error::new(message!("nothing-to-verify", file = input.name()));
        return Err(error.with_hint(message!("save-some", format = Setting::Format.with("json"))));
    }
    Ok(saved)
}

/// A cell of a fault, as JSON has it.
pub(in crate::api) fn coordinates(cell: &Cell, has_layers: bool) -> Vec<i32> {
    let layer = (has_layers || cell.layer > 0).then_some(cell.layer);
    [cell.row, cell.column].into_iter().chain(layer).collect()
}

fn marked(puzzle: &Puzzle, solution: Solution, violation: &Violation) -> String {
    let Some(logic) = puzzle.family().logic().filter(|logic| logic.has_rules() || logic.marks().is_some()) else {
        return String::new();
    };
    // A rule about the whole board points at nothing.
    let cells = Some(violation.cells()).filter(|cells| cells.len() < logic.grid.cells().count()).unwrap_or_default();
    Explanation::new(solution, Vec::new()).marking(cells).marked_board(logic, &Style::default())
}

fn notes_with_dates(puzzle: &Puzzle) -> Vec<Note> {
    let dates = puzzle.date_words().iter().map(|date| Note::new(message!("the-date-is", date)));
    puzzle.notes().iter().cloned().chain(dates).collect()
}

/// A solution of a series says which case it is for, unless the caller says otherwise.
fn case_params(params: &Params, solution: &SavedSolution) -> Params {
    let own = solution.params.iter().filter(|(name, _)| !params.inputs.contains_key(*name));
    own.fold(params.clone(), |params, (name, value)| params.set(name, solution.picture.as_ref().unwrap_or(value)))
}

impl Answer for Verification {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check(message!("a-verification"), Format::WORDS)?;
        if style.format == Format::Text {
            return Ok(self.text(style));
        }
        let fault = |(number, violation): (usize, &Violation)| {
            let cells: Vec<_> = violation.cells().iter().map(|cell| coordinates(cell, self.has_layers)).collect();
            json!({"solution": number, "message": style.say(&violation.words()), "cells": cells})
        };
        let faults: Vec<_> = self.faults().map(fault).collect();
        let status = if faults.is_empty() { "valid" } else { "invalid" };
        let mut data = json!({"status": status, "checked": self.verdicts.len(), "faults": faults});
        if !self.objectives.is_empty() {
            data["objectives"] = self.objectives.clone().into();
            data["best_checked"] = false.into();
        }
        data::write(style.format, &data)
    }

    fn status(&self) -> Status {
        if self.verdicts.iter().all(Result::is_ok) { Status::Done } else { Status::Refuted }
    }

    fn notes(&self) -> Vec<Note> {
        self.notes.clone()
    }
}
