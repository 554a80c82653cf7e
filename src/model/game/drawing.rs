//! A linking board as plain text.

use std::fmt;

use itertools::Itertools;

use crate::Cell;
use crate::base::text::{centred, printable, width};
use crate::solvers::linking::{Board, Square};

impl Board {
    /// The terminal columns that the widest label needs. Removed tiles count, so a game keeps its layout.
    pub(crate) fn label_width(&self) -> usize {
        self.labels.iter().map(|label| width(&printable(label))).fold(1, usize::max)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.label_width();
        let draw = |row: usize, column: usize, layer: usize| match self.square(Cell::in_layer(
            row as i32,
            column as i32,
            layer as i32,
        )) {
            Square::Empty => centred(".", columns),
            Square::Wall => centred("#", columns),
            Square::Tile(label) => centred(&printable(label), columns),
        };
        let part = |row, layer| (0..self.columns()).map(|column| draw(row, column, layer)).join(" ");
        let line = |row| (0..self.layers()).map(|layer| part(row, layer)).join(" | ").trim_end().to_owned();
        write!(f, "{}", (0..self.rows()).map(line).format("\n"))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board {{\n{self}\n}}")
    }
}
