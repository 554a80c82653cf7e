//! The search for the fewest moves, in layers from the start and, where it can, from the goal.
//!
//! The side with the smaller last layer grows by one. Until then the two had nothing in common, so whatever they share
//! afterwards lies in both their last layers, and the sum of their depths is the answer.

use super::bits::Bits;
use super::corridor::Corridor;
use super::edges::Direction;
use super::layers::note_methods;
use super::live::Live;
use super::seen::Seen;
use super::space::{Purpose, Space};
use super::{Dead, Found, Meter, Wanted, goals, tuning};
use crate::base::stats::Method;

pub(super) fn search<S: Bits>(live: Live, wanted: Wanted, meter: &mut Meter) -> Found {
    let space = Space::<S>::new(live, Purpose::Shortest);
    note_methods(&space, &mut meter.stats);
    let (mut forward, mut backward) = (Seen::new([space.key(space.start())]), None::<Seen<S>>);
    forward.close_layer(&space, &mut |_| false, meter)?;
    let mut met: Vec<S> = forward.order.iter().filter(|key| space.is_goal(key)).cloned().collect();
    let mut next_listing = 0;
    while met.is_empty() {
        meter.at_least = forward.depth() + backward.as_ref().map_or(0, Seen::depth) + 1;
        let is_wide = forward.last_layer().len() >= tuning::LEAST_LAYER_FOR_BOTH_ENDS;
        if backward.is_none() && is_wide && forward.len() >= next_listing {
            next_listing = forward.len().saturating_mul(tuning::GOAL_RETRY_GROWTH);
            match goals::within_reach(
                &space.live,
                tuning::LEAST_GOAL_TRIES + forward.len() / tuning::POSITIONS_FOR_A_GOAL_TRY,
            ) {
                Some(Err(dead)) => return Ok(Err(dead)),
                Some(Ok(goals)) if space.is_reversible() => {
                    meter.stats.record(Method::FromBothEnds);
                    backward = Some(Seen::new(goals.iter().map(|goal| space.key(space.packed(goal)))));
                }
                Some(Ok(_)) => next_listing = usize::MAX,
                None => {}
            }
        }
        let (side, other, direction) = match &mut backward {
            Some(backward) if backward.last_layer().len() < forward.last_layer().len() => {
                (backward, Some(&forward), Direction::Backwards)
            }
            backward => (&mut forward, backward.as_ref(), Direction::Forwards),
        };
        if side.last_layer().is_empty() {
            return Ok(Err(Dead::Exhausted));
        }
        let mut lookout = |new: &[S]| {
            other.inspect(|other| other.prefetch(new));
            let is_end = |key: &&S| other.map_or_else(|| space.is_goal(key), |other| other.contains(key));
            met.extend(new.iter().filter(is_end).cloned());
            wanted == Wanted::One && !met.is_empty()
        };
        meter.held = other.map_or(0, |other| other.bytes_with(0));
        side.advance(&space, direction, &mut lookout, meter)?;
    }
    if wanted == Wanted::One {
        met.truncate(1);
    }
    Ok(Ok(Box::new(Corridor::new(space, met, &forward, backward.as_ref(), wanted, meter)?)))
}
