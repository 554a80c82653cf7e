//! What a position must meet, as masks over the placements.

use itertools::Itertools;

use super::bits::Bits;
use super::live::Live;
use super::{Bit, Condition, Tally};

/// All of a [`Condition`] but its check.
pub(super) struct Test<S> {
    pub forbidden: S,
    tallies: Vec<MaskTally<S>>,
}

#[derive(PartialEq)]
struct MaskTally<S> {
    /// The placements of each weight, from the lightest.
    weights: Vec<(u64, S)>,
    bounds: [u64; 2],
}

impl<S: Bits> Test<S> {
    pub fn new(live: &Live, condition: &Condition) -> Self {
        let mask = |bits: &mut dyn Iterator<Item = Bit>| S::of(live.len(), bits.filter_map(|bit| live.number(bit)));
        let tally = |tally: &Tally| {
            let of_weight = |wanted: u32| {
                let mut bits = tally.weights.iter().filter(|&&(_, weight)| weight == wanted).map(|&(bit, _)| bit);
                (u64::from(wanted), mask(&mut bits))
            };
            let weights = tally.weights.iter().map(|&(_, weight)| weight).sorted_unstable().dedup().map(of_weight);
            MaskTally { weights: weights.collect(), bounds: [tally.least.into(), tally.most.into()] }
        };
        Self {
            forbidden: mask(&mut condition.forbidden.iter().copied()),
            tallies: condition.tallies.iter().map(tally).collect(),
        }
    }

    #[inline(always)]
    pub fn holds(&self, position: &S) -> bool {
        let adds_up = |MaskTally { weights, bounds: [least, most] }: &MaskTally<S>| {
            let total = weights.iter().map(|(weight, mask)| weight * u64::from(position.clone().and(mask).len()));
            (*least..=*most).contains(&total.sum())
        };
        !position.meets(&self.forbidden) && self.tallies.iter().all(adds_up)
    }

    pub fn is_kept_by(&self, map: &dyn Fn(&S) -> S) -> bool {
        let image = |MaskTally { weights, bounds }: &MaskTally<S>| MaskTally {
            weights: weights.iter().map(|(weight, mask)| (*weight, map(mask))).collect(),
            bounds: *bounds,
        };
        map(&self.forbidden) == self.forbidden && self.tallies.iter().all(|tally| self.tallies.contains(&image(tally)))
    }
}
