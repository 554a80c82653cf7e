//! The solutions of a logic puzzle, one at a time.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::packings::ByPacking;
use super::prover::Prover;
use super::session::Session;
use super::strategies::{Found, Strategy};
use super::tuning::{MOST_REMEMBERED, SOLUTIONS_TO_TRUST_THE_TREE, UNIQUENESS_WORK};
use crate::language::ConstraintPuzzle;
use crate::model::logic::Assignment;
use crate::solvers::{Outcome, Portfolio};
use crate::tasks::solve::SolutionSearch;
use crate::{Error, SearchOptions, Solution, Stats};

pub(crate) struct LogicSearch {
    session: Session,
    /// `None` until any objective has been optimised.
    portfolio: Option<Portfolio<Strategy>>,
    /// The solution that proved the optimum. It is given first, and kept until the listing has come to it.
    best: Option<Solution>,
    /// What was given while several strategies took turns, as options and values, so that no other gives it again.
    given: FxHashSet<Vec<i64>>,
    remembered: usize,
    prover: Prover,
}

impl LogicSearch {
    pub fn new(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Result<Self, Error> {
        let session = Session::aided(puzzle, options)?;
        let prover = Prover::new(&session);
        Ok(Self { session, prover, portfolio: None, best: None, given: FxHashSet::default(), remembered: 0 })
    }

    /// Goes on to a solution that has not been given, with about `budget` more work.
    fn advance(&mut self, mut budget: u64) -> Result<Outcome<Found>, Error> {
        while self.prover.has_more() != Some(false) {
            let turn = budget.min(self.prover.patience());
            let outcome = self.list(turn)?;
            self.prover.given += u64::from(outcome.is_solution());
            budget -= turn;
            if budget == 0 || !matches!(outcome, Outcome::Paused) {
                return Ok(outcome);
            }
            self.prover.keep_up(&self.session, turn)?;
        }
        Ok(Outcome::Finished)
    }

    /// The same, by the strategies that list.
    fn list(&mut self, budget: u64) -> Result<Outcome<Found>, Error> {
        let (session, portfolio) =
            (&mut self.session, self.portfolio.as_mut().expect("the first call of `next` starts it"));
        let limit = portfolio.work().saturating_add(budget);
        loop {
            let left = limit.saturating_sub(portfolio.work());
            let outcome = portfolio.advance(left, |strategy, budget| strategy.run(session, budget))?;
            let Outcome::Solution(found) = &outcome else { return Ok(outcome) };
            let is_contested = portfolio.members().len() > 1;
            portfolio.end_needless_trials();
            if is_contested || !self.given.is_empty() {
                let key = key_of(session, found);
                if self.given.contains(&key) {
                    continue;
                }
                if is_contested {
                    self.remembered += size_of_val(&key) + size_of_val(&key[..]);
                    self.given.insert(key);
                }
            }
            let is_found =
                |best: &mut Solution| *best == Solution { objective: best.objective, ..session.encoding.solution() };
            if self.best.take_if(is_found).is_none() {
                return Ok(outcome);
            }
        }
    }

    /// Goes on with one strategy once the tree search is sure to be the faster, or remembering takes too much memory.
    fn settle_portfolio(&mut self) {
        let Some(portfolio) = self.portfolio.as_mut().filter(|portfolio| portfolio.members().len() > 1) else { return };
        let (is_exact_cover, most) = (self.session.is_exact_cover(), portfolio.most_found());
        let is_settled = portfolio.promote(|member| {
            let is_trusted = is_exact_cover && member.found >= SOLUTIONS_TO_TRUST_THE_TREE;
            is_trusted && matches!(member.search, Strategy::Packings(_))
                || self.remembered > MOST_REMEMBERED
                    && member.found == most
                    && !matches!(member.search, Strategy::Trial(_))
        });
        if is_settled.is_some() || self.remembered > MOST_REMEMBERED {
            portfolio.dismiss_followers();
        }
    }
}

fn key_of(session: &Session, found: &Found) -> Vec<i64> {
    let mut options = match found {
        Found::InSolver => session.encoding.chosen_options(),
        Found::Packing(options) => options.clone(),
    };
    options.sort_unstable();
    let values = session.found_variables().into_iter().filter_map(|variable| session.encoding.value(variable));
    options.into_iter().map(i64::from).chain(values).collect()
}

impl SolutionSearch for LogicSearch {
    fn next(&mut self) -> Result<Option<Solution>, Error> {
        if self.portfolio.is_none() {
            self.session.keep_only_best(&mut self.best)?;
            let mut portfolio = Strategy::portfolio(self.session.listing(), ByPacking::new(&self.session));
            portfolio.join_trials(&self.session);
            self.portfolio = Some(portfolio);
            if self.best.is_some() {
                self.prover.given = 1;
                return Ok(self.best.clone());
            }
        }
        self.settle_portfolio();
        let Outcome::Solution(found) = self.advance(u64::MAX)? else { return Ok(None) };
        let (Found::Packing(options), Some(compiled)) = (found, &self.session.compiled) else {
            return self.session.checked_solution().map(Some);
        };
        // The tree search has put it to the plain checks.
        let mut solution = Solution::from(compiled.solution(options.iter().copied()));
        solution.values = Assignment::open(&self.session.puzzle.logic.unknowns);
        Ok(Some(solution))
    }

    fn has_another(&mut self) -> Option<bool> {
        let outcome = self.advance(UNIQUENESS_WORK.max(self.session.encoding.work())).ok()?;
        matches!(outcome, Outcome::Solution(_) | Outcome::Finished)
            .then_some(outcome.is_solution())
            .or(self.prover.has_more())
    }

    fn best_so_far(&self) -> Option<Solution> {
        self.best.clone().filter(|_| self.portfolio.is_none())
    }

    fn stats(&self) -> Option<Stats> {
        let of_listing = |portfolio: &Portfolio<Strategy>| portfolio.stats(&self.session);
        let mut stats = self.portfolio.as_ref().map_or_else(|| self.session.stats(), of_listing);
        self.prover.stats().inspect(|of_sweep| stats.add(of_sweep));
        Some(stats)
    }
}
