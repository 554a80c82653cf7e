//! A finished answer as people write one: a picture, nested lists, a drawing with lines, or bare values.
//!
//! It is read as a position is, except that what is left blank is empty, and not open.

mod canvas;
mod lines;
mod marks;

use itertools::Itertools;
use serde_json::{Map, Value};

use self::canvas::Canvas;
use super::data;
use super::position::{as_typed, grid_of, is_data, values_in};
use super::saved::SavedSolution;
use super::saved_values::Unlisted;
use crate::base::text::Source;
use crate::language::ConstraintPuzzle;
use crate::model::Entries;
use crate::model::logic::{Label, Place, Places, Sort, Unknown};
use crate::{Cell, Error, Grid, Input, Note, message};

/// `None` if it was meant as saved solutions, whose reader says best what is wrong with it.
pub(crate) fn read(
    puzzle: &ConstraintPuzzle,
    input: &Input,
    notes: &mut Vec<Note>,
) -> Result<Option<SavedSolution>, Error> {
    let source = input.source()?;
    if let Some(values) = bare_values(puzzle, &source) {
        return Ok(Some(SavedSolution { values: Some(values.into()), ..SavedSolution::default() }));
    }
    if is_data(source.text()) || source.text().trim().is_empty() {
        return Ok(None);
    }
    let on_cells = found(puzzle).find(|unknown| matches!(unknown.places, Places::Cells(_)));
    let on_lines = found(puzzle).find(|unknown| matches!(unknown.places, Places::Links(_) | Places::Edges(_)));
    let is_drawn = |unknown: &&Unknown| [on_cells, on_lines].iter().flatten().any(|own| own.first == unknown.first);
    if let Some(unknown) = found(puzzle).find(|unknown| !is_drawn(unknown)) {
        let error = Error::new(message!("answer-no-picture", name = unknown.name));
        return Err(error.with_hint(message!("answer-as-json", example = super::position::example(unknown))));
    }

    let (picture, canvas) = picture(puzzle, input, on_lines, notes)?;
    let mut entries = Entries::from(puzzle.blank());
    if let Some(unknown) = on_cells {
        fill_cells(puzzle, unknown, &picture, on_lines.is_some(), &mut entries)?;
    }
    if let Some(unknown) = on_lines {
        let values = &mut entries.known.values;
        match canvas {
            Some(canvas) => lines::from_canvas(puzzle, unknown, &canvas, values)?,
            None => lines::from_labels(puzzle, unknown, &picture, values)?,
        }
    }
    if let Some(packing) = &puzzle.packing {
        marks::add_pieces(puzzle, packing, &picture, &mut entries)?;
    }
    Ok(Some(SavedSolution::new(puzzle, entries.all_turned()?, Unlisted::Absent)))
}

fn found(puzzle: &ConstraintPuzzle) -> impl Iterator<Item = &Unknown> {
    puzzle.logic.unknowns.iter().filter(|unknown| !unknown.is_helper)
}

/// The `values` of a solution without that key or, for one unknown on lines, just the list of its lines.
fn bare_values(puzzle: &ConstraintPuzzle, source: &Source) -> Option<Map<String, Value>> {
    let with_value = |line: &Value| match line.as_array()?.as_slice() {
        [a @ Value::Array(_), b] => Some(Value::from([a.clone(), b.clone(), 1.into()])),
        [Value::Array(_), _, _] => Some(line.clone()),
        _ => None,
    };
    if let Ok(Value::Array(lines)) = serde_json::from_str(source.text()) {
        let has_lines = |unknown: &&Unknown| !matches!(unknown.places, Places::Single | Places::Cells(_));
        let unknown = found(puzzle).exactly_one().ok().filter(has_lines)?;
        return Some(Map::from_iter([(
            unknown.name.to_string(),
            lines.iter().map(with_value).collect::<Option<_>>()?,
        )]));
    }
    let keys: Map<String, Value> = data::read(source, "").ok()?;
    found(puzzle).any(|unknown| keys.contains_key(&*unknown.name)).then_some(keys)
}

/// A label for each cell, and the drawing that they are in if that has room for lines between them.
fn picture(
    puzzle: &ConstraintPuzzle,
    input: &Input,
    on_lines: Option<&Unknown>,
    notes: &mut Vec<Note>,
) -> Result<(Grid, Option<Canvas>), Error> {
    let (grid, source) = (&puzzle.grid, input.source()?);
    let is_plain = grid.layers() == 1 && grid.lattice().has_four_sides();
    let has_lines = on_lines.is_some();
    let has_fences = on_lines.is_some_and(|unknown| matches!(unknown.places, Places::Edges(_)));
    let mut own_notes = Vec::new();
    let as_picture = grid_of(input, grid, &mut own_notes);
    let fits = as_picture.as_ref().is_ok_and(|picture| !is_plain || picture.size() == grid.size());
    if is_plain && (has_lines || !fits) {
        if let Some(canvas) = Canvas::of(&source, grid, has_fences) {
            let has_shading = !has_lines && found(puzzle).all(|unknown| unknown.sort == Sort::Truth);
            return Ok((canvas.labels(grid, has_lines, has_shading)?, Some(canvas)));
        }
        if let Some(picture) = as_typed(&source, grid).filter(|_| !fits) {
            return Ok((picture, None));
        }
    }
    notes.append(&mut own_notes);
    let picture = as_picture?;
    if !fits {
        let size = |grid: &Grid| format!("{} x {}", grid.rows(), grid.columns());
        let error = Error::new(message!("answer-wrong-size", size = size(&picture), board = size(grid)));
        return Err(error.with_hint(message!("answer-whole-board")).at(picture.span()));
    }
    Ok((picture, None))
}

fn fill_cells(
    puzzle: &ConstraintPuzzle,
    unknown: &Unknown,
    picture: &Grid,
    has_lines: bool,
    entries: &mut Entries,
) -> Result<(), Error> {
    let values = &mut entries.known.values;
    if unknown.sort != Sort::Truth {
        *values = values_in(puzzle, unknown, picture)?;
        let blank = [Label::Number(0), Label::read("."), Label::read("")].iter().find_map(|it| unknown.value_of(it));
        unknown.entries().for_each(|(_, variable)| values.set(variable, values.get(variable).or(blank)));
        return Ok(());
    }
    let is_place = |cell: Cell| unknown.variable_at(Place::Cell(cell)).is_some();
    let is_line = |cell: Cell| has_lines && picture.label(cell).and_then(lines::arms).is_some();
    let marked = marks::marked(puzzle, picture, |cell| is_place(cell) && !is_line(cell))?;
    for (place, variable) in unknown.entries() {
        values.set(variable, Some(place.cells().any(|cell| marked.contains(&cell)).into()));
    }
    Ok(())
}
