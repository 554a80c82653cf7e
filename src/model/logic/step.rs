//! One step towards a solution, with the instances of rules that force it.

use std::sync::Arc;

use itertools::Itertools;

use super::{Logic, Variable};
use crate::geometry::{Cell, Grid};
use crate::model::{Because, Level, Placement, Solution};

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// In order.
    pub values: Vec<(Variable, i64)>,
    pub placements: Vec<Placement>,
    /// With the position, they force all of the above, and none can be spared.
    pub quotes: Vec<Quote>,
    pub method: Method,
    pub level: Level,
}

impl Step {
    /// Adds its values and pieces to a position.
    pub fn add_to(&self, position: &mut Solution) {
        self.values.iter().for_each(|&(variable, value)| position.values.set(variable, Some(value)));
        position.placements.extend(self.placements.iter().cloned());
        position.placements.sort_by_key(Placement::rank);
    }
}

/// How a person gets from the quoted rules to the values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Each instance is about one place, and says what it has.
    Givens,
    /// One instance says so, or a few that read the same places.
    Direct,
    /// Every way to obey them all has these values.
    Together,
    /// They cross out every other value of one place.
    OnlyValue,
    /// The first can be obeyed in only this way, once the others have crossed values out.
    OnlyWay,
    /// What one crosses out lets another cross out more.
    Chain,
    /// Anything else soon makes them clash.
    Supposition,
    /// Anything else makes them clash, but only a search shows it.
    Search,
}

/// An instance of a rule, as it is shown to a person.
#[derive(Clone, Debug)]
pub(crate) struct Quote {
    /// A position in [`Logic::instances`]. An objective comes after them all.
    #[cfg(test)]
    pub instance: usize,
    pub words: Arc<str>,
    /// `None` for an entry of a position.
    pub line: Option<usize>,
    /// On the grid, and in order.
    pub cells: Vec<Cell>,
    /// The label that it reads from a picture, if it reads just one.
    pub clue: Option<(Cell, String)>,
}

impl Quote {
    pub fn new(logic: &Logic, instance: usize, grid: &Grid) -> Self {
        Self::at(logic, instance, grid, logic.cells_about(&logic.instances[instance]))
    }

    pub fn at(logic: &Logic, instance: usize, grid: &Grid, cells: impl IntoIterator<Item = Cell>) -> Self {
        let (rule, clues) = (&logic.rules[logic.instances[instance].rule], &logic.instances[instance].clues);
        let labelled = clues
            .iter()
            .filter(|clue| grid.contains(clue.cell))
            .filter_map(|clue| Some((clue.cell, logic.pictures[clue.picture].grid.label(clue.cell)?.to_owned())));
        let clue = labelled.exactly_one().ok();
        let cells = cells.into_iter().chain(clue.iter().map(|&(cell, _)| cell)).filter(|&cell| grid.contains(cell));
        let line = Some(rule.line).filter(|_| !rule.is_position());
        Self {
            #[cfg(test)]
            instance,
            words: rule.words.default.clone(),
            line,
            cells: cells.sorted_unstable().dedup().collect(),
            clue,
        }
    }

    pub fn because(&self) -> Because {
        Because::new(self.words.to_string(), self.line, self.cells.clone())
    }
}
