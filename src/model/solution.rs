//! A solution of a puzzle of any family.

use itertools::Itertools;

use super::logic::{Assignment, Entry, Place};
use super::{PieceStep, Placement};
use crate::geometry::Cell;
use crate::solvers::linking::Move;

/// One solution: placements for a packing puzzle, moves for a linking one, steps for one whose pieces move, options
/// for a bare matrix, and the values of any unknowns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    pub(crate) placements: Vec<Placement>,
    /// In a position: the cells that are crossed out, as ones that no piece covers. They are in order.
    pub(crate) gaps: Vec<Cell>,
    pub(crate) moves: Vec<Move>,
    pub(crate) steps: Vec<PieceStep>,
    pub(crate) options: Vec<usize>,
    /// Empty unless the puzzle has unknowns.
    pub(crate) values: Assignment,
    /// The value of the puzzle's `maximize` or `minimize`.
    pub(crate) objective: Option<i64>,
}

impl Solution {
    /// In the order of the pieces. Empty for a linking puzzle.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// In a position or a hint: the cells that are crossed out, as ones that no piece covers.
    pub fn gaps(&self) -> &[Cell] {
        &self.gaps
    }

    /// The same position with just these cells crossed out.
    #[must_use]
    pub fn with_gaps(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { gaps: cells.into_iter().sorted().dedup().collect(), ..self }
    }

    /// In the order of play. Empty for a packing puzzle.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// In a puzzle whose pieces move, the steps in the order of play. Otherwise empty.
    pub fn steps(&self) -> &[PieceStep] {
        &self.steps
    }

    /// For a bare matrix, the positions of the chosen options, from 0 and in order. Otherwise empty.
    pub fn options(&self) -> &[usize] {
        &self.options
    }

    /// What an unknown is at one place. `None` if it has no such place, or is open there.
    pub fn value(&self, unknown: &str, place: impl Into<Place>) -> Option<Entry> {
        let (unknown, values) = self.values.found().find(|(found, _)| *found.name == *unknown)?;
        values[unknown.places.position(place.into())?].map(|value| unknown.entry(value))
    }

    /// Each place of each unknown, with the unknown's name and its value there unless that is open.
    pub fn values(&self) -> impl Iterator<Item = (&str, Place, Option<Entry>)> {
        self.values.found().flat_map(|(unknown, values)| {
            let places = unknown.entries().zip(values);
            places.map(move |((place, _), value)| (&*unknown.name, place, value.map(|value| unknown.entry(value))))
        })
    }

    /// The value that the puzzle's `maximize` or `minimize` has here.
    pub fn objective(&self) -> Option<i64> {
        self.objective
    }

    /// The choice of the options at these positions, for a bare matrix.
    pub fn of_options(positions: impl IntoIterator<Item = usize>) -> Self {
        Self { options: positions.into_iter().sorted().dedup().collect(), ..Self::default() }
    }
}

impl From<Vec<Placement>> for Solution {
    fn from(placements: Vec<Placement>) -> Self {
        Self { placements, ..Self::default() }
    }
}

impl From<Vec<Move>> for Solution {
    fn from(moves: Vec<Move>) -> Self {
        Self { moves, ..Self::default() }
    }
}
