//! Arithmetic on bits, by networks of adders (Eén and Sörensson, 2006). Its size grows with the digits of a number.

use std::collections::VecDeque;
use std::sync::Arc;

use itertools::Itertools;

use super::encoder::{Encoder, Target, signed};
use super::sums::Range;
use super::tuning::MOST_ADDED_IN_UNARY;
use crate::model::logic::Term;
use crate::solvers::cdcl::Lit;

/// A constant plus the weights of the true literals.
#[derive(Default)]
pub(super) struct Weighted {
    constant: i128,
    terms: Vec<(i128, Lit)>,
}

impl Weighted {
    pub fn add(&mut self, weight: i128, lit: Lit) {
        self.constant += weight.min(0);
        self.terms.push((weight.abs(), signed(lit, weight > 0)));
    }

    fn add_bits(&mut self, scale: i128, bits: &[Lit]) {
        bits.iter().enumerate().for_each(|(place, &bit)| self.add(scale << place, bit));
    }
}

impl<T: Target> Encoder<T> {
    pub(super) fn weigh(&mut self, sum: &mut Weighted, coefficient: i64, term: Term) {
        let coefficient = i128::from(coefficient);
        if self.is_listed(term) {
            let order = self.order(term);
            sum.constant += coefficient * i128::from(order[0].0);
            if order.len() > MOST_ADDED_IN_UNARY {
                return sum.add_bits(coefficient, &self.mirrored_bits(term));
            }
            order.windows(2).for_each(|pair| sum.add(coefficient * i128::from(pair[1].0 - pair[0].0), pair[1].1));
        } else {
            sum.constant += coefficient * i128::from(self.terms.bounds(term).low);
            sum.add_bits(coefficient, &self.bits(term));
        }
    }

    pub(super) fn weigh_product(&mut self, sum: &mut Weighted, a: Term, b: Term) {
        let [(a_least, a_bits), (b_least, b_bits)] = [a, b].map(|term| self.added(&[(1, term)]));
        sum.constant += a_least * b_least;
        sum.add_bits(b_least, &a_bits);
        sum.add_bits(a_least, &b_bits);
        for (place, &a_bit) in a_bits.iter().enumerate() {
            let row = b_bits.iter().map(|&b_bit| self.both(a_bit, b_bit)).collect_vec();
            sum.add_bits(1 << place, &row);
        }
    }

    /// The least that a sum can be, and the bits of the rest.
    pub(super) fn added(&mut self, parts: &[(i64, Term)]) -> (i128, Arc<[Lit]>) {
        if let Some(known) = self.numbers.added.get(parts) {
            return known.clone();
        }
        let mut sum = Weighted::default();
        parts.iter().for_each(|&(coefficient, term)| self.weigh(&mut sum, coefficient, term));
        let added = (sum.constant, self.add_up(&sum).into());
        self.numbers.added.entry(parts.into()).or_insert(added).clone()
    }

    pub(super) fn state_zero(&mut self, sum: &Weighted) {
        let bits = self.add_up(sum);
        self.limit_binary(self.truth, sum.constant, &bits, Range::exactly(0));
    }

    /// The bits of the total weight, the lowest first.
    fn add_up(&mut self, sum: &Weighted) -> Vec<Lit> {
        let total: i128 = sum.terms.iter().map(|&(weight, _)| weight).sum();
        let (mut bits, mut column) = (Vec::new(), VecDeque::new());
        for place in 0..i128::BITS - total.leading_zeros() {
            let has_bit = sum.terms.iter().filter(|&&(weight, lit)| weight >> place & 1 == 1 && lit != !self.truth);
            column.extend(has_bit.map(|&(_, lit)| lit));
            let mut carries = VecDeque::new();
            while column.len() > 1 && self.has_room(0) {
                let inputs = column.drain(..column.len().min(3)).collect_vec();
                column.push_back(self.parity(&inputs));
                carries.push_back(self.carry(&inputs));
            }
            bits.push(column.pop_front().unwrap_or(!self.truth));
            column = carries;
        }
        bits
    }

    fn parity(&mut self, inputs: &[Lit]) -> Lit {
        let odd = self.new_lit();
        for row in 0..1_u32 << inputs.len() {
            let differs = inputs.iter().enumerate().map(|(place, &input)| signed(input, row >> place & 1 == 0));
            self.clause(differs.chain([signed(odd, row.count_ones() % 2 == 1)]));
        }
        odd
    }

    /// Whether two of two or three inputs are true.
    fn carry(&mut self, inputs: &[Lit]) -> Lit {
        let (carry, three) = (self.new_lit(), [inputs[0], inputs[1], inputs.get(2).copied().unwrap_or(!self.truth)]);
        for (a, b) in three.into_iter().circular_tuple_windows() {
            self.clause([!a, !b, carry]);
            self.clause([a, b, !carry]);
        }
        carry
    }

    /// If the guard is true, `least` plus the bits is in the range.
    pub(super) fn limit_binary(&mut self, guard: Lit, least: i128, bits: &[Lit], range: Range) {
        let [low, high] = [range.low, range.high].map(|end| end.map(|end| i128::from(end) - least));
        if let Some(value) = low.filter(|&value| low == high && value >> bits.len() == 0) {
            return bits
                .iter()
                .zip(0..)
                .for_each(|(&bit, place)| self.clause([!guard, signed(bit, value >> place & 1 == 1)]));
        }
        if let Some(high) = high {
            self.limit_bits(guard, bits, high);
        }
        if let Some(low) = low {
            self.limit_bits(guard, &bits.iter().map(|&bit| !bit).collect_vec(), (1 << bits.len()) - 1 - low);
        }
    }

    /// A number is too large if it has a 1 where the bound has a 0, and all of the bound's higher 1s.
    pub(super) fn limit_bits(&mut self, guard: Lit, bits: &[Lit], bound: i128) {
        if bound < 0 {
            return self.clause([!guard]);
        }
        if bound >> bits.len() > 0 {
            return;
        }
        let mut higher = vec![!guard];
        for (place, &bit) in bits.iter().enumerate().rev() {
            if bound >> place & 1 == 1 { higher.push(!bit) } else { self.clause(higher.iter().copied().chain([!bit])) }
        }
    }

    pub(super) fn avoid_binary(&mut self, guard: Lit, bits: &[Lit], value: i128) {
        if value >> bits.len() == 0 {
            let differs = bits.iter().enumerate().map(|(place, &bit)| signed(bit, value >> place & 1 == 0));
            self.clause(differs.chain([!guard]));
        }
    }
}
