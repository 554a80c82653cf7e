//! This tree search always branches on the first open item, which makes its nodes very cheap. It serves only counts.
//!
//! The state is one integer with a bit for each item, and the search always branches on the lowest open exact item.
//! Each option is filed under its first such item, in groups of up to 64. For each group and each byte of the state
//! that matters to it, a table gives the options which that byte allows, so a few ANDs give those that fit.
//!
//! Nodes are expanded in batches without a branch, so the processor overlaps many and mispredicts none. That makes a
//! node about twenty times cheaper than in the fewest-options search, whose tree is smaller. It finishes the last
//! levels of that search, or nearly all of it: the probe decides where to hand over.

mod batch;
mod fields;

use itertools::Itertools;

pub(super) use self::batch::Batch;
use self::fields::{Fields, key_width, order_of};
use super::fewest::ones;
use super::probe::{Sample, thinned};
use super::{Matrix, tuning};
use crate::base::random::Random;

/// One entry for each value of a byte. The padding keeps the busiest entries of different tables in different cache sets.
const TABLE_LENGTH: usize = 256 + 8;
type Table = [u64; TABLE_LENGTH];

pub(super) struct FirstOpen {
    /// For each of the lowest bits of the state, the place of its item among the exact ones.
    order: Vec<u32>,
    fields: Fields,
    /// Whether the state and the key fit 64 bits.
    is_narrow: bool,
    /// What each option adds to the state, its tag included.
    deltas: Vec<u128>,
    /// For each exact item.
    groups: Vec<Vec<Group>>,
}

struct Group {
    options: Vec<u32>,
    deltas: [u128; 64],
    /// The bytes of the state that matter, and a table for each. There is at least one.
    bytes: Vec<usize>,
    tables: Vec<Table>,
}

pub(super) struct Forecast {
    pub work: f64,
    /// The number of nodes at each depth below the first.
    pub levels: Vec<f64>,
    /// The work of making it.
    pub spent: f64,
}

/// An option, and the bits of the state that must be clear for it to fit.
type Filed = (u32, u128);

fn bytes_for(options: &[Filed]) -> Vec<usize> {
    let tested = options.iter().fold(0, |all, (_, tests)| all | tests);
    if tested == 0 { vec![0] } else { tested.to_le_bytes().into_iter().positions(|byte| byte != 0).collect() }
}

/// For each value of one byte of the state, the options that it allows.
fn table(options: &[Filed], byte: usize) -> Table {
    let mut table = [u64::MAX >> (64 - options.len()); TABLE_LENGTH];
    for bit in 0..8 {
        let blocked =
            options.iter().rev().fold(0, |blocked, (_, tests)| blocked << 1 | (tests >> (8 * byte + bit) & 1) as u64);
        let (without, with) = table.split_at_mut(1 << bit);
        with.iter_mut().zip(without).for_each(|(with, without)| *with = *without & !blocked);
    }
    table
}

impl Group {
    fn new(filed: &[Filed], deltas: &[u128]) -> Self {
        let (options, bytes) = (filed.iter().map(|&(option, _)| option).collect_vec(), bytes_for(filed));
        Self {
            deltas: std::array::from_fn(|bit| options.get(bit).map_or(0, |&option| deltas[option as usize])),
            tables: bytes.iter().map(|&byte| table(filed, byte)).collect(),
            options,
            bytes,
        }
    }

    fn fitting(&self, state: u128) -> u64 {
        let allowed = |(table, &byte): (&Table, &usize)| table[usize::from(state.to_le_bytes()[byte])];
        self.tables.iter().zip(&self.bytes).map(allowed).fold(u64::MAX, |fits, allowed| fits & allowed)
    }

    /// The work of testing one state.
    fn work(&self) -> u64 {
        1 + self.bytes.len() as u64 / 4
    }
}

impl FirstOpen {
    /// `None` unless the state fits 128 bits and every option has an exact item. Only `useful` options are filed.
    pub fn new(matrix: &Matrix, tags: &[u32], is_reversed: bool, mut useful: impl FnMut(u32) -> bool) -> Option<Self> {
        let order = order_of(matrix, is_reversed);
        let fields = Fields::new(matrix, &order).filter(|fields| !matrix.is_weighted() && fields.exact > 0)?;
        let width = Some(fields.width + key_width(matrix, tags)).filter(|&width| width < 128)?;
        let sum =
            |option: u32, bits: &[u128]| matrix.row(option).iter().map(|entry| bits[entry.item as usize]).sum::<u128>();
        let tag = |option: u32| u128::from(tags.get(option as usize).copied().unwrap_or(0)) << fields.width;
        let deltas =
            (0..matrix.option_count() as u32).map(|option| sum(option, &fields.add) + tag(option)).collect_vec();
        let mut filed = vec![Vec::new(); fields.exact as usize];
        for option in matrix.options() {
            let first = Some(deltas[option as usize].trailing_zeros()).filter(|&first| first < fields.exact)?;
            filed[first as usize].push((option, sum(option, &fields.full) & !(1 << first)));
        }
        let lookups = filed.iter().map(|options| options.len().div_ceil(64) * bytes_for(options).len()).max()?;
        if lookups > tuning::MOST_LOOKUPS {
            return None;
        }
        filed.iter_mut().for_each(|options| options.retain(|&(option, _)| useful(option)));
        let groups = filed.iter().map(|options| options.chunks(64).map(|some| Group::new(some, &deltas)).collect());
        Some(Self { groups: groups.collect(), is_narrow: width <= 64, order, fields, deltas })
    }

    fn state(&self, taken: &[u32]) -> u128 {
        taken.iter().fold(self.fields.start, |state, &option| state + self.deltas[option as usize])
    }

    /// The place among the exact items of the first that these options leave open.
    pub fn first_open(&self, taken: &[u32]) -> Option<u32> {
        self.order.get(self.state(taken).trailing_ones() as usize).copied()
    }

    /// The work of making one child.
    fn child_work(&self) -> u64 {
        if self.is_narrow { 2 } else { 3 }
    }

    /// Estimates the tree below weighted nodes, each given by its options, from samples of this width.
    pub fn sample<'a>(
        &self,
        nodes: impl Iterator<Item = (&'a [u32], f64)>,
        width: usize,
        random: &mut Random,
    ) -> Forecast {
        let mut level: Sample<_> = nodes.map(|(taken, weight)| (self.state(taken), weight)).collect();
        let (mut work, mut spent) = (tuning::HANDOVER_WORK * level.iter().map(|(_, weight)| weight).sum::<f64>(), 0.0);
        let mut levels = Vec::new();
        while !level.is_empty() {
            levels.push(level.iter().map(|(_, weight)| weight).sum());
            for (state, weight) in thinned(std::mem::take(&mut level), width, random) {
                for group in self.groups.get(state.trailing_ones() as usize).into_iter().flatten() {
                    let fits = group.fitting(state);
                    level.extend(ones(&[fits]).map(|bit| (state + group.deltas[bit], weight)));
                    let own_work = (group.work() + self.child_work() * u64::from(fits.count_ones())) as f64;
                    (work, spent) = (work + weight * own_work, spent + tuning::COST_OF_SAMPLING * own_work);
                }
            }
        }
        Forecast { work, levels, spent }
    }
}
