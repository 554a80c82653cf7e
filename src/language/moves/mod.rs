//! A puzzle whose pieces move, and the plain reading of its steps. No search code is involved.
//!
//! A position is a packing, with its placements in the order of a solution.

mod game;
mod naming;
mod notation;
mod reading;
mod steps;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::game::MoveGame;
pub(super) use self::reading::{check_statements, puzzle};
pub(crate) use self::steps::Ways;
use super::{ConstraintPuzzle, Packing};
use crate::base::sorting::OrderByKey;
use crate::base::text::Span;
use crate::geometry::{Cell, Grid};
use crate::kinds::{Arrangement, CellRole};
use crate::model::{Piece, Placement};
use crate::solvers::moves::Per;
use crate::{Error, Solution, ToMessage, Violation, message};

#[derive(Clone)]
pub(crate) struct MovePuzzle {
    pub grid: Arc<Grid>,
    pub pieces: Arc<[Piece]>,
    pub start: Vec<Placement>,
    pub ways: Arc<Ways>,
    pub per: Per,
    /// What holds in every position.
    pub always: Arc<Demands>,
    /// That, and what must hold at the end.
    pub goal: Arc<Demands>,
    /// The cells that the goal wants pieces on, for a picture to mark, each with its piece if the goal has several.
    pub targets: Arc<BTreeMap<Cell, String>>,
    /// For each piece, whether some statement names it, so that it is not interchangeable with others.
    pub is_named: Arc<[bool]>,
    has_goal: bool,
    /// That of the first `move`.
    span: Span,
}

/// Constraints and rules on a position.
pub(crate) struct Demands {
    pub puzzle: ConstraintPuzzle,
    /// By [`Grid::index`].
    roles: Vec<CellRole>,
    /// Whether steps could take the number of some piece out of its range.
    counts_copies: bool,
}

impl Demands {
    pub fn packing(&self) -> &Packing {
        self.puzzle.packing.as_ref().expect("a puzzle of moves has pieces")
    }

    pub fn check(&self, position: &[Placement]) -> Result<(), Violation> {
        let (packing, logic) = (self.packing(), &self.puzzle.logic);
        packing.check_constraints(&Arrangement::new(&packing.grid, &self.roles, position)?)?;
        if self.counts_copies {
            packing.check_copies(position)?;
        }
        if logic.instances.is_empty() {
            return Ok(());
        }
        let evaluation = self.puzzle.evaluate(&Solution { placements: position.to_vec(), ..Solution::default() });
        evaluation.broken(logic).next().map_or(Ok(()), |instance| Err(self.puzzle.violation(instance)))
    }
}

impl MovePuzzle {
    /// The error for a task or setting that does not apply.
    pub fn refusal(&self, what: &dyn ToMessage) -> Error {
        Error::new(message!("not-for-moves", what)).with_hint(message!("not-for-moves-hint")).at(&self.span)
    }

    /// Only its positions can be counted without one.
    pub fn check_has_goal(&self) -> Result<(), Error> {
        let error = || Error::new(message!("moves-without-goal")).with_hint(message!("goal-example")).at(&self.span);
        self.has_goal.then_some(()).ok_or_else(error)
    }

    /// Whether a piece may ever be on this cell.
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.grid.index(cell).is_some_and(|index| self.always.roles[index] != CellRole::Open)
    }

    /// The same puzzle from another position, if that has its pieces and keeps its rules.
    pub fn starting_from(&self, mut position: Vec<Placement>) -> Result<Self, Violation> {
        position.order_by_key(Placement::rank);
        for (index, piece) in self.pieces.iter().enumerate().filter(|&(index, _)| self.ways.keeps_number_of(index)) {
            let copies =
                |position: &[Placement]| position.iter().filter(|placed| placed.piece_index() == index).count();
            let (found, wanted) = (copies(&position), copies(&self.start));
            if found != wanted {
                return Err(Violation::new(message!("position-copies", name = piece.name(), found, wanted), []));
            }
        }
        let off_the_board = position.iter().flat_map(Placement::cells).filter(|&cell| !self.grid.contains(cell));
        Violation::unless_none(message!("piece-off-board"), off_the_board)?;
        self.always.check(&position)?;
        Ok(Self { start: position, ..self.clone() })
    }
}
