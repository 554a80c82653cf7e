//! A number is compared with a constant by its own literals, by rewriting the comparison onto its operands, or else as
//! a sum. Two numbers are compared by their difference.

use itertools::Itertools;

use super::encoder::{Encoder, Target};
use super::sums::Range;
use super::tuning::STATEMENTS_OF_A_SUM;
use crate::model::logic::{Term, TermForm};
use crate::solvers::cdcl::Lit;

impl<T: Target> Encoder<T> {
    /// If the guard is true, `number == value` has this truth.
    pub(super) fn state_is(&mut self, guard: Lit, number: Term, value: i64, sign: bool) {
        if let Some(rewritten) = self.rewrite_is(number, value) {
            return self.require(guard, rewritten, sign);
        }
        let parts = self.parts_of(number);
        if sign {
            self.note_total(guard, &parts, value);
            self.limit_sum(guard, &parts, Range::exactly(value));
        } else if !self.avoid_sum(guard, &parts, value) {
            let pinned = self.pinned(number, value);
            self.require(guard, pinned, false);
        }
    }

    /// If the guard is true, `number <= bound` has this truth.
    pub(super) fn state_at_most(&mut self, guard: Lit, number: Term, bound: i64, sign: bool) {
        if let TermForm::Size { graph, node, among } = *self.terms.form(number) {
            return self.demand_size(guard, graph, node, among, bound as u32, sign);
        }
        if let Some(rewritten) = self.rewrite_at_most(number, bound) {
            return self.require(guard, rewritten, sign);
        }
        let parts = self.parts_of(number);
        self.limit_sum(guard, &parts, if sign { Range::at_most(bound) } else { Range::at_least(bound + 1) });
    }

    /// If the guard is true, `a == b` has this truth.
    pub(super) fn state_equal(&mut self, guard: Lit, [a, b]: [Term; 2], sign: bool) {
        let difference = [(1, a), (-1, b)];
        if self.terms.is_condition(a) && self.terms.is_condition(b) {
            return self.state_same_truth(guard, [a, b], sign);
        }
        self.comparisons.note(guard, [a, b], sign);
        self.compare_spellings(guard, [a, b], sign);
        if !sign {
            let is_stated = self.avoid_sum(guard, &difference, 0);
            debug_assert!(is_stated, "two numbers can always be kept apart");
        } else if !self.state_own_size(guard, [a, b]) {
            self.limit_sum(guard, &difference, Range::exactly(0));
        }
    }

    /// `number == value` as two bounds.
    fn pinned(&mut self, number: Term, value: i64) -> Term {
        let bounds = [self.terms.at_most(number, value), self.terms.at_least(number, value)];
        self.terms.and(bounds)
    }

    /// A choice is compared branch by branch however wide it is, so that a long chain of them needs no adders.
    fn is_compared_by_parts(&mut self, number: Term) -> bool {
        self.is_listed(number) || matches!(self.terms.form(number), TermForm::If { .. })
    }

    fn rewrite_is(&mut self, number: Term, value: i64) -> Option<Term> {
        if self.domain(number).is_some_and(|domain| !domain.contains(value)) {
            return Some(Term::FALSE);
        }
        self.is_compared_by_parts(number).then_some(())?;
        Some(match *self.terms.form(number) {
            TermForm::If { condition, then, otherwise } => {
                let branches = [then, otherwise].map(|branch| self.terms.is(branch, value));
                self.terms.if_else(condition, branches[0], branches[1])
            }
            TermForm::Abs(inner) => {
                let either = [value, -value].map(|value| self.terms.is(inner, value));
                self.terms.or(either)
            }
            TermForm::Min(_) | TermForm::Max(_) | TermForm::Size { .. } => self.pinned(number, value),
            _ => return None,
        })
    }

    fn rewrite_at_most(&mut self, number: Term, bound: i64) -> Option<Term> {
        self.is_compared_by_parts(number).then_some(())?;
        let (form, terms) = (self.terms.form(number).clone(), &mut self.terms);
        let mut each = |operands: &[Term]| operands.iter().map(|&operand| terms.at_most(operand, bound)).collect_vec();
        Some(match form {
            TermForm::If { condition, then, otherwise } => {
                let branches = each(&[then, otherwise]);
                terms.if_else(condition, branches[0], branches[1])
            }
            TermForm::Abs(inner) => {
                let sides = [terms.at_most(inner, bound), terms.at_least(inner, -bound)];
                terms.and(sides)
            }
            TermForm::Min(operands) => {
                let each = each(&operands);
                terms.or(each)
            }
            TermForm::Max(operands) => {
                let each = each(&operands);
                terms.and(each)
            }
            _ => return None,
        })
    }

    /// A compared number as a sum. A long sum that is compared often is one number, with literals of its own.
    fn parts_of(&mut self, number: Term) -> Vec<(i64, Term)> {
        let TermForm::Sum { parts, constant: 0 } = self.terms.form(number) else { return vec![(1, number)] };
        if parts.len() > STATEMENTS_OF_A_SUM {
            let statements = self.statements.entry(number).or_default();
            *statements += 1;
            if *statements > STATEMENTS_OF_A_SUM {
                return vec![(1, number)];
            }
        }
        parts.to_vec()
    }
}
