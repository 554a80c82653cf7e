//! This lists the moves of stacks quickly enough to do so a million times in a second.
//!
//! Two tiles link only if they touch or both have a free cell beside them. One pass over a map of the classes finds
//! both sorts, and only the few exposed tiles of one class then need a path.

use super::stacks::Stacks;
use crate::solvers::linking::clearing::tableau::{Pair, Tableau, Tile};
use crate::solvers::linking::paths::Spot;

type Class = u16;
const FREE: Class = Class::MAX;
const WALL: Class = Class::MAX - 1;

/// What the pass says of a spot, as bits.
const MATCHES_RIGHT: u8 = 1;
const MATCHES_BELOW: u8 = 2;
const EXPOSED: u8 = 4;

const NONE: u32 = u32::MAX;

pub(super) struct OpenMoves {
    /// Those that were last found.
    pub pairs: Vec<Pair>,
    /// The tiles that then had a free cell beside them, each with the entry of the copy before it.
    pub exposed: Vec<(Tile, Spot, u32)>,
    /// For each tile.
    pub classes: Vec<Class>,
    width: usize,
    /// For each spot.
    map: Vec<Class>,
    occupants: Vec<(u32, Spot)>,
    flags: Vec<u8>,
    /// For each lane, the tiles that it has in the map.
    mapped: Vec<u64>,
    /// For each class, its latest entry in `exposed`, which leads on to the one before.
    latest: Vec<u32>,
}

impl OpenMoves {
    pub fn new(stacks: &Stacks, tableau: &Tableau<'_>) -> Self {
        let (field, copies) = (&stacks.field, tableau.classes());
        let width = field.index(Spot { row: 1, column: 0 });
        let spot = |index: usize| Spot { row: (index / width) as u32, column: (index % width) as u32 };
        Self {
            pairs: Vec::new(),
            exposed: Vec::new(),
            classes: copies.iter().zip(0..).flat_map(|(tiles, class)| tiles.clone().map(move |_| class)).collect(),
            width,
            map: (0..field.area()).map(|index| if field.is_blocked(spot(index)) { WALL } else { FREE }).collect(),
            occupants: (0..field.area()).map(|index| (NONE, spot(index))).collect(),
            flags: vec![0; field.area().next_multiple_of(8)],
            mapped: vec![u64::MAX; stacks.lanes.len()],
            latest: vec![NONE; copies.len()],
        }
    }

    pub fn find(&mut self, stacks: &Stacks) {
        self.redraw(stacks);
        self.flag();
        self.pairs.clear();
        self.exposed.drain(..).for_each(|(tile, ..)| self.latest[usize::from(self.classes[tile])] = NONE);
        for chunk in 0..self.flags.len() / 8 {
            let mut flags = u64::from_le_bytes(self.flags.as_chunks().0[chunk]);
            while flags != 0 {
                let (byte, flag) = (flags.trailing_zeros() as usize / 8, 1 << (flags.trailing_zeros() % 8));
                flags &= flags - 1;
                let index = 8 * chunk + byte;
                let tile_at = |index: usize| self.occupants[index].0 as Tile;
                match flag {
                    MATCHES_RIGHT => self.pairs.push([tile_at(index), tile_at(index + 1)]),
                    MATCHES_BELOW => self.pairs.push([tile_at(index), tile_at(index + self.width)]),
                    _ => self.expose(stacks, index),
                }
            }
        }
    }

    #[inline]
    fn expose(&mut self, stacks: &Stacks, index: usize) {
        let (tile, spot) = self.occupants[index];
        let before = std::mem::replace(&mut self.latest[usize::from(self.map[index])], self.exposed.len() as u32);
        self.exposed.push((tile as Tile, spot, before));
        let mut entry = before;
        while let Some(&(other, its_spot, earlier)) = self.exposed.get(entry as usize) {
            if spot.distance(its_spot) > 1 && stacks.joins(spot, its_spot) {
                self.pairs.push([other, tile as Tile]);
            }
            entry = earlier;
        }
    }

    /// Brings the map up to date where lanes have changed.
    fn redraw(&mut self, stacks: &Stacks) {
        for (lane, mapped) in stacks.lanes.iter().zip(&mut self.mapped).filter(|(lane, mapped)| lane.left != **mapped) {
            let first_change = (lane.left ^ *mapped).trailing_zeros();
            let unchanged = if *mapped == u64::MAX { 0 } else { lane.left & !(!0 << first_change) };
            let (mut left, end) = (lane.left ^ unchanged, lane.left.count_ones().max(mapped.count_ones()));
            for &spot in lane.spots.iter().take(end as usize).skip(unchanged.count_ones() as usize) {
                let (index, tile) = (stacks.field.index(spot), lane.tiles.get(left.trailing_zeros() as usize));
                self.map[index] = tile.map_or(FREE, |&tile| self.classes[tile]);
                self.occupants[index].0 = tile.map_or(NONE, |&tile| tile as u32);
                left &= left.wrapping_sub(1);
            }
            *mapped = lane.left;
        }
    }

    /// It has no branches, so that it compiles to vector instructions.
    fn flag(&mut self) {
        let (width, length) = (self.width, self.map.len() - 2 * self.width);
        let [above, left, here, right, below] =
            [0, width - 1, width, width + 1, 2 * width].map(|start| &self.map[start..][..length]);
        for (index, flags) in self.flags[width..][..length].iter_mut().enumerate() {
            let is_exposed = above[index].max(left[index]).max(right[index]).max(below[index]) == FREE;
            let found = u8::from(here[index] == right[index]) * MATCHES_RIGHT
                + u8::from(here[index] == below[index]) * MATCHES_BELOW
                + u8::from(is_exposed) * EXPOSED;
            *flags = found * u8::from(here[index] < WALL);
        }
    }
}
