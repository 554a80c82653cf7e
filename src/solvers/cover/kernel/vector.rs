//! A processor's widest register as a set of bits, for searches that use nothing but bitwise operations.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Each kernel has its own, since compilers do not reliably find vector code for long chains of plain loops.
pub(in crate::solvers::cover) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const BITS: usize = 8 * size_of::<Self>();

    fn words(&self) -> &[u64];

    fn words_mut(&mut self) -> &mut [u64];

    #[inline(always)]
    fn any(self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) != 0
    }

    /// The bits of `set` where this has a bit, and those of `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        self & set | !self & clear
    }

    #[inline(always)]
    fn has(&self, bit: usize) -> bool {
        self.words()[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    fn set(&mut self, bit: usize, value: bool) {
        let word = &mut self.words_mut()[bit / 64];
        *word = *word & !(1 << (bit % 64)) | u64::from(value) << (bit % 64);
    }

    #[inline(always)]
    fn with(mut self, bit: usize, value: bool) -> Self {
        self.set(bit, value);
        self
    }

    /// Every bit goes to the next word, and `shift` places round that.
    fn shifted(self, shift: u32) -> Self;

    /// The bit that [`Self::shifted`] takes to this one.
    fn before_shift(bit: usize, shift: u32) -> usize {
        (bit + Self::BITS - 64) % Self::BITS / 64 * 64 + (bit + 64 - shift as usize) % 64
    }
}

/// Gives a [`Vector`] that is an array of words its operators, from an expression for each on the arrays `$a` and `$b`.
macro_rules! vector {
    ($type:ident, |$a:ident, $b:ident| and: $and:expr, or: $or:expr, xor: $xor:expr, shifted by $shift:ident: $shifted:expr) => {
        vector!(@operator $type, BitAnd, bitand, $a, $b, $and);
        vector!(@operator $type, BitOr, bitor, $a, $b, $or);
        vector!(@operator $type, BitXor, bitxor, $a, $b, $xor);

        impl std::ops::Not for $type {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self([u64::MAX; _])
            }
        }

        impl Vector for $type {
            #[inline(always)]
            fn words(&self) -> &[u64] {
                &self.0
            }

            #[inline(always)]
            fn words_mut(&mut self) -> &mut [u64] {
                &mut self.0
            }

            #[inline(always)]
            fn shifted(self, $shift: u32) -> Self {
                let $a = self.0;
                Self($shifted)
            }
        }
    };
    (@operator $type:ident, $trait:ident, $method:ident, $a:ident, $b:ident, $result:expr) => {
        impl std::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($result)
            }
        }
    };
}
#[cfg(target_arch = "x86_64")]
pub(super) use vector;

/// Nearly every processor has registers of 128 bits.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(in crate::solvers::cover) struct Bits128([u64; 2]);

vector!(Bits128, |a, b|
    and: [a[0] & b[0], a[1] & b[1]],
    or: [a[0] | b[0], a[1] | b[1]],
    xor: [a[0] ^ b[0], a[1] ^ b[1]],
    shifted by shift: [a[1].rotate_left(shift), a[0].rotate_left(shift)]
);
