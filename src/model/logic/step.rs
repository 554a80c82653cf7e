//! One step towards a solution, with the instances of rules that force it.

use itertools::Itertools;

use super::{Clue, Logic, Place, Variable};
use crate::base::sorting::OrderByKey;
use crate::geometry::{Cell, Grid};
use crate::model::{Because, Level, Placement, Reasoning, Solution, Technique};
use crate::{Message, message};

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// In order.
    pub values: Vec<(Variable, i64)>,
    pub placements: Vec<Placement>,
    /// The cells that it crosses out, as ones that no piece covers.
    pub gaps: Vec<Cell>,
    /// With the position and what earlier steps have crossed out, they force all of the above.
    pub quotes: Vec<Quote>,
    pub method: Method,
    pub level: Level,
    /// The words of a step by rules. One that only crosses candidates out has no values, pieces or gaps.
    pub reasoning: Option<Reasoning>,
}

impl Step {
    /// Whether every solution from the position has it. Only then does its level mean anything.
    pub fn is_forced(&self) -> bool {
        self.method != Method::Choice
    }

    /// Whether it adds to a position, and does not only cross candidates out.
    pub fn has_entries(&self) -> bool {
        !(self.values.is_empty() && self.placements.is_empty() && self.gaps.is_empty())
    }

    /// Adds its values, pieces and gaps to a position.
    pub fn add_to(&self, position: &mut Solution) {
        self.values.iter().for_each(|&(variable, value)| position.values.set(variable, Some(value)));
        position.placements.extend(self.placements.iter().cloned());
        position.placements.order_by_key(Placement::rank);
        position.gaps.extend(&self.gaps);
        position.gaps.sort_unstable();
    }
}

/// How a person gets from the quoted rules to the step. `docs/logic-hints.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Each instance is about one place, and says what it has.
    Givens,
    /// One instance says so, or a few that read the same places. The next nine are what that may amount to.
    Rule,
    Counting,
    OnlyWayOut,
    DeadEnd,
    NoBranching,
    EarlyLoop,
    OutOfReach,
    KeptApart,
    Overlap,
    Runs,
    /// A pattern of the file says so.
    Pattern,
    /// Every way to obey a few instances agrees on it.
    Together,
    LastValue,
    LastPlace,
    Locked,
    /// These three have the size of their set.
    Naked(usize),
    Hidden(usize),
    Fish(usize),
    /// Anything else leads, link by link, to a broken rule.
    Chain,
    /// The same, with further suppositions on the way.
    NestedChain,
    /// Anything else breaks a rule, but only a search shows it.
    Search,
    /// The shapes of the pieces allow nothing else. The one quote says how that is seen.
    Fitting,
    /// Nothing is known to force it, but it leads to a solution. There are no quotes.
    Choice,
}

impl Method {
    pub fn technique(self) -> Technique {
        let (id, name) = match self {
            Self::Givens => ("givens", message!("technique-givens")),
            Self::Rule => ("rule", message!("technique-rule")),
            Self::Counting => ("counting", message!("technique-counting")),
            Self::OnlyWayOut => ("only-way-out", message!("technique-only-way-out")),
            Self::DeadEnd => ("dead-end", message!("technique-dead-end")),
            Self::NoBranching => ("no-branching", message!("technique-no-branching")),
            Self::EarlyLoop => ("early-loop", message!("technique-early-loop")),
            Self::OutOfReach => ("out-of-reach", message!("technique-out-of-reach")),
            Self::KeptApart => ("kept-apart", message!("technique-kept-apart")),
            Self::Overlap => ("overlap", message!("technique-overlap")),
            Self::Runs => ("runs", message!("technique-runs")),
            Self::Pattern => ("pattern", message!("technique-pattern")),
            Self::Together => ("together", message!("technique-together")),
            Self::LastValue => ("last-value", message!("technique-last-value")),
            Self::LastPlace => ("last-place", message!("technique-last-place")),
            Self::Locked => ("locked-candidates", message!("technique-locked")),
            Self::Naked(size) => {
                (["naked-pair", "naked-triple", "naked-quad"][size - 2], message!("technique-naked", size))
            }
            Self::Hidden(size) => {
                (["hidden-pair", "hidden-triple", "hidden-quad"][size - 2], message!("technique-hidden", size))
            }
            Self::Fish(size) => (["x-wing", "swordfish", "jellyfish"][size - 2], message!("technique-fish", size)),
            Self::Chain => ("chain", message!("technique-chain")),
            Self::NestedChain => ("branching-chain", message!("technique-nested-chain")),
            Self::Search => ("search", message!("technique-search")),
            Self::Fitting => ("fitting", message!("technique-fitting")),
            Self::Choice => ("choice", message!("technique-choice")),
        };
        Technique::new(id, name)
    }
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
