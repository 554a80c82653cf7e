//! This is the relaxation for tiles that slide: it finds the tiles that could ever go, and a board with others is lost.
//!
//! A tile may lie anywhere from its first place to where it rests once every such tile ahead of it has gone. It could go
//! if, in some such place, it links with a copy in some such place, while the board is as empty as it can be then.
//! Each tile that could go lets others slide further, so this is repeated until nothing changes.
//!
//! That lets one tile free several of its copies. Where it frees them all, two cases are tried: that the first such pair
//! goes together, and that it does not.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::stacks::Stacks;
use crate::solvers::Outcome;
use crate::solvers::linking::clearing::tableau::{Pair, Tableau, Tile};
use crate::solvers::linking::meter::{Halt, Meter};
use crate::solvers::linking::tuning::WORK_FOR_SETTLING;

pub(in crate::solvers::linking::clearing) struct Settling {
    start: Stacks,
    /// The cases that are not yet proved lost. Each says of some pairs whether they go together.
    cases: Vec<Vec<(Pair, bool)>>,
}

impl Settling {
    pub fn new(start: Stacks) -> Self {
        Self { start, cases: vec![Vec::new()] }
    }

    /// Tries one case. It finishes once all are lost, and gives up at one that it can neither refute nor split.
    pub fn advance(&mut self, tableau: &mut Tableau<'_>) -> Result<Outcome, Halt> {
        let Some(case) = self.cases.pop() else { return Ok(Outcome::Finished) };
        let (mut stacks, classes) = (self.start.clone(), tableau.classes());
        let relaxed = tableau.meter.within(WORK_FOR_SETTLING, |meter| relax(&mut stacks, &classes, &case, meter))?;
        let Some(pairs) = relaxed else { return Ok(Outcome::GaveUp) };
        if stacks.lanes.iter().all(|lane| lane.left == 0) {
            let Some(pair) = first_with_a_rival(&pairs, tableau.tile_count()) else { return Ok(Outcome::GaveUp) };
            self.cases.extend([false, true].map(|go_together| [&case[..], &[(pair, go_together)]].concat()));
        }
        Ok(if self.cases.is_empty() { Outcome::Finished } else { Outcome::Paused })
    }
}

/// Takes out every tile that could go, and gives the pairs that showed it, in order.
fn relax(
    stacks: &mut Stacks,
    classes: &[Range<Tile>],
    case: &[(Pair, bool)],
    meter: &mut Meter<'_>,
) -> Result<Vec<Pair>, Halt> {
    let mut promised = vec![None; stacks.homes.len()];
    for &(pair, _) in case.iter().filter(|&&(_, go_together)| go_together) {
        pair.iter().for_each(|&tile| promised[tile] = Some(pair));
    }
    let keeps_promises = |pair: Pair| pair.iter().all(|&tile| promised[tile].is_none_or(|own| own == pair));
    let mut pairs = Vec::new();
    loop {
        let before = pairs.len();
        for pair in classes.iter().flat_map(|class| class.clone().array_combinations()) {
            meter.spend(1)?;
            let is_new = pair.iter().any(|&tile| stacks.spot(tile).is_some());
            if is_new && keeps_promises(pair) && could_link(stacks, pair, meter)? && !case.contains(&(pair, false)) {
                for tile in pair {
                    stacks.spot(tile).inspect(|_| stacks.flip_tile(tile));
                }
                pairs.push(pair);
            }
        }
        if pairs.len() == before {
            return Ok(pairs);
        }
    }
}

/// The earliest pair of which a tile is used again.
fn first_with_a_rival(pairs: &[Pair], tiles: usize) -> Option<Pair> {
    let mut used_by = vec![None; tiles];
    pairs.iter().find_map(|&pair| pair.iter().find_map(|&tile| used_by[tile].replace(pair)))
}

/// Where a tile can be in its lane.
struct Reach {
    lane: usize,
    lowest: usize,
    highest: usize,
    /// The tiles behind it that cannot go, and so are still there.
    behind: usize,
    stays: bool,
}

impl Reach {
    fn of(stacks: &Stacks, tile: Tile) -> Self {
        let (lane, place) = stacks.homes[tile];
        let left = stacks.lanes[lane as usize].left;
        let (ahead, behind) = (left & !(!0 << place), left >> place >> 1);
        Self {
            lane: lane as usize,
            lowest: ahead.count_ones() as usize,
            highest: place as usize,
            behind: behind.count_ones() as usize,
            stays: left >> place & 1 == 1,
        }
    }
}

fn could_link(stacks: &mut Stacks, pair: Pair, meter: &mut Meter<'_>) -> Result<bool, Halt> {
    let mut reaches = pair.map(|tile| Reach::of(stacks, tile));
    reaches.sort_by_key(|reach| reach.highest);
    let [first, second] = &reaches;
    // In one lane, the two can come no nearer than the tiles between them that stay, and can never move apart.
    let is_possible = |&(one, other): &(usize, usize)| {
        let stay_between = || first.behind - second.behind - usize::from(second.stays);
        first.lane != second.lane || (one + 1 + stay_between()..=one + second.highest - first.highest).contains(&other)
    };
    let mut places = iproduct!(first.lowest..=first.highest, second.lowest..=second.highest).filter(is_possible);
    let mut tests = 0;
    let links = places.any(|(one, other)| {
        tests += 1;
        stacks.fill_to(first.lane, one + 1 + first.behind);
        stacks.fill_to(second.lane, other + 1 + second.behind);
        stacks.joins(stacks.lanes[first.lane].spots[one], stacks.lanes[second.lane].spots[other])
    });
    for Reach { lane, .. } in reaches {
        stacks.fill_to(lane, stacks.lanes[lane].left.count_ones() as usize);
    }
    meter.spend(tests).map(|()| links)
}
