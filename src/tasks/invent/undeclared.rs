//! A file that declares no clues is taken to have them in one picture param.

use itertools::Itertools;

use super::form::Built;
use crate::Error;
use crate::geometry::{Cell, Grid};
use crate::language::{CheckedPuzzle, ConstraintPuzzle, ParamType, ParamValue};
use crate::model::logic::Show;
use crate::syntax::{ParamDeclaration, Site};

pub(crate) struct Undeclared<'a> {
    pub picture: (&'a ParamDeclaration, Site),
    /// The other params that seem to hold clues. They stay as they are.
    pub others: Vec<String>,
}

/// `None` if the file declares its clues, or has no picture.
pub(crate) fn undeclared_clues(example: &CheckedPuzzle) -> Result<Option<Undeclared<'_>>, Error> {
    if example.file.clues().next().is_some() {
        return Ok(None);
    }
    let puzzle = Built::from(example.clone()).puzzle;
    let is_outside = |show: &Show| matches!(show, Show::Outside { clues, .. } if clues.iter().any(|it| !it.is_empty()));
    let has_outside_clues = puzzle.logic.shows.iter().any(is_outside);
    // A flat list is a setting, such as the digits to use, unless it is printed beside the grid.
    let is_clue = |item: &ParamValue| match item {
        ParamValue::List(_) | ParamValue::Cells(_) => true,
        ParamValue::Int(-1) => false,
        ParamValue::Text(text) if text == "." => false,
        _ => has_outside_clues,
    };
    let (mut pictures, mut others) = (Vec::new(), Vec::new());
    for (param, param_type) in example.file.params() {
        if !matches!(param_type, ParamType::Picture | ParamType::List | ParamType::Cell | ParamType::Cells) {
            continue;
        }
        match example.param_value(&param.name.text)? {
            ParamValue::Picture(picture) => pictures.push((param, picture)),
            ParamValue::List(items) if items.iter().any(is_clue) => others.push(param.name.text.clone()),
            ParamValue::Cells(cells) if !cells.is_empty() => others.push(param.name.text.clone()),
            _ => {}
        }
    }
    // Beside rooms or cages, the clues are the picture that has blanks.
    let sparse = pictures.iter().rposition(|(_, picture)| puzzle.grid.cells().any(|cell| !picture.contains(cell)));
    let Some(chosen) = sparse.or(pictures.len().checked_sub(1)) else { return Ok(None) };
    let (param, picture) = pictures.remove(chosen);
    pictures.retain(|(_, picture)| picture.cells().next().is_some());
    others.extend(pictures.iter().map(|(param, _)| param.name.text.clone()));
    let site = if is_rooms(&puzzle, &picture) { Site::Rooms } else { Site::Cells };
    Ok(Some(Undeclared { picture: (param, site), others }))
}

fn is_rooms(puzzle: &ConstraintPuzzle, picture: &Grid) -> bool {
    let is_one_label = |room: &Vec<Cell>| room.iter().map(|&cell| picture.label(cell)).all_equal();
    let shows_them = |show: &Show| match show {
        Show::Regions { regions, .. } => regions.len() == picture.labels().count() && regions.iter().all(is_one_label),
        _ => false,
    };
    puzzle.grid.cells().all(|cell| picture.contains(cell)) && puzzle.logic.shows.iter().any(shows_them)
}
