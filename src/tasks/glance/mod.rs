//! What a player can see of a position at a glance, with no search and no deduction: the rules that it breaks, and the
//! values that a cell could take without breaking one.

mod ranges;

use itertools::Itertools;

use self::ranges::Ranges;
use crate::base::search::Stopped;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Instance, Place, Variable};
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
    now: Ranges,
}

impl<'a> Glance<'a> {
    pub fn new(puzzle: &'a ConstraintPuzzle, position: &'a Solution) -> Self {
        Self { puzzle, position, now: Ranges::new(&puzzle.logic.terms, position) }
    }

    /// Each has the cells in which an erasure would mend it or, if there are none, all those that it is about.
    pub fn breaches(&self) -> Vec<Violation> {
        let breach = |instance: &Instance| {
            let whole = self.puzzle.violation(instance);
            let mends =
                |cell: &Cell| !Ranges::new(&self.puzzle.logic.terms, &self.without(*cell)).fails(instance.condition);
            let culprits = whole.cells().iter().copied().take(MOST_CELLS_TRIED).filter(mends).collect_vec();
            let is_narrower = !culprits.is_empty() && whole.cells().len() <= MOST_CELLS_TRIED;
            if is_narrower { Violation::new(whole.message, culprits) } else { whole }
        };
        let broken = self.puzzle.logic.instances.iter().filter(|instance| self.now.fails(instance.condition));
        broken.take(MOST_BREACHES).map(breach).collect()
    }

    /// Whether writing this breaks no rule that still holds.
    pub fn allows(&self, writing: Writing, options: &SearchOptions) -> Result<bool, Stopped> {
        options.poll()?;
        let mut after = self.position.clone();
        match writing {
            Writing::Value(variable, value) => after.values.set(variable, Some(value)),
            Writing::Mark(placement) => after.placements.push(placement),
        }
        let after = Ranges::new(&self.puzzle.logic.terms, &after);
        let breaks = |instance: &Instance| after.fails(instance.condition) && !self.now.fails(instance.condition);
        Ok(!self.puzzle.logic.instances.iter().any(breaks))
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
