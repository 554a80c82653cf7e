//! This tree search always branches on the first open item, which makes its nodes very cheap. It serves only counts.
//!
//! The state is one integer with a bit for each item, and the search always branches on the lowest open exact item.
//! Each option is filed under its first such item, in groups of up to 63. For each group and each byte of the state
//! that matters to it, a table gives the options which that byte allows, so a few ANDs give those that fit.
//!
//! Nodes are expanded in batches without a branch, so the processor overlaps many and mispredicts none. That makes a
//! node about ten times cheaper than in the fewest-options search, whose tree is smaller. It finishes the last
//! levels of that search, or nearly all of it: the probe decides where to hand over.

use std::hint::select_unpredictable;
use std::ops::{Add, BitAnd, Not};

use super::fewest::ones;
use super::kernel::Kernel;
use super::probe::{Sample, thinned};
use super::tuning;
use super::unit::Sink;
use super::{Matrix, Unit};
use crate::base::random::Random;

/// A group's last bit always fits, changes nothing, and leads on to the item's next group.
const GROUP: usize = 63;
const FEWEST_LOOKUPS: usize = 4;

/// One entry for each value of a byte. The padding keeps the busiest entries of different tables in different cache sets.
const TABLE_LENGTH: usize = 256 + 8;
type Table = [u64; TABLE_LENGTH];

pub(super) struct FirstOpen {
    /// What each option adds to the state.
    deltas: Vec<u128>,
    places: Vec<Option<u32>>,
    /// The move that each bit of each group's word stands for.
    moves: Vec<Move<u128>>,
    narrow_moves: Vec<Move<u64>>,
    groups: Vec<Group>,
    /// By the state's lowest clear bit. Bit `exact` is never set, and its group is empty.
    first_groups: [u32; 129],
    exact: u32,
    lookups: usize,
    tables: Vec<Table>,
    start: u128,
    /// For each counter with a minimum: its field, and the least value that it may end with.
    minimums: Vec<(u128, u128)>,
}

#[derive(Clone, Copy, Default)]
struct Move<S> {
    delta: S,
    tag: u32,
}

#[derive(Clone, Copy)]
struct Group {
    /// Where in the state each lookup's byte starts. No byte straddles bit 64.
    shifts: [u8; tuning::MOST_LOOKUPS],
    options: u64,
}

/// The bits of the state for each item.
struct Fields {
    /// What an option adds to the state.
    add: Vec<u128>,
    /// Set once the item is full.
    full: Vec<u128>,
    start: u128,
    minimums: Vec<(u128, u128)>,
    exact: u32,
    width: u32,
}

impl Fields {
    fn new(matrix: &Matrix) -> Option<Self> {
        let exact = matrix.items().iter().filter(|item| item.is_exact()).count() as u32;
        let mut fields =
            Self { add: Vec::new(), full: Vec::new(), start: 0, minimums: Vec::new(), exact, width: exact + 1 };
        let mut next_exact = 0;
        for item in matrix.items() {
            // A counter starts so high that its top bit is set when it reaches its maximum.
            let top = item.max.checked_next_power_of_two()?.trailing_zeros();
            let next = if item.is_exact() { &mut next_exact } else { &mut fields.width };
            let low = std::mem::replace(next, *next + top + 1);
            if item.coloured || fields.width > 128 {
                return None;
            }
            let initial = u128::from((1 << top) - item.max);
            fields.add.push(1 << low);
            fields.full.push(1 << (low + top));
            fields.start |= initial << low;
            if item.min > 0 && !item.is_exact() {
                fields.minimums.push((((2 << top) - 1) << low, (initial + u128::from(item.min)) << low));
            }
        }
        Some(fields)
    }
}

/// Where bytes must start to cover these bits.
fn byte_shifts(mut bits: u128) -> Vec<u8> {
    let mut shifts = Vec::new();
    while bits != 0 {
        let low = bits.trailing_zeros();
        let shift = low.min(low / 64 * 64 + 56);
        shifts.push(shift as u8);
        bits &= !(0xff << shift);
    }
    shifts
}

impl FirstOpen {
    /// `None` unless the state fits 128 bits and every option has an exact item. Only `useful` options are filed.
    pub fn new(matrix: &Matrix, tags: &[u32], mut useful: impl FnMut(u32) -> bool) -> Option<Self> {
        let fields = Fields::new(matrix).filter(|fields| !matrix.is_weighted() && fields.exact > 0)?;
        let sum =
            |option: u32, bits: &[u128]| matrix.row(option).iter().map(|entry| bits[entry.item as usize]).sum::<u128>();
        let deltas: Vec<u128> = (0..matrix.option_count() as u32).map(|option| sum(option, &fields.add)).collect();
        let mut filed = vec![Vec::new(); fields.exact as usize + 1];
        for option in matrix.options() {
            let first = Some(deltas[option as usize].trailing_zeros()).filter(|&first| first < fields.exact)?;
            filed[first as usize].push((option, sum(option, &fields.full) & !(1 << first)));
        }
        let shifts_for = |options: &[(u32, u128)]| byte_shifts(options.iter().fold(0, |all, (_, tests)| all | tests));
        if filed.iter().any(|options| shifts_for(options).len() > tuning::MOST_LOOKUPS) {
            return None;
        }
        filed.iter_mut().for_each(|options| options.retain(|&(option, _)| useful(option)));

        let mut first_groups = [0; 129];
        let mut members: Vec<(&[(u32, u128)], bool)> = Vec::new();
        for (first, options) in filed.iter().enumerate() {
            first_groups[first] = members.len() as u32;
            let count = options.len().div_ceil(GROUP).max(1);
            members.extend(
                (0..count)
                    .map(|index| (&options[index * GROUP..options.len().min((index + 1) * GROUP)], index + 1 < count)),
            );
        }
        let shifts: Vec<Vec<u8>> = members.iter().map(|(options, _)| shifts_for(options)).collect();
        let lookups = shifts.iter().map(Vec::len).fold(FEWEST_LOOKUPS, usize::max);
        if members.len() * lookups * size_of::<Table>() > tuning::MOST_TABLE_BYTES {
            return None;
        }

        let mut places = vec![None; matrix.option_count()];
        let mut moves = vec![Move::default(); 64 * members.len()];
        let (mut groups, mut tables) = (Vec::new(), Vec::with_capacity(members.len() * lookups));
        for (index, (&(options, has_next), shifts)) in members.iter().zip(shifts).enumerate() {
            for (bit, &(option, _)) in options.iter().enumerate() {
                places[option as usize] = Some((64 * index + bit) as u32);
                moves[64 * index + bit] =
                    Move { delta: deltas[option as usize], tag: tags.get(option as usize).copied().unwrap_or(0) };
            }
            let shifts = std::array::from_fn(|lookup| shifts.get(lookup).copied().unwrap_or(0));
            tables.extend(shifts[..lookups].iter().map(|&shift| table(options, shift)));
            groups.push(Group { shifts, options: ((1 << options.len()) - 1) | u64::from(has_next) << GROUP });
        }
        let narrow =
            moves.iter().filter(|_| fields.width <= 64).map(|step| Move { delta: step.delta as u64, tag: step.tag });
        let Fields { start, minimums, exact, .. } = fields;
        Some(Self {
            deltas,
            places,
            narrow_moves: narrow.collect(),
            moves,
            groups,
            first_groups,
            exact,
            lookups,
            tables,
            start,
            minimums,
        })
    }

    fn state(&self, taken: &[u32]) -> u128 {
        taken.iter().fold(self.start, |state, &option| state + self.deltas[option as usize])
    }

    fn first_group(&self, state: u128) -> u32 {
        self.first_groups[state.lowest_clear() as usize]
    }

    #[inline(always)]
    fn fitting(&self, groups: &[Group], group: u32, state: u128) -> u64 {
        fitting(&groups[group as usize], &self.tables[group as usize * self.lookups..][..self.lookups], state)
    }

    fn node_work(&self) -> u64 {
        let lookups = self.lookups as u64;
        if self.narrow_moves.is_empty() { 3 + 2 * lookups } else { 4 + lookups }
    }

    /// Estimates the work below weighted nodes, each given by its options, from samples of this width.
    /// Also returns the work of doing so.
    pub fn sample_work<'a>(
        &self,
        nodes: impl Iterator<Item = (&'a [u32], f64)>,
        width: usize,
        random: &mut Random,
    ) -> (f64, f64) {
        let pending =
            |state: u128, group: u32| Pending { state, fits: self.fitting(&self.groups, group, state), group, key: 0 };
        let states = nodes.map(|(taken, weight)| (self.state(taken), weight));
        let mut level: Sample<_> =
            states.map(|(state, weight)| (pending(state, self.first_group(state)), weight)).collect();
        let (mut nodes, mut spent) =
            (tuning::HANDOVER_NODES * level.iter().map(|(_, weight)| weight).sum::<f64>(), 0.0);
        while !level.is_empty() {
            for (parent, weight) in thinned(std::mem::take(&mut level), width, random) {
                for bit in ones(&[parent.fits]) {
                    let state = parent.state + self.moves[64 * parent.group as usize + bit].delta;
                    let child = pending(state, if bit == GROUP { parent.group + 1 } else { self.first_group(state) });
                    level.extend((child.fits != 0).then_some((child, weight)));
                    (nodes, spent) = (nodes + weight, spent + 3.0);
                }
            }
        }
        (nodes * self.node_work() as f64, spent * self.node_work() as f64)
    }

    /// Counts below the nodes of `unit` that are at least `depth` deep.
    pub fn batch(&self, unit: &Unit, depth: usize) -> Batch<'_> {
        let mut groups = self.groups.clone();
        for place in unit.skipped().filter_map(|option| self.places[option as usize]) {
            groups[place as usize / 64].options &= !(1 << (place % 64));
        }
        Batch { search: self, groups, depth, wide: Vec::new(), narrow: Vec::new() }
    }
}

/// For each value of the state's byte at `shift`, the options that it allows.
fn table(options: &[(u32, u128)], shift: u8) -> Table {
    let mut table = [u64::MAX; TABLE_LENGTH];
    for bit in 0..8 {
        let blocked =
            options.iter().rev().fold(0, |blocked, (_, tests)| blocked << 1 | (tests >> (shift + bit) & 1) as u64);
        let (without, with) = table.split_at_mut(1 << bit);
        with.iter_mut().zip(without).for_each(|(with, without)| *with = *without & !blocked);
    }
    table
}

trait State: Copy + Default + Add<Output = Self> + BitAnd<Output = Self> + Not<Output = Self> + Into<u128> {
    fn byte(self, shift: u8) -> u8;
    fn lowest_clear(self) -> u32;
}

impl State for u64 {
    #[inline(always)]
    fn byte(self, shift: u8) -> u8 {
        self.wrapping_shr(shift.into()) as u8
    }

    #[inline(always)]
    fn lowest_clear(self) -> u32 {
        self.trailing_ones()
    }
}

impl State for u128 {
    #[inline(always)]
    fn byte(self, shift: u8) -> u8 {
        select_unpredictable(shift < 64, self as u64, (self >> 64) as u64).byte(shift)
    }

    #[inline(always)]
    fn lowest_clear(self) -> u32 {
        self.trailing_ones()
    }
}

/// A node, and those of its children that are still to be visited.
#[derive(Clone, Copy, Default)]
struct Pending<S> {
    state: S,
    fits: u64,
    group: u32,
    key: u32,
}

#[inline(always)]
fn fitting<S: State>(group: &Group, tables: &[Table], state: S) -> u64 {
    tables
        .iter()
        .zip(&group.shifts)
        .fold(group.options, |fits, (table, &shift)| fits & table[state.byte(shift) as usize])
}

pub(super) struct Batch<'a> {
    search: &'a FirstOpen,
    groups: Vec<Group>,
    depth: usize,
    wide: Vec<Pending<u128>>,
    narrow: Vec<Pending<u64>>,
}

impl Batch<'_> {
    pub fn depth(&self) -> usize {
        self.depth
    }

    #[inline(never)]
    pub fn add<K: Kernel>(&mut self, kernel: K, taken: &[u32], sink: &mut Sink<'_>) {
        let search = self.search;
        let state = search.state(taken);
        let (group, key) = (search.first_group(state), sink.key(taken));
        match search.fitting(&self.groups, group, state) {
            0 => {}
            fits if search.narrow_moves.is_empty() => self.wide.push(Pending { state, fits, group, key }),
            fits => self.narrow.push(Pending { state: state as u64, fits, group, key }),
        }
        self.work_down_to(kernel, tuning::FIRST_OPEN_BATCH - 1, sink);
    }

    pub fn flush<K: Kernel>(&mut self, kernel: K, sink: &mut Sink<'_>) {
        self.work_down_to(kernel, 0, sink);
    }

    fn work_down_to<K: Kernel>(&mut self, kernel: K, left: usize, sink: &mut Sink<'_>) {
        let (search, groups) = (self.search, &self.groups[..]);
        if self.wide.len() > left {
            search.drain(kernel, groups, &search.moves, &mut self.wide, left, sink);
        } else if self.narrow.len() > left {
            search.drain(kernel, groups, &search.narrow_moves, &mut self.narrow, left, sink);
        }
    }
}

impl FirstOpen {
    fn drain<K: Kernel, S: State>(
        &self,
        kernel: K,
        groups: &[Group],
        moves: &[Move<S>],
        stack: &mut Vec<Pending<S>>,
        left: usize,
        sink: &mut Sink<'_>,
    ) {
        macro_rules! unrolled {
            ($($lookups:literal)*) => {
                match self.lookups {
                    $($lookups => kernel.run(#[inline(always)] || self.drain_with::<S, $lookups>(groups, moves, stack, left, sink)),)*
                    _ => unreachable!("the number of lookups is one of these"),
                }
            };
        }
        unrolled!(4 5 6);
    }

    #[cold]
    fn tally(&self, state: u128, key: u32, sink: &mut Sink<'_>) {
        if self.minimums.iter().all(|&(field, least)| state & field >= least) {
            sink.count(key);
        }
    }

    /// Each round takes one child from each of the top nodes, and stacks the live children above them.
    #[inline(always)]
    fn drain_with<S: State, const LOOKUPS: usize>(
        &self,
        groups: &[Group],
        moves: &[Move<S>],
        stack: &mut Vec<Pending<S>>,
        left: usize,
        sink: &mut Sink<'_>,
    ) {
        let mut children = [Pending::<S>::default(); tuning::FIRST_OPEN_BATCH];
        let (exact, tables, mut nodes) = (self.exact, &self.tables.as_chunks::<LOOKUPS>().0[..groups.len()], 0);
        while stack.len() > left {
            let base = stack.len().saturating_sub(tuning::FIRST_OPEN_BATCH);
            let top = &mut stack[base..];
            let (mut kept, mut born) = (0, 0);
            for index in 0..top.len() {
                let parent = top[index];
                let bit = parent.fits.trailing_zeros() % 64;
                let rest = parent.fits & parent.fits.wrapping_sub(1);
                top[kept] = Pending { fits: rest, ..parent };
                kept += usize::from(rest != 0);

                let step = moves[64 * parent.group as usize + bit as usize];
                let (state, key) = (parent.state + step.delta, parent.key + step.tag);
                let first = state.lowest_clear();
                if first == exact {
                    self.tally(state.into(), key, sink);
                }
                let group =
                    select_unpredictable(bit == GROUP as u32, parent.group + 1, self.first_groups[first as usize]);
                let fits = fitting(&groups[group as usize], &tables[group as usize], state);
                children[born % tuning::FIRST_OPEN_BATCH] = Pending { state, fits, group, key };
                born += usize::from(fits != 0);
            }
            nodes += top.len() as u64;
            stack.truncate(base + kept);
            stack.extend_from_slice(&children[..born]);
        }
        sink.nodes += nodes;
        sink.work += nodes * self.node_work();
    }
}
