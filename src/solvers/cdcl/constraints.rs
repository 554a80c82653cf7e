//! A problem is stated as clauses, groups and weighted sums, to anything that implements [`Constraints`].
//!
//! The solver and the DIMACS writer both do, so one encoding serves both. Every sum is brought to one normal form,
//! [`AtMost`], so that each of them has only that form to handle.

use std::cmp::Reverse;
use std::ops::{Bound, RangeBounds};

use super::literal::{Lit, Var};
use super::tuning::LARGEST_UNARY_SUM;
use crate::base::sorting::OrderByKey;

/// The sizes of one sum's weights must add up to no more than this, so that no step can overflow.
pub(crate) const MOST_TOTAL_WEIGHT: i64 = 1 << 60;

/// Whatever takes constraints. Any list may be empty, repeat a literal or have both signs of a variable.
pub(crate) trait Constraints {
    fn new_var(&mut self) -> Var;

    /// At least one of these is true.
    fn add_clause(&mut self, lits: &[Lit]);

    fn add_at_most_one(&mut self, lits: &[Lit]);

    /// What [`Self::add_sum`] comes down to.
    fn add_at_most(&mut self, sum: AtMost);

    /// A new variable's positive literal.
    fn new_lit(&mut self) -> Lit {
        self.new_var().is(true)
    }

    fn add_exactly_one(&mut self, lits: &[Lit]) {
        self.add_clause(lits);
        self.add_at_most_one(lits);
    }

    /// If the condition is true or absent, the number of true literals is in the range.
    fn add_count(&mut self, condition: Option<Lit>, lits: &[Lit], range: impl RangeBounds<i64>) {
        let terms: Vec<(i64, Lit)> = lits.iter().map(|&lit| (1, lit)).collect();
        self.add_sum(condition, &terms, range);
    }

    /// At most so many are true. Unless it is too large, this gets variables for its partial counts, which proofs
    /// about a tight bound on a whole board need. Neighbours should have neighbouring variables.
    fn add_tight_count(&mut self, lits: impl IntoIterator<Item = Lit>, most: i64)
    where
        Self: Sized,
    {
        let terms: Vec<(i64, Lit)> = lits.into_iter().map(|lit| (1, lit)).collect();
        let most = most.clamp(-1, terms.len() as i64);
        match AtMost::new(terms, most).state_simple_parts(self) {
            Some(sum) if sum.unary_size() <= LARGEST_UNARY_SUM => sum.state_in_unary(self),
            Some(sum) => self.add_at_most(sum),
            None => {}
        }
    }

    /// If the condition is true or absent, the weights of the true literals add up to a number in the range.
    /// Weights may be negative; see [`MOST_TOTAL_WEIGHT`]. To make `b` mean "at most 5", add `..=5` on the condition
    /// `b` and `6..` on the condition `!b`.
    fn add_sum(&mut self, condition: Option<Lit>, terms: &[(i64, Lit)], range: impl RangeBounds<i64>) {
        let total: i128 = terms.iter().map(|&(weight, _)| i128::from(weight).abs()).sum();
        assert!(total <= MOST_TOTAL_WEIGHT.into(), "the caller refuses sums this heavy");
        let is_just_one = range.contains(&1) && !range.contains(&0) && !range.contains(&2);
        if is_just_one && condition.is_none() && terms.iter().all(|&(weight, _)| weight == 1) {
            return self.add_exactly_one(&terms.iter().map(|&(_, lit)| lit).collect::<Vec<_>>());
        }
        for (sign, end) in [(1, range.end_bound()), (-1, range.start_bound())] {
            let bound = match end {
                Bound::Included(&end) => i128::from(sign) * i128::from(end),
                Bound::Excluded(&end) => i128::from(sign) * i128::from(end) - 1,
                Bound::Unbounded => continue,
            };
            let terms = terms.iter().map(|&(weight, lit)| (sign * weight, lit)).collect();
            let sum = AtMost::new(terms, bound.clamp(-total - 1, total) as i64);
            if sum.excess() > 0 {
                self.add_at_most(if let Some(condition) = condition { sum.only_if(condition) } else { sum });
            }
        }
    }
}

/// The true literals weigh no more than the bound. Weights are positive and falling, and no variable comes twice.
#[derive(Clone, Debug)]
pub(crate) struct AtMost {
    pub(super) terms: Vec<(i64, Lit)>,
    pub(super) bound: i64,
}

impl AtMost {
    pub(super) fn new(mut terms: Vec<(i64, Lit)>, mut bound: i64) -> Self {
        // A weight on a literal is a constant less that weight on its negation.
        let mut flip = |(weight, lit): &mut (i64, Lit)| {
            bound -= *weight;
            (*weight, *lit) = (-*weight, !*lit);
        };
        terms.iter_mut().filter(|(_, lit)| !lit.is_positive()).for_each(&mut flip);
        terms.order_by_key(|&(_, lit)| lit);
        terms.dedup_by(|later, kept| {
            if later.1 == kept.1 {
                kept.0 += later.0;
            }
            later.1 == kept.1
        });
        terms.retain(|&(weight, _)| weight != 0);
        terms.iter_mut().filter(|(weight, _)| *weight < 0).for_each(&mut flip);
        terms.order_by_key(|&(weight, _)| Reverse(weight));
        Self { terms, bound }
    }

    /// How far over the bound it is when every literal is true.
    pub(super) fn excess(&self) -> i64 {
        self.terms.iter().map(|&(weight, _)| weight).sum::<i64>() - self.bound
    }

    /// A condition is one more term, just heavy enough that the sum cannot fail without it.
    fn only_if(mut self, condition: Lit) -> Self {
        let excess = self.excess();
        self.terms.push((excess, condition));
        Self::new(self.terms, self.bound + excess)
    }

    /// States the sum as facts, a clause or an at-most-one as far as it can, and returns what is left.
    pub(super) fn state_simple_parts(mut self, out: &mut impl Constraints) -> Option<Self> {
        if self.bound < 0 {
            out.add_clause(&[]);
            return None;
        }
        let too_heavy = self.terms.partition_point(|&(weight, _)| weight > self.bound);
        self.terms.drain(..too_heavy).for_each(|(_, lit)| out.add_clause(&[!lit]));
        let excess = self.excess();
        match self.terms[..] {
            _ if excess <= 0 => {}
            [.., (lightest, _)] if lightest >= excess => {
                out.add_clause(&self.terms.iter().map(|&(_, lit)| !lit).collect::<Vec<_>>());
            }
            [.., (second, _), (lightest, _)] if second + lightest > self.bound => {
                out.add_at_most_one(&self.terms.iter().map(|&(_, lit)| lit).collect::<Vec<_>>());
            }
            _ => return Some(self),
        }
        None
    }
}
