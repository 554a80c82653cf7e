//! A tableau is a board as the searches see it: numbered tiles on a field, with moves that can be taken back.
//!
//! Tiles that count as equal are *copies*, and form a *class*. The tiles of a class have consecutive numbers, and a
//! tile keeps its number when it slides. A removed tile keeps its last spot, so the relaxation can still link to it.

use std::ops::Range;

use super::Setup;
use super::lanes::Lanes;
use super::sieve::Sieve;
use crate::Cell;
use crate::base::sorting::OrderByKey;
use crate::solvers::linking::Code;
use crate::solvers::linking::meter::Meter;
use crate::solvers::linking::paths::{End, Field, Flood, Spot};
use crate::solvers::linking::tuning::{LARGEST_POCKET, MOST_COPIES_TESTED};

pub(super) type Tile = usize;
pub(super) type Pair = [Tile; 2];

const VACANT: u32 = u32::MAX;

pub(super) struct Tableau<'a> {
    pub meter: Meter<'a>,
    pub field: Field,
    pub sieve: Sieve<'a>,
    limit: u32,
    flood: Flood,
    tiles: Vec<TileState>,
    /// The first tile of each class, and then the number of tiles.
    class_starts: Vec<Tile>,
    /// For each spot, the tile that is there or was removed from there.
    occupants: Vec<u32>,
    removed: Vec<Tile>,
    gravity: Vec<Lanes>,
    gravity_overlaps: bool,
    /// Each tile that slid, and from where.
    slides: Vec<(Tile, Spot)>,
    /// Under gravity, the length of `slides` before each move.
    slides_before: Vec<usize>,
    unsettled: Vec<u32>,
    key: u128,
}

#[derive(Clone, Copy, Default)]
struct TileState {
    spot: Spot,
    class: u32,
    label: Code,
    /// What stands for it in the key: its class, unless the rules can tell its label from others of that.
    identity: u32,
    is_present: bool,
}

impl<'a> Tableau<'a> {
    pub fn new(setup: Setup<'a>, meter: Meter<'a>) -> Self {
        let Setup { board, rules, matching, .. } = setup;
        let (field, sieve) = (Field::for_search(board, rules), Sieve::new(setup));
        let reads_labels = sieve.reads_labels();
        let state = |(cell, label)| TileState {
            spot: field.spot(cell),
            class: matching.class(label),
            label,
            identity: label,
            is_present: true,
        };
        let mut tiles: Vec<TileState> = board.tile_codes().map(state).collect();
        tiles.order_by_key(|tile| tile.class);
        let mut class_starts = vec![0];
        for (class, copies) in tiles.chunk_by_mut(|one, other| one.class == other.class).enumerate() {
            for tile in copies.iter_mut() {
                (tile.class, tile.identity) = (class as u32, if reads_labels { tile.label } else { class as u32 });
            }
            class_starts.push(class_starts[class] + copies.len());
        }
        let mut occupants = vec![VACANT; field.area()];
        for (tile, state) in tiles.iter().enumerate() {
            occupants[field.index(state.spot)] = tile as u32;
        }
        let gravity: Vec<Lanes> = rules.gravity.iter().map(|gravity| Lanes::new(board, &field, gravity)).collect();
        Self {
            meter,
            field,
            sieve,
            limit: rules.turn_limit(),
            flood: Flood::default(),
            tiles,
            class_starts,
            occupants,
            removed: Vec::new(),
            gravity_overlaps: Lanes::overlap(&gravity),
            gravity,
            slides: Vec::new(),
            slides_before: Vec::new(),
            unsettled: Vec::new(),
            key: 0,
        }
    }

    /// The number of tiles, present or not.
    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn remaining(&self) -> usize {
        self.tiles.len() - self.removed.len()
    }

    pub fn present_tiles(&self) -> Vec<Tile> {
        (0..self.tiles.len()).filter(|&tile| self.is_present(tile)).collect()
    }

    pub fn is_present(&self, tile: Tile) -> bool {
        self.tiles[tile].is_present
    }

    pub fn spot(&self, tile: Tile) -> Spot {
        self.tiles[tile].spot
    }

    pub fn label(&self, tile: Tile) -> Code {
        self.tiles[tile].label
    }

    /// The tiles of each class, present or not.
    pub fn classes(&self) -> Vec<Range<Tile>> {
        self.class_starts.windows(2).map(|bounds| bounds[0]..bounds[1]).collect()
    }

    /// The tiles of the same class as `tile`, which is one of them.
    pub fn copies(&self, tile: Tile) -> Range<Tile> {
        let class = self.tiles[tile].class as usize;
        self.class_starts[class]..self.class_starts[class + 1]
    }

    pub fn has_gravity(&self) -> bool {
        !self.gravity.is_empty()
    }

    pub fn turn_limit(&self) -> u32 {
        self.limit
    }

    /// The spots of each lane, from its front. `None` if some cell is in two.
    pub fn separate_lanes(&self) -> Option<impl Iterator<Item = Vec<Spot>>> {
        (!self.gravity_overlaps).then(|| self.gravity.iter().flat_map(Lanes::spots))
    }

    /// The tiles that have gone, in order. Each move adds two.
    pub fn removed(&self) -> &[Tile] {
        &self.removed
    }

    /// Where the two tiles of each move lay at the start.
    pub fn into_origins(mut self) -> Vec<[Cell; 2]> {
        let removed = self.removed.clone();
        self.rewind(0);
        removed.as_chunks().0.iter().map(|pair| pair.map(|tile| self.field.cell(self.spot(tile)))).collect()
    }

    /// A 128-bit hash of which class lies where, relative to the start (Zobrist's method).
    pub fn key(&self) -> u128 {
        self.key
    }

    /// The nearest tile in each direction from the spot of `tile`.
    pub fn in_sight(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        self.field.in_sight(self.spot(tile)).filter_map(|spot| self.tile_at(spot))
    }

    /// Whether the rules let these two go together, if they are of one class. Either may have gone already.
    pub fn links(&mut self, one: Tile, other: Tile) -> bool {
        let (from, to) = (self.spot(one), self.spot(other));
        self.meter.spent += 1;
        let is_plain = self.field.steps.are_plain;
        let mut is_joined = is_plain && End::new(&self.field, from).joins(&self.field, to, self.limit);
        if !is_plain || !is_joined && self.limit > 2 && !is_cut_off(&self.field, &mut self.flood, to, from, self.limit)
        {
            is_joined = self.flood.find_either_way(&self.field, from, self.limit, |spot| spot == to).is_some();
            self.meter.spent += self.flood.reached;
        }
        is_joined && self.sieve.passes(&self.field, [one, other].map(|tile| (self.spot(tile), self.tiles[tile].label)))
    }

    /// The fewest turns of a path between two tiles, if the limit allows one.
    pub fn fewest_turns(&mut self, pair: Pair) -> Option<u32> {
        let [from, to] = pair.map(|tile| self.spot(tile));
        let Self { field, flood, limit, .. } = self;
        let end = field.steps.are_plain.then(|| End::new(field, from));
        let few = end.and_then(|end| (0..=2.min(*limit)).find(|&turns| end.joins(field, to, turns)));
        few.or_else(|| flood.find_either_way(field, from, *limit, |spot| spot == to).map(|(_, turns)| turns))
    }

    /// Offers `accept` the other tiles of this class that link with `tile`, perhaps more than once, and returns the
    /// first that it takes. Only those are tried that pass `is_wanted`, which is also told if they are present.
    #[inline]
    pub fn find_partner(
        &mut self,
        tile: Tile,
        is_wanted: impl Fn(Tile, bool) -> bool,
        mut accept: impl FnMut(Tile) -> bool,
    ) -> Option<Tile> {
        let copies = self.copies(tile);
        let (from, limit) = (self.spot(tile), self.limit);
        let Self { field, tiles, sieve, occupants, flood, meter, .. } = self;
        let is_candidate = |other: Tile| other != tile && is_wanted(other, tiles[other].is_present);
        let mut takes = |other: Tile| {
            sieve.passes(field, [tile, other].map(|end| (tiles[end].spot, tiles[end].label))) && accept(other)
        };
        let candidate_at = |spot| {
            let occupant = occupants[field.index(spot)] as Tile;
            (copies.contains(&occupant) && is_candidate(occupant)).then_some(occupant)
        };
        let candidates = || copies.clone().filter(|&other| is_candidate(other));

        // In a crowded place a flood ends soon. In the open it would cost more than testing every copy.
        if copies.len() > MOST_COPIES_TESTED || !field.steps.are_plain {
            let patience = if limit <= 2 && field.steps.are_plain { 2 * copies.len() } else { usize::MAX };
            let taken_at = |spot| candidate_at(spot).filter(|&other| takes(other));
            let outcome = flood_for_partner(field, flood, from, limit, patience, taken_at);
            meter.spent += flood.reached;
            if let Some(settled) = outcome {
                return settled;
            }
        }

        // The bitsets find every path of up to two turns.
        let end = End::new(field, from);
        let furthest = if end.is_enclosed() { 1 } else { u32::MAX };
        for other in candidates() {
            meter.spent += 1;
            let to = tiles[other].spot;
            if from.distance(to) <= furthest && end.joins(field, to, limit) && takes(other) {
                return Some(other);
            }
        }

        // Paths with more turns need a flood, unless every candidate is shut in.
        let is_out_of_reach = |other: Tile| {
            let is_out_of_reach = is_cut_off(field, flood, tiles[other].spot, from, limit);
            meter.spent += flood.reached;
            is_out_of_reach
        };
        if limit <= 2 || end.is_enclosed() || candidates().all(is_out_of_reach) {
            return None;
        }
        let found = flood.find(field, from, limit, |spot| candidate_at(spot).is_some_and(&mut takes));
        meter.spent += flood.reached;
        found.and_then(|(spot, _)| candidate_at(spot))
    }

    /// Every partner that [`Self::find_partner`] would offer, once each and in order.
    pub fn partners(&mut self, tile: Tile, is_wanted: impl Fn(Tile, bool) -> bool) -> Vec<Tile> {
        let mut partners = Vec::new();
        self.find_partner(tile, is_wanted, |other| {
            partners.push(other);
            false
        });
        partners.sort_unstable();
        partners.dedup();
        partners
    }

    /// Removes a pair and lets gravity act.
    pub fn play(&mut self, pair: Pair) {
        pair.into_iter().for_each(|tile| self.lift(tile));
        if self.has_gravity() {
            self.slides_before.push(self.slides.len());
            (0..self.gravity.len()).for_each(|rule| self.apply_gravity(rule, pair));
        }
    }

    /// Each tile that the last move made slide, and from where.
    pub fn last_slides(&self) -> &[(Tile, Spot)] {
        &self.slides[self.slides_before.last().copied().unwrap_or(0)..]
    }

    /// Removes one tile. Nothing slides, and under gravity no move may follow until it is put back.
    pub fn lift(&mut self, tile: Tile) {
        self.tiles[tile].is_present = false;
        self.flip(tile);
        self.removed.push(tile);
    }

    /// Goes back to when `removed` tiles had gone.
    pub fn rewind(&mut self, removed: usize) {
        while self.removed.len() > removed {
            if self.removed.len() == 2 * self.slides_before.len() {
                let kept = self.slides_before.pop().unwrap_or(0);
                while self.slides.len() > kept
                    && let Some((tile, from)) = self.slides.pop()
                {
                    self.shift(tile, from);
                }
            }
            let Some(tile) = self.removed.pop() else { break };
            self.tiles[tile].is_present = true;
            self.occupants[self.field.index(self.tiles[tile].spot)] = tile as u32;
            self.flip(tile);
        }
    }

    pub fn tile_at(&self, spot: Spot) -> Option<Tile> {
        let tile = self.occupants[self.field.index(spot)] as Tile;
        self.tiles.get(tile).is_some_and(|state| state.is_present).then_some(tile)
    }

    /// Settles the lanes of one rule that have changed since it last acted.
    fn apply_gravity(&mut self, rule: usize, pair: Pair) {
        let mut unsettled = std::mem::take(&mut self.unsettled);
        let lanes = &self.gravity[rule];
        let lane_at = |spot| lanes.lane_at(self.field.index(spot));
        unsettled.clear();
        if let [.., previous_move, _] = self.slides_before[..] {
            unsettled.extend(pair.into_iter().filter_map(|tile| lane_at(self.spot(tile))));
            if self.gravity_overlaps {
                let disturbed = self.slides[previous_move..].iter().flat_map(|&(tile, from)| [from, self.spot(tile)]);
                unsettled.extend(disturbed.filter_map(lane_at));
                unsettled.sort_unstable();
            }
            unsettled.dedup();
        } else {
            // The board was taken as written, so any tile may hang in the air.
            unsettled.extend(0..lanes.lanes.len() as u32);
        }
        unsettled.iter().for_each(|&lane| self.settle(rule, lane));
        self.unsettled = unsettled;
    }

    fn settle(&mut self, rule: usize, lane: u32) {
        let (backwards, (front, length)) = (self.gravity[rule].backwards, self.gravity[rule].lanes[lane as usize]);
        let (mut spot, mut resting_place) = (front, front);
        for _ in 0..length {
            if let Some(tile) = self.tile_at(spot) {
                if spot != resting_place {
                    self.slides.push((tile, spot));
                    self.shift(tile, resting_place);
                }
                resting_place = resting_place.next(backwards);
            }
            spot = spot.next(backwards);
        }
        self.meter.spent += u64::from(length);
    }

    fn shift(&mut self, tile: Tile, to: Spot) {
        self.flip(tile);
        self.occupants[self.field.index(self.tiles[tile].spot)] = VACANT;
        self.occupants[self.field.index(to)] = tile as u32;
        self.tiles[tile].spot = to;
        self.flip(tile);
    }

    /// Puts a tile into the field and the key, or takes it out.
    #[inline]
    fn flip(&mut self, tile: Tile) {
        let TileState { spot, identity, .. } = self.tiles[tile];
        self.field.flip(spot);
        self.key ^= feature_key(self.field.index(spot), identity);
    }
}

/// The first partner that `taken_at` finds on the spots that `from` links with, or `Some(None)` if there is none.
/// It gives up, with `None`, after `patience` spots.
fn flood_for_partner(
    field: &Field,
    flood: &mut Flood,
    from: Spot,
    limit: u32,
    mut patience: usize,
    mut taken_at: impl FnMut(Spot) -> Option<Tile>,
) -> Option<Option<Tile>> {
    let mut partner = None;
    let ends_flood = |spot| {
        patience -= 1;
        partner = taken_at(spot);
        partner.is_some() || patience == 0
    };
    let is_complete = flood.find_either_way(field, from, limit, ends_flood).is_none();
    (is_complete || partner.is_some()).then_some(partner)
}

/// Whether `spot` lies in a small pocket that `from` does not border. Finding that out from the other side could
/// take a flood of the whole board.
fn is_cut_off(field: &Field, flood: &mut Flood, spot: Spot, from: Spot, limit: u32) -> bool {
    let mut offered = 0;
    let ends_probe = |reached| {
        offered += 1;
        reached == from || offered > LARGEST_POCKET
    };
    flood.find(field, spot, limit, ends_probe).is_none()
}

/// What it adds to a key that the place with this index holds this.
#[inline]
pub(super) fn feature_key(index: usize, content: u32) -> u128 {
    let feature = (index as u64) << 32 | u64::from(content);
    u128::from(scramble(feature)) << 64 | u128::from(scramble(!feature))
}

/// The output function of SplitMix64, which stands in for a table of random numbers per cell and class.
fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
