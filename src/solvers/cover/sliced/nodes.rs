//! The node that each lane has come to, and the stack of guesses that led there. Every mask has a bit for each lane.
//!
//! A guess is always made on the first item with two live options. The first branch takes one, and the second the
//! other. So going back needs no record of the guess: the same live options lead to the same item again.
//!
//! The live options only shrink on the way down. So the whole stack is one small number for each option, its *stamp*:
//! the depth of the deepest guess at which it was still live. Numbers are bit-sliced too, with one mask for each bit.

use std::cell::Cell;

use crate::solvers::cover::kernel::Vector;
use crate::solvers::cover::repeated::Assumptions;
use crate::solvers::cover::{Matrix, Rows, tuning};

/// What each lane knows of one option. One that is taken stays live.
#[derive(Clone)]
pub(super) struct State<V: Copy> {
    live: Cell<V>,
    taken: Cell<V>,
}

/// Columns point straight at their options, so that the inner loops check no index. They go in threes, because one
/// instruction can combine three vectors, and a column is filled up with an option that is never live.
type Three<'a, V> = [&'a State<V>; 3];

pub(super) struct Nodes<'a, V: Copy> {
    matrix: &'a Matrix,
    none: V,
    options: &'a [State<V>],
    /// The columns of the items that must be covered, and of those that may be.
    exact: Rows<Three<'a, V>>,
    optional: Rows<Three<'a, V>>,
    /// The number of guesses that have a branch left, from its lowest bit.
    depth: Vec<V>,
    /// Option by option, with as many bits as `depth`.
    stamps: Vec<V>,
}

/// What propagation has shown. A lane that is in none of these has more to propagate.
pub(super) struct Sight<V> {
    pub dead: V,
    pub solved: V,
    pub stuck: V,
}

pub(super) struct Moves<V> {
    /// They take the first branch of a new guess.
    pub guessing: V,
    /// Those of them whose second branch goes to another lane, and not on their stack.
    pub helped: V,
    /// The lanes that get those branches, which are the same [shifted](Vector::shifted) by `shift`.
    pub helping: V,
    pub shift: u32,
    /// They take the second branch of their last guess.
    pub returning: V,
    /// They go to the root.
    pub starting: V,
}

/// The lanes in which at least one, and at least two, of some masks are set.
#[derive(Clone, Copy)]
struct Tally<V> {
    once: V,
    twice: V,
}

impl<V: Vector> Tally<V> {
    #[inline(always)]
    fn of(column: &[Three<'_, V>], none: V, mask: impl Fn(&State<V>) -> V) -> Self {
        let (mut once, mut twice) = (none, none);
        for &[a, b, c] in column {
            let (a, b, c) = (mask(a), mask(b), mask(c));
            let (any, most) = (a | b | c, a & b | (a | b) & c);
            (once, twice) = (once | any, twice | most | once & any);
        }
        Self { once, twice }
    }
}

impl<V: Vector> State<V> {
    /// One for each option, and one more to fill up columns.
    pub fn all(matrix: &Matrix, none: V) -> Vec<Self> {
        vec![Self { live: none.into(), taken: none.into() }; matrix.option_count() + 1]
    }
}

impl<'a, V: Vector> Nodes<'a, V> {
    pub fn new(matrix: &'a Matrix, states: &'a [State<V>], none: V) -> Self {
        let (options, filler) = states.split_at(matrix.option_count());
        let (mut exact, mut optional) = (Rows::new(), Rows::new());
        for item in matrix.item_ids() {
            let state = |option: Option<&u32>| option.map_or(&filler[0], |&option| &options[option as usize]);
            let columns = if matrix.item(item).is_exact() { &mut exact } else { &mut optional };
            columns.push(matrix.column(item).chunks(3).map(|three| [0, 1, 2].map(|index| state(three.get(index)))));
        }
        Self { matrix, none, options, exact, optional, depth: Vec::new(), stamps: Vec::new() }
    }

    #[inline(always)]
    pub fn have_guessed(&self) -> V {
        self.depth.iter().fold(self.none, |any, &bit| any | bit)
    }

    pub fn solution(&self, lane: usize) -> Vec<u32> {
        let (mut taken, mut count) = (vec![0; self.options.len()], 0);
        for (option, state) in (0..).zip(self.options) {
            taken[count] = option;
            count += usize::from(state.taken.get().has(lane));
        }
        taken[..count].to_vec()
    }

    /// For a lane at the root. False if an option that must be taken cannot be.
    #[inline(always)]
    pub fn assume(&self, lane: usize, assumed: &Assumptions) -> bool {
        let only = self.none.with(lane, true);
        for &option in &assumed.skipped {
            let state = &self.options[option as usize];
            state.live.set(state.live.get() & !only);
        }
        let mut is_live = only;
        for &option in &assumed.taken {
            let state = &self.options[option as usize];
            state.taken.set(state.taken.get() | only);
            is_live = is_live & state.live.get();
        }
        is_live.any()
    }

    /// Goes through the items a few times. Where an item has one option left, that is taken, and where one is taken,
    /// the others die. Nearly all the time goes here.
    #[inline(always)]
    pub fn propagate(&self) -> Sight<V> {
        let none = self.none;
        let (mut dead, mut open, mut changed) = (none, none, none);
        for _ in 0..tuning::SLICED_PASSES {
            (open, changed) = (none, none);
            for column in self.exact.iter() {
                let (live, taken) = self.tally(column);
                dead = dead | !live.once | taken.twice;
                open = open | !taken.once;
                changed = changed | !(taken.once ^ live.twice);
                for three in column {
                    for state in three {
                        let (is_live, is_taken) = (state.live.get(), state.taken.get());
                        state.live.set(is_live & (is_taken | !taken.once));
                        state.taken.set(is_taken | is_live & !live.twice);
                    }
                }
            }
            for column in self.optional.iter() {
                let (live, taken) = self.tally(column);
                dead = dead | taken.twice;
                changed = changed | taken.once & live.twice;
                for state in column.as_flattened() {
                    state.live.set(state.live.get() & (state.taken.get() | !taken.once));
                }
            }
        }
        Sight { dead, solved: !dead & !open, stuck: !dead & open & !changed }
    }

    /// How many of these options are live, and how many are taken.
    #[inline(always)]
    fn tally(&self, column: &[Three<'_, V>]) -> (Tally<V>, Tally<V>) {
        (
            Tally::of(column, self.none, |state| state.live.get()),
            Tally::of(column, self.none, |state| state.taken.get()),
        )
    }

    #[inline(always)]
    pub fn make(&mut self, moves: &Moves<V>) {
        if moves.helping.any() {
            for state in self.options {
                state.live.set(moves.helping.select(state.live.get().shifted(moves.shift), state.live.get()));
            }
        }
        let depth_before = self.change_depth(moves);
        self.restamp(moves, &depth_before);
        let second = moves.returning | moves.helping;
        let without_a_pair = self.branch::<true>(moves.guessing | second, second);
        self.branch::<false>(without_a_pair, second);
    }

    /// Returns the depth as it was, with as many bits as it has now.
    #[inline(always)]
    fn change_depth(&mut self, moves: &Moves<V>) -> Vec<V> {
        let mut before = self.depth.clone();
        let (mut carry, mut borrow) = (moves.guessing & !moves.helped, moves.returning);
        for bit in &mut self.depth {
            let flipped = *bit ^ (carry | borrow);
            (carry, borrow) = (carry & *bit, borrow & !*bit);
            *bit = flipped & !(moves.starting | moves.helping);
        }
        if carry.any() {
            let bits = self.depth.len();
            let widened = |option: usize| self.stamps[option * bits..][..bits].iter().copied().chain([self.none]);
            self.stamps = (0..self.options.len()).flat_map(widened).collect();
            self.depth.push(carry);
            before.push(self.none);
        }
        before
    }

    /// Saves the live options of the lanes that guess, and brings back those of the lanes that return or start.
    #[inline(always)]
    fn restamp(&mut self, moves: &Moves<V>, depth_before: &[V]) {
        let &Moves { starting, returning, .. } = moves;
        let (saving, emptied) = (moves.guessing & !moves.helped, starting | moves.helping);
        let (depth, mut stamps) = (&self.depth[..], &mut self.stamps[..]);
        for (option, state) in (0..).zip(self.options) {
            let stamp;
            (stamp, stamps) = stamps.split_at_mut(depth.len());
            let revived = stamp.iter().zip(depth_before).fold(returning, |equal, (&a, &b)| equal & !(a ^ b));
            let live = state.live.get() & !returning | revived;
            let stamped = live & saving | revived | emptied;
            stamp.iter_mut().zip(depth).for_each(|(bit, &depth)| *bit = stamped.select(depth, *bit));
            state.live.set(if self.matrix.row(option).is_empty() { self.none } else { live | starting });
            // The next pass takes again whatever was taken, since each such option is alone in its items.
            state.taken.set(state.taken.get() & !(returning | emptied));
        }
    }

    /// Branches on each lane's first item with two live options or, without `PAIRS`, with more. The lanes in `second`
    /// drop its first option, and the rest take it. Returns the lanes that have no such item.
    #[inline(always)]
    fn branch<const PAIRS: bool>(&self, mut waiting: V, second: V) -> V {
        for column in self.exact.iter() {
            if !waiting.any() {
                break;
            }
            let [mut once, mut twice, mut thrice] = [self.none; 3];
            for state in column.as_flattened() {
                let is_live = state.live.get();
                (once, twice, thrice) = (once | is_live, twice | once & is_live, thrice | twice & is_live);
            }
            let chosen = waiting & if PAIRS { twice & !thrice } else { twice };
            if !chosen.any() {
                continue;
            }
            waiting = waiting & !chosen;
            let mut unseen = chosen;
            for state in column.as_flattened() {
                let is_first = unseen & state.live.get();
                let is_left = state.live.get() & !(is_first & second);
                let is_taken = if PAIRS { second.select(chosen & is_left, is_first) } else { is_first & !second };
                unseen = unseen & !is_first;
                state.live.set(is_left);
                state.taken.set(state.taken.get() | is_taken);
            }
        }
        waiting
    }
}
