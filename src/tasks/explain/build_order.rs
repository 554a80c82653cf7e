//! An order in which a person can put the pieces down.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use crate::geometry::{Cell, Grid};
use crate::model::Placement;

/// A piece comes after all those that it rests on. Where pieces hook over one another there is no such order: then
/// the next is the one that stands on something and lacks the fewest supports, and those slide in under it.
pub(super) fn from_the_bottom(grid: &Grid, placements: &[Placement]) -> Vec<Placement> {
    let cells =
        placements.iter().enumerate().flat_map(|(number, placed)| placed.cells().map(move |cell| (cell, number)));
    let owners: HashMap<Cell, usize> = cells.collect();
    let mut carried = vec![Vec::new(); placements.len()];
    let mut waiting = vec![0usize; placements.len()];
    for (&cell, &upper) in &owners {
        for &lower in grid.lattice().below(cell).filter_map(|below| owners.get(&below)).filter(|&&own| own != upper) {
            carried[lower].push(upper);
            waiting[upper] += 1;
        }
    }
    let heights = |placed: &Placement| placed.cells().map(|cell| cell.layer).minmax().into_option().unwrap_or_default();
    let heights = placements.iter().map(heights).collect_vec();
    let floor = heights.iter().map(|&(lowest, _)| lowest).min().unwrap_or(0);
    let supports = waiting.clone();
    // Among equals, those at the back go first, so that each new piece is in view.
    let rank = |number: usize, waiting: usize| {
        let (lowest, highest) = heights[number];
        let is_in_the_air = waiting > 0 && waiting == supports[number] && lowest > floor;
        (is_in_the_air, waiting, lowest, highest, placements[number].first_cell(), number)
    };
    let mut left: BTreeSet<_> = (0..placements.len()).map(|number| rank(number, waiting[number])).collect();
    let mut ordered = Vec::new();
    while let Some((.., number)) = left.pop_first() {
        ordered.push(placements[number].clone());
        for &upper in &carried[number] {
            if left.remove(&rank(upper, waiting[upper])) {
                waiting[upper] -= 1;
                left.insert(rank(upper, waiting[upper]));
            }
        }
    }
    ordered
}
