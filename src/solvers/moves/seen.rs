//! The positions that a search has reached, in layers by their distance.
//!
//! They lie in one flat table with linear probing, so that meeting one again costs a single cache miss.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::bits::Bits;
use super::tuning;

pub(super) struct Seen<S> {
    /// An empty set marks a free slot.
    slots: Vec<S>,
    depths: Vec<u32>,
    /// That of the position with no pieces, which no slot can hold.
    depth_of_empty: Option<u32>,
    /// In the order in which they were reached.
    pub order: Vec<S>,
    /// Where each layer starts in that order.
    layer_starts: Vec<usize>,
}

impl<S: Bits> Seen<S> {
    /// These make its layer 0.
    pub fn new(positions: impl IntoIterator<Item = S>) -> Self {
        let (slots, depths, order) = (Vec::new(), Vec::new(), Vec::new());
        let mut seen = Self { slots, depths, depth_of_empty: None, order, layer_starts: vec![0] };
        seen.add(&mut positions.into_iter().collect());
        seen
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// That of its last layer.
    pub fn depth(&self) -> u32 {
        self.layer_starts.len() as u32 - 1
    }

    pub fn layer(&self, depth: u32) -> Range<usize> {
        let end = self.layer_starts.get(depth as usize + 1).copied().unwrap_or(self.len());
        self.layer_starts[depth as usize]..end
    }

    pub fn last_layer(&self) -> Range<usize> {
        self.layer(self.depth())
    }

    pub fn open_layer(&mut self) {
        self.layer_starts.push(self.len());
    }

    /// What it would take with so many more positions.
    pub fn bytes_with(&self, more: usize) -> usize {
        let each = self.order.first().map_or(0, S::bytes);
        let in_slots = self.slots_for(self.len() + more) * (size_of::<S>() + size_of::<u32>());
        in_slots + (self.len() + more) * (2 * each - size_of::<S>().min(each)) + size_of_val(&self.layer_starts[..])
    }

    fn slots_for(&self, positions: usize) -> usize {
        if 4 * positions < 3 * self.slots.len() {
            return self.slots.len();
        }
        // A small table grows faster, since moving its positions is much of a short search.
        let slack = if self.slots.len() < tuning::LEAST_SLOTS_TO_PREFETCH { 3 } else { 1 };
        (slack * (4 * positions / 3 + 1)).max(64).next_power_of_two()
    }

    #[inline(always)]
    fn home(&self, position: &S) -> usize {
        (position.mixed() >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    /// The slot that has a position or, as the error, the free one where it belongs.
    #[inline(always)]
    fn find(&self, position: &S) -> Result<usize, usize> {
        let mut slot = self.home(position);
        loop {
            match &self.slots[slot] {
                known if known == position => return Ok(slot),
                known if known.is_empty() => return Err(slot),
                _ => slot = (slot + 1) & (self.slots.len() - 1),
            }
        }
    }

    #[inline(always)]
    pub fn contains(&self, position: &S) -> bool {
        if position.is_empty() { self.depth_of_empty.is_some() } else { self.find(position).is_ok() }
    }

    pub fn depth_of(&self, position: &S) -> Option<u32> {
        if position.is_empty() { self.depth_of_empty } else { self.find(position).ok().map(|slot| self.depths[slot]) }
    }

    /// Reads the slots of these positions in a loop with no branch, so that their cache misses overlap.
    pub fn prefetch(&self, positions: &[S]) {
        if self.slots.len() >= tuning::LEAST_SLOTS_TO_PREFETCH {
            let is_free = |position: &S| usize::from(self.slots[self.home(position)].is_empty());
            std::hint::black_box(positions.iter().map(is_free).sum::<usize>());
        }
    }

    /// Adds those that are new to the last layer, and leaves the list empty.
    pub fn add(&mut self, positions: &mut Vec<S>) {
        let slots = self.slots_for(self.len() + positions.len());
        if slots > self.slots.len() {
            self.rebuild(slots);
        }
        self.prefetch(positions);
        let depth = self.depth();
        for position in positions.drain(..) {
            if self.insert(&position, depth) {
                self.order.push(position);
            }
        }
    }

    #[inline(always)]
    fn insert(&mut self, position: &S, depth: u32) -> bool {
        if position.is_empty() {
            let is_new = self.depth_of_empty.is_none();
            self.depth_of_empty.get_or_insert(depth);
            return is_new;
        }
        let Err(slot) = self.find(position) else { return false };
        (self.slots[slot], self.depths[slot]) = (position.clone(), depth);
        true
    }

    /// The old table goes first, so that the two are never in memory together.
    fn rebuild(&mut self, slots: usize) {
        (self.slots, self.depths) = (Vec::new(), Vec::new());
        (self.slots, self.depths) = (vec![S::default(); slots], vec![0; slots]);
        let order = std::mem::take(&mut self.order);
        for depth in 0..self.layer_starts.len() {
            let end = self.layer_starts.get(depth + 1).copied().unwrap_or(order.len());
            for batch in order[self.layer_starts[depth]..end].chunks(tuning::BATCH) {
                self.prefetch(batch);
                batch.iter().for_each(|position| _ = self.insert(position, depth as u32));
            }
        }
        self.order = order;
    }
}

/// What a small search has reached, in order. It is nearly always a handful, so it is hashed only once it is more.
#[derive(Default)]
pub(super) struct Reached<T> {
    pub list: Vec<T>,
    hashed: FxHashSet<T>,
}

impl<T: Clone + Eq + Hash> Reached<T> {
    #[inline(always)]
    pub fn clear(&mut self) {
        if self.list.len() > tuning::FEW_POSITIONS {
            self.hashed.clear();
        }
        self.list.clear();
    }

    /// Says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, item: T) -> bool {
        let is_new =
            if self.list.len() < tuning::FEW_POSITIONS { !self.list.contains(&item) } else { self.hash(&item) };
        if is_new {
            self.list.push(item);
        }
        is_new
    }

    #[cold]
    fn hash(&mut self, item: &T) -> bool {
        if self.list.len() == tuning::FEW_POSITIONS {
            self.hashed.clear();
            self.hashed.extend(self.list.iter().cloned());
        }
        self.hashed.insert(item.clone())
    }
}
