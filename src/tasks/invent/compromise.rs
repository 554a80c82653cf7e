//! How near a puzzle with no solution comes to having one.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Inventor;
use crate::compile::logic::Selectors;
use crate::geometry::Cell;
use crate::language::ConstraintPuzzle;
use crate::solvers::cdcl::{Lit, SatResult};
use crate::tasks::logic::Session;
use crate::{Error, Solution};

/// What comes near to solving a puzzle that has no solution.
pub(super) struct Compromise {
    pub solution: Solution,
    /// How many instances it breaks.
    pub faults: usize,
    pub fault_cells: Vec<Cell>,
    /// The scattered clues that it ignores and breaks.
    pub wrong_clues: Vec<Cell>,
}

impl Inventor {
    /// Lets go of one part of each clash until there is a solution: a scattered clue if there is one, but `kept` last.
    /// `None` if that takes too long, or more than `most` parts.
    pub fn compromise(
        &mut self,
        puzzle: &Arc<ConstraintPuzzle>,
        kept: Option<Cell>,
        most: usize,
    ) -> Result<Option<Compromise>, Error> {
        let puzzle = &puzzle.spelt_out()?;
        let mut session = Session::new(puzzle, Selectors::EachInstance, &self.appraiser.options)?;
        let (plan, instances) = (self.plan.clone(), &puzzle.logic.instances);
        let selectors = session.encoding.selectors().to_vec();
        let instance_of: FxHashMap<Lit, usize> = selectors.iter().copied().zip(0..).collect();
        let clues_of = |selector: &Lit| plan.scattered_clues_of(puzzle, &instances[instance_of[selector]]);
        let (mut assumed, mut ignored, mut clashing) = (selectors.clone(), Vec::new(), Vec::new());
        let limit = session.encoding.work() + self.appraiser.budget;
        self.appraiser.count_building(puzzle);
        let outcome = loop {
            let outcome = session.solve(&assumed, limit.saturating_sub(session.encoding.work()).max(1))?;
            let core = session.encoding.solver().core();
            if outcome != SatResult::Unsatisfiable || core.is_empty() || clashing.len() == most {
                break outcome;
            }
            let mut clues = core.iter().flat_map(clues_of).collect_vec();
            self.random.shuffle(&mut clues);
            if let Some(clue) = clues.into_iter().min_by_key(|&clue| Some(clue) == kept) {
                assumed.retain(|selector| !clues_of(selector).contains(&clue));
                ignored.push(clue);
            } else {
                let dropped = core[self.random.below(core.len())];
                assumed.retain(|&selector| selector != dropped);
            }
            clashing.push(core);
        };
        self.appraiser.work += session.encoding.work();
        if outcome != SatResult::Satisfiable {
            return Ok(None);
        }
        let solution = session.encoding.solution();
        let broken = puzzle.evaluate(&solution).broken(&puzzle.logic).collect_vec();
        let read = broken.iter().flat_map(|instance| plan.scattered_clues_of(puzzle, instance)).collect_vec();
        ignored.retain(|clue| read.contains(clue));
        let about = broken.iter().flat_map(|instance| puzzle.logic.cells_about(instance));
        let fault_cells = about.chain(read.iter().copied()).collect();
        let faults = if ignored.is_empty() { clashing.len() } else { broken.len() };
        Ok(Some(Compromise { solution, faults, fault_cells, wrong_clues: ignored }))
    }
}
