//! Clues from a solution: the label that each cell must have for the solution to stand.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Inventor;
use super::template::{Label, Sheet};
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
    /// The clues that it ignores and breaks.
    pub wrong_clues: Vec<Cell>,
}

impl Inventor {
    /// Gives each of these cells the first label that agrees with the solution. Returns the cells that got none.
    pub fn fit(
        &self,
        sheet: &mut Sheet,
        mut cells: Vec<Cell>,
        solution: &Solution,
        labels: impl IntoIterator<Item = Label>,
    ) -> Result<Vec<Cell>, Error> {
        for label in labels {
            if cells.is_empty() {
                break;
            }
            self.options.poll()?;
            let mut trial = sheet.clone();
            cells.iter().for_each(|&cell| trial[self.template.index(cell)] = Some(label.clone()));
            let agreeing = self.agreeing_clues(&trial, solution);
            for cell in cells.extract_if(.., |cell| agreeing.contains(cell)) {
                sheet[self.template.index(cell)] = Some(label.clone());
            }
        }
        Ok(cells)
    }

    /// The clues that some instance reads, and no instance that the solution breaks.
    fn agreeing_clues(&self, sheet: &Sheet, solution: &Solution) -> FxHashSet<Cell> {
        let Some(puzzle) = self.template.build(sheet).filter(|puzzle| solution.values.is_for(&puzzle.logic.unknowns))
        else {
            return FxHashSet::default();
        };
        let (evaluation, mut agrees) = (puzzle.evaluate(solution), FxHashMap::default());
        for instance in &puzzle.logic.instances {
            for cell in self.template.clues_of(&puzzle, instance) {
                *agrees.entry(cell).or_insert(true) &= evaluation.holds(instance.condition);
            }
        }
        agrees.into_iter().filter_map(|(cell, agrees)| agrees.then_some(cell)).collect()
    }

    /// Lets go of one part of each clash until there is a solution: a clue if there is one, but `kept` last.
    pub fn compromise(
        &mut self,
        puzzle: &Arc<ConstraintPuzzle>,
        kept: Option<Cell>,
    ) -> Result<Option<Compromise>, Error> {
        let puzzle = &puzzle.spelt_out()?;
        let mut session = Session::new(puzzle, Selectors::EachInstance, &self.options)?;
        let (template, instances) = (&self.template, &puzzle.logic.instances);
        let selectors = session.encoding.selectors().to_vec();
        let instance_of: FxHashMap<Lit, usize> = selectors.iter().copied().zip(0..).collect();
        let clues_of = |selector: &Lit| template.clues_of(puzzle, &instances[instance_of[selector]]);
        let (mut assumed, mut ignored) = (selectors.clone(), Vec::new());
        let limit = session.encoding.work() + self.budget();
        loop {
            let core = match session.solve(&assumed, limit.saturating_sub(session.encoding.work()).max(1))? {
                SatResult::Satisfiable => break,
                SatResult::Unsatisfiable => session.encoding.solver().core(),
                SatResult::Paused => return Ok(None),
            };
            let mut clues = core.iter().flat_map(clues_of).collect_vec();
            self.random.shuffle(&mut clues);
            if let Some(clue) = clues.into_iter().min_by_key(|&clue| Some(clue) == kept) {
                assumed.retain(|selector| !clues_of(selector).contains(&clue));
                ignored.push(clue);
            } else if core.is_empty() {
                return Ok(None);
            } else {
                let dropped = core[self.random.below(core.len())];
                assumed.retain(|&selector| selector != dropped);
            }
        }
        let solution = session.encoding.solution();
        let broken = puzzle.evaluate(&solution).broken(&puzzle.logic).collect_vec();
        let read = broken.iter().flat_map(|instance| template.clues_of(puzzle, instance)).collect_vec();
        ignored.retain(|clue| read.contains(clue));
        let about = broken.iter().flat_map(|instance| puzzle.logic.cells_about(instance));
        let fault_cells = about.chain(read.iter().copied()).collect();
        Ok(Some(Compromise { solution, faults: broken.len(), fault_cells, wrong_clues: ignored }))
    }
}
