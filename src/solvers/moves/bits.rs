//! Sets of bits. A search is compiled once for each of a few widths, so that a small position stays in registers.

use std::hash::Hash;

/// Its default is empty, and is only for a slot that holds nothing.
pub(super) trait Bits:
    Clone + Default + Ord + Hash + Send + Sync + AsRef<[u64]> + AsMut<[u64]> + 'static
{
    /// An empty set with room for so many bits.
    fn with_room(bits: usize) -> Self;

    /// The bytes that it takes, wherever they are.
    fn bytes(&self) -> usize;

    fn of(room: usize, bits: impl IntoIterator<Item = u32>) -> Self {
        let mut set = Self::with_room(room);
        bits.into_iter().for_each(|bit| set.insert(bit));
        set
    }

    #[inline(always)]
    fn insert(&mut self, bit: u32) {
        let words = self.as_mut();
        words[word_of(bit, words.len())] |= 1 << (bit % 64);
    }

    /// Folds a function of each word's index with `or`. Builds with little optimisation inline this, but not a `zip`.
    #[inline(always)]
    fn any_bits(&self, of_word: impl Fn(usize) -> u64) -> bool {
        let mut any = 0;
        for index in 0..self.as_ref().len() {
            any |= of_word(index);
        }
        any != 0
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        !self.any_bits(|index| self.as_ref()[index])
    }

    #[inline(always)]
    fn has(&self, bit: u32) -> bool {
        self.as_ref()[bit as usize / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn len(&self) -> u32 {
        self.as_ref().iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        self.any_bits(|index| self.as_ref()[index] & other.as_ref()[index])
    }

    /// Whether, of the bits in `care`, it has just those in `need`.
    #[inline(always)]
    fn matches(&self, care: &Self, need: &Self) -> bool {
        !self.any_bits(|index| self.as_ref()[index] & care.as_ref()[index] ^ need.as_ref()[index])
    }

    #[inline(always)]
    fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..other.as_ref().len() {
            self.as_mut()[index] = combine(self.as_ref()[index], other.as_ref()[index]);
        }
        self
    }

    #[inline(always)]
    fn and(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: &Self) -> Self {
        self.combined(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: &Self) -> Self {
        self.combined(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    /// Takes out its lowest bit.
    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        let words = self.as_mut();
        let mut index = 0;
        while *words.get(index)? == 0 {
            index += 1;
        }
        let bit = 64 * index as u32 + words[index].trailing_zeros();
        words[index] &= words[index] - 1;
        Some(bit)
    }

    #[inline(always)]
    fn ones(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || self.pop())
    }

    /// Its high bits are the well mixed ones.
    #[inline(always)]
    fn mixed(&self) -> u64 {
        let mix = |hash: u64, word: &u64| {
            let product = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            product ^ product >> 29
        };
        self.as_ref().iter().fold(0, mix).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }
}

/// Saying that one word is word 0 lets the compiler keep it out of memory.
#[inline(always)]
fn word_of(bit: u32, words: usize) -> usize {
    if words == 1 { 0 } else { bit as usize / 64 }
}

impl<const WORDS: usize> Bits for [u64; WORDS]
where
    Self: Default,
{
    fn with_room(_: usize) -> Self {
        [0; WORDS]
    }

    fn bytes(&self) -> usize {
        8 * WORDS
    }
}

pub(super) type Wide = Box<[u64]>;

impl Bits for Wide {
    fn with_room(bits: usize) -> Self {
        vec![0; bits.div_ceil(64)].into()
    }

    fn bytes(&self) -> usize {
        const POINTER_AND_HEADER: usize = 32;
        POINTER_AND_HEADER + size_of_val::<[u64]>(self)
    }
}

/// Calls a function that is generic over [`Bits`] with the narrowest set for so many bits. Every width adds to the
/// size of a web page, so there only one is fixed.
macro_rules! with_width {
    ($bits:expr, $($function:ident)::+($($argument:expr),*)) => {
        match $bits {
            #[cfg(not(target_family = "wasm"))]
            ..=64 => $($function)::+::<[u64; 1]>($($argument),*),
            bits if bits <= 128 => $($function)::+::<[u64; 2]>($($argument),*),
            #[cfg(not(target_family = "wasm"))]
            bits if bits <= 256 => $($function)::+::<[u64; 4]>($($argument),*),
            _ => $($function)::+::<$crate::solvers::moves::bits::Wide>($($argument),*),
        }
    };
}
pub(super) use with_width;
