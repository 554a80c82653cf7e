//! CDCL searches the units of a matrix as a member of the portfolio.
//!
//! It wins where one choice rules out few options and mistakes show late, as in a large Latin square, because it learns
//! why a branch failed. A unit's decisions become assumptions, so it can take over any part of the tree.

use crate::solvers::Outcome;
use crate::solvers::cdcl::{Enumeration, MatrixEncoding, Solver};
use crate::solvers::cover::search::Search;
use crate::solvers::cover::{Decision, Matrix, Unit};

/// One solver serves all the units, as assumptions, so what it learns in one helps in the next.
pub(super) struct Cdcl {
    encoding: MatrixEncoding,
    solver: Solver,
    waiting: std::vec::IntoIter<Unit>,
    current: Option<Enumeration>,
    weight: u64,
}

impl Cdcl {
    pub fn new(matrix: &Matrix, units: Vec<Unit>) -> Self {
        let (encoding, solver) = MatrixEncoding::with_solver(matrix);
        Self { encoding, solver, waiting: units.into_iter(), current: None, weight: 1 }
    }

    fn enumeration(&self, unit: &Unit) -> Enumeration {
        let assumption = |decision| match decision {
            Decision::Take(option) => self.encoding.chosen(option),
            Decision::Skip(option) => !self.encoding.chosen(option),
        };
        Enumeration::new(self.encoding.variables(), &unit.decisions().map(assumption).collect::<Vec<_>>())
    }
}

impl Search for Cdcl {
    fn advance(&mut self, budget: u64) -> Outcome<Vec<u32>> {
        let mut enumeration = match self.current.take() {
            Some(enumeration) => enumeration,
            None => {
                let Some(unit) = self.waiting.next() else { return Outcome::Finished };
                self.weight = unit.weight;
                self.enumeration(&unit)
            }
        };
        let outcome = enumeration.next(&mut self.solver, budget);
        if outcome == Outcome::Finished {
            return if self.waiting.len() == 0 { Outcome::Finished } else { Outcome::Paused };
        }
        self.current = Some(enumeration);
        outcome.map(|()| self.encoding.solution(&self.solver))
    }

    fn work(&self) -> u64 {
        self.solver.statistics().work
    }

    fn nodes(&self) -> u64 {
        self.solver.statistics().decisions
    }

    fn weight(&self) -> u64 {
        self.weight
    }
}
