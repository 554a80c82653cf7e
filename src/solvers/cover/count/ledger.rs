//! The whole state of a count: its totals, and the units that are not finished.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::solvers::cover::unit::Sink;
use crate::solvers::cover::{Stats, Unit};

#[derive(Clone)]
pub(crate) struct Ledger {
    /// The number of solutions under each key. A plain count has only the key 0.
    pub totals: Vec<BigUint>,
    /// For the keys past the end of `totals`, of which there may be too many to list.
    pub sparse_totals: FxHashMap<u32, BigUint>,
    /// What searches have added to those, since adding them up takes long.
    sparse_solutions: u64,
    /// The units that no thread has begun. The next to be searched is at the end.
    pub(super) pending: Vec<Unit>,
    /// The unit that each thread is searching.
    pub(super) running: Vec<Option<Unit>>,
    /// How much of the running unit a sweep has passed.
    pub(super) swept: f64,
    pub(super) sweep_work: u64,
    pub(super) portfolio_work: u64,
    pub stats: Stats,
}

impl Ledger {
    pub fn new(mut units: Vec<Unit>, keys: usize) -> Self {
        units.reverse();
        Self {
            totals: vec![BigUint::ZERO; keys],
            sparse_totals: FxHashMap::default(),
            sparse_solutions: 0,
            pending: units,
            running: vec![None],
            swept: 0.0,
            sweep_work: 0,
            portfolio_work: 0,
            stats: Stats::default(),
        }
    }

    pub fn unfinished(&self) -> impl Iterator<Item = &Unit> {
        self.running.iter().flatten().chain(self.pending.iter().rev())
    }

    pub fn unfinished_share(&self) -> f64 {
        self.unfinished().map(|unit| unit.share).sum::<f64>() - self.swept
    }

    /// For a count that will not be resumed, whose units are not worth spelling out.
    pub fn forget_unfinished(&mut self) {
        self.pending.clear();
    }

    /// About how many solutions it has, under all keys.
    pub fn solutions(&self) -> u64 {
        u64::try_from(self.totals.iter().sum::<BigUint>()).unwrap_or(u64::MAX).saturating_add(self.sparse_solutions)
    }

    pub fn work(&self) -> u64 {
        self.stats.work + self.sweep_work + self.portfolio_work
    }

    /// Replaces all that it holds with the totals of the whole search, by key.
    pub(super) fn settle(&mut self, totals: Vec<(u32, u64)>) {
        self.pending.clear();
        self.totals.fill(BigUint::ZERO);
        self.sparse_totals.clear();
        for (key, total) in totals {
            match self.totals.get_mut(key as usize) {
                Some(dense) => *dense = total.into(),
                None => _ = self.sparse_totals.insert(key, total.into()),
            }
        }
    }

    pub(super) fn enter(&mut self, unit: &Unit, sink: Sink<'_>) {
        for (total, &found) in self.totals.iter_mut().zip(&sink.tally).filter(|(_, found)| **found > 0) {
            *total += u128::from(found) * u128::from(unit.weight);
        }
        for (&key, &found) in &sink.sparse_tally {
            *self.sparse_totals.entry(key).or_default() += u128::from(found) * u128::from(unit.weight);
            self.sparse_solutions = self.sparse_solutions.saturating_add(found.saturating_mul(unit.weight));
        }
        self.pending.extend(sink.remainder.into_iter().rev());
        self.stats.nodes += sink.nodes;
        self.stats.work += sink.work;
    }
}
