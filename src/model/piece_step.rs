//! One step of a puzzle whose pieces move.

use std::sync::Arc;

use crate::geometry::Cell;

/// One slide or one rewrite. A move, as the puzzle counts them, may have several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PieceStep {
    pub(crate) name: Arc<str>,
    pub(crate) changes: Arc<[Change]>,
    pub(crate) number: usize,
}

/// What a step does to one piece. A piece's place is its first cell, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub(crate) piece: Arc<str>,
    pub(crate) from: Option<Cell>,
    pub(crate) to: Option<Cell>,
}

impl PieceStep {
    /// That of its `move` statement, or `slide` for a slide that has none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The piece that makes the step comes first, and then any that it pushes, takes or makes. It is never empty.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The first of its changes.
    pub fn mover(&self) -> &Change {
        &self.changes[0]
    }

    /// The move that it belongs to, from 1. A free step belongs to the next move or, at the end, to the last.
    pub fn number(&self) -> usize {
        self.number
    }
}

impl Change {
    /// The piece's name.
    pub fn piece(&self) -> &str {
        &self.piece
    }

    /// `None` if the step makes the piece.
    pub fn from(&self) -> Option<Cell> {
        self.from
    }

    /// `None` if the step removes it.
    pub fn to(&self) -> Option<Cell> {
        self.to
    }
}

/// As much of a step as someone has said. It is enough if it fits just one legal step.
#[derive(Clone, Debug, Default)]
pub(crate) struct StepSketch {
    pub name: Option<Arc<str>>,
    pub piece: Option<Arc<str>>,
    /// Any cell of the piece, and where that cell goes.
    pub from: Option<Cell>,
    pub to: Option<Cell>,
    /// The changes after the first.
    pub others: Option<Vec<Change>>,
}

impl From<&PieceStep> for StepSketch {
    fn from(step: &PieceStep) -> Self {
        let Change { piece, from, to } = step.mover().clone();
        Self { name: Some(step.name.clone()), piece: Some(piece), from, to, others: Some(step.changes[1..].to_vec()) }
    }
}
