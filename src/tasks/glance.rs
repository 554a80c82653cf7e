//! What a player can see of a position at a glance, with no search and no deduction: the rules that it breaks, and the
//! values that a cell could take without breaking one.

use itertools::Itertools;

use crate::base::search::Stopped;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Evaluation, Instance, Place, Variable};
use crate::{Cell, Placement, SearchOptions, Solution, Violation};

/// More broken instances than this say nothing more to a person, and each costs an evaluation for each of its cells.
const MOST_BREACHES: usize = 12;
const MOST_CELLS_TRIED: usize = 30;

/// One thing that can be written in a cell.
pub(crate) enum Writing {
    Value(Variable, i64),
    Mark(Placement),
}

/// The constraints of a puzzle of marks must have been spelt out as rules.
pub(crate) struct Glance<'a> {
    puzzle: &'a ConstraintPuzzle,
    position: &'a Solution,
    now: Evaluation,
}

impl<'a> Glance<'a> {
    pub fn new(puzzle: &'a ConstraintPuzzle, position: &'a Solution) -> Self {
        Self { puzzle, position, now: evaluate(puzzle, position) }
    }

    /// Each has the cells in which an erasure would mend it or, if there are none, all those that it is about.
    pub fn breaches(&self) -> Vec<Violation> {
        let breach = |instance: &Instance| {
            let whole = self.puzzle.violation(instance);
            let mends = |cell: &Cell| evaluate(self.puzzle, &self.without(*cell)).value(instance.condition) != Some(0);
            let culprits = whole.cells().iter().copied().take(MOST_CELLS_TRIED).filter(mends).collect_vec();
            let is_narrower = !culprits.is_empty() && whole.cells().len() <= MOST_CELLS_TRIED;
            if is_narrower { Violation::new(whole.message, culprits) } else { whole }
        };
        self.now.broken(&self.puzzle.logic).take(MOST_BREACHES).map(breach).collect()
    }

    /// Whether writing this breaks no rule that still holds.
    pub fn allows(&self, writing: Writing, options: &SearchOptions) -> Result<bool, Stopped> {
        options.poll()?;
        let mut after = self.position.clone();
        match writing {
            Writing::Value(variable, value) => after.values.set(variable, Some(value)),
            Writing::Mark(placement) => after.placements.push(placement),
        }
        let was_broken = |instance: &Instance| self.now.value(instance.condition) == Some(0);
        Ok(evaluate(self.puzzle, &after).broken(&self.puzzle.logic).all(was_broken))
    }

    fn without(&self, cell: Cell) -> Solution {
        let mut position = self.position.clone();
        position.placements.retain(|placement| placement.cells().all(|own| own != cell));
        for variable in self.puzzle.logic.unknowns.iter().filter_map(|it| it.variable_at(Place::Cell(cell))) {
            position.values.set(variable, None);
        }
        position
    }
}

fn evaluate(puzzle: &ConstraintPuzzle, position: &Solution) -> Evaluation {
    Evaluation::of_position(&puzzle.logic.terms, &position.values, position.placements(), position.gaps())
}
