//! A kernel is the inner loops of the bitset searches, in a form for one sort of processor. The best is chosen at run
//! time.
//!
//! All kernels give the same results, so the tree and the order of solutions never depend on the processor.

mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::OnceLock;

use vector::Bits128;
pub(super) use vector::Vector;
#[cfg(target_arch = "x86_64")]
pub(super) use x86::{Avx2, Avx512};

pub(super) const LANES: usize = 8;

/// One word of each of eight columns. A block of columns is one of these for every word of the matrix.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub(super) struct Lanes(pub [u64; LANES]);

impl Lanes {
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn flatten(blocks: &[Self]) -> &[u64] {
        // SAFETY: `Lanes` is `LANES` words with no padding, and is aligned more strictly than a word.
        unsafe { std::slice::from_raw_parts(blocks.as_ptr().cast(), LANES * blocks.len()) }
    }
}

/// For each byte, the positions of its set bits.
pub(super) static SET_BITS: [[u16; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut byte: usize = 1;
    while byte < 256 {
        let (top, below) = (byte.ilog2(), byte ^ 1 << byte.ilog2());
        table[byte] = table[below];
        table[byte][below.count_ones() as usize] = top as u16;
        byte += 1;
    }
    table
};

/// The default methods are plain loops over lanes, which the compiler turns into the vector code of its target.
pub(super) trait Kernel: Copy {
    type Vector: Vector;

    fn no_bits(self) -> Self::Vector;

    /// The kernel for loops of table lookups. With AVX-512 the compiler makes those into gathers, which are slower.
    #[inline(always)]
    fn for_scalars(self) -> impl Kernel {
        self
    }

    /// Calls `body`, compiling whatever is inlined into it for this kernel's instructions.
    fn run<R>(self, body: impl FnOnce() -> R) -> R;

    /// The number of columns that have a live option.
    #[inline(always)]
    fn occupied(self, blocks: &[Lanes], live: &[u64]) -> u32 {
        let mut occupied = [0u64; LANES];
        for block in blocks.chunks_exact(live.len()) {
            let any = fold_lanes(block, live, |any, bits| any | bits);
            (0..LANES).for_each(|lane| occupied[lane] += u64::from(any[lane] != 0));
        }
        occupied.iter().sum::<u64>() as u32
    }

    /// A bit for each column of one block that has a live option.
    #[inline(always)]
    fn occupied_lanes(self, block: &[Lanes], live: &[u64]) -> u8 {
        let any = fold_lanes(block, live, |any, bits| any | bits);
        (0..LANES).fold(0, |mask, lane| mask | u8::from(any[lane] != 0) << lane)
    }

    /// The lowest `count` of the set bits, where there are more than that.
    #[inline(always)]
    fn lowest_ones(self, bits: u64, count: u32) -> u64 {
        bits ^ (0..count).fold(bits, |rest, _| rest & (rest - 1))
    }

    /// The first column with the fewest live options but at least one, and that number.
    #[inline(always)]
    fn fewest(self, blocks: &[Lanes], live: &[u64]) -> (usize, u32) {
        let mut least = [u64::MAX; LANES];
        let mut columns: [u64; LANES] = std::array::from_fn(|lane| lane as u64);
        for block in blocks.chunks_exact(live.len()) {
            let counts = fold_lanes(block, live, |count, bits| count + u64::from(bits.count_ones()));
            for lane in 0..LANES {
                least[lane] = least[lane].min(counts[lane].wrapping_sub(1) << 16 | columns[lane]);
                columns[lane] += LANES as u64;
            }
        }
        unpack(least.into_iter().fold(u64::MAX, u64::min) as u32)
    }

    /// Writes the values whose bits are set to the start of `kept`. The rest of that may be overwritten.
    #[inline(always)]
    fn keep(self, mut bits: u64, values: &[u16; 64], kept: &mut [u16; 64]) {
        for place in kept.iter_mut().take(bits.count_ones() as usize) {
            *place = values[bits.trailing_zeros() as usize % 64];
            bits &= bits - 1;
        }
    }

    /// In each lane, the bits under `mask`, moved together.
    #[inline(always)]
    fn gather(self, lanes: [u64; LANES], mask: &Gather) -> [u64; LANES] {
        mask.by_shifts(lanes)
    }

    #[inline(always)]
    fn plan_gather(self, mask: u64) -> Gather {
        Gather::with_shifts(mask)
    }
}

#[inline(always)]
fn fold_lanes(block: &[Lanes], live: &[u64], add: impl Fn(u64, u64) -> u64) -> [u64; LANES] {
    let mut totals = [0; LANES];
    for (lanes, &word) in block.iter().zip(live) {
        (0..LANES).for_each(|lane| totals[lane] = add(totals[lane], lanes.0[lane] & word));
    }
    totals
}

/// A key has the count less one above the column, so the least key is the answer and empty columns come last.
#[inline(always)]
fn unpack(key: u32) -> (usize, u32) {
    ((key & 0xffff) as usize, (key >> 16) + 1)
}

/// A mask, and for processors without a bit-extract instruction, which bits move by 1, 2, 4, ... places
/// (the parallel-suffix method in Warren's Hacker's Delight, 7-4).
#[derive(Clone, Copy)]
pub(super) struct Gather {
    mask: u64,
    moving: [u64; 6],
}

impl Gather {
    #[inline(always)]
    fn with_shifts(mask: u64) -> Self {
        let (mut placed, mut gaps_below) = (mask, !mask << 1);
        let moving = std::array::from_fn(|round| {
            let odd = (0..6).fold(gaps_below, |parity, step| parity ^ parity << (1 << step));
            let moving = odd & placed;
            placed = placed ^ moving | moving >> (1 << round);
            gaps_below &= !odd;
            moving
        });
        Self { mask, moving }
    }

    #[inline(always)]
    fn by_shifts(&self, mut bits: [u64; LANES]) -> [u64; LANES] {
        (0..LANES).for_each(|lane| bits[lane] &= self.mask);
        for (round, moving) in self.moving.iter().enumerate() {
            (0..LANES).for_each(|lane| bits[lane] = bits[lane] & !moving | (bits[lane] & moving) >> (1 << round));
        }
        bits
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Kernel for Portable {
    type Vector = Bits128;

    #[inline(always)]
    fn no_bits(self) -> Bits128 {
        Bits128::default()
    }

    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum AnyKernel {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Evaluates `$body` with `$kernel` as the concrete kernel inside `$any`.
macro_rules! with_kernel {
    ($any:expr, $kernel:ident => $body:expr) => {
        match $any {
            $crate::solvers::cover::kernel::AnyKernel::Portable($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::solvers::cover::kernel::AnyKernel::Avx2($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::solvers::cover::kernel::AnyKernel::Avx512($kernel) => $body,
        }
    };
}
pub(super) use with_kernel;

impl AnyKernel {
    /// Those that this processor can run, the fastest last.
    pub fn available() -> Vec<Self> {
        let kernels = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
        ];
        kernels.into_iter().flatten().collect()
    }

    /// The fastest, unless `PUZZLE_ENGINE_KERNEL` names another that is available, as the benchmark does.
    pub fn best() -> Self {
        static BEST: OnceLock<AnyKernel> = OnceLock::new();
        *BEST.get_or_init(|| {
            let (available, wanted) = (Self::available(), std::env::var("PUZZLE_ENGINE_KERNEL").unwrap_or_default());
            *available.iter().find(|kernel| kernel.name() == wanted).unwrap_or(&available[available.len() - 1])
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    #[test]
    fn every_kernel_agrees_with_counting_bit_by_bit() {
        let mut random = Random::new(1);
        for round in 0..300 {
            let (words, blocks) = (1 + random.below(if round % 10 == 0 { 70 } else { 5 }), 1 + random.below(5));
            let mut sparse = || (0..round % 6).fold(u64::MAX, |bits, _| bits & random.next_u64());
            let data: Vec<Lanes> = (0..words * blocks).map(|_| Lanes(std::array::from_fn(|_| sparse()))).collect();
            let live: Vec<u64> = (0..words).map(|_| sparse()).collect();
            let count = |column: usize| {
                (0..words)
                    .map(|word| (data[column / LANES * words + word].0[column % LANES] & live[word]).count_ones())
                    .sum()
            };
            let counts: Vec<(usize, u32)> =
                (0..blocks * LANES).map(|column| (column, count(column))).filter(|&(_, count)| count > 0).collect();
            let gathered = data[0].0.map(|bits| {
                (0..64).rev().filter(|bit| live[0] >> bit & 1 == 1).fold(0, |out, bit| out << 1 | bits >> bit & 1)
            });
            for any in AnyKernel::available() {
                with_kernel!(any, kernel => kernel.run(|| {
                    assert_eq!(kernel.occupied(&data, &live) as usize, counts.len(), "{any:?}");
                    assert_eq!(kernel.gather(data[0].0, &kernel.plan_gather(live[0])), gathered, "{any:?}");
                    let first_block = counts.iter().filter(|(column, _)| *column < LANES).map(|(column, _)| 1 << column);
                    assert_eq!(kernel.occupied_lanes(&data[..words], &live), first_block.sum::<u8>(), "{any:?}");
                    let mut kept = [0; 64];
                    kernel.keep(live[0], &std::array::from_fn(|bit| bit as u16), &mut kept);
                    assert!((0..64).filter(|bit| live[0] >> bit & 1 == 1).zip(kept).all(|(bit, kept)| bit == kept), "{any:?}");
                    assert_eq!(kernel.lowest_ones(0b1011_0100, 3), 0b0011_0100, "{any:?}");
                    if let Some(&least) = counts.iter().min_by_key(|(_, count)| *count) {
                        assert_eq!(kernel.fewest(&data, &live), least, "{any:?}");
                    }
                }));
            }
        }
    }
}
