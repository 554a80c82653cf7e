//! Applies a kind that is written in Rust to a logic puzzle. Its expressions are evaluated like any others, with the
//! unknowns that it declares as their locals.

use std::rc::Rc;
use std::sync::Arc;

use super::evaluator::{Evaluator, Outcome};
use super::workspace::condition;
use crate::Error;
use crate::base::text::Span;
use crate::geometry::Grid;
use crate::kinds::{self, Declaration, Equipment, Kind};
use crate::language::build;
use crate::model::logic::{Logic, Rule};
use crate::syntax::{Expr, Statement};

impl Evaluator<'_> {
    pub(super) fn apply_kind(
        &mut self,
        kind: &Kind,
        statement: &Statement,
        line: usize,
        logic: &mut Logic,
    ) -> Result<(), Error> {
        let equipment = self.work.board.equipment.clone();
        let equipment = equipment.unwrap_or_else(|| Rc::new(Equipment::new(Grid::empty(), Vec::new())));
        let kinds::Rule::Logic(added) = build::constraint(self, &equipment, kind, statement)?.rule else {
            unreachable!("the caller picked a kind for logic puzzles")
        };
        self.memory.supplied = equipment.supplied.take();
        self.memory.shared.clear();
        self.in_frame(&[], |this| {
            for unknown in &added.unknowns {
                let value = this.declared_unknown(unknown, &statement.span)?;
                this.push_local(value);
            }
            for (words, conditions) in &added.rules {
                let (words, span) = (words.as_str().into(), statement.span.clone());
                logic.rules.push(Rule { words, span, line, instance_count: 0 });
                for expr in conditions {
                    let holds = condition(&this.shared(&expr.0)?)?;
                    this.add_instance(holds, logic)?;
                    this.work.clues.recent.clear();
                }
            }
            Ok(())
        })
    }

    fn declared_unknown(&mut self, unknown: &Declaration, statement: &Span) -> Outcome {
        let namesake = self.memory.unknowns.iter().find(|other| *other.name == unknown.name && !other.is_helper);
        if let Some(first) = namesake.filter(|_| !unknown.is_helper) {
            return Err(build::repeated(&format!("the unknown `{}`", unknown.name), statement, &first.span));
        }
        let mut given = |expr: &Option<kinds::Expr>| expr.as_ref().map(|expr| self.shared(&expr.0)).transpose();
        let (places, values) = (given(&unknown.places)?, given(&unknown.values)?);
        let places = places.map(|places| self.work.places(&places)).transpose()?;
        let values = values.map(|values| self.work.values(&values)).transpose()?;
        self.declare(&unknown.name, statement, places, values, unknown.is_helper)
    }

    /// A part that is used more than once is evaluated once.
    pub(super) fn shared(&mut self, expr: &Arc<Expr>) -> Outcome {
        if Arc::strong_count(expr) == 1 {
            return self.evaluate(expr);
        }
        if let Some(value) = self.memory.shared.get(&Arc::as_ptr(expr)) {
            return Ok(value.clone());
        }
        self.evaluate(expr).inspect(|value| _ = self.memory.shared.insert(Arc::as_ptr(expr), value.clone()))
    }

    pub(super) fn supplied(&mut self, index: usize) -> Outcome {
        let given = self.memory.supplied.get(index).cloned().ok_or_else(stray)?;
        self.meaning_of(&given)
    }
}

/// For an expression that a kind has kept from another `constraint` statement.
pub(super) fn stray() -> Error {
    Error::new("this kind reads an unknown or an argument that is not of this constraint")
        .with_hint("build the kind's expressions afresh for each constraint")
}
