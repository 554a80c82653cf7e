//! What a caller decides about a search. The library has no clock and no signal handler of its own.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

/// Which exact-cover solver to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// The fastest method for the puzzle, chosen from its matrix.
    #[default]
    Auto,
    /// Knuth's Dancing Links.
    Dlx,
    /// Clause learning, as in a SAT solver. Its counts cannot be saved in a checkpoint.
    Learning,
}

type StopSignal = dyn Fn() -> bool + Send + Sync;

type ProgressListener = dyn Fn(&Progress) + Send + Sync;

/// How far a count, a run of cards or the search for an optimum has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// A guess at the part of the search that is done, from 0 to 1.
    pub fraction: f64,
    /// The solutions, or the cards, so far. It is not the answer.
    pub solutions: Count,
    /// While the best value of a `maximize` or `minimize` is sought: the best so far. `fraction` is then 0, and
    /// 1 in the last report of that search, however it ends.
    pub best: Option<i64>,
    /// While the fewest moves are sought: a number that no solution has fewer than. `solutions` is then the positions
    /// that have been visited, and `fraction` is 0.
    pub at_least: Option<u64>,
}

impl Progress {
    pub(crate) fn new(fraction: f64, solutions: Count) -> Self {
        Self { fraction, solutions, best: None, at_least: None }
    }

    pub(crate) fn of_moves(positions: u64, at_least: u64) -> Self {
        Self { at_least: Some(at_least), ..Self::new(0.0, Count(positions.into())) }
    }
}

/// An exact number of solutions, of any size. `Display` gives all its digits.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number, unless it is too large.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How to search. The default is one thread, no seed and no time limit.
#[derive(Clone)]
pub struct SearchOptions {
    pub(crate) threads: usize,
    pub(crate) solver: Solver,
    pub(crate) distinct: bool,
    pub(crate) forced: bool,
    pub(crate) positions: bool,
    pub(crate) uniform: bool,
    pub(crate) count_limit: Option<BigUint>,
    pub(crate) memory: usize,
    pub(crate) tries: Option<u64>,
    pub(crate) seed: Option<u64>,
    stop: Option<Arc<StopSignal>>,
    pub(crate) progress: Option<Arc<ProgressListener>>,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self {
            threads: 1,
            solver: Solver::Auto,
            distinct: false,
            forced: false,
            positions: false,
            uniform: false,
            count_limit: None,
            memory: 900 << 20,
            tries: None,
            seed: None,
            stop: None,
            progress: None,
        }
    }
}

impl SearchOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most threads to use. With one, none is started. Results and their order never depend on it.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, 1024);
        self
    }

    /// The solver for packing puzzles.
    #[must_use]
    pub fn solver(mut self, solver: Solver) -> Self {
        self.solver = solver;
        self
    }

    /// Whether solutions that a symmetry of the whole puzzle maps to one another count, and appear, only once.
    #[must_use]
    pub fn distinct(mut self, distinct: bool) -> Self {
        self.distinct = distinct;
        self
    }

    /// Whether a puzzle's solutions come as one, which has only the placements and values that they all share.
    #[must_use]
    pub fn forced(mut self, forced: bool) -> Self {
        self.forced = forced;
        self
    }

    /// Whether each solution is as likely to come next as any other that has not come. The [seed](Self::seed) decides,
    /// and is 0 if none is given. The solutions must be counted first, so this takes a few times as long as a count.
    #[must_use]
    pub fn uniform(mut self, uniform: bool) -> Self {
        self.uniform = uniform;
        self.seed = self.seed.or(uniform.then_some(0));
        self
    }

    /// Whether a count of a puzzle whose pieces move is of the positions that can be reached, and not of solutions.
    #[must_use]
    pub fn positions(mut self, positions: bool) -> Self {
        self.positions = positions;
        self
    }

    /// A count stops once it knows of this many solutions, and gives this number. In a series, each case does.
    #[must_use]
    pub fn count_limit(self, limit: u64) -> Self {
        self.with_count_limit(Some(limit.max(1).into()))
    }

    pub(crate) fn with_count_limit(self, count_limit: Option<BigUint>) -> Self {
        Self { count_limit, ..self }
    }

    /// The most bytes that a count may use for merging equal states. With less it is slower, but still exact.
    /// A search for moves, or for a way to take an assembly apart, stops if it needs more for its positions.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// Tells `listener` how a count or a deck is going, many times a second, and of each better value of an objective.
    /// It is called on the thread that asked.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(listener));
        self
    }

    /// Varies which solution is found first. The same seed gives the same result on every machine.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Stops the search soon after `signal` returns true. It is called often, from any of the search's threads.
    #[must_use]
    pub fn stop_when(mut self, signal: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.stop = Some(Arc::new(signal));
        self
    }

    /// For one of the many short searches of a task, which has no seed, progress or threads of its own.
    pub(crate) fn for_inner_search(&self) -> Self {
        Self { seed: None, progress: None, threads: 1, ..self.clone() }
    }

    /// For [`design`](crate::Puzzle::design): if there are more choices than this, it searches among about so many. By
    /// default it ranks up to a million, and beyond that searches among 2,000.
    #[must_use]
    pub fn tries(mut self, choices: u64) -> Self {
        self.tries = Some(choices.max(1));
        self
    }

    /// For a part of a larger task, whose own progress would only mislead.
    pub(crate) fn without_progress(self) -> Self {
        Self { progress: None, ..self }
    }

    /// The same options, which also stop when `signal` returns true.
    pub(crate) fn also_stop_when(self, signal: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let earlier = self.stop.clone();
        self.stop_when(move || earlier.as_ref().is_some_and(|earlier| earlier()) || signal())
    }

    /// Asks the stop signal, which may read a clock: call it about once a millisecond, not once a node.
    pub(crate) fn poll(&self) -> Result<(), Stopped> {
        if self.stop.as_ref().is_some_and(|signal| signal()) { Err(Stopped::AsAsked) } else { Ok(()) }
    }

    /// The same for a search that holds so many bytes, and that each thread may be making one of.
    pub(crate) fn poll_holding(&self, bytes: usize) -> Result<(), Stopped> {
        if bytes > self.memory / self.threads { Err(Stopped::OutOfMemory) } else { self.poll() }
    }
}

impl fmt::Debug for SearchOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchOptions")
            .field("threads", &self.threads)
            .field("solver", &self.solver)
            .field("distinct", &self.distinct)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

/// The search ended before it knew the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stopped {
    /// By the stop signal, or by a budget that its caller gave it.
    AsAsked,
    /// A check that is a search of its own needed more memory than the options allow.
    OutOfMemory,
}
