//! One matrix, searched many times under different assumptions. Each search is short, and on one thread.

use std::sync::Arc;

use super::propagation::{End, Propagation};
use super::unit::Sink;
use super::{Decision, Engine, Stats, Unit, tuning};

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
        let propagation = || format!("forced moves by table ({})", self.engine.kernel.name());
        let method = if self.propagation.is_some() { propagation() } else { self.engine.method() };
        Stats { methods: [format!("{method}, with the givens as assumptions")].into(), ..Stats::default() }
    }

    pub fn count(&self, assumed: &Assumptions, budget: u64) -> Finding<u64> {
        let filter = self.engine.counting_filter();
        let mut count = 0;
        let (end, nodes) = self.search(assumed, budget, &mut |solution| {
            count += u64::from(filter.is_none_or(|filter| filter.accepts(solution)));
            true
        });
        Finding { answer: (end != End::OutOfWork).then_some(count), nodes }
    }

    /// Up to `most` solutions that pass the engine's filter.
    pub fn solutions(&self, assumed: &Assumptions, most: usize, budget: u64) -> Finding<Vec<Vec<u32>>> {
        let mut solutions = Vec::new();
        let (end, nodes) = self.search(assumed, budget, &mut |solution| {
            solutions.extend(self.engine.accepts(solution).then(|| solution.to_vec()));
            solutions.len() < most
        });
        Finding { answer: (end != End::OutOfWork).then_some(solutions), nodes }
    }

    fn search(&self, assumed: &Assumptions, budget: u64, found: &mut dyn FnMut(&[u32]) -> bool) -> (End, u64) {
        if let Some(propagation) = &self.propagation {
            return propagation.search(assumed, budget, found);
        }
        let skips = assumed.skipped.iter().copied().map(Decision::Skip);
        let unit = Unit::new(skips.chain(assumed.taken.iter().copied().map(Decision::Take)));
        let mut pending = Vec::from_iter(self.engine.is_consistent(&unit).then_some(unit));
        let (mut work, mut nodes) = (0, 0);
        while let Some(unit) = pending.pop() {
            if work >= budget {
                return (End::OutOfWork, nodes);
            }
            // The first slice pauses at its first solution, which may be all that is wanted.
            let mut sink = Sink::keeping(budget - work, if work == 0 { 1 } else { tuning::SLICE_ROOM });
            self.engine.run(&unit, None, &mut sink);
            (work, nodes) = (work + sink.work + 1, nodes + sink.nodes);
            if !sink.kept.iter().all(|solution| found(solution)) {
                return (End::Enough, nodes);
            }
            pending.extend(sink.remainder.into_iter().rev());
        }
        (End::Exhausted, nodes)
    }
}
