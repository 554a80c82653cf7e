//! Proving the best value of an objective.
//!
//! Each solution raises the bar for the next. While solutions come easily the bar leaps, twice as far each time, so a
//! score of a million takes a few dozen searches. A leap has a small budget; only a step of 1 is searched to its end.
//! In turn with that, [`Cores`] bring the ceiling down, which proves what a count of the whole board never could.

use std::sync::Arc;

use super::packings::Narrowing;
use super::session::Session;
use super::tuning::{LEAP_WORK, TURNS_TO_DOUBLE};
use crate::base::search::Stopped;
use crate::compile::logic::Selectors;
use crate::language::ConstraintPuzzle;
use crate::model::logic::Objective;
use crate::solvers::cdcl::{Constraints, Cores, Lit, SatResult};
use crate::solvers::{Outcome, Portfolio, Turn};
use crate::{Error, Solution};

/// The optimum lies from `score` to `ceiling`.
struct Climb {
    score: i64,
    ceiling: i64,
    /// How far above the score the next bar is.
    leap: i64,
    /// The latest bar, and the literal that demands it.
    bar: Option<(i64, Lit)>,
}

/// The two strategies, which do equal work.
enum Approach {
    /// Better and better solutions.
    FromBelow,
    /// Cores, which lower the ceiling.
    FromAbove,
}

impl Session {
    /// Leaves only the best solutions in the solver, if there is an objective. `best` always has the best so far.
    pub fn keep_only_best(&mut self, best: &mut Option<Solution>) -> Result<(), Error> {
        let Some(objective) = self.puzzle.logic.objective.clone() else { return Ok(()) };
        if let Some(origin) = &self.puzzle.origin {
            return self.keep_only_best_of(&origin.puzzle.clone(), &objective);
        }
        let outcome = self.optimise(&objective, best);
        self.tell_best(1.0);
        self.best = None;
        self.optimum = best.as_ref().and_then(|best| best.objective);
        outcome
    }

    /// A position does not lower the bar: its solutions are best ones of the whole puzzle.
    fn keep_only_best_of(&mut self, whole: &Arc<ConstraintPuzzle>, objective: &Objective) -> Result<(), Error> {
        let mut best = None;
        Self::new(whole, Selectors::None, &self.options)?.keep_only_best(&mut best)?;
        self.optimum = best.and_then(|best| best.objective);
        let score = self.optimum.map(|value| objective.score(value));
        let is_best = score.map(|score| self.encoding.score_reaches(score, &self.options)).transpose()?;
        self.encoding.solver().add_clause(is_best.as_slice());
        Ok(())
    }

    fn optimise(&mut self, objective: &Objective, best: &mut Option<Solution>) -> Result<(), Error> {
        let softs = self.encoding.soft_literals(&self.options)?;
        let prices = softs.as_ref().map_or(&[][..], |softs| &softs.prices);
        let mut narrowing = Narrowing::new(self);
        self.be_hopeful(prices);
        if !narrowing.find(self, &[])? {
            self.encoding.solver().add_clause(&[]);
            return Ok(());
        }
        let bounds = self.puzzle.logic.terms.bounds(objective.value);
        let ceiling = objective.score(bounds.low).max(objective.score(bounds.high));
        let mut climb = Climb { score: self.take_solution(objective, best)?, ceiling, leap: 1, bar: None };
        let mut cores = softs.as_ref().map(|softs| (Cores::new(self.encoding.solver(), prices), softs.top_score));
        let mut portfolio = Portfolio::led_by(Approach::FromBelow, 1);
        if cores.as_ref().is_some_and(|(cores, _)| !cores.is_spent()) {
            portfolio.join(Approach::FromAbove, 1.0, 0);
        }
        while climb.score < climb.ceiling {
            // Turns grow with the work so far, and the bounds are compared after each.
            let budget = LEAP_WORK.max(portfolio.work() / TURNS_TO_DOUBLE);
            let _ = portfolio.advance(1, |approach, _| {
                let before = self.encoding.work();
                let (has_solution, is_spent) = match (approach, &mut cores) {
                    (Approach::FromAbove, Some((cores, top_score))) => {
                        let has_solution = self.lower_ceiling(cores, budget)?;
                        climb.ceiling = climb.ceiling.min(*top_score - cores.bound());
                        (has_solution, cores.is_spent())
                    }
                    _ => (self.climb(&mut climb, &mut narrowing, prices, budget)?, false),
                };
                if has_solution {
                    climb.score = self.take_solution(objective, best)?;
                }
                let outcome: Outcome = if is_spent { Outcome::GaveUp } else { Outcome::Paused };
                Ok::<_, Error>(Turn { outcome, work: (self.encoding.work() - before).max(1) })
            })?;
        }
        let is_best = self.encoding.score_reaches(climb.score, &self.options)?;
        self.encoding.solver().add_clause(&[is_best]);
        cores.inspect(|(cores, top_score)| cores.harden(self.encoding.solver(), top_score - climb.score));
        Ok(())
    }

    /// Has the solver try first what is good for the score.
    fn be_hopeful(&mut self, prices: &[(Lit, i64)]) {
        prices.iter().for_each(|&(soft, _)| self.encoding.solver().prefer(soft));
    }

    /// Returns whether the solver has a solution.
    fn lower_ceiling(&mut self, cores: &mut Cores, budget: u64) -> Result<bool, Stopped> {
        let limit = self.encoding.work() + budget;
        while self.encoding.work() < limit && !cores.is_spent() {
            self.tell_best(0.0);
            self.options.poll()?;
            if cores.advance(self.encoding.solver(), LEAP_WORK) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Looks for a solution that clears the next bar. Returns whether the solver has one.
    fn climb(
        &mut self,
        climb: &mut Climb,
        narrowing: &mut Narrowing,
        prices: &[(Lit, i64)],
        budget: u64,
    ) -> Result<bool, Error> {
        let rise = climb.leap.min(climb.ceiling - climb.score);
        let bar = climb.score + rise;
        let reaches = match climb.bar {
            Some((same, reaches)) if same == bar => reaches,
            _ => self.encoding.score_reaches(bar, &self.options)?,
        };
        climb.bar = Some((bar, reaches));
        self.be_hopeful(prices);
        let outcome = if rise == 1 {
            narrowing.find_within(self, &[reaches], budget)?
        } else {
            self.solve(&[reaches], LEAP_WORK)?
        };
        climb.leap = if outcome == SatResult::Satisfiable { rise.saturating_mul(2) } else { (rise / 4).max(1) };
        if outcome == SatResult::Unsatisfiable {
            climb.ceiling = bar - 1;
        }
        Ok(outcome == SatResult::Satisfiable)
    }

    /// Keeps the solution just found if it is the best so far, tells the listener, and returns the best score.
    fn take_solution(&mut self, objective: &Objective, best: &mut Option<Solution>) -> Result<i64, Error> {
        let value_of = |solution: &Solution| solution.objective.expect("every variable has a value");
        let found = self.checked_solution()?;
        best.take_if(|known| objective.score(value_of(known)) < objective.score(value_of(&found)));
        let value = value_of(best.get_or_insert(found));
        self.best = Some(value);
        self.tell_best(0.0);
        Ok(objective.score(value))
    }
}
