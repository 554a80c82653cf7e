//! This propagator puts an upper bound on a sum of whole numbers, by reasoning on the least value of each.
//!
//! A number is a *ladder* of literals, whose rungs say "at least 1", "at least 2" and so on (the order encoding). In
//! `x + y <= 7`, once `x` is at least 5, the rung "`y` is at least 3" must be false. A plain weighted sum of the same
//! literals would miss that, because it would not know that a high rung brings all the lower ones with it.

use std::cmp::Reverse;
use std::ops::Range;

use crate::base::sorting::OrderByKey;
use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Conflict, Context, Lit, Past, Propagator, Solver};

/// A number from 0, as rising amounts, each with the literal "it is at least this".
/// Clauses must make each literal imply the one before.
pub(crate) type Ladder = Vec<(i64, Lit)>;

#[derive(Clone)]
struct Rung {
    amount: i64,
    /// How far it is above the rung before.
    rise: i64,
    lit: Lit,
    ladder: u32,
}

#[derive(Clone)]
pub(crate) struct Linear {
    rungs: Vec<Rung>,
    /// Each ladder's rungs. The tallest comes first.
    ladders: Vec<Range<usize>>,
    /// For each ladder, how many of its rungs are true.
    climbed: Vec<usize>,
    bound: i64,
    slack: i64,
    tallest: i64,
}

impl Linear {
    /// If the guard is true, the numbers add up to at most `bound`.
    pub fn add(solver: &mut Solver, guard: Lit, mut ladders: Vec<Ladder>, mut bound: i64) {
        ladders.retain(|ladder| !ladder.is_empty());
        let top = |ladder: &Ladder| ladder[ladder.len() - 1].0;
        let excess = ladders.iter().map(top).sum::<i64>() - bound;
        if excess <= 0 {
            return;
        }
        if !solver.is_fact(guard) {
            // The guard is one more number, just large enough that the sum cannot fail without it.
            ladders.push(vec![(excess, guard)]);
            bound += excess;
        }
        ladders.order_by_key(|ladder| Reverse(top(ladder)));
        let (mut rungs, mut ranges) = (Vec::new(), Vec::new());
        for (ladder, index) in ladders.iter().zip(0..) {
            ranges.push(rungs.len()..rungs.len() + ladder.len());
            let mut below = 0;
            for &(amount, lit) in ladder {
                rungs.push(Rung { amount, rise: amount - below, lit, ladder: index });
                below = amount;
            }
        }
        let watched: Vec<Lit> = rungs.iter().map(|rung| rung.lit).collect();
        let (climbed, tallest) = (vec![0; ranges.len()], ladders.first().map_or(0, top));
        solver.add_propagator(Self { rungs, ladders: ranges, climbed, bound, slack: bound, tallest }, &watched);
    }

    /// True rungs, as low as they can be, that weigh more than `room` without the ladder `skipped`.
    fn overload(&self, room: i64, skipped: Option<u32>, is_true: impl Fn(Lit) -> bool, because: &mut Vec<Lit>) {
        let others = self.ladders.iter().zip(0..).filter(|&(_, index)| Some(index) != skipped);
        let true_rungs = others.filter_map(|(range, _)| {
            let rungs = &self.rungs[range.clone()];
            Some(&rungs[..=rungs.iter().rposition(|rung| is_true(rung.lit))?])
        });
        let true_rungs: Vec<&[Rung]> = true_rungs.collect();
        let mut spare = true_rungs.iter().map(|rungs| rungs[rungs.len() - 1].amount).sum::<i64>() - room - 1;
        debug_assert!(spare >= 0);
        for rungs in true_rungs.into_iter().rev() {
            let reached = rungs[rungs.len() - 1].amount;
            if reached <= spare {
                spare -= reached;
            } else if let Some(rung) = rungs.iter().find(|rung| reached - rung.amount <= spare && is_true(rung.lit)) {
                spare -= reached - rung.amount;
                because.push(rung.lit);
            }
        }
    }
}

impl Propagator for Linear {
    fn notice(&mut self, watch: usize) -> bool {
        self.slack -= self.rungs[watch].rise;
        self.climbed[self.rungs[watch].ladder as usize] += 1;
        self.slack < self.tallest
    }

    fn undo(&mut self, watch: usize) {
        self.slack += self.rungs[watch].rise;
        self.climbed[self.rungs[watch].ladder as usize] -= 1;
    }

    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        if self.slack < 0 {
            let mut because = Vec::new();
            self.overload(self.bound, None, |lit| context.is_true(lit), &mut because);
            return Err(context.conflict(because));
        }
        for (range, &climbed) in self.ladders.iter().zip(&self.climbed) {
            let rungs = &self.rungs[range.clone()];
            if rungs[rungs.len() - 1].amount <= self.slack {
                break;
            }
            context.spend(cost::SUM);
            let most = self.slack + rungs[..climbed].last().map_or(0, |rung| rung.amount);
            let too_high = rungs.partition_point(|rung| rung.amount <= most);
            if let Some(rung) = rungs.get(too_high) {
                context.imply(!rung.lit, (range.start + too_high) as u32)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, _lit: Lit, note: u32, past: &mut Past<'_>, because: &mut Vec<Lit>) {
        past.spend(2 * cost::SCAN * self.rungs.len() as u64);
        let rung = &self.rungs[note as usize];
        self.overload(self.bound - rung.amount, Some(rung.ladder), |lit| past.is_true(lit), because);
    }
}
