//! Evaluates the [sketch](crate::language::Sketch) of a new puzzle.

use std::sync::Arc;

use itertools::Itertools;

use super::evaluator::Evaluator;
use super::workspace::condition;
use crate::language::{BLANK, ConstraintPuzzle, Offer, Sketch};
use crate::model::Value;
use crate::model::logic::Term;
use crate::syntax::{self, Aid, Expr, ExprForm, Operator, StatementForm};
use crate::{Error, Grid, message};

impl Evaluator<'_> {
    pub fn sketch(&mut self, board: &Arc<Grid>, kept: &[Offer]) -> Result<Sketch, Error> {
        self.declare_unknowns_of_sketch()?;
        let file = self.file;
        let mut logic = self.rules_at(&file.statements_of_sketch(Aid::SketchRule))?;
        let preferences = self.rules_at(&file.statements_of_sketch(Aid::SketchPrefer))?;
        let mut presences = Vec::new();
        for (clue, derivation) in
            file.sketched_clues().filter(|(clue, _)| clue.site.is_drawn() && clue.site.has_labels())
        {
            let mut keeping = Vec::new();
            for place in self.places_of_clue(clue)? {
                let (param, cells) = (&clue.param.text, self.work.cells(&place)?);
                let mut gives = |label: &str| {
                    self.at_place(derivation, place.clone(), |this| Ok(this.gives(&derivation.value, label)))
                };
                let is_blank = gives(BLANK)?;
                let kept = kept.iter().find(|kept| kept.param == *param && kept.cells == cells);
                let agrees = kept.map(|kept| gives(&kept.labels[0])).transpose()?;
                let is_present = self.work.terms.not(is_blank);
                // A wall's number may be left to the puzzle's own solution, and then the sketch can only give the wall.
                keeping.extend(agrees.map(|agrees| if agrees == Term::FALSE { is_present } else { agrees }));
                presences.push((param.clone(), cells, is_present));
            }
            let instances = keeping.into_iter().map(|condition| (condition, [].into(), [].into()));
            logic.add_rule(message!("the-kept-clues"), None, derivation.value.span.clone(), instances);
        }
        logic.unknowns = std::mem::take(&mut self.memory.unknowns).into();
        logic.terms = std::mem::take(&mut self.work.terms);
        Ok(Sketch { puzzle: ConstraintPuzzle::new(board.clone(), None, logic), preferences, presences })
    }

    /// Its own, and those of the puzzle that it reads. The others might have no places without the clues.
    fn declare_unknowns_of_sketch(&mut self) -> Result<(), Error> {
        let file = self.file;
        let is_of_sketch = |form: &StatementForm| match form {
            StatementForm::Aid { aid, .. } => matches!(aid, Aid::SketchRule | Aid::SketchPrefer),
            form => matches!(form, StatementForm::Sketch(_)),
        };
        let read = file.read_by(file.statements().iter().filter(|one| is_of_sketch(&one.form)), |_| true);
        for index in read.into_iter().sorted() {
            if let StatementForm::Find(find) = &file.statements()[index].form {
                self.definition(index, &find.name.span)?;
            }
        }
        Ok(())
    }

    /// The condition that an expression gives a label. What can be worked out only from a solution, such as a label
    /// that is spelt with `join`, may give any label, but no blank.
    fn gives(&mut self, expr: &Expr, label: &str) -> Term {
        let locals = self.locals.len();
        let condition = self.try_gives(expr, label).unwrap_or(Term::truth(label != BLANK));
        self.locals.truncate(locals);
        condition
    }

    fn try_gives(&mut self, expr: &Expr, label: &str) -> Result<Term, Error> {
        match &expr.form {
            ExprForm::If(arms, otherwise) => {
                let mut rest = self.gives(otherwise, label);
                for [test, then] in arms.iter().rev() {
                    let (holds, then) = (condition(&self.evaluate(test)?)?, self.gives(then, label));
                    let terms = &mut self.work.terms;
                    let fails = terms.not(holds);
                    let branches = [terms.and([holds, then]), terms.and([fails, rest])];
                    rest = terms.or(branches);
                }
                Ok(rest)
            }
            ExprForm::Text(text) => Ok(Term::truth(**text == *label)),
            _ if label == BLANK => Ok(Term::FALSE),
            _ => match self.evaluate(expr)? {
                choices if choices.is_list() => Ok(Term::TRUE),
                value => condition(&self.work.operate(Operator::Equal, &value, &Value::read(label))?),
            },
        }
    }

    /// A known value, as a flag would set a param to it.
    pub fn setting(&mut self, expr: &Expr) -> Result<String, Error> {
        let value = self.evaluate(expr)?;
        // Text that is one word, such as a choice or the name of a shape, is read only without its quotes.
        let unquoted = |part: &str| !part.is_empty() && part.chars().all(char::is_alphanumeric);
        let written = self.written(&value).map_err(|error| error.at(&expr.span))?;
        Ok(if written.split('"').skip(1).step_by(2).all(unquoted) { written.replace('"', "") } else { written })
    }

    /// As a file would write it. A single unknown is written as its name.
    pub(super) fn written(&mut self, value: &Value) -> Result<String, Error> {
        if let Some(name) = self.name_of_unknown(value) {
            return Ok(name);
        }
        match value {
            Value::Text(text) => Ok(syntax::quoted(&text.text)),
            Value::Number(_) | Value::Truth(_) | Value::Pair(_) => Ok(value.to_string()),
            _ if value.is_list() => {
                let items = self.work.entries(value)?;
                let items: Vec<String> = items.items.iter().map(|item| self.written(item)).try_collect()?;
                Ok(format!("[{}]", items.join(", ")))
            }
            _ => Err(value.not_a_known("a number, text or a list", "give a value that a file could write out")),
        }
    }
}
