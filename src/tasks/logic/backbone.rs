//! What all solutions share: solve, require that something still shared differs, and repeat until nothing can.

use std::sync::Arc;

use super::packings::Narrowing;
use super::session::Session;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Assignment, Variable};
use crate::solvers::cdcl::{Constraints, Lit};
use crate::tasks::solve::SolutionSearch;
use crate::{Error, SearchOptions, Solution, Stats};

/// It gives one solution, in which all that is not shared is open.
pub(crate) struct Backbone {
    session: Session,
    is_done: bool,
}

impl Backbone {
    pub fn new(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Result<Self, Error> {
        Ok(Self { session: Session::aided(puzzle, options)?, is_done: false })
    }
}

impl Session {
    /// Each found variable with its value in a solution, and the literal that says so.
    pub fn values_of(&mut self, solution: &Solution) -> Result<Vec<(Variable, i64, Lit)>, Error> {
        let variables = self.found_variables();
        let with_value = |variable| {
            let value = solution.values.get(variable).expect("a solution has every value");
            Ok((variable, value, self.encoding.has_value(variable, value)?))
        };
        variables.into_iter().map(with_value).collect()
    }

    /// From now on, one of these literals is false.
    pub fn require_a_difference(&mut self, lits: impl Iterator<Item = Lit>) {
        let opposites: Vec<Lit> = lits.map(|lit| !lit).collect();
        let solver = self.encoding.solver();
        solver.add_clause(&opposites);
        // A solution that differs in much saves many rounds.
        opposites.iter().for_each(|&lit| solver.prefer(lit));
    }

    /// Those of these literals that are true in every solution, given that they are in one. The solver is spent.
    fn always_true(&mut self, mut shared: Vec<Lit>, mut narrowing: Narrowing) -> Result<Vec<Lit>, Error> {
        loop {
            self.require_a_difference(shared.iter().copied());
            if !narrowing.find(self, &[])? {
                return Ok(shared);
            }
            let solver = self.encoding.solver();
            shared.retain(|&lit| solver.is_true(lit));
        }
    }
}

impl SolutionSearch for Backbone {
    fn next(&mut self) -> Result<Option<Solution>, Error> {
        let session = &mut self.session;
        if std::mem::replace(&mut self.is_done, true) {
            return Ok(None);
        }
        session.keep_only_best(&mut None)?;
        let mut narrowing = Narrowing::new(session);
        if !narrowing.find(session, &[])? {
            return Ok(None);
        }
        let mut solution = session.checked_solution()?;
        let chosen = session.encoding.chosen_options();
        let placed: Vec<Lit> = session.encoding.placements().map(|(_, lit)| lit).collect();
        let values = session.values_of(&solution)?;
        let candidates =
            values.iter().map(|&(.., lit)| lit).chain(chosen.iter().map(|&option| placed[option as usize]));
        let mut shared = session.always_true(candidates.collect(), narrowing)?;
        shared.sort_unstable();
        let is_shared = |lit: Lit| shared.binary_search(&lit).is_ok();

        let kept = chosen.into_iter().filter(|&option| is_shared(placed[option as usize]));
        solution.placements = session.compiled.as_ref().map_or(Vec::new(), |compiled| compiled.solution(kept));
        solution.values = Assignment::open(&session.puzzle.logic.unknowns);
        for (variable, value, _) in values.into_iter().filter(|&(.., lit)| is_shared(lit)) {
            solution.values.set(variable, Some(value));
        }
        Ok(Some(solution))
    }

    fn stats(&self) -> Option<Stats> {
        Some(self.session.stats())
    }
}
