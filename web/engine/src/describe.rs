//! All that the page shows of a puzzle before anything is asked of it.

use puzzle_engine::kinds::Piece;
use puzzle_engine::{
    Answer, Cell, Error, Format, Grid, Loader, Param, ParamValue, Place, Pose, Puzzle, Style, Summary, Tray, Unknown,
    Worksheet,
};
use serde_json::{Value, json};

use crate::position::{Placed, at, ats, entry_value, place_cells};
use crate::session::{Opened, Session, Source};
use crate::sheet::written_places;
use crate::{problem, unbuilt};

/// Past these, drawing would hold up the page. The puzzle can still be solved, counted and downloaded.
const MOST_CELLS_DRAWN: usize = 4000;
const MOST_PIECES_DRAWN: usize = 400;
const MOST_PLACES_DRAWN: usize = 4 * MOST_CELLS_DRAWN;
/// An unknown with more values is typed, not picked.
const MOST_VALUES_LISTED: usize = 100;

pub fn catalog() -> Result<Value, Error> {
    let (loader, inventory) = (Loader::new(), Loader::new().inventory()?);
    let mut puzzles = as_data(&inventory)?["puzzles"].as_array().cloned().unwrap_or_default();
    for puzzle in &mut puzzles {
        puzzle["text"] = loader.shipped(puzzle["name"].as_str().unwrap_or(""))?.text().into();
    }
    // The data is in alphabetical order, and only the text has the groups in theirs.
    let listed = inventory.render(&Style::default())?;
    puzzles.sort_by_key(|puzzle| listed.lines().position(|line| puzzle["group"] == line.trim()));
    Ok(puzzles.into())
}

/// A file whose params are wrong still has them listed, each with its value if that can be read, so that they can be put right.
pub fn describe(session: &mut Session, source: &Source) -> Value {
    let file = match source.file() {
        Ok(file) => file,
        Err(error) => return json!({"params": null, "puzzle": null, "problems": [problem::of_error(&error)]}),
    };
    let mut problems: Vec<Value> = file.notes().iter().map(problem::of_note).collect();
    let opened = session.open(source).map(|opened| &*opened);
    let built = opened.as_ref().ok().map(|opened| &opened.puzzle);
    let params: Value = file
        .params()
        .map(|found| match built {
            Some(_) => param(found, built),
            None => param(found, unbuilt::alone(source, found).as_ref()),
        })
        .collect();
    let described = opened.and_then(|opened| puzzle(opened, &mut problems));
    let described = described.inspect_err(|error| problems.insert(0, problem::of_error(error))).ok();
    json!({"params": params, "puzzle": described, "problems": problems})
}

pub fn param(param: Param<'_>, puzzle: Option<&Puzzle>) -> Value {
    json!({
        "name": param.name(),
        "type": param.value_type().to_string(),
        "choices": param.choices(),
        "help": param.help(),
        "default": param.default(),
        "value": puzzle.and_then(|puzzle| puzzle.param(param.name()).ok()).map(param_value),
    })
}

fn param_value(value: ParamValue) -> Value {
    match value {
        ParamValue::Int(number) => number.into(),
        ParamValue::Bool(truth) => truth.into(),
        ParamValue::Text(text) => text.into(),
        ParamValue::Cells(cells) => json!({"cells": ats(cells)}),
        ParamValue::Date { month, day, .. } => json!({"month": month, "day": day}),
        ParamValue::List(items) => items.into_iter().map(param_value).collect(),
        ParamValue::Picture(picture) => picture_rows(&picture),
        _ => Value::Null,
    }
}

/// `null` is nothing, and `""` a cell with no label.
fn picture_rows(picture: &Grid) -> Value {
    if picture.layers() > 1 || picture.rows() * picture.columns() > MOST_CELLS_DRAWN {
        return Value::Null;
    }
    let label = |cell| Value::from(picture.contains(cell).then(|| picture.label(cell).unwrap_or("")));
    let row = |row| (0..picture.columns() as i32).map(|column| label(Cell::new(row, column))).collect::<Value>();
    json!({"rows": (0..picture.rows() as i32).map(row).collect::<Value>()})
}

fn puzzle(opened: &Opened, problems: &mut Vec<Value>) -> Result<Value, Error> {
    let (puzzle, summary) = (&opened.puzzle, opened.puzzle.check()?);
    let notes = puzzle.notes().iter().filter(|note| !note.is_warning());
    problems.extend(summary.warnings().iter().chain(notes).map(problem::of_note));
    let (grid, sheet) = (puzzle.grid(), puzzle.worksheet().ok());
    let places: usize = sheet.iter().flat_map(Worksheet::unknowns).map(|unknown| unknown.places().len()).sum();
    let is_drawn = grid.cells().nth(MOST_CELLS_DRAWN).is_none()
        && puzzle.pieces().len() <= MOST_PIECES_DRAWN
        && places <= MOST_PLACES_DRAWN;
    let board = is_drawn.then(|| {
        json!({
            "cells": grid.cells().map(|cell| shape(grid, cell, grid.label(cell))).collect::<Value>(),
            "rows": grid.rows(),
            "columns": grid.columns(),
            "layers": grid.layers(),
            "balls": grid.holds_balls(),
            "steps": [step(grid, Cell::new(1, 0)), step(grid, Cell::new(0, 1))],
            "tray": opened.tray.as_ref().map(|found| tray(puzzle, found)),
            "sheet": sheet.as_ref().map(worksheet),
        })
    });
    Ok(json!({
        "title": puzzle.title(),
        "heading": puzzle.heading(),
        "dates": puzzle.dates(),
        "family": summary.family(),
        "description": summary.description(),
        "rules": rules(&summary)?,
        "symmetries": summary.symmetries(),
        "exports": puzzle.export_formats().iter().map(Format::to_string).collect::<Value>(),
        "board": board,
    }))
}

/// The words of each rule that applies anywhere.
fn rules(summary: &Summary) -> Result<Value, Error> {
    let data = as_data(summary)?;
    let applying = data["rules"].as_array().into_iter().flatten().filter(|rule| rule["instances"] != 0);
    Ok(applying.map(|rule| rule["rule"].clone()).collect())
}

fn as_data(answer: &impl Answer) -> Result<Value, Error> {
    Ok(serde_json::from_str(&answer.render(&Style::new(Format::Json))?).unwrap_or_default())
}

fn step(grid: &Grid, to: Cell) -> [f64; 2] {
    [0, 1].map(|axis| grid.centre(to)[axis] - grid.centre(Cell::default())[axis])
}

fn shape(grid: &Grid, cell: Cell, label: Option<&str>) -> Value {
    json!({"at": at(cell), "label": label, "outline": grid.outline(cell), "centre": grid.centre(cell)})
}

fn tray(puzzle: &Puzzle, tray: &Tray) -> Value {
    let pose = |pose: &Pose| {
        json!({
            "cells": pose.cells().iter().map(|&cell| shape(puzzle.grid(), cell, pose.label(cell))).collect::<Value>(),
            "edges": pose.edges(),
            "turned": pose.turned(),
            "flipped": pose.flipped(),
            "tipped": pose.tipped(),
        })
    };
    let piece = |piece: &Piece| {
        json!({
            "name": piece.name(),
            "colour": piece.colour().map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}")),
            "most": Some(*piece.count().end()).filter(|&most| most != usize::MAX),
            "poses": tray.poses(piece.name()).iter().map(pose).collect::<Value>(),
        })
    };
    json!({
        "pieces": puzzle.pieces().iter().map(piece).collect::<Value>(),
        "givens": tray.givens().iter().map(Placed::from).collect::<Vec<_>>(),
        "open": ats(tray.open_cells().iter().copied()),
        "pegs": ats(tray.pegs()),
        "areas": tray.areas().into_iter().map(ats).collect::<Vec<_>>(),
    })
}

fn worksheet(sheet: &Worksheet) -> Value {
    let givens = written_places(sheet);
    let unknown = |unknown: Unknown<'_>| {
        let open = unknown.places().filter(|&place| !givens.contains(&(unknown.name(), place)));
        let on = match unknown.places().next() {
            Some(Place::Cell(_)) => "cells",
            Some(Place::Line(_)) if unknown.is_on_edges() => "edges",
            Some(Place::Line(_)) if sheet.is_drawn_as_walls(unknown.name()) => "walls",
            Some(Place::Line(_)) => "links",
            _ => "nothing",
        };
        let values = (unknown.values().len() <= MOST_VALUES_LISTED).then(|| unknown.values().map(entry_value));
        json!({
            "name": unknown.name(),
            "on": on,
            "places": open.map(place_cells).collect::<Vec<_>>(),
            "values": values.map(Iterator::collect::<Value>),
        })
    };
    let outline = |(cell, outline)| json!({"at": at(cell), "outline": outline});
    json!({
        "unknowns": sheet.unknowns().filter(|found| found.places().len() > 0).map(unknown).collect::<Value>(),
        "outlines": sheet.outlines().into_iter().map(outline).collect::<Value>(),
    })
}
