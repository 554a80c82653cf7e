//! An `and` demands each of its operands, and an `or` becomes one clause. The equality of two conditions is an
//! implication each way.

use super::encoder::{Encoder, Target, signed};
use crate::model::logic::{Term, TermForm};
use crate::solvers::cdcl::Lit;

impl<T: Target> Encoder<T> {
    /// If the guard is true, all of the operands, or else one of them, have this truth.
    pub(super) fn state_junction(&mut self, guard: Lit, operands: &[Term], sign: bool, is_all: bool) {
        if is_all {
            return operands.iter().for_each(|&operand| self.require(guard, operand, sign));
        }
        if guard == self.truth && sign && self.state_one_of_counts(operands) {
            return;
        }
        let mut clause = Vec::with_capacity(operands.len() + 1);
        clause.extend((guard != self.truth).then_some(!guard));
        let mut operands = operands.iter().map(|&operand| (operand, sign));
        let (mut nested, mut compound) = (Vec::new(), Vec::new());
        while let Some((term, sign)) = nested.pop().or_else(|| operands.next()) {
            let (term, sign) = self.without_not(term, sign);
            let is_choice =
                matches!((self.terms.form(term), sign), (TermForm::Or(_), true) | (TermForm::And(_), false));
            if let Some(lit) = self.plain_literal(term) {
                clause.push(signed(lit, sign));
            } else if is_choice && self.claim(term, sign) {
                self.terms.form(term).for_each_operand(|operand| nested.push((operand, sign)));
            } else {
                compound.push((term, sign));
            }
        }
        if let (&[other], &[(term, sign)]) = (&clause[..], &compound[..]) {
            return self.require(!other, term, sign);
        }
        clause.extend(compound.into_iter().map(|(term, sign)| self.implying(term, sign)));
        self.clause(clause);
    }

    pub(super) fn tie_difference(&mut self, differs: Lit, term: Term) {
        let TermForm::Differ(a, b) = *self.terms.form(term) else { unreachable!("only a `Differ` is tied") };
        let operands = [a, b].map(|operand| self.literal(operand));
        self.state_difference(self.truth, operands, differs);
    }

    /// If the guard is true, `differs` says whether two literals do. Any two of the three then settle the third.
    pub(super) fn state_difference(&mut self, guard: Lit, [a, b]: [Lit; 2], differs: Lit) {
        for (a, b) in [(a, b), (!a, !b)] {
            self.clause([!guard, !differs, a, b]);
            self.clause([!guard, differs, a, !b]);
        }
    }

    /// If the guard is true, two conditions have the same truth, or else opposite ones.
    pub(super) fn state_same_truth(&mut self, guard: Lit, [a, b]: [Term; 2], is_same: bool) {
        let (first, second) = if self.plain_literal(b).is_some() { (b, a) } else { (a, b) };
        let first = signed(self.literal(first), is_same);
        for sign in [true, false] {
            if guard == self.truth {
                self.require(signed(first, sign), second, sign);
            } else {
                let second = self.implying(second, sign);
                self.clause([!guard, signed(first, !sign), second]);
            }
        }
    }
}
