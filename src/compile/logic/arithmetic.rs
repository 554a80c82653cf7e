//! Ties the literals of a number to those of its operands.

use itertools::Itertools;

use super::binary::Weighted;
use super::encoder::{Encoder, Target, signed};
use super::sums::Range;
use super::tuning::LARGEST_TABLE;
use crate::model::logic::{Term, TermForm, floor_divide, floor_remainder};
use crate::solvers::cdcl::Lit;

impl<T: Target> Encoder<T> {
    pub(super) fn define(&mut self, term: Term) {
        if self.is_listed(term)
            && let Some(rows) = self.table(term)
        {
            return self.define_by_table(term, &rows);
        }
        match self.terms.form(term).clone() {
            TermForm::Sum { parts, constant } => {
                self.limit_sum(self.truth, &[&parts[..], &[(-1, term)]].concat(), Range::exactly(-constant));
            }
            TermForm::Copies(piece) => self.define_copies(term, piece),
            TermForm::If { condition, then, otherwise } => {
                let condition = self.literal(condition);
                self.limit_sum(condition, &[(1, term), (-1, then)], Range::exactly(0));
                self.limit_sum(!condition, &[(1, term), (-1, otherwise)], Range::exactly(0));
            }
            TermForm::Abs(inner) => {
                let is_negative = self.terms.at_most(inner, -1);
                let is_negative = self.literal(is_negative);
                self.limit_sum(is_negative, &[(1, term), (1, inner)], Range::exactly(0));
                self.limit_sum(!is_negative, &[(1, term), (-1, inner)], Range::exactly(0));
            }
            TermForm::Sight(line) => self.define_sight(term, &line),
            TermForm::Max(operands) => self.define_extreme(term, &operands, 1),
            TermForm::Min(operands) => self.define_extreme(term, &operands, -1),
            TermForm::Product(a, b) => {
                let mut difference = Weighted::default();
                self.weigh_product(&mut difference, a, b);
                self.weigh(&mut difference, -1, term);
                self.state_zero(&difference);
            }
            TermForm::Quotient(dividend, divisor) | TermForm::Remainder(dividend, divisor) => {
                self.define_division(dividend, divisor);
            }
            _ => {}
        }
    }

    /// A sight reaches one further just if it reaches this far and the next condition holds. These are the literals that
    /// sums bound, so a bound on several sights settles the conditions, and the other way round.
    fn define_sight(&mut self, sight: Term, line: &[Term]) {
        let order = self.order(sight);
        for ((&(_, reaches), &(_, passes)), &next) in order.iter().tuple_windows().zip(line) {
            let holds = self.literal(next);
            self.clause([!passes, holds]);
            self.clause([!reaches, !holds, passes]);
        }
    }

    /// Each pair of operands with its result, for a product, quotient or remainder of few enough values.
    pub(super) fn table(&self, term: Term) -> Option<Vec<[i64; 3]>> {
        let (a, b, result): (_, _, fn(i64, i64) -> Option<i64>) = match *self.terms.form(term) {
            TermForm::Product(a, b) => (a, b, |a, b| Some(a * b)),
            TermForm::Quotient(a, b) => (a, b, |a, b| (b != 0).then(|| floor_divide(a, b))),
            TermForm::Remainder(a, b) => (a, b, |a, b| (b != 0).then(|| floor_remainder(a, b))),
            _ => return None,
        };
        let (first, second) = (self.numbers.domain(a)?, self.numbers.domain(b)?);
        let row = |(a, b)| Some([a, b, result(a, b)?]);
        if a == b {
            return Some(first.values().zip(first.values()).filter_map(row).collect());
        }
        let is_small = first.len().saturating_mul(second.len()) <= LARGEST_TABLE;
        is_small.then(|| first.values().cartesian_product(second.values()).filter_map(row).collect())
    }

    fn define_by_table(&mut self, term: Term, rows: &[[i64; 3]]) {
        let mut columns = Vec::new();
        self.terms.form(term).for_each_operand(|operand| columns.push(operand));
        columns.push(term);
        let literals = |row: &[i64; 3]| [0, 1, 2].map(|column| self.is(columns[column], row[column]));
        let mut rows = rows.iter().map(literals).collect_vec();
        rows.iter().for_each(|&[a, b, result]| self.clause([!a, !b, result]));

        // The other way round: a result needs one of its operands' values, and with one of them, a partner.
        for (own, other) in [(0, 1), (1, 0)] {
            rows.sort_unstable_by_key(|row| (row[2], row[own]));
            for alike in rows.chunk_by(|a, b| a[2] == b[2]) {
                self.clause(alike.iter().map(|row| row[own]).dedup().chain([!alike[0][2]]));
                for partners in alike.chunk_by(|a, b| a[own] == b[own]) {
                    self.clause(partners.iter().map(|row| row[other]).chain([!alike[0][2], !partners[0][own]]));
                }
            }
        }
    }

    /// `direction` is 1 for the largest and -1 for the smallest.
    fn define_extreme(&mut self, term: Term, operands: &[Term], direction: i64) {
        let mut reaches: Vec<Lit> = Vec::new();
        for &operand in operands {
            let (lead, is_reached) = ([(direction, term), (-direction, operand)], self.new_lit());
            self.limit_sum(is_reached, &lead, Range::exactly(0));
            self.limit_sum(!is_reached, &lead, Range::at_least(1));
            reaches.push(is_reached);
        }
        self.clause(reaches);
    }

    /// `dividend == quotient * divisor + remainder`, with the remainder from 0 to just short of the divisor.
    fn define_division(&mut self, dividend: Term, divisor: Term) {
        let (quotient, remainder) = (self.terms.quotient(dividend, divisor), self.terms.remainder(dividend, divisor));
        let mut difference = Weighted::default();
        self.weigh_product(&mut difference, quotient, divisor);
        self.weigh(&mut difference, 1, remainder);
        self.weigh(&mut difference, -1, dividend);
        self.state_zero(&difference);
        let is_positive = self.terms.at_least(divisor, 1);
        let is_positive = self.literal(is_positive);
        for direction in [1, -1] {
            let guard = signed(is_positive, direction > 0);
            self.limit_sum(guard, &[(direction, remainder)], Range::at_least(0));
            self.limit_sum(guard, &[(direction, divisor), (-direction, remainder)], Range::at_least(1));
        }
    }

    fn define_copies(&mut self, term: Term, piece: usize) {
        let placed = self.placements.of_piece(piece);
        if !self.is_listed(term) {
            let mut difference = Weighted::default();
            placed.into_iter().for_each(|lit| difference.add(1, lit));
            self.weigh(&mut difference, -1, term);
            return self.state_zero(&difference);
        }
        for is_upper in [true, false] {
            let (least, own) = self.ladder(if is_upper { -1 } else { 1 }, term);
            let ladders = placed.iter().map(|&lit| vec![(1, signed(lit, is_upper))]).chain([own]).collect();
            self.cap_ladders(self.truth, ladders, if is_upper { 0 } else { placed.len() as i64 } - least);
        }
    }
}
