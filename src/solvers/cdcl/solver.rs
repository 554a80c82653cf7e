//! The solver holds an assignment, a store for each form of constraint, and its heuristics. This file has what can be
//! done to it between solves, and `search` has the solve itself.
//!
//! It is incremental: constraints may be added after a solve, and what it has learnt stays. So one solver can answer a
//! long run of related questions, such as ever higher bounds on a score.

use super::analysis::{Analysis, Mark};
use super::at_most_one::Exclusions;
use super::clauses::{Clauses, Quality};
use super::constraints::{AtMost, Constraints};
use super::exactly_one::{Choices, MOST_MEMBERS};
use super::literal::{Lit, Var};
use super::order::Order;
use super::phases::Phases;
use super::propagator::{Propagator, Propagators};
use super::reduction::Reductions;
use super::restarts::Restarts;
use super::sums::Sums;
use super::trail::{Reason, Trail, Value};
use crate::base::random::Random;

/// Totals since the solver was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statistics {
    /// In the unit of budgets, which is about a nanosecond.
    pub work: u64,
    pub decisions: u64,
    pub conflicts: u64,
}

/// Variables, constraints and propagators may be added at any time. That drops the present assignment, so read a
/// solution first; what was learnt stays.
#[derive(Clone, Default)]
pub(crate) struct Solver {
    pub(super) trail: Trail,
    /// How much of the trail the choices, exclusions and clauses have seen.
    pub(super) propagated: usize,
    pub(super) choices: Choices,
    pub(super) exclusions: Exclusions,
    pub(super) clauses: Clauses,
    pub(super) sums: Sums,
    pub(super) propagators: Propagators,
    /// Whether there is no solution, whatever is assumed.
    pub(super) is_refuted: bool,
    pub(super) assumptions: Vec<Lit>,
    /// The assumption that was found false, if the latest solve ended so.
    pub(super) failed: Option<Lit>,
    pub(super) analysis: Analysis,
    pub(super) order: Order,
    pub(super) phases: Phases,
    pub(super) restarts: Restarts,
    pub(super) reductions: Reductions,
    pub(super) statistics: Statistics,
    #[cfg(test)]
    pub(super) rechecker: Option<Box<Solver>>,
}

impl Solver {
    pub fn variable_count(&self) -> usize {
        self.trail.variable_count()
    }

    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    /// A literal's value in the solution or the consequences just found; `None` if it is open.
    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.trail.truth(lit)
    }

    /// Whether a literal is true in the solution just found.
    pub fn is_true(&self, lit: Lit) -> bool {
        debug_assert!(self.value(lit).is_some(), "a solution is read before the solver is changed");
        self.trail.is_true(lit)
    }

    /// Whether a literal is known to be true in every solution.
    pub fn is_fact(&self, lit: Lit) -> bool {
        self.trail.is_true(lit) && self.trail.origin(lit).level == 0
    }

    /// The propagator is told whenever one of the watched literals becomes true. Watch both signs to hear of both.
    pub fn add_propagator(&mut self, propagator: impl Propagator + 'static, watched: &[Lit]) {
        self.backtrack(0);
        self.propagators.add(Box::new(propagator), watched, &self.trail);
    }

    /// Tries this literal before its negation, until the search finds better. Without this, false comes first.
    pub fn prefer(&mut self, lit: Lit) {
        self.backtrack(0);
        self.phases.prefer(lit);
    }

    /// Gives the present variables a random order and random preferred values, for a random solution. Every
    /// solution can come, but not all equally often.
    pub fn randomise(&mut self, seed: u64) {
        self.backtrack(0);
        let mut random = Random::new(seed);
        self.order.shuffle(&mut random);
        self.phases.randomise(&mut random);
    }

    /// Whether some variable comes twice.
    fn has_repeat(&mut self, lits: &[Lit]) -> bool {
        let has_repeat = lits.iter().any(|&lit| {
            let is_repeat = self.analysis.mark_of(lit) != Mark::None;
            self.analysis.mark(lit, Mark::Covered);
            is_repeat
        });
        self.analysis.clear_marks();
        has_repeat
    }

    /// Stores a constraint on those of these literals that are open, with no allocation of its own.
    fn with_open(&mut self, lits: &[Lit], store: impl FnOnce(&mut Self, &[Lit])) {
        let mut open = std::mem::take(&mut self.analysis.clause);
        open.clear();
        open.extend(lits.iter().filter(|lit| self.trail.is_open(lit.var())));
        store(self, &open);
        self.analysis.clause = open;
    }
}

/// Facts are taken out of a new constraint, so it starts with open literals only.
impl Constraints for Solver {
    fn new_var(&mut self) -> Var {
        self.backtrack(0);
        self.analysis.add_variable();
        self.order.add_variable();
        self.phases.add_variable();
        self.trail.add_variable()
    }

    fn add_clause(&mut self, lits: &[Lit]) {
        self.backtrack(0);
        if lits.iter().any(|&lit| self.trail.is_true(lit)) {
            return;
        }
        if self.has_repeat(lits) {
            return self.add_count(None, lits, 1..);
        }
        self.with_open(lits, |solver, open| match *open {
            [] => solver.is_refuted = true,
            [fact] => solver.trail.assign(fact, Reason::None),
            [one, other] => solver.exclusions.add(&[!one, !other]),
            _ => _ = solver.clauses.add(open, Quality::GIVEN),
        });
    }

    fn add_at_most_one(&mut self, lits: &[Lit]) {
        self.backtrack(0);
        if lits.iter().any(|&lit| self.trail.is_true(lit)) || self.has_repeat(lits) {
            return self.add_count(None, lits, ..=1);
        }
        self.with_open(lits, |solver, open| solver.exclusions.add(open));
    }

    fn add_exactly_one(&mut self, lits: &[Lit]) {
        self.backtrack(0);
        let open = lits.iter().filter(|lit| self.trail.is_open(lit.var())).count();
        let is_plain = !lits.iter().any(|&lit| self.trail.is_true(lit)) && !self.has_repeat(lits);
        if is_plain && (2..=MOST_MEMBERS).contains(&open) {
            self.with_open(lits, |solver, open| solver.choices.add(open));
        } else {
            self.add_clause(lits);
            self.add_at_most_one(lits);
        }
    }

    fn add_at_most(&mut self, mut sum: AtMost) {
        self.backtrack(0);
        sum.terms.retain(|&(weight, lit)| {
            sum.bound -= if self.trail.is_true(lit) { weight } else { 0 };
            self.trail.value(lit) == Value::Open
        });
        if let Some(sum) = sum.state_simple_parts(self) {
            self.sums.add(sum);
        }
    }
}
