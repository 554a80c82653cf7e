//! Short searches of many puzzles that differ only in their givens.
//!
//! They share one matrix. A puzzle that is not settled quickly is left to be built on its own, which brings in
//! symmetry, merged states and learning.

use super::tuning;
use crate::compile::{Assuming, grid_is_symmetric};
use crate::language::Packing;
use crate::{Cell, SearchOptions, Solution, Solver, Stats};

pub(crate) struct SharedSearch(Assuming);

impl SharedSearch {
    /// `shared` is the puzzle without its givens. `None` if the options ask for what only a whole search does.
    pub fn new(shared: &Packing, options: &SearchOptions) -> Option<Self> {
        let needs_symmetry = options.distinct && grid_is_symmetric(&shared.grid);
        let applies = !needs_symmetry && options.seed.is_none() && options.solver == Solver::Auto;
        applies.then(|| Assuming::new(shared).ok()).flatten().map(Self)
    }

    pub fn stats(&self) -> Stats {
        self.0.search.stats()
    }

    /// The cells that a picture fills, each with the index of its piece.
    pub fn givens(&self, picture: &str) -> Vec<(Cell, usize)> {
        self.0.read(picture).map_or_else(Vec::new, |givens| givens.by_cell())
    }

    /// Adds to `nodes`.
    pub fn count(&self, picture: &str, nodes: &mut u64) -> Option<u64> {
        let assumed = self.0.assumptions(&self.0.read(picture)?)?;
        let finding = self.0.search.count(&assumed, tuning::SHARED_SEARCH_WORK);
        *nodes += finding.nodes;
        finding.answer
    }

    /// Up to `most` solutions. Adds to `nodes`.
    pub fn solutions(&self, picture: &str, most: usize, nodes: &mut u64) -> Option<Vec<Solution>> {
        let givens = self.0.read(picture)?;
        let finding = self.0.search.solutions(&self.0.assumptions(&givens)?, most, tuning::SHARED_SEARCH_WORK);
        *nodes += finding.nodes;
        finding.answer?.iter().map(|options| self.0.solution(options, &givens).map(Solution::from)).collect()
    }
}
