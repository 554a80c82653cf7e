//! What a game answers, other than a move: a refusal or a verdict.

use std::fmt;

use crate::Cell;
use crate::solvers::linking::Move;

/// Why two cells cannot be removed as a pair.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// This cell was given twice.
    SameCell(Cell),
    /// This cell is not on the board.
    OffBoard(Cell),
    /// This cell is empty.
    Empty(Cell),
    /// This cell is a wall.
    Wall(Cell),
    /// The tiles have these labels, which do not count as equal.
    DifferentTiles(String, String),
    /// The rule with this name forbids the pair.
    Forbidden(String),
    /// No path joins the tiles, with any number of turns.
    NoPath,
    /// Every path turns too often.
    #[non_exhaustive]
    TooManyTurns {
        /// The fewest turns of any path.
        needed: usize,
        /// The most that the rules allow.
        allowed: usize,
    },
    /// The path given to [`Game::play_move`](super::Game::play_move) is blocked, crosses itself, leaves the margin
    /// or turns too often.
    IllegalPath,
    /// A rule's check rejected every path that was tried, and there are too many to try them all. This is not a
    /// "no": [`Game::search_path`](super::Game::search_path) settles it.
    Undecided,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.words().fmt(f)
    }
}

impl std::error::Error for Refusal {}

/// Whether a board can be cleared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// These moves, in this order, remove every tile.
    Cleared(Vec<Move>),
    /// It is proved that no moves do. The text gives the reason, and says whether any move is left.
    Hopeless(String),
}
