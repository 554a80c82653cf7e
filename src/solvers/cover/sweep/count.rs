//! This counts by carrying a table through the steps of a sweep, which gives the number of ways to reach each frontier.
//!
//! The sum over all tables of ways times completions never changes. So when the tables outgrow their memory, half
//! the entries can be set aside and swept later: that loses some merging, and nothing else.

use std::collections::VecDeque;
use std::ops::Range;

use num_bigint::BigUint;

use super::lookahead::Lookahead;
use super::plan::{Frontier, MOST_WORDS, Plan};
use crate::solvers::cover::count::Interruption;
use crate::solvers::cover::tuning;
use crate::solvers::table::{Entries, Table};

/// What to do when the tables outgrow their memory.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::solvers::cover) enum Overflow {
    Divide,
    GiveUp,
}

pub(in crate::solvers::cover) struct Pulse {
    pub work: u64,
    pub fraction: f64,
}

/// Called about every millisecond. False or an error ends the sweep.
pub(super) type Listener<'a> = dyn FnMut(Pulse) -> Result<bool, Interruption> + 'a;

/// The frontiers that are arriving at one step.
#[derive(Default)]
pub(super) struct Station<const WORDS: usize> {
    pub table: Table<WORDS>,
    pub lookahead: Option<Lookahead<WORDS>>,
}

/// Frontiers at one step that will get no more company.
struct Closed<const WORDS: usize> {
    step: usize,
    entries: Entries<WORDS>,
}

impl Plan {
    /// The count and the number of frontiers, or `None` if the sweep gave up or was told to.
    pub fn count(
        &self,
        memory: usize,
        overflow: Overflow,
        listener: &mut Listener<'_>,
    ) -> Result<Option<(BigUint, u64)>, Interruption> {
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
    /// A table that grows briefly holds both sizes, so this is well under the bound.
    room: usize,
    /// For the steps after the current one.
    ahead: VecDeque<Station<WORDS>>,
    set_aside: Vec<Closed<WORDS>>,
    /// Each is an index into `ahead`, a frontier, and the entry that it came from.
    arriving: Vec<(usize, Frontier<WORDS>, usize)>,
    visited: u64,
    arrivals: u64,
    merged: u64,
    looked_at: u64,
    seen_dead: u64,
    work: u64,
}

impl<'a, const WORDS: usize> Sweep<'a, WORDS> {
    fn new(plan: &'a Plan, memory: usize) -> Self {
        let (ahead, set_aside, arriving) =
            (VecDeque::new(), vec![Closed { step: 0, entries: Entries::start() }], Vec::new());
        Self {
            plan,
            room: memory / 3,
            ahead,
            set_aside,
            arriving,
            visited: 0,
            arrivals: 0,
            merged: 0,
            looked_at: 0,
            seen_dead: 0,
            work: 0,
        }
    }

    fn run(mut self, overflow: Overflow, listener: &mut Listener<'_>) -> Result<Option<(BigUint, u64)>, Interruption> {
        let (mut total, mut next_pulse) = (BigUint::ZERO, 0);
        while let Some(mut current) = self.set_aside.pop() {
            while current.step < self.plan.steps.len() {
                let mut done = 0;
                while done < current.entries.len() {
                    let batch = done..current.entries.len().min(done + tuning::SWEEP_BATCH);
                    done = batch.end;
                    self.expand(&current, batch);
                    if self.work < next_pulse {
                        continue;
                    }
                    next_pulse = self.work + tuning::BETWEEN_PULSES.min(self.room as u64 / 16);
                    let pulse = Pulse { work: self.work, fraction: current.step as f64 / self.plan.steps.len() as f64 };
                    let rarely_merges = self.arrivals > tuning::TRIAL_ARRIVALS
                        && self.merged * tuning::WORST_MERGE_RATE < self.arrivals;
                    if !listener(pulse)? || rarely_merges || overflow == Overflow::GiveUp && self.is_full() {
                        return Ok(None);
                    }
                    if self.is_full() {
                        self.divide(&mut current, done);
                    }
                }
                let Some(next) = self.ahead.pop_front() else { break };
                let spent = std::mem::replace(&mut current.entries, next.table.into_entries());
                current.step += 1;
                // The next table will be about as large as this one, and growing to that by stages is slow.
                if let Some(station) = self.ahead.front_mut() {
                    station.table.reserve(&current.entries, spent);
                }
            }
            if current.step == self.plan.steps.len() && current.entries.len() > 0 {
                total += BigUint::from_bytes_le(
                    &current.entries.get(0).1.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>(),
                );
            }
        }
        Ok(Some((total, self.visited)))
    }

    fn expand(&mut self, current: &Closed<WORDS>, batch: Range<usize>) {
        let plan = self.plan;
        let is_paying =
            self.looked_at < tuning::TRIAL_LOOKS || self.seen_dead * tuning::WORST_DEATH_RATE > self.looked_at;
        let looks_ahead = is_paying && current.entries.len() >= tuning::FEWEST_WORTH_A_LOOKAHEAD;
        self.visited += batch.len() as u64;
        self.work += tuning::VISIT_WORK * batch.len() as u64;
        self.arriving.clear();
        for source in batch {
            let (frontier, _) = current.entries.get(source);
            plan.each_move(current.step, &frontier, |_, step, after| {
                self.arriving.push((step - current.step - 1, after, source));
            });
        }
        let furthest = self.arriving.iter().map(|(station, ..)| station + 1).max().unwrap_or(0);
        self.ahead.resize_with(furthest.max(self.ahead.len()), Station::default);
        if looks_ahead {
            let before = self.arriving.len() as u64;
            self.arriving.retain(|(station, frontier, _)| {
                !self.ahead[*station]
                    .lookahead
                    .get_or_insert_with(|| Lookahead::new(plan, current.step + 1 + station))
                    .is_dead(frontier)
            });
            self.looked_at += before;
            self.seen_dead += before - self.arriving.len() as u64;
            self.work += tuning::VISIT_WORK * before;
        }
        std::hint::black_box(
            self.arriving
                .iter()
                .fold(0, |any, (station, frontier, _)| any | self.ahead[*station].table.touch(frontier)),
        );
        for (station, frontier, source) in &self.arriving {
            self.merged += u64::from(self.ahead[*station].table.add(frontier, current.entries.get(*source).1));
        }
        self.arrivals += self.arriving.len() as u64;
        self.work += self.arriving.len() as u64 * (tuning::VISIT_WORK + 2 * current.entries.limbs() as u64);
    }

    /// What is set aside takes room too, but never so much that the rest cannot move.
    fn is_full(&self) -> bool {
        let set_aside: usize = self.set_aside.iter().map(|closed| closed.entries.bytes()).sum();
        self.ahead.iter().map(|station| station.table.bytes()).sum::<usize>()
            > self.room.saturating_sub(set_aside / 2).max(self.room / 4096)
    }

    /// Sets aside what is left of the current step, and half of every table ahead.
    fn divide(&mut self, current: &mut Closed<WORDS>, done: usize) {
        self.set_aside.push(Closed { step: current.step, entries: current.entries.split_off(done) });
        for (station, step) in self.ahead.iter_mut().zip(current.step + 1..) {
            let mut kept = std::mem::take(&mut station.table).into_entries();
            self.set_aside.push(Closed { step, entries: kept.split_off(kept.len().div_ceil(2)) });
            station.table.extend(&kept);
        }
        self.set_aside.retain(|closed| closed.entries.len() > 0);
    }
}
