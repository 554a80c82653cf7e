//! The lookahead spots a frontier that leaves some item ahead with no option, such as a cell that is walled in, before
//! it takes a place in a table.
//!
//! It looks at the next 256 options of the sweep. A table for each byte of the frontier gives those that the byte
//! allows, so a few ANDs give all that still fit. If an open item that only these options can cover has none among
//! them, the frontier is dead.

use super::plan::{Frontier, Plan};

const WORDS_OF_OPTIONS: usize = 4;

/// A set of the next options of the sweep.
type Options = [u64; WORDS_OF_OPTIONS];

pub(super) struct Lookahead<const WORDS: usize> {
    /// For each byte of the frontier that matters, and each value of it, the options that it allows.
    allowed: Vec<(usize, [Options; 256])>,
    /// The bits of the exact items whose options are all among the next ones.
    watched: Frontier<WORDS>,
    /// By bit, the options that set it.
    covering: Vec<Options>,
}

impl<const WORDS: usize> Lookahead<WORDS> {
    /// For frontiers that are waiting at step `first`.
    pub fn new(plan: &Plan, first: usize) -> Self {
        let (mut blocked, mut covering) =
            (vec![[0; WORDS_OF_OPTIONS]; 64 * WORDS], vec![[0; WORDS_OF_OPTIONS]; 64 * WORDS]);
        // A bit stands for the same item only until that item retires.
        let (mut unchanged, mut watched) = ([u64::MAX; WORDS], [0; WORDS]);
        let start = plan.steps.get(first).map_or(0, |step| step.options.start);
        for step in plan.steps[first..].iter().take_while(|step| step.options.end - start <= 64 * WORDS_OF_OPTIONS) {
            for (index, word) in itertools::iproduct!(step.options.clone(), 0..WORDS) {
                let (needs_clear, sets) = plan.bits_of(index, word);
                for (bits, columns) in [(needs_clear, &mut blocked), (sets, &mut covering)] {
                    for bit in crate::solvers::cover::fewest::ones(&[bits & unchanged[word]]) {
                        columns[64 * word + bit][(index - start) / 64] |= 1 << ((index - start) % 64);
                    }
                }
            }
            for word in 0..WORDS {
                watched[word] |= step.required[word] & unchanged[word];
                unchanged[word] &= !step.retired[word];
            }
        }
        let table = |blocked: &[Options]| {
            let mut table = [[u64::MAX; WORDS_OF_OPTIONS]; 256];
            for value in 1..256usize {
                let (rest, blocked) = (table[value & (value - 1)], blocked[value.trailing_zeros() as usize]);
                table[value] = std::array::from_fn(|word| rest[word] & !blocked[word]);
            }
            table
        };
        let bytes = blocked.chunks(8).enumerate().filter(|(_, bits)| bits.as_flattened().iter().any(|&word| word != 0));
        Self { allowed: bytes.map(|(byte, bits)| (byte, table(bits))).collect(), watched, covering }
    }

    #[inline(always)]
    pub fn is_dead(&self, frontier: &Frontier<WORDS>) -> bool {
        let mut fitting = [u64::MAX; WORDS_OF_OPTIONS];
        for (byte, table) in &self.allowed {
            let allowed = &table[(frontier[byte / 8 % WORDS] >> (byte % 8 * 8)) as u8 as usize];
            (0..WORDS_OF_OPTIONS).for_each(|word| fitting[word] &= allowed[word]);
        }
        let mut is_dead = false;
        for (word, covering) in self.covering.as_chunks::<64>().0.iter().enumerate().take(WORDS) {
            let mut open = self.watched[word] & !frontier[word];
            while open != 0 {
                let covering = &covering[open.trailing_zeros() as usize % 64];
                is_dead |= (0..WORDS_OF_OPTIONS).fold(0, |any, word| any | covering[word] & fitting[word]) == 0;
                open &= open - 1;
            }
        }
        is_dead
    }
}
