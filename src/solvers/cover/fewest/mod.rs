//! This is the usual tree search. It always branches on the item with the fewest options, and keeps its state as
//! bitsets.
//!
//! The tree is that of Dancing Links, but the live options are one bitset and each item is a column of bits, so
//! there is nothing to undo. A child is dead exactly when fewer columns have a live option than there are items
//! still open, which is cheaper to test than to count. As options die, the matrix is repacked into fewer words.

mod frame;
mod layout;

use self::frame::Frame;
pub(super) use self::layout::{Layout, Node};
use super::Unit;
use super::first_open::Batch;
use super::kernel::{AnyKernel, Kernel, with_kernel};
use super::unit::{Branching, Paused, Sink};
use crate::solvers::cover::tuning;

/// A set of options. Small ones are arrays, so that every loop over their words is unrolled.
trait Bits: Clone + AsRef<[u64]> + AsMut<[u64]> {
    const UNROLLED: bool;

    fn zeroed(words: usize) -> Self;
}

impl<const WORDS: usize> Bits for [u64; WORDS] {
    const UNROLLED: bool = true;

    #[inline(always)]
    fn zeroed(_: usize) -> Self {
        [0; WORDS]
    }
}

impl Bits for Vec<u64> {
    const UNROLLED: bool = false;

    fn zeroed(words: usize) -> Self {
        vec![0; words]
    }
}

#[inline(always)]
pub(super) fn ones(words: &[u64]) -> impl Iterator<Item = usize> + '_ {
    let bits = |word: u64| {
        std::iter::successors(Some(word).filter(|&bits| bits != 0), |bits| {
            Some(bits & (bits - 1)).filter(|&bits| bits != 0)
        })
    };
    words
        .iter()
        .enumerate()
        .flat_map(move |(index, &word)| bits(word).map(move |bits| 64 * index + bits.trailing_zeros() as usize))
}

#[inline(always)]
pub(super) fn population(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// The work of testing one child of a node whose matrix has this many blocks of words.
#[inline(always)]
pub(super) fn child_work(lanes: usize) -> u64 {
    24 + lanes as u64 / 2
}

impl Layout {
    /// With a `batch`, nodes that are deep enough are handed to it.
    pub fn search(
        &self,
        kernel: AnyKernel,
        unit: &Unit,
        batch: Option<Batch<'_>>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Paused> {
        let Some(node) = self.node(unit) else { return Ok(()) };
        sink.work += self.root.all_lanes() as u64;
        sink.begin(0);
        let hand_over_at = batch.as_ref().map_or(usize::MAX, Batch::depth);
        let mut search = BitsetSearch {
            layout: self,
            sink,
            path: unit.taken().collect(),
            used: node.used,
            spare: Vec::new(),
            repacking_balances: [0; _],
            batch,
            hand_over_at,
        };
        with_kernel!(kernel, kernel => {
            let outcome = match self.is_plain() {
                true => search.start::<_, false>(kernel, node.live, node.open),
                false => search.start::<_, true>(kernel, node.live, node.open),
            };
            search.batch.iter_mut().for_each(|batch| batch.flush(kernel, search.sink));
            outcome
        })
    }
}

/// One run on one unit. It recurses, and each level owns its set of live options.
struct BitsetSearch<'a, 's> {
    layout: &'a Layout,
    sink: &'a mut Sink<'s>,
    path: Vec<u32>,
    /// How much of each counted item the path has used.
    used: Vec<u32>,
    spare: Vec<Frame>,
    /// By the words of a small frame, what repacking it has gained or lost, in nodes.
    repacking_balances: [i64; frame::MOST_UNROLLED + 1],
    batch: Option<Batch<'a>>,
    hand_over_at: usize,
}

/// What to branch on.
#[derive(Clone, Copy)]
enum Choice {
    /// An exact item's slot.
    Exact(usize),
    /// A counter's slot, and how many of its options can be the first taken.
    Counted(usize, u32),
    /// Nothing more is needed: add each live option, or stop.
    Anything,
}

// `GENERAL` is false when there are no counters and every option has an exact item.
impl BitsetSearch<'_, '_> {
    fn start<K: Kernel, const GENERAL: bool>(&mut self, kernel: K, live: Vec<u64>, open: u32) -> Result<(), Paused> {
        let root = &self.layout.root;
        if kernel.run(|| kernel.occupied(root.exact_blocks(), &live)) < open {
            return Ok(());
        }
        self.visit::<K, Vec<u64>, GENERAL>(kernel, root, live, open)
    }

    /// Searches below a node at which every open exact item has a live option.
    #[inline(always)]
    fn visit<K: Kernel, B: Bits, const GENERAL: bool>(
        &mut self,
        kernel: K,
        frame: &Frame,
        live: B,
        open: u32,
    ) -> Result<(), Paused> {
        if self.path.len() >= self.hand_over_at && open > 0 {
            self.batch.iter_mut().for_each(|batch| batch.add(kernel, &self.path, self.sink));
            return Ok(());
        }
        if !GENERAL && open == 0 {
            self.sink.found(&self.path);
            return Ok(());
        }
        kernel.run(
            #[inline(always)]
            || self.branch::<K, B, GENERAL>(kernel, frame, live, open),
        )
    }

    #[inline(always)]
    fn branch<K: Kernel, B: Bits, const GENERAL: bool>(
        &mut self,
        kernel: K,
        frame: &Frame,
        live: B,
        open: u32,
    ) -> Result<(), Paused> {
        self.sink.check()?;
        let (mut choice, mut degree) = (Choice::Anything, u32::MAX);
        if let Some(item) = self.batch.as_ref().and_then(|batch| batch.item_to_branch_on(&self.path)) {
            let slot = frame.slot(Layout::column_of_exact(item));
            (choice, degree) = (Choice::Exact(slot), population(frame.column(slot, &live).as_ref()) as u32);
        } else if !GENERAL || open > 0 {
            let (slot, count) = kernel.fewest(frame.exact_blocks(), live.as_ref());
            (choice, degree) = (Choice::Exact(slot), count);
        }
        if GENERAL {
            self.sink.work += 4 * self.used.len() as u64;
            for (counter, &used) in
                self.layout.counters.iter().zip(&self.used).filter(|(counter, used)| **used < counter.min)
            {
                let slot = frame.slot(counter.column);
                let size = population(frame.column(slot, &live).as_ref()) as u32;
                let firsts = size.saturating_sub(if self.layout.weighted { 0 } else { counter.min - used - 1 });
                // Such a branch skips options, and the batch would not know.
                if firsts < degree && (firsts == 0 || self.batch.is_none()) {
                    (choice, degree) = (Choice::Counted(slot, firsts), firsts);
                }
            }
        }
        let words = live.as_ref().len();
        let is_huge = !B::UNROLLED && frame.all_lanes() >= tuning::HUGE_FRAME;
        if is_huge {
            self.sink.work += tuning::WORK_TO_COUNT_A_BLOCK * frame.all_lanes() as u64;
        }
        if words > 1 && (degree > 1 || is_huge && degree == 1) {
            let needed = frame::words_for(population(live.as_ref()));
            let gains_unrolling = !B::UNROLLED && needed <= frame::MOST_UNROLLED;
            let saves_words = 2 * needed <= words && (words - needed) * degree as usize >= tuning::LEAST_WORDS_SAVED;
            if gains_unrolling || saves_words && self.repacking_pays(words) {
                return self.repack::<K, GENERAL>(kernel, frame, live.as_ref(), open, choice);
            }
        }
        self.expand::<K, B, GENERAL>(kernel, frame, live, open, choice)
    }

    /// Whether the subtrees below frames of this size have lately been large enough to repay repacking. A debt slowly
    /// lapses, so that it is tried again now and then.
    #[inline(always)]
    fn repacking_pays(&mut self, words: usize) -> bool {
        let Some(balance) = self.repacking_balances.get_mut(words) else { return true };
        *balance += 1;
        *balance > 0
    }

    #[inline(never)]
    fn repack<K: Kernel, const GENERAL: bool>(
        &mut self,
        kernel: K,
        frame: &Frame,
        live: &[u64],
        open: u32,
        choice: Choice,
    ) -> Result<(), Paused> {
        let mut packed = self.spare.pop().unwrap_or_default();
        kernel.run(
            #[inline(always)]
            || packed.fill_from(kernel, frame, live, self.layout.clears_slots),
        );
        self.sink.work += 40 + 8 * frame.all_lanes() as u64;
        let choice = match choice {
            Choice::Exact(slot) => Choice::Exact(packed.slot(frame.column_in(slot))),
            Choice::Counted(slot, firsts) => Choice::Counted(packed.slot(frame.column_in(slot)), firsts),
            Choice::Anything => choice,
        };
        let nodes_before = self.sink.nodes;
        let outcome = match packed.words() {
            1 => self.expand_all::<K, [u64; 1], GENERAL>(kernel, &packed, open, choice),
            2 => self.expand_all::<K, [u64; 2], GENERAL>(kernel, &packed, open, choice),
            3 => self.expand_all::<K, [u64; 3], GENERAL>(kernel, &packed, open, choice),
            4 => self.expand_all::<K, [u64; 4], GENERAL>(kernel, &packed, open, choice),
            6 => self.expand_all::<K, [u64; 6], GENERAL>(kernel, &packed, open, choice),
            8 => self.expand_all::<K, [u64; 8], GENERAL>(kernel, &packed, open, choice),
            _ => self.expand_all::<K, Vec<u64>, GENERAL>(kernel, &packed, open, choice),
        };
        if let Some(balance) = self.repacking_balances.get_mut(live.len()) {
            let gain = (self.sink.nodes - nodes_before) as i64 - tuning::NODES_TO_REPAY_REPACKING;
            *balance = (*balance + gain).min(tuning::GREATEST_REPACKING_BALANCE);
        }
        self.spare.push(packed);
        outcome
    }

    #[inline(always)]
    fn expand_all<K: Kernel, B: Bits, const GENERAL: bool>(
        &mut self,
        kernel: K,
        frame: &Frame,
        open: u32,
        choice: Choice,
    ) -> Result<(), Paused> {
        kernel.run(
            #[inline(always)]
            || self.expand::<K, B, GENERAL>(kernel, frame, frame.everything(), open, choice),
        )
    }

    #[inline(always)]
    fn expand<K: Kernel, B: Bits, const GENERAL: bool>(
        &mut self,
        kernel: K,
        frame: &Frame,
        mut live: B,
        open: u32,
        choice: Choice,
    ) -> Result<(), Paused> {
        let (branches, firsts) = match choice {
            Choice::Counted(slot, firsts) if GENERAL => (frame.column(slot, &live), firsts as usize),
            Choice::Anything if GENERAL => (live.clone(), usize::MAX),
            Choice::Exact(slot) | Choice::Counted(slot, _) => (frame.column(slot, &live), usize::MAX),
            Choice::Anything => unreachable!("a plain node has an open exact item"),
        };
        let or_none = GENERAL && matches!(choice, Choice::Anything);
        let blocks = frame.exact_blocks();
        let mut tried = 0;
        let mut waiting = branches.clone();
        for (words, first_word) in waiting.as_mut().chunks_mut(64).zip((0..).step_by(64)) {
            // Most words are empty, in no pattern that the processor could predict, so a mask leads to the others.
            let mut occupied = words.iter().rev().fold(0u64, |mask, &bits| mask << 1 | u64::from(bits != 0));
            while occupied != 0 && (!GENERAL || tried < firsts) {
                let word = occupied.trailing_zeros() as usize;
                let bits = words[word];
                words[word] = bits & bits.wrapping_sub(1);
                occupied ^= u64::from(words[word] == 0) << word;
                let option = frame.option(64 * (first_word + word) + bits.trailing_zeros() as usize);
                if GENERAL {
                    live.as_mut()[first_word + word] &= !(bits & bits.wrapping_neg());
                }
                tried += 1;
                let mut child = live.clone();
                self.layout.rules_out(option).iter().for_each(|&column| frame.remove(column, child.as_mut()));
                let open = open - self.layout.exact_items(option);
                let fits = !GENERAL || self.layout.count(option, frame, &mut self.used, child.as_mut());
                if fits && kernel.occupied(blocks, child.as_ref()) == open {
                    self.path.push(option);
                    if self.visit::<K, B, GENERAL>(kernel, frame, child, open).is_err() {
                        let untried = population(branches.as_ref()).min(firsts) - tried + usize::from(or_none);
                        return self.pause(frame, branches.as_ref(), tried, untried);
                    }
                    self.path.pop();
                }
                if GENERAL {
                    self.layout.uncount(option, &mut self.used);
                }
            }
        }
        self.sink.nodes += tried as u64;
        self.sink.work += tried as u64 * child_work(blocks.len());
        if or_none {
            self.sink.found(&self.path);
        }
        Ok(())
    }

    #[cold]
    fn pause(&mut self, frame: &Frame, branches: &[u64], started: usize, untried: usize) -> Result<(), Paused> {
        let mut tried: Vec<u32> = ones(branches).take(started).map(|index| frame.option(index)).collect();
        self.sink.nodes += started as u64;
        self.sink.steps.extend(tried.pop().map(|option| Branching { tried, option, untried }));
        Err(Paused)
    }
}
