//! Tiles of one cell that slide into a single gap, on any graph of cells, as in the 15-puzzle.
//!
//! Such a puzzle has far too many positions to store. But half of them are ruled out by parity, and the moves that each
//! group of tiles needs can be added up into a good lower bound.

mod deepening;
mod patterns;

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::live::Live;
use super::{Bit, Model, Taken, goals, tuning};

/// The cells are numbered afresh, from 0.
pub(super) struct Tiles {
    model: Arc<Model>,
    neighbours: Vec<Vec<usize>>,
    /// The model's number for each cell.
    cells: Vec<u32>,
    tiles: Vec<Tile>,
    gap: usize,
    /// The placement of each class on each cell.
    bits: FxHashMap<(usize, usize), Bit>,
    /// The step from one placement to another.
    steps: FxHashMap<[Bit; 2], u32>,
    /// The positions that meet the goal, if they are few.
    goals: Option<Vec<Vec<Bit>>>,
}

struct Tile {
    class: usize,
    start: usize,
    /// The cells where it may end.
    homes: Vec<usize>,
}

impl Tiles {
    pub fn of(live: &Live) -> Option<Self> {
        let model = &*live.model;
        let cell_of = |bit: Bit| model.spots[bit as usize].cells.iter().copied().exactly_one().ok();
        let cells = live.bits.iter().map(|&bit| cell_of(bit)).collect::<Option<Vec<_>>>()?;
        let cells = cells.into_iter().sorted_unstable().dedup().collect_vec();
        if cells.len() != live.start.len() + 1 || !model.always.is_trivial() {
            return None;
        }
        let place = |bit: Bit| cells.partition_point(|&cell| Some(cell) < cell_of(bit));
        let plain =
            live.all_steps().map(|(number, step)| Some((model.plain_ends(step).filter(|_| step.is_counted)?, number)));
        let steps: FxHashMap<[Bit; 2], u32> = plain.collect::<Option<_>>()?;
        let links = steps.keys().map(|ends| ends.map(place)).sorted_unstable().dedup().collect_vec();
        let classes = live.start.iter().map(|&bit| model.class_of(bit)).unique().count();
        let is_two_way = links.iter().all(|&[from, to]| from != to && links.binary_search(&[to, from]).is_ok());
        if !is_two_way || steps.len() != classes * links.len() || live.len() != classes * cells.len() {
            return None;
        }
        let mut neighbours = vec![Vec::new(); cells.len()];
        links.iter().for_each(|&[from, to]| neighbours[from].push(to));
        let bits: FxHashMap<_, _> = live.bits.iter().map(|&bit| ((model.class_of(bit), place(bit)), bit)).collect();
        let tile = |&bit: &Bit| {
            let class = model.class_of(bit);
            let homes = (0..cells.len()).filter(|&cell| live.is_home[bits[&(class, cell)] as usize]).collect();
            Tile { class, start: place(bit), homes }
        };
        let tiles = live.start.iter().map(tile).collect_vec();
        let gap = (0..cells.len()).find(|&cell| tiles.iter().all(|tile| tile.start != cell))?;
        let goals = goals::list(live, tuning::GOAL_TRIES);
        Some(Self { model: live.model.clone(), neighbours, cells, tiles, gap, bits, steps, goals })
    }

    fn cell_of(&self, bit: Bit) -> usize {
        self.cells.partition_point(|&cell| cell < self.model.spots[bit as usize].cells[0])
    }

    fn gap_of(&self, position: &[Bit]) -> usize {
        (0..self.cells.len()).sum::<usize>() - position.iter().map(|&bit| self.cell_of(bit)).sum::<usize>()
    }

    /// The fewest steps from a cell to each.
    fn distances_from(&self, cell: usize) -> Vec<usize> {
        self.distances_without(cell, usize::MAX)
    }

    fn distances_without(&self, cell: usize, closed: usize) -> Vec<usize> {
        let (mut distances, mut queue) = (vec![usize::MAX; self.cells.len()], std::collections::VecDeque::from([cell]));
        distances[cell] = 0;
        while let Some(cell) = queue.pop_front() {
            for &next in &self.neighbours[cell] {
                if distances[next] == usize::MAX && next != closed {
                    distances[next] = distances[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// Each step swaps the gap with a tile, and takes it to the other colour of a chequered board. So the permutation
    /// is even just when the gap is back on its own colour. That says nothing if two tiles are alike.
    pub fn has_wrong_parity(&self) -> bool {
        let colours = self.distances_from(self.gap).into_iter().map(|distance| distance % 2).collect_vec();
        let alternates =
            |(cell, others): (usize, &Vec<usize>)| others.iter().all(|&other| colours[other] != colours[cell]);
        if !self.neighbours.iter().enumerate().all(alternates) || !self.tiles.iter().map(|tile| tile.class).all_unique()
        {
            return false;
        }
        let is_odd = |goal: &Vec<Bit>| {
            let ends: FxHashMap<usize, usize> =
                goal.iter().map(|&bit| (self.model.class_of(bit), self.cell_of(bit))).collect();
            let mut images = vec![self.gap_of(goal); self.cells.len()];
            self.tiles.iter().for_each(|tile| images[tile.start] = ends[&tile.class]);
            let mut swaps = colours[self.gap_of(goal)];
            for cell in 0..images.len() {
                while images[cell] != cell {
                    let image = images[cell];
                    images.swap(cell, image);
                    swaps += 1;
                }
            }
            swaps % 2 == 1
        };
        self.goals.as_ref().is_some_and(|goals| !goals.is_empty() && goals.iter().all(is_odd))
    }

    /// By Wilson's theorem, only parity keeps tiles from any arrangement if the board is more than a ring and no one
    /// cell cuts it in two. On other boards IDA* could look for ever for what cannot be reached.
    fn mixes_freely(&self) -> bool {
        let is_cut_by = |closed: usize| {
            let distances = self.distances_without(usize::from(closed == 0), closed);
            distances.into_iter().filter(|&distance| distance == usize::MAX).count() > 1
        };
        self.neighbours.iter().any(|others| others.len() > 2) && !(0..self.cells.len()).any(is_cut_by)
    }

    /// Whether there are too many positions for layers, and enough tiles have homes for a bound to be of use.
    pub fn needs_patterns(&self) -> bool {
        let factorial = |number: usize| (1..=number).map(|factor| factor as f64).product::<f64>();
        let alike: f64 = self.tiles.iter().counts_by(|tile| tile.class).into_values().map(factorial).product();
        let with_homes = self.tiles.iter().filter(|tile| tile.homes.len() <= 2).count();
        self.cells.len() <= patterns::MOST_CELLS
            && factorial(self.cells.len()) / alike >= tuning::LEAST_ARRANGEMENTS_FOR_PATTERNS
            && 2 * with_homes >= self.tiles.len()
            && self.goals.as_ref().is_none_or(|goals| !goals.is_empty())
            && self.mixes_freely()
    }

    /// The steps that take the gap through these cells.
    fn steps_along(&self, path: &[u8]) -> Vec<Taken> {
        let mut classes = vec![0; self.cells.len()];
        self.tiles.iter().for_each(|tile| classes[tile.start] = tile.class);
        let gaps = std::iter::once(self.gap).chain(path.iter().map(|&cell| usize::from(cell)));
        let step = |(to, from): (usize, usize)| {
            classes.swap(from, to);
            let ends = [from, to].map(|cell| self.bits[&(classes[to], cell)]);
            Taken { step: self.steps[&ends], to: Some(ends[1]) }
        };
        gaps.tuple_windows().map(step).collect()
    }
}
