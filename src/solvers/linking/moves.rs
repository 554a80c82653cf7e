//! A move is the path along which two tiles are linked and removed.
//!
//! A move notes how much of it has been read. That tells the searches what a rule's check depended on, as `checks`
//! explains.

use std::fmt;

use super::checks::ReadMarks;
use crate::Cell;

/// The removal of two tiles, with the path that joins them.
pub struct Move {
    path: Vec<Cell>,
    /// Whatever reveals something of `path` must note that here, or the searches would miss moves.
    pub(super) marks: ReadMarks,
}

impl Move {
    /// `path` must not be empty.
    pub(crate) fn new(path: Vec<Cell>) -> Self {
        debug_assert!(!path.is_empty());
        Self { path, marks: ReadMarks::default() }
    }

    /// Every cell of the path, both tiles included, on the board as it stood before the move.
    pub fn path(&self) -> &[Cell] {
        self.marks.note_path();
        &self.path
    }

    /// How often the path changes direction.
    pub fn turns(&self) -> usize {
        self.path().windows(3).filter(|cells| cells[1] - cells[0] != cells[2] - cells[1]).count()
    }

    /// The cells of the two tiles.
    pub fn ends(&self) -> [Cell; 2] {
        self.marks.note_ends();
        [self.path[0], self.path[self.path.len() - 1]]
    }

    /// The same path from its other end.
    pub(crate) fn reversed(&self) -> Self {
        Self::new(self.path().iter().rev().copied().collect())
    }
}

impl Clone for Move {
    fn clone(&self) -> Self {
        Self::new(self.path().to_vec())
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.path() == other.path()
    }
}

impl Eq for Move {}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Move").field("path", &self.path()).finish()
    }
}
