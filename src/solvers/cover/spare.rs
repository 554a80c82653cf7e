//! In a loose packing some cells may stay empty, but the pieces' area says how many at most.
//!
//! A plain search does not know that. It can waste cells early, and find out only when the last piece does not fit. If
//! 60 cells of pieces go on a board of 64, it should turn back at the fifth empty cell. This works out that bound from
//! the matrix alone, and makes a matrix that enforces it.

use std::cmp::Reverse;

use super::tuning::CELLS_FOR_EACH_SPARE;
use super::{Entry, Item, Matrix, MatrixBuilder};
use crate::base::sorting::OrderByKey;

/// In a loose packing the pieces cover a known area, so only so many cells stay empty.
pub(crate) struct Spare {
    /// Required items that share no option.
    pub pieces: Vec<u32>,
    /// The items that may be used once or not at all, and that some option uses.
    pub cells: Vec<u32>,
    /// How many of them a solution leaves unused at most. It is negative if the pieces do not fit.
    pub most: i64,
}

impl Spare {
    /// A matrix does not say which items are pieces, but the bound holds for any choice of them.
    pub fn new(matrix: &Matrix) -> Self {
        let mut required: Vec<u32> = matrix.item_ids().filter(|&item| matrix.item(item).min > 0).collect();
        required.order_by_key(|&item| Reverse((matrix.item(item).min, matrix.column(item).len())));
        let mut is_cell: Vec<bool> =
            matrix.item_ids().map(|item| matrix.item(item).is_exclusive() && !matrix.column(item).is_empty()).collect();
        let (mut has_piece, mut pieces) = (vec![false; matrix.option_count()], Vec::new());
        for item in required {
            if matrix.column(item).iter().all(|&option| !has_piece[option as usize]) {
                matrix.column(item).iter().for_each(|&option| has_piece[option as usize] = true);
                is_cell[item as usize] = false;
                pieces.push(item);
            }
        }

        let least_area = |&piece: &u32| {
            let area_if_all_like = |&option: &u32| {
                let size = matrix.row(option).iter().filter(|entry| is_cell[entry.item as usize]).count() as i64;
                size * i64::from(matrix.item(piece).min / matrix.entry(option, piece).map_or(1, |entry| entry.amount))
            };
            matrix.column(piece).iter().map(area_if_all_like).min().unwrap_or(0)
        };
        let cells = matrix.item_ids().filter(|&item| is_cell[item as usize]);
        let most = cells.clone().count() as i64 - pieces.iter().map(least_area).sum::<i64>();
        Self { pieces, cells: cells.filter(|&item| matrix.item(item).min == 0).collect(), most }
    }

    pub fn is_tight(&self) -> bool {
        self.most < self.cells.len() as i64 / CELLS_FOR_EACH_SPARE
    }
}

impl Matrix {
    /// The same solutions, if none leaves more than `most` of these optional cells empty. Each cell must now be
    /// covered, perhaps by a *gap*: a new option, in the order of the cells, that is one of `most` copies of a piece of
    /// one cell. A search then branches on cells, and sees at once when too much has been wasted.
    pub fn with_gaps(&self, cells: &[u32], most: u32) -> Self {
        let mut items = self.items().to_vec();
        cells.iter().for_each(|&cell| items[cell as usize] = Item::EXACT);
        let gaps = items.len() as u32;
        items.push(Item::between(0, most));
        let mut builder = MatrixBuilder::new(items);
        (0..self.option_count() as u32).for_each(|option| builder.push(self.row(option).iter().copied()));
        cells.iter().for_each(|&cell| builder.push([cell, gaps].map(Entry::plain)));
        builder.finish()
    }
}
