//! A puzzle of pieces, unknowns or both, and the plain check of its solutions.

use std::sync::Arc;

use super::{Aids, Packing};
use crate::geometry::Grid;
use crate::model::Entries;
use crate::model::logic::{Assignment, Evaluation, Instance, Logic, Place, Variable};
use crate::{Error, Solution, ToMessage, Violation, message};

pub(crate) struct ConstraintPuzzle {
    /// It has no cells if the file has no grid.
    pub grid: Arc<Grid>,
    /// The pieces and constraints that the rules stand on top of, if there are any.
    pub packing: Option<Packing>,
    pub logic: Logic,
    /// The file's `implied` and `try` statements, if it has any.
    pub aids: Option<Arc<Aids>>,
    /// If it is what is left of a puzzle in a position.
    pub origin: Option<Origin>,
}

pub(crate) struct Origin {
    /// It has no origin of its own. Its best value of an objective is the one that counts.
    pub puzzle: Arc<ConstraintPuzzle>,
    pub position: Entries,
}

/// What plain evaluation says of a solution that it finds no fault with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Checked {
    Valid,
    /// Some rules hold only if the helpers that it leaves open can be given values.
    NeedsHelpers,
}

impl ConstraintPuzzle {
    pub fn new(grid: Arc<Grid>, packing: Option<Packing>, logic: Logic) -> Self {
        Self { grid, packing, logic, aids: None, origin: None }
    }

    /// The same with some more rules, whose terms extend its own.
    pub fn with_rules(&self, more: Logic) -> Self {
        let mut logic = Logic { terms: more.terms, ..self.logic.clone() };
        let renumbered = |instance: Instance| Instance { rule: self.logic.rules.len() + instance.rule, ..instance };
        logic.instances.extend(more.instances.into_iter().map(renumbered));
        logic.rules.extend(more.rules);
        Self { aids: self.aids.clone(), ..Self::new(self.grid.clone(), self.packing.clone(), logic) }
    }

    /// Whether a solution is nothing but placements, so that the puzzle can be compiled to an exact cover.
    pub fn has_only_pieces(&self) -> bool {
        self.packing.is_some() && self.logic.unknowns.is_empty() && self.logic.objective.is_none()
    }

    /// Whether the file says more than its pieces and their constraints do.
    pub fn has_rules(&self) -> bool {
        !self.has_only_pieces() || !self.logic.rules.is_empty()
    }

    /// If it has only pieces: the packing with the rules as one more constraint, which has just the same solutions.
    pub fn exact_cover(&self) -> Option<Packing> {
        self.packing.as_ref().filter(|_| self.has_only_pieces()).map(|packing| packing.with_rules(&self.logic))
    }

    /// The position with no values and no pieces.
    pub fn blank(&self) -> Solution {
        Solution { values: Assignment::open(&self.logic.unknowns), ..Solution::default() }
    }

    /// The error for a task or setting that does not apply.
    pub fn refusal(&self, what: &dyn ToMessage) -> Error {
        if !self.has_rules() {
            return Error::new(message!("not-for-packing", what));
        }
        let logic = &self.logic;
        let rules = logic.objective.iter().map(|aim| &aim.span).chain(logic.rules.iter().map(|rule| &rule.span));
        let message = match &logic.objective {
            _ if !logic.unknowns.is_empty() => message!("not-for-unknowns", what),
            Some(_) => message!("not-for-objective", what),
            None => message!("not-for-rules", what),
        };
        let error = Error::new(message).with_hint(message!("not-for-logic-hint"));
        match logic.unknowns.iter().map(|unknown| &unknown.span).chain(rules).next() {
            Some(span) => error.at(span),
            None => error,
        }
    }

    /// The value of every term in a solution. The packing is open if the puzzle has no pieces.
    pub fn evaluate(&self, solution: &Solution) -> Evaluation {
        Evaluation::new(&self.logic.terms, &solution.values, self.packing.as_ref().map(|_| solution.placements()))
    }

    /// Checks every rule and constraint. It cannot tell whether an objective's value is the best.
    pub fn check(&self, solution: &Solution) -> Result<Checked, Violation> {
        self.check_values(solution)?;
        self.packing.iter().try_for_each(|packing| packing.verify(solution.placements()))?;
        let evaluation = self.evaluate(solution);
        if let Some(instance) = evaluation.broken(&self.logic).next() {
            return Err(self.violation(instance));
        }
        let is_settled = self.logic.instances.iter().all(|instance| evaluation.holds(instance.condition));
        Ok(if is_settled { Checked::Valid } else { Checked::NeedsHelpers })
    }

    fn check_values(&self, solution: &Solution) -> Result<(), Violation> {
        if !solution.values.is_for(&self.logic.unknowns) {
            return Err(Violation::new(message!("other-unknowns"), []));
        }
        for unknown in self.logic.unknowns.iter() {
            let is_wrong = |&(_, variable): &(Place, Variable)| match solution.values.get(variable) {
                Some(value) => !unknown.domain.contains(value),
                None => !unknown.is_helper,
            };
            if let Some((place, variable)) = unknown.entries().find(is_wrong) {
                let message = match solution.values.get(variable) {
                    Some(value) => message!("value-not-allowed", name = unknown.name, value),
                    None => message!("value-missing", name = unknown.name),
                };
                return Err(Violation::new(message, place.cells()));
            }
        }
        Ok(())
    }

    /// That an instance fails, in its rule's words.
    pub fn violation(&self, instance: &Instance) -> Violation {
        let rule = &self.logic.rules[instance.rule];
        let cells = self.logic.cells_about(instance).into_iter().filter(|&cell| self.grid.contains(cell));
        Violation::new(message!("rule-broken", rule = rule.words), cells)
    }
}
