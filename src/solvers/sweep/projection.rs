//! The machine for the constraints that read hidden variables, whose values must not tell solutions apart.
//!
//! Its state stands for the set of all frontiers that those constraints could have by now, over all values of the
//! hidden variables. This is the subset construction, done only for the sets that the sweep meets.

use std::ops::Range;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Plan;
use super::machine::{Machine, Outlook, State};
use super::tuning::{ARRIVAL_WORK, MOST_HIDDEN_STATES};

pub(super) struct Projection {
    inner: Plan,
    /// For each turn, the inner step of its variable, and all the inner steps that go with it.
    turns: Vec<(usize, Range<usize>)>,
    /// Each is sorted rows of the inner plan.
    sets: IndexSet<Vec<u64>, FxBuildHasher>,
    /// By turn, value and state.
    known: FxHashMap<[u32; 3], Option<u32>>,
    bytes: usize,
    unreported_work: u64,
}

impl Projection {
    /// `shown` are the steps of the variables that are not hidden. There is at least one.
    pub fn new(inner: Plan, shown: &[usize]) -> Self {
        let cuts = [0].into_iter().chain(shown[1..].iter().copied()).chain([inner.steps.len()]);
        let turns = shown.iter().copied().zip(cuts.tuple_windows().map(|(start, end)| start..end)).collect();
        let sets = IndexSet::from_iter([vec![0; inner.stride()]]);
        Self { inner, turns, sets, known: FxHashMap::default(), bytes: 0, unreported_work: 0 }
    }

    fn next_set(&mut self, turn: usize, value: usize, set: usize) -> Option<u32> {
        let ((shown, steps), stride) = (self.turns[turn].clone(), self.inner.stride());
        let mut rows = self.sets[set].clone();
        for step in steps {
            self.unreported_work += self.inner.take_step(step, (step == shown).then_some(value), &mut rows);
            self.unreported_work += 4 * ARRIVAL_WORK * (1 + rows.len() / stride) as u64;
            rows.chunks_mut(stride).for_each(|row| row[stride - 1] = 0);
            rows = rows.chunks(stride).sorted_unstable().dedup().flatten().copied().collect();
            if rows.len() > MOST_HIDDEN_STATES * stride {
                // The sweep gives up when it sees this, and never trusts the rows that were lost.
                self.bytes = usize::MAX;
                return None;
            }
        }
        if rows.is_empty() {
            return None;
        }
        const BYTES_OF_AN_ENTRY: usize = 96;
        let bytes = 8 * rows.capacity() + BYTES_OF_AN_ENTRY;
        let (set, is_new) = self.sets.insert_full(rows);
        self.bytes = self.bytes.saturating_add(if is_new { bytes } else { 0 });
        Some(set as u32)
    }
}

impl Machine for Projection {
    fn widths(&self) -> Vec<u32> {
        vec![u32::BITS]
    }

    fn read(&mut self, turn: usize, value: usize, state: &mut State<'_>) -> bool {
        let question = [turn as u32, value as u32, state.get(0) as u32];
        let next = match self.known.get(&question) {
            Some(&next) => next,
            None if self.bytes == usize::MAX => None,
            None => {
                let next = self.next_set(turn, value, state.get(0) as usize);
                self.known.insert(question, next);
                next
            }
        };
        next.inspect(|&next| state.set(0, next.into())).is_some()
    }

    fn outlook(&self, turn: usize) -> Outlook {
        Outlook { states: self.inner.steps[self.turns[turn].1.end - 1].likely_states, passing: 1.0 }
    }

    fn work(&mut self, reads: u64) -> u64 {
        ARRIVAL_WORK * reads + std::mem::take(&mut self.unreported_work)
    }

    fn bytes(&self) -> usize {
        self.bytes.saturating_add(2 * self.known.capacity() * size_of::<([u32; 3], Option<u32>)>())
    }
}
