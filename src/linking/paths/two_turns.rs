//! The fast pair test, for paths with at most two turns.
//!
//! Such a path is two parallel legs, one from each end, and a bridge between them; a leg may be empty. So it is
//! enough to try a bridge at each place that the free runs through both ends share.

use std::ops::Range;

use super::field::{Axis, Field, Spot};

/// Whether a path with at most `limit` turns, and at most two, joins two spots. Either may be blocked or free.
#[inline]
pub(crate) fn joins(field: &Field, from: Spot, to: Spot, limit: u32) -> bool {
    let by_legs_along = |axis: Axis| {
        let ((from_line, from_place), (to_line, to_place)) = (axis.split(from), axis.split(to));
        let is_bridge = |place| field.is_open(axis.other(), place, from_line, to_line);
        let mut shared = shared_places(field, from, to, axis);
        match limit {
            0 => from_place == to_place && is_bridge(from_place),
            1 => [from_place, to_place].into_iter().any(|place| shared.contains(&place) && is_bridge(place)),
            _ => shared.any(is_bridge),
        }
    };
    by_legs_along(Axis::Down) || by_legs_along(Axis::Across)
}

/// The ends and corners of the shortest such path that, among those, turns least. Corners may coincide with ends.
pub(super) fn corners(field: &Field, from: Spot, to: Spot, limit: u32) -> Option<[Spot; 4]> {
    let candidates = Axis::BOTH.into_iter().flat_map(|axis| {
        let (from_line, to_line) = (axis.split(from).0, axis.split(to).0);
        shared_places(field, from, to, axis)
            .filter(move |&place| field.is_open(axis.other(), place, from_line, to_line))
            .map(move |place| [from, axis.join(from_line, place), axis.join(to_line, place), to])
    });
    let turns = |corners: &[Spot; 4]| u32::from(corners[1] != from) + u32::from(corners[2] != to);
    candidates.filter(|corners| turns(corners) <= limit).min_by_key(|corners| (steps(corners), turns(corners)))
}

pub(super) fn steps(corners: &[Spot; 4]) -> u32 {
    corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

#[inline]
fn shared_places(field: &Field, from: Spot, to: Spot, axis: Axis) -> Range<u32> {
    let (one, other) = (field.stops(from, axis), field.stops(to, axis));
    one.0.max(other.0) + 1..one.1.min(other.1)
}
