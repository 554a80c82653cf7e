//! Groups of cells that hang together.

use std::collections::BTreeSet;

use super::{Cell, Lattice};
use crate::base::sorting::OrderByKey;

impl Lattice {
    /// The parts of a shape that hang together within a layer, each with its most central cell first.
    pub fn parts(self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut left: BTreeSet<Cell> = cells.iter().copied().collect();
        let mut parts = Vec::new();
        while let Some(first) = left.pop_first() {
            let (mut part, mut next) = (vec![first], 0);
            while let Some(&cell) = part.get(next) {
                part.extend(self.beside(cell).filter(|other| left.remove(other)));
                next += 1;
            }
            let sum = |at: fn(&Cell) -> i32| part.iter().map(|cell| i64::from(at(cell))).sum::<i64>();
            let (size, rows, columns) = (part.len() as i64, sum(|cell| cell.row), sum(|cell| cell.column));
            part.order_by_key(|cell| {
                (i64::from(cell.row) * size - rows).abs() + (i64::from(cell.column) * size - columns).abs()
            });
            parts.push(part);
        }
        parts
    }
}
