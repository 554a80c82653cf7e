//! The rules say how a path may run, which tiles count as equal, how tiles slide after a move, and what the goal is.
//!
//! [`after_removal`] is the plain form of one move under them, with which the fast `tableau` must agree.

use std::sync::Arc;

use super::board::{EMPTY, WALL};
use super::{Board, Check};
use crate::{Cell, Message};

/// A direction on a board as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// What one step adds to a cell.
    pub(crate) fn step(self) -> Cell {
        match self {
            Self::Up => Cell::new(-1, 0),
            Self::Down => Cell::new(1, 0),
            Self::Left => Cell::new(0, -1),
            Self::Right => Cell::new(0, 1),
        }
    }
}

/// What a solution must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Link(Cell, Cell),
    Clear,
}

#[derive(Clone)]
pub(crate) struct Rules {
    /// The most turns that a path may make, or `None` for any number.
    pub turns: Option<usize>,
    /// Empty rings around the board that a path may use.
    pub margin: usize,
    /// The steps that a path may take, if they are not those between neighbours.
    pub steps: Option<Vec<Cell>>,
    /// The most cells that a path may have, with the name of the rule that says so.
    pub longest: Option<(usize, Message)>,
    /// The labels that match, either way round, if it is not equal ones that do.
    pub table: Option<Vec<[String; 2]>>,
    /// Groups of labels that count as equal. Groups that overlap merge.
    pub alike: Vec<Vec<String>>,
    /// Applied once each, in order, after every removal.
    pub gravity: Vec<Gravity>,
    pub pair_filters: Vec<PairFilter>,
    pub goal: Goal,
    /// Every move and game that is shown has passed these. The fast searches know only the fields above.
    pub checks: Vec<Arc<dyn Check>>,
    /// Whether those fields are meant to say all that the checks do. If so, a game that only backs a hint or a deal,
    /// and is never shown, need not be checked.
    pub is_fully_compiled: bool,
}

/// Tiles in `cells` slide until a tile, a wall or the edge of `cells` stops them.
#[derive(Clone)]
pub(crate) struct Gravity {
    pub direction: Direction,
    pub cells: Vec<Cell>,
}

/// A further condition on a pair. `allows` is given its ends in reading order.
#[derive(Clone)]
pub(crate) struct PairFilter {
    pub name: Message,
    pub allows: Arc<dyn Fn(Ends<'_>) -> bool + Send + Sync>,
    /// Whether it may tell apart tiles that count as equal.
    pub reads_labels: bool,
}

/// The two tiles of a pair.
#[derive(Clone, Copy)]
pub(crate) struct Ends<'a> {
    /// Where they now are.
    pub cells: [Cell; 2],
    /// `None` while a deal is being made with the tiles face down.
    pub labels: Option<[&'a str; 2]>,
}

impl Ends<'_> {
    pub fn reversed(self) -> Self {
        Self { cells: [self.cells[1], self.cells[0]], labels: self.labels.map(|[one, other]| [other, one]) }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            turns: Some(2),
            margin: 0,
            steps: None,
            longest: None,
            table: None,
            alike: Vec::new(),
            gravity: Vec::new(),
            pair_filters: Vec::new(),
            goal: Goal::Clear,
            checks: Vec::new(),
            is_fully_compiled: true,
        }
    }
}

impl Rules {
    /// The turn limit as a number. No path on any board comes near `u32::MAX` turns.
    pub fn turn_limit(&self) -> u32 {
        self.turns.and_then(|turns| u32::try_from(turns).ok()).unwrap_or(u32::MAX)
    }

    /// Whether paths run along the rows and columns of one layer of squares, for which there are faster searches.
    pub fn is_plain_on(&self, board: &Board) -> bool {
        let are_usual =
            |steps: &Vec<Cell>| steps.len() == 4 && Direction::ALL.iter().all(|way| steps.contains(&way.step()));
        board.lattice().has_four_sides() && self.steps.as_ref().is_none_or(are_usual)
    }

    /// Whether a path may go straight from one cell to the other.
    pub fn allows_step(&self, board: &Board, from: Cell, to: Cell) -> bool {
        match &self.steps {
            Some(steps) => steps.iter().any(|&step| from + step == to),
            None => board.lattice().neighbours(from).any(|neighbour| neighbour == to),
        }
    }

    /// The position of the first filter that forbids this pair.
    pub fn objection(&self, mut ends: Ends<'_>) -> Option<usize> {
        if ends.cells[1] < ends.cells[0] {
            ends = ends.reversed();
        }
        self.pair_filters.iter().position(|filter| !(filter.allows)(ends))
    }
}

/// The board after the tiles at `ends` have gone and gravity has acted. It does not ask whether the move is legal.
pub(crate) fn after_removal(board: &Board, rules: &Rules, ends: [Cell; 2]) -> Board {
    let mut after = board.clone();
    for index in ends.into_iter().filter_map(|end| board.index(end)) {
        after.codes[index] = EMPTY;
    }
    for gravity in &rules.gravity {
        let step = gravity.direction.step();
        let mut inside = vec![false; board.codes.len()];
        for index in gravity.cells.iter().filter_map(|&cell| board.index(cell)) {
            inside[index] = true;
        }
        let within = |cell: Cell| board.index(cell).filter(|&index| inside[index]);
        // The foremost tiles go first, so that each slides only once.
        let mut cells: Vec<Cell> = board.cells().collect();
        if matches!(gravity.direction, Direction::Down | Direction::Right) {
            cells.reverse();
        }
        for mut cell in cells {
            while let (Some(here), Some(ahead)) = (within(cell), within(cell + step))
                && after.codes[here] < WALL
                && after.codes[ahead] == EMPTY
            {
                after.codes.swap(here, ahead);
                cell = cell + step;
            }
        }
    }
    after
}
