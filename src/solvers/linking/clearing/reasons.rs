//! When a board cannot be cleared, the answer says why.
//!
//! A game treats a board with no move left differently from one that is lost but can still be played, since it
//! reshuffles the first. So every reason also says whether any move is left.

use super::tableau::Tableau;
use super::{OddClass, Setup, linked_moves};
use crate::solvers::linking::meter::{Halt, Meter};
use crate::solvers::linking::paths::PathFinder;
use crate::solvers::linking::referee::{Referee, Ruling};
use crate::solvers::linking::tuning::WORK_FOR_PATHS_PER_RUN;
use crate::{Cell, Message, SearchOptions};

pub(crate) struct Hopeless {
    pub loss: Loss,
    pub moves_left: MovesLeft,
    /// The names of the rules that forbade a move on the way.
    pub rules: Vec<Message>,
}

/// What stands in the way of clearing a board.
pub(crate) enum Loss {
    OddClass(OddClass),
    NoMove,
    /// A group of this many equal tiles, around the one in this cell, can pair only among themselves.
    OddGroup(usize, Cell),
    /// This many tiles stay even in the relaxation.
    Locked(usize),
    /// A complete search found nothing.
    Exhausted,
    /// The board could be cleared but for the checks.
    Rejected,
}

pub(crate) enum MovesLeft {
    Some,
    None,
    /// The checks accept no path that was tried, and there are too many to try for the sake of a sentence.
    Perhaps,
}

impl Hopeless {
    pub(super) fn new(
        setup: Setup<'_>,
        options: &SearchOptions,
        loss: Loss,
        rules: Vec<Message>,
    ) -> Result<Self, Halt> {
        let moves_left = if matches!(loss, Loss::NoMove) { MovesLeft::None } else { moves_left(setup, options)? };
        Ok(Self { loss, moves_left, rules })
    }
}

fn moves_left(setup: Setup<'_>, options: &SearchOptions) -> Result<MovesLeft, Halt> {
    let (mut tableau, mut meter) = (Tableau::new(setup, Meter::new(options)), Meter::new(options));
    let (referee, mut left) = (Referee::new(setup), MovesLeft::None);
    let mut finder = PathFinder::new(&tableau.field);
    for tile in tableau.present_tiles() {
        for shortest in linked_moves(&mut tableau, &mut finder, setup.rules, tile)? {
            match referee.best_either_way(shortest, &mut meter, WORK_FOR_PATHS_PER_RUN)? {
                Ruling::Accepted(_) => return Ok(MovesLeft::Some),
                Ruling::Undecided => left = MovesLeft::Perhaps,
                Ruling::Rejected(_) => {}
            }
        }
    }
    Ok(left)
}
