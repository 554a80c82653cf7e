//! Solutions up to the motions of the board.
//!
//! By Burnside's lemma their number is the mean, over the symmetries, of the solutions that each leaves unchanged. Those
//! are the solutions of a smaller puzzle, with one variable for each cycle of the symmetry.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use sha2::{Digest, Sha256};

use super::motions::{Move, moves};
use super::{demanding, unmatched_demands};
use crate::compile::logic::Selectors;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Demand, Image, Logic, Renaming, Term, Variable};
use crate::tasks::logic::{LogicSearch, Session, verify};
use crate::tasks::solve::SolutionSearch;
use crate::{Error, SearchOptions, Solution, Stats};

/// The motions that take every solution to a solution.
pub(crate) struct Symmetries {
    /// With its best solutions as its only ones, and no objective.
    puzzle: Arc<ConstraintPuzzle>,
    /// The first changes nothing.
    moves: Vec<Move>,
}

impl Symmetries {
    pub fn find(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Result<Self, Error> {
        let mut candidates = moves(puzzle);
        let mut symmetries = Self { puzzle: puzzle.clone(), moves: candidates.drain(..1).collect() };
        if puzzle.logic.objective.is_some() && !candidates.is_empty() {
            let mut session = Session::new(puzzle, Selectors::None, options)?;
            session.keep_only_best(&mut None)?;
            let logic = session.settled_logic().into_owned();
            symmetries.puzzle = Arc::new(ConstraintPuzzle::new(puzzle.grid.clone(), None, logic));
        }
        let mut witnesses = None;
        for candidate in candidates {
            if symmetries.has(&candidate, &mut witnesses, options)? {
                symmetries.moves.push(candidate);
            }
        }
        Ok(symmetries)
    }

    /// Mostly the rules come out as they were, or a solution that has been seen before shows that they cannot. Otherwise
    /// the solver looks for a solution whose image breaks one of them.
    fn has(&self, candidate: &Move, seen: &mut Option<Vec<Solution>>, options: &SearchOptions) -> Result<bool, Error> {
        options.poll()?;
        let mut logic = self.puzzle.logic.clone();
        let unmatched = unmatched_demands(&mut logic, &candidate.images)?;
        if unmatched.is_empty() {
            return Ok(true);
        }
        let seen = match seen {
            Some(seen) => seen,
            None => seen.insert(LogicSearch::new(&self.puzzle, options)?.next()?.into_iter().collect()),
        };
        let refutes = |solution: &Solution| verify(&self.puzzle, &self.moved(solution, candidate)).is_err();
        if seen.is_empty() || seen.iter().any(refutes) {
            return Ok(false);
        }
        let fails = |Demand { condition, holds }| if holds { logic.terms.not(condition) } else { condition };
        let failures = unmatched.into_iter().map(fails).collect_vec();
        let any_fails = logic.terms.or(failures);
        let mut suspects = LogicSearch::new(&Arc::new(demanding(&self.puzzle, logic, vec![any_fails])), options)?;
        // Other values of the helpers may yet make a suspect's image a solution.
        while let Some(suspect) = suspects.next()? {
            if refutes(&suspect) {
                seen.push(suspect);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Without its helpers.
    fn moved(&self, solution: &Solution, by: &Move) -> Solution {
        let mut moved = self.puzzle.blank();
        for variable in self.puzzle.logic.found_variables() {
            let image = &by.images[variable.index()];
            moved.values.set(variable, solution.values.get(image.variable).map(|value| image.renaming.of(value)));
        }
        moved
    }

    pub fn order(&self) -> usize {
        self.moves.len()
    }

    /// The symmetries but the first, as one of each kind with how many there are. Conjugate ones, such as the mirrors in
    /// the two diagonals, leave as many solutions unchanged.
    pub fn kinds(&self) -> Vec<(usize, usize)> {
        let motion = |index: usize| self.moves[index].motion;
        let are_conjugate = |a, b| self.moves.iter().any(|by| by.motion.then(motion(a)) == motion(b).then(by.motion));
        let first_of_kind = |index| (1..index).find(|&earlier| are_conjugate(earlier, index)).unwrap_or(index);
        (1..self.order())
            .map(first_of_kind)
            .sorted_unstable()
            .dedup_with_count()
            .map(|(count, first)| (first, count))
            .collect()
    }

    /// A puzzle that has as many solutions as a symmetry leaves unchanged. The first variable of each cycle stands for
    /// the others, and those are given any one value.
    pub fn unchanged_by(&self, symmetry: usize) -> Result<ConstraintPuzzle, Error> {
        let (whole, moved) = (&self.puzzle.logic, &self.moves[symmetry].images);
        let mut logic = Logic { unknowns: whole.unknowns.clone(), terms: whole.terms.clone(), ..Logic::default() };
        let mut images = (0..whole.variable_count() as u32).map(Variable).map(Image::plain).collect_vec();
        let mut conditions = Vec::new();
        for first in whole.found_variables() {
            if images[first.index()].variable != first {
                continue;
            }
            let next = |variable: &Variable| Some(moved[variable.index()].variable).filter(|&next| next != first);
            let (terms, mut renaming) = (&mut logic.terms, Renaming::default());
            for variable in std::iter::successors(Some(first), next).collect_vec().into_iter().rev() {
                renaming = renaming.then(&moved[variable.index()].renaming);
                if variable != first {
                    images[variable.index()] = Image { variable: first, renaming: renaming.clone() };
                    conditions.push(terms.is(terms.of_variable(variable), terms.domain(variable).bounds().low));
                }
            }
            for &(changed, _) in renaming.changes() {
                let has_it = terms.is(terms.of_variable(first), changed);
                conditions.push(terms.not(has_it));
            }
        }
        let rules: Vec<Term> = whole.instances.iter().map(|instance| instance.condition).collect();
        conditions.extend(logic.terms.substituted(&rules, &images)?);
        Ok(demanding(&self.puzzle, logic, conditions))
    }

    /// The same for a solution and all its images.
    fn digest(&self, solution: &Solution) -> [u8; 32] {
        let spelt = |by: &Move| {
            let moved = self.moved(solution, by);
            self.puzzle.logic.found_variables().filter_map(|variable| moved.values.get(variable)).collect_vec()
        };
        let least = self.moves.iter().map(spelt).min().unwrap_or_default();
        Sha256::digest(least.into_iter().flat_map(i64::to_le_bytes).collect_vec()).into()
    }
}

/// The first solution that is found of each set that the symmetries take to one another.
pub(crate) struct DistinctSearch {
    search: LogicSearch,
    puzzle: Arc<ConstraintPuzzle>,
    options: SearchOptions,
    /// It is given without waiting for the symmetries.
    first: Option<Solution>,
    symmetries: Option<Symmetries>,
    given: FxHashSet<[u8; 32]>,
}

impl DistinctSearch {
    pub fn new(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Result<Self, Error> {
        let (search, given) = (LogicSearch::new(puzzle, options)?, FxHashSet::default());
        Ok(Self { search, puzzle: puzzle.clone(), options: options.clone(), first: None, symmetries: None, given })
    }
}

impl SolutionSearch for DistinctSearch {
    fn next(&mut self) -> Result<Option<Solution>, Error> {
        while let Some(solution) = self.search.next()? {
            let Some(first) = &self.first else { return Ok(Some(self.first.insert(solution).clone())) };
            let symmetries = match &self.symmetries {
                Some(symmetries) => symmetries,
                None => {
                    let symmetries = self.symmetries.insert(Symmetries::find(&self.puzzle, &self.options)?);
                    self.given.insert(symmetries.digest(first));
                    symmetries
                }
            };
            if symmetries.order() == 1 || self.given.insert(symmetries.digest(&solution)) {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    fn best_so_far(&self) -> Option<Solution> {
        self.search.best_so_far()
    }

    fn stats(&self) -> Option<Stats> {
        self.search.stats()
    }
}
