//! A setup is a position of a linking game. This file has the questions about single moves that can be put to it.
//!
//! A path is found in two stages. A fast search gives the shortest one that the turn limit allows, and the referee then
//! looks for the best that the rules' own checks accept, which nearly always is the same one. The questions about
//! whole games are in `clearing`.

use super::meter::Meter;
use super::paths::{Field, PathFinder};
use super::referee::Referee;
use super::tuning::WORK_FOR_ONE_PATH;
use super::{Board, Matching, Move, Objection, Rules, Ruling, clearing};
use crate::base::search::Stopped;
use crate::{Cell, SearchOptions};

/// What a search starts from.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub board: &'a Board,
    pub rules: &'a Rules,
    pub matching: &'a Matching,
    /// The moves that led here, which a check of the whole game also sees.
    pub played: &'a [Move],
}

impl Setup<'_> {
    /// The best path if the checks are left aside. If there is none, it gives the fewest turns that any path needs.
    pub fn shortest_path(self, from: Cell, to: Cell) -> Result<Move, Option<u32>> {
        let field = Field::for_search(self.board, self.rules);
        let (from, to, limit) = (field.spot(from), field.spot(to), self.rules.turn_limit());
        let mut finder = PathFinder::new(&field);
        match finder.fewest_turns(&field, from, to) {
            Some(needed) if needed <= limit => finder.search(&field, from, to, limit).ok_or(None),
            needed => Err(needed),
        }
    }

    /// Puts this very move to the checks.
    pub fn judge(self, step: &Move) -> Result<(), Objection> {
        Referee::new(self).judge(step)
    }

    /// The best path with the ends of `shortest` that the checks accept. It gives up after a fixed effort.
    pub fn accepted_path_if_quick(self, shortest: Move) -> Ruling {
        let options = SearchOptions::new();
        Referee::new(self).best(shortest, &mut Meter::new(&options), WORK_FOR_ONE_PATH).unwrap_or(Ruling::Undecided)
    }

    /// The same, however long it takes.
    pub fn accepted_path(self, shortest: Move, options: &SearchOptions) -> Result<Ruling, Stopped> {
        Referee::new(self).best(shortest, &mut Meter::new(options), u64::MAX).map_err(|_| Stopped::AsAsked)
    }

    /// The same, but starting from the other tile if the checks reject every path from the first.
    pub fn accepted_path_either_way(self, shortest: Move, options: &SearchOptions) -> Result<Ruling, Stopped> {
        Referee::new(self).settle_either_way(shortest, &mut Meter::new(options)).map_err(|_| Stopped::AsAsked)
    }

    /// Every pair that can be removed now, once each, in reading order.
    pub fn moves(self, options: &SearchOptions) -> Result<Vec<Move>, Stopped> {
        let (referee, mut meter) = (Referee::new(self), Meter::new(options));
        let mut moves = Vec::new();
        for shortest in clearing::unchecked_moves(self, options).map_err(|_| Stopped::AsAsked)? {
            if let Ruling::Accepted(step) =
                referee.settle_either_way(shortest, &mut meter).map_err(|_| Stopped::AsAsked)?
            {
                moves.push(step);
            }
        }
        Ok(moves)
    }
}
