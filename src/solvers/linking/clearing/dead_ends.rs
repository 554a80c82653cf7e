//! This is a transposition table: it remembers the positions that are known to be lost, in bounded memory.
//!
//! Whole 128-bit keys are stored, so a false hit is not a practical possibility. The table doubles until it reaches
//! its bound, and then new keys replace old ones. Forgetting costs time but never changes an answer.

/// Four keys fill one cache line.
const WAYS: usize = 4;

/// The newest key is first. 0 marks a free place; it is the key of the start, which is never looked up.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket([u128; WAYS]);

pub(super) struct DeadEnds {
    /// Their number is a power of two.
    buckets: Vec<Bucket>,
    most_buckets: usize,
    inserted: usize,
}

impl DeadEnds {
    pub fn new(most_bytes: usize) -> Self {
        Self { buckets: vec![Bucket::default()], most_buckets: most_bytes / size_of::<Bucket>(), inserted: 0 }
    }

    pub fn contains(&self, key: u128) -> bool {
        key != 0 && self.buckets[self.index(key)].0.contains(&key)
    }

    pub fn insert(&mut self, key: u128) {
        self.inserted += 1;
        if self.inserted > self.buckets.len() && 2 * self.buckets.len() <= self.most_buckets {
            let larger = vec![Bucket::default(); 2 * self.buckets.len()];
            let old = std::mem::replace(&mut self.buckets, larger);
            old.iter().flat_map(|bucket| bucket.0.iter().rev()).filter(|&&key| key != 0).for_each(|&key| self.put(key));
        }
        self.put(key);
    }

    fn put(&mut self, key: u128) {
        let index = self.index(key);
        let keys = &mut self.buckets[index].0;
        keys.copy_within(..WAYS - 1, 1);
        keys[0] = key;
    }

    fn index(&self, key: u128) -> usize {
        key as usize & (self.buckets.len() - 1)
    }
}
