//! Counts by carrying a table from frontier to number of ways through the steps.
//!
//! The sum over all tables of ways times completions never changes. So when the tables outgrow their memory, half
//! the entries can be set aside and swept later: that loses some merging, and nothing else.

use std::collections::VecDeque;

use indexmap::IndexSet;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::plan::{Frontier, MOST_WORDS, Plan};
use crate::Error;

const ARRIVAL_WORK: u64 = 30;
const BETWEEN_PULSES: u64 = 1 << 15;
/// After this many arrivals, a sweep in which fewer than one in `WORST_MERGE_RATE` merged gives up.
const TRIAL_ARRIVALS: u64 = 1 << 20;
const WORST_MERGE_RATE: u64 = 25;

/// What to do when the tables outgrow their memory.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::cover) enum Overflow {
    Divide,
    GiveUp,
}

pub(in crate::cover) struct Pulse {
    pub work: u64,
    pub fraction: f64,
}

/// Called about every millisecond. False or an error ends the sweep.
type Listener<'a> = dyn FnMut(Pulse) -> Result<bool, Error> + 'a;

/// The frontiers that are waiting at one step. Each has `limbs` words of `ways`, the least significant first.
#[derive(Default)]
struct Table<const WORDS: usize> {
    frontiers: IndexSet<Frontier<WORDS>, FxBuildHasher>,
    ways: Vec<u64>,
    limbs: usize,
}

impl<const WORDS: usize> Table<WORDS> {
    /// Returns whether the frontier was there already.
    #[inline(always)]
    fn add(&mut self, frontier: Frontier<WORDS>, ways: &[u64]) -> bool {
        if ways.len() > self.limbs {
            self.widen(ways.len());
        }
        let (index, is_new) = self.frontiers.insert_full(frontier);
        if is_new {
            self.ways.extend(ways.iter().copied().chain(std::iter::repeat(0)).take(self.limbs));
            return false;
        }
        let mut carry = 0;
        for (at, limb) in self.ways[index * self.limbs..][..self.limbs].iter_mut().enumerate() {
            let sum = u128::from(*limb) + u128::from(ways.get(at).copied().unwrap_or(0)) + carry;
            (*limb, carry) = (sum as u64, sum >> 64);
        }
        if carry > 0 {
            self.widen(self.limbs + 1);
            self.ways[(index + 1) * self.limbs - 1] = 1;
        }
        true
    }

    #[cold]
    fn widen(&mut self, limbs: usize) {
        let padded = |ways: &[u64]| ways.iter().copied().chain(std::iter::repeat(0)).take(limbs).collect::<Vec<_>>();
        self.ways = self.ways.chunks(self.limbs.max(1)).flat_map(padded).collect();
        self.limbs = limbs;
    }

    fn bytes(&self) -> usize {
        self.frontiers.capacity() * (8 * WORDS + 8 + 11) + 8 * self.ways.capacity()
    }
}

/// Frontiers that are waiting at one step and will get no more company.
struct Closed<const WORDS: usize> {
    step: usize,
    frontiers: Vec<Frontier<WORDS>>,
    ways: Vec<u64>,
    limbs: usize,
}

impl<const WORDS: usize> Closed<WORDS> {
    fn new(step: usize, table: Table<WORDS>) -> Self {
        let mut closed =
            Self { step, frontiers: table.frontiers.into_iter().collect(), ways: table.ways, limbs: table.limbs };
        closed.frontiers.shrink_to_fit();
        closed
    }

    fn bytes(&self) -> usize {
        8 * (WORDS * self.frontiers.capacity() + self.ways.capacity())
    }

    fn split_off(&mut self, at: usize) -> Self {
        let rest =
            Self { frontiers: self.frontiers.split_off(at), ways: self.ways.split_off(at * self.limbs), ..*self };
        self.frontiers.shrink_to_fit();
        self.ways.shrink_to_fit();
        rest
    }
}

impl Plan {
    /// The count and the number of frontiers, or `None` if the sweep gave up or was told to.
    pub fn count(
        &self,
        memory: usize,
        overflow: Overflow,
        listener: &mut Listener<'_>,
    ) -> Result<Option<(BigUint, u64)>, Error> {
        match self.words {
            _ if self.is_impossible => Ok(Some((BigUint::ZERO, 0))),
            1 => Sweep::<1>::new(self, memory).run(overflow, listener),
            2 => Sweep::<2>::new(self, memory).run(overflow, listener),
            _ => Sweep::<MOST_WORDS>::new(self, memory).run(overflow, listener),
        }
    }
}

struct Sweep<'a, const WORDS: usize> {
    plan: &'a Plan,
    /// A table that doubles briefly holds both sizes, so this is well under the bound.
    room: usize,
    /// For the steps after the current one.
    ahead: VecDeque<Table<WORDS>>,
    set_aside: Vec<Closed<WORDS>>,
    arrivals: u64,
    merged: u64,
    visited: u64,
}

impl<'a, const WORDS: usize> Sweep<'a, WORDS> {
    fn new(plan: &'a Plan, memory: usize) -> Self {
        let start = Closed { step: 0, frontiers: vec![[0; WORDS]], ways: vec![1], limbs: 1 };
        Self {
            plan,
            room: memory / 5 * 3,
            ahead: VecDeque::new(),
            set_aside: vec![start],
            arrivals: 0,
            merged: 0,
            visited: 0,
        }
    }

    fn run(mut self, overflow: Overflow, listener: &mut Listener<'_>) -> Result<Option<(BigUint, u64)>, Error> {
        let mut total = BigUint::ZERO;
        let (mut limb_work, mut next_pulse) = (0, 0);
        while let Some(mut current) = self.set_aside.pop() {
            while current.step < self.plan.steps.len() {
                let mut index = 0;
                while index < current.frontiers.len() {
                    self.expand(
                        current.step,
                        current.frontiers[index],
                        &current.ways[index * current.limbs..][..current.limbs],
                    );
                    (index, limb_work) = (index + 1, limb_work + current.limbs as u64);
                    if self.visited + self.arrivals < next_pulse {
                        continue;
                    }
                    next_pulse = self.visited
                        + self.arrivals
                        + BETWEEN_PULSES.min(self.room as u64 / 1024) / current.limbs as u64;
                    let work = ARRIVAL_WORK * (self.arrivals + self.visited) + limb_work;
                    let pulse = Pulse { work, fraction: current.step as f64 / self.plan.steps.len() as f64 };
                    if !listener(pulse)?
                        || self.arrivals > TRIAL_ARRIVALS && self.merged * WORST_MERGE_RATE < self.arrivals
                    {
                        return Ok(None);
                    }
                    if self.is_full() {
                        if overflow == Overflow::GiveUp {
                            return Ok(None);
                        }
                        self.divide(&mut current, index);
                    }
                }
                let Some(next) = self.ahead.pop_front() else { break };
                current = Closed::new(current.step + 1, next);
            }
            if current.step == self.plan.steps.len() {
                total += BigUint::from_bytes_le(
                    &current.ways.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>(),
                );
            }
        }
        Ok(Some((total, self.visited)))
    }

    #[inline(always)]
    fn expand(&mut self, index: usize, frontier: Frontier<WORDS>, ways: &[u64]) {
        let plan = self.plan;
        let step = &plan.steps[index];
        self.visited += 1;
        let taken = step.options.clone().filter_map(|option| plan.apply(step, option, &frontier));
        taken.chain(step.may_stay_open.then_some(frontier)).filter_map(|after| plan.close(index, after)).for_each(
            |(next, after)| {
                if self.ahead.len() < next - index {
                    self.ahead.resize_with(next - index, Table::default);
                }
                self.arrivals += 1;
                self.merged += u64::from(self.ahead[next - index - 1].add(after, ways));
            },
        );
    }

    /// What is set aside takes room too, but never so much that the rest cannot move.
    fn is_full(&self) -> bool {
        let set_aside: usize = self.set_aside.iter().map(Closed::bytes).sum();
        self.ahead.iter().map(Table::bytes).sum::<usize>()
            > (self.room.saturating_sub(set_aside) / 2).max(self.room / 4096)
    }

    /// Sets aside what is left of the current step, and half of every table ahead.
    fn divide(&mut self, current: &mut Closed<WORDS>, done: usize) {
        self.set_aside.push(current.split_off(done));
        for (table, step) in self.ahead.iter_mut().zip(current.step + 1..) {
            let mut kept = Closed::new(step, std::mem::take(table));
            self.set_aside.push(kept.split_off(kept.frontiers.len().div_ceil(2)));
            *table = Table { frontiers: kept.frontiers.into_iter().collect(), ways: kept.ways, limbs: kept.limbs };
        }
        self.set_aside.retain(|closed| !closed.frontiers.is_empty());
    }
}
