//! This lists all solutions, as far as they differ in some chosen variables, with no blocking clauses (projected
//! enumeration, after Gebser, Kaufmann and Schaub, 2009).
//!
//! A depth-first search runs over the projected variables, and its path is passed to the solver as assumptions. Each
//! solution extends the path by choices that fix its projection; then the last choice that has an untried side is
//! flipped. The path is all that must be remembered, and the solver is left as fit for other questions as it was.

use super::literal::{Lit, Var};
use super::search::SatResult;
use super::solver::Solver;
use super::trail::Reason;
use super::tuning::cost;
use crate::solvers::Outcome;

#[derive(Clone, Debug)]
pub(crate) struct Enumeration {
    is_projected: Vec<bool>,
    /// The caller's assumptions, then the choices.
    path: Vec<Lit>,
    /// The places in the path of the choices whose other side is still to come.
    untried: Vec<usize>,
    is_finished: bool,
}

impl Enumeration {
    pub fn new(projection: impl IntoIterator<Item = Var>, assumptions: &[Lit]) -> Self {
        let mut is_projected = Vec::new();
        for var in projection {
            if is_projected.len() <= var.index() {
                is_projected.resize(var.index() + 1, false);
            }
            is_projected[var.index()] = true;
        }
        Self { is_projected, path: assumptions.to_vec(), untried: Vec::new(), is_finished: false }
    }

    /// Looks for the next solution, which [`Solver::is_true`] reads. It differs from all earlier ones in a projected
    /// variable. Between calls the solver may answer other questions, or gain constraints.
    pub fn next(&mut self, solver: &mut Solver, budget: u64) -> Outcome {
        let limit = solver.statistics.work.saturating_add(budget);
        while !self.is_finished {
            match solver.solve(&self.path, limit.saturating_sub(solver.statistics.work)) {
                SatResult::Satisfiable => {
                    self.extend_path(solver);
                    self.flip_last_untried();
                    return Outcome::Solution(());
                }
                SatResult::Unsatisfiable => {
                    // A choice that the earlier ones imply has no other side.
                    while self.untried.pop_if(|&mut place| solver.trail.is_empty_level(place + 1)).is_some() {}
                    self.flip_last_untried();
                }
                SatResult::Paused => return Outcome::Paused,
            }
        }
        Outcome::Finished
    }

    /// A guess at the part that is done, as if each choice halved what is left.
    pub fn fraction(&self) -> f64 {
        let shares = self.untried.iter().map(|&place| 0.5_f64.powi(place as i32 + 1));
        let left = shares.sum::<f64>() + 0.5_f64.powi(self.path.len() as i32);
        if self.is_finished { 1.0 } else { 1.0 - left }
    }

    fn is_projected(&self, lit: Lit) -> bool {
        self.is_projected.get(lit.var().index()) == Some(&true)
    }

    /// Projected decisions fix what follows from them. After a decision on another variable that no longer holds,
    /// so every projected literal from there on is a choice.
    fn extend_path(&mut self, solver: &mut Solver) {
        let found = &solver.trail.lits[solver.trail.end_of(self.path.len())..];
        solver.statistics.work += cost::SCAN * found.len() as u64;
        let mut has_other_decision = false;
        for &lit in found {
            let is_decision = solver.trail.origin(lit).reason == Reason::None;
            if !self.is_projected(lit) {
                has_other_decision |= is_decision;
            } else if is_decision || has_other_decision {
                self.untried.push(self.path.len());
                self.path.push(lit);
            }
        }
    }

    fn flip_last_untried(&mut self) {
        if let Some(place) = self.untried.pop() {
            self.path.truncate(place + 1);
            self.path[place] = !self.path[place];
        } else {
            self.is_finished = true;
        }
    }
}
