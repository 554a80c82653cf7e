//! Short searches of many puzzles that differ only in their givens.
//!
//! They share one matrix. A puzzle that is not settled quickly is left to be built on its own, which brings in
//! symmetry, merged states and learning.

use std::borrow::Cow;

use itertools::Itertools;

use super::tuning;
use crate::compile::{Assuming, grid_is_symmetric};
use crate::language::Packing;
use crate::solvers::cover::Assumptions;
pub(crate) use crate::solvers::cover::Findings;
use crate::{Cell, SearchOptions, Solution, Solver, Stats};

/// Solutions as the options of the shared matrix.
pub(crate) type Covers = Vec<Vec<u32>>;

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

    /// How many pictures are best given at once.
    pub fn batch(&self) -> usize {
        self.0.search.batch()
    }

    pub fn counts(&self, pictures: &[Option<Cow<'_, str>>], options: &SearchOptions) -> Findings<u64> {
        self.ask(pictures, |cases| self.0.search.count(cases, tuning::SHARED_SEARCH_WORK, options))
    }

    /// Up to `most` for each picture, to be given to [`Self::solutions`].
    pub fn covers(&self, pictures: &[Option<Cow<'_, str>>], most: usize, options: &SearchOptions) -> Findings<Covers> {
        self.ask(pictures, |cases| self.0.search.solutions(cases, most, tuning::SHARED_SEARCH_WORK, options))
    }

    /// `None` unless they pass the plain check of the picture's givens.
    pub fn solutions(&self, picture: &str, covers: &Covers) -> Option<Vec<Solution>> {
        let givens = self.0.read(picture)?;
        covers.iter().map(|options| self.0.solution(options, &givens).map(Solution::from)).collect()
    }

    /// Whether the picture gives pieces and there is nothing to say about it, so that its puzzle is sure to build.
    pub fn is_plain(&self, picture: &str) -> bool {
        self.0.read(picture).is_some()
    }

    /// `None` unless it is quickly shown that the picture has exactly one solution.
    pub fn only_solution(&self, picture: &str, options: &SearchOptions) -> Option<Solution> {
        let cover = self.0.search.only_solution(&self.0.assumptions(picture)?, tuning::SHARED_SEARCH_WORK, options)?;
        self.solutions(picture, &vec![cover])?.pop()
    }

    /// Searches the pictures that come to assumptions. The others have no answer.
    fn ask<T>(
        &self,
        pictures: &[Option<Cow<'_, str>>],
        search: impl FnOnce(&[&Assumptions]) -> Findings<T>,
    ) -> Findings<T> {
        let cases = pictures.iter().map(|picture| self.0.assumptions(picture.as_ref()?)).collect_vec();
        let Findings { answers, nodes } = search(&cases.iter().flatten().collect_vec());
        let mut answers = answers.into_iter();
        Findings { answers: cases.iter().map(|case| case.as_ref().and_then(|_| answers.next()?)).collect(), nodes }
    }
}
