//! This makes a deal a little easier or harder by swapping a few tiles.
//!
//! Tiles that match and lie side by side are what a player finds first, and they open the board for the others. So
//! making more such pairs eases a deal, and parting the pairs that are open at the start hardens it.

use super::Setup;
use super::dealing::relabelled;
use super::tableau::Tableau;
use crate::SearchOptions;
use crate::base::random::Random;
use crate::base::sorting::OrderByKey;
use crate::solvers::linking::meter::Meter;
use crate::solvers::linking::tuning::{TILES_PER_EASING_SWAP, TRIES_FOR_A_SWAP};
use crate::solvers::linking::{Board, Code};

/// The tiles of a board, numbered in reading order.
struct Table<'a> {
    setup: Setup<'a>,
    labels: Vec<Code>,
    /// For each tile, the nearest one in each direction.
    in_sight: Vec<Vec<usize>>,
    /// The pairs that link at the start.
    open: Vec<[usize; 2]>,
}

impl Setup<'_> {
    /// The result may be a deal that cannot be won.
    pub fn eased(self, random: &mut Random) -> Board {
        let mut table = Table::new(self);
        for _ in 0..table.labels.len().div_ceil(TILES_PER_EASING_SWAP) {
            table.join_a_pair(random);
        }
        relabelled(self.board, &table.labels)
    }

    /// The result may be a deal that cannot be won.
    pub fn hardened(self, random: &mut Random) -> Board {
        let mut table = Table::new(self);
        random.shuffle(&mut table.open);
        for index in 0..table.open.len().div_ceil(3) {
            table.move_away(table.open[index][random.below(2)], random);
        }
        // What lies deeper matters too, and only chance can change that for the worse.
        table.move_away(random.below(table.labels.len()), random);
        relabelled(self.board, &table.labels)
    }
}

impl<'a> Table<'a> {
    fn new(setup: Setup<'a>) -> Self {
        let options = SearchOptions::new();
        let mut tableau = Tableau::new(setup, Meter::new(&options));
        let mut tiles = tableau.present_tiles();
        tiles.order_by_key(|&tile| tableau.field.cell(tableau.spot(tile)));
        let mut numbers = vec![0; tiles.len()];
        tiles.iter().enumerate().for_each(|(number, &tile)| numbers[tile] = number);
        let labels = tiles.iter().map(|&tile| tableau.label(tile)).collect();
        let in_sight = tiles.iter().map(|&tile| tableau.in_sight(tile).map(|other| numbers[other]).collect()).collect();
        let open_pair = |&tile: &usize| Some([tile, tableau.find_partner(tile, |other, _| other > tile, |_| true)?]);
        let open = tiles.iter().filter_map(open_pair).map(|pair| pair.map(|tile| numbers[tile])).collect();
        Self { setup, labels, in_sight, open }
    }

    fn matches(&self, one: usize, other: usize) -> bool {
        self.setup.matching.matches(self.labels[one], self.labels[other])
    }

    fn is_alone(&self, tile: usize) -> bool {
        !self.in_sight[tile].iter().any(|&other| self.matches(tile, other))
    }

    /// Puts a match beside some tile, without parting any others.
    fn join_a_pair(&mut self, random: &mut Random) {
        let (count, first) = (self.labels.len(), random.below(self.labels.len()));
        let lonely = || (first..count).chain(0..first).filter(|&tile| self.is_alone(tile));
        let swap_for = |tile: usize| {
            let sides = &self.in_sight[tile];
            let around = sides.iter().cycle().skip(random.below(sides.len())).take(sides.len());
            let beside = around.copied().find(|&beside| self.is_alone(beside))?;
            let is_partner = |&other: &usize| other != tile && self.matches(tile, other) && self.is_alone(other);
            Some((beside, (0..count).cycle().skip(random.below(count)).take(count).find(is_partner)?))
        };
        let swap = lonely().take(TRIES_FOR_A_SWAP).find_map(swap_for);
        if let Some((beside, partner)) = swap {
            self.labels.swap(beside, partner);
        }
    }

    /// Swaps a tile with another, so that neither has a match beside it.
    fn move_away(&mut self, tile: usize, random: &mut Random) {
        for _ in 0..TRIES_FOR_A_SWAP {
            let other = random.below(self.labels.len());
            self.labels.swap(tile, other);
            if self.is_alone(tile) && self.is_alone(other) {
                return;
            }
            self.labels.swap(tile, other);
        }
    }
}
