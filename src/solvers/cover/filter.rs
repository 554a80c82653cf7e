//! A filter is a test that finished solutions must pass, for whatever the matrix does not say.
//!
//! A stream always applies it. A count that applies it must build every solution, which rules out merging states,
//! counting in batches and breaking symmetry. So if the matrix claims to say everything, a count takes its word, once
//! a sample of its solutions has passed.

use std::sync::OnceLock;

use super::tuning::{AUDIT_ROOM, AUDIT_SLICES, AUDIT_WORK, ROOM_PER_SOLUTION};
use super::unit::Sink;
use super::{Engine, Unit};
use crate::base::search::{SearchOptions, Stopped};

/// A test may be a search of its own, which the options can stop.
type Test = dyn Fn(&[u32], &SearchOptions) -> Result<bool, Stopped> + Send + Sync;

pub(crate) struct Filter {
    test: Box<Test>,
    /// The cost of one test.
    pub(super) work: u64,
    /// Whether every solution of the matrix is meant to pass.
    is_implied: bool,
    /// If it is implied: a solution that fails all the same, once the audit has looked for one.
    counterexample: OnceLock<Option<Vec<u32>>>,
}

impl Filter {
    pub fn new(test: Box<Test>, work: u64, is_implied: bool) -> Self {
        Self { test, work, is_implied, counterexample: OnceLock::new() }
    }

    pub(super) fn accepts(&self, solution: &[u32], options: &SearchOptions) -> Result<bool, Stopped> {
        (self.test)(solution, options)
    }
}

impl Engine {
    /// Whether a solution of the matrix passes the filter.
    pub fn accepts(&self, solution: &[u32], options: &SearchOptions) -> Result<bool, Stopped> {
        self.filter.as_ref().map_or(Ok(true), |filter| filter.accepts(solution, options))
    }

    /// Whether counts test every solution. The matrix's symmetries may then not be those of what is counted.
    pub fn filters_counts(&self) -> bool {
        self.counting_filter().is_some()
    }

    pub(super) fn counting_filter(&self) -> Option<&Filter> {
        self.filter.as_ref().filter(|filter| !filter.is_implied || self.counterexample().is_some())
    }

    /// A solution that fails a filter which the matrix was meant to imply, if the audit finds one.
    pub fn counterexample(&self) -> Option<&[u32]> {
        let filter = self.filter.as_ref().filter(|filter| filter.is_implied)?;
        filter.counterexample.get_or_init(|| self.audit(filter)).as_deref()
    }

    /// Tests a few solutions. Its work is bounded, the same on every machine, and in no statistics.
    fn audit(&self, filter: &Filter) -> Option<Vec<u32>> {
        let (mut pending, mut work, mut options) = (vec![Unit::root()], 0, 0);
        while work < AUDIT_WORK && options < AUDIT_ROOM {
            // The last unit branches nearest to the root, so its solutions are the least like those seen.
            let unit = pending.pop()?;
            let mut sink = Sink::keeping(AUDIT_WORK / AUDIT_SLICES as u64, AUDIT_ROOM / AUDIT_SLICES);
            self.run(&unit, None, &mut sink);
            work += sink.work + filter.work * sink.kept.len() as u64;
            options += sink.kept.iter().map(|solution| solution.len() + ROOM_PER_SOLUTION).sum::<usize>();
            let fails = |solution: &Vec<u32>| filter.accepts(solution, &SearchOptions::new()) != Ok(true);
            if let Some(failure) = sink.kept.into_iter().find(fails) {
                return Some(failure);
            }
            pending.extend(sink.remainder);
        }
        None
    }
}
