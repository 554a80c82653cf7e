//! Makes conditions: the logical operators, comparisons and `distinct`.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::arithmetic::{Multiple, SHORT};
use super::{Overflow, Term, TermForm, Terms, floor_divide};

/// That a condition holds, or that it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Demand {
    pub condition: Term,
    pub holds: bool,
}

impl Terms {
    /// What it takes for all the conditions to hold, in the smallest pieces, and each once.
    pub fn demands(&self, conditions: Vec<Term>) -> Vec<Demand> {
        let mut waiting = conditions.into_iter().rev().map(|condition| Demand { condition, holds: true }).collect_vec();
        let (mut seen, mut demands) = (FxHashSet::default(), Vec::new());
        while let Some(demand @ Demand { condition, holds }) = waiting.pop() {
            match (self.form(condition), holds) {
                _ if !seen.insert(demand) || condition == Term::truth(holds) => {}
                (&TermForm::Not(condition), _) => waiting.push(Demand { condition, holds: !holds }),
                (TermForm::And(parts), true) | (TermForm::Or(parts), false) => {
                    waiting.extend(parts.iter().rev().map(|&condition| Demand { condition, holds }));
                }
                _ => demands.push(demand),
            }
        }
        demands
    }

    pub fn not(&mut self, condition: Term) -> Term {
        match *self.form(condition) {
            TermForm::Constant(value) => Term::truth(value == 0),
            TermForm::Not(inner) => inner,
            _ => self.add_condition(TermForm::Not(condition)),
        }
    }

    pub fn and(&mut self, conditions: impl IntoIterator<Item = Term>) -> Term {
        self.junction(conditions, Term::FALSE)
    }

    pub fn or(&mut self, conditions: impl IntoIterator<Item = Term>) -> Term {
        self.junction(conditions, Term::TRUE)
    }

    pub fn implies(&mut self, premise: Term, conclusion: Term) -> Term {
        let fails = self.not(premise);
        self.or([fails, conclusion])
    }

    /// `and` if one false operand `settles` the result, and `or` if one true operand does.
    fn junction(&mut self, conditions: impl IntoIterator<Item = Term>, settles: Term) -> Term {
        let (is_or, neutral) = (settles == Term::TRUE, Term::truth(settles == Term::FALSE));
        let mut operands = std::mem::take(&mut self.operands);
        operands.clear();
        for condition in conditions {
            match self.form(condition) {
                TermForm::And(inner) if !is_or && inner.len() <= SHORT => operands.extend_from_slice(inner),
                TermForm::Or(inner) if is_or && inner.len() <= SHORT => operands.extend_from_slice(inner),
                _ if condition == settles => {
                    self.operands = operands;
                    return settles;
                }
                _ if condition == neutral => {}
                _ => operands.push(condition),
            }
        }
        operands.sort_unstable();
        operands.dedup();
        let has_opposite =
            |&term: &Term| matches!(self.form(term), TermForm::Not(inner) if operands.binary_search(inner).is_ok());
        let junction = match operands[..] {
            [] => neutral,
            [only] => only,
            _ if operands.iter().any(has_opposite) => settles,
            _ if is_or => self.add_condition(TermForm::Or(operands[..].into())),
            _ => self.add_condition(TermForm::And(operands[..].into())),
        };
        self.operands = operands;
        junction
    }

    pub fn equal(&mut self, a: Term, b: Term) -> Result<Term, Overflow> {
        let is_sum = |term: Term| matches!(self.form(term), TermForm::Sum { .. });
        match (self.as_constant(a), self.as_constant(b)) {
            (_, Some(value)) => Ok(self.is(a, value)),
            (Some(value), _) => Ok(self.is(b, value)),
            _ if is_sum(a) || is_sum(b) => self.sum([(1, a), (-1, b)], 0).map(|difference| self.is(difference, 0)),
            _ => Ok(self.equal_as_they_are(a, b)),
        }
    }

    /// `a == b`, without opening sums.
    pub fn equal_as_they_are(&mut self, a: Term, b: Term) -> Term {
        let (first, second) = (self.bounds(a), self.bounds(b));
        if a == b || first.high < second.low || second.high < first.low {
            return Term::truth(a == b);
        }
        self.add_condition(TermForm::Equal(a.min(b), a.max(b)))
    }

    /// `term == value`.
    pub fn is(&mut self, term: Term, value: i64) -> Term {
        if !self.can_be(term, value) || self.bounds(term).low == self.bounds(term).high {
            return Term::truth(self.can_be(term, value));
        }
        let Multiple { scale, core, offset } = self.as_multiple(term);
        if (value - offset) % scale != 0 {
            return Term::FALSE;
        }
        let value = (value - offset) / scale;
        match *self.form(core) {
            _ if !self.can_be(core, value) => Term::FALSE,
            _ if self.is_condition(core) && value == 1 => core,
            _ if self.is_condition(core) => self.not(core),
            TermForm::Sum { ref parts, .. } if value == 0 && matches!(parts[..], [(1, _), (-1, _)]) => {
                self.equal_as_they_are(parts[0].1, parts[1].1)
            }
            TermForm::If { condition, then, otherwise } if self.are_constants([then, otherwise]) => {
                let (then, otherwise) = (self.is(then, value), self.is(otherwise, value));
                self.if_else(condition, then, otherwise)
            }
            TermForm::PieceAt(cell) if value == 0 => {
                let covered = self.covered(cell);
                self.not(covered)
            }
            _ => self.add_condition(TermForm::Is(core, value)),
        }
    }

    /// False only if the term surely never has this value.
    pub fn can_be(&self, term: Term, value: i64) -> bool {
        let may_be = |term: Term| match *self.form(term) {
            TermForm::Number(variable) => self.domain(variable).contains(value),
            _ => self.bounds(term).contains(value),
        };
        let TermForm::If { condition, then, otherwise } = *self.form(term) else { return may_be(term) };
        // `if n == 0 then 1 else n` is how a file keeps a divisor from 0.
        let tests_for_value = |test: Term, branch: Term| *self.form(test) == TermForm::Is(branch, value);
        may_be(then) || (may_be(otherwise) && !tests_for_value(condition, otherwise))
    }

    /// `a + gap <= b`.
    pub fn ordered(&mut self, a: Term, gap: i64, b: Term) -> Result<Term, Overflow> {
        match (self.as_constant(a), self.as_constant(b)) {
            (_, Some(value)) => Ok(self.at_most(a, value.checked_sub(gap).ok_or(Overflow)?)),
            (Some(value), _) => Ok(self.at_least(b, value.checked_add(gap).ok_or(Overflow)?)),
            _ => self.sum([(1, a), (-1, b)], gap).map(|difference| self.at_most(difference, 0)),
        }
    }

    /// `term >= value`.
    pub fn at_least(&mut self, term: Term, value: i64) -> Term {
        let Some(below) = value.checked_sub(1) else { return Term::TRUE };
        let is_below = self.at_most(term, below);
        self.not(is_below)
    }

    /// `term <= value`.
    pub fn at_most(&mut self, term: Term, value: i64) -> Term {
        let bounds = self.bounds(term);
        if value < bounds.low || bounds.high <= value {
            return Term::truth(bounds.high <= value);
        }
        match self.as_multiple(term) {
            Multiple { scale: 1, core, offset: 0 } if self.is_condition(core) => self.not(core),
            Multiple { scale: 1, core, offset: 0 } => self.add_condition(TermForm::AtMost(core, value)),
            Multiple { scale, core, offset } if scale > 0 => self.at_most(core, floor_divide(value - offset, scale)),
            Multiple { scale, core, offset } => self.at_least(core, -floor_divide(value - offset, -scale)),
        }
    }

    pub fn distinct(&mut self, mut terms: Vec<Term>) -> Result<Term, Overflow> {
        terms.sort_unstable();
        Ok(match terms[..] {
            _ if terms.iter().tuple_windows().any(|(a, b)| a == b) => Term::FALSE,
            _ if terms.len() < 2 || self.are_constants(terms.iter().copied()) => Term::TRUE,
            [a, b] => self.equal(a, b).map(|same| self.not(same))?,
            _ => self.add_condition(TermForm::Distinct(terms.into())),
        })
    }

    fn are_constants(&self, terms: impl IntoIterator<Item = Term>) -> bool {
        terms.into_iter().all(|term| self.as_constant(term).is_some())
    }
}
