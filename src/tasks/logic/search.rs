//! The solutions of a logic puzzle, one at a time.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::packings::ByPacking;
use super::portfolio::{Portfolio, Strategy};
use super::session::Session;
use super::tuning::{MOST_REMEMBERED, SOLUTIONS_TO_TRUST_THE_TREE, UNIQUENESS_WORK};
use crate::compile::logic::Selectors;
use crate::language::LogicPuzzle;
use crate::model::logic::Assignment;
use crate::solvers::cdcl::Outcome;
use crate::tasks::solve::SolutionSearch;
use crate::{Error, SearchOptions, Solution, Stats};

pub(crate) struct LogicSearch {
    session: Session,
    /// `None` until any objective has been optimised.
    portfolio: Option<Portfolio>,
    /// The solution that proved the optimum. It is given first, and kept until the listing has come to it.
    best: Option<Solution>,
    /// What was given while two methods raced, as options and values, so that the other does not give it again.
    given: FxHashSet<Vec<i64>>,
    remembered: usize,
}

impl LogicSearch {
    pub fn new(puzzle: &Arc<LogicPuzzle>, options: &SearchOptions) -> Result<Self, Error> {
        let session = Session::new(puzzle, Selectors::None, options)?;
        Ok(Self { session, portfolio: None, best: None, given: FxHashSet::default(), remembered: 0 })
    }

    /// Goes on to a solution that has not been given, with about `budget` more work.
    fn advance(&mut self, budget: u64) -> Result<Outcome, Error> {
        let (session, portfolio) =
            (&mut self.session, self.portfolio.as_mut().expect("the first call of `next` starts it"));
        let limit = portfolio.work().saturating_add(budget);
        loop {
            let step = portfolio.advance(session, limit.saturating_sub(portfolio.work()))?;
            if step != Outcome::Solution {
                return Ok(step);
            }
            if portfolio.is_open() || !self.given.is_empty() {
                let key = key_of(session, portfolio);
                if self.given.remove(&key) {
                    continue;
                }
                if portfolio.is_open() {
                    self.remembered += size_of_val(&key) + size_of_val(&key[..]);
                    self.given.insert(key);
                }
            }
            let is_found =
                |best: &mut Solution| *best == Solution { objective: best.objective, ..session.encoding.solution() };
            if self.best.take_if(is_found).is_none() {
                return Ok(step);
            }
        }
    }

    /// Ends the portfolio once the tree search is sure to be the faster, or remembering takes too much memory.
    fn settle_portfolio(&mut self) {
        let Some(portfolio) = self.portfolio.as_mut().filter(|portfolio| portfolio.is_open()) else { return };
        if self.session.is_exact_cover() && portfolio.found_by(Strategy::Packings) >= SOLUTIONS_TO_TRUST_THE_TREE {
            portfolio.settle_on(Strategy::Packings);
        } else if self.remembered > MOST_REMEMBERED {
            portfolio.settle_on(portfolio.leader());
        }
    }
}

/// The options of the solution just found, if the solver has no part in it.
fn bare_packing<'a>(session: &Session, portfolio: &'a Portfolio) -> Option<&'a [u32]> {
    let is_bare = portfolio.latest() == Strategy::Packings && session.puzzle.has_only_pieces();
    portfolio.packings.as_ref().filter(|_| is_bare).map(|packings| &packings.options[..])
}

fn key_of(session: &Session, portfolio: &Portfolio) -> Vec<i64> {
    let mut options =
        bare_packing(session, portfolio).map_or_else(|| session.encoding.chosen_options(), <[u32]>::to_vec);
    options.sort_unstable();
    let values = session.found_variables().into_iter().filter_map(|variable| session.encoding.value(variable));
    options.into_iter().map(i64::from).chain(values).collect()
}

impl SolutionSearch for LogicSearch {
    fn next(&mut self) -> Result<Option<Solution>, Error> {
        if self.portfolio.is_none() {
            self.session.keep_only_best(&mut self.best)?;
            self.portfolio = Some(Portfolio::new(self.session.listing(), ByPacking::new(&self.session)));
            if self.best.is_some() {
                return Ok(self.best.clone());
            }
        }
        self.settle_portfolio();
        if self.advance(u64::MAX)? != Outcome::Solution {
            return Ok(None);
        }
        let options = self.portfolio.as_ref().and_then(|portfolio| bare_packing(&self.session, portfolio));
        let Some((options, compiled)) = options.zip(self.session.compiled.as_ref()) else {
            return self.session.checked_solution().map(Some);
        };
        // The tree search has put it to the plain checks.
        let mut solution = Solution::from(compiled.solution(options.iter().copied()));
        solution.values = Assignment::open(&self.session.puzzle.logic.unknowns);
        Ok(Some(solution))
    }

    fn has_another(&mut self) -> Option<bool> {
        let step = self.advance(UNIQUENESS_WORK.max(self.session.encoding.work())).ok()?;
        (step != Outcome::Paused).then_some(step == Outcome::Solution)
    }

    fn best_so_far(&self) -> Option<Solution> {
        self.best.clone().filter(|_| self.portfolio.is_none())
    }

    fn stats(&self) -> Option<Stats> {
        Some(self.portfolio.as_ref().map_or_else(|| self.session.stats(), |portfolio| portfolio.stats(&self.session)))
    }
}
