//! Saved solutions, checked against the rules.

use itertools::Itertools;
use serde_json::json;

use super::{Answer, Status};
use crate::base::text::{plural, printable, some_of};
use crate::formats::data;
use crate::formats::saved::SavedSolution;
use crate::{Cell, Error, Format, Input, Note, Params, Puzzle, PuzzleFile, Solution, Style, Violation};

/// The answer of [`PuzzleFile::verify`].
#[derive(Clone, Debug)]
pub struct Verification {
    verdicts: Vec<Result<(), Violation>>,
    /// For each valid solution of a puzzle with an objective, its value.
    objectives: Vec<i64>,
    has_layers: bool,
    notes: Vec<Note>,
}

impl Verification {
    pub(in crate::api) fn new(file: &PuzzleFile, params: &Params, input: &Input) -> Result<Self, Error> {
        let saved = SavedSolution::read_all(input.name(), input.text()?)?;
        if saved.is_empty() {
            let error = Error::new(format!("{} has no solutions to check", input.name()));
            return Err(error.with_hint("save some with `solve --format json`"));
        }
        let needs_shared = saved.iter().any(|solution| solution.params.is_empty());
        let shared = needs_shared.then(|| file.build(params)).transpose()?;
        let notes = shared.iter().flat_map(notes_with_dates).collect();
        let mut verification = Self { verdicts: Vec::new(), objectives: Vec::new(), has_layers: false, notes };
        for solution in &saved {
            let puzzle = match &shared {
                Some(puzzle) if solution.params.is_empty() => puzzle,
                _ => &file.build(&case_params(params, solution))?,
            };
            verification.has_layers |= puzzle.grid().layers() > 1;
            let restored = puzzle.family().restore(solution);
            let valid = restored.and_then(|solution| puzzle.verify(&solution).map(|()| solution));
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

    fn text(&self) -> String {
        if self.status() == Status::Done {
            let checked = plural(self.verdicts.len(), "solution");
            return format!("valid: {checked} checked, and every rule holds\n{}", self.unchecked());
        }
        let line = |(number, violation): (usize, &Violation)| {
            format!("solution {number} is wrong: {}\n", printable(&violation.to_string()))
        };
        self.faults().map(line).collect()
    }

    /// The rules say nothing about which solution is the best, and only a search can tell.
    fn unchecked(&self) -> String {
        const MOST_VALUES: usize = 5;
        if self.objectives.is_empty() {
            return String::new();
        }
        let values = some_of(self.objectives.iter().unique(), MOST_VALUES, "or");
        format!("not checked: whether the objective's value, {values}, is the best; `solve` proves the best\n")
    }

    fn coordinates(&self, cell: &Cell) -> Vec<i32> {
        let layer = (self.has_layers || cell.layer > 0).then_some(cell.layer);
        [cell.row, cell.column].into_iter().chain(layer).collect()
    }
}

fn notes_with_dates(puzzle: &Puzzle) -> Vec<Note> {
    let dates = puzzle.dates().iter().map(|date| Note::new(format!("the date is {date}")));
    puzzle.notes().iter().cloned().chain(dates).collect()
}

/// A solution of a series says which case it is for, unless the caller says otherwise.
fn case_params(params: &Params, solution: &SavedSolution) -> Params {
    let own = solution.params.iter().filter(|(name, _)| !params.inputs.contains_key(*name));
    own.fold(params.clone(), |params, (name, value)| params.set(name, solution.picture.as_ref().unwrap_or(value)))
}

impl Answer for Verification {
    fn render(&self, style: &Style) -> Result<String, Error> {
        style.format.check("a verification", Format::WORDS)?;
        if style.format == Format::Text {
            return Ok(self.text());
        }
        let fault = |(number, violation): (usize, &Violation)| {
            let cells: Vec<_> = violation.cells().iter().map(|cell| self.coordinates(cell)).collect();
            json!({"solution": number, "message": violation.to_string(), "cells": cells})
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
