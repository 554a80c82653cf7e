//! This is the fast test of whether two tiles can be linked, for paths with at most two turns.
//!
//! Such a path is two parallel legs, one from each end, and a bridge between them; a leg may be empty. So it is
//! enough to try a bridge at each place that the free runs through both ends share.

use std::ops::Range;

use super::field::{Axis, Field, Spot};

/// One end of a path, with its free runs measured once for any number of tests.
#[derive(Clone, Copy)]
pub(crate) struct End {
    spot: Spot,
    /// For each [`Axis`], where the free run through the spot stops on either side.
    stops: [(u32, u32); 2],
}

impl End {
    #[inline(always)]
    pub fn new(field: &Field, spot: Spot) -> Self {
        Self { spot, stops: [field.stops(spot, Axis::Across), field.stops(spot, Axis::Down)] }
    }

    /// Whether all four neighbours are blocked, so that a path can lead only to one of them.
    #[inline(always)]
    pub fn is_enclosed(&self) -> bool {
        self.stops.iter().all(|(before, after)| after - before == 2)
    }

    /// Whether a path with at most `limit` turns, and at most two, leads to `to`. Either end may be blocked or free.
    #[inline(always)]
    pub fn joins(&self, field: &Field, to: Spot, limit: u32) -> bool {
        self.has_bridge(field, to, limit, Axis::Down) || self.has_bridge(field, to, limit, Axis::Across)
    }

    #[inline(always)]
    fn has_bridge(&self, field: &Field, to: Spot, limit: u32, legs: Axis) -> bool {
        let ((from_line, from_place), (to_line, to_place)) = (legs.split(self.spot), legs.split(to));
        let is_bridge = |place| field.is_open(legs.other(), place, from_line, to_line);
        let mut shared = self.shared_places(field, to, legs);
        match limit {
            0 => from_place == to_place && is_bridge(from_place),
            1 => [from_place, to_place].into_iter().any(|place| shared.contains(&place) && is_bridge(place)),
            _ => shared.any(is_bridge),
        }
    }

    #[inline(always)]
    fn shared_places(&self, field: &Field, to: Spot, legs: Axis) -> Range<u32> {
        let (ours, theirs) = (self.stops[legs as usize], field.stops(to, legs));
        ours.0.max(theirs.0) + 1..ours.1.min(theirs.1)
    }
}

/// The ends and corners of the shortest such path that, among those, turns least. Corners may coincide with ends.
pub(super) fn corners(field: &Field, from: Spot, to: Spot, limit: u32) -> Option<[Spot; 4]> {
    let candidates = Axis::BOTH.into_iter().flat_map(|axis| {
        let (from_line, to_line) = (axis.split(from).0, axis.split(to).0);
        End::new(field, from)
            .shared_places(field, to, axis)
            .filter(move |&place| field.is_open(axis.other(), place, from_line, to_line))
            .map(move |place| [from, axis.join(from_line, place), axis.join(to_line, place), to])
    });
    let turns = |corners: &[Spot; 4]| u32::from(corners[1] != from) + u32::from(corners[2] != to);
    candidates.filter(|corners| turns(corners) <= limit).min_by_key(|corners| (steps(corners), turns(corners)))
}

pub(super) fn steps(corners: &[Spot; 4]) -> u32 {
    corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}
