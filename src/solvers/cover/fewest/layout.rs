//! The layout turns a matrix into columns of bits, each of which is a set of options.
//!
//! Taking an option clears some columns from the set of live options. For a plain item that is the item's own column. A
//! coloured item has a column for each colour, with the options that the colour excludes. An item that may be used
//! several times also has a counter. The layout is built once, and every search of the matrix shares it.

use itertools::{Either, Itertools};

use super::frame::{Frame, words_for};
use super::{child_work, ones, population};
use crate::solvers::cover::kernel::{AnyKernel, Kernel, LANES, with_kernel};
use crate::solvers::cover::matrix::Rows;
use crate::solvers::cover::tuning;
use crate::solvers::cover::{Matrix, Unit};

/// Counts and slots are 16 bits wide.
const MOST_OPTIONS: usize = 65_000;

pub(in crate::solvers::cover) struct Layout {
    pub(super) root: Frame,
    usable: Vec<u64>,
    exact_total: u32,
    rules_out: Rows<u16>,
    exact_items: Vec<u32>,
    pub(super) counters: Vec<Counter>,
    /// For each option, its counters and amounts.
    counted: Rows<(u32, u32)>,
    pub(super) weighted: bool,
    /// Whether a column may be looked up after its options have all died.
    pub(super) clears_slots: bool,
    all_have_exact_items: bool,
}

pub(super) struct Counter {
    pub column: u16,
    pub min: u32,
    pub max: u32,
}

/// A node on the unpacked matrix.
#[derive(Clone)]
pub(in crate::solvers::cover) struct Node {
    pub live: Vec<u64>,
    /// The number of exact items that are not covered.
    pub open: u32,
    pub(super) used: Vec<u32>,
}

/// The columns of bits while they are being gathered. Column 0 is empty.
struct Columns {
    options: Vec<Vec<u32>>,
    /// Pairs of an option and a column that taking it clears.
    ruled_out: Vec<(u32, u16)>,
    counters: Vec<Counter>,
    /// Pairs of an option, and a counter with the amount that it adds.
    counted: Vec<(u32, (u32, u32))>,
}

impl Columns {
    /// Taking any of `users` rules out all of `victims`.
    fn add(&mut self, users: &[u32], victims: Vec<u32>) {
        let column = self.options.len() as u16;
        self.ruled_out.extend(users.iter().map(|&option| (option, column)));
        self.options.push(victims);
    }

    fn add_counter(&mut self, matrix: &Matrix, id: u32) {
        let (item, counter) = (matrix.item(id), self.counters.len() as u32);
        self.counted.extend(matrix.uses(id).map(|(option, entry)| (option, (counter, entry.amount))));
        self.counters.push(Counter { column: self.options.len() as u16, min: item.min, max: item.max });
        self.options.push(matrix.column(id).to_vec());
    }

    /// A column for each colour of an item, with the options that it excludes. `None` if there are too many.
    fn add_colours(&mut self, matrix: &Matrix, id: u32) -> Option<()> {
        for colour in matrix.uses(id).map(|(_, entry)| entry.colour).unique() {
            let (users, mut victims): (Vec<u32>, Vec<u32>) = matrix.uses(id).partition_map(|(option, entry)| {
                if entry.colour == colour { Either::Left(option) } else { Either::Right(option) }
            });
            victims.extend(users.iter().filter(|_| colour == 0));
            self.add(&users, victims);
            if !has_room(matrix, self.options.len()) {
                return None;
            }
        }
        Some(())
    }
}

fn has_room(matrix: &Matrix, columns: usize) -> bool {
    columns < MOST_OPTIONS && columns * matrix.option_count().div_ceil(64) <= tuning::MOST_BITSET_WORDS
}

/// A bound on the number of options in a solution.
fn greatest_depth(matrix: &Matrix) -> usize {
    let uncoloured = |option| matrix.row(option).iter().filter(|entry| entry.colour == 0).count();
    let capacity = |item| matrix.column(item).len().min(matrix.item(item).max as usize);
    matrix.item_ids().map(capacity).sum::<usize>() / matrix.options().map(uncoloured).min().unwrap_or(1)
}

impl Layout {
    /// `None` if the matrix is too large for bitsets to pay.
    pub fn new(matrix: &Matrix) -> Option<Self> {
        let options = matrix.option_count();
        let is_small = options <= MOST_OPTIONS && has_room(matrix, matrix.items().len());
        if !is_small || greatest_depth(matrix) > tuning::MOST_BITSET_DEPTH {
            return None;
        }

        let mut columns =
            Columns { options: vec![Vec::new()], ruled_out: Vec::new(), counters: Vec::new(), counted: Vec::new() };
        let (exact, others): (Vec<u32>, Vec<u32>) = matrix.item_ids().partition(|&item| matrix.item(item).is_exact());
        exact.iter().for_each(|&item| columns.add(matrix.column(item), matrix.column(item).to_vec()));
        let exact_end = columns.options.len().next_multiple_of(LANES);
        columns.options.resize(exact_end, Vec::new());
        for item in others {
            match matrix.item(item).is_counted() {
                true => columns.add_counter(matrix, item),
                false => columns.add_colours(matrix, item)?,
            }
        }
        let Columns { options: columns, ruled_out, counters, counted } = columns;

        let exact_items: Vec<u32> = (0..options as u32)
            .map(|option| matrix.row(option).iter().filter(|entry| matrix.item(entry.item).is_exact()).count() as u32)
            .collect();
        let root = Frame::new(options, exact_end, &columns);
        let mut usable = vec![0; root.words()];
        matrix.options().for_each(|option| usable[option as usize / 64] |= 1 << (option % 64));
        Some(Self {
            root,
            usable,
            exact_total: exact.len() as u32,
            rules_out: padded(Rows::grouped(options, || ruled_out.iter().copied())),
            all_have_exact_items: matrix.options().all(|option| exact_items[option as usize] > 0),
            exact_items,
            clears_slots: matrix.items().iter().any(|item| !item.is_exclusive()),
            counters,
            counted: Rows::grouped(options, || counted.iter().copied()),
            weighted: matrix.is_weighted(),
        })
    }

    pub(super) fn is_plain(&self) -> bool {
        self.counters.is_empty() && self.all_have_exact_items
    }

    #[inline(always)]
    pub(super) fn rules_out(&self, option: u32) -> &[u16] {
        self.rules_out.get(option)
    }

    #[inline(always)]
    pub(super) fn exact_items(&self, option: u32) -> u32 {
        self.exact_items[option as usize]
    }

    /// Adds the option to its counters and removes the options of those that it fills. False if one overflows.
    #[inline(always)]
    pub(super) fn count(&self, option: u32, frame: &Frame, used: &mut [u32], live: &mut [u64]) -> bool {
        let mut fits = true;
        for &(index, amount) in self.counted.get(option) {
            let (counter, used) = (&self.counters[index as usize], &mut used[index as usize]);
            *used += amount;
            fits &= *used <= counter.max;
            if *used == counter.max {
                frame.remove(counter.column, live);
            }
        }
        fits
    }

    #[inline(always)]
    pub(super) fn uncount(&self, option: u32, used: &mut [u32]) {
        self.counted.get(option).iter().for_each(|&(index, amount)| used[index as usize] -= amount);
    }

    /// For an item's place among the exact ones.
    pub(super) fn column_of_exact(place: u32) -> u16 {
        1 + place as u16
    }

    /// `None` if the unit's decisions contradict one another.
    pub fn node(&self, unit: &Unit) -> Option<Node> {
        let mut node = Node { live: self.usable.clone(), open: self.exact_total, used: vec![0; self.counters.len()] };
        unit.skipped().for_each(|option| _ = node.remove(option));
        unit.taken().all(|option| self.take(&mut node, option)).then_some(node)
    }

    /// False if the option cannot be taken, which spoils the node.
    pub fn take(&self, node: &mut Node, option: u32) -> bool {
        if !node.remove(option) {
            return false;
        }
        self.rules_out(option).iter().for_each(|&column| self.root.remove(column, &mut node.live));
        node.open -= self.exact_items(option);
        self.count(option, &self.root, &mut node.used, &mut node.live)
    }

    /// Whether every open exact item has a live option.
    pub fn is_viable(&self, kernel: AnyKernel, node: &Node) -> bool {
        with_kernel!(kernel, kernel => kernel.run(#[inline(always)] || kernel.occupied(self.root.exact_blocks(), &node.live)))
            == node.open
    }

    /// The options of the exact item that the search would branch on at a viable node that has open items.
    pub fn branches(&self, kernel: AnyKernel, node: &Node) -> Vec<u32> {
        let (slot, _) = with_kernel!(kernel, kernel => kernel.run(#[inline(always)] || kernel.fewest(self.root.exact_blocks(), &node.live)));
        ones(&self.root.column(slot, &node.live)).map(|option| option as u32).collect()
    }

    /// About how much work each child of this node costs the search, repacking included.
    pub fn work_for_child(&self, node: &Node) -> u64 {
        let other_blocks =
            self.root.all_lanes() / self.root.words() - self.root.exact_blocks().len() / self.root.words();
        let lanes = (node.open as usize / LANES + 1 + other_blocks / 2) * words_for(population(&node.live));
        child_work(lanes) * 3 / 2
    }
}

impl Node {
    /// Returns whether the option was live.
    pub fn remove(&mut self, option: u32) -> bool {
        let (word, bit) = (&mut self.live[option as usize / 64], 1 << (option % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }
}

fn padded(rows: Rows<u16>) -> Rows<u16> {
    let all = || (0..rows.len() as u32).map(|row| rows.get(row));
    let Some(longest) = all().map(<[u16]>::len).max().filter(|&longest| longest <= tuning::LONGEST_PADDED) else {
        return rows;
    };
    let mut padded = Rows::new();
    all().for_each(|row| padded.push(row.iter().copied().cycle().take(longest)));
    padded
}
