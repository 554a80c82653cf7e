//! How far a sheet is from a good puzzle.

use std::sync::Arc;

use itertools::Itertools;

use super::Inventor;
use super::template::Sheet;
use super::tuning::{FIRST_SOLUTION_WORK, LEAST_VARIETY, WORK_FOR_A_CELL};
use crate::compile::logic::Selectors;
use crate::geometry::Cell;
use crate::language::{Body, ConstraintPuzzle};
use crate::solvers::cdcl::{Lit, SatResult};
use crate::tasks::explain::Explainer;
use crate::tasks::logic::Session;
use crate::{Error, Level, Solution};

/// What may settle a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    /// A short search.
    Search,
    /// A person's steps, of at most this level.
    Steps(Level),
}

pub(super) enum Appraisal {
    /// The rules refuse its labels, or it takes too long to judge.
    Useless,
    Unsolvable(Arc<ConstraintPuzzle>),
    Solvable(Flaws),
}

pub(super) struct Flaws {
    /// How many places are not settled.
    pub open: usize,
    pub open_cells: Vec<Cell>,
    /// By how much the solution falls short in variety.
    pub plainness: usize,
}

impl Flaws {
    pub fn is_none(&self) -> bool {
        self.open == 0 && self.plainness == 0
    }
}

/// How many places differ from the commonest value of their unknown. A tiny loop on a large board has few.
fn variety(solution: &Solution) -> usize {
    let uncommon = |values: &[Option<i64>]| values.len() - values.iter().counts().into_values().max().unwrap_or(0);
    solution.values.found().map(|(_, values)| uncommon(values)).sum()
}

impl Inventor {
    pub fn budget(&self) -> u64 {
        WORK_FOR_A_CELL * self.template.cells.len().max(50) as u64
    }

    /// The puzzle in a solver, and how its first search ended.
    pub fn solved(&self, puzzle: &Arc<ConstraintPuzzle>, budget: u64) -> Result<(Session, SatResult), Error> {
        let mut session = Session::new(puzzle, Selectors::None, &self.options)?;
        session.keep_only_best(&mut None)?;
        let outcome = session.solve(&[], budget)?;
        Ok((session, outcome))
    }

    pub fn variety_to_ask_for(&self) -> Result<usize, Error> {
        let Body::Constraints(example) = &self.template.example.body else { return Ok(0) };
        let (session, SatResult::Satisfiable) = self.solved(example, FIRST_SOLUTION_WORK)? else { return Ok(0) };
        let scale = self.template.cells.len() as f64 / self.template.sample.len().max(1) as f64;
        Ok((variety(&session.encoding.solution()) as f64 * scale * LEAST_VARIETY) as usize)
    }

    pub fn appraise(&self, sheet: &Sheet, measure: Measure) -> Result<Appraisal, Error> {
        self.appraise_within(sheet, measure, usize::MAX)
    }

    pub fn is_good(&self, sheet: &Sheet, measure: Measure) -> Result<bool, Error> {
        Ok(matches!(self.appraise_within(sheet, measure, 0)?, Appraisal::Solvable(flaws) if flaws.is_none()))
    }

    /// It stops counting once more than `most_open` places are open.
    fn appraise_within(&self, sheet: &Sheet, measure: Measure, most_open: usize) -> Result<Appraisal, Error> {
        let Some(puzzle) = self.template.build(sheet) else { return Ok(Appraisal::Useless) };
        let mut session = match self.solved(&puzzle, self.budget())? {
            (session, SatResult::Satisfiable) => session,
            (_, SatResult::Unsatisfiable) => return Ok(Appraisal::Unsolvable(puzzle)),
            (_, SatResult::Paused) => return Ok(Appraisal::Useless),
        };
        let solution = session.checked_solution()?;
        let Some(mut open) = self.left_open_by_search(&mut session, &solution, most_open)? else {
            return Ok(Appraisal::Useless);
        };
        if let (Measure::Steps(level), true) = (measure, open.len() <= most_open) {
            open = Explainer::new(&puzzle, &solution, &self.options)?.left_open(&puzzle.blank(), level)?;
        }
        let plainness = self.least_variety.saturating_sub(variety(&solution));
        Ok(Appraisal::Solvable(Flaws { open: open.len(), open_cells: open.concat(), plainness }))
    }

    /// The cells of each value and placement that some other solution lacks. `None` if the budget ran out.
    fn left_open_by_search(
        &self,
        session: &mut Session,
        solution: &Solution,
        most_open: usize,
    ) -> Result<Option<Vec<Vec<Cell>>>, Error> {
        let is_placed = |(placement, _): &(_, Lit)| solution.placements().contains(*placement);
        let placed = session.encoding.placements().filter(is_placed);
        let mut shared = placed.map(|(placement, lit)| (lit, placement.cells().collect_vec())).collect_vec();
        for (variable, _, lit) in session.values_of(solution)? {
            shared.push((lit, session.puzzle.logic.place_of(variable).cells().collect()));
        }
        let (limit, mut open) = (session.encoding.work() + self.budget(), Vec::new());
        while open.len() <= most_open {
            session.require_a_difference(shared.iter().map(|&(lit, _)| lit));
            match session.solve(&[], limit.saturating_sub(session.encoding.work()).max(1))? {
                SatResult::Satisfiable => {
                    let solver = session.encoding.solver();
                    open.extend(shared.extract_if(.., |(lit, _)| !solver.is_true(*lit)).map(|(_, cells)| cells));
                }
                SatResult::Unsatisfiable => break,
                SatResult::Paused => return Ok(None),
            }
        }
        Ok(Some(open))
    }
}
