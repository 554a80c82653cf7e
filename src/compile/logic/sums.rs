//! Bounds on sums, each in the cheapest form that fits: clauses for two numbers, the solver's own sums for conditions,
//! a propagator for listed numbers, and adders for wide ones.

use itertools::Itertools;

use super::encoder::{Encoder, Target, signed};
use super::tuning::STATEMENTS_OF_A_SUM;
use crate::base::sorting::OrderByKey;
use crate::model::logic::{Term, TermForm, floor_divide};
use crate::solvers::cdcl::{Ladder, Linear, Lit, MOST_TOTAL_WEIGHT};

/// Both ends are included.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub low: Option<i64>,
    pub high: Option<i64>,
}

impl Range {
    pub fn exactly(value: i64) -> Self {
        Self { low: Some(value), high: Some(value) }
    }

    pub fn at_most(high: i64) -> Self {
        Self { low: None, high: Some(high) }
    }

    pub fn at_least(low: i64) -> Self {
        Self { low: Some(low), high: None }
    }
}

impl<T: Target> Encoder<T> {
    /// If the guard is true, the sum of each coefficient times its number is in the range.
    pub(super) fn limit_sum(&mut self, guard: Lit, parts: &[(i64, Term)], range: Range) {
        if self.needs_adders(parts) {
            let (least, bits) = self.added(parts);
            return self.limit_binary(guard, least, &bits, range);
        }
        if let (&[first, second], Some(value)) = (parts, range.low.filter(|_| range.low == range.high)) {
            return self.relate_pair(guard, [first, second], value, true);
        }
        if let Some(high) = range.high {
            self.cap_sum(guard, parts, high);
        }
        if let Some(low) = range.low {
            self.cap_sum(guard, &parts.iter().map(|&(coefficient, term)| (-coefficient, term)).collect_vec(), -low);
        }
    }

    /// If the guard is true, the sum is not `value`. Returns false, having done nothing, if two bounds say it better.
    pub(super) fn avoid_sum(&mut self, guard: Lit, parts: &[(i64, Term)], value: i64) -> bool {
        if self.needs_adders(parts) {
            let (least, bits) = self.added(parts);
            self.avoid_binary(guard, &bits, i128::from(value) - least);
        } else if let &[first, second] = parts {
            self.relate_pair(guard, [first, second], value, false);
        } else {
            return false;
        }
        true
    }

    pub(super) fn needs_adders(&mut self, parts: &[(i64, Term)]) -> bool {
        let mut weight = 0;
        for &(coefficient, term) in parts {
            let bounds = self.terms.bounds(term);
            let is_copies = matches!(self.terms.form(term), TermForm::Copies(_));
            let most = if is_copies { self.placements.len() as i64 } else { bounds.low.abs().max(bounds.high.abs()) };
            weight += i128::from(coefficient.abs()) * i128::from(most.max(bounds.high));
            if !self.is_listed(term) {
                return true;
            }
        }
        // A guard doubles the weight, and so may numbers that lie either side of 0.
        weight > i128::from(MOST_TOTAL_WEIGHT / 8)
    }

    pub(super) fn is_size(&self, term: Term) -> bool {
        matches!(self.terms.form(term), TermForm::Size { .. })
    }

    /// If the guard is true, `first + second == value` has this truth.
    fn relate_pair(&mut self, guard: Lit, mut pair: [(i64, Term); 2], value: i64, sign: bool) {
        // A size has as many values as the grid has cells, so only those that matter get literals.
        pair.order_by_key(|&(_, term)| self.is_size(term));
        let [first, second] = pair;
        let needs_both_ways = sign && !self.is_size(second.1);
        for [(own_scale, own), (scale, other)] in [[first, second], [second, first]] {
            for &(own_value, lit) in self.direct(own).iter() {
                let rest = value - own_scale * own_value;
                let partner = if rest % scale != 0 {
                    self.constant(!sign)
                } else if self.is_size(other) {
                    let condition = self.terms.is(other, rest / scale);
                    self.implying(condition, sign)
                } else {
                    signed(self.is(other, rest / scale), sign)
                };
                self.clause([!guard, !lit, partner]);
            }
            if !needs_both_ways {
                break;
            }
        }
    }

    /// If the guard is true, the sum is at most `bound`.
    fn cap_sum(&mut self, guard: Lit, parts: &[(i64, Term)], mut bound: i64) {
        match *parts {
            [other, size] | [size, other] if self.is_size(size.1) => {
                return self.cap_with_size(guard, other, size, bound);
            }
            _ => {}
        }
        let mut ladders = Vec::with_capacity(parts.len());
        for &(coefficient, term) in parts {
            if let Some(placed) = self.copies_to_spell(term) {
                bound -= coefficient.min(0) * placed.len() as i64;
                ladders.extend(placed.into_iter().map(|lit| vec![(coefficient.abs(), signed(lit, coefficient > 0))]));
            } else {
                let (least, ladder) = self.ladder(coefficient, term);
                bound -= least;
                ladders.push(ladder);
            }
        }
        self.cap_ladders(guard, ladders, bound);
    }

    /// The placements that a count of copies is the sum of, unless it is used so often that it has literals.
    fn copies_to_spell(&mut self, term: Term) -> Option<Vec<Lit>> {
        let TermForm::Copies(piece) = *self.terms.form(term) else { return None };
        let statements = self.statements.entry(term).or_default();
        *statements += 1;
        (*statements <= STATEMENTS_OF_A_SUM).then(|| self.placements.of_piece(piece))
    }

    /// The least that a multiple of a listed number can be, and the steps up from there.
    pub(super) fn ladder(&mut self, coefficient: i64, term: Term) -> (i64, Ladder) {
        if self.terms.is_condition(term) && self.terms.as_constant(term).is_none() {
            let is_light = self.implying(term, coefficient < 0);
            return (coefficient.min(0), vec![(coefficient.abs(), !is_light)]);
        }
        let order = self.order(term);
        let least = coefficient * order[if coefficient > 0 { 0 } else { order.len() - 1 }].0;
        let ladder = if coefficient > 0 {
            order[1..].iter().map(|&(value, lit)| (coefficient * value - least, lit)).collect()
        } else {
            order.windows(2).rev().map(|pair| (coefficient * pair[0].0 - least, !pair[1].1)).collect()
        };
        (least, ladder)
    }

    pub(super) fn cap_ladders(&mut self, guard: Lit, ladders: Vec<Ladder>, bound: i64) {
        if ladders.len() <= 2 {
            let mut ladders = ladders.into_iter();
            let [first, second] = [(); 2].map(|()| ladders.next().unwrap_or_default());
            return self.cap_two_ladders(guard, &first, &second, bound);
        }
        self.has_room(4 * ladders.iter().map(Vec::len).sum::<usize>());
        let has_numbers = ladders.iter().any(|ladder| ladder.len() > 1);
        if has_numbers && let Some(solver) = self.out.solver() {
            return Linear::add(solver, guard, ladders, bound);
        }
        let mut rises = Vec::new();
        for ladder in ladders {
            let below = [0].into_iter().chain(ladder.iter().map(|&(amount, _)| amount));
            rises.extend(ladder.iter().zip(below).map(|(&(amount, lit), below)| (amount - below, lit)));
        }
        self.out.add_sum((guard != self.truth).then_some(guard), &rises, ..=bound);
    }

    fn cap_two_ladders(&mut self, guard: Lit, first: &Ladder, second: &Ladder, bound: i64) {
        let mut allowed = second.len();
        for &(amount, lit) in [(0, self.truth)].iter().chain(first) {
            if amount > bound {
                return self.clause([!guard, !lit]);
            }
            let fitting = second.partition_point(|&(other, _)| amount + other <= bound);
            if fitting < std::mem::replace(&mut allowed, fitting) {
                self.clause([!guard, !lit, !second[fitting].1]);
            }
        }
    }

    fn cap_with_size(&mut self, guard: Lit, (coefficient, other): (i64, Term), (scale, size): (i64, Term), bound: i64) {
        let (least, ladder) = self.ladder(coefficient, other);
        for (amount, lit) in [(0, self.truth)].into_iter().chain(ladder) {
            let most = floor_divide(bound - least - amount, scale.abs());
            let fits = if scale > 0 { self.terms.at_most(size, most) } else { self.terms.at_least(size, -most) };
            let fits = self.implying(fits, true);
            self.clause([!guard, !lit, fits]);
        }
    }
}
