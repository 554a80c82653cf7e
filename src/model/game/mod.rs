//! A linking board in play: moves, undo, hints and fresh deals. The searches behind them are in `solvers::linking`.

mod answers;
mod drawing;
mod wording;

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

pub use self::answers::{Refusal, Verdict};

use crate::solvers::linking::{Board, Code, EMPTY, Move, Objection, Rules, Ruling, Setup, Square, WALL, after_removal};
use crate::{Cell, Error, Message, SearchOptions};

/// A linking puzzle's board and rules, and the moves made so far.
#[derive(Clone)]
pub struct Game {
    board: Board,
    rules: Arc<Rules>,
    /// The class of each label.
    classes: Arc<[u32]>,
    /// Every move so far, including those before a reshuffle.
    played: Vec<Move>,
    /// For each move that can be undone, what each cell that changed held before. Undo copies these back, and so
    /// need not reason about gravity.
    overwritten: Vec<Vec<(usize, Code)>>,
}

impl Game {
    pub(crate) fn new(board: Board, rules: Rules) -> Self {
        let classes = rules.classes(&board).into();
        Self { board, rules: Arc::new(rules), classes, played: Vec::new(), overwritten: Vec::new() }
    }

    /// The board as it now stands.
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The move that would remove these two tiles, starting at `from`. Its path is a shortest one that every rule
    /// accepts and, among those, turns least. A move that reaches the goal must also leave a solution that they accept.
    ///
    /// If a rule's check rejects path after path, this gives up after a fixed effort, with the best accepted path so
    /// far or else [`Refusal::Undecided`].
    pub fn path(&self, from: Cell, to: Cell) -> Result<Move, Refusal> {
        self.announce(self.setup().accepted_path_if_quick(self.unchecked_path(from, to)?))
    }

    /// As [`Self::path`], but it never gives up. It fails only if it is stopped.
    pub fn search_path(&self, from: Cell, to: Cell, options: &SearchOptions) -> Result<Result<Move, Refusal>, Error> {
        Ok(match self.unchecked_path(from, to) {
            Ok(shortest) => self.announce(self.setup().accepted_path(shortest, options)?),
            Err(refusal) => Err(refusal),
        })
    }

    /// Every pair that can be removed now, once each, in reading order. A move starts at the earlier tile, unless the
    /// rules reject its paths from there and accept one from the later tile.
    ///
    /// It never gives up. If paths may turn often and a rule's check may reject them all, use [`Self::search_moves`].
    pub fn moves(&self) -> Vec<Move> {
        // Only a stop signal makes it fail.
        self.search_moves(&SearchOptions::new()).unwrap_or_default()
    }

    /// As [`Self::moves`], but it can be stopped, and fails only then.
    pub fn search_moves(&self, options: &SearchOptions) -> Result<Vec<Move>, Error> {
        Ok(self.setup().moves(options)?)
    }

    /// Removes two tiles by the move that [`Self::path`] gives, and lets gravity act. A refusal changes nothing.
    pub fn play(&mut self, from: Cell, to: Cell) -> Result<Move, Refusal> {
        let step = self.path(from, to)?;
        self.apply(step.clone());
        Ok(step)
    }

    /// As [`Self::play`], but along this very path. Use it to follow a hint if a rule looks at the paths of a whole
    /// game, since the best path for a pair may then lose.
    pub fn play_move(&mut self, step: &Move) -> Result<(), Refusal> {
        let (step, [from, to]) = (step.clone(), step.ends());
        self.check_pair(from, to)?;
        if !self.is_legal_path(&step) {
            return Err(Refusal::IllegalPath);
        }
        self.setup().judge(&step).map_err(|objection| self.forbidden(objection))?;
        self.apply(step);
        Ok(())
    }

    /// Takes back the last move and returns it, if one was made since the start or the last reshuffle.
    pub fn undo(&mut self) -> Option<Move> {
        for (index, code) in self.overwritten.pop()? {
            self.board.codes[index] = code;
        }
        self.played.pop()
    }

    /// Whether every tile has gone.
    pub fn is_cleared(&self) -> bool {
        self.board.tiles().next().is_none()
    }

    /// Finds moves that clear the board, or proves that there are none. It fails only if it is stopped.
    pub fn solve(&self, options: &SearchOptions) -> Result<Verdict, Error> {
        Ok(match self.clear_or_explain(options)? {
            Ok(moves) => Verdict::Cleared(moves),
            Err(reason) => Verdict::Hopeless(reason.to_string()),
        })
    }

    /// As [`Self::solve`], but the reason is a message that can be worded in any language.
    pub fn clear_or_explain(&self, options: &SearchOptions) -> Result<Result<Vec<Move>, Message>, Error> {
        Ok(self.setup().clear(options, usize::MAX)?.map_err(|hopeless| wording::hopeless(&hopeless)))
    }

    /// A move after which the board can still be cleared, or `None` if it is lost or already clear.
    pub fn hint(&self, options: &SearchOptions) -> Result<Option<Move>, Error> {
        Ok(self.setup().clear(options, 1)?.ok().and_then(|mut first| first.pop()))
    }

    /// Deals the remaining tiles afresh over the same cells, so that the board can be cleared.
    ///
    /// The same board and seed give the same deal, and earlier moves can no longer be undone.
    /// It fails, and changes nothing, if it is stopped or finds no deal that can be won.
    pub fn reshuffle(&mut self, options: &SearchOptions) -> Result<(), Error> {
        self.board = self.setup().deal(options)?.map_err(|why| wording::no_deal(&why))?;
        self.overwritten.clear();
        Ok(())
    }

    /// As [`Self::search_path`], but starting at `to` if the rules reject the paths from `from`.
    pub(crate) fn link(&self, from: Cell, to: Cell, options: &SearchOptions) -> Result<Result<Move, Refusal>, Error> {
        Ok(match self.unchecked_path(from, to) {
            Ok(shortest) => self.announce(self.setup().accepted_path_either_way(shortest, options)?),
            Err(refusal) => Err(refusal),
        })
    }

    /// Every compiled condition on a pair except that a path joins it.
    pub(crate) fn check_pair(&self, from: Cell, to: Cell) -> Result<(), Refusal> {
        let index = |cell| self.board.index(cell).ok_or(Refusal::OffBoard(cell));
        let label = |cell, index: usize| match self.board.codes[index] {
            EMPTY => Err(Refusal::Empty(cell)),
            WALL => Err(Refusal::Wall(cell)),
            label => Ok(label as usize),
        };
        let indices = (index(from)?, index(to)?);
        if from == to {
            return Err(Refusal::SameCell(from));
        }
        let (one, other) = (label(from, indices.0)?, label(to, indices.1)?);
        if self.classes[one] != self.classes[other] {
            let labels = &self.board.labels;
            return Err(Refusal::DifferentTiles(labels[one].to_string(), labels[other].to_string()));
        }
        self.rules.objection(from, to).map_or(Ok(()), |filter| Err(Refusal::Forbidden(filter.name.clone())))
    }

    /// Says which tile there is an odd number of, if any.
    pub(crate) fn odd_tiles(&self) -> Option<Message> {
        self.setup().odd_class().map(|class| wording::odd(&class))
    }

    /// The labels that each of `moves` would remove, without a copy of the board for each.
    pub(crate) fn labels_removed(&self, moves: &[Move]) -> Vec<[&str; 2]> {
        let label = |cell| if let Square::Tile(label) = self.board.square(cell) { label } else { "" };
        self.setup().origins(moves).into_iter().map(|cells| cells.map(label)).collect()
    }

    pub(crate) fn setup(&self) -> Setup<'_> {
        Setup { board: &self.board, rules: &self.rules, classes: &self.classes, played: &self.played }
    }

    fn apply(&mut self, step: Move) {
        let after = after_removal(&self.board, &self.rules, step.ends());
        let before = self.board.codes.iter().copied().enumerate();
        self.overwritten.push(before.filter(|&(index, code)| after.codes[index] != code).collect());
        self.played.push(step);
        self.board = after;
    }

    /// The best path if the checks are left aside.
    fn unchecked_path(&self, from: Cell, to: Cell) -> Result<Move, Refusal> {
        self.check_pair(from, to)?;
        self.setup().shortest_path(from, to).map_err(|fewest_turns| match fewest_turns {
            Some(needed) => {
                Refusal::TooManyTurns { needed: needed as usize, allowed: self.rules.turn_limit() as usize }
            }
            None => Refusal::NoPath,
        })
    }

    /// Whether the path is one of those that the checks choose from. Its ends must be on the board.
    fn is_legal_path(&self, step: &Move) -> bool {
        let (path, margin) = (step.path(), self.rules.margin as i32);
        let is_within = |at: i32, length: usize| (-margin..length as i32 + margin).contains(&at);
        let is_free = |&cell: &Cell| {
            is_within(cell.row, self.board.rows())
                && is_within(cell.column, self.board.columns())
                && self.board.square(cell) == Square::Empty
        };
        path.windows(2).all(|cells| are_beside(cells[0], cells[1]))
            && path[1..path.len() - 1].iter().all(is_free)
            && path.iter().all_unique()
            && step.turns() <= self.rules.turn_limit() as usize
    }

    fn announce(&self, ruling: Ruling) -> Result<Move, Refusal> {
        match ruling {
            Ruling::Accepted(step) => Ok(step),
            Ruling::Rejected(objection) => Err(self.forbidden(objection)),
            Ruling::Undecided => Err(Refusal::Undecided),
        }
    }

    fn forbidden(&self, objection: Objection) -> Refusal {
        Refusal::Forbidden(self.rules.checks[objection.check].name())
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("board", &self.board).finish_non_exhaustive()
    }
}

impl Move {
    /// The move along these cells, from one tile to the other. It fails unless there are at least two, each beside
    /// the next. Whether the move is legal is for a game or `verify` to say.
    pub fn from_path(path: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        let path: Vec<Cell> = path.into_iter().collect();
        if path.len() < 2 {
            return Err(wording::path_too_short());
        }
        match path.windows(2).find(|cells| !are_beside(cells[0], cells[1])) {
            Some(jump) => Err(wording::path_jumps(jump[0], jump[1])),
            None => Ok(Self::new(path)),
        }
    }
}

fn are_beside(one: Cell, other: Cell) -> bool {
    let apart = (one.row.abs_diff(other.row), one.column.abs_diff(other.column));
    one.layer == other.layer && matches!(apart, (0, 1) | (1, 0))
}
