//! This says whether any legal path exists on a plain field, by a depth-first search over the state graph that tries going straight on
//! first.
//!
//! It prunes on turns in two ways. A state is dropped if its cell and heading were reached before with no more
//! turns. And with one turn left there is only one place to make it, so the rest of the path is checked at once.

use petgraph::visit::IntoNeighbors;
use rustc_hash::FxHashMap;

use super::field::{Axis, Field, Spot};
use super::{State, StateGraph};

pub(crate) fn is_reachable(field: &Field, from: Spot, to: Spot, limit: u32) -> bool {
    let graph = StateGraph { field, target: to, limit };
    // A limit that no path can reach need not be counted against, and then no state is entered twice.
    let counts_turns = (limit as usize) < field.area();
    let mut fewest_turns = FxHashMap::default();
    let mut stack = vec![State::start(from)];
    while let Some(state) = stack.pop() {
        if state.spot == to {
            return true;
        }
        if let Some(heading) = state.heading.filter(|_| limit - state.turns <= 1) {
            if finishes(field, state.spot, to, Axis::of(heading), state.turns < limit) {
                return true;
            }
            continue;
        }
        let fewest = fewest_turns.entry((state.spot, state.heading)).or_insert(u32::MAX);
        if state.turns < *fewest {
            *fewest = if counts_turns { state.turns } else { 0 };
            stack.extend(graph.neighbors(state).rev());
        }
    }
    false
}

/// Whether going along `axis`, and then perhaps turning once, leads to `to`. Going backwards may count too: the
/// path that came this way could have gone there with no more turns, or its start blocks the way.
fn finishes(field: &Field, from: Spot, to: Spot, axis: Axis, may_turn: bool) -> bool {
    let ((line, place), (to_line, to_place)) = (axis.split(from), axis.split(to));
    let turns_freely = || {
        may_turn && !field.is_blocked(axis.join(line, to_place)) && field.is_open(axis.other(), to_place, line, to_line)
    };
    field.is_open(axis, line, place, to_place) && (line == to_line || turns_freely())
}
