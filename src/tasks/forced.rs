//! The placements, or options, that all solutions of an exact cover share.

use rustc_hash::FxHashSet;

use super::solve::{CoverSearch, SolutionSearch};
use crate::compile::Proof;
use crate::solvers::cover::{Decision, Stream, Unit};
use crate::{Error, Message, SearchOptions, Solution, Stats};

/// It gives one solution, with only what is shared.
pub(crate) struct ForcedOptions {
    search: CoverSearch,
    options: SearchOptions,
    is_done: bool,
    stats: Stats,
}

impl ForcedOptions {
    pub fn new(search: CoverSearch, options: &SearchOptions) -> Self {
        Self { search, options: options.clone(), is_done: false, stats: Stats::default() }
    }
}

impl SolutionSearch for ForcedOptions {
    fn next(&mut self) -> Result<Option<Solution>, Error> {
        if std::mem::replace(&mut self.is_done, true) {
            return Ok(None);
        }
        let Some(mut doubtful) = self.search.listing.next()? else { return Ok(None) };
        let Some(second) = self.search.listing.next()? else { return Ok(Some(self.search.solution(doubtful))) };
        // The mirror images of a solution are solutions too, and cost no search.
        let problem = &self.search.listing.problem;
        let keep_shared_with = |solution: Vec<u32>, doubtful: &mut Vec<u32>| {
            let images: Vec<Vec<u32>> = problem.group().images(&solution).collect();
            for other in images.into_iter().chain([solution]) {
                let other: FxHashSet<u32> = other.into_iter().collect();
                doubtful.retain(|option| other.contains(option));
            }
        };
        keep_shared_with(doubtful.clone(), &mut doubtful);
        keep_shared_with(second, &mut doubtful);
        let mut shared: Vec<u32> = Vec::new();
        while let Some(option) = doubtful.pop() {
            let without = shared.iter().map(|&known| Decision::Take(known)).chain([Decision::Skip(option)]);
            let mut stream = Stream::of(&problem.engine, Unit::new(without), &self.options);
            let other = stream.next();
            self.stats.add(&stream.stats());
            match other? {
                Some(other) => keep_shared_with(other, &mut doubtful),
                None => shared.push(option),
            }
        }
        Ok(Some(self.search.solution(shared)))
    }

    fn reason(&self) -> Message {
        self.search.reason()
    }

    fn proof(&self) -> Option<Proof> {
        self.search.proof()
    }

    fn stats(&self) -> Option<Stats> {
        let mut stats = self.search.stats()?;
        stats.add(&self.stats);
        Some(stats)
    }
}
