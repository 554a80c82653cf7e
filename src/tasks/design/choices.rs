//! The ways to choose how many copies of each piece to use, as far as area allows.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::limits;
use crate::model::Piece;
use crate::{Error, SearchOptions, message};

/// The least and the most cells that some pieces cover. They differ if a piece has shapes of several sizes.
type Area = (usize, usize);

/// For each piece, the numbers of copies that are still allowed.
pub(super) type Ranges = Vec<RangeInclusive<usize>>;

type Visitor<'a> = dyn FnMut(&Ranges, u64) -> Result<(), Error> + 'a;

pub(super) struct Choices {
    ranges: Ranges,
    /// The position and the area of each piece whose number can vary.
    varying: Vec<(usize, Area)>,
    /// For each number of the first varying pieces, the areas that they reach with the fixed ones, and in how many ways.
    reached: Vec<FxHashMap<Area, u64>>,
    /// The areas of whole choices.
    ends: Vec<Area>,
    pub count: u64,
}

impl Choices {
    /// A solution covers a number of cells that is within `covered`, of the `room` cells where pieces may lie.
    pub fn new(
        pieces: &[Piece],
        covered: RangeInclusive<usize>,
        room: usize,
        options: &SearchOptions,
    ) -> Result<Self, Error> {
        let fitting = |piece: &Piece| {
            let (least, most) = piece.count().into_inner();
            least..=most.min(room / piece.size()).max(least)
        };
        let ranges: Ranges = pieces.iter().map(fitting).collect();
        let areas = pieces.iter().map(|piece| (piece.size(), piece.largest_size())).enumerate();
        let (fixed, varying): (Vec<_>, Vec<_>) = areas.partition(|&(piece, _)| is_fixed(&ranges[piece]));
        limits::PIECES_TO_CHOOSE.check(varying.len()).map_err(with_advice)?;

        let start = fixed.iter().fold((0, 0), |sum, &(piece, area)| plus(sum, area, *ranges[piece].start()));
        let mut reached = vec![FxHashMap::from_iter([(start, 1u64)])];
        for &(piece, area) in &varying {
            let mut next: FxHashMap<Area, u64> = FxHashMap::default();
            for (&before, &ways) in &reached[reached.len() - 1] {
                options.poll()?;
                let afters = ranges[piece].clone().map(|copies| plus(before, area, copies));
                for after in afters.take_while(|(least, _)| least <= covered.end()) {
                    let known = next.entry(after).or_default();
                    *known = known.saturating_add(ways);
                }
                if next.len() as u64 > limits::CHOICES.most {
                    return Err(too_many(u64::MAX));
                }
            }
            reached.push(next);
        }
        let last = &reached[varying.len()];
        let fits = |(least, most): &Area| least <= covered.end() && most >= covered.start();
        let ends = last.keys().copied().filter(fits).collect_vec();
        let count = ends.iter().fold(0u64, |count, end| count.saturating_add(last[end]));
        Ok(Self { ranges, varying, reached, ends, count })
    }

    /// Cuts the choices into batches, and visits each with its number of choices. Only so many pieces are fixed in a
    /// batch that it has at most `most_keys` [keys](key_count), so with 1 each batch is one choice.
    pub fn each_batch(&self, most_keys: u64, visit: &mut Visitor<'_>) -> Result<(), Error> {
        if self.count > limits::CHOICES.most {
            return Err(too_many(self.count));
        }
        let keys = self.varying.iter().scan(1u64, |keys, &(piece, _)| {
            *keys = keys.saturating_mul(key_count(&self.ranges[piece]));
            Some(*keys)
        });
        let free = keys.take_while(|&keys| keys <= most_keys).count();
        self.fix_down_to(free, self.varying.len(), &self.ends, &mut self.ranges.clone(), visit)
    }

    /// The first `open` varying pieces are not yet fixed, and must reach one of the `areas`.
    fn fix_down_to(
        &self,
        free: usize,
        open: usize,
        areas: &[Area],
        ranges: &mut Ranges,
        visit: &mut Visitor<'_>,
    ) -> Result<(), Error> {
        if areas.is_empty() {
            return Ok(());
        }
        if open == free {
            return visit(ranges, areas.iter().map(|area| self.reached[open][area]).sum());
        }
        let (piece, (least, most)) = self.varying[open - 1];
        for copies in self.ranges[piece].clone() {
            let without = |area: &Area| area.0.checked_sub(copies * least).zip(area.1.checked_sub(copies * most));
            let before: FxHashSet<Area> =
                areas.iter().filter_map(without).filter(|area| self.reached[open - 1].contains_key(area)).collect();
            ranges[piece] = copies..=copies;
            self.fix_down_to(free, open - 1, &Vec::from_iter(before), ranges, visit)?;
        }
        Ok(())
    }
}

pub(super) fn is_fixed(range: &RangeInclusive<usize>) -> bool {
    range.start() == range.end()
}

/// The values that a piece's part of a key can have. A partial solution may have fewer copies than the least.
pub(super) fn key_count(range: &RangeInclusive<usize>) -> u64 {
    if is_fixed(range) { 1 } else { *range.end() as u64 + 1 }
}

fn plus(sum: Area, area: Area, copies: usize) -> Area {
    (sum.0.saturating_add(area.0.saturating_mul(copies)), sum.1.saturating_add(area.1.saturating_mul(copies)))
}

fn too_many(count: u64) -> Error {
    with_advice(match count {
        u64::MAX => limits::CHOICES.exceeded(format!("over {}", limits::CHOICES.most)),
        _ => limits::CHOICES.exceeded(count),
    })
}

fn with_advice(error: Error) -> Error {
    error.with_hint(message!("too-many-choices-hint"))
}
