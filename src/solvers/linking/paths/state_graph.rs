//! The state graph has a node for each cell, heading and number of turns. It is implicit, behind petgraph's visit
//! traits, so no node is ever stored.
//!
//! An edge is one step to a neighbouring cell that is free or is the target. A cell alone would not do as a node:
//! the first path to reach it may have spent the turns that a later one still has.

use std::iter::Flatten;
use std::{array, vec};

use itertools::Either;
use petgraph::visit::{GraphBase, IntoNeighbors};

use super::field::{Field, Spot};
use super::steps::Heading;
use crate::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub spot: Spot,
    /// The direction of the last step, or `None` at the start.
    pub heading: Option<Heading>,
    pub turns: u32,
}

impl State {
    pub fn start(spot: Spot) -> Self {
        Self { spot, heading: None, turns: 0 }
    }

    #[inline]
    pub fn step(self, field: &Field, heading: Heading) -> Option<Self> {
        let turns = self.turns + u32::from(self.heading.is_some_and(|last| last != heading));
        Some(Self { spot: field.ahead(self.spot, heading)?, heading: Some(heading), turns })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct StateGraph<'a> {
    pub field: &'a Field,
    pub target: Spot,
    pub limit: u32,
}

impl GraphBase for StateGraph<'_> {
    type NodeId = State;
    type EdgeId = (State, State);
}

impl IntoNeighbors for &StateGraph<'_> {
    type Neighbors = Either<Flatten<array::IntoIter<Option<State>, 4>>, vec::IntoIter<State>>;

    /// Straight on comes first. A path never doubles back, and ends at the target.
    #[inline]
    fn neighbors(self, state: State) -> Self::Neighbors {
        let is_legal =
            |next: &State| next.turns <= self.limit && (next.spot == self.target || !self.field.is_blocked(next.spot));
        let onward = |heading| state.step(self.field, heading).filter(is_legal);
        let steps = &self.field.steps;
        let headings = match state.heading {
            _ if state.spot == self.target => [None; 4],
            _ if !steps.are_plain => {
                let step = |heading: Heading| steps.all[usize::from(heading.0)];
                let is_turn = |&new: &Heading| {
                    state.heading.is_none_or(|old| old != new && step(old) + step(new) != Cell::default())
                };
                let all = state.heading.into_iter().chain(steps.headings().filter(is_turn));
                return Either::Right(all.filter_map(onward).collect::<Vec<_>>().into_iter());
            }
            None => [Heading::RIGHT, Heading::DOWN, Heading::LEFT, Heading::UP].map(Some),
            Some(ahead @ (Heading::UP | Heading::DOWN)) => {
                [Some(ahead), Some(Heading::RIGHT), Some(Heading::LEFT), None]
            }
            Some(ahead) => [Some(ahead), Some(Heading::DOWN), Some(Heading::UP), None],
        };
        Either::Left(headings.map(|heading| heading.and_then(onward)).into_iter().flatten())
    }
}
