//! The steps that a path may take on a field: the four directions, or those of another lattice or of the file's own list.
//!
//! A field lays its layers out one below another, each in a frame of blocked cells as thick as the longest step. So
//! every step is a fixed number of rows and columns, and none leaves the field.

use super::Spot;
use crate::Cell;
use crate::geometry::Lattice;
use crate::solvers::linking::{Board, Direction, Rules};

/// One of a field's steps, by its position. On a plain field that is its position in [`Direction::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Heading(pub u8);

impl Heading {
    pub const RIGHT: Self = Self(0);
    pub const DOWN: Self = Self(1);
    pub const LEFT: Self = Self(2);
    pub const UP: Self = Self(3);
}

#[derive(Clone)]
pub(crate) struct Steps {
    pub all: Vec<Cell>,
    /// Whether they are just the four directions, on one layer.
    pub are_plain: bool,
    /// Whether some step cannot be taken back, so that it matters at which tile a path starts.
    pub are_directed: bool,
    /// The lattice, if its cells are of two sorts and each has only some of the steps.
    pub alternate: Option<Lattice>,
}

impl Steps {
    pub fn plain() -> Self {
        Self { all: Direction::ALL.map(Direction::step).into(), are_plain: true, are_directed: false, alternate: None }
    }

    pub fn of(board: &Board, rules: &Rules) -> Self {
        if rules.is_plain_on(board) {
            return Self::plain();
        }
        let lattice = board.lattice();
        let all = rules.steps.clone().unwrap_or_else(|| lattice.directions());
        let are_directed = all.iter().any(|&step| !all.contains(&(Cell::default() - step)));
        let alternate = (rules.steps.is_none() && !lattice.allows_shift(Cell::new(0, 1))).then_some(lattice);
        Self { all, are_plain: false, are_directed, alternate }
    }

    pub fn headings(&self) -> impl Iterator<Item = Heading> + use<> {
        (0..self.all.len() as u8).map(Heading)
    }

    /// The most rows or columns that one step crosses, and the most layers.
    pub(super) fn reach(&self) -> [usize; 2] {
        let most = |length: fn(&Cell) -> u32| self.all.iter().map(length).max().unwrap_or(0) as usize;
        [
            most(|step| step.row.unsigned_abs().max(step.column.unsigned_abs())).max(1),
            most(|step| step.layer.unsigned_abs()),
        ]
    }
}

impl Spot {
    /// `layer_height` is how many rows of the field one layer takes.
    #[inline]
    pub(super) fn after(self, step: Cell, layer_height: i32) -> Self {
        let rows = step.row + step.layer * layer_height;
        Self { row: self.row.wrapping_add_signed(rows), column: self.column.wrapping_add_signed(step.column) }
    }
}
