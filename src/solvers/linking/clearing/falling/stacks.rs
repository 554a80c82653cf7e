//! Stacks are a board whose tiles lie packed against the fronts of their lanes.
//!
//! A lane is then known by which of its tiles are left, and a removal frees just the cell at its back. So a move costs a
//! few instructions, where a tableau has to slide every tile.

use crate::solvers::linking::clearing::tableau::{Pair, Tableau, Tile};
use crate::solvers::linking::paths::{End, Field, Spot};
use crate::solvers::linking::tuning::MOST_TILES_IN_STACKS;

#[derive(Clone)]
pub(super) struct Lane {
    /// From the front: where its tiles lie at the start, and which they are.
    pub spots: Vec<Spot>,
    pub tiles: Vec<Tile>,
    /// One bit for each of those that is left.
    pub left: u64,
    /// How many of its spots are blocked in the field.
    height: usize,
}

#[derive(Clone)]
pub(in crate::solvers::linking::clearing) struct Stacks {
    pub(super) field: Field,
    pub(super) lanes: Vec<Lane>,
    /// For each tile, its lane and its place in that at the start.
    pub(super) homes: Vec<(u32, u32)>,
    limit: u32,
}

impl Stacks {
    /// `None` unless paths are the usual ones, no two gravities share a cell, and no tile hangs in the air.
    pub fn new(tableau: &Tableau<'_>) -> Option<Self> {
        let is_usual =
            tableau.field.steps.are_plain && tableau.turn_limit() <= 2 && tableau.tile_count() <= MOST_TILES_IN_STACKS;
        let mut stacks = Self {
            field: tableau.field.clone(),
            lanes: Vec::new(),
            homes: vec![(u32::MAX, 0); tableau.tile_count()],
            limit: tableau.turn_limit(),
        };
        for spots in tableau.separate_lanes().filter(|_| is_usual)? {
            let tiles: Vec<Tile> = spots.iter().map_while(|&spot| tableau.tile_at(spot)).collect();
            if tiles.len() >= 64 || spots[tiles.len()..].iter().any(|&spot| tableau.tile_at(spot).is_some()) {
                return None;
            }
            stacks.add_lane(tableau, tiles);
        }
        // A tile that no gravity moves is a lane of its own.
        for tile in 0..tableau.tile_count() {
            if stacks.homes[tile].0 == u32::MAX {
                stacks.add_lane(tableau, vec![tile]);
            }
        }
        Some(stacks)
    }

    fn add_lane(&mut self, tableau: &Tableau<'_>, tiles: Vec<Tile>) {
        for (&tile, place) in tiles.iter().zip(0..) {
            self.homes[tile] = (self.lanes.len() as u32, place);
        }
        let spots = tiles.iter().map(|&tile| tableau.spot(tile)).collect();
        self.lanes.push(Lane { spots, left: (1 << tiles.len()) - 1, height: tiles.len(), tiles });
    }

    /// Where a tile now lies, unless it has gone.
    #[inline]
    pub(super) fn spot(&self, tile: Tile) -> Option<Spot> {
        let (lane, place) = self.homes[tile];
        let Lane { spots, left, .. } = &self.lanes[lane as usize];
        (left >> place & 1 == 1).then(|| spots[(left & !(!0 << place)).count_ones() as usize])
    }

    #[inline]
    pub(super) fn joins(&self, from: Spot, to: Spot) -> bool {
        from.distance(to) == 1 || End::new(&self.field, from).joins(&self.field, to, self.limit)
    }

    /// Removes two tiles, or puts back two that have gone.
    #[inline]
    pub(super) fn flip(&mut self, pair: Pair) {
        pair.into_iter().for_each(|tile| self.flip_tile(tile));
    }

    #[inline]
    pub(super) fn flip_tile(&mut self, tile: Tile) {
        let (lane, place) = self.homes[tile];
        let Lane { spots, left, height, .. } = &mut self.lanes[lane as usize];
        *left ^= 1 << place;
        let is_back = (*left >> place & 1) as usize;
        self.field.flip(spots[*height + is_back - 1]);
        *height = *height + 2 * is_back - 1;
    }

    /// Blocks so many spots of a lane in the field, whatever tiles are left in it.
    pub(super) fn fill_to(&mut self, lane: usize, wanted: usize) {
        let Lane { spots, height, .. } = &mut self.lanes[lane];
        spots[wanted.min(*height)..wanted.max(*height)].iter().for_each(|&spot| self.field.flip(spot));
        *height = wanted;
    }
}
