//! The matrix as bits, with only the options and columns that were live when it was packed.

use super::{Bits, ones, population};
use crate::cover::kernel::{Gather, Kernel, LANES, Lanes};

/// Each column has a slot. Slot 0 is always empty and stands for every column that was dropped. The exact items
/// follow it, and the other columns start at the next whole block.
#[derive(Default)]
pub(in crate::cover) struct Frame {
    words: usize,
    /// Block by block, and word by word within a block. It may be longer than is in use.
    data: Vec<Lanes>,
    exact_blocks: usize,
    blocks: usize,
    options: Vec<u32>,
    /// By column.
    slots: Vec<u16>,
    /// By slot.
    columns: Vec<u16>,
    gathers: Vec<Piece>,
    scratch: Vec<Lanes>,
}

/// Where one word's live bits go.
struct Piece {
    from: usize,
    gather: Gather,
    to: usize,
    shift: u32,
}

/// Rounded up to a size that has its own unrolled code.
#[inline(always)]
pub(in crate::cover) fn words_for(options: usize) -> usize {
    match options.div_ceil(64) {
        0 => 1,
        words @ (5 | 7) => words + 1,
        words => words,
    }
}

#[inline(always)]
pub(super) fn worth_repacking(words: usize, needed: usize) -> bool {
    2 * needed <= words || words > 8 && needed <= 8
}

impl Frame {
    /// Every column has the slot of its own number. `columns` gives their options, and `exact_end` is a whole block.
    pub(super) fn new(options: usize, exact_end: usize, columns: &[Vec<u32>]) -> Self {
        let (words, blocks) = (options.div_ceil(64).max(1), columns.len().div_ceil(LANES));
        let mut data = vec![Lanes::default(); words * blocks];
        for (slot, column) in columns.iter().enumerate() {
            column.iter().for_each(|&option| {
                data[slot / LANES * words + option as usize / 64].0[slot % LANES] |= 1 << (option % 64)
            });
        }
        let numbers: Vec<u16> = (0..(blocks * LANES) as u16).collect();
        let options = (0..options as u32).collect();
        Self {
            words,
            data,
            exact_blocks: exact_end / LANES,
            blocks,
            options,
            slots: numbers.clone(),
            columns: numbers,
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn words(&self) -> usize {
        self.words
    }

    #[inline(always)]
    pub fn exact_blocks(&self) -> &[Lanes] {
        &self.data[..self.exact_blocks * self.words]
    }

    pub(super) fn all_lanes(&self) -> usize {
        self.blocks * self.words
    }

    #[inline(always)]
    pub(super) fn option(&self, index: usize) -> u32 {
        self.options[index]
    }

    #[inline(always)]
    pub(super) fn slot(&self, column: u16) -> usize {
        self.slots[column as usize] as usize
    }

    pub(super) fn column_in(&self, slot: usize) -> u16 {
        self.columns[slot]
    }

    #[inline(always)]
    pub(super) fn everything<B: Bits>(&self) -> B {
        let mut bits = B::zeroed(self.words);
        for (index, word) in bits.as_mut().iter_mut().enumerate() {
            let within = self.options.len().saturating_sub(64 * index);
            *word = if within >= 64 { u64::MAX } else { (1 << within) - 1 };
        }
        bits
    }

    #[inline(always)]
    fn words_of(&self, slot: usize, words: usize) -> impl Iterator<Item = u64> + '_ {
        let start = slot / LANES * words;
        self.data[start..start + words].iter().map(move |lanes| lanes.0[slot % LANES])
    }

    /// The live options in a slot.
    #[inline(always)]
    pub fn column<B: Clone + AsMut<[u64]>>(&self, slot: usize, live: &B) -> B {
        let mut column = live.clone();
        let words = column.as_mut();
        self.words_of(slot, words.len()).zip(words).for_each(|(bits, word)| *word &= bits);
        column
    }

    #[inline(always)]
    pub(super) fn remove(&self, column: u16, live: &mut [u64]) {
        self.words_of(self.slot(column), live.len()).zip(live).for_each(|(bits, word)| *word &= !bits);
    }

    /// Becomes the part of `source` that is `live`. Without `clear_slots`, the slots of dropped columns are stale.
    #[inline(always)]
    pub(super) fn fill_from<K: Kernel>(&mut self, kernel: K, source: &Self, live: &[u64], clear_slots: bool) {
        let words = words_for(population(live));
        self.words = words;
        self.options.clear();
        ones(live).for_each(|index| self.options.push(source.options[index]));
        self.gathers.clear();
        let mut position = 0;
        for (from, &mask) in live.iter().enumerate().filter(|(_, mask)| **mask != 0) {
            self.gathers.push(Piece {
                from,
                gather: kernel.plan_gather(mask),
                to: position / 64,
                shift: position as u32 % 64,
            });
            position += mask.count_ones() as usize;
        }
        if clear_slots {
            self.slots.clear();
        }
        self.slots.resize(source.slots.len(), 0);
        let room = source.blocks + 1;
        self.columns.resize(self.columns.len().max(room * LANES), 0);
        self.data.resize(self.data.len().max(room * words), Lanes::default());
        self.scratch.resize(words + 1, Lanes::default());

        self.data[..words].iter_mut().for_each(|lanes| lanes.0[0] = 0);
        let exact_end = self.copy_blocks(kernel, source, 0..source.exact_blocks, 1);
        self.exact_blocks = exact_end / LANES;
        self.blocks = self.copy_blocks(kernel, source, source.exact_blocks..source.blocks, exact_end) / LANES;
    }

    /// Puts the columns of `blocks` that have a live option into the slots from `slot`, up to a whole block.
    #[inline(always)]
    fn copy_blocks<K: Kernel>(
        &mut self,
        kernel: K,
        source: &Self,
        blocks: std::ops::Range<usize>,
        mut slot: usize,
    ) -> usize {
        let words = self.words;
        for block in blocks {
            let from = &source.data[block * source.words..][..source.words];
            self.scratch.fill(Lanes::default());
            for piece in &self.gathers {
                let gathered = kernel.gather(&from[piece.from], &piece.gather);
                let [low, high] = &mut self.scratch[piece.to..piece.to + 2] else {
                    unreachable!("the slice has two words")
                };
                for lane in 0..LANES {
                    low.0[lane] |= gathered.0[lane] << piece.shift;
                    high.0[lane] |= gathered.0[lane] >> 1 >> (63 - piece.shift);
                }
            }
            for (lane, &column) in source.columns[block * LANES..][..LANES].iter().enumerate() {
                let mut any = 0;
                for (to, packed) in self.data[slot / LANES * words..][..words].iter_mut().zip(&self.scratch) {
                    to.0[slot % LANES] = packed.0[lane];
                    any |= packed.0[lane];
                }
                self.columns[slot] = column;
                self.slots[column as usize] = if any != 0 { slot as u16 } else { 0 };
                slot += usize::from(any != 0);
            }
        }
        while !slot.is_multiple_of(LANES) {
            self.data[slot / LANES * words..][..words].iter_mut().for_each(|lanes| lanes.0[slot % LANES] = 0);
            self.columns[slot] = 0;
            slot += 1;
        }
        slot
    }
}
