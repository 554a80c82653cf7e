//! Additive pattern databases (Korf and Felner, 2002).
//!
//! The tiles are parted into groups. For each arrangement of one group, a table has the fewest moves of those tiles that
//! bring them home, if the others move for free. No move is counted in two tables, so their sum is a lower bound.

use itertools::Itertools;

use super::Tiles;
use crate::SearchOptions;
use crate::base::parallel;
use crate::base::search::Stopped;
use crate::base::sorting::OrderedByKey;
use crate::solvers::moves::{Halt, Meter, tuning};

/// A set of cells is one `u32`.
pub(super) const MOST_CELLS: usize = 32;
/// In a table: the tiles can never get home.
pub(super) const NEVER: u8 = u8::MAX;

pub(super) struct Patterns {
    /// By the cells of the group's tiles, with `cell_bits` for each. The last is for the tiles that may end anywhere.
    pub tables: Vec<Vec<u8>>,
    /// The board as it is and, if the goal has a mirror image that is itself, that image. Each gives a bound.
    pub views: [View; 2],
}

#[derive(Clone)]
pub(super) struct View {
    pub cells: [u8; MOST_CELLS],
    /// For each tile, its table, and what its cell is multiplied by in the index.
    pub slots: [(u8, u32); MOST_CELLS],
}

impl Tiles {
    fn cell_bits(&self) -> usize {
        self.cells.len().next_power_of_two().trailing_zeros() as usize
    }

    /// What tables for groups of this size would cost, in nodes of a search and in bytes while they are built.
    pub(super) fn cost_of_patterns(&self, size: usize, threads: usize) -> (f64, f64) {
        let groups = self.tiles.len().div_ceil(size);
        let entries: f64 = (0..size).map(|taken| self.cells.len().saturating_sub(taken) as f64).product();
        let slots = 2_f64.powi((size * self.cell_bits()) as i32);
        (tuning::NODES_FOR_AN_ENTRY * entries * groups as f64, slots * (groups + 6 * threads.min(groups)) as f64)
    }

    pub(super) fn patterns(&self, size: usize, meter: &Meter) -> Result<Patterns, Halt> {
        let (groups, options, mut tables) = (self.groups(size), &meter.options, Vec::new());
        let keep = |table: Result<Vec<u8>, Stopped>| table.map(|table| tables.push(table));
        let threads = if size > 3 { options.threads } else { 1 };
        parallel::in_order(groups.iter(), threads, |group| self.table(group, options), keep, || {})
            .map_err(|_: Stopped| meter.halt(false))?;
        tables.push(vec![0]);
        let mut slots = [(groups.len() as u8, 0); MOST_CELLS];
        for (group, number) in groups.iter().zip(0..) {
            group.iter().enumerate().for_each(|(slot, &tile)| slots[tile] = (number, 1 << (slot * self.cell_bits())));
        }
        let plain = View { cells: std::array::from_fn(|cell| cell as u8), slots };
        let mirrored = self.model.motions.iter().find_map(|motion| self.view_through(motion, &plain));
        Ok(Patterns { tables, views: [plain.clone(), mirrored.unwrap_or(plain)] })
    }

    /// The cells where the gap may end.
    fn gap_homes(&self) -> u32 {
        self.goals.as_ref().map_or(u32::MAX, |goals| goals.iter().fold(0, |homes, goal| homes | 1 << self.gap_of(goal)))
    }

    /// Tiles whose homes are near one another get in each other's way most, which only a table of them all can see.
    /// The groups grow from the far end, so that any that is left short lies beside the gap's home.
    fn groups(&self, size: usize) -> Vec<Vec<usize>> {
        let distances = (0..self.cells.len()).map(|cell| self.distances_from(cell)).collect_vec();
        let home = |tile: usize| self.tiles[tile].homes[0];
        let from_gap = &distances[self.gap_homes().trailing_zeros() as usize];
        // A table starts from every way to put its tiles on their homes, so there must be few.
        let has_homes = |&tile: &usize| 2 * self.tiles[tile].homes.len() <= self.cells.len();
        let mut left =
            (0..self.tiles.len()).filter(has_homes).ordered_by_key(|&tile| from_gap[home(tile)]).rev().collect_vec();
        let mut groups: Vec<Vec<usize>> = Vec::new();
        while !left.is_empty() {
            let mut group = vec![left.remove(0)];
            while group.len() < size && !left.is_empty() {
                let spread =
                    |&tile: &usize| group.iter().map(|&other| distances[home(tile)][home(other)]).sum::<usize>();
                group.push(left.remove(left.iter().map(spread).position_min().unwrap_or(0)));
            }
            groups.push(group);
        }
        groups
    }

    /// In the image of a position, each tile plays the one whose home is the image of its own.
    fn view_through(&self, motion: &[u32], plain: &View) -> Option<View> {
        let images: Vec<usize> = self
            .cells
            .iter()
            .map(|&cell| self.cells.binary_search(&motion[cell as usize]).ok())
            .collect::<Option<_>>()?;
        let keeps_links = |(cell, others): (usize, &Vec<usize>)| {
            others.iter().all(|&other| self.neighbours[images[cell]].contains(&images[other]))
        };
        let homes: Vec<usize> =
            self.tiles.iter().map(|tile| tile.homes.iter().copied().exactly_one().ok()).collect::<Option<_>>()?;
        let mut view = plain.clone();
        images.iter().enumerate().for_each(|(cell, &image)| view.cells[cell] = image as u8);
        for (tile, &home) in homes.iter().enumerate() {
            view.slots[tile] = plain.slots[homes.iter().position(|&other| other == images[home])?];
        }
        (homes.iter().all_unique() && self.neighbours.iter().enumerate().all(keeps_links)).then_some(view)
    }

    /// Breadth first from the homes. A node is an arrangement, with the cells that the gap can reach for free.
    fn table(&self, group: &[usize], options: &SearchOptions) -> Result<Vec<u8>, Stopped> {
        let (bits, everywhere) = (self.cell_bits(), u32::MAX >> (MOST_CELLS - self.cells.len()));
        let mut beside = [0_u32; MOST_CELLS];
        self.neighbours
            .iter()
            .enumerate()
            .for_each(|(cell, others)| others.iter().for_each(|other| beside[cell] |= 1 << other));
        let flood = |gap: u32, open: u32| {
            let (mut region, mut pending) = (gap, gap);
            while pending != 0 {
                let new = beside[pending.trailing_zeros() as usize % MOST_CELLS] & open & !region;
                (region, pending) = (region | new, pending & (pending - 1) | new);
            }
            region
        };
        let cell_in = |index: u32, slot: usize| index >> (slot * bits) & ((1 << bits) - 1);
        let open_in = |index: u32| (0..group.len()).fold(everywhere, |open, slot| open & !(1 << cell_in(index, slot)));

        let mut table = vec![NEVER; 1 << (bits * group.len())];
        let mut gaps_seen = vec![0_u32; table.len()];
        let mut layer: Vec<(u32, u32)> = Vec::new();
        for cells in group.iter().map(|&tile| self.tiles[tile].homes.iter().copied()).multi_cartesian_product() {
            let index = cells.iter().rev().fold(0, |index, &cell| index << bits | cell as u32);
            if cells.iter().all_unique() {
                gaps_seen[index as usize] = flood(self.gap_homes() & open_in(index), open_in(index));
                layer.push((index, gaps_seen[index as usize]));
            }
        }
        let mut moves = 0;
        while !layer.is_empty() {
            for batch in std::mem::take(&mut layer).chunks(tuning::NODES_BETWEEN_POLLS as usize) {
                options.poll()?;
                for &(index, gaps) in batch {
                    table[index as usize] = table[index as usize].min(moves);
                    let open = open_in(index);
                    for slot in 0..group.len() {
                        let from = cell_in(index, slot);
                        let mut ends = beside[from as usize % MOST_CELLS] & gaps;
                        while ends != 0 {
                            let to = ends.trailing_zeros();
                            ends &= ends - 1;
                            let next = index ^ (from ^ to) << (slot * bits);
                            if gaps_seen[next as usize] >> from & 1 == 0 {
                                let gaps = flood(1 << from, open ^ 1 << from ^ 1 << to);
                                gaps_seen[next as usize] |= gaps;
                                layer.push((next, gaps));
                            }
                        }
                    }
                }
            }
            moves = (moves + 1).min(NEVER - 1);
        }
        Ok(table)
    }
}
