//! What each bit of the state means. The exact items come first, then a bit that is never set, then the other items, and
//! last the key under which a solution is tallied.

use itertools::Itertools;

use crate::base::sorting::OrderedByKey;
use crate::solvers::cover::Matrix;

/// The bits of the state for each item.
pub(super) struct Fields {
    /// What an option adds to the state.
    pub add: Vec<u128>,
    /// Set once the item is full.
    pub full: Vec<u128>,
    pub start: u128,
    /// For each counter with a minimum: its field, and the least value that it may end with.
    pub minimums: Vec<(u128, u128)>,
    pub exact: u32,
    pub width: u32,
}

impl Fields {
    /// `order` has the exact items, each as its place among them.
    pub fn new(matrix: &Matrix, order: &[u32]) -> Option<Self> {
        let exact = order.len() as u32;
        let mut fields =
            Self { add: Vec::new(), full: Vec::new(), start: 0, minimums: Vec::new(), exact, width: exact + 1 };
        let mut places = (0..exact).ordered_by_key(|&place| order[place as usize]);
        for item in matrix.items() {
            // A counter starts so high that its top bit is set when it reaches its maximum.
            let top = item.max.checked_next_power_of_two()?.trailing_zeros();
            let low = if item.is_exact() { places.next()? } else { fields.width };
            fields.width += if item.is_exact() { 0 } else { top + 1 };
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

/// How many bits the key of a solution can need.
pub(super) fn key_width(matrix: &Matrix, tags: &[u32]) -> u32 {
    // A solution has one option of each exact item, so it has at most one of those whose last exact item is the same.
    let mut greatest = vec![0; matrix.items().len()];
    for (option, &tag) in (0..).zip(tags) {
        if let Some(last) = matrix.row(option).iter().rfind(|entry| matrix.item(entry.item).is_exact()) {
            greatest[last.item as usize] = u64::from(tag).max(greatest[last.item as usize]);
        }
    }
    u64::BITS - greatest.iter().sum::<u64>().leading_zeros()
}

/// The exact items, each as its place among them: as they come, or with the cells from the far end of the board.
pub(super) fn order_of(matrix: &Matrix, is_reversed: bool) -> Vec<u32> {
    let exact = matrix.item_ids().filter(|&item| matrix.item(item).is_exact()).collect_vec();
    let mut order = (0..exact.len() as u32).collect_vec();
    if is_reversed {
        // The pieces stay last. They are the items at the end that share no option.
        let mut has_piece = vec![false; matrix.option_count()];
        let is_piece = |&&item: &&u32| {
            matrix.column(item).iter().all(|&option| !std::mem::replace(&mut has_piece[option as usize], true))
        };
        let pieces = exact.iter().rev().take_while(is_piece).count();
        order[..exact.len() - pieces].reverse();
    }
    order
}
