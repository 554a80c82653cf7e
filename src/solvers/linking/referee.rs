//! The referee finds the best path between two tiles that the rules' own checks accept.
//!
//! It tries the shortest path first. If a check rejects that without reading the path, no other can do better.
//! Otherwise it goes through `every_path`, of which there may be very many, so the caller says how much effort that is
//! worth.

use super::checks::{Objection, Reading, judge_end, judge_move};
use super::meter::{Halt, Meter};
use super::paths::EveryPath;
use super::tuning::{WORK_FOR_PATHS_PER_RUN, WORK_TO_CHECK_A_MOVE};
use super::{Board, Goal, Move, Rules, Setup, after_removal};

/// What came of looking for a path that the checks accept.
pub(crate) enum Ruling {
    /// The best such path or, if the effort ran out, the best that was found.
    Accepted(Move),
    /// It is proved that there is none.
    Rejected(Objection),
    /// The effort ran out before one was found.
    Undecided,
}

/// Applies the checks to the moves of one position.
pub(super) struct Referee<'a> {
    board: &'a Board,
    rules: &'a Rules,
    /// The moves so far, if the next may reach the goal and is then to be judged with them as a whole game.
    before_last: Option<&'a [Move]>,
}

impl<'a> Referee<'a> {
    /// For a player, who may not finish a game in a way that the checks reject.
    pub fn new(setup: Setup<'a>) -> Self {
        let may_end = match setup.rules.goal {
            Goal::Clear => setup.board.tiles().nth(2).is_none(),
            Goal::Link(..) => setup.played.is_empty(),
        };
        Self { board: setup.board, rules: setup.rules, before_last: may_end.then_some(setup.played) }
    }

    /// For a search that judges whole games itself.
    pub fn of_moves_alone(board: &'a Board, rules: &'a Rules) -> Self {
        Self { board, rules, before_last: None }
    }

    pub fn judge(&self, step: &Move) -> Result<(), Objection> {
        judge_move(self.rules, self.board, step)?;
        let reaches_goal = || match self.rules.goal {
            Goal::Clear => true,
            Goal::Link(from, to) => [[from, to], [to, from]].contains(&step.ends()),
        };
        let Some(earlier) = self.before_last.filter(|_| reaches_goal()) else { return Ok(()) };
        let moves: Vec<Move> = earlier.iter().chain([step]).cloned().collect();
        judge_end(self.rules, &after_removal(self.board, self.rules, step.ends()), &moves)
            .map_err(|objection| Objection { check: objection.check, read: objection.read[earlier.len()] })
    }

    /// Looks among the paths that start and end as `shortest` does, which is the best of them if the checks are
    /// left aside. It spends at most `effort` on the others.
    pub fn best(&self, shortest: Move, meter: &mut Meter<'_>, effort: u64) -> Result<Ruling, Halt> {
        meter.spend(WORK_TO_CHECK_A_MOVE)?;
        let mut objection = match self.judge(&shortest) {
            Ok(()) => return Ok(Ruling::Accepted(shortest)),
            Err(objection) if objection.read < Reading::Path => return Ok(Ruling::Rejected(objection)),
            Err(objection) => objection,
        };
        let (mut paths, mut best) = (EveryPath::new(self.board, self.rules, &shortest, meter), None);
        let finished = meter.within(effort, |meter| {
            while objection.read == Reading::Path
                && let Some(step) = paths.next(meter)?
            {
                meter.spent += WORK_TO_CHECK_A_MOVE as u64;
                match self.judge(&step) {
                    Ok(()) => paths.only_better_than(best.insert(step)),
                    Err(wider) if wider.read < Reading::Path => objection = wider,
                    Err(_) => {}
                }
            }
            Ok(())
        })?;
        Ok(match (best, finished) {
            (Some(step), _) => Ruling::Accepted(step),
            (None, Some(())) => Ruling::Rejected(objection),
            (None, None) => Ruling::Undecided,
        })
    }

    /// The same, but if no such path is found it tries those that start from the other tile.
    pub fn best_either_way(&self, shortest: Move, meter: &mut Meter<'_>, effort: u64) -> Result<Ruling, Halt> {
        if self.judge(&shortest).is_ok() {
            return Ok(Ruling::Accepted(shortest));
        }
        let reversed = shortest.reversed();
        Ok(match self.best(shortest, meter, effort)? {
            Ruling::Accepted(step) => Ruling::Accepted(step),
            first => match self.best(reversed, meter, effort)? {
                Ruling::Rejected(_) => first,
                second => second,
            },
        })
    }

    /// The same with no bound, so that it is never undecided. It doubles its effort as it goes, since one way may
    /// have countless paths that all fail while the other has one that is soon found.
    pub fn settle_either_way(&self, shortest: Move, meter: &mut Meter<'_>) -> Result<Ruling, Halt> {
        if self.judge(&shortest).is_ok() {
            return Ok(Ruling::Accepted(shortest));
        }
        let mut effort = WORK_FOR_PATHS_PER_RUN;
        let found = loop {
            match self.best_either_way(shortest.clone(), meter, effort)? {
                Ruling::Accepted(found) => break found,
                Ruling::Undecided => effort = effort.saturating_mul(2),
                rejected @ Ruling::Rejected(_) => return Ok(rejected),
            }
        };
        // The effort may have run out before a better path in that direction was seen.
        let same_way = if found.ends() == shortest.ends() { shortest } else { shortest.reversed() };
        self.best(same_way, meter, u64::MAX)
    }
}
