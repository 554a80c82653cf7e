//! A linking board in play: moves, undo, hints and fresh deals. The searches behind them are in `solvers::linking`.

mod answers;
mod drawing;
mod wording;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

pub use self::answers::{Refusal, Verdict};

use crate::solvers::linking::{
    Board, Code, Deal, Difficulty, EMPTY, Ends, Matching, Move, Objection, Rules, Ruling, Setup, Square, WALL,
    after_removal,
};
use crate::{Cell, Error, Message, SearchOptions};

/// The marks that a file shows on some tiles, such as those that are locked.
pub(crate) type Badges = BTreeMap<Cell, String>;

/// A linking puzzle's board and rules, and the moves made so far.
#[derive(Clone)]
pub struct Game {
    board: Board,
    rules: Arc<Rules>,
    matching: Arc<Matching>,
    /// Every move so far, including those before a reshuffle.
    played: Vec<Move>,
    /// For each move that can be undone, what each cell that changed held before. Undo copies these back, and so
    /// need not reason about gravity.
    overwritten: Vec<Vec<(usize, Code)>>,
}

impl Game {
    pub(crate) fn new(board: Board, rules: Rules) -> Self {
        let matching = Matching::new(&board, &rules).into();
        Self { board, rules: Arc::new(rules), matching, played: Vec::new(), overwritten: Vec::new() }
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
        self.sound(match self.unchecked_path(from, to) {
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
        self.sound(self.setup().moves(options)?)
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

    /// How many moves [`Self::undo`] can take back.
    pub(crate) fn moves_played(&self) -> usize {
        self.played.len()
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
        self.sound(self.setup().clear(options, usize::MAX)?.map_err(|hopeless| wording::hopeless(&hopeless)))
    }

    /// A move after which the board can still be cleared, or `None` if it is lost or already clear.
    pub fn hint(&self, options: &SearchOptions) -> Result<Option<Move>, Error> {
        self.sound(self.setup().clear(options, 1)?.ok().and_then(|mut first| first.pop()))
    }

    /// Deals the remaining tiles afresh over the same cells, so that the board can be cleared.
    ///
    /// The same board and seed give the same deal, and earlier moves can no longer be undone.
    /// It fails, and changes nothing, if it is stopped or finds no deal that can be won.
    pub fn reshuffle(&mut self, options: &SearchOptions) -> Result<(), Error> {
        self.board = self.deal(options)??.board;
        self.overwritten.clear();
        Ok(())
    }

    /// How hard the board is for a person. It fails only if it is stopped.
    pub fn difficulty(&self, options: &SearchOptions) -> Result<Difficulty, Error> {
        self.sound(self.setup().difficulty(options)?)
    }

    /// The inner error says why no deal was found.
    pub(crate) fn deal(&self, options: &SearchOptions) -> Result<Result<Deal, Error>, Error> {
        self.sound(self.setup().deal(options)?.map_err(|why| wording::no_deal(&why)))
    }

    /// As [`Self::search_path`], but starting at `to` if the rules reject the paths from `from`.
    pub(crate) fn link(&self, from: Cell, to: Cell, options: &SearchOptions) -> Result<Result<Move, Refusal>, Error> {
        // The way back can be better only if some step cannot be taken back.
        let back = self.rules.steps.is_some().then(|| self.unchecked_path(to, from));
        let ways = std::iter::once(self.unchecked_path(from, to)).chain(back);
        let cost =
            |way: &Result<Move, Refusal>| way.as_ref().map(|step| (step.path().len(), step.turns())).map_err(drop);
        self.sound(match ways.min_by_key(cost).expect("there is a way") {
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
            label => Ok(label),
        };
        let indices = (index(from)?, index(to)?);
        if from == to {
            return Err(Refusal::SameCell(from));
        }
        let (one, other) = (label(from, indices.0)?, label(to, indices.1)?);
        let labels = [one, other].map(|label| &*self.board.labels[label as usize]);
        if !self.matching.matches(one, other) {
            return Err(Refusal::DifferentTiles(labels[0].to_owned(), labels[1].to_owned()));
        }
        let objection = self.rules.objection(Ends { cells: [from, to], labels: Some(labels) });
        objection.map_or(Ok(()), |filter| Err(Refusal::Forbidden(self.rules.pair_filters[filter].name.to_string())))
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
        Setup { board: &self.board, rules: &self.rules, matching: &self.matching, played: &self.played }
    }

    /// The move must be legal.
    pub(crate) fn apply(&mut self, step: Move) {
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
        let (path, Self { board, rules, .. }) = (step.path(), self);
        let is_free = |&cell: &Cell| board.is_within(rules.margin, cell) && board.square(cell) == Square::Empty;
        path[1..path.len() - 1].iter().all(is_free)
            && path.windows(2).all(|cells| rules.allows_step(board, cells[0], cells[1]))
            && path.iter().all_unique()
            && step.turns() <= rules.turn_limit() as usize
    }

    /// A mistake in a rule of the file, which came to light only when a move was put to it.
    fn fault(&self) -> Result<(), Error> {
        self.rules.checks.iter().find_map(|check| check.fault()).map_or(Ok(()), Err)
    }

    /// What a search found, unless a rule has failed on the way.
    fn sound<T>(&self, found: T) -> Result<T, Error> {
        self.fault().map(|()| found)
    }

    /// The words of a refusal of this game. Unlike [`Refusal::words`], they have a rule's own words in every language.
    pub fn words_for(&self, refusal: &Refusal) -> Message {
        let mut names = self.rules.checks.iter().map(|check| check.name());
        match refusal {
            Refusal::Forbidden(name) => names.find(|known| known.to_string() == *name).map(wording::forbidden),
            _ => None,
        }
        .unwrap_or_else(|| refusal.words())
    }

    fn announce(&self, ruling: Ruling) -> Result<Move, Refusal> {
        if let Err(fault) = self.fault() {
            return Err(Refusal::Forbidden(fault.message().to_owned()));
        }
        match ruling {
            Ruling::Accepted(step) => Ok(step),
            Ruling::Rejected(objection) => Err(self.forbidden(objection)),
            Ruling::Undecided => Err(Refusal::Undecided),
        }
    }

    fn forbidden(&self, objection: Objection) -> Refusal {
        Refusal::Forbidden(self.rules.checks[objection.check].name().to_string())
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
        let step = Self::by_any_steps(path)?;
        match step.path().windows(2).find(|cells| !are_beside(cells[0], cells[1])) {
            Some(jump) => Err(wording::path_jumps(jump[0], jump[1])),
            None => Ok(step),
        }
    }

    /// The same for a game on another lattice or with steps of its own, where the cells need not share a side.
    pub fn by_any_steps(path: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        let path: Vec<Cell> = path.into_iter().collect();
        if path.len() < 2 { Err(wording::path_too_short()) } else { Ok(Self::new(path)) }
    }
}

fn are_beside(one: Cell, other: Cell) -> bool {
    let apart = (one.row.abs_diff(other.row), one.column.abs_diff(other.column));
    one.layer == other.layer && matches!(apart, (0, 1) | (1, 0))
}
