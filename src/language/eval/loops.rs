//! The `for` and `if` clauses of a list and of a rule run in the same way: each round gives the loop's variables their
//! values, and then runs the remaining clauses. An error says which round it was in.

use itertools::Itertools;

use super::evaluator::{Evaluator, Outcome};
use super::workspace::{Workspace, condition, range_length};
use crate::base::limits;
use crate::model::value::Value;
use crate::syntax::{Clause, Expr, ExprForm, Name};
use crate::{Error, message};

/// What a loop does in each round, with its variables in scope.
pub(super) struct Round<'r, 'a> {
    pub body: &'r mut dyn FnMut(&mut Evaluator<'a>) -> Result<(), Error>,
    /// Each round of a rule has clues of its own. Those of a list all belong to the expression around it.
    pub is_rule: bool,
}

/// `a = 1, b = (0, 2)`.
pub(super) fn bindings<'v>(names: &[Name], values: impl IntoIterator<Item = &'v Value>) -> String {
    names.iter().zip(values).map(|(name, value)| format!("{} = {value}", name.text)).join(", ")
}

impl<'a> Evaluator<'a> {
    /// `[body for ...]`.
    pub(super) fn collect(&mut self, clauses: &[Clause], body: &Expr) -> Outcome {
        let mut items = Vec::new();
        let mut add = |this: &mut Self| {
            items.push(this.evaluate(body)?);
            limits::LIST_VALUES.check(items.len())
        };
        self.run(clauses, 1, &mut Round { body: &mut add, is_rule: false })?;
        self.work.list(items)
    }

    /// `repeats` is how often the first clause is sure to be reached in all.
    pub(super) fn run(&mut self, clauses: &[Clause], repeats: u64, round: &mut Round<'_, 'a>) -> Result<(), Error> {
        match clauses.split_first() {
            None => (round.body)(self),
            Some((Clause::Filter(test), rest)) => match self.passes(test, round.is_rule)? {
                true => self.deeper(|this| this.run(rest, 1, round)),
                false => Ok(()),
            },
            Some((Clause::For { names, source }, rest)) => {
                let each = self.deeper(|this| this.run_over(names, source, rest, repeats, round));
                each.map_err(|error| error.at(&source.span))
            }
        }
    }

    fn passes(&mut self, test: &Expr, is_rule: bool) -> Result<bool, Error> {
        let start = self.work.clues.recent.len();
        match self.evaluate(test)? {
            Value::Truth(true) => Ok(true),
            Value::Truth(false) => {
                let log = &mut self.work.clues;
                if is_rule {
                    log.keep_if_compared(start)
                } else {
                    log.keep(start)
                }
                log.recent.truncate(start);
                Ok(false)
            }
            Value::Condition(_) => Err(Error::new("a filter must be known, but this depends on an unknown")
                .with_hint("move it into the condition: `for ...: A implies B`, or `count(A and B for ...)`")
                .at(&test.span)),
            other => condition(&other).map(|_| false).map_err(|error| error.at(&test.span)),
        }
    }

    fn run_over(
        &mut self,
        names: &[Name],
        source: &Expr,
        rest: &[Clause],
        repeats: u64,
        round: &mut Round<'_, 'a>,
    ) -> Result<(), Error> {
        let clues_before = self.work.clues.recent.len();
        let whole = self.evaluate(source)?;
        if round.is_rule {
            // Every instance will go through these.
            self.work.clues.sort_recent(clues_before);
        }
        let list = match &whole {
            Value::Range(_) => None,
            Value::Pair(_) => return Err(whole.mismatch("a list", "put a single cell in `[...]`")),
            _ if whole.is_unknown() => return Err(whole.not_a_known("a list", "")),
            _ => Some(self.work.entries(&whole)?),
        };
        let (first, length) = match (&whole, &list) {
            (Value::Range(range), _) => (*range.start(), range_length(range)),
            (_, list) => (0, list.as_ref().map_or(0, |list| list.items.len() as u64)),
        };
        // Loops that are sure to pass the limit are refused before they run.
        let never_changes = matches!(source.form, ExprForm::Word(_) | ExprForm::Invariant(0, _));
        let rounds = length.saturating_mul(if never_changes { repeats } else { 1 });
        if rounds > limits::STEPS.most {
            return Err(Workspace::too_many_steps(rounds));
        }
        let (outer_locals, outer_clues) = (self.locals.len(), self.work.clues.recent.len());
        for index in 0..length {
            let entry = match &list {
                Some(list) => list.items[index as usize].clone(),
                None => Value::Number(first + index as i64),
            };
            self.work.spend(1)?;
            self.bind(names, entry)?;
            if let Err(error) = self.run(rest, rounds, round) {
                let values = self.locals[outer_locals..].iter().map(|local| &local.value);
                let place = source.span.source.span(names[0].span.bytes.start..names[names.len() - 1].span.bytes.end);
                return Err(error
                    .at(&source.span)
                    .within_step(&place, message!("with-bindings", bindings = bindings(names, values))));
            }
            self.locals.truncate(outer_locals);
            if round.is_rule {
                self.work.clues.recent.truncate(outer_clues);
            }
        }
        Ok(())
    }

    pub(super) fn bind(&mut self, names: &[Name], entry: Value) -> Result<(), Error> {
        if names.len() == 1 {
            self.push_local(entry);
            return Ok(());
        }
        let parts = if entry.is_list() || entry.is_pair() { Some(self.work.entries(&entry)?) } else { None };
        let Some(parts) = parts.filter(|parts| parts.items.len() == names.len()) else {
            let wanted = format!("a list of {} values", names.len());
            return Err(
                entry.mismatch(&wanted, "write one name for each part of an entry, or pair lists up with `zip`")
            );
        };
        parts.items.iter().for_each(|part| self.push_local(part.clone()));
        Ok(())
    }
}
