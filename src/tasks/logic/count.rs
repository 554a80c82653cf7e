//! Counting the solutions of a logic puzzle, or its best ones.
//!
//! Unknowns that no chain of rules ties together are counted apart, and the counts multiplied.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

use super::packings::ByPacking;
use super::session::Session;
use super::strategies::Strategy;
use crate::compile::logic::Selectors;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Logic, TermForm, Variable};
use crate::solvers::cdcl::Enumeration;
use crate::solvers::{Outcome, Portfolio};
use crate::{Error, SearchOptions, Stats};

/// A count that can pause.
pub(crate) struct LogicCount {
    session: Session,
    /// The count of one part.
    portfolio: Portfolio<Strategy>,
    /// The variables of the parts that are still to come.
    waiting: Vec<Vec<Variable>>,
    parts: usize,
    /// Of the parts that are done.
    product: BigUint,
    is_finished: bool,
}

impl LogicCount {
    /// It proves any objective's optimum first.
    pub fn new(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Result<Self, Error> {
        let mut session = Session::new(puzzle, Selectors::None, options)?;
        session.keep_only_best(&mut None)?;
        let (portfolio, waiting, product) = if puzzle.packing.is_some() {
            // A puzzle that is only a packing has a faster count of its own, with which this one takes turns.
            let packings = if !puzzle.has_only_pieces() { ByPacking::new(&session) } else { None };
            (Strategy::portfolio(session.listing(), packings), Vec::new(), 1_u8.into())
        } else {
            let (mut parts, unread) = independent_parts(&puzzle.logic, session.found_variables());
            let sizes = unread.into_iter().map(|variable| BigUint::from(puzzle.logic.terms.domain(variable).len()));
            let product = sizes.tree_reduce(|a, b| a * b).unwrap_or(1_u8.into());
            (portfolio_for(&session, parts.pop().unwrap_or_default()), parts, product)
        };
        Ok(Self { session, portfolio, parts: waiting.len() + 1, waiting, product, is_finished: false })
    }

    /// Counts on for about this much work. Returns whether it has finished.
    pub fn advance(&mut self, mut budget: u64) -> Result<bool, Error> {
        while budget > 0 && !self.is_finished {
            let before = self.portfolio.work();
            let outcome = self.portfolio.advance(budget, |strategy, budget| strategy.run(&mut self.session, budget))?;
            budget = budget.saturating_sub(self.portfolio.work() - before);
            if matches!(outcome, Outcome::Finished) {
                self.product *= self.portfolio.most_found();
                match self.waiting.pop().filter(|_| self.product != BigUint::ZERO) {
                    Some(part) => self.portfolio = portfolio_for(&self.session, part),
                    None => self.is_finished = true,
                }
            }
        }
        Ok(self.is_finished)
    }

    /// There are at least this many.
    pub fn so_far(&self) -> BigUint {
        &self.product * if self.is_finished { 1 } else { self.portfolio.most_found() }
    }

    /// A guess at the part that is done.
    pub fn fraction(&self) -> f64 {
        ((self.parts - self.waiting.len() - 1) as f64 + self.portfolio.fraction()) / self.parts as f64
    }

    pub fn stats(&self) -> Stats {
        self.portfolio.stats(&self.session)
    }
}

fn portfolio_for(session: &Session, variables: Vec<Variable>) -> Portfolio<Strategy> {
    Strategy::portfolio(Enumeration::new(session.encoding.projection(variables), &[]), None)
}

/// The variables in sets that share no term, and then those that nothing reads.
fn independent_parts(logic: &Logic, variables: Vec<Variable>) -> (Vec<Vec<Variable>>, Vec<Variable>) {
    let terms = &logic.terms;
    let (mut sets, mut graphs) = (UnionFind::<usize>::new(terms.len()), FxHashMap::default());
    let mut read = vec![None; logic.variable_count()];
    for term in terms.reached_from(logic.roots()) {
        let mut tie = |other| _ = terms.as_constant(other).is_none() && sets.union(term.index(), other.index());
        let form = terms.form(term);
        form.for_each_operand(&mut tie);
        if let Some(graph) = form.graph() {
            match graphs.insert(graph, term) {
                Some(earlier) => tie(earlier),
                None => terms.graph(graph).terms().for_each(tie),
            }
        }
        if let TermForm::Flag(variable) | TermForm::Number(variable) = form {
            read[variable.index()] = Some(term.index());
        }
    }
    let part_of = |variable: &Variable| read[variable.index()].map(|term| sets.find(term));
    let (mut tied, unread): (Vec<_>, Vec<_>) = variables.into_iter().partition(|variable| part_of(variable).is_some());
    tied.sort_by_cached_key(part_of);
    (tied.chunk_by(|a, b| part_of(a) == part_of(b)).map(<[Variable]>::to_vec).collect(), unread)
}
