use std::fmt;
use std::ops::{Add, Sub};

use crate::{Message, ToMessage};

/// A position on a board, counted from 0 at the top left. Cells in a margin have negative coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From the top.
    pub row: i32,
    /// From the left.
    pub column: i32,
    /// 0 on a flat board.
    pub layer: i32,
}

impl Cell {
    /// A cell of a flat board.
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column, layer: 0 }
    }

    /// A cell of a board with layers.
    pub const fn in_layer(row: i32, column: i32, layer: i32) -> Self {
        Self { row, column, layer }
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self::in_layer(self.row + step.row, self.column + step.column, self.layer + step.layer)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, step: Self) -> Self {
        Self::in_layer(self.row - step.row, self.column - step.column, self.layer - step.layer)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.layer {
            0 => write!(f, "({}, {})", self.row, self.column),
            layer => write!(f, "({}, {}, {layer})", self.row, self.column),
        }
    }
}

/// In a message it is `r5c2`, counted from 1, as people count.
impl ToMessage for Cell {
    fn to_message(&self) -> Message {
        let coordinates = [self.row, self.column, self.layer];
        Message::cell(if self.layer == 0 { &coordinates[..2] } else { &coordinates })
    }
}
