//! A puzzle of moves in play. Verifying a solution is playing it.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::MovePuzzle;
use crate::geometry::Cell;
use crate::model::{Change, PieceStep, Placement, StepSketch};
use crate::solvers::moves::Per;
use crate::{Solution, Violation, message};

/// A puzzle whose pieces move, as a game to play. It is from [`Puzzle::move_game`](crate::Puzzle::move_game).
///
/// ```
/// use puzzle_engine::{Cell, Params, PuzzleFile};
///
/// let tiles = Params::new().set("board", "{ 1 2 / . 3 }").set("target", "{ 1 2 / 3 . }");
/// let mut game = PuzzleFile::shipped("fifteen")?.build(&tiles)?.move_game()?;
/// assert_eq!(game.legal_steps().len(), 2);
/// assert!(game.play(Cell::new(1, 1), Cell::new(1, 0)).is_ok());
/// assert!(game.is_solved() && game.moves() == 1);
/// # Ok::<(), puzzle_engine::Error>(())
/// ```
#[derive(Clone)]
pub struct MoveGame {
    puzzle: Arc<MovePuzzle>,
    position: Vec<Placement>,
    steps: Vec<PieceStep>,
    moves: usize,
    /// If the last step was counted: where its piece ended, and the directions that its move has kept to.
    run: Option<(Cell, Vec<Cell>)>,
}

impl MoveGame {
    pub(crate) fn new(puzzle: &Arc<MovePuzzle>) -> Self {
        Self { puzzle: puzzle.clone(), position: puzzle.start.clone(), steps: Vec::new(), moves: 0, run: None }
    }

    /// The game after these steps. A violation says which move is at fault.
    pub(crate) fn after(
        puzzle: &Arc<MovePuzzle>,
        steps: impl IntoIterator<Item = StepSketch>,
    ) -> Result<Self, Violation> {
        let mut game = Self::new(puzzle);
        for (step, number) in steps.into_iter().zip(1_usize..) {
            let numbered =
                |fault: Violation| Violation { message: message!("in-step", number, fault = fault.message), ..fault };
            game.play_sketch(&step).map_err(numbered)?;
        }
        Ok(game)
    }

    /// Where the pieces are.
    pub fn position(&self) -> &[Placement] {
        &self.position
    }

    /// The moves so far, as the puzzle counts them.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Whether the position meets the goal.
    pub fn is_solved(&self) -> bool {
        self.puzzle.has_goal && self.check_goal().is_ok()
    }

    pub(crate) fn check_goal(&self) -> Result<(), Violation> {
        let unmet = |fault: Violation| Violation {
            message: message!("goal-not-met", fault = fault.message),
            rule: None,
            ..fault
        };
        self.puzzle.goal.check(&self.position).map_err(unmet)
    }

    /// The steps so far, which can be verified, drawn, or made a [`Position`](crate::Position) for a hint.
    pub fn so_far(&self) -> Solution {
        let numbered = |step: &PieceStep| PieceStep { number: step.number.min(self.moves.max(1)), ..step.clone() };
        Solution {
            steps: self.steps.iter().map(numbered).collect(),
            objective: Some(self.moves as i64),
            ..Solution::default()
        }
    }

    /// Every step that can be taken now.
    pub fn legal_steps(&self) -> Vec<PieceStep> {
        self.puzzle.steps_from(&self.position).into_iter().map(|(step, _)| step).unique().collect()
    }

    /// Takes the step in which the piece on `from` goes so that this cell of it is on `to`.
    pub fn play(&mut self, from: Cell, to: Cell) -> Result<(), Violation> {
        self.play_sketch(&StepSketch { from: Some(from), to: Some(to), ..StepSketch::default() })
    }

    /// Takes one of the [legal steps](Self::legal_steps), or the next of a solution.
    pub fn play_step(&mut self, step: &PieceStep) -> Result<(), Violation> {
        self.play_sketch(&step.into())
    }

    /// Takes back the last step, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        let Some((_, earlier)) = self.steps.split_last() else { return false };
        Self::after(&self.puzzle, earlier.iter().map(StepSketch::from)).map(|game| *self = game).is_ok()
    }

    pub(crate) fn puzzle(&self) -> &Arc<MovePuzzle> {
        &self.puzzle
    }

    /// The puzzle that starts from here.
    pub(crate) fn rest(&self) -> Arc<MovePuzzle> {
        Arc::new(MovePuzzle { start: self.position.clone(), ..MovePuzzle::clone(&self.puzzle) })
    }

    pub(crate) fn play_sketch(&mut self, sketch: &StepSketch) -> Result<(), Violation> {
        let cells = || sketch.from.into_iter().chain(sketch.to);
        let piece_on = |cell: Cell| {
            let found = self.position.iter().position(|placed| placed.cells().contains(&cell));
            found.ok_or_else(|| Violation::new(message!("no-piece-there"), [cell]))
        };
        let mover = sketch.from.map(piece_on).transpose()?;
        let grip =
            sketch.from.zip(mover).map_or(Cell::default(), |(from, mover)| from - self.position[mover].first_cell());
        let fits = |(step, _): &(PieceStep, Vec<Placement>)| {
            step.mover().to.map(|to| to + grip) == sketch.to
                && sketch.name.iter().all(|name| *name == step.name)
                && sketch.piece.iter().all(|piece| *piece == step.mover().piece)
                && sketch.others.iter().all(|others| *others == step.changes[1..])
        };
        let mut fitting = self
            .puzzle
            .steps_of(&self.position, mover, sketch.to.map(|to| to - grip))
            .into_iter()
            .filter(fits)
            .collect_vec();
        if !fitting.iter().map(|(_, after)| after).all_equal() {
            return Err(Violation::new(message!("step-is-ambiguous"), cells()));
        }
        // If statements of several names allow it, it is free if any of them is.
        let chosen = fitting.iter().position_min_by_key(|(step, _)| self.puzzle.ways.is_counted(&step.name));
        let Some((step, after)) = chosen.map(|index| fitting.swap_remove(index)) else {
            let piece = mover.map(|mover| self.position[mover].piece()).or(sketch.piece.as_deref()).unwrap_or("");
            return Err(Violation::new(message!("step-not-allowed", piece), cells()));
        };
        self.position = after;
        self.record(step);
        Ok(())
    }

    fn record(&mut self, step: PieceStep) {
        let (run, Change { from, to, .. }) = (self.run.take(), step.mover());
        if !self.puzzle.ways.is_counted(&step.name) {
            return self.steps.push(PieceStep { number: self.moves + 1, ..step });
        }
        let mut bearings = match (self.puzzle.per, from.zip(*to)) {
            (Per::Step, _) => Vec::new(),
            (Per::Line, Some((from, to))) => self.puzzle.grid.lattice().bearings(from, to),
            (Per::Line, None) => Vec::new(),
            (Per::Piece, _) => vec![Cell::default()],
        };
        match run.filter(|(end, kept)| Some(*end) == *from && kept.iter().any(|one| bearings.contains(one))) {
            Some((_, kept)) => bearings.retain(|one| kept.contains(one)),
            None => self.moves += 1,
        }
        self.run = from.and(*to).map(|end| (end, bearings));
        self.steps.push(PieceStep { number: self.moves, ..step });
    }
}

impl fmt::Debug for MoveGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MoveGame").field("position", &self.position).field("moves", &self.moves).finish_non_exhaustive()
    }
}
