//! A layer is all the frontiers before one stage, each with its number of ways. This makes one layer from another.
//!
//! Only the table is compiled for each width of frontier, which keeps the program small.

use std::ops::Range;

use num_bigint::BigUint;

use super::Plan;
use super::tuning::{ARRIVAL_WORK, MOST_WORDS, MOVES_IN_A_BATCH};
use crate::solvers::table::{Entries, Table};

/// Its words are laid out as those of [`Entries`] are.
pub(super) struct Layer {
    pub stage: usize,
    pub words: Vec<u64>,
    /// The words of a frontier, of which the last few may be padding.
    pub width: usize,
    pub limbs: usize,
}

impl Layer {
    /// The empty frontier, reached in one way.
    pub fn start(plan: &Plan) -> Self {
        Self { stage: 0, words: [vec![0; plan.words], vec![1]].concat(), width: plan.words, limbs: 1 }
    }

    pub fn len(&self) -> usize {
        self.words.len() / (self.width + self.limbs)
    }

    pub fn bytes(&self) -> usize {
        8 * self.words.capacity()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> (&[u64], &[u64]) {
        self.words[index * (self.width + self.limbs)..][..self.width + self.limbs].split_at(self.width)
    }

    pub fn ways(&self, index: usize) -> BigUint {
        BigUint::new(self.get(index).1.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
    }

    /// The entries to expand together, from this one on.
    pub fn batch(&self, plan: &Plan, start: usize) -> Range<usize> {
        start..self.len().min(start + MOVES_IN_A_BATCH.div_ceil(plan.choices(self.stage)))
    }

    /// Fills `rows` with where a batch of entries leads, and returns the work. See [`source_of`].
    pub fn expand(&self, plan: &mut Plan, batch: Range<usize>, rows: &mut Vec<u64>) -> u64 {
        rows.clear();
        rows.resize(batch.len() * plan.stride(), 0);
        for (row, index) in rows.chunks_exact_mut(plan.stride()).zip(batch) {
            row.iter_mut().zip(self.get(index).0).for_each(|(own, &word)| *own = word);
            row[plan.words] = index as u64;
        }
        plan.expand(self.stage, rows) + (rows.len() / plan.stride()) as u64 * (ARRIVAL_WORK + 2 * self.limbs as u64)
    }
}

/// The entry that a row came from.
#[inline(always)]
pub(super) fn source_of(row: &[u64]) -> usize {
    row[row.len() - 1] as u32 as usize
}

/// The table in which the next layer gathers.
pub(super) trait Gathering: Send {
    /// Returns how many of the rows met an equal frontier.
    fn gather(&mut self, rows: &[u64], stride: usize, sources: &Layer) -> u64;

    /// Leaves it empty.
    fn take(&mut self, stage: usize) -> Layer;

    /// Makes room for about as many entries as `like` has, in the memory of a layer that is spent.
    fn prepare(&mut self, like: &Layer, spent: Vec<u64>);

    fn held(&self) -> usize;
}

pub(super) fn gathering(plan: &Plan) -> Box<dyn Gathering> {
    match plan.words {
        1 => Box::new(Table::<1>::default()),
        2 => Box::new(Table::<2>::default()),
        3 | 4 => Box::new(Table::<4>::default()),
        _ => Box::new(Table::<MOST_WORDS>::default()),
    }
}

impl<const WORDS: usize> Gathering for Table<WORDS> {
    fn gather(&mut self, rows: &[u64], stride: usize, sources: &Layer) -> u64 {
        let frontier = |row: &[u64]| std::array::from_fn(|word| if word + 1 < stride { row[word] } else { 0 });
        std::hint::black_box(rows.chunks_exact(stride).fold(0, |any, row| any | self.touch(&frontier(row))));
        let mut merged = 0;
        for row in rows.chunks_exact(stride) {
            merged += u64::from(self.add(&frontier(row), sources.get(source_of(row)).1));
        }
        merged
    }

    fn take(&mut self, stage: usize) -> Layer {
        let Entries { words, limbs } = std::mem::take(self).into_entries();
        Layer { stage, words, width: WORDS, limbs }
    }

    fn prepare(&mut self, like: &Layer, spent: Vec<u64>) {
        self.reserve_for(like.len(), like.limbs, spent);
    }

    fn held(&self) -> usize {
        self.bytes()
    }
}
