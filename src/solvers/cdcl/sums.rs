//! A weighted sum with an upper bound is propagated by counting (Chai and Kuehlmann, 2003). A bound on how many
//! literals are true is such a sum with weights of 1.
//!
//! Each sum keeps its *slack*: the bound, less the weights of its true literals. A literal that weighs more than the
//! slack must be false. In `3a + 2b + c <= 4`, a true `a` leaves a slack of 1, so `b` is false. The reason is found
//! only when analysis asks for it: enough of the literals that were true before.

use super::constraints::AtMost;
use super::lists::Lists;
use super::literal::Lit;
use super::trail::{Broken, Reason, Trail};
use super::tuning::cost;

#[derive(Clone)]
struct Sum {
    slack: i64,
    heaviest: i64,
    bound: i64,
    start: u32,
    end: u32,
    /// How many more reasons it may give before it is busy.
    reasons_left: u32,
}

#[derive(Clone, Default)]
pub(super) struct Sums {
    sums: Vec<Sum>,
    /// Each sum's terms, heaviest first.
    terms: Vec<(i64, Lit)>,
    /// For each literal, its weight in each of its sums.
    uses: Lists<(i64, u32)>,
    /// How much of the trail the slacks take into account.
    counted: usize,
    /// The sums that have given so many reasons that they are worth [spelling out](super::unary).
    pub busy: Vec<u32>,
}

impl Sums {
    /// Its literals are open, and none weighs more than the bound.
    pub fn add(&mut self, sum: AtMost) {
        let (reasons_left, AtMost { terms, bound }) = (sum.reasons_before_spelling(), sum);
        let (index, start) = (self.sums.len() as u32, self.terms.len() as u32);
        terms.iter().for_each(|&(weight, lit)| self.uses.push(lit, (weight, index)));
        self.terms.extend(&terms);
        self.sums.push(Sum {
            slack: bound,
            heaviest: terms[0].0,
            bound,
            start,
            end: self.terms.len() as u32,
            reasons_left,
        });
    }

    /// A sum as it was added, and whether its neighbour is the opposite bound that makes it exact. Neither will be
    /// busy again.
    pub fn retire(&mut self, index: u32) -> (AtMost, bool) {
        let sum = AtMost { terms: self.terms(index).to_vec(), bound: self.sums[index as usize].bound };
        let neighbours = [index.wrapping_sub(1), index + 1].into_iter().filter(|&it| (it as usize) < self.sums.len());
        let is_opposite = |&other: &u32| {
            let negated = self.terms(other).iter().map(|&(weight, lit)| (weight, !lit));
            self.sums[other as usize].bound == sum.excess() && negated.eq(sum.terms.iter().copied())
        };
        let opposite = neighbours.into_iter().find(is_opposite);
        if let Some(opposite) = opposite {
            self.sums[opposite as usize].reasons_left = 0;
            self.busy.retain(|&other| other != opposite);
        }
        (sum, opposite.is_some())
    }

    fn terms(&self, sum: u32) -> &[(i64, Lit)] {
        let Sum { start, end, .. } = self.sums[sum as usize];
        &self.terms[start as usize..end as usize]
    }

    /// Counts new literals until one of them implies something.
    pub fn propagate(&mut self, trail: &mut Trail, work: &mut u64) -> Result<(), Broken> {
        let known = trail.lits.len();
        while !self.sums.is_empty() && self.counted < known && trail.lits.len() == known {
            let uses = self.uses.get(trail.lits[self.counted]);
            self.counted += 1;
            *work += cost::SCAN + cost::SUM * uses.len() as u64;
            let mut result = Ok(());
            // Every slack is lowered even after a conflict, because backtracking raises them all.
            for &(weight, index) in uses {
                self.sums[index as usize].slack -= weight;
                let Sum { slack, heaviest, .. } = self.sums[index as usize];
                if slack < 0 {
                    result = Err(Broken::Sum(index));
                } else if slack < heaviest && result.is_ok() {
                    for &(_, lit) in self.terms(index).iter().take_while(|&&(weight, _)| weight > slack) {
                        *work += cost::SCAN;
                        if trail.is_open(lit.var()) {
                            trail.assign(!lit, Reason::Sum(index));
                        }
                    }
                }
            }
            result?;
        }
        Ok(())
    }

    /// Takes back all but the first `kept` literals of the trail.
    pub fn undo(&mut self, trail: &Trail, kept: usize) {
        while self.counted > kept {
            self.counted -= 1;
            for &(weight, index) in self.uses.get(trail.lits[self.counted]) {
                self.sums[index as usize].slack += weight;
            }
        }
    }

    /// Appends the negations of true literals that force `implied`, or without it, that exceed the bound.
    pub fn explain(&mut self, sum: u32, implied: Option<Lit>, trail: &Trail, out: &mut Vec<Lit>, work: &mut u64) {
        let reasons_left = &mut self.sums[sum as usize].reasons_left;
        self.busy.extend((*reasons_left == 1).then_some(sum));
        *reasons_left = reasons_left.saturating_sub(1);
        let terms = self.terms(sum);
        *work += 2 * cost::SCAN * terms.len() as u64;
        let before = implied.map_or(self.counted, |lit| trail.origin(lit).position as usize);
        let is_cause = |lit: Lit| trail.was_true_before(lit, before);
        let counts = |&&(_, lit): &&(i64, Lit)| is_cause(lit) || Some(!lit) == implied;
        let load: i64 = terms.iter().filter(counts).map(|&(weight, _)| weight).sum();
        let mut spare = load - self.sums[sum as usize].bound - 1;
        debug_assert!(spare >= 0);
        // Leaving out the lightest literals leaves out the most. Facts are free to keep.
        for &(weight, lit) in terms.iter().rev().filter(|&&(_, lit)| is_cause(lit) && trail.origin(lit).level > 0) {
            if weight <= spare { spare -= weight } else { out.push(!lit) }
        }
    }
}
