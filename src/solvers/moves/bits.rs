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

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn len(&self) -> u32 {
        self.as_ref().iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    fn meets(&self, other: &Self) -> bool {
        self.as_ref().iter().zip(other.as_ref()).fold(0, |any, (a, b)| any | a & b) != 0
    }

    /// Whether, of the bits in `care`, it has just those in `need`.
    #[inline(always)]
    fn matches(&self, care: &Self, need: &Self) -> bool {
        let words = self.as_ref().iter().zip(care.as_ref()).zip(need.as_ref());
        words.fold(0, |any, ((own, care), need)| any | own & care ^ need) == 0
    }

    #[inline(always)]
    fn combined(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        self.as_mut().iter_mut().zip(other.as_ref()).for_each(|(own, &other)| *own = combine(*own, other));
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
        let (word, index) = self.as_mut().iter_mut().zip(0..).find(|(word, _)| **word != 0)?;
        let bit = 64 * index + word.trailing_zeros();
        *word &= *word - 1;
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
