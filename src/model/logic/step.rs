//! One step towards a solution, with the instances of rules that force it.

use itertools::Itertools;

use super::{Clue, Logic, Place, Variable};
use crate::Message;
use crate::geometry::{Cell, Grid};
use crate::model::{Because, Level, Placement, Solution};

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// In order.
    pub values: Vec<(Variable, i64)>,
    pub placements: Vec<Placement>,
    /// The cells that it crosses out, as ones that no piece covers.
    pub gaps: Vec<Cell>,
    /// With the position, they force all of the above, and none can be spared.
    pub quotes: Vec<Quote>,
    pub method: Method,
    pub level: Level,
}

impl Step {
    /// Whether every solution from the position has it. Only then does its level mean anything.
    pub fn is_forced(&self) -> bool {
        self.method != Method::Choice
    }

    /// Adds its values, pieces and gaps to a position.
    pub fn add_to(&self, position: &mut Solution) {
        self.values.iter().for_each(|&(variable, value)| position.values.set(variable, Some(value)));
        position.placements.extend(self.placements.iter().cloned());
        position.placements.sort_by_key(Placement::rank);
        position.gaps.extend(&self.gaps);
        position.gaps.sort_unstable();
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
    /// The shapes of the pieces allow nothing else. The one quote says how that is seen.
    Fitting,
    /// Nothing is known to force it, but it leads to a solution. There are no quotes.
    Choice,
}

/// An instance of a rule, as it is shown to a person.
#[derive(Clone, Debug)]
pub(crate) struct Quote {
    /// A position in [`Logic::instances`]. An objective comes after them all.
    #[cfg(test)]
    pub instance: usize,
    pub words: Message,
    /// `None` for an entry of a position.
    pub line: Option<usize>,
    /// On the grid, and in order.
    pub cells: Vec<Cell>,
    /// The label that it reads from a picture, if it reads just one.
    pub clue: Option<(Place, String)>,
}

impl Quote {
    pub fn new(logic: &Logic, instance: usize, grid: &Grid) -> Self {
        Self::at(logic, instance, grid, logic.cells_about(&logic.instances[instance]))
    }

    pub fn at(logic: &Logic, instance: usize, grid: &Grid, cells: impl IntoIterator<Item = Cell>) -> Self {
        let (rule, clues) = (&logic.rules[logic.instances[instance].rule], &logic.instances[instance].clues);
        let labelled = |clue: &Clue| {
            let label = logic.pictures[clue.picture].grid.label(clue.cell)?;
            let place = logic.place_of_clue(clue);
            place.cells().any(|cell| grid.contains(cell)).then(|| (place, label.to_owned()))
        };
        let clue = clues.iter().filter_map(labelled).exactly_one().ok();
        let cells_of_clue = clue.iter().flat_map(|(place, _)| place.cells());
        let cells = cells.into_iter().chain(cells_of_clue).filter(|&cell| grid.contains(cell));
        let line = Some(rule.line).filter(|_| !rule.is_position());
        Self {
            #[cfg(test)]
            instance,
            words: rule.words.clone(),
            line,
            cells: cells.sorted_unstable().dedup().collect(),
            clue,
        }
    }

    /// One that is no instance of the puzzle's rules.
    pub fn saying(words: Message, line: Option<usize>, cells: Vec<Cell>) -> Self {
        Self {
            #[cfg(test)]
            instance: usize::MAX,
            words,
            line,
            cells,
            clue: None,
        }
    }

    pub fn because(&self) -> Because {
        Because::new(self.words.clone(), self.line, self.cells.clone())
    }
}
