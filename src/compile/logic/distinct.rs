//! `distinct`, and what follows from it for the totals of the same numbers.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::encoder::{Encoder, Target};
use super::tuning::{FEWEST_MATCHED, MOST_COMBINATIONS, MOST_COMBINED_VALUES};
use crate::base::sorting::OrderByKey;
use crate::model::logic::Term;
use crate::solvers::cdcl::{Lit, Matching};

type GuardedSet = (Lit, Arc<[Term]>);

/// What is kept until all else is stated, since `distinct` and a total may come from different rules.
#[derive(Clone, Default)]
pub(super) struct Totals {
    /// For each number, the sorted sets that it is different within, each with its guard.
    distinct: FxHashMap<Term, Vec<GuardedSet>>,
    /// A guard, numbers, and their total.
    waiting: Vec<(Lit, Vec<Term>, i64)>,
}

impl Totals {
    pub fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }
}

impl<T: Target> Encoder<T> {
    /// Each value of some listed numbers, with its literal and the position of its number, in the order of the values.
    fn takers(&mut self, numbers: &[Term]) -> Vec<(i64, Lit, usize)> {
        let mut takers = Vec::new();
        for (position, &number) in numbers.iter().enumerate() {
            takers.extend(self.direct(number).iter().map(|&(value, lit)| (value, lit, position)));
        }
        takers.order_by_key(|&(value, ..)| value);
        takers
    }

    pub(super) fn state_distinct(&mut self, guard: Lit, numbers: &[Term]) {
        if !numbers.iter().all(|&number| self.is_listed(number)) {
            return self.state_pairs_differ(guard, numbers);
        }
        let takers = self.takers(numbers);
        let by_value = takers.chunk_by(|a, b| a.0 == b.0).collect_vec();
        if by_value.len() < numbers.len() {
            return self.clause([!guard]);
        }
        for takers in &by_value {
            let lits = takers.iter().map(|&(_, lit, _)| lit).collect_vec();
            self.at_most_one(guard, &lits);
            if by_value.len() == numbers.len() {
                self.clause(lits.into_iter().chain([!guard]));
            }
        }
        let Some(solver) = self.out.solver() else { return };
        if numbers.len() >= FEWEST_MATCHED {
            let mut rows = vec![Vec::new(); numbers.len()];
            for (takers, value) in by_value.iter().zip(0..) {
                takers.iter().for_each(|&(_, lit, position)| rows[position].push((value, lit)));
            }
            Matching::add(solver, guard, rows, by_value.len());
        }
        let set: Arc<[Term]> = numbers.into();
        numbers.iter().for_each(|&number| self.totals.distinct.entry(number).or_default().push((guard, set.clone())));
    }

    fn state_pairs_differ(&mut self, guard: Lit, numbers: &[Term]) {
        for (position, &a) in numbers.iter().enumerate() {
            for &b in &numbers[..position] {
                if self.has_room(0) {
                    self.avoid_sum(guard, &[(1, a), (-1, b)], 0);
                }
            }
        }
    }

    /// If the guard is true, two of the numbers are equal.
    pub(super) fn state_repeat(&mut self, guard: Lit, numbers: &[Term]) {
        let mut repeats = vec![!guard];
        if numbers.iter().all(|&number| self.is_listed(number)) {
            for takers in self.takers(numbers).chunk_by(|a, b| a.0 == b.0).filter(|takers| takers.len() > 1) {
                let (lits, is_repeated) = (takers.iter().map(|&(_, lit, _)| lit).collect_vec(), self.new_lit());
                self.out.add_count(Some(is_repeated), &lits, 2..);
                self.at_most_one(!is_repeated, &lits);
                repeats.push(is_repeated);
            }
        } else if self.has_room(numbers.len().saturating_mul(numbers.len())) {
            for (position, &a) in numbers.iter().enumerate() {
                for &b in &numbers[..position] {
                    let equal = self.terms.equal_as_they_are(a, b);
                    repeats.push(self.implying(equal, true));
                }
            }
        }
        self.clause(repeats);
    }

    pub(super) fn note_total(&mut self, guard: Lit, parts: &[(i64, Term)], total: i64) {
        let is_plain = parts.iter().all(|&(coefficient, term)| coefficient == 1 && !self.terms.is_condition(term));
        if is_plain && (3..MOST_COMBINED_VALUES).contains(&parts.len()) && self.out.solver().is_some() {
            self.totals.waiting.push((guard, parts.iter().map(|&(_, term)| term).collect(), total));
        }
    }

    /// Different numbers with a total take one of a few sets of values. Bounds alone do not see that.
    pub(super) fn combine_totals(&mut self) {
        for (guard, numbers, total) in std::mem::take(&mut self.totals.waiting) {
            let has_all = |set: &[Term]| numbers.iter().all(|number| set.binary_search(number).is_ok());
            let sets = self.totals.distinct.get(&numbers[0]).into_iter().flatten().filter(|(_, set)| has_all(set));
            let strongest = sets.map(|&(lit, _)| lit).min_by_key(|&lit| lit != self.truth && lit != guard);
            if let Some(distinct) = strongest {
                self.state_combinations([guard, distinct], &numbers, total);
            }
        }
    }

    fn state_combinations(&mut self, guards: [Lit; 2], numbers: &[Term], total: i64) {
        let takers = self.takers(numbers);
        let by_value = takers.chunk_by(|a, b| a.0 == b.0).collect_vec();
        if by_value.len() > MOST_COMBINED_VALUES {
            return;
        }
        let values = by_value.iter().map(|takers| takers[0].0).collect_vec();
        let mut sets = Vec::new();
        list_sets(&values, numbers.len(), total.into(), 0, &mut sets);
        if sets.len() > MOST_COMBINATIONS {
            return;
        }
        let [not_total, not_distinct] = guards.map(|guard| !guard);
        let choices = sets.iter().map(|_| self.new_lit()).collect_vec();
        self.clause(choices.iter().copied().chain([not_total, not_distinct]));
        self.at_most_one(self.truth, &choices);
        for (index, takers) in by_value.iter().enumerate() {
            let is_taken = self.any_of(&takers.iter().map(|&(_, lit, _)| lit).collect_vec());
            let has_value = |set: u32| set >> index & 1 == 1;
            for (&set, &choice) in sets.iter().zip(&choices) {
                self.clause([!choice, if has_value(set) { is_taken } else { !is_taken }]);
            }
            for side in [true, false] {
                let agreeing = sets.iter().zip(&choices).filter(|&(&set, _)| has_value(set) == side);
                let premises = [not_total, not_distinct, if side { !is_taken } else { is_taken }];
                self.clause(agreeing.map(|(_, &choice)| choice).chain(premises));
            }
        }
    }
}

/// Adds each way to choose `count` more of these rising values with this total, as bits on top of `chosen`.
fn list_sets(values: &[i64], count: usize, total: i128, chosen: u32, sets: &mut Vec<u32>) {
    let sum = |values: &[i64]| values.iter().map(|&value| i128::from(value)).sum::<i128>();
    if count > values.len() || !(sum(&values[..count])..=sum(&values[values.len() - count..])).contains(&total) {
        return;
    }
    match values.split_last() {
        Some((&last, rest)) if count > 0 => {
            list_sets(rest, count - 1, total - i128::from(last), chosen | 1 << rest.len(), sets);
            list_sets(rest, count, total, chosen, sets);
        }
        _ => sets.push(chosen),
    }
}
