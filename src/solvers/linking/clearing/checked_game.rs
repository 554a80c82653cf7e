//! The fast searches know tiles only by number, but a rule's check wants the board with its labels and the moves with
//! their paths.
//!
//! A checked game keeps those in step with a tableau, as moves are played and taken back. It is slower, so it is used
//! to replay a game that was found, and for a search only when the checks reject that.

use super::tableau::{Pair, Tableau, Tile, feature_key};
use super::{Setup, route};
use crate::solvers::linking::board::{Code, EMPTY};
use crate::solvers::linking::checks::{EndObjection, judge_end};
use crate::solvers::linking::meter::{Halt, Meter};
use crate::solvers::linking::paths::{EveryPath, PathFinder, Spot};
use crate::solvers::linking::referee::{Referee, Ruling};
use crate::solvers::linking::tuning::{PATHS_BETWEEN_POLLS, WORK_FOR_PATHS_PER_RUN, WORK_TO_CHECK_A_MOVE};
use crate::solvers::linking::{Board, Goal, Move, Rules};

pub(super) struct CheckedGame<'a> {
    pub tableau: Tableau<'a>,
    rules: &'a Rules,
    board: Board,
    /// The moves that were played before the search began, and then its own.
    moves: Vec<Move>,
    /// What each cell that changed held before.
    overwritten: Vec<(usize, Code)>,
    /// The length of `overwritten` before each of the search's moves.
    overwritten_before: Vec<usize>,
    key: u128,
    finder: PathFinder,
}

impl<'a> CheckedGame<'a> {
    /// Starts from the board of `setup`, whatever has been played on `tableau`.
    pub fn new(setup: Setup<'a>, mut tableau: Tableau<'a>) -> Self {
        tableau.rewind(0);
        Self {
            rules: setup.rules,
            board: setup.board.clone(),
            moves: setup.played.to_vec(),
            overwritten: Vec::new(),
            overwritten_before: Vec::new(),
            key: 0,
            finder: PathFinder::new(&tableau.field),
            tableau,
        }
    }

    /// How many moves the search has made.
    pub fn depth(&self) -> usize {
        self.overwritten_before.len()
    }

    /// The moves that the search has made.
    pub fn into_moves(mut self) -> Vec<Move> {
        self.moves.split_off(self.moves.len() - self.depth())
    }

    /// A hash of which label lies where. The tableau's key would not do, since a check can tell alike tiles apart.
    pub fn key(&self) -> u128 {
        self.key
    }

    /// Plays the first `most_moves` of a game that removes these tiles, and says whether the checks allow that.
    pub fn follow(&mut self, removed: &[Tile], most_moves: usize) -> Result<bool, Halt> {
        for &pair in removed.as_chunks().0.iter().take(most_moves) {
            if self.depth().is_multiple_of(PATHS_BETWEEN_POLLS) {
                self.tableau.meter.poll()?;
            }
            let Some(step) = self.accepted(pair)? else { return Ok(false) };
            self.play(pair, step);
        }
        Ok(self.tableau.remaining() > 0 || self.judge_end().is_ok())
    }

    /// A move for a pair that the checks accept, if one is soon found.
    pub fn accepted(&mut self, pair: Pair) -> Result<Option<Move>, Halt> {
        let Some(shortest) = self.shortest(pair) else { return Ok(None) };
        let (referee, meter) = self.referee();
        Ok(match referee.best_either_way(shortest, meter, WORK_FOR_PATHS_PER_RUN)? {
            Ruling::Accepted(step) => Some(step),
            Ruling::Rejected(_) | Ruling::Undecided => None,
        })
    }

    /// The best path for a pair if the checks are left aside, from the end that comes first in reading order.
    pub fn shortest(&mut self, pair: Pair) -> Option<Move> {
        route(&self.tableau, &mut self.finder, self.rules, pair)
    }

    pub fn referee(&mut self) -> (Referee<'_>, &mut Meter<'a>) {
        (Referee::of_moves_alone(&self.board, self.rules), &mut self.tableau.meter)
    }

    pub fn every_path(&mut self, shortest: &Move) -> EveryPath {
        EveryPath::new(&self.board, self.rules, shortest, &mut self.tableau.meter)
    }

    /// Judges a game that has cleared the board. An objection says what was read of the search's own moves.
    pub fn judge_end(&mut self) -> Result<(), EndObjection> {
        // Under another goal, the checks of a whole solution are not about clearing.
        if self.rules.goal != Goal::Clear {
            return Ok(());
        }
        self.tableau.meter.spent += (WORK_TO_CHECK_A_MOVE + self.moves.len()) as u64;
        judge_end(self.rules, &self.board, &self.moves).map_err(|mut objection| {
            objection.read.drain(..self.moves.len() - self.depth());
            objection
        })
    }

    pub fn play(&mut self, pair: Pair, step: Move) {
        self.moves.push(step);
        self.overwritten_before.push(self.overwritten.len());
        self.tableau.play(pair);
        pair.into_iter().for_each(|tile| self.copy_to_board(self.tableau.spot(tile)));
        for slide in 0..self.tableau.last_slides().len() {
            let (tile, from) = self.tableau.last_slides()[slide];
            self.copy_to_board(from);
            self.copy_to_board(self.tableau.spot(tile));
        }
    }

    /// Goes back to when the search had made `depth` moves.
    pub fn rewind(&mut self, depth: usize) {
        let Some(&kept) = self.overwritten_before.get(depth) else { return };
        self.moves.truncate(self.moves.len() - (self.depth() - depth));
        self.overwritten_before.truncate(depth);
        while self.overwritten.len() > kept
            && let Some((index, code)) = self.overwritten.pop()
        {
            self.replace(index, code);
        }
        self.tableau.rewind(2 * depth);
    }

    fn copy_to_board(&mut self, spot: Spot) {
        let Some(index) = self.board.index(self.tableau.field.cell(spot)) else { return };
        let code = self.tableau.tile_at(spot).map_or(EMPTY, |tile| self.tableau.label(tile));
        if self.board.codes[index] != code {
            let before = self.replace(index, code);
            self.overwritten.push((index, before));
        }
    }

    fn replace(&mut self, index: usize, code: Code) -> Code {
        let before = std::mem::replace(&mut self.board.codes[index], code);
        self.key ^= feature_key(index, before) ^ feature_key(index, code);
        before
    }
}
