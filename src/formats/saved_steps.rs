//! The moves of a puzzle whose pieces move, as JSON and TOML.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::lurd;
use super::saved::{SavedCell, SavedMove, SavedName, SavedSolution, saved_cell};
use crate::language::MovePuzzle;
use crate::model::StepSketch;
use crate::render::moves::moves_of;
use crate::{Cell, Change, Grid, PieceStep, Violation, message};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedStep {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(flatten)]
    mover: SavedChange,
    /// The other pieces that it changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    also: Option<Vec<SavedChange>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedChange {
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<SavedName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<SavedCell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<SavedCell>,
}

impl SavedChange {
    fn new(grid: &Grid, Change { piece, from, to }: &Change) -> Self {
        let [from, to] = [from, to].map(|end| end.map(|cell| saved_cell(grid, cell)));
        Self { piece: Some(SavedName(piece.to_string())), from, to }
    }

    fn restore(&self) -> Change {
        let piece = self.piece.as_ref().map_or("", |name| &name.0).into();
        Change { piece, from: self.from.map(Cell::from), to: self.to.map(Cell::from) }
    }
}

impl SavedStep {
    fn sketch(&self) -> StepSketch {
        let (Change { piece, from, to }, name) = (self.mover.restore(), self.name.as_deref().map(Into::into));
        let others = self.also.as_ref().map(|others| others.iter().map(SavedChange::restore).collect());
        StepSketch { name, piece: self.mover.piece.is_some().then_some(piece), from, to, others }
    }
}

impl SavedSolution {
    pub fn of_steps(puzzle: &MovePuzzle, steps: &[PieceStep]) -> Self {
        let grid = &puzzle.grid;
        // Where every step is a slide, no other piece can change.
        let step = |step: &PieceStep| SavedStep {
            name: Some(step.name().to_owned()),
            mover: SavedChange::new(grid, step.mover()),
            also: (!puzzle.ways.rewrites.is_empty())
                .then(|| step.changes[1..].iter().map(|other| SavedChange::new(grid, other)).collect()),
        };
        let one_move = |steps: &[PieceStep]| {
            let piece =
                steps.iter().rfind(|step| puzzle.ways.is_counted(step.name())).unwrap_or(&steps[0]).mover().piece();
            SavedMove {
                piece: Some(SavedName(piece.to_owned())),
                steps: Some(steps.iter().map(step).collect()),
                ..SavedMove::default()
            }
        };
        Self {
            moves: Some(moves_of(steps).map(one_move).collect()),
            lurd: lurd::write(puzzle, steps),
            ..Self::default()
        }
    }

    /// Steps that say only where a piece goes from and to.
    pub fn of_paths(grid: &Grid, paths: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let one_move = |path: Vec<Cell>| SavedMove {
            path: path.into_iter().map(|cell| saved_cell(grid, cell)).collect(),
            ..SavedMove::default()
        };
        Self { moves: Some(paths.into_iter().map(one_move).collect()), ..Self::default() }
    }

    /// A move may list its steps, or only the `path` of one cell of its piece.
    pub fn sketches(&self) -> Result<Vec<StepSketch>, Violation> {
        let moves = self.moves.as_ref().ok_or_else(|| Violation::new(message!("other-family", key = "moves"), []))?;
        let steps = |(saved, number): (&SavedMove, usize)| match &saved.steps {
            Some(steps) => Ok(steps.iter().map(SavedStep::sketch).collect_vec()),
            None if saved.path.len() < 2 => Err(Violation::new(message!("move-without-path", number), [])),
            None => {
                let piece = saved.piece.as_ref().map(|name| name.0.as_str().into());
                let step = |(from, to)| StepSketch { piece: piece.clone(), from, to, ..StepSketch::default() };
                Ok(saved.path.iter().map(|&cell| Some(Cell::from(cell))).tuple_windows().map(step).collect())
            }
        };
        moves.iter().zip(1..).map(steps).flatten_ok().collect()
    }
}
