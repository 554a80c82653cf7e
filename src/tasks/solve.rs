//! Finding solutions one at a time.

use std::sync::Arc;

use super::forced::ForcedOptions;
use super::logic::LogicSearch;
use super::{relaxation, tuning};
use crate::compile::{Listing, Meaning, Problem, Proof};
use crate::language::{ConstraintPuzzle, Linking, Packing};
use crate::model::NamedMatrix;
use crate::{Error, Message, SearchOptions, Solution, Stats, message};

pub(super) fn search_exhausted() -> Message {
    message!("search-exhausted")
}

/// A search that has been set up. It is not asked again after its end or an error.
pub(crate) trait SolutionSearch: Send {
    fn next(&mut self) -> Result<Option<Solution>, Error>;

    /// Why the first call of [`Self::next`] found nothing. It may search a little more to say so.
    fn reason(&self) -> Message {
        search_exhausted()
    }

    /// Like [`Self::reason`], but an argument that can be checked. It comes first if there is one.
    fn proof(&self) -> Option<Proof> {
        None
    }

    /// Whether the next solution is sure to come without a wait.
    fn has_ready(&self) -> bool {
        false
    }

    /// Whether another solution would come, if that is quick to find out. The search ends here.
    fn has_another(&mut self) -> Option<bool> {
        None
    }

    /// After a stop: the best solution that was found, if it was stopped before it gave a best one.
    fn best_so_far(&self) -> Option<Solution> {
        None
    }

    fn stats(&self) -> Option<Stats> {
        None
    }
}

/// As many solutions as there are, up to a number.
pub(super) fn first_solutions(
    puzzle: &Arc<ConstraintPuzzle>,
    most: usize,
    options: &SearchOptions,
) -> Result<Vec<Solution>, Error> {
    let options = &options.for_inner_search();
    let mut search: Box<dyn SolutionSearch> = match puzzle.exact_cover().filter(|_| !puzzle.has_rules()) {
        Some(packing) => Box::new(CoverSearch::of_packing(&packing, options)?),
        None => Box::new(LogicSearch::new(puzzle, options)?),
    };
    std::iter::from_fn(|| search.next().transpose()).take(most).collect()
}

/// The search of a packing puzzle or of a bare matrix.
pub(crate) struct CoverSearch {
    pub(super) listing: Listing,
    options: SearchOptions,
}

impl CoverSearch {
    pub fn of_packing(packing: &Packing, options: &SearchOptions) -> Result<Self, Error> {
        Ok(Self::new(Problem::of_puzzle(packing.compile_to_solve(options)?, options), options))
    }

    pub fn of_matrix(matrix: &Arc<NamedMatrix>, options: &SearchOptions) -> Self {
        let matrix = options.seed.map_or_else(|| matrix.clone(), |seed| Arc::new(matrix.shuffled(seed)));
        Self::new(Problem::of_matrix(matrix, options), options)
    }

    fn new(problem: Problem, options: &SearchOptions) -> Self {
        Self { listing: problem.into_listing(options), options: options.clone() }
    }

    /// The search that its options ask for: of all solutions, or of what they share.
    pub fn into_asked(self) -> Box<dyn SolutionSearch> {
        let options = self.options.clone();
        if options.forced { Box::new(ForcedOptions::new(self, &options)) } else { Box::new(self) }
    }

    pub(super) fn solution(&self, options: Vec<u32>) -> Solution {
        match &self.listing.problem.meaning {
            Meaning::Puzzle(compiled) => compiled.solution(options).into(),
            Meaning::Matrix(matrix) => matrix.solution(&options),
        }
    }
}

impl SolutionSearch for CoverSearch {
    fn next(&mut self) -> Result<Option<Solution>, Error> {
        Ok(self.listing.next()?.map(|options| self.solution(options)))
    }

    fn reason(&self) -> Message {
        match (&self.listing.problem.impossible, &self.listing.problem.meaning) {
            (Some(reason), _) => reason.clone(),
            (None, Meaning::Puzzle(compiled)) => exhausted(&compiled.packing, &self.options),
            (None, Meaning::Matrix(_)) => search_exhausted(),
        }
    }

    fn proof(&self) -> Option<Proof> {
        let problem = Some(&self.listing.problem).filter(|problem| problem.impossible.is_none())?;
        let mut proof = problem.proof(&self.options, proof_budget(&self.listing.stream.stats()))?;
        if let Some(compiled) = problem.compiled() {
            proof.words = with_relaxation(proof.words, &compiled.packing, &self.options);
        }
        Some(proof)
    }

    fn has_another(&mut self) -> Option<bool> {
        // The next solution of the matrix may be only a reflection of the first.
        if self.options.distinct {
            return None;
        }
        let so_far = self.listing.stream.stats().work;
        let was_quick = so_far <= tuning::UNIQUENESS_WORK;
        let mut budget = if was_quick { tuning::UNIQUENESS_WORK } else { so_far / tuning::UNIQUENESS_SHARE };
        self.listing.stream.next_within(&mut budget).ok().map(|other| other.is_some())
    }

    fn has_ready(&self) -> bool {
        !self.options.distinct && self.listing.stream.has_ready()
    }

    fn stats(&self) -> Option<Stats> {
        Some(self.listing.stream.stats())
    }
}

/// The work for each form of proof, after a search that found nothing.
pub(crate) fn proof_budget(search: &Stats) -> u64 {
    (tuning::LEAST_PROOF_WORK + tuning::PROOF_WORK_PER_SEARCH_WORK * search.work).min(tuning::MOST_PROOF_WORK)
}

/// What to say of a packing puzzle in which a complete search found nothing.
pub(crate) fn exhausted(packing: &Packing, options: &SearchOptions) -> Message {
    with_relaxation(search_exhausted(), packing, options)
}

fn with_relaxation(reason: Message, packing: &Packing, options: &SearchOptions) -> Message {
    match relaxation(packing, options) {
        Some(change) => message!("solvable-with-change", reason, change),
        None => reason,
    }
}

/// The search for the one answer of a linking puzzle.
pub(crate) struct LinkSearch {
    /// `None` once it has been searched.
    linking: Option<Arc<Linking>>,
    options: SearchOptions,
    reason: Message,
}

impl LinkSearch {
    pub fn new(linking: &Arc<Linking>, options: &SearchOptions) -> Self {
        Self { linking: Some(linking.clone()), options: options.clone(), reason: "".into() }
    }
}

impl SolutionSearch for LinkSearch {
    fn next(&mut self) -> Result<Option<Solution>, Error> {
        let Some(linking) = self.linking.take() else { return Ok(None) };
        let answer = linking.answer(&linking.game(), &self.options)?;
        Ok(answer.map_err(|reason| self.reason = reason).ok().map(Solution::from))
    }

    fn reason(&self) -> Message {
        self.reason.clone()
    }
}
