//! Clause learning, on the units of a matrix.

use crate::solvers::cdcl::{self, Enumeration, MatrixEncoding, Solver};
use crate::solvers::cover::search::{Outcome, Search};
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
    fn advance(&mut self, budget: u64) -> Outcome {
        let mut enumeration = match self.current.take() {
            Some(enumeration) => enumeration,
            None => {
                let Some(unit) = self.waiting.next() else { return Outcome::Finished };
                self.weight = unit.weight;
                self.enumeration(&unit)
            }
        };
        let step = match enumeration.next(&mut self.solver, budget) {
            cdcl::Outcome::Solution => Outcome::Solution(self.encoding.solution(&self.solver)),
            cdcl::Outcome::Paused => Outcome::Paused,
            cdcl::Outcome::Finished if self.waiting.len() == 0 => return Outcome::Finished,
            cdcl::Outcome::Finished => return Outcome::Paused,
        };
        self.current = Some(enumeration);
        step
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
