//! The search itself. States wait in a bucket for their first open item, and a few hundred from one bucket are expanded
//! together, while that item's tables stay in the processor's first cache.
//!
//! A child's bucket always comes after its parent's. The last bucket that is full goes first, which bounds the memory as
//! a depth-first search does.

use rustc_hash::FxHashSet;

use super::{FirstOpen, Group, Table};
use crate::solvers::cover::kernel::Kernel;
use crate::solvers::cover::probe::Handover;
use crate::solvers::cover::unit::Sink;
use crate::solvers::cover::{Unit, tuning};

const FULL: usize = tuning::FIRST_OPEN_BATCH;

/// A state is kept as its bytes, the lowest first, so that one instruction reads any of them.
trait State: Copy + AsRef<[u8]> {
    fn of(number: u128) -> Self;

    fn number(self) -> u128;

    /// With the number of its first open item.
    fn plus(self, delta: u128) -> (Self, usize);
}

macro_rules! state {
    ($($number:ty),*) => {$(
        impl State for [u8; size_of::<$number>()] {
            #[inline(always)]
            fn of(number: u128) -> Self {
                (number as $number).to_le_bytes()
            }

            fn number(self) -> u128 {
                <$number>::from_le_bytes(self).into()
            }

            #[inline(always)]
            fn plus(self, delta: u128) -> (Self, usize) {
                let sum = <$number>::from_le_bytes(self) + delta as $number;
                (sum.to_le_bytes(), sum.trailing_ones() as usize)
            }
        }
    )*};
}
state!(u64, u128);

/// Counts below the nodes of one unit that are at least so deep.
pub(in crate::solvers::cover) struct Batch<'a> {
    search: &'a FirstOpen,
    /// For each group of each item, the options that the unit does not skip.
    allowed: Vec<Vec<u64>>,
    depth: usize,
    is_in_order: bool,
    /// The nodes that have been handed over, and how many to gather before searching below them.
    roots: Vec<u128>,
    quota: usize,
    narrow: Option<Buckets<[u8; 8]>>,
    wide: Option<Buckets<[u8; 16]>>,
}

impl<'a> Batch<'a> {
    pub fn new(handover: &'a Handover, unit: &Unit) -> Self {
        let &Handover { ref search, depth, is_in_order, .. } = handover;
        let skipped: FxHashSet<u32> = unit.skipped().collect();
        let allowed = |group: &Group| match skipped.is_empty() {
            true => u64::MAX,
            false => {
                group.options.iter().rev().fold(0, |bits, option| bits << 1 | u64::from(!skipped.contains(option)))
            }
        };
        let allowed = search.groups.iter().map(|groups| groups.iter().map(allowed).collect()).collect();
        Self {
            search,
            allowed,
            depth,
            is_in_order,
            roots: Vec::new(),
            quota: tuning::FIRST_QUOTA,
            narrow: None,
            wide: None,
        }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The place among the exact items of the one that the search above the handover must branch on, if it must.
    #[inline(always)]
    pub fn item_to_branch_on(&self, taken: &[u32]) -> Option<u32> {
        if self.is_in_order { self.search.first_open(taken) } else { None }
    }

    #[inline(never)]
    pub fn add<K: Kernel>(&mut self, kernel: K, taken: &[u32], sink: &mut Sink<'_>) {
        self.roots.push(self.search.state(taken));
        if self.roots.len() >= self.quota {
            self.flush(kernel, sink);
        }
    }

    pub fn flush<K: Kernel>(&mut self, kernel: K, sink: &mut Sink<'_>) {
        let (kernel, work_before) = (kernel.for_scalars(), sink.work);
        let (search, allowed, roots) = (self.search, &self.allowed[..], &self.roots[..]);
        sink.work += tuning::HANDOVER_WORK as u64 * roots.len() as u64;
        match search.is_narrow {
            true => self.narrow.get_or_insert_with(Buckets::new).search(kernel, search, allowed, roots, sink),
            false => self.wide.get_or_insert_with(Buckets::new).search(kernel, search, allowed, roots, sink),
        }
        // More roots fill the buckets better, but the search cannot pause until it has finished them all.
        let work_of_a_root = (sink.work - work_before) / self.roots.len().max(1) as u64;
        self.quota = (4 * self.quota).min(1 + (tuning::WORK_OF_A_QUOTA / work_of_a_root.max(1)) as usize);
        self.roots.clear();
    }
}

struct Buckets<S> {
    /// By the first clear bit, for which there is always room.
    waiting: Box<[Vec<S>; 129]>,
    /// The states being expanded that still have children to give, each with the options for those.
    parents: Box<[(S, u64); FULL]>,
}

impl<S: State> Buckets<S> {
    fn new() -> Self {
        Self { waiting: Box::new([const { Vec::new() }; _]), parents: Box::new([(S::of(0), 0); FULL]) }
    }

    fn search<K: Kernel>(
        &mut self,
        kernel: K,
        search: &FirstOpen,
        allowed: &[Vec<u64>],
        roots: &[u128],
        sink: &mut Sink<'_>,
    ) {
        roots.iter().for_each(|&root| self.waiting[root.trailing_ones() as usize].push(S::of(root)));
        let exact = search.groups.len();
        while let Some(item) = self.next_item(exact) {
            let mut bucket = std::mem::take(&mut self.waiting[item]);
            let rest = bucket.len().saturating_sub(FULL);
            for (group, &allowed) in search.groups[item].iter().zip(&allowed[item]) {
                let children = kernel.run(
                    #[inline(always)]
                    || self.expand(group, allowed, &bucket[rest..]),
                );
                sink.nodes += children;
                sink.work += group.work() * (bucket.len() - rest) as u64 + search.child_work() * children;
            }
            bucket.truncate(rest);
            self.waiting[item] = bucket;
            for state in self.waiting[exact].drain(..).map(S::number) {
                if search.fields.minimums.iter().all(|&(field, least)| state & field >= least) {
                    sink.count((state >> search.fields.width) as u32);
                }
            }
        }
    }

    /// The last bucket that is full, or else the first that is not empty.
    fn next_item(&self, exact: usize) -> Option<usize> {
        let buckets = &self.waiting[..exact];
        let last_full = buckets.iter().rposition(|bucket| bucket.len() >= FULL);
        last_full.or_else(|| buckets.iter().position(|bucket| !bucket.is_empty()))
    }

    /// Puts the children of some states in their buckets, and returns their number. Nearly all the time goes here.
    #[inline(always)]
    fn expand(&mut self, group: &Group, allowed: u64, states: &[S]) -> u64 {
        let lookup = |index: usize| (group.bytes[index], &group.tables[index]);
        macro_rules! unrolled {
            ($($lookups:literal)*) => {
                match group.bytes.len() {
                    $($lookups => self.sift(states, allowed, std::array::from_fn::<_, $lookups, _>(lookup)),)*
                    _ => self.sift(states, allowed, (0..group.bytes.len()).map(lookup).collect::<Vec<_>>()),
                }
            };
        }
        let (mut left, mut children) = (unrolled!(3 4 5 6 7 8), 0);
        // How many children a parent has cannot be predicted, so each gives just one in every round.
        while left > 0 {
            children += left as u64;
            for index in 0..std::mem::take(&mut left).min(FULL) {
                let (state, fits) = self.parents[index];
                let (child, item) = state.plus(group.deltas[fits.trailing_zeros() as usize % 64]);
                self.waiting[item].push(child);
                let rest = fits & fits.wrapping_sub(1);
                self.parents[left % FULL] = (state, rest);
                left += usize::from(rest != 0);
            }
        }
        children
    }

    /// Makes parents of the states that some option fits, and returns their number.
    #[inline(always)]
    fn sift<'t>(&mut self, states: &[S], allowed: u64, lookups: impl AsRef<[(usize, &'t Table)]>) -> usize {
        let mut count = 0;
        for state in states {
            let allows = |&(byte, table): &(usize, &Table)| table[usize::from(state.as_ref()[byte % size_of::<S>()])];
            let fits = lookups.as_ref().iter().map(allows).fold(allowed, |fits, allowed| fits & allowed);
            self.parents[count % FULL] = (*state, fits);
            count += usize::from(fits != 0);
        }
        count
    }
}
