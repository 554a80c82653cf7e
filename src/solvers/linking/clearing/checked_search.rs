//! This is the complete search under the checks, for when they reject the game that the fast searches found.
//!
//! It is depth first and takes nothing for granted: a removal may forbid later moves, and the order of the moves and
//! their paths may matter. It saves work only by what a check of the whole game has read. The search goes straight
//! back to the last move that was read, tries another path for a move only if its path was read, and remembers a
//! position as lost only if no move that led to it was read.
//!
//! Runs follow Luby's sequence, which bounds both their dead ends and their effort on any one pair. A run that had
//! to pass over a pair can still find a game, but proves nothing.

use std::collections::BTreeSet;

use super::backtracking::Moves;
use super::checked_game::CheckedGame;
use super::dead_ends::DeadEnds;
use super::tableau::Pair;
use crate::base::random::Random;
use crate::solvers::linking::Move;
use crate::solvers::linking::checks::{EndObjection, Reading};
use crate::solvers::linking::meter::Halt;
use crate::solvers::linking::paths::EveryPath;
use crate::solvers::linking::referee::Ruling;
use crate::solvers::linking::tuning::{DEAD_ENDS_PER_RUN, WORK_FOR_PATHS_PER_RUN, WORK_TO_CHECK_A_MOVE};
use crate::solvers::luby::luby;

/// Which tile's moves are tried first in each position.
pub(super) enum Order<'a> {
    Random(&'a mut Random),
    /// If all tiles are equal this works through the board in reading order, and so strands none on the way.
    ByNumber,
}

/// Clears `game`, or proves that it is lost and gives the checks that had a part in that.
pub(super) fn search(
    game: &mut CheckedGame<'_>,
    mut order: Order<'_>,
    most_bytes: usize,
) -> Result<Option<BTreeSet<usize>>, Halt> {
    let (mut dead_ends, mut objectors, mut runs) = (DeadEnds::new(most_bytes), BTreeSet::new(), 1);
    loop {
        game.rewind(0);
        let mut run = Run {
            game,
            dead_ends: &mut dead_ends,
            objectors: &mut objectors,
            levels: Vec::new(),
            effort: luby(runs) * WORK_FOR_PATHS_PER_RUN,
            is_thorough: true,
        };
        match (run.play(&mut order, luby(runs) * DEAD_ENDS_PER_RUN)?, run.is_thorough) {
            (RunEnd::Cleared, _) => return Ok(None),
            (RunEnd::Refuted, _) | (RunEnd::Exhausted, true) => return Ok(Some(objectors)),
            (RunEnd::OutOfPatience, true) => {}
            (RunEnd::Exhausted | RunEnd::OutOfPatience, false) => dead_ends = DeadEnds::new(most_bytes),
        }
        runs += 1;
    }
}

enum RunEnd {
    Cleared,
    /// A check rejected the game without reading any of the search's moves, so it would reject every other.
    Refuted,
    Exhausted,
    OutOfPatience,
}

struct Run<'r, 'a> {
    game: &'r mut CheckedGame<'a>,
    dead_ends: &'r mut DeadEnds,
    objectors: &'r mut BTreeSet<usize>,
    /// One for each position on the way to the present one.
    levels: Vec<Level>,
    /// The work that the paths from one tile to another may take.
    effort: u64,
    /// Whether that was always enough.
    is_thorough: bool,
}

struct Level {
    pairs: Moves,
    /// The move that is being tried.
    attempt: Option<Attempt>,
    /// The depth of the first move that was read by any objection to a game through this position.
    first_read: usize,
}

struct Attempt {
    pair: Pair,
    /// The best path in this direction if the checks are left aside.
    shortest: Move,
    /// The best one that they accept, which is tried first.
    best: Move,
    is_reversed: bool,
    /// The rest, once they are needed, and the effort that is left for them.
    others: Option<(Box<EveryPath>, u64)>,
    /// The most that an objection has read of the present path.
    read: Reading,
}

impl Run<'_, '_> {
    fn play(&mut self, order: &mut Order<'_>, mut patience: u64) -> Result<RunEnd, Halt> {
        loop {
            if self.game.tableau.remaining() == 0 {
                let Err(objection) = self.game.judge_end() else { return Ok(RunEnd::Cleared) };
                if !self.go_back_to_cause(&objection) {
                    return Ok(RunEnd::Refuted);
                }
                patience = patience.saturating_sub(1);
            } else if self.dead_ends.contains(self.game.key()) {
                self.game.rewind(self.game.depth() - 1);
            } else {
                let pairs = match order {
                    Order::Random(random) => Moves::new(&self.game.tableau, random),
                    Order::ByNumber => Moves::starting_at(0, &self.game.tableau),
                };
                self.levels.push(Level { pairs, attempt: None, first_read: usize::MAX });
            }
            while !self.play_next_move()? {
                if !self.leave_dead_end() {
                    return Ok(RunEnd::Exhausted);
                }
                patience = patience.saturating_sub(1);
            }
            if patience == 0 {
                return Ok(RunEnd::OutOfPatience);
            }
        }
    }

    /// Takes back the last move that the objection read, and all after it. Says whether there was one.
    fn go_back_to_cause(&mut self, objection: &EndObjection) -> bool {
        self.objectors.insert(objection.check);
        let was_read = |&read: &Reading| read != Reading::Nothing;
        let (first, last) = (objection.read.iter().position(was_read), objection.read.iter().rposition(was_read));
        let (Some(first), Some(last)) = (first, last) else { return false };
        self.levels.truncate(last + 1);
        self.game.rewind(last);
        for (level, &read) in self.levels.iter_mut().zip(&objection.read) {
            level.first_read = level.first_read.min(first);
            if let Some(attempt) = &mut level.attempt {
                attempt.read = attempt.read.max(read);
            }
        }
        true
    }

    /// Gives up the present position, whose every move has failed. Says whether there is one to go back to.
    fn leave_dead_end(&mut self) -> bool {
        let depth = self.game.depth();
        let Some(level) = self.levels.pop().filter(|_| depth > 0) else { return false };
        if level.first_read >= depth {
            self.dead_ends.insert(self.game.key());
        }
        self.game.rewind(depth - 1);
        true
    }

    /// Plays the next move of the present position that is worth trying, and says whether there was one.
    fn play_next_move(&mut self) -> Result<bool, Halt> {
        let depth = self.game.depth();
        let mut next = match self.levels[depth].attempt.take() {
            Some(failed) => self.vary(failed)?,
            None => None,
        };
        while next.is_none()
            && let Some(pair) = self.levels[depth].pairs.next(&mut self.game.tableau)?
        {
            if let Some(shortest) = self.game.shortest(pair) {
                next = self.begin(pair, shortest, false)?;
            }
        }
        let Some((attempt, step)) = next else { return Ok(false) };
        self.game.play(attempt.pair, step);
        self.levels[depth].attempt = Some(attempt);
        Ok(true)
    }

    /// The first way to remove a pair: in the direction of `shortest` or, failing that, against it.
    fn begin(&mut self, pair: Pair, shortest: Move, is_reversed: bool) -> Result<Option<(Attempt, Move)>, Halt> {
        let (referee, meter) = self.game.referee();
        match referee.best(shortest.clone(), meter, self.effort)? {
            Ruling::Accepted(step) => {
                let (best, read) = (step.clone(), Reading::Nothing);
                return Ok(Some((Attempt { pair, shortest, best, is_reversed, others: None, read }, step)));
            }
            Ruling::Rejected(objection) => _ = self.objectors.insert(objection.check),
            Ruling::Undecided => self.is_thorough = false,
        }
        if is_reversed { Ok(None) } else { self.begin(pair, shortest.reversed(), true) }
    }

    /// Another way to remove the same pair, if it can differ in something that an objection has read.
    fn vary(&mut self, mut failed: Attempt) -> Result<Option<(Attempt, Move)>, Halt> {
        if failed.read == Reading::Path
            && let Some(step) = self.other_path(&mut failed)?
        {
            return Ok(Some((Attempt { read: Reading::Nothing, ..failed }, step)));
        }
        if failed.read == Reading::Nothing || failed.is_reversed {
            return Ok(None);
        }
        self.begin(failed.pair, failed.shortest.reversed(), true)
    }

    /// The next path in the attempt's direction that the checks accept.
    fn other_path(&mut self, attempt: &mut Attempt) -> Result<Option<Move>, Halt> {
        let Attempt { shortest, best, others, .. } = attempt;
        let (paths, effort_left) =
            others.get_or_insert_with(|| (Box::new(self.game.every_path(shortest)), self.effort));
        let (referee, meter) = self.game.referee();
        let spent_before = meter.spent;
        let found = meter.within(*effort_left, |meter| {
            while let Some(step) = paths.next(meter)? {
                meter.spent += WORK_TO_CHECK_A_MOVE as u64;
                if step != *best && referee.judge(&step).is_ok() {
                    return Ok(Some(step));
                }
            }
            Ok(None)
        })?;
        *effort_left = effort_left.saturating_sub(meter.spent - spent_before);
        self.is_thorough &= found.is_some();
        Ok(found.flatten())
    }
}
