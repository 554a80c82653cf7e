//! A sum can be spelt out as clauses, in a tree of partial sums in unary (the totalizer of Bailleux and Boufkhad,
//! 2003). Each node has a literal for "my terms weigh at least 1", another for "at least 2", and so on.
//!
//! This costs more to propagate than the native sum. In return the solver can learn about partial sums: one clause then
//! covers every way of reaching that weight, where native reasons name each way separately. So a search that is told to
//! spells out just the sums that its conflicts keep meeting (lazy decomposition: Abío and Stuckey, 2012).

use std::ops::RangeInclusive;

use super::constraints::{AtMost, Constraints};
use super::literal::Lit;
use super::solver::Solver;
use super::tuning::{LARGEST_UNARY_SUM, REASONS_OF_A_BUSY_SUM, SHORTEST_BUSY_SUM};

/// For some terms, literals that say "they weigh at least this much". Lesser weights than these cannot grow past the
/// bound, and greater ones are impossible.
struct Partial {
    weights: RangeInclusive<i64>,
    lits: Vec<Lit>,
}

impl Partial {
    fn at_least(&self, weight: i64) -> Option<Lit> {
        self.weights.contains(&weight).then(|| self.lits[(weight - self.weights.start()) as usize])
    }

    fn most(&self) -> i64 {
        *self.weights.end()
    }
}

impl AtMost {
    /// The number of clauses in unary is at most a few times this.
    pub(super) fn unary_size(&self) -> i64 {
        (self.bound + self.excess()).saturating_mul(self.bound.min(self.excess()))
    }

    /// How many reasons the native sum gives before it is worth spelling out; 0 if it never is.
    pub(super) fn reasons_before_spelling(&self) -> u32 {
        let is_suitable = self.terms.len() >= SHORTEST_BUSY_SUM && self.unary_size() <= LARGEST_UNARY_SUM;
        if is_suitable { REASONS_OF_A_BUSY_SUM } else { 0 }
    }

    /// No weight may be above the bound. Each new variable is fixed by the terms, so the number of models is kept.
    pub(super) fn state_in_unary(&self, out: &mut impl Constraints) {
        self.partial_sum(&self.terms, self.excess(), false, out);
    }

    /// If the sum `is_exact`, it must also reach its bound.
    fn partial_sum(&self, terms: &[(i64, Lit)], excess: i64, is_exact: bool, out: &mut impl Constraints) -> Partial {
        let total: i64 = terms.iter().map(|&(weight, _)| weight).sum();
        let weights = (total + 1 - excess).max(1)..=total.min(self.bound);
        if let [(_, lit)] = *terms {
            return Partial { lits: weights.clone().map(|_| lit).collect(), weights };
        }
        let (left, right) = terms.split_at(terms.len() / 2);
        let [left, right] = [left, right].map(|side| self.partial_sum(side, excess, is_exact, out));
        let sum = Partial { lits: weights.clone().map(|_| out.new_lit()).collect(), weights };

        let mut add = |lits: [Option<Lit>; 3]| out.add_clause(&lits.into_iter().flatten().collect::<Vec<_>>());
        let not = |lit: Option<Lit>| lit.map(|lit| !lit);
        for weight in *sum.weights.start()..=total.min(self.bound + 1) {
            let reached = sum.at_least(weight);
            // It is reached if both sides reach their shares of it.
            for share in (weight - right.most()).max(0)..=left.most().min(weight) {
                add([not(left.at_least(share)), not(right.at_least(weight - share)), reached]);
            }
            // If it is reached, then of any two shares that fall one short, a side exceeds its own.
            for share in
                ((weight - 1 - right.most()).max(0)..=left.most().min(weight - 1)).filter(|_| reached.is_some())
            {
                add([not(reached), left.at_least(share + 1), right.at_least(weight - share)]);
            }
        }
        // With less than this, all the other terms together could not make up the bound.
        let needed = total - excess;
        for share in (*left.weights.start() - 1..=needed - *right.weights.start()).filter(|_| is_exact) {
            add([None, left.at_least(share + 1), right.at_least(needed - share)]);
        }
        sum
    }
}

impl Solver {
    /// Gives partial sums to the sums that conflicts keep meeting. If there are any, the present assignment is dropped.
    pub fn spell_out_busy_sums(&mut self) {
        while let Some(index) = self.sums.busy.pop() {
            let (sum, is_exact) = self.sums.retire(index);
            sum.partial_sum(&sum.terms, sum.excess(), is_exact, self);
        }
    }
}
