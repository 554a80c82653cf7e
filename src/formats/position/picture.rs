//! A position as a picture: of the first unknown on cells or, if it cannot be that, of the pieces.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use super::{as_typed, grid_of, on_one_line};
use crate::base::message::Joint;
use crate::base::text::Source;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Assignment, Label, Place, Places, Show, Sort, Unknown};
use crate::model::{Entries, Givens};
use crate::syntax::{picture_rows, word};
use crate::{Cell, Error, Grid, Input, Message, Note, Solution, message};

/// The unknown that a picture is of.
fn pictured(puzzle: &ConstraintPuzzle) -> Option<&Unknown> {
    puzzle.logic.unknowns.iter().find(|unknown| !unknown.is_helper && matches!(unknown.places, Places::Cells(_)))
}

pub(super) fn read(puzzle: &ConstraintPuzzle, input: &Input, notes: &mut Vec<Note>) -> Result<Entries, Error> {
    let mut entries = Entries::from(puzzle.blank());
    match (pictured(puzzle), &puzzle.packing) {
        _ if input.text()?.chars().all(|c| c.is_whitespace() || "{}".contains(c)) => {}
        (Some(unknown), packing) => {
            let picture = match with_bare_slashes(puzzle, unknown, &input.source()?) {
                Some(picture) => picture,
                None => grid_of(input, &puzzle.grid, notes)?,
            };
            match (values_in(puzzle, unknown, &picture), packing) {
                (Ok(values), _) => entries.known.values = values,
                (Err(error), Some(packing)) => entries.add_picture(packing, &picture).map_err(|_| error)?,
                (Err(error), None) => return Err(error),
            }
        }
        (None, Some(packing)) => {
            let picture = grid_of(input, &puzzle.grid, notes)?;
            entries.add_picture(packing, &picture)?;
            // Where there is only one mark, `#` beside crosses or blanks stands for it, as it does for true.
            let (plain, others): (Vec<Cell>, Vec<Cell>) =
                puzzle.grid.cells().partition(|&cell| picture.contains(cell) && picture.label(cell).is_none());
            let is_unnamed = entries.known.placements.is_empty() && !others.is_empty() && packing.has_only_marks();
            if let ([mark], true) = (&packing.pieces[..], is_unnamed) {
                plain.iter().try_for_each(|&cell| entries.add(packing, mark.name(), &[cell], None))?;
            }
        }
        (None, None) => {
            let example = puzzle.logic.unknowns.iter().find(|unknown| !unknown.is_helper).map(example);
            let hint = example.map_or(message!("position-as-data"), |example| message!("position-as-json", example));
            return Err(Error::new(message!("position-no-picture", name = input.name())).with_hint(hint));
        }
    }
    Ok(entries)
}

/// A `/` usually ends a row. Where it is a value, as a diagonal is, people type it without quotes.
fn with_bare_slashes(puzzle: &ConstraintPuzzle, unknown: &Unknown, source: &Source) -> Option<Grid> {
    unknown.value_of(&Label::read("/"))?;
    as_typed(source, &puzzle.grid).filter(|_| !source.text().contains(['"', '{']))
}

pub(crate) fn example(unknown: &Unknown) -> String {
    let value = match (&unknown.sort, unknown.label(unknown.domain.bounds().high)) {
        (Sort::Truth, _) => Value::Bool(true),
        (_, Label::Number(number)) => number.into(),
        (_, Label::Text(text)) => (*text).into(),
    };
    let name = Value::from(&*unknown.name);
    match unknown.entries().next() {
        Some((Place::Line([a, b]) | Place::Arc([a, b]) | Place::Point([a, b]), _)) => {
            format!("{{{name}: [[[{}, {}], [{}, {}], {value}]]}}", a.row, a.column, b.row, b.column)
        }
        _ => format!("{{{name}: {value}}}"),
    }
}

pub(crate) fn values_in(puzzle: &ConstraintPuzzle, unknown: &Unknown, picture: &Grid) -> Result<Assignment, Error> {
    let mut values = Assignment::open(&puzzle.logic.unknowns);
    for cell in picture.cells() {
        let label = picture.label(cell).unwrap_or("#");
        let (variable, value) = (unknown.variable_at(Place::Cell(cell)), value_of(puzzle, unknown, label));
        // People draw the clues and the walls into their pictures.
        let is_clue = puzzle.logic.pictures.iter().any(|clues| clues.grid.label(cell) == Some(label));
        let is_blank = Grid::GAP_LOOKALIKES.contains(&label);
        match (variable, value) {
            (Some(variable), Some(_)) => values.set(variable, value),
            _ if is_clue || is_blank => {}
            (None, _) if label == "#" || Givens::CROSSES.contains(&label) => {}
            (None, _) => {
                let error = Error::new(message!("position-no-place", name = unknown.name, cell));
                return Err(picture.error_at(cell, error.with_hint(message!("position-line-up"))));
            }
            (Some(_), None) => {
                let label = format!("{label:.40}");
                let error = Error::new(message!("position-wrong-value", name = unknown.name, label, cell));
                return Err(picture.error_at(cell, error.with_hint(marks_to_use(unknown))));
            }
        }
    }
    Ok(values)
}

fn value_of(puzzle: &ConstraintPuzzle, unknown: &Unknown, label: &str) -> Option<i64> {
    let is_its_mark = |show: &Show| match show {
        Show::Marks { mark, unknown: Some(index), .. } => {
            puzzle.logic.unknowns[*index].first == unknown.first && **mark == *label
        }
        _ => false,
    };
    match unknown.sort {
        Sort::Truth if Givens::CROSSES.contains(&label) => Some(0),
        Sort::Truth => (label == "#" || puzzle.logic.shows.iter().any(is_its_mark)).then_some(1),
        _ => unknown.value_of(&Label::read(label)),
    }
}

fn marks_to_use(unknown: &Unknown) -> Message {
    const MOST_LISTED: usize = 16;
    let bounds = unknown.domain.bounds();
    let marks = match &unknown.sort {
        Sort::Truth => message!("position-marks-truth"),
        Sort::Number if unknown.domain.len() as u64 > bounds.high.abs_diff(bounds.low) => {
            message!("position-marks-numbers", low = bounds.low, high = bounds.high)
        }
        _ => Message::some_of(
            unknown.domain.values().map(|value| unknown.label(value).to_string()),
            MOST_LISTED,
            Joint::Or,
        ),
    };
    message!("position-marks", marks)
}

/// On one line. `None` if a picture cannot say it all.
pub(super) fn write(puzzle: &ConstraintPuzzle, entries: &Solution) -> Option<String> {
    let found = entries.values.found().collect_vec();
    match (&found[..], &puzzle.packing) {
        // Where there is an unknown on cells, the picture might be read back as that.
        ([], Some(packing)) if pictured(puzzle).is_none() => {
            let crossed = entries.gaps().iter().map(|&cell| Some((cell, packing.crosses().next()?.to_owned())));
            let crosses = crossed.collect::<Option<_>>()?;
            Some(on_one_line(&Givens::write(&packing.grid, &packing.pieces, entries.placements(), crosses)))
        }
        ([_], None) => {
            let picture = drawn(&puzzle.grid, pictured(puzzle)?, &entries.values);
            // Some labels, and some shapes of grid, read back as something else.
            let read_back = crate::Position::from(Input::new("", picture.as_str())).entries(puzzle, &mut Vec::new());
            (read_back.ok()?.known.values == entries.values).then_some(picture)
        }
        _ => None,
    }
}

fn drawn(grid: &Arc<Grid>, unknown: &Unknown, values: &Assignment) -> String {
    let mark = |cell: Cell| match unknown.variable_at(Place::Cell(cell)).and_then(|variable| values.get(variable)) {
        None => ".".to_owned(),
        Some(value) if unknown.sort == Sort::Truth => if value == 0 { Givens::CROSSES[0] } else { "#" }.to_owned(),
        Some(value) => word(&unknown.label(value).to_string()),
    };
    on_one_line(&picture_rows(grid.size(), mark))
}
