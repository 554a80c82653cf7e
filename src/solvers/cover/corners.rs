//! This tree search fills corners, and always the one that the fewest options fit: the narrowest valley of the skyline.
//! It is for large, blocky pieces, such as the squares of the partridge puzzle, where keeping count of every item's live
//! options takes a thousand times as long as a move does.
//!
//! Each option is filed under its first exact item. An item's *guards* are a few earlier items, one of which is in every
//! option that covers it but is filed elsewhere: for rectangles, the cells above it and to its left. Once they are
//! covered the item is a *corner*, and only its own few options need testing.

use itertools::Itertools;

use super::kernel::{AnyKernel, Kernel, LANES, Lanes, with_kernel};
use super::search::Search;
use super::{Matrix, Rows, tuning};
use crate::solvers::Outcome;

/// Some bits of one word of the set of full items.
type Bits = (u32, u64);

/// Up to eight options that are filed under one item.
#[derive(Default)]
struct Shelf {
    options: Vec<u32>,
    /// The words of the set of full items that they touch, and the bits that each has there.
    words: Vec<u32>,
    tests: Vec<Lanes>,
}

struct Tables {
    shelves: Vec<Shelf>,
    guards: Rows<u32>,
    /// For each option, its exclusive items, its counted items, and the items that it may turn into corners.
    covers: Rows<Bits>,
    counts: Rows<u32>,
    opens: Rows<u32>,
    exact: Vec<u64>,
}

struct Level {
    /// Where its corners start and end in the list.
    corners: (usize, usize),
    item: u32,
    untried: u8,
    taken: Option<u32>,
}

pub(super) struct Corners {
    kernel: AnyKernel,
    tables: Tables,
    /// A bit for each item that can take no more.
    full: Vec<u64>,
    /// How many more uses each counted item may have, and how many of those it can do without.
    room: Vec<(u32, u32)>,
    corners: Vec<u32>,
    levels: Vec<Level>,
    nodes: u64,
}

fn bits_of(items: impl Iterator<Item = u32>) -> Vec<Bits> {
    let bits = items.map(|item| (item / 64, 1 << (item % 64)));
    bits.coalesce(|one, next| if one.0 == next.0 { Ok((one.0, one.1 | next.1)) } else { Err((one, next)) }).collect()
}

/// Picked greedily. `None` if a few are not enough.
fn guards_of(matrix: &Matrix, item: u32, anchors: &[u32]) -> Option<Vec<u32>> {
    let mut intruders =
        matrix.column(item).iter().copied().filter(|&option| anchors[option as usize] != item).collect_vec();
    let mut guards = Vec::new();
    while let Some(&first) = intruders.first() {
        let has = |option: u32, guard: u32| matrix.entry(option, guard).is_some();
        let earlier = matrix.row(first).iter().map(|entry| entry.item).filter(|&other| other < item);
        let candidates = earlier.filter(|&other| matrix.item(other).is_exact());
        let best = candidates.max_by_key(|&guard| intruders.iter().filter(|&&option| has(option, guard)).count());
        let guard = best.filter(|_| guards.len() < tuning::MOST_GUARDS)?;
        intruders.retain(|&option| !has(option, guard));
        guards.push(guard);
    }
    Some(guards)
}

impl Tables {
    /// Also gives the items that are corners from the start.
    fn new(matrix: &Matrix) -> Option<(Self, Vec<u32>)> {
        let all_options = || 0..matrix.option_count() as u32;
        let items = |option: u32| matrix.row(option).iter().map(|entry| entry.item);
        let anchors =
            all_options().map(|option| items(option).find(|&item| matrix.item(item).is_exact()).unwrap_or(u32::MAX));
        let anchors = anchors.collect_vec();
        let mut shelves: Vec<Shelf> = matrix.item_ids().map(|_| Shelf::default()).collect();
        for option in matrix.options() {
            let shelf =
                shelves.get_mut(anchors[option as usize] as usize).filter(|shelf| shelf.options.len() < LANES)?;
            for (word, bits) in bits_of(items(option)) {
                let place = shelf.words.iter().position(|&known| known == word).unwrap_or_else(|| {
                    shelf.words.push(word);
                    shelf.tests.push(Lanes::default());
                    shelf.words.len() - 1
                });
                shelf.tests[place].0[shelf.options.len()] = bits;
            }
            shelf.options.push(option);
        }
        if shelves.iter().any(|shelf| shelf.words.len() > tuning::MOST_WORDS_OF_A_SHELF) {
            return None;
        }

        let guarded = |item: u32| matrix.item(item).is_exact().then(|| guards_of(matrix, item, &anchors)).flatten();
        let all_guards = matrix.item_ids().map(guarded).collect_vec();
        let pairs = || {
            (0..).zip(&all_guards).flat_map(|(item, guards)| guards.iter().flatten().map(move |&guard| (item, guard)))
        };
        let guards = Rows::grouped(matrix.items().len(), pairs);
        let wards = Rows::grouped(matrix.items().len(), || pairs().map(|(item, guard)| (guard, item)));
        let (mut covers, mut counts, mut opens) = (Rows::new(), Rows::new(), Rows::new());
        for option in all_options() {
            covers.push(bits_of(items(option).filter(|&item| !matrix.item(item).is_counted())));
            counts.push(items(option).filter(|&item| matrix.item(item).is_counted()));
            let reached = items(option).flat_map(|item| wards.get(item)).copied();
            opens.push(reached.filter(|&ward| matrix.entry(option, ward).is_none()).sorted().dedup());
        }
        let mut exact = vec![0; matrix.items().len().div_ceil(64)];
        let exact_items = matrix.item_ids().filter(|&item| matrix.item(item).is_exact());
        bits_of(exact_items).into_iter().for_each(|(word, bits)| exact[word as usize] = bits);
        let unguarded = all_guards.iter().positions(|guards| guards.as_ref().is_some_and(Vec::is_empty));
        Some((Self { shelves, guards, covers, counts, opens, exact }, unguarded.map(|item| item as u32).collect()))
    }
}

impl Corners {
    /// Whether the pieces are large, and can lie over each cell in many ways.
    pub fn suits(matrix: &Matrix) -> bool {
        let entries = matrix.entry_count();
        entries >= tuning::LARGE_OPTION * matrix.options().count()
            && entries >= tuning::LONG_COLUMN * matrix.items().len()
    }

    /// `None` unless the items are plain or counted, and each has a few options filed under it.
    pub fn new(matrix: &Matrix, kernel: AnyKernel) -> Option<Self> {
        if matrix.is_weighted() || matrix.items().iter().any(|item| item.coloured || item.min > item.max) {
            return None;
        }
        let (tables, corners) = Tables::new(matrix)?;
        let room = matrix
            .items()
            .iter()
            .map(|item| if item.is_counted() { (item.max, item.max.saturating_sub(item.min)) } else { (0, 0) });
        let full = vec![0; tables.exact.len()];
        let mut search = Self { kernel, tables, full, room: room.collect(), corners, levels: Vec::new(), nodes: 0 };
        let root = search.level(super::kernel::Portable, 0)?;
        search.levels.push(root);
        Some(search)
    }

    #[inline(always)]
    fn is_full(&self, item: u32) -> bool {
        self.full[item as usize / 64] >> (item % 64) & 1 == 1
    }

    /// A bit for each option on the item's shelf that fits.
    #[inline(always)]
    fn fitting<K: Kernel>(&self, kernel: K, item: u32) -> u8 {
        let (shelf, mut words) = (&self.tables.shelves[item as usize], [0; tuning::MOST_WORDS_OF_A_SHELF]);
        words.iter_mut().zip(&shelf.words).for_each(|(word, &index)| *word = self.full[index as usize]);
        !kernel.occupied_lanes(&shelf.tests, &words) & ((1u16 << shelf.options.len()) - 1) as u8
    }

    /// The level whose corners start here in the list. `None` if no item is open.
    #[inline(always)]
    fn level<K: Kernel>(&self, kernel: K, start: usize) -> Option<Level> {
        // The first open item serves as a corner even if it has no guards.
        let mut open = self.tables.exact.iter().zip(&self.full).map(|(exact, full)| exact & !full).zip(0..);
        let first = open.find(|&(bits, _)| bits != 0).map(|(bits, word)| 64 * word + bits.trailing_zeros())?;
        let mut best = (first, self.fitting(kernel, first));
        for &item in self.corners[start..].iter().filter(|&&item| item != first) {
            let fitting = self.fitting(kernel, item);
            let is_better = (fitting.count_ones(), item) < (best.1.count_ones(), best.0);
            best = std::hint::select_unpredictable(is_better, (item, fitting), best);
        }
        Some(Level { corners: (start, self.corners.len()), item: best.0, untried: best.1, taken: None })
    }

    /// Takes an option, or puts it back.
    #[inline(always)]
    fn toggle(&mut self, option: u32, is_taken: bool) {
        self.tables.covers.get(option).iter().for_each(|&(word, bits)| self.full[word as usize] ^= bits);
        for &item in self.tables.counts.get(option) {
            let room = &mut self.room[item as usize].0;
            let before = std::mem::replace(room, if is_taken { *room - 1 } else { *room + 1 });
            self.full[item as usize / 64] ^= u64::from(before.min(*room) == 0) << (item % 64);
        }
    }

    /// Adds to the list the corners that there are after an option, given those before it.
    #[inline(always)]
    fn list_corners(&mut self, option: u32, (start, end): (usize, usize)) {
        self.corners.truncate(end);
        for index in start..end {
            let item = self.corners[index];
            self.corners.extend((!self.is_full(item)).then_some(item));
        }
        for &item in self.tables.opens.get(option) {
            let is_guarded = self.tables.guards.get(item).iter().fold(true, |all, &guard| all & self.is_full(guard));
            if is_guarded & !self.is_full(item) {
                self.corners.push(item);
            }
        }
    }

    #[inline(always)]
    fn run<K: Kernel>(&mut self, kernel: K, end: u64) -> Outcome<Vec<u32>> {
        while self.nodes < end {
            let Some(level) = self.levels.last_mut() else { return Outcome::Finished };
            let options = &self.tables.shelves[level.item as usize].options;
            let next = options.get(level.untried.trailing_zeros() as usize).copied();
            level.untried &= level.untried.wrapping_sub(1);
            let corners = level.corners;
            if let Some(last) = std::mem::replace(&mut level.taken, next) {
                self.toggle(last, false);
            }
            let Some(option) = next else {
                self.levels.pop();
                continue;
            };
            self.nodes += 1;
            self.toggle(option, true);
            self.list_corners(option, corners);
            match self.level(kernel, corners.1) {
                Some(level) => self.levels.extend((level.untried != 0).then_some(level)),
                None if self.room.iter().all(|&(room, slack)| room <= slack) => {
                    return Outcome::Solution(self.levels.iter().filter_map(|level| level.taken).collect());
                }
                None => {}
            }
        }
        Outcome::Paused
    }
}

impl Search for Corners {
    fn advance(&mut self, budget: u64) -> Outcome<Vec<u32>> {
        let end = self.nodes + budget / tuning::CORNER_NODE_WORK + 1;
        with_kernel!(self.kernel, kernel => kernel.run(#[inline(always)] || self.run(kernel, end)))
    }

    fn work(&self) -> u64 {
        self.nodes * tuning::CORNER_NODE_WORK
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
