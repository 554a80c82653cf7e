//! These members of the portfolio backtrack as the leader does, but on a changed matrix.
//!
//! In one, the cells that may stay empty are covered by pieces of their own, so that waste shows at once. In another,
//! the options are in a random order, and the search starts again in a new one after a while. That helps because the
//! times of backtracking are heavy-tailed (Gomes, Selman and Kautz, 1998).

use std::sync::Arc;

use crate::Solver;
use crate::base::random::Random;
use crate::solvers::Outcome;
use crate::solvers::cover::search::Search;
use crate::solvers::cover::sweep::{DeadEnds, Plan};
use crate::solvers::cover::unit::Sink;
use crate::solvers::cover::{Engine, Matrix, MatrixBuilder, Unit, tuning};
use crate::solvers::luby::luby;

/// A tree search on one thread.
pub(super) struct Walk {
    engine: Engine,
    /// The units that are left. The next to be searched is at the end.
    pending: Vec<Unit>,
    ready: std::vec::IntoIter<Vec<u32>>,
    work: u64,
    nodes: u64,
}

impl Walk {
    pub fn new(matrix: &Matrix, solver: Solver) -> Self {
        let (engine, ready) = (Engine::new(matrix, solver), Vec::new().into_iter());
        Self { engine, pending: vec![Unit::root()], ready, work: 0, nodes: 0 }
    }
}

impl Search for Walk {
    fn advance(&mut self, budget: u64) -> Outcome<Vec<u32>> {
        if self.ready.len() == 0 {
            let Some(unit) = self.pending.pop() else { return Outcome::Finished };
            let mut sink = Sink::listing(&unit, budget);
            self.engine.run(&unit, None, &mut sink);
            self.pending.extend(sink.remainder.into_iter().rev());
            self.ready = sink.kept.into_iter();
            self.work += sink.work;
            self.nodes += sink.nodes;
        }
        self.ready.next().map_or(Outcome::Paused, Outcome::Solution)
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// The search that remembers dead ends, for as long as that helps.
pub(super) struct Remembering {
    search: DeadEnds,
    has_found: bool,
}

impl Remembering {
    pub fn new(matrix: &Matrix) -> Option<Self> {
        let matrix = matrix.simplified();
        let plan = Plan::is_promising(&matrix).then(|| Plan::new(&matrix))??;
        Some(Self { search: DeadEnds::new(plan), has_found: false })
    }
}

impl Search for Remembering {
    fn advance(&mut self, budget: u64) -> Outcome<Vec<u32>> {
        let outcome = self.search.advance(budget);
        self.has_found |= outcome.is_solution();
        let is_hopeless = outcome == Outcome::Paused && !self.has_found && self.search.rarely_remembers();
        if is_hopeless { Outcome::GaveUp } else { outcome }
    }

    fn work(&self) -> u64 {
        self.nodes() * tuning::DEAD_END_NODE_WORK
    }

    fn nodes(&self) -> u64 {
        self.search.nodes()
    }
}

/// A search of only some of the options. It can give a few solutions, but never say that there are no more.
pub(super) struct Partial<S> {
    search: S,
    found: u32,
}

impl<S> Partial<S> {
    pub fn new(search: S) -> Self {
        Self { search, found: 0 }
    }
}

impl<S: Search> Search for Partial<S> {
    fn advance(&mut self, budget: u64) -> Outcome<Vec<u32>> {
        // It leaves long before it could be made the leader.
        let outcome =
            if self.found < tuning::MOST_PARTIAL_SOLUTIONS { self.search.advance(budget) } else { Outcome::GaveUp };
        self.found += u32::from(outcome.is_solution());
        if outcome == Outcome::Finished { Outcome::GaveUp } else { outcome }
    }

    fn work(&self) -> u64 {
        self.search.work()
    }

    fn nodes(&self) -> u64 {
        self.search.nodes()
    }
}

/// Runs in random orders. In a deep puzzle an early mistake may show only hundreds of pieces later, and backtracking
/// never gets back to it, while another order would have had no trouble. The runs grow without end, so it is complete.
pub(super) struct Restarts {
    matrix: Arc<Matrix>,
    /// Options from this one on stand for empty cells, and are always tried last.
    first_gap: u32,
    solver: Solver,
    random: Random,
    runs: u64,
    /// The present run, and for each option of its shuffled matrix, which option of ours that is.
    run: Option<(Walk, Vec<u32>)>,
    /// The run's work at its latest solution: a run that finds solutions goes on.
    last_found: u64,
    may_restart: bool,
    earlier_work: u64,
    earlier_nodes: u64,
}

impl Restarts {
    pub fn new(matrix: Arc<Matrix>, first_gap: u32, solver: Solver, seed: u64) -> Self {
        Self {
            matrix,
            first_gap,
            solver,
            random: Random::new(seed),
            runs: 0,
            run: None,
            last_found: 0,
            may_restart: true,
            earlier_work: 0,
            earlier_nodes: 0,
        }
    }

    fn start_run(&mut self) -> (Walk, Vec<u32>) {
        let thinning = tuning::THINNINGS[self.runs as usize % tuning::THINNINGS.len()];
        let is_moved = |&option: &u32| option < self.first_gap && self.random.below(thinning) == 0;
        let (mut order, unmoved): (Vec<u32>, Vec<u32>) = self.matrix.options().partition(is_moved);
        self.random.shuffle(&mut order);
        order.extend(unmoved);
        let mut builder = MatrixBuilder::new(self.matrix.items().to_vec());
        order.iter().for_each(|&option| builder.push(self.matrix.row(option).iter().copied()));
        self.earlier_work += tuning::WORK_TO_PREPARE_AN_ENTRY * self.matrix.entry_count() as u64;
        (self.runs, self.last_found) = (self.runs + 1, 0);
        (Walk::new(&builder.finish(), self.solver), order)
    }

    fn run_length(&self) -> u64 {
        luby(self.runs) * (tuning::SHORTEST_RUN + tuning::RUN_WORK_PER_ENTRY * self.matrix.entry_count() as u64)
    }
}

impl Search for Restarts {
    fn advance(&mut self, budget: u64) -> Outcome<Vec<u32>> {
        let (mut walk, order) = self.run.take().unwrap_or_else(|| self.start_run());
        let outcome = walk.advance(budget.min(self.run_length()));
        let outcome = outcome.map(|options| options.into_iter().map(|option| order[option as usize]).collect());
        if outcome.is_solution() {
            self.last_found = walk.work;
        }
        if self.may_restart && walk.work - self.last_found >= self.run_length() {
            self.earlier_work += walk.work;
            self.earlier_nodes += walk.nodes;
        } else {
            self.run = Some((walk, order));
        }
        outcome
    }

    fn work(&self) -> u64 {
        self.earlier_work + self.run.as_ref().map_or(0, |(walk, _)| walk.work)
    }

    fn nodes(&self) -> u64 {
        self.earlier_nodes + self.run.as_ref().map_or(0, |(walk, _)| walk.nodes)
    }

    fn stop_restarting(&mut self) {
        self.may_restart = false;
    }
}
