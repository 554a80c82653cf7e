//! The values that statements get: a constraint's arguments, a piece's options, a grid's size, a param's default.
//!
//! These are ordinary expressions, but a bare word in one may mean several things. `all` is cells or pieces, and `A` is
//! a label or a piece, depending on what the statement wants. So where an expression only lists, names or chooses
//! values, its words and pictures are handed on unread, each with its place. Any other part is evaluated as usual.

use std::sync::Arc;

use itertools::Itertools;

use super::board;
use super::evaluator::{Evaluator, Outcome};
use crate::Error;
use crate::base::limits;
use crate::kinds::area_calls;
use crate::model::value::Word;
use crate::model::{Spanned, Value};
use crate::syntax::{Argument, Expr, ExprForm, Mention, Name, Operator};

type Given = Result<Spanned, Error>;

impl Evaluator<'_> {
    /// The value of an expression, for its statement to read.
    pub fn argument(&mut self, expr: &Expr) -> Given {
        let given = self.unread(expr)?;
        let inside = given.call().map_or(&[][..], |(_, arguments)| arguments);
        let pictures =
            inside.iter().chain([&given]).filter(|one| matches!(one.value, Value::Drawing(_) | Value::Map(_)));
        self.drawings_in_use.extend(pictures.flat_map(Spanned::drawing).map(|drawing| Arc::as_ptr(&drawing)));
        Ok(given)
    }

    /// The same where no label is wanted, so that a misspelt name gets a suggestion.
    pub fn named_argument(&mut self, expr: &Expr) -> Given {
        let given = self.argument(expr)?;
        match given.word() {
            Some(Word { meaning: None, .. }) => self.evaluate(expr).map(|value| given.derived(value)),
            _ => Ok(given),
        }
    }

    pub(super) fn unread(&mut self, expr: &Expr) -> Given {
        let allowed = std::mem::replace(&mut self.allows_labels, true);
        let given = self.handed_on(expr, !expr.is_written_out());
        self.allows_labels = allowed;
        given
    }

    /// `is_computed` says whether the expression is inside one that is not simply written out.
    fn handed_on(&mut self, expr: &Expr, is_computed: bool) -> Given {
        let is_in_brackets = expr.span.text().starts_with('(') && !matches!(expr.form, ExprForm::Pair(_));
        let given = self.deeper(|this| this.hand_on(expr, is_computed || is_in_brackets));
        given.map_err(|error| error.at(&expr.span))
    }

    fn hand_on(&mut self, expr: &Expr, is_computed: bool) -> Given {
        let value = match &expr.form {
            ExprForm::Picture(drawing) => Value::Drawing(drawing.clone()),
            ExprForm::Text(text) if !is_computed => Value::text(text),
            ExprForm::Word(text) => {
                return self.name_or_word(Mention { text, span: &expr.span, is_call: false }, is_computed);
            }
            ExprForm::Signed { word, arithmetic } => return self.signed_word(word, arithmetic, is_computed),
            ExprForm::List(items) => {
                Value::written_list(items.iter().map(|item| self.handed_on(item, is_computed)).try_collect()?)
            }
            ExprForm::Call(name, arguments) if !is_computed && self.is_read_by_statement(name) => {
                self.unread_call(name, arguments)?
            }
            ExprForm::If(arms, otherwise) => {
                let branch = self.known_branch(arms, otherwise)?;
                return self.handed_on(branch, true);
            }
            ExprForm::Commented { operand, comment } => {
                let given = self.handed_on(operand, is_computed)?;
                return self.check_comment(&given.value, operand, comment).map(|()| given);
            }
            _ => return self.known(expr, is_computed),
        };
        within_limits(value.at(&expr.span))
    }

    fn known(&mut self, expr: &Expr, is_computed: bool) -> Given {
        let mut given = self.evaluate(expr)?.at(&expr.span);
        given.origin.is_computed = is_computed || !matches!(expr.form, ExprForm::Field(..));
        let is_number = |end: &Expr| matches!(end.form, ExprForm::Number(_));
        match (&given.value, &expr.form) {
            (value, _) if value.is_unknown() => {
                Err(value.mismatch("a value that is known", "only a `rule` or an objective can read unknowns"))
            }
            // No one writes `9..1` to mean nothing.
            (Value::Range(range), ExprForm::Chain(low, rest))
                if range.is_empty()
                    && is_number(low)
                    && matches!(&rest[..], [(Operator::Through, high)] if is_number(high)) =>
            {
                Err(given.empty_range(range))
            }
            _ => within_limits(given),
        }
    }

    fn known_branch<'e>(&mut self, arms: &'e [[Expr; 2]], otherwise: &'e Expr) -> Result<&'e Expr, Error> {
        for [test, then] in arms {
            match self.evaluate(test)? {
                Value::Truth(true) => return Ok(then),
                Value::Truth(false) => {}
                other => return Err(other.not_a_known("true or false", "write a comparison").at(&test.span)),
            }
        }
        Ok(otherwise)
    }

    fn name_or_word(&mut self, word: Mention<'_>, is_computed: bool) -> Given {
        let Some(index) = self.file.resolve(word)? else {
            // A statement reads the other built-in words for itself. `right` stays a word, and is never a cell.
            let about_grid = board::word_named(word.text).filter(|word| board::MEASURES.contains(word));
            let meaning = about_grid.and_then(|word| self.work.word(word).ok());
            let value =
                meaning.map_or_else(|| Value::word(word.text), |meaning| Value::word_for(word.text, Some(meaning)));
            return Ok(value.at(word.span));
        };
        let mut given = self.deeper(|this| this.defined_argument(index, word.span))?;
        given.origin.is_computed |= is_computed;
        if let Value::Date(_) = given.value {
            // A whole date can only be wrong where it is used.
            given.origin.span = word.span.clone();
        }
        Ok(given)
    }

    /// `n-1` is arithmetic if `n` is a name. `A-1` is a label. `12-3` and `width-1` are words that stand for numbers.
    fn signed_word(&mut self, word: &Expr, arithmetic: &Expr, is_computed: bool) -> Given {
        let text = word.span.text();
        let is_label = self.work.board.equipment.as_ref().is_some_and(|equipment| equipment.grid.has_label(text));
        // A range or a field is no label, whatever its words are.
        let is_single = word.parts().iter().all(|part| part.span.is_same_place(&word.span));
        if self.is_one_word(word) || is_label || (is_single && !self.has_only_names(arithmetic)) {
            return self.handed_on(word, is_computed);
        }
        let reads_definition = arithmetic.mentions(|_| false).into_iter().any(|name| self.is_defined(name));
        if reads_definition || is_computed || !is_single {
            return self.known(arithmetic, is_computed);
        }
        Ok(Value::word_for(text, self.evaluate(arithmetic).ok()).at(&word.span))
    }

    /// Whether the call names a part of the grid, or a set of pieces whose pictures must not be laid over the grid.
    fn is_read_by_statement(&self, name: &Name) -> bool {
        let mut calls = area_calls().chain(["shapes"]);
        calls.any(|call| call.eq_ignore_ascii_case(&name.text)) && !self.is_defined(name.mention(true))
    }

    fn unread_call(&mut self, name: &Name, arguments: &[Argument]) -> Outcome {
        let arguments = arguments.iter().map(|argument| self.handed_on(&argument.value, false)).try_collect()?;
        Ok(Value::call(&name.text.to_lowercase(), arguments))
    }

    /// Whether it is `any`, or a name for that, as the end of a range.
    pub(super) fn is_any(&mut self, end: &Expr) -> bool {
        let Some(word) = end.as_word() else { return false };
        // A word that has had a value is not `any`, which has none.
        !self.memory.constants.contains_key(&std::ptr::from_ref(end))
            && self.file.resolve(word).is_ok_and(|found| found.is_none_or(|index| self.is_alias(index)))
            && self.unread(end).is_ok_and(|given| given.is("any"))
    }

    /// What an operator takes a statement's value for. A word that means nothing else is text.
    pub(super) fn meaning_of(&mut self, given: &Spanned) -> Outcome {
        match (&given.value, given.call()) {
            (_, Some((name, arguments))) => {
                self.work.area_called(name, arguments).map_err(|error| error.at(given.span()))
            }
            (Value::Word(word), _) => match (&word.meaning, board::word_named(&word.text)) {
                _ if self.is_piece(&word.text) => Value::read_written(&word.text),
                (Some(meaning), _) => Ok(meaning.clone()),
                (_, Some(built_in)) => self.work.word(built_in).or_else(|_| Value::read_written(&word.text)),
                _ => Value::read_written(&word.text),
            },
            (Value::Text(text), _) if text.origin.is_none() => Value::read_written(&text.text),
            (Value::Drawing(drawing), _) => self.picture(drawing),
            (Value::Deferred(expr), _) => self.in_frame(&[], |this| this.evaluate(expr)),
            (Value::List(list), _) if !list.origins.is_empty() => {
                let items = given.list().iter().flatten().map(|entry| self.meaning_of(entry)).try_collect()?;
                self.work.list(items)
            }
            (value, _) => Ok(value.clone()),
        }
    }
}

/// A statement goes through all of a list, however much of it is shared.
fn within_limits(given: Spanned) -> Given {
    if let Value::List(list) = &given.value {
        limits::LIST_VALUES.check(list.leaves).and(limits::NESTING.check(list.depth))?;
    }
    Ok(given)
}
