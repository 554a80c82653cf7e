//! One matrix can be searched many times under different assumptions, as for a file of sudokus that differ only in
//! their givens.
//!
//! Building the matrix would take far longer than each search, so it is built once. Each search is short and on one
//! thread, by the table of `propagation` if the matrix suits that, and otherwise by the engine's tree search.

use std::sync::Arc;

use super::propagation::Propagation;
use super::unit::Sink;
use super::{Decision, Engine, Method, Stats, Unit, tuning};
use crate::solvers::Outcome;

/// Options that every solution must have, each named once, and options that none may.
#[derive(Default)]
pub(crate) struct Assumptions {
    pub taken: Vec<u32>,
    pub skipped: Vec<u32>,
}

/// What a search found, unless it ran out of work, and how many nodes it visited.
pub(crate) struct Finding<T> {
    pub answer: Option<T>,
    pub nodes: u64,
}

pub(crate) struct Repeated {
    engine: Arc<Engine>,
    propagation: Option<Propagation>,
}

impl Repeated {
    pub fn new(engine: Arc<Engine>) -> Self {
        Self { propagation: Propagation::new(engine.matrix(), engine.kernel), engine }
    }

    pub fn stats(&self) -> Stats {
        let by_table = self.propagation.as_ref().map(|_| Method::PropagationTable(self.engine.kernel.name()));
        Stats::of(Method::UnderAssumptions(Box::new(by_table.unwrap_or_else(|| self.engine.method()))))
    }

    pub fn count(&self, assumed: &Assumptions, budget: u64) -> Finding<u64> {
        let filter = self.engine.counting_filter();
        let mut count = 0;
        let (end, nodes) = self.search(assumed, budget, &mut |solution| {
            count += u64::from(filter.is_none_or(|filter| filter.accepts(solution)));
            true
        });
        Finding { answer: (end != Outcome::Paused).then_some(count), nodes }
    }

    /// Up to `most` solutions that pass the engine's filter.
    pub fn solutions(&self, assumed: &Assumptions, most: usize, budget: u64) -> Finding<Vec<Vec<u32>>> {
        let mut solutions = Vec::new();
        let (end, nodes) = self.search(assumed, budget, &mut |solution| {
            solutions.extend(self.engine.accepts(solution).then(|| solution.to_vec()));
            solutions.len() < most
        });
        Finding { answer: (end != Outcome::Paused).then_some(solutions), nodes }
    }

    /// Gives solutions to `found` until that returns false, which is the only way to end on a solution.
    fn search(&self, assumed: &Assumptions, budget: u64, found: &mut dyn FnMut(&[u32]) -> bool) -> (Outcome, u64) {
        if let Some(propagation) = &self.propagation {
            return propagation.search(assumed, budget, found);
        }
        let skips = assumed.skipped.iter().copied().map(Decision::Skip);
        let unit = Unit::new(skips.chain(assumed.taken.iter().copied().map(Decision::Take)));
        let mut pending = Vec::from_iter(self.engine.is_consistent(&unit).then_some(unit));
        let (mut work, mut nodes) = (0, 0);
        while let Some(unit) = pending.pop() {
            if work >= budget {
                return (Outcome::Paused, nodes);
            }
            // The first slice pauses at its first solution, which may be all that is wanted.
            let mut sink = Sink::keeping(budget - work, if work == 0 { 1 } else { tuning::SLICE_ROOM });
            self.engine.run(&unit, None, &mut sink);
            (work, nodes) = (work + sink.work + 1, nodes + sink.nodes);
            if !sink.kept.iter().all(|solution| found(solution)) {
                return (Outcome::Solution(()), nodes);
            }
            pending.extend(sink.remainder.into_iter().rev());
        }
        (Outcome::Finished, nodes)
    }
}
