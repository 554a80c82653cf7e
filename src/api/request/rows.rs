//! A solution as a table of its cells, which is what most programs want of it.

use serde::{Deserialize, Serialize};

use super::position::{Mark, Placed, Position};
use super::source::Built;
use crate::kinds::Arrangement;
use crate::model::logic::Places;
use crate::{Cell, Grid, Place, Placement, Solution};

/// The rows of a board or, if it has layers, those of each. A cell has the name of its piece, which may be a number, or
/// in a puzzle with no pieces the value of the first unknown on cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Rows {
    Flat(Vec<Vec<Option<Mark>>>),
    Layers(Vec<Vec<Vec<Option<Mark>>>>),
}

impl Rows {
    fn new(grid: &Grid, marks: &mut dyn Iterator<Item = (Cell, Mark)>) -> Self {
        let layer = |_| (0..grid.rows()).map(|_| vec![None; grid.columns()]).collect::<Vec<_>>();
        let mut layers: Vec<_> = (0..grid.layers()).map(layer).collect();
        for (cell, mark) in marks.filter(|&(cell, _)| grid.contains(cell)) {
            layers[cell.layer as usize][cell.row as usize][cell.column as usize] = Some(mark);
        }
        if layers.len() == 1 { Self::Flat(layers.remove(0)) } else { Self::Layers(layers) }
    }

    fn of_pieces(grid: &Grid, placements: &[Placement]) -> Self {
        let marks = placements.iter().flat_map(|placed| placed.cells().map(|cell| (cell, Mark::read(placed.piece()))));
        Self::new(grid, &mut { marks })
    }

    /// Each cell that has something, as a piece of that name.
    pub(super) fn as_marks(&self) -> Vec<Placed> {
        let layers = match self {
            Self::Flat(rows) => std::slice::from_ref(rows),
            Self::Layers(layers) => layers,
        };
        let mut placed = Vec::new();
        for (rows, layer) in layers.iter().zip(0..) {
            for (marks, row) in rows.iter().zip(0..) {
                placed.extend(marks.iter().zip(0..).filter_map(|(mark, column)| {
                    let piece = crate::Entry::from(mark.clone()?).to_string();
                    Some(Placed { piece, cells: vec![Cell::in_layer(row, column, layer).into()], edges: None })
                }));
            }
        }
        placed
    }
}

impl Built {
    /// A whole solution. That of a puzzle of marks has only its rows, which say it all in a tenth of the room.
    pub fn whole(&self, solution: &Solution) -> Position {
        let grid = self.puzzle.grid();
        let rows = if self.puzzle.pieces().is_empty() || self.puzzle.family().moves().is_some() {
            self.puzzle.unknowns().find(|unknown| matches!(unknown.0.places, Places::Cells(_))).map(|unknown| {
                let mark = |place: Place| Some((place.cells().next()?, solution.value(unknown.name(), place)?.into()));
                Rows::new(grid, &mut unknown.places().filter_map(mark))
            })
        } else {
            Some(Rows::of_pieces(grid, solution.placements()))
        };
        let parts = if self.writes_marks() { Position::default() } else { self.position(solution) };
        let options = (self.puzzle.family().name() == "matrix").then(|| solution.options().to_vec());
        Position { rows, options, objective: solution.objective(), ..parts }
    }
}

/// For a constraint kind in another language to check.
impl From<&Arrangement<'_>> for Position {
    fn from(solution: &Arrangement<'_>) -> Self {
        let rows = Some(Rows::of_pieces(solution.grid(), solution.placements()));
        Self { placements: solution.placements().iter().map(Placed::from).collect(), rows, ..Self::default() }
    }
}
