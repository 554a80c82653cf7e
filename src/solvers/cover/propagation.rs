//! This search is for small matrices in which propagation does most of the work, as it does once clues are given. To
//! *propagate* is to take an option because some item has no other left.
//!
//! The state has a field for each exact item: a bit for each of its live options, and above those a guard bit that is
//! set while the item is open. A table holds, for each option, the state that taking it alone would leave. So a move
//! is one AND over the whole state, and two subtractions in the same pass show every item that is down to one option
//! or none. The table is costly to make, so this pays only when one matrix is searched many times.
//!
//! A guess is made on an item with two options, the one that has most often been part of a dead end.

use super::kernel::{AnyKernel, Kernel, LANES, Lanes, with_kernel};
use super::repeated::Assumptions;
use super::{Matrix, tuning};
use crate::solvers::Outcome;

/// The options that are left to try for one item: its word, and their bits.
type Branches = (usize, u64);

pub(super) struct Propagation {
    kernel: AnyKernel,
    /// The length of a state.
    blocks: usize,
    /// Every word has the same fields, each this wide with its guard.
    width: u32,
    guards: u64,
    lowest_bits: u64,
    start: Vec<Lanes>,
    /// For each option, the state that taking it alone would leave.
    after: Vec<Lanes>,
    /// For each option, its bits in a state. It has none if it can never be chosen.
    bits: Vec<Vec<u32>>,
    /// The option that each bit of a state stands for.
    options: Vec<u32>,
}

fn word(state: &[Lanes], index: usize) -> u64 {
    state[index / LANES].0[index % LANES]
}

fn has(state: &[Lanes], bit: u32) -> bool {
    word(state, bit as usize / 64) >> (bit % 64) & 1 == 1
}

fn flip(state: &mut [Lanes], bit: u32) {
    state[bit as usize / 64 / LANES].0[bit as usize / 64 % LANES] ^= 1 << (bit % 64);
}

fn clear(state: &mut [Lanes], bit: u32) {
    state[bit as usize / 64 / LANES].0[bit as usize / 64 % LANES] &= !(1 << (bit % 64));
}

impl Propagation {
    /// `None` unless the matrix is small, has no counted item, and has an exact item in every option.
    pub fn new(matrix: &Matrix, kernel: AnyKernel) -> Option<Self> {
        let exact: Vec<u32> = matrix.item_ids().filter(|&item| matrix.item(item).is_exact()).collect();
        let width = exact.iter().map(|&item| matrix.column(item).len().max(1) + 1).max().filter(|&width| width < 64)?;
        let in_a_word = 64 / width;
        let blocks = exact.len().div_ceil(in_a_word * LANES);
        if matrix.items().iter().any(|item| item.is_counted())
            || blocks * matrix.option_count() * size_of::<Lanes>() > tuning::MOST_PROPAGATION_BYTES
        {
            return None;
        }

        let mut start = vec![Lanes::default(); blocks];
        let (mut bits, mut options) = (vec![Vec::new(); matrix.option_count()], vec![0; 64 * LANES * blocks]);
        let mut guard_of = vec![None; matrix.items().len()];
        for (index, &item) in exact.iter().enumerate() {
            let lowest = (index / in_a_word * 64 + index % in_a_word * width) as u32;
            flip(&mut start, *guard_of[item as usize].insert(lowest + width as u32 - 1));
            for (&option, bit) in matrix.column(item).iter().zip(lowest..) {
                flip(&mut start, bit);
                bits[option as usize].push(bit);
                options[bit as usize] = option;
            }
        }
        if matrix.options().any(|option| bits[option as usize].is_empty()) {
            return None;
        }

        let mut after = start.repeat(matrix.option_count());
        for (option, state) in (0..).zip(after.chunks_exact_mut(blocks)) {
            for &entry in matrix.row(option) {
                let excluded = matrix.uses(entry.item).filter(|&(_, theirs)| !theirs.shares_with(entry));
                let excluded_bits = excluded.flat_map(|(other, _)| &bits[other as usize]);
                excluded_bits.chain(&guard_of[entry.item as usize]).for_each(|&bit| clear(state, bit));
            }
        }
        let lowest_bits = (0..in_a_word).fold(0, |bits, field| bits | 1 << (field * width));
        let (guards, width) = (lowest_bits << (width - 1), width as u32);
        Some(Self { kernel, blocks, width, guards, lowest_bits, start, after, bits, options })
    }

    /// Gives each solution to `found`, until that returns false. Also returns the number of moves.
    pub fn search(&self, assumed: &Assumptions, budget: u64, found: &mut dyn FnMut(&[u32]) -> bool) -> (Outcome, u64) {
        let mut search = Search {
            table: self,
            states: self.start.clone(),
            guesses: Vec::new(),
            path: Vec::with_capacity(self.blocks * LANES * 2),
            suspects: Vec::new(),
            moves: 0,
        };
        if !search.assume(assumed) {
            return (Outcome::Finished, 0);
        }
        let most_moves = budget / self.move_work();
        let end =
            with_kernel!(self.kernel, kernel => kernel.run(#[inline(always)] || search.run(kernel, most_moves, found)));
        (end, search.moves)
    }

    fn move_work(&self) -> u64 {
        20 + 5 * self.blocks as u64
    }

    #[inline(always)]
    fn after(&self, option: u32) -> &[Lanes] {
        &self.after[option as usize * self.blocks..][..self.blocks]
    }

    /// The guards of the fields that have an option, and the word with the first option of each taken out.
    #[inline(always)]
    fn peel(&self, word: u64) -> (u64, u64) {
        let borrowed = (word | self.guards) - self.lowest_bits;
        (borrowed & self.guards, word & borrowed)
    }

    /// The live options of the item whose guard is this bit.
    #[inline(always)]
    fn field(&self, state: &[Lanes], guard: u32) -> Branches {
        let (index, top) = (guard as usize / 64, 1 << (guard % 64));
        (index, word(state, index) & (top - (top >> (self.width - 1))))
    }

    /// The guard of the first item for which `test` sets it.
    #[inline(always)]
    fn first_item(&self, state: &[Lanes], test: impl Fn(u64) -> u64) -> Option<u32> {
        let mut words = Lanes::flatten(state).iter().map(|&word| word & self.guards & test(word)).zip(0..);
        words.find(|&(guards, _)| guards != 0).map(|(guards, index)| 64 * index + guards.trailing_zeros())
    }
}

/// What a move leads to. An item is named by its guard.
enum Sight {
    Dead,
    Propagated(u32),
    Open,
}

struct Guess {
    item: u32,
    untried: Branches,
    depth: usize,
}

struct Search<'a> {
    table: &'a Propagation,
    /// One from before each guess that has options left to try, and then the current one.
    states: Vec<Lanes>,
    guesses: Vec<Guess>,
    path: Vec<u32>,
    /// Items with how many dead ends they had a part in, the most first.
    suspects: Vec<(u32, u32)>,
    moves: u64,
}

impl Search<'_> {
    /// False if the assumptions contradict one another.
    fn assume(&mut self, assumed: &Assumptions) -> bool {
        let table = self.table;
        let skipped = assumed.skipped.iter().flat_map(|&option| &table.bits[option as usize]);
        skipped.for_each(|&bit| clear(&mut self.states, bit));
        for &option in &assumed.taken {
            if !table.bits[option as usize].first().is_some_and(|&bit| has(&self.states, bit)) {
                return false;
            }
            for (own, kept) in self.states.iter_mut().zip(table.after(option)) {
                (0..LANES).for_each(|lane| own.0[lane] &= kept.0[lane]);
            }
            self.path.push(option);
        }
        true
    }

    #[inline(always)]
    fn run<K: Kernel>(&mut self, kernel: K, most_moves: u64, found: &mut dyn FnMut(&[u32]) -> bool) -> Outcome {
        let table = self.table;
        let (mut kept, mut item) = (&table.start[..], 0);
        while self.moves < most_moves {
            self.moves += 1;
            let next = match self.narrow(kernel, kept) {
                Sight::Propagated(propagated) => Some((propagated, table.field(self.state(), propagated))),
                Sight::Dead => {
                    let starved = table.first_item(self.state(), |word| !table.peel(word).0);
                    starved.into_iter().chain((self.moves > 1).then_some(item)).for_each(|item| self.suspect(item));
                    self.next_branch()
                }
                Sight::Open => {
                    match self.item_to_guess() {
                        Some(item) => self.guess(item),
                        None if found(&self.path) => {}
                        None => return Outcome::Solution(()),
                    }
                    self.next_branch()
                }
            };
            let Some((next_item, (index, bits))) = next else { return Outcome::Finished };
            let option = table.options[64 * index + bits.trailing_zeros() as usize];
            self.path.push(option);
            (kept, item) = (table.after(option), next_item);
        }
        Outcome::Paused
    }

    #[inline(always)]
    fn state(&self) -> &[Lanes] {
        &self.states[self.states.len() - self.table.blocks..]
    }

    /// Keeps only these bits of the current state. Nearly all the time goes here, so it has no branch.
    #[inline(always)]
    fn narrow<K: Kernel>(&mut self, kernel: K, kept: &[Lanes]) -> Sight {
        let (table, start) = (self.table, self.states.len() - kept.len());
        let (mut starved, mut propagated) = (Lanes::default(), 0u32);
        for ((own, kept), block) in self.states[start..].iter_mut().zip(kept).zip(0..) {
            let (mut words, mut lone) = (*own, Lanes::default());
            for lane in 0..LANES {
                let word = words.0[lane] & kept.0[lane];
                let (has_one, rest) = table.peel(word);
                words.0[lane] = word;
                starved.0[lane] |= word & !has_one;
                lone.0[lane] = word & !table.peel(rest).0;
            }
            *own = words;
            let lanes = kernel.occupied_lanes(&[lone], &[table.guards]);
            propagated = std::hint::select_unpredictable(lanes == 0, propagated, block << LANES | u32::from(lanes));
        }
        if kernel.occupied_lanes(&[starved], &[table.guards]) != 0 {
            return Sight::Dead;
        }
        if propagated == 0 {
            return Sight::Open;
        }
        let index = (propagated >> LANES) * LANES as u32 + propagated.trailing_zeros();
        let word = word(&self.states[start..], index as usize);
        Sight::Propagated(64 * index + (word & table.guards & !table.peel(table.peel(word).1).0).trailing_zeros())
    }

    /// In a state where every open item has two options or more. `None` if no item is open.
    #[inline(always)]
    fn item_to_guess(&self) -> Option<u32> {
        let (table, state) = (self.table, self.state());
        let any_open = table.first_item(state, |_| u64::MAX)?;
        let suspect = self.suspects.iter().find(|&&(item, _)| table.field(state, item).1.count_ones() == 2);
        let with_at_most = |most: u32| {
            table.first_item(state, |word| !table.peel((0..most).fold(word, |rest, _| table.peel(rest).1)).0)
        };
        suspect.map(|&(item, _)| item).or_else(|| (2..table.width).find_map(with_at_most)).or(Some(any_open))
    }

    fn guess(&mut self, item: u32) {
        self.guesses.push(Guess { item, untried: self.table.field(self.state(), item), depth: self.path.len() });
        // What `next_branch` drops, as it does a dead end.
        self.states.resize(self.states.len() + self.table.blocks, Lanes::default());
    }

    /// Drops the current state and goes back to the last guess. The first of the bits is the option to take there.
    #[inline(always)]
    fn next_branch(&mut self) -> Option<(u32, Branches)> {
        let guess = self.guesses.last_mut()?;
        let (branch, current) = ((guess.item, guess.untried), self.states.len() - self.table.blocks);
        self.path.truncate(guess.depth);
        guess.untried.1 &= guess.untried.1 - 1;
        if guess.untried.1 == 0 {
            self.guesses.pop();
            self.states.truncate(current);
        } else {
            self.states.copy_within(current - self.table.blocks..current, current);
        }
        Some(branch)
    }

    fn suspect(&mut self, item: u32) {
        let mut place = self.suspects.iter().position(|&(known, _)| known == item).unwrap_or_else(|| {
            self.suspects.push((item, 0));
            self.suspects.len() - 1
        });
        self.suspects[place].1 += 1;
        while place > 0 && self.suspects[place - 1].1 <= self.suspects[place].1 {
            self.suspects.swap(place - 1, place);
            place -= 1;
        }
    }
}
