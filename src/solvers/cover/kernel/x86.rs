//! These are the kernels for x86-64, with AVX2 and with AVX-512.
//!
//! The `unsafe` here is the calling of instructions that not every x86-64 processor has. A value of either kernel
//! type is made only by its `detect`, so holding one proves that the processor has them.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector::vector;
use super::{Gather, Kernel, LANES, Lanes, Vector, unpack};

#[derive(Clone, Copy, Debug)]
pub(in crate::solvers::cover) struct Avx2 {
    fast_extract: bool,
}

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let has_bit_instructions =
            is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt");
        // AMD's processors (the ones with SSE4a) took hundreds of cycles for `pext` until Zen 3, which added VAES.
        let fast_extract = !is_x86_feature_detected!("sse4a") || is_x86_feature_detected!("vaes");
        (is_x86_feature_detected!("avx2") && has_bit_instructions).then_some(Self { fast_extract })
    }

    /// All ones in each lane that has no live option.
    #[inline(always)]
    fn empty_lanes(self, block: &[Lanes], live: &[u64]) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let mut any = [zero; 2];
            for (lanes, &word) in block.iter().zip(live) {
                let (word, lanes) = (_mm256_set1_epi64x(word as i64), halves(lanes));
                for half in 0..2 {
                    any[half] = _mm256_or_si256(any[half], _mm256_and_si256(lanes[half], word));
                }
            }
            [_mm256_cmpeq_epi64(any[0], zero), _mm256_cmpeq_epi64(any[1], zero)]
        }
    }
}

#[inline(always)]
fn halves(lanes: &Lanes) -> [__m256i; 2] {
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute(*lanes) }
}

/// Evaluates an expression with some arrays of words as registers, and gives the result as words.
macro_rules! in_registers {
    ($register:ty, $($words:ident),* => $result:expr) => {
        // SAFETY: only a vector that proves the instructions uses this, and its words are as many bytes as a register.
        unsafe {
            type Words = [u64; size_of::<$register>() / 8];
            $(let $words = transmute::<Words, $register>($words);)*
            transmute::<$register, Words>($result)
        }
    };
}

/// Only [`Avx2`] makes one, so it proves the same.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(in crate::solvers::cover) struct Bits256([u64; 4]);

vector!(Bits256, |a, b|
    and: in_registers!(__m256i, a, b => _mm256_and_si256(a, b)),
    or: in_registers!(__m256i, a, b => _mm256_or_si256(a, b)),
    xor: in_registers!(__m256i, a, b => _mm256_xor_si256(a, b)),
    shifted by shift: in_registers!(__m256i, a => {
        let moved = _mm256_permute4x64_epi64(a, 0b10_01_00_11);
        let (up, down) = (_mm256_set1_epi64x(shift.into()), _mm256_set1_epi64x((64 - shift).into()));
        _mm256_or_si256(_mm256_sllv_epi64(moved, up), _mm256_srlv_epi64(moved, down))
    })
);

impl Kernel for Avx2 {
    type Vector = Bits256;

    #[inline(always)]
    fn no_bits(self) -> Bits256 {
        Bits256([0; _])
    }

    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` proves these features.
        unsafe { enabled(body) }
    }

    #[inline(always)]
    fn occupied(self, blocks: &[Lanes], live: &[u64]) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let mut occupied = 0;
            for block in blocks.chunks_exact(live.len()) {
                let [low, high] = self.empty_lanes(block, live);
                let empty = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_blend_epi32(low, high, 0xaa)));
                occupied += LANES as u32 - empty.count_ones();
            }
            occupied
        }
    }

    #[inline(always)]
    fn occupied_lanes(self, block: &[Lanes], live: &[u64]) -> u8 {
        let [low, high] = self.empty_lanes(block, live);
        // SAFETY: `self` proves AVX2.
        !unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(low)) | _mm256_movemask_pd(_mm256_castsi256_pd(high)) << 4 }
            as u8
    }

    #[inline(always)]
    fn lowest_ones(self, bits: u64, count: u32) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pdep_u64((1 << count) - 1, bits) }
    }

    // AVX2 has no population count, so each half byte looks its own up in a table.
    #[inline(always)]
    fn fewest(self, blocks: &[Lanes], live: &[u64]) -> (usize, u32) {
        const WORDS_BEFORE_A_BYTE_OVERFLOWS: usize = 31;
        const NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let mut least = _mm256_set1_epi32(-1);
            let mut columns = _mm256_sub_epi32(_mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7), _mm256_set1_epi32(1 << 16));
            for block in blocks.chunks_exact(live.len()) {
                let mut counts = [zero; 2];
                for (block, live) in
                    block.chunks(WORDS_BEFORE_A_BYTE_OVERFLOWS).zip(live.chunks(WORDS_BEFORE_A_BYTE_OVERFLOWS))
                {
                    let mut bytes = [zero; 2];
                    for (lanes, &word) in block.iter().zip(live) {
                        let (low, high) = (
                            _mm256_set1_epi64x((word & NIBBLES) as i64),
                            _mm256_set1_epi64x((word >> 4 & NIBBLES) as i64),
                        );
                        for (bytes, bits) in bytes.iter_mut().zip(halves(lanes)) {
                            let low = _mm256_shuffle_epi8(table, _mm256_and_si256(bits, low));
                            let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi64(bits, 4), high));
                            *bytes = _mm256_add_epi8(*bytes, _mm256_add_epi8(low, high));
                        }
                    }
                    for half in 0..2 {
                        counts[half] = _mm256_add_epi64(counts[half], _mm256_sad_epu8(bytes[half], zero));
                    }
                }
                let counts = _mm256_or_si256(_mm256_slli_epi64(counts[0], 16), _mm256_slli_epi64(counts[1], 48));
                least = _mm256_min_epu32(least, _mm256_add_epi32(counts, columns));
                columns = _mm256_add_epi32(columns, _mm256_set1_epi32(LANES as i32));
            }
            let least = _mm_min_epu32(_mm256_castsi256_si128(least), _mm256_extracti128_si256(least, 1));
            let least = _mm_min_epu32(least, _mm_shuffle_epi32(least, 0b0100_1110));
            unpack(_mm_cvtsi128_si32(_mm_min_epu32(least, _mm_shuffle_epi32(least, 1))) as u32)
        }
    }

    #[inline(always)]
    fn gather(self, mut lanes: [u64; LANES], mask: &Gather) -> [u64; LANES] {
        if !self.fast_extract {
            return mask.by_shifts(lanes);
        }
        for bits in &mut lanes {
            // SAFETY: `self` proves BMI2.
            *bits = unsafe { _pext_u64(*bits, mask.mask) };
        }
        lanes
    }

    #[inline(always)]
    fn plan_gather(self, mask: u64) -> Gather {
        if self.fast_extract { Gather { mask, moving: [0; 6] } } else { Gather::with_shifts(mask) }
    }
}

/// 512-bit vectors, and their population count.
#[derive(Clone, Copy, Debug)]
pub(in crate::solvers::cover) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let has_vectors = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| has_vectors).map(Self)
    }
}

#[inline(always)]
fn whole(lanes: &Lanes) -> __m512i {
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { transmute(*lanes) }
}

/// Only [`Avx512`] makes one, so it proves the same.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(in crate::solvers::cover) struct Bits512([u64; 8]);

vector!(Bits512, |a, b|
    and: in_registers!(__m512i, a, b => _mm512_and_si512(a, b)),
    or: in_registers!(__m512i, a, b => _mm512_or_si512(a, b)),
    xor: in_registers!(__m512i, a, b => _mm512_xor_si512(a, b)),
    shifted by shift: in_registers!(__m512i, a => {
        _mm512_rolv_epi64(_mm512_alignr_epi64(a, a, 7), _mm512_set1_epi64(shift.into()))
    })
);

impl Kernel for Avx512 {
    type Vector = Bits512;

    #[inline(always)]
    fn no_bits(self) -> Bits512 {
        Bits512([0; _])
    }

    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512vl,avx512vpopcntdq,avx512bw,avx512vbmi2,avx2,bmi1,bmi2,popcnt")]
        fn enabled<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` proves these features.
        unsafe { enabled(body) }
    }

    #[inline(always)]
    fn for_scalars(self) -> impl Kernel {
        self.0
    }

    #[inline(always)]
    fn occupied(self, blocks: &[Lanes], live: &[u64]) -> u32 {
        let mut occupied = 0;
        for block in blocks.chunks_exact(live.len()) {
            occupied += self.occupied_lanes(block, live).count_ones();
        }
        occupied
    }

    #[inline(always)]
    fn occupied_lanes(self, block: &[Lanes], live: &[u64]) -> u8 {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let mut any = _mm512_setzero_si512();
            for (lanes, &word) in block.iter().zip(live) {
                any = _mm512_or_si512(any, _mm512_and_si512(whole(lanes), _mm512_set1_epi64(word as i64)));
            }
            _mm512_test_epi64_mask(any, any)
        }
    }

    #[inline(always)]
    fn fewest(self, blocks: &[Lanes], live: &[u64]) -> (usize, u32) {
        // SAFETY: `self` proves AVX-512 and its population count.
        unsafe {
            let mut least = _mm512_set1_epi64(-1);
            let mut columns = _mm512_sub_epi64(_mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7), _mm512_set1_epi64(1 << 16));
            for block in blocks.chunks_exact(live.len()) {
                let mut counts = _mm512_setzero_si512();
                for (lanes, &word) in block.iter().zip(live) {
                    let bits = _mm512_and_si512(whole(lanes), _mm512_set1_epi64(word as i64));
                    counts = _mm512_add_epi64(counts, _mm512_popcnt_epi64(bits));
                }
                least = _mm512_min_epu64(least, _mm512_add_epi64(_mm512_slli_epi64(counts, 16), columns));
                columns = _mm512_add_epi64(columns, _mm512_set1_epi64(LANES as i64));
            }
            unpack(_mm512_reduce_min_epu64(least) as u32)
        }
    }

    #[inline(always)]
    fn keep(self, bits: u64, values: &[u16; 64], kept: &mut [u16; 64]) {
        let low_count = (bits as u32).count_ones() as usize;
        // SAFETY: `self` proves VBMI2. Each load and store is of 32 values, and starts no later than the 32nd of 64.
        unsafe {
            let low = _mm512_maskz_compress_epi16(bits as u32, _mm512_loadu_si512(values.as_ptr().cast()));
            let high =
                _mm512_maskz_compress_epi16((bits >> 32) as u32, _mm512_loadu_si512(values[32..].as_ptr().cast()));
            _mm512_storeu_si512(kept.as_mut_ptr().cast(), low);
            _mm512_storeu_si512(kept[low_count..].as_mut_ptr().cast(), high);
        }
    }

    #[inline(always)]
    fn gather(self, lanes: [u64; LANES], mask: &Gather) -> [u64; LANES] {
        self.0.gather(lanes, mask)
    }

    #[inline(always)]
    fn lowest_ones(self, bits: u64, count: u32) -> u64 {
        self.0.lowest_ones(bits, count)
    }

    #[inline(always)]
    fn plan_gather(self, mask: u64) -> Gather {
        self.0.plan_gather(mask)
    }
}
