//! How far a puzzle is from having one solution, and from a level.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::tuning::{LEAST_CELLS, WORK_FOR_A_CELL, WORK_OF_A_TERM, WORK_TO_RATE_A_CELL};
use crate::geometry::{Cell, Grid};
use crate::language::ConstraintPuzzle;
use crate::solvers::cdcl::{Lit, SatResult};
use crate::tasks::explain::{Explainer, Rating};
use crate::tasks::logic::Session;
use crate::{Error, Level, Placement, SearchOptions, Solution};

/// What may settle a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    /// What each rule gives by itself, with no guess.
    Propagation,
    /// A search within the budget.
    Search,
}

pub(super) enum Appraisal {
    /// It has nothing to find, or it takes too long to find it.
    Useless,
    Unsolvable,
    /// It has the cells of each place that is not settled.
    Solvable(Solution, Vec<Vec<Cell>>),
}

/// Judges puzzles, and keeps count of the work.
pub(crate) struct Appraiser {
    pub options: SearchOptions,
    /// For one search.
    pub budget: u64,
    pub work: u64,
    cells: u64,
}

impl Session {
    /// What a solution says of this puzzle's variables and placements. It may be of other clues.
    pub fn literals_of(&mut self, solution: &Solution) -> Result<Vec<Lit>, Error> {
        let (puzzle, encoding) = (self.puzzle.clone(), &mut self.encoding);
        let values = solution.values.carried_to(&puzzle.logic.unknowns);
        let mut lits: Vec<Lit> = values.map(|(variable, value)| encoding.has_value(variable, value)).try_collect()?;
        let placed: FxHashSet<&Placement> = solution.placements().iter().collect();
        lits.extend(encoding.placements().map(|(placement, lit)| if placed.contains(placement) { lit } else { !lit }));
        Ok(lits)
    }
}

impl Appraiser {
    pub fn new(board: &Grid, options: &SearchOptions) -> Self {
        let cells = board.volume().max(LEAST_CELLS) as u64;
        Self { options: options.for_inner_search(), budget: WORK_FOR_A_CELL * cells, work: 0, cells }
    }

    /// How many cells its budgets are for.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    pub fn count_building(&mut self, puzzle: &ConstraintPuzzle) {
        self.work += WORK_OF_A_TERM * (puzzle.logic.terms.size() as u64 + 20 * self.cells);
    }

    fn session(&mut self, puzzle: &Arc<ConstraintPuzzle>) -> Result<Session, Error> {
        self.count_building(puzzle);
        let mut session = Session::aided(puzzle, &self.options)?;
        session.keep_only_best(&mut None)?;
        Ok(session)
    }

    /// It stops counting once more than `most_open` places are open. `like` is likely to be a solution.
    pub(super) fn appraise(
        &mut self,
        puzzle: &Arc<ConstraintPuzzle>,
        like: Option<&Solution>,
        most_open: usize,
    ) -> Result<Appraisal, Error> {
        if puzzle.packing.is_none() && puzzle.logic.found_variables().next().is_none() {
            return Ok(Appraisal::Useless);
        }
        let mut session = self.session(puzzle)?;
        let likely = like.map_or(Ok(Vec::new()), |solution| session.literals_of(solution))?;
        let mut outcome = session.solve(&likely, self.budget)?;
        if outcome != SatResult::Satisfiable && !likely.is_empty() {
            likely.iter().for_each(|&lit| session.encoding.solver().prefer(lit));
            outcome = session.solve(&[], self.budget)?;
        }
        let appraisal = match outcome {
            SatResult::Satisfiable => {
                let solution = solution_in(&session)?;
                let open = self.left_open(&mut session, &solution, Measure::Search, most_open)?;
                Appraisal::Solvable(solution, open)
            }
            SatResult::Unsatisfiable => Appraisal::Unsolvable,
            SatResult::Paused => Appraisal::Useless,
        };
        self.work += session.encoding.work();
        Ok(appraisal)
    }

    /// Any solution, if one is found within the budget.
    pub(super) fn solution(&mut self, puzzle: &Arc<ConstraintPuzzle>) -> Result<Option<Solution>, Error> {
        Ok(self.carried(puzzle, None)?.map(|(solution, _)| solution))
    }

    /// The solution of a puzzle that agrees with one of other clues, and the session that has found it.
    fn carried(
        &mut self,
        puzzle: &Arc<ConstraintPuzzle>,
        solution: Option<&Solution>,
    ) -> Result<Option<(Solution, Session)>, Error> {
        let mut session = self.session(puzzle)?;
        let lits = solution.map_or(Ok(Vec::new()), |solution| session.literals_of(solution))?;
        if session.solve(&lits, self.budget)? != SatResult::Satisfiable {
            return Ok(None);
        }
        Ok(Some((solution_in(&session)?, session)))
    }

    /// Whether a puzzle has no solution but one that agrees with this, which may be of other clues.
    pub fn has_only(
        &mut self,
        puzzle: &Arc<ConstraintPuzzle>,
        solution: &Solution,
        by: Measure,
    ) -> Result<bool, Error> {
        let Some((solution, mut session)) = self.carried(puzzle, Some(solution))? else { return Ok(false) };
        let open = self.left_open(&mut session, &solution, by, 0)?;
        self.work += session.encoding.work();
        Ok(open.is_empty())
    }

    /// The cells of each value and placement that some other solution lacks. If the budget runs out, all that
    /// propagation does not settle is taken to be open, which steers a search away from such puzzles.
    fn left_open(
        &self,
        session: &mut Session,
        solution: &Solution,
        measure: Measure,
        most_open: usize,
    ) -> Result<Vec<Vec<Cell>>, Error> {
        let (puzzle, lits) = (session.puzzle.clone(), session.literals_of(solution)?);
        let of_values =
            puzzle.logic.found_variables().map(|variable| puzzle.logic.place_of(variable).cells().collect());
        let of_placements = session.encoding.placements().map(|(placement, _)| placement.cells().collect());
        let mut shared: Vec<(Lit, Vec<Cell>)> = lits.into_iter().zip(of_values.chain(of_placements)).collect();
        let solver = session.encoding.solver();
        shared.retain(|&(lit, _)| !solver.is_fact(lit));

        let (limit, mut open) = (session.encoding.work().saturating_add(self.budget), Vec::new());
        while open.len() <= most_open && !shared.is_empty() {
            session.require_a_difference(shared.iter().map(|&(lit, _)| lit));
            let outcome = match measure {
                Measure::Search => session.solve(&[], limit.saturating_sub(session.encoding.work()).max(1))?,
                Measure::Propagation => SatResult::Paused,
            };
            let solver = session.encoding.solver();
            let is_open = |&mut (lit, _): &mut _| outcome == SatResult::Paused || !solver.is_true(lit);
            match outcome {
                SatResult::Unsatisfiable => break,
                _ => open.extend(shared.extract_if(.., is_open).map(|(_, cells)| cells)),
            }
        }
        Ok(open)
    }

    /// As [`Explainer::rating_within`], for a puzzle whose one solution agrees with this.
    pub(super) fn rating(
        &mut self,
        puzzle: &Arc<ConstraintPuzzle>,
        solution: &Solution,
        level: Level,
    ) -> Result<Result<Rating, Vec<Vec<Cell>>>, Error> {
        self.work += WORK_TO_RATE_A_CELL * self.cells;
        let own = match solution.values.is_for(&puzzle.logic.unknowns) && puzzle.check(solution).is_ok() {
            true => Some(solution.clone()),
            false => self.carried(puzzle, Some(solution))?.map(|(own, _)| own),
        };
        let Some(own) = own else { return Ok(Err(vec![Vec::new()])) };
        Ok(Explainer::new(puzzle, &own, &self.options)?.rating_within(&puzzle.blank(), level)?)
    }
}

/// Only the puzzle that is given out has its solution put to the plain check, but that is what values an objective.
fn solution_in(session: &Session) -> Result<Solution, Error> {
    if session.puzzle.logic.objective.is_some() { session.checked_solution() } else { Ok(session.encoding.solution()) }
}
