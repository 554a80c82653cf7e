//! The rules say how a path may run, which tiles count as equal, how tiles slide after a move, and what the goal is.
//!
//! [`after_removal`] is the plain form of one move under them, with which the fast `tableau` must agree.

use std::sync::Arc;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::board::{EMPTY, WALL};
use super::{Board, Check};
use crate::Cell;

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

/// A further condition on a pair. `allows` is given the two tiles' current cells, in reading order.
#[derive(Clone)]
pub(crate) struct PairFilter {
    pub name: String,
    pub allows: Arc<dyn Fn(Cell, Cell) -> bool + Send + Sync>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            turns: Some(2),
            margin: 0,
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

    /// The rings that a search needs, checks aside. Pressing a path into the first ring adds neither length nor turns.
    pub fn useful_margin(&self) -> usize {
        self.margin.min(1)
    }

    /// The first filter that forbids this pair.
    pub fn objection(&self, one: Cell, other: Cell) -> Option<&PairFilter> {
        self.pair_filters.iter().find(|filter| !(filter.allows)(one.min(other), one.max(other)))
    }

    /// The class of each of the board's labels. Labels that count as equal share one; classes are numbered from 0.
    pub fn classes(&self, board: &Board) -> Vec<u32> {
        let mut numbers: FxHashMap<&str, usize> = board.labels.iter().map(|label| &**label).zip(0..).collect();
        // A label that is not on the board can still bridge two groups.
        for label in self.alike.iter().flatten() {
            let next = numbers.len();
            numbers.entry(label).or_insert(next);
        }
        let mut groups = UnionFind::new(numbers.len());
        for pair in self.alike.iter().flat_map(|group| group.windows(2)) {
            groups.union(numbers[&*pair[0]], numbers[&*pair[1]]);
        }
        let mut classes = FxHashMap::default();
        let class_of = |label| {
            let next = classes.len() as u32;
            *classes.entry(groups.find_mut(label)).or_insert(next)
        };
        (0..board.labels.len()).map(class_of).collect()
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
