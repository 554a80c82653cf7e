//! Evaluates the labels that a `clue` statement lists.
//!
//! They are expressions, but `or`, `+`, `several` and `alphabets` say here how labels are spelt and put together. Any
//! other part is evaluated as usual, and gives labels, lists of them or ranges.

use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::evaluator::Evaluator;
use crate::Error;
use crate::geometry::Grid;
use crate::kinds::Equipment;
use crate::language::clues::Labels;
use crate::model::Value;
use crate::syntax::{ClueDeclaration, Expr, ExprForm, Operator};

impl Evaluator<'_> {
    /// The labels that are legal on a grid of this size. Before there is a grid, `1..width` needs a stand-in for it.
    pub fn labels_on(&mut self, clue: &ClueDeclaration, size: [usize; 3]) -> Result<Labels, Error> {
        match self.labels_of(clue) {
            Err(_) if self.work.board.equipment.is_none() => {
                let grid = Grid::full(self.work.board.lattice, size, clue.param.span.clone())?;
                let mut sized = self.fresh();
                sized.enter(&Rc::new(Equipment::new(grid, Vec::new())));
                sized.labels_of(clue)
            }
            labels => labels,
        }
    }

    pub fn labels_of(&mut self, clue: &ClueDeclaration) -> Result<Labels, Error> {
        let allowed = std::mem::take(&mut self.allows_labels);
        let labels = self.in_frame(&[], |this| this.choices(&clue.labels));
        self.allows_labels = allowed;
        labels.map(Labels::OneOf)
    }

    fn choices<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Labels>, Error> {
        let choice = |expr: &Expr| self.deeper(|this| this.labels(expr)).map_err(|error| error.at(&expr.span));
        exprs.into_iter().map(choice).try_collect()
    }

    fn labels(&mut self, expr: &Expr) -> Result<Labels, Error> {
        let is_call = |wanted: &str| matches!(&expr.form, ExprForm::Call(name, _) if name.text.eq_ignore_ascii_case(wanted) && !self.is_defined(name.mention(true)));
        let is_chain = |wanted: Operator| matches!(&expr.form, ExprForm::Chain(_, rest) if rest.iter().all(|(operator, _)| *operator == wanted));
        let is_written = |part: &&Expr| matches!(part.form, ExprForm::List(_) | ExprForm::Text(_));
        let parts = expr.parts();
        Ok(if is_chain(Operator::Or) {
            Labels::Spelt(parts.into_iter().map(|part| label(&self.evaluate(part)?)).try_collect()?)
        } else if is_chain(Operator::Plus) && parts.iter().any(is_written) {
            Labels::Compound(self.choices(parts)?)
        } else if matches!(expr.form, ExprForm::List(_)) {
            Labels::OneOf(self.choices(parts)?)
        } else if expr.as_word().is_some_and(|word| word.text.eq_ignore_ascii_case("any") && !self.is_defined(word)) {
            Labels::Any
        } else if is_call("several") {
            Labels::Several(Box::new(Labels::OneOf(self.choices(parts)?)))
        } else if is_call("alphabets") && !parts.is_empty() {
            let mut alphabets: Vec<_> = parts.into_iter().map(|part| self.alphabet(part)).try_collect()?;
            let length = alphabets[0].len();
            alphabets.retain(|alphabet| alphabet.len() >= length);
            alphabets.iter_mut().for_each(|alphabet| alphabet.truncate(length));
            Labels::Alphabets(alphabets)
        } else {
            listed(&self.evaluate(expr)?)?
        })
    }

    /// A list of labels, or text with one in each character.
    fn alphabet(&mut self, expr: &Expr) -> Result<Vec<Arc<str>>, Error> {
        match self.evaluate(expr)? {
            list if list.is_list() => self.work.entries(&list)?.items.iter().map(label).try_collect(),
            text => Ok(label(&text)?.graphemes(true).map(Into::into).collect()),
        }
    }
}

fn listed(value: &Value) -> Result<Labels, Error> {
    Ok(match value {
        Value::Range(range) => Labels::Numbers((**range).clone()),
        Value::List(list) => Labels::OneOf(list.items.iter().map(listed).try_collect()?),
        _ => Labels::Spelt(vec![label(value)?]),
    })
}

fn label(value: &Value) -> Result<Arc<str>, Error> {
    let label = value.as_label().ok_or_else(|| value.not_a_known("a label", "write a number, or text in quotes"))?;
    Ok(label.to_string().into())
}
