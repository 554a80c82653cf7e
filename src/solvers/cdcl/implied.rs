//! Some counts in a matrix need no stating, because its other items imply them.
//!
//! A sudoku asks for nine copies of each digit, but it also asks for that digit once in each of nine rows. Propagating
//! the count as well would take time and find nothing. So this looks for exactly-once items that share out the options
//! of a counted item evenly, which settles how often every solution uses it.

use super::tuning::PARTITION_ATTEMPTS;
use crate::solvers::cover::Matrix;

/// For each counted item, how often every solution uses it, if the exactly-once items settle that.
pub(super) fn implied_totals(matrix: &Matrix) -> Vec<Option<u64>> {
    let mut search =
        TotalSearch { matrix, hits: vec![0; matrix.items().len()], covers: vec![0; matrix.option_count()] };
    matrix.item_ids().map(|item| matrix.item(item).is_counted().then(|| search.total(item)).flatten()).collect()
}

/// Its counters are all 0 between items, so that the time does not grow with the square of their number.
struct TotalSearch<'a> {
    matrix: &'a Matrix,
    hits: Vec<usize>,
    covers: Vec<u64>,
}

impl TotalSearch<'_> {
    /// Parts that cover each option of the item `n` times over are used `n` times as often as it is. All the parts
    /// do that for the only piece of a fill; parts that do not overlap, for a digit that is once in each row.
    fn total(&mut self, item: u32) -> Option<u64> {
        let column = self.matrix.column(item);
        if column.iter().any(|&option| self.matrix.entry(option, item).is_some_and(|entry| entry.amount > 1)) {
            return None;
        }
        let parts = self.parts(column);
        // A given is a part of its own, which would break up the larger part that it lies in.
        let (single, large): (Vec<u32>, Vec<u32>) =
            parts.iter().partition(|&&part| self.matrix.column(part).len() == 1);
        let mut starts = (0..=large.len()).step_by(large.len() / PARTITION_ATTEMPTS + 1);
        let from = |start: usize| large[start..].iter().chain(&large[..start]).chain(&single);
        self.even_cover(column, parts.iter(), true)
            .or_else(|| starts.find_map(|start| self.even_cover(column, from(start), false)))
    }

    /// The exactly-once items that only these options use, in order.
    fn parts(&mut self, column: &[u32]) -> Vec<u32> {
        let matrix = self.matrix;
        let used = || column.iter().flat_map(|&option| matrix.row(option)).map(|entry| entry.item);
        let is_part = |&item: &u32| {
            self.hits[item as usize] += 1;
            matrix.item(item).is_exact() && self.hits[item as usize] == matrix.column(item).len()
        };
        let mut parts: Vec<u32> = used().filter(is_part).collect();
        used().for_each(|item| self.hits[item as usize] = 0);
        parts.sort_unstable();
        parts
    }

    fn even_cover<'p>(
        &mut self,
        column: &[u32],
        parts: impl Iterator<Item = &'p u32>,
        may_overlap: bool,
    ) -> Option<u64> {
        let mut taken = 0_u64;
        for options in parts.map(|&part| self.matrix.column(part)) {
            if may_overlap || options.iter().all(|&option| self.covers[option as usize] == 0) {
                options.iter().for_each(|&option| self.covers[option as usize] += 1);
                taken += 1;
            }
        }
        let depth = self.covers[*column.first()? as usize];
        let is_even = depth > 0 && column.iter().all(|&option| self.covers[option as usize] == depth);
        column.iter().for_each(|&option| self.covers[option as usize] = 0);
        (is_even && taken.is_multiple_of(depth)).then(|| taken / depth)
    }
}
