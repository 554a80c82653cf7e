//! What a caller decides about a search. The library has no clock and no signal handler of its own.

use std::fmt;
use std::sync::Arc;

/// Which exact-cover solver to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solver {
    /// The fastest method for the puzzle, chosen from its matrix.
    #[default]
    Auto,
    /// Knuth's Dancing Links.
    Dlx,
}

type StopSignal = dyn Fn() -> bool + Send + Sync;

/// How to search. The default is one thread, no seed and no time limit.
#[derive(Clone, Default)]
pub struct SearchOptions {
    pub(crate) seed: Option<u64>,
    stop: Option<Arc<StopSignal>>,
}

impl SearchOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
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

    /// Asks the stop signal, which may read a clock: call it about once a millisecond, not once a node.
    pub(crate) fn poll(&self) -> Result<(), Stopped> {
        if self.stop.as_ref().is_some_and(|signal| signal()) { Err(Stopped) } else { Ok(()) }
    }
}

impl fmt::Debug for SearchOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchOptions").field("seed", &self.seed).finish_non_exhaustive()
    }
}

/// The search was told to stop before it knew the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stopped;
