//! Pieces that move: their steps as data, and all that a player's hand can do with them.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::board::Piece;
use super::description::colour_code;
use super::position::{At, Placed, Position, ats};
use super::source::Built;
use super::steps::{Route, Step};
use crate::formats::lurd;
use crate::language::{MoveGame, MovePuzzle};
use crate::model::StepSketch;
use crate::render::moves::{Teller, coloured, moves_of};
use crate::{Cell, Error, Placement, Solution, Style, Violation};

/// No one drags a piece over more cells at once, and every trip lists its whole way.
const MOST_TRIPS_OF_A_PIECE: usize = 300;

/// As [`PieceStep`](crate::PieceStep). A request may give only `from` and `to`, if they fit just one legal step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct PieceStep {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<At>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<At>,
    /// What it does to other pieces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub also: Option<Vec<Change>>,
    /// In a solution: the move that it belongs to, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<usize>,
}

/// As [`Change`](crate::Change).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Change {
    pub piece: String,
    pub from: Option<At>,
    pub to: Option<At>,
}

/// What stays the same while pieces move on a board.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Course {
    /// Each has its colour, and no poses.
    pub pieces: Vec<Piece>,
    pub walls: Vec<At>,
    pub targets: Vec<Target>,
    /// Whether one piece makes every step, and each takes it to a neighbouring square.
    pub has_walker: bool,
}

/// A cell that the goal wants a piece on.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Target {
    pub at: At,
    /// Which piece, if the goal has cells for several.
    pub piece: Option<String>,
}

/// A position of pieces that move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Playing {
    pub pieces: Vec<Placed>,
    /// The steps so far, in full, and the moves that they make.
    pub steps: Vec<PieceStep>,
    pub moves: usize,
    /// Every step that can be taken now.
    pub legal: Vec<PieceStep>,
    /// Where a hand can take each piece.
    pub trips: Vec<Trip>,
    /// The legal steps that no trip starts with, since they take no piece anywhere or end where another does.
    pub other_steps: Vec<Step>,
}

/// One piece's way to some cells, by the fewest steps. Only the last step may change another piece.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Trip {
    /// Its index among the pieces of the position.
    pub piece: usize,
    pub cells: Vec<At>,
    pub steps: Vec<PieceStep>,
}

impl From<&crate::PieceStep> for PieceStep {
    fn from(step: &crate::PieceStep) -> Self {
        let change = |one: &crate::Change| Change {
            piece: one.piece().into(),
            from: one.from.map(At::from),
            to: one.to.map(At::from),
        };
        let (Change { piece, from, to }, also) =
            (change(step.mover()), step.changes()[1..].iter().map(change).collect());
        let number = Some(step.number()).filter(|&number| number > 0);
        Self { name: Some(step.name().into()), piece: Some(piece), from, to, also: Some(also), number }
    }
}

impl PieceStep {
    fn sketch(&self) -> StepSketch {
        let change = |Change { piece, from, to }: &Change| crate::Change {
            piece: piece.as_str().into(),
            from: from.map(Cell::from),
            to: to.map(Cell::from),
        };
        StepSketch {
            name: self.name.as_deref().map(Into::into),
            piece: self.piece.as_deref().map(Into::into),
            from: self.from.map(Cell::from),
            to: self.to.map(Cell::from),
            others: self.also.as_ref().map(|others| others.iter().map(change).collect()),
        }
    }
}

impl Course {
    pub(super) fn new(puzzle: &MovePuzzle) -> Self {
        let piece = |piece: &crate::kinds::Piece| Piece {
            name: piece.name().into(),
            colour: colour_code(piece),
            most: None,
            poses: Vec::new(),
        };
        let target = |(&cell, owner): (&Cell, &String)| Target {
            at: cell.into(),
            piece: (!owner.is_empty()).then(|| owner.clone()),
        };
        Self {
            pieces: coloured(puzzle).iter().map(piece).collect(),
            walls: ats(puzzle.grid.cells().filter(|&cell| !puzzle.is_floor(cell))),
            targets: puzzle.targets.iter().map(target).collect(),
            has_walker: lurd::walker(puzzle).is_some(),
        }
    }
}

impl Position {
    /// Its steps or, if it has none, one from each cell of its moves' paths to the next.
    fn sketches(&self) -> Vec<StepSketch> {
        let of_paths = self.moves.iter().flat_map(|path| path.iter().map(|&at| Some(Cell::from(at))).tuple_windows());
        let of_paths = of_paths.map(|(from, to)| StepSketch { from, to, ..StepSketch::default() });
        self.steps.as_ref().map_or_else(|| of_paths.collect(), |steps| steps.iter().map(PieceStep::sketch).collect())
    }

    pub(super) fn of_steps(steps: &[crate::PieceStep]) -> Self {
        Self { steps: Some(steps.iter().map(PieceStep::from).collect()), ..Self::default() }
    }
}

impl Built {
    /// The game after a position's steps, if the puzzle's pieces move.
    pub fn move_game(&self, position: &Position) -> Option<Result<MoveGame, Error>> {
        let puzzle = self.puzzle.family().moves()?;
        let misfit = |violation: Violation| Error::new(violation.named(&|message| puzzle.grid.naming(message)).words());
        Some(MoveGame::after(puzzle, position.sketches()).map_err(misfit))
    }

    /// Each step depends on those before it, so they end at the first that is refused.
    pub fn legal_steps_of(&self, position: &Position) -> Option<Position> {
        let mut game = MoveGame::new(self.puzzle.family().moves()?);
        _ = position.sketches().iter().try_for_each(|step| game.play_sketch(step));
        Some(Position::of_steps(game.so_far().steps()))
    }

    /// One step of the route for each move.
    pub fn route_of_steps(&self, solution: &Solution, style: &Style) -> Option<Route> {
        let teller = Teller::new(self.puzzle.family().moves()?);
        Some(Route {
            steps: moves_of(solution.steps()).map(|steps| told(&teller, steps, style)).collect(),
            ..Route::default()
        })
    }
}

fn told(teller: &Teller<'_>, steps: &[crate::PieceStep], style: &Style) -> Step {
    let explanation = style.say(&teller.one_move(steps));
    Step { step: Position::of_steps(steps), explanation, level: None, because: Vec::new(), reasoning: None }
}

impl Playing {
    pub(super) fn new(game: &MoveGame, style: &Style) -> Self {
        let (puzzle, position, legal) = (game.puzzle(), game.position(), game.legal_steps());
        let trips = (0..position.len()).flat_map(|piece| trips(puzzle, position, piece)).collect_vec();
        let is_a_trip = |step: &&crate::PieceStep| trips.iter().any(|trip| trip.steps == [PieceStep::from(*step)]);
        let teller = Teller::new(puzzle);
        let others = legal.iter().filter(|step| !is_a_trip(step));
        Self {
            pieces: position.iter().map(Placed::from).collect(),
            steps: game.so_far().steps().iter().map(PieceStep::from).collect(),
            moves: game.moves(),
            legal: legal.iter().map(PieceStep::from).collect(),
            other_steps: others.map(|step| told(&teller, std::slice::from_ref(step), style)).collect(),
            trips,
        }
    }
}

fn trips(puzzle: &MovePuzzle, position: &[Placement], piece: usize) -> Vec<Trip> {
    let mut reached = FxHashSet::from_iter([position[piece].first_cell()]);
    let mut pending = std::collections::VecDeque::from([(position.to_vec(), piece, Vec::new())]);
    let mut trips = Vec::new();
    while let Some((position, index, way)) = pending.pop_front().filter(|_| trips.len() < MOST_TRIPS_OF_A_PIECE) {
        for (step, after) in puzzle.steps_of(&position, Some(index), None) {
            let landing = step.mover().to.filter(|&to| reached.insert(to));
            let Some(index) = after.iter().position(|placed| Some(placed.first_cell()) == landing) else { continue };
            let steps = [&way[..], &[PieceStep::from(&step)]].concat();
            trips.push(Trip { piece, cells: ats(after[index].cells()), steps: steps.clone() });
            pending.extend((step.changes().len() == 1).then_some((after, index, steps)));
        }
    }
    trips
}
