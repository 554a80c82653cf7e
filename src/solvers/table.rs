//! A table maps frontiers to exact numbers of ways, which grow a word at a time as they need to.
//!
//! Key and number lie side by side in one flat array with linear probing, so an arrival costs one cache miss. A
//! general map of big integers costs three and an allocation, and this is nearly all that a sweep does.

pub(super) type Frontier<const WORDS: usize> = [u64; WORDS];

/// Entries one after another: a frontier, then `limbs` words of its ways, the least significant first.
#[derive(Default)]
pub(super) struct Entries<const WORDS: usize> {
    pub words: Vec<u64>,
    pub limbs: usize,
}

impl<const WORDS: usize> Entries<WORDS> {
    /// The empty frontier, reached in one way.
    pub fn start() -> Self {
        Self { words: [&[0; WORDS][..], &[1]].concat(), limbs: 1 }
    }

    pub fn limbs(&self) -> usize {
        self.limbs
    }

    pub fn len(&self) -> usize {
        self.words.len() / (WORDS + self.limbs)
    }

    pub fn bytes(&self) -> usize {
        8 * self.words.capacity()
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> (Frontier<WORDS>, &[u64]) {
        let (frontier, ways) = self.words[index * (WORDS + self.limbs)..][..WORDS + self.limbs].split_at(WORDS);
        (std::array::from_fn(|word| frontier[word]), ways)
    }

    pub fn split_off(&mut self, index: usize) -> Self {
        let rest = Self { words: self.words.split_off(index * (WORDS + self.limbs)), limbs: self.limbs };
        self.words.shrink_to_fit();
        rest
    }
}

/// A slot whose ways are 0 is free.
#[derive(Default)]
pub(super) struct Table<const WORDS: usize> {
    slots: Entries<WORDS>,
    capacity: usize,
    len: usize,
}

#[inline(always)]
fn is_zero(ways: &[u64]) -> bool {
    ways[0] == 0 && ways.iter().fold(0, |any, limb| any | limb) == 0
}

impl<const WORDS: usize> Table<WORDS> {
    pub fn bytes(&self) -> usize {
        self.slots.bytes()
    }

    /// The capacity is mixed in, so that entries which come in the order of another table do not pile up.
    #[inline(always)]
    fn home(&self, frontier: &Frontier<WORDS>) -> usize {
        let fold =
            |a: u64, b: u64| (u128::from(a) * u128::from(b)) as u64 ^ ((u128::from(a) * u128::from(b)) >> 64) as u64;
        let hash = frontier
            .iter()
            .fold(self.capacity as u64, |hash, &word| fold(hash ^ word ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15));
        ((u128::from(hash.wrapping_mul(0xd1b5_4a32_d192_ed03)) * self.capacity as u128) >> 64) as usize
    }

    /// Reads the frontier's slot, so that several cache misses can overlap before the additions that need them.
    #[inline(always)]
    pub fn touch(&self, frontier: &Frontier<WORDS>) -> u64 {
        self.slots.words.get(self.home(frontier) * (WORDS + self.slots.limbs)).copied().unwrap_or(0)
    }

    /// Returns whether the frontier was there already.
    #[inline(always)]
    pub fn add(&mut self, frontier: &Frontier<WORDS>, ways: &[u64]) -> bool {
        if 5 * self.len >= 3 * self.capacity || ways.len() > self.slots.limbs {
            self.reshape(self.capacity.max(4 * self.len).max(8), ways.len(), Vec::new());
        }
        let (stride, mut index) = (WORDS + self.slots.limbs, self.home(frontier));
        let (own, is_new) = loop {
            let (key, own) = self.slots.words[index * stride..][..stride].split_at_mut(WORDS);
            if is_zero(own) {
                key.copy_from_slice(frontier);
                break (own, true);
            }
            if (0..WORDS).all(|word| key[word] == frontier[word]) {
                break (own, false);
            }
            index = if index + 1 == self.capacity { 0 } else { index + 1 };
        };
        self.len += usize::from(is_new);
        let mut carry = 0;
        for (at, limb) in own.iter_mut().enumerate() {
            let sum = u128::from(*limb) + u128::from(ways.get(at).copied().unwrap_or(0)) + carry;
            (*limb, carry) = (sum as u64, sum >> 64);
        }
        if carry > 0 {
            self.carry_out(index);
        }
        !is_new
    }

    /// For a table that holds a number for each frontier, not its ways: the frontier's number, which is `fresh` if
    /// it was not there. No number is 0.
    #[inline(always)]
    pub fn number(&mut self, frontier: &Frontier<WORDS>, fresh: u32) -> u32 {
        if 5 * self.len >= 3 * self.capacity {
            self.reshape((4 * self.len).max(8), 1, Vec::new());
        }
        let mut index = self.home(frontier);
        loop {
            let (key, number) = self.slots.words[index * (WORDS + 1)..][..WORDS + 1].split_at_mut(WORDS);
            if number[0] == 0 {
                key.copy_from_slice(frontier);
                number[0] = fresh.into();
                self.len += 1;
                return fresh;
            }
            if (0..WORDS).all(|word| key[word] == frontier[word]) {
                return number[0] as u32;
            }
            index = if index + 1 == self.capacity { 0 } else { index + 1 };
        }
    }

    /// Widens every number where it stands, since the one that carried may look free just now.
    #[cold]
    fn carry_out(&mut self, index: usize) {
        let stride = WORDS + self.slots.limbs;
        let widened = self
            .slots
            .words
            .chunks(stride)
            .enumerate()
            .flat_map(|(at, slot)| slot.iter().copied().chain([u64::from(at == index)]));
        let mut words = Vec::with_capacity(self.capacity * (stride + 1));
        words.extend(widened);
        self.slots = Entries { words, limbs: self.slots.limbs + 1 };
    }

    /// Makes room for about as many entries as `like` has, in the memory of `spent`.
    pub fn reserve(&mut self, like: &Entries<WORDS>, spent: Entries<WORDS>) {
        self.reserve_for(like.len(), like.limbs, spent.words);
    }

    pub fn reserve_for(&mut self, entries: usize, limbs: usize, spent: Vec<u64>) {
        if self.capacity < 2 * entries {
            self.reshape(entries * 9 / 4, limbs, spent);
        }
    }

    #[cold]
    fn reshape(&mut self, capacity: usize, limbs: usize, mut words: Vec<u64>) {
        let limbs = limbs.max(self.slots.limbs);
        words.clear();
        words.reserve_exact(capacity * (WORDS + limbs));
        words.resize(capacity * (WORDS + limbs), 0);
        let old = std::mem::replace(self, Self { slots: Entries { words, limbs }, capacity, len: 0 });
        self.extend(&old.into_entries());
    }

    pub fn extend(&mut self, entries: &Entries<WORDS>) {
        for (frontier, ways) in (0..entries.len()).map(|index| entries.get(index)) {
            self.add(&frontier, ways);
        }
    }

    pub fn into_entries(self) -> Entries<WORDS> {
        let Entries { mut words, limbs } = self.slots;
        let (stride, mut end) = (WORDS + limbs, 0);
        for start in (0..words.len()).step_by(stride) {
            let mut any = 0;
            for at in 0..stride {
                words[end + at] = words[start + at];
                any |= if at < WORDS { 0 } else { words[start + at] };
            }
            end += if any == 0 { 0 } else { stride };
        }
        words.truncate(end);
        Entries { words, limbs }
    }
}
