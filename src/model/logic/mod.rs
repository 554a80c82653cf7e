//! Unknowns and the rules over them, after everything that is known has been worked out.
//!
//! `find digit on cells: 1..9` is one [`Unknown`], with one [`Variable`] for each cell. `rule for c in givens: ...` is
//! one [`Rule`], with one [`Instance`] for each given. An instance's condition is a [`Term`] in the puzzle's [`Terms`].
//! A solution is an [`Assignment`] under whose [`Evaluation`] every instance's condition is 1.
//!
//! Every value here is a whole number. False and true are 0 and 1, and text is its position in its unknown's table.

mod added_rules;
mod arithmetic;
mod assignment;
mod conditions;
mod entry;
mod evaluation;
mod faces;
mod fixed;
mod graph;
mod rule;
mod runs;
mod show;
mod step;
mod substitution;
mod term;
mod unknown;

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

pub(crate) use arithmetic::{Overflow, floor_divide, floor_remainder};
pub(crate) use assignment::Assignment;
pub(crate) use conditions::Demand;
pub use entry::Entry;
pub(crate) use evaluation::{Evaluation, Groups};
pub(crate) use faces::Border;
pub(crate) use graph::{Graph, GraphId, Join, LayoutId, NodeSetId};
pub(crate) use rule::{Clue, CluePicture, Goal, Instance, Objective, Rule};
pub(crate) use runs::{Pattern, Run};
pub(crate) use show::{BorderStyle, LabelStyle, PathStyle, Show, Side};
pub(crate) use step::{Method, Quote, Step};
pub(crate) use substitution::{Image, Renaming};
pub(crate) use term::{Bounds, Term, TermForm, Terms};
pub use unknown::Place;
pub(crate) use unknown::{Domain, Label, Places, Sort, Unknown, Variable};

use crate::geometry::Cell;
use crate::geometry::points::Spacing;

/// The unknowns and rules of one puzzle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Logic {
    /// In the order of their variables.
    pub unknowns: Arc<[Unknown]>,
    pub terms: Terms,
    pub rules: Vec<Rule>,
    /// In the order of the rules. Those that hold whatever the unknowns are have been left out.
    pub instances: Vec<Instance>,
    /// The pictures that clues are in.
    pub pictures: Vec<CluePicture>,
    pub objective: Option<Objective>,
    pub shows: Vec<Show>,
}

impl Logic {
    pub fn variable_count(&self) -> usize {
        unknown::variable_count(&self.unknowns)
    }

    /// The variables that are part of a solution, which are all but the helpers'.
    pub fn found_variables(&self) -> impl Iterator<Item = Variable> + '_ {
        let found = self.unknowns.iter().filter(|unknown| !unknown.is_helper);
        found.flat_map(|unknown| unknown.variables().map(|index| Variable(index as u32)))
    }

    /// In how many ways these variables can have values.
    pub fn combinations(&self, variables: &[Variable]) -> BigUint {
        let sizes = variables.iter().map(|&variable| BigUint::from(self.terms.domain(variable).len()));
        sizes.tree_reduce(|a, b| a * b).unwrap_or(1_u8.into())
    }

    /// What the instances demand.
    pub fn demands(&self) -> Vec<Demand> {
        self.terms.demands(self.instances.iter().map(|instance| instance.condition).collect())
    }

    /// The unknown that a variable is one place of.
    pub fn unknown_of(&self, variable: Variable) -> &Unknown {
        &self.unknowns[self.unknowns.partition_point(|unknown| unknown.variables().end <= variable.index())]
    }

    pub fn place_of(&self, variable: Variable) -> Place {
        let unknown = self.unknown_of(variable);
        unknown.places.get(variable.index() - unknown.first.index())
    }

    /// The instances' conditions and the objective. Terms that these do not reach need no compiling.
    pub fn roots(&self) -> impl Iterator<Item = Term> + '_ {
        let conditions = self.instances.iter().map(|instance| instance.condition);
        conditions.chain(self.objective.as_ref().map(|objective| objective.value))
    }

    /// The cells to name when quoting an instance, in order: those of its loop or, failing that, those that it reads.
    pub fn cells_about(&self, instance: &Instance) -> Vec<Cell> {
        let read = self.cells_read_by(instance.condition);
        let clues = || instance.clues.iter().flat_map(|clue| self.place_of_clue(clue).cells());
        // A loop variable may be a step, which only looks like a cell.
        let matters = |cell: &Cell| read.binary_search(cell).is_ok() || clues().any(|clue| clue == *cell);
        let choices = [instance.cells.iter().copied().filter(matters).collect(), read.clone(), clues().collect()];
        let mut cells = choices.into_iter().find(|cells| !cells.is_empty()).unwrap_or_else(|| instance.cells.to_vec());
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub fn place_of_clue(&self, clue: &Clue) -> Place {
        match self.pictures[clue.picture].spacing {
            Spacing::Cells => Place::Cell(clue.cell),
            spacing => Place::Point(spacing.point_at(clue.cell)),
        }
    }

    /// The cells whose unknowns or pieces a term depends on, in order. An outer edge adds a cell that is off the grid.
    pub fn cells_read_by(&self, term: Term) -> Vec<Cell> {
        let mut cells = Vec::new();
        for term in self.terms.reached_from([term]) {
            match *self.terms.form(term) {
                TermForm::Flag(variable) | TermForm::Number(variable) => cells.extend(self.place_of(variable).cells()),
                TermForm::Covered(cell) | TermForm::PieceAt(cell) => cells.push(cell),
                TermForm::Together(ends) => cells.extend(ends),
                _ => {}
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
