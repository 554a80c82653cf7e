//! A frame is the matrix as bits, with only the options and columns that were live when it was packed.
//!
//! Deep in the tree most options are dead, yet a node would still read every word of every column. So the search copies
//! the live bits into a new, narrower frame once that saves enough words, and the whole subtree works on that. Several
//! columns lie side by side in a block, so that one vector instruction tests them all.

use super::Bits;
use crate::solvers::cover::kernel::{Gather, Kernel, LANES, Lanes, SET_BITS};

/// Each column has a slot. Slot 0 is always empty and stands for every column that was dropped. The exact items
/// follow it, and the other columns start at the next whole block.
#[derive(Default)]
pub(in crate::solvers::cover) struct Frame {
    words: usize,
    /// Block by block, and word by word within a block. It may be longer than is in use.
    data: Vec<Lanes>,
    /// The same bits slot by slot, so that a few instructions take a whole column out of a set.
    by_slot: Vec<u64>,
    exact_blocks: usize,
    blocks: usize,
    /// The number of options, and a list of them that goes on to the end of a word, or further.
    count: usize,
    options: Vec<u16>,
    /// The slot of each column.
    slots: Vec<u16>,
    /// The column in each slot.
    columns: Vec<u16>,
    /// Used only while packing: each slot's slot in the source, and how the live bits move.
    origins: Vec<u16>,
    pieces: Vec<Piece>,
    pieces_in_word: Vec<usize>,
}

/// Live bits of one word, and how far up their new word they go.
struct Piece {
    from: usize,
    gather: Gather,
    shift: u32,
}

pub(super) const MOST_UNROLLED: usize = 8;

/// Rounded up to a size that has its own unrolled code.
#[inline(always)]
pub(in crate::solvers::cover) fn words_for(options: usize) -> usize {
    match options.div_ceil(64) {
        0 => 1,
        words @ (5 | 7) => words + 1,
        words => words,
    }
}

impl Frame {
    /// Every column has the slot of its own number. `columns` gives their options, and `exact_end` is a whole block.
    pub(super) fn new(options: usize, exact_end: usize, columns: &[Vec<u32>]) -> Self {
        let (words, blocks) = (options.div_ceil(64).max(1), columns.len().div_ceil(LANES));
        let mut data = vec![Lanes::default(); words * blocks];
        let mut by_slot = vec![0; words * blocks * LANES];
        for (slot, column) in columns.iter().enumerate() {
            for (word, bit) in column.iter().map(|&option| (option as usize / 64, 1 << (option % 64))) {
                data[slot / LANES * words + word].0[slot % LANES] |= bit;
                by_slot[slot * words + word] |= bit;
            }
        }
        let numbers: Vec<u16> = (0..(blocks * LANES) as u16).collect();
        Self {
            count: options,
            words,
            data,
            by_slot,
            exact_blocks: exact_end / LANES,
            blocks,
            options: (0..64 * words).map(|option| option as u16).collect(),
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
        self.options[index].into()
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
            let within = self.count.saturating_sub(64 * index);
            *word = if within >= 64 { u64::MAX } else { (1 << within) - 1 };
        }
        bits
    }

    #[inline(always)]
    fn words_of(&self, slot: usize, words: usize) -> impl Iterator<Item = u64> + '_ {
        self.by_slot[slot * words..][..words].iter().copied()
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
        self.list_options(kernel, source, live);
        self.words = words_for(self.count);
        self.plan_pieces(kernel, live);
        self.origins.clear();
        self.origins.push(0);
        self.exact_blocks = self.keep_occupied(kernel, source, 0..source.exact_blocks, live);
        self.blocks = self.keep_occupied(kernel, source, source.exact_blocks..source.blocks, live);

        if clear_slots {
            self.slots.clear();
        }
        self.slots.resize(source.slots.len(), 0);
        self.columns.clear();
        self.columns.extend(self.origins.iter().map(|&origin| source.columns[origin as usize]));
        self.columns.iter().zip(0..).for_each(|(&column, slot)| self.slots[column as usize] = slot);

        self.data.resize(self.data.len().max(self.blocks * self.words), Lanes::default());
        self.by_slot.resize(self.data.len() * LANES, 0);
        let from = Lanes::flatten(&source.data[..source.all_lanes()]);
        let blocks = self.data.chunks_exact_mut(self.words).zip(self.by_slot.chunks_exact_mut(self.words * LANES));
        for ((block, by_slot), origins) in blocks.zip(self.origins.as_chunks::<LANES>().0) {
            let starts = origins.map(|origin| origin as usize / LANES * LANES * live.len() + origin as usize % LANES);
            let mut pieces = &self.pieces[..];
            for (index, (word, &count)) in block.iter_mut().zip(&self.pieces_in_word).enumerate() {
                let (own, mut lanes);
                ((own, pieces), lanes) = (pieces.split_at(count), [0; LANES]);
                for piece in own {
                    let from = &from[LANES * piece.from..];
                    let mut bits = [0; LANES];
                    (0..LANES).for_each(|lane| bits[lane] = from[starts[lane]]);
                    let gathered = kernel.gather(bits, &piece.gather);
                    (0..LANES).for_each(|lane| lanes[lane] |= gathered[lane] << piece.shift);
                }
                *word = Lanes(lanes);
                (0..LANES).for_each(|lane| by_slot[lane * self.words + index] = lanes[lane]);
            }
        }
    }

    #[inline(always)]
    fn list_options<K: Kernel>(&mut self, kernel: K, source: &Self, live: &[u64]) {
        self.options.resize(self.options.len().max(64 * (live.len() + 1)), 0);
        let mut count = 0;
        for (&bits, options) in live.iter().zip(source.options.as_chunks().0) {
            self.options[count..].first_chunk_mut().into_iter().for_each(|kept| kernel.keep(bits, options, kept));
            count += bits.count_ones() as usize;
        }
        self.count = count;
    }

    /// Cuts the live bits into pieces that each come from one word and go to one word.
    #[inline(always)]
    fn plan_pieces<K: Kernel>(&mut self, kernel: K, live: &[u64]) {
        self.pieces.clear();
        self.pieces_in_word.clear();
        self.pieces_in_word.resize(self.words, 0);
        let mut position = 0;
        for (from, &(mut rest)) in live.iter().enumerate() {
            while rest != 0 {
                let shift = position % 64;
                let mask = if rest.count_ones() + shift <= 64 { rest } else { kernel.lowest_ones(rest, 64 - shift) };
                self.pieces.push(Piece { from, gather: kernel.plan_gather(mask), shift });
                self.pieces_in_word[position as usize / 64] += 1;
                (rest, position) = (rest ^ mask, position + mask.count_ones());
            }
        }
    }

    /// Gives a slot to each column of `blocks` that has a live option. Returns the number of blocks so far.
    #[inline(always)]
    fn keep_occupied<K: Kernel>(
        &mut self,
        kernel: K,
        source: &Self,
        blocks: std::ops::Range<usize>,
        live: &[u64],
    ) -> usize {
        let mut end = self.origins.len();
        self.origins.resize(end + LANES * (blocks.len() + 1), 0);
        for block in blocks {
            let occupied = kernel.occupied_lanes(&source.data[block * live.len()..][..live.len()], live);
            let lanes = SET_BITS[occupied as usize].map(|lane| (block * LANES) as u16 + lane);
            self.origins[end..end + LANES].copy_from_slice(&lanes);
            end += occupied.count_ones() as usize;
        }
        self.origins[end..end + LANES].fill(0);
        self.origins.truncate(end.next_multiple_of(LANES));
        self.origins.len() / LANES
    }
}
