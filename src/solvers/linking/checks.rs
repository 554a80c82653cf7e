//! Every rule has plain checks of a move and of a whole game. This is how the searches see them.
//!
//! A check is a black box, but a [`Move`] notes how much of it was read. A check that rejects a move without reading
//! its path would reject every other path between the same tiles, so those need not be tried.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Board, Move, Rules};
use crate::{Error, Message};

/// The plain checks of one rule. Their answers depend on their arguments alone.
pub(crate) trait Check: Send + Sync {
    /// What a refusal calls the rule.
    fn name(&self) -> Message;

    /// The error that it has run into, if it is written in a file and has a mistake. Its answers then mean nothing.
    fn fault(&self) -> Option<Error> {
        None
    }

    /// `board` is as it stands before the move.
    fn accepts_move(&self, board: &Board, step: &Move) -> bool;

    /// `board` is what the moves leave.
    fn accepts_end(&self, board: &Board, moves: &[Move]) -> bool;
}

/// How much of a move a check has read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reading {
    Nothing,
    /// Where it starts and where it ends.
    Ends,
    Path,
}

/// Where a move notes what is read of it. The searches consult this only on moves that no other thread can see.
#[derive(Default)]
pub(super) struct ReadMarks {
    ends: AtomicBool,
    path: AtomicBool,
}

impl ReadMarks {
    pub fn note_ends(&self) {
        self.ends.store(true, Relaxed);
    }

    pub fn note_path(&self) {
        self.path.store(true, Relaxed);
    }

    fn clear(&self) {
        self.ends.store(false, Relaxed);
        self.path.store(false, Relaxed);
    }

    fn reading(&self) -> Reading {
        match (self.path.load(Relaxed), self.ends.load(Relaxed)) {
            (true, _) => Reading::Path,
            (false, true) => Reading::Ends,
            (false, false) => Reading::Nothing,
        }
    }
}

/// A check's rejection of one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Objection {
    /// An index into [`Rules::checks`].
    pub check: usize,
    pub read: Reading,
}

/// A check's rejection of a whole game.
pub(super) struct EndObjection {
    pub check: usize,
    /// How much the check read of each move.
    pub read: Vec<Reading>,
}

/// Of several objections this gives the one that read least, since it rules out the most.
pub(super) fn judge_move(rules: &Rules, board: &Board, step: &Move) -> Result<(), Objection> {
    let objections = rules.checks.iter().enumerate().filter_map(|(check, rule)| {
        step.marks.clear();
        (!rule.accepts_move(board, step)).then(|| Objection { check, read: step.marks.reading() })
    });
    objections.min_by_key(|objection| objection.read).map_or(Ok(()), Err)
}

/// Of several objections this gives the one that read least of the latest moves.
pub(super) fn judge_end(rules: &Rules, board: &Board, moves: &[Move]) -> Result<(), EndObjection> {
    let objections = rules.checks.iter().enumerate().filter_map(|(check, rule)| {
        moves.iter().for_each(|step| step.marks.clear());
        let read = || moves.iter().map(|step| step.marks.reading()).collect();
        (!rule.accepts_end(board, moves)).then(|| EndObjection { check, read: read() })
    });
    objections.min_by(|one, other| one.read.iter().rev().cmp(other.read.iter().rev())).map_or(Ok(()), Err)
}
