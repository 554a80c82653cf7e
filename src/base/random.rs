//! Seeded random numbers. PCG's stream is fixed by its definition, and ranges and shuffles are derived from it
//! here, so a seed means the same on every machine and with every version of the dependencies.

use num_bigint::BigUint;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub(crate) struct Random(Pcg64Mcg);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number in `0..bound`, which must not be empty.
    pub fn big_below(&mut self, bound: &BigUint) -> BigUint {
        let digits = bound.bits().div_ceil(32);
        loop {
            let drawn = BigUint::new((0..digits).map(|_| self.next_u64() as u32).collect());
            let drawn = drawn >> (32 * digits - bound.bits());
            if drawn < *bound {
                return drawn;
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
