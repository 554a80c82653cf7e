//! The clues that follow from a solution, which is what a setter chooses among.

use std::rc::Rc;

use itertools::Itertools;

use super::BLANK;
use crate::kinds::Equipment;
use crate::language::eval::Evaluator;
use crate::language::{Body, CheckedPuzzle};
use crate::{Cell, Error, Solution};

/// A clue that holds in a solution, as [`Puzzle::possible_clues`](crate::Puzzle::possible_clues) gives it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PossibleClue {
    /// The param that it would be in.
    pub param: String,
    /// Its cell; the cells of its room, row or column; or the cells that meet at its link, edge or vertex.
    pub cells: Vec<Cell>,
    /// Several are joined by commas. A clue on a link or an edge has none.
    pub label: String,
}

/// The labels that could stand at one place, among which `.` is a blank. The cells are as for [`PossibleClue`].
#[derive(Clone)]
pub(crate) struct Offer {
    pub param: String,
    pub cells: Vec<Cell>,
    pub labels: Vec<String>,
}

impl CheckedPuzzle {
    pub fn possible_clues(&self, solution: &Solution) -> Result<Vec<PossibleClue>, Error> {
        let clues = self.offers(solution, |_| true)?.into_iter().flat_map(|Offer { param, cells, labels }| {
            let labels = labels.into_iter().filter(|label| label != BLANK);
            labels.map(move |label| PossibleClue { param: param.clone(), cells: cells.clone(), label })
        });
        Ok(clues.collect())
    }

    /// What the derivations of some params give in a solution.
    pub fn offers(&self, solution: &Solution, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Offer>, Error> {
        let Body::Constraints(puzzle) = &self.body else { return Ok(Vec::new()) };
        let pieces = puzzle.packing.as_ref().map(|packing| packing.pieces.clone()).unwrap_or_default();
        let mut evaluator = Evaluator::new(&self.file, &self.params);
        evaluator.enter(&Rc::new(Equipment::new(puzzle.grid.clone(), pieces)));
        evaluator.allow_unknowns();
        evaluator.solution = Some(solution);
        let clues = self.file.clues().map(|(_, clue)| clue).filter(|clue| is_wanted(&clue.param.text));
        let offers = clues.filter_map(|clue| Some(evaluator.offers(clue, clue.derivation.as_ref()?)));
        offers.flatten_ok().try_collect().map_err(|error| self.file.traced(error))
    }
}
