//! Solutions as JSON and TOML. Unknown keys are ignored, so that more can be added.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::data;
use super::saved_steps::SavedStep;
use super::saved_values::{SavedValues, Unlisted};
use crate::base::text::{Source, fold};
use crate::language::{ConstraintPuzzle, Packing};
use crate::{Because, Cell, Error, Format, Grid, Move, Placement, Setting, Solution, Style, Violation, message};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct SavedSolution {
    /// The value of the param that a series ran over.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub params: BTreeMap<String, String>,
    /// If that value is the number of a line: the picture on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placements: Option<Vec<SavedPlacement>>,
    /// In a position or a hint: the cells that no piece covers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gaps: Option<Vec<SavedCell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<SavedMove>>,
    /// The same moves as Sokoban players write them, where that says it all. It is not read.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub lurd: Option<String>,
    /// For a matrix, each chosen option's items.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<Vec<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<SavedValues>,
    /// In a series, where every case has a best value of its own. It is worked out again on reading.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub objective: Option<i64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedPlacement {
    #[serde(deserialize_with = "name")]
    pub piece: String,
    cells: Vec<SavedCell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edges: Option<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct SavedName(#[serde(deserialize_with = "name")] pub String);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct SavedMove {
    /// In a puzzle whose pieces move: the one that makes the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) piece: Option<SavedName>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) path: Vec<SavedCell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) turns: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) steps: Option<Vec<SavedStep>>,
}

/// An entry of a hint's `because`.
#[derive(Serialize)]
pub(crate) struct SavedBecause {
    rule: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    cells: Vec<SavedCell>,
}

impl SavedBecause {
    pub fn new(grid: &Grid, because: &Because, style: &Style) -> Self {
        let cells = because.cells().iter().map(|&cell| saved_cell(grid, cell)).collect();
        Self { rule: style.say(&grid.naming(because.words())), line: because.line(), cells }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged, expecting = "a cell is two or three whole numbers, such as [2, 0]")]
pub(crate) enum SavedCell {
    Flat([i32; 2]),
    Layered([i32; 3]),
}

/// A sudoku's pieces are named by digits, which people and programs write without quotes.
fn name<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a piece's name is a string")]
    enum Name {
        Text(String),
        Number(i64),
    }
    Ok(match Name::deserialize(deserializer)? {
        Name::Text(text) => text,
        Name::Number(number) => number.to_string(),
    })
}

impl From<SavedCell> for Cell {
    fn from(cell: SavedCell) -> Self {
        // Anything this far out is off every board, and sums of such coordinates must not overflow.
        let near = |at: i32| at.clamp(-(1 << 28), 1 << 28);
        match cell {
            SavedCell::Flat([row, column]) => Self::new(near(row), near(column)),
            SavedCell::Layered([row, column, layer]) => Self::in_layer(near(row), near(column), near(layer)),
        }
    }
}

pub(crate) fn saved_cell(grid: &Grid, cell: Cell) -> SavedCell {
    if grid.layers() > 1 {
        SavedCell::Layered([cell.row, cell.column, cell.layer])
    } else {
        SavedCell::Flat([cell.row, cell.column])
    }
}

impl SavedPlacement {
    fn new(grid: &Grid, placement: &Placement) -> Self {
        let cells = placement.cells().map(|cell| saved_cell(grid, cell)).collect();
        Self { piece: placement.piece().to_owned(), cells, edges: placement.edges().map(|edges| edges.to_vec()) }
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.cells.iter().map(|&cell| cell.into()).collect()
    }

    pub fn restore(&self, packing: &Packing) -> Result<Placement, Violation> {
        let mut ways = packing.placements_of(&self.piece, &self.cells(), self.edges.as_deref())?;
        let ambiguous = || Violation::new(message!("saved-without-edges", piece = self.piece), self.cells());
        ways.pop().filter(|_| ways.is_empty()).ok_or_else(ambiguous)
    }
}

/// Writes the solutions of one puzzle as JSON, and each of their placements only once.
#[derive(Default)]
pub(crate) struct PlacementsJson {
    has_begun: bool,
    /// By the address of the orientation, and the shift. Holding the placement keeps that address its own.
    known: FxHashMap<(usize, Cell), (Placement, String)>,
}

impl PlacementsJson {
    /// The same as the JSON of [`SavedSolution::of_placements`].
    pub fn encode(&mut self, grid: &Grid, placements: &[Placement]) -> String {
        // Most runs show one solution, which has nothing to share.
        if !std::mem::replace(&mut self.has_begun, true) {
            return data::inline(Format::Json, &SavedSolution::of_placements(grid, placements));
        }
        let mut json = String::with_capacity(64 * placements.len());
        json += "{\"placements\":[";
        for (number, placement) in placements.iter().enumerate() {
            let key = (Arc::as_ptr(&placement.orientation) as usize, placement.shift);
            let encode = || (placement.clone(), data::inline(Format::Json, &SavedPlacement::new(grid, placement)));
            json += if number > 0 { "," } else { "" };
            json += &self.known.entry(key).or_insert_with(encode).1;
        }
        json + "]}"
    }
}

impl SavedMove {
    pub fn new(grid: &Grid, step: &Move) -> Self {
        Self {
            path: step.path().iter().map(|&cell| saved_cell(grid, cell)).collect(),
            turns: Some(step.turns()),
            ..Self::default()
        }
    }

    /// `number` is its place in the game, for the violation.
    pub fn restore(&self, number: usize) -> Result<Move, Violation> {
        if self.path.is_empty() {
            return Err(Violation::new(message!("move-without-path", number), []));
        }
        let step = Move::new(self.path.iter().map(|&cell| cell.into()).collect());
        let Some(stated) = self.turns.filter(|&turns| turns != step.turns()) else { return Ok(step) };
        let message = message!("move-misstates-turns", number, stated, turns = step.turns());
        Err(Violation::new(message, step.ends()))
    }
}

impl SavedSolution {
    /// A solution or a position. `unlisted` says what it means that a line is not among the values.
    pub fn new(puzzle: &ConstraintPuzzle, entries: &Solution, unlisted: Unlisted) -> Self {
        let grid = &puzzle.grid;
        let pieces = puzzle.packing.as_ref().map(|_| Self::of_placements(grid, entries.placements()));
        let values = puzzle.has_rules().then(|| SavedValues::new(grid, &entries.values, unlisted));
        Self { values, ..pieces.unwrap_or_default().with_gaps(grid, entries.gaps()) }
    }

    pub fn with_gaps(self, grid: &Grid, gaps: &[Cell]) -> Self {
        Self { gaps: (!gaps.is_empty()).then(|| gaps.iter().map(|&cell| saved_cell(grid, cell)).collect()), ..self }
    }

    pub fn gaps(&self) -> impl Iterator<Item = Cell> + '_ {
        self.gaps.iter().flatten().map(|&cell| cell.into())
    }

    pub fn of_placements(grid: &Grid, placements: &[Placement]) -> Self {
        let placements = placements.iter().map(|placement| SavedPlacement::new(grid, placement)).collect();
        Self { placements: Some(placements), ..Self::default() }
    }

    pub fn of_moves(grid: &Grid, moves: &[Move]) -> Self {
        Self { moves: Some(moves.iter().map(|step| SavedMove::new(grid, step)).collect()), ..Self::default() }
    }

    /// If it has only one grid of values, and the puzzle only marks: the marks in that picture.
    ///
    /// Some links that now open as a puzzle of marks once had an unknown, and what was saved for them still opens.
    pub fn as_marks(&self, puzzle: &ConstraintPuzzle) -> Option<Self> {
        let has_no_unknown = puzzle.logic.unknowns.iter().all(|unknown| unknown.is_helper);
        let packing = puzzle.packing.as_ref().filter(|packing| packing.has_only_marks() && has_no_unknown)?;
        let rows = self.values.as_ref().filter(|_| self.placements.is_none())?.only_grid(&puzzle.grid)?;
        let (mut placements, mut gaps) = (Vec::new(), Vec::new());
        for (cell, value) in puzzle.grid.positions().zip(rows) {
            let cell = saved_cell(&puzzle.grid, cell);
            let piece = match (value, &packing.pieces[..]) {
                (Value::Null, _) => continue,
                (Value::String(name), _) if name.is_empty() => continue,
                (Value::Bool(false), _) => {
                    gaps.push(cell);
                    continue;
                }
                (Value::Bool(true), [only]) => only.name().to_owned(),
                (Value::String(name), _) => name.clone(),
                (other, _) => other.to_string(),
            };
            placements.push(SavedPlacement { piece, cells: vec![cell], edges: None });
        }
        Some(Self { placements: Some(placements), gaps: Some(gaps), ..Self::default() })
    }

    /// TOML has no `null`.
    pub fn for_toml(self) -> Self {
        Self { values: self.values.map(SavedValues::for_toml), ..self }
    }

    fn is_blank(&self) -> bool {
        self.placements.is_none()
            && self.gaps.is_none()
            && self.moves.is_none()
            && self.options.is_none()
            && self.values.is_none()
    }

    /// Reads the output of `solve`, one solution, or a list of placements.
    pub fn read_all(name: &str, text: &str) -> Result<Vec<Self>, Error> {
        #[derive(Deserialize)]
        struct File {
            solutions: Option<Vec<SavedSolution>>,
        }
        const EXAMPLE: &str = r#"{"piece": "U", "cells": [[0, 0], ...]}"#;
        let hint = || message!("how-to-save", format = Setting::Format.with("json"), example = EXAMPLE);
        let read = |source: &Source| {
            if data::is_json(source) && source.text().trim_start().starts_with('[') {
                return Ok(vec![Self { placements: Some(data::read(source, hint())?), ..Self::default() }]);
            }
            let solutions = data::read::<File>(source, hint())?
                .solutions
                .map_or_else(|| data::read(source, hint()).map(|one| vec![one]), Ok)?;
            match solutions.iter().any(Self::is_blank) {
                true => Err(Error::new(message!("not-solutions")).with_hint(hint()).at(&source.span(0..0))),
                false => Ok(solutions),
            }
        };
        // Folding could change a name, so it is only for a file that an input method or a word processor has spoilt.
        let straightened = || Source::folded_by(name, text, |text| fold(text).replace(['“', '”'], "\""));
        read(&Source::new(name, text)).or_else(|error| read(&straightened()).map_err(|_| error))
    }
}
