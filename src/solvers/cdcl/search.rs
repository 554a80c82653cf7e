//! The main loop propagates, learns a clause if that meets a conflict, and otherwise decides one more variable. It ends
//! when every variable has a value, or when a conflict depends on no decision.
//!
//! Assumptions are the first decisions, one to a level (Eén and Sörensson, 2003), so all that is learnt holds without
//! them. A solve keeps the levels that it shares with the one before; that is also how a paused solve goes on.

use super::literal::Lit;
use super::restarts::Mode;
use super::solver::Solver;
use super::trail::Broken;
use super::tuning::cost;

#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SatResult {
    /// [`Solver::is_true`] reads the solution.
    Satisfiable,
    /// [`Solver::core`] names the assumptions that are to blame.
    Unsatisfiable,
    /// The budget ran out. With the same assumptions, the next solve goes on as if there had been no pause.
    Paused,
}

impl Solver {
    /// Looks for a solution in which the assumptions are true. `budget` is more work, in about nanoseconds; it is
    /// overrun by at most one round of propagation and learning, and any budget makes progress.
    pub fn solve(&mut self, assumptions: &[Lit], budget: u64) -> SatResult {
        let limit = self.statistics.work.saturating_add(budget);
        self.assume(assumptions);
        while !self.is_refuted && self.failed.is_none() {
            if let Err(broken) = self.propagate() {
                self.learn_from(broken);
            } else if self.trail.level() < assumptions.len() {
                self.take_next_assumption();
            } else if !self.decide() {
                match self.propagators.check(&mut self.trail, &mut self.statistics.work) {
                    Ok(()) => return SatResult::Satisfiable,
                    Err(broken) => self.learn_from(broken),
                }
            }
            if self.statistics.work >= limit && !self.is_refuted && self.failed.is_none() {
                return SatResult::Paused;
            }
        }
        SatResult::Unsatisfiable
    }

    /// The facts, the assumptions, and all that propagation finds from them with no guess, in the order found.
    /// `None` if they conflict, and then there is a [`Self::core`]. Learnt clauses take part, so use a solver that has
    /// not searched to see what the constraints give by themselves.
    pub fn consequences(&mut self, assumptions: &[Lit]) -> Option<&[Lit]> {
        self.assume(assumptions);
        self.backtrack(assumptions.len());
        while !self.is_refuted && self.failed.is_none() {
            if let Err(broken) = self.propagate() {
                self.learn_from(broken);
            } else if self.trail.level() < assumptions.len() {
                self.take_next_assumption();
            } else {
                return Some(&self.trail.lits);
            }
        }
        None
    }

    /// Just after a failure: some of the assumptions, in their order, that have no solution together. It need not be
    /// the smallest such set. If it is empty, there is no solution at all.
    pub fn core(&mut self) -> Vec<Lit> {
        let Some(failed) = self.failed else { return Vec::new() };
        let mut core = self.assumptions_behind(!failed);
        core.push(failed);
        core
    }

    fn assume(&mut self, assumptions: &[Lit]) {
        self.failed = None;
        self.order.admit_new_variables();
        #[cfg(test)]
        self.copy_for_rechecking();
        if self.assumptions != assumptions {
            let levels = self.trail.levels.iter().zip(assumptions);
            self.backtrack(levels.take_while(|&(level, &assumption)| level.decision == assumption).count());
            self.statistics.work += cost::SCAN * assumptions.len() as u64;
            assumptions.clone_into(&mut self.assumptions);
            self.phases.forget_target_length();
        }
    }

    fn take_next_assumption(&mut self) {
        let assumption = self.assumptions[self.trail.level()];
        self.statistics.work += cost::ASSIGN;
        if self.trail.is_false(assumption) { self.failed = Some(assumption) } else { self.trail.decide(assumption) }
    }

    /// Returns false if nothing is left to decide.
    fn decide(&mut self) -> bool {
        if self.trail.lits.len() == self.trail.variable_count() {
            return false;
        }
        if self.restarts.take_due(self.statistics.work) {
            self.backtrack(self.assumptions.len());
            if self.restarts.mode == Mode::Focused {
                self.phases.forget_target_length();
            }
        }
        self.order.set_mode(self.restarts.mode);
        self.reduce_if_due();
        let var = self.order.next(&self.trail, &mut self.statistics.work);
        self.statistics.decisions += 1;
        self.propagators.guesses += 1;
        self.statistics.work += cost::DECISION;
        self.trail.decide(self.phases.choose(var, self.restarts.mode));
        true
    }

    /// Runs the constraints to a fixpoint, always the cheapest kind that has news.
    pub(super) fn propagate(&mut self) -> Result<(), Broken> {
        let Self { trail, statistics, .. } = self;
        let work = &mut statistics.work;
        loop {
            while let Some(&lit) = trail.lits.get(self.propagated) {
                self.propagated += 1;
                *work += cost::ASSIGN;
                self.choices.propagate(lit, trail, work)?;
                self.exclusions.propagate(lit, trail, work)?;
                self.clauses.propagate(!lit, trail, work)?;
            }
            self.sums.propagate(trail, work)?;
            if self.propagated == trail.lits.len() {
                self.propagators.propagate(trail, work)?;
            }
            if self.propagated == trail.lits.len() {
                return Ok(());
            }
        }
    }

    /// Takes back every level above this one.
    pub(super) fn backtrack(&mut self, level: usize) {
        if level >= self.trail.level() {
            return;
        }
        self.failed = None;
        let kept = self.trail.end_of(level);
        #[cfg(test)]
        self.recheck_reasons_from(kept);
        self.choices.undo(&self.trail.lits[kept..self.propagated]);
        self.sums.undo(&self.trail, kept);
        self.propagators.undo(&self.trail, kept);
        self.phases.save(&self.trail.lits[kept..]);
        self.order.release(&self.trail.lits[kept..]);
        self.trail.undo_above(level);
        self.propagated = kept;
    }
}
