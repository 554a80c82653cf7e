//! The `proofs` join the portfolio as searches that never find a solution.
//!
//! One that succeeds has finished with no solutions, which ends the whole search. One that fails gives up, and says
//! nothing about the problem.

use std::sync::Arc;

use crate::solvers::Outcome;
use crate::solvers::cover::search::Search;
use crate::solvers::cover::{Matrix, Parity, Spare, Weighing};

pub(super) struct Elimination {
    matrix: Arc<Matrix>,
    parity: Parity,
}

impl Elimination {
    pub fn new(matrix: Arc<Matrix>, spare: &Spare) -> Option<Self> {
        let parity = Parity::of_all_items(&matrix, |item| spare.most == 0 && spare.cells.binary_search(&item).is_ok())?;
        Some(Self { matrix, parity })
    }
}

impl Search for Elimination {
    fn advance(&mut self, budget: u64) -> Outcome<Vec<u32>> {
        self.parity.advance(&self.matrix, budget)
    }

    fn work(&self) -> u64 {
        self.parity.work
    }
}

/// `None` unless it is a loose packing.
pub(super) fn weighing(matrix: &Matrix, spare: &Spare) -> Option<Weighing> {
    let mut is_cell: Vec<bool> = matrix.items().iter().map(|item| item.is_exclusive()).collect();
    spare.pieces.iter().for_each(|&piece| is_cell[piece as usize] = false);
    let cells: Vec<u32> = matrix.item_ids().filter(|&item| is_cell[item as usize]).collect();
    (!spare.cells.is_empty()).then(|| Weighing::new(matrix, &spare.pieces, &cells))
}

impl Search for Weighing {
    fn advance(&mut self, budget: u64) -> Outcome<Vec<u32>> {
        Weighing::advance(self, budget)
    }

    fn work(&self) -> u64 {
        self.work
    }
}
