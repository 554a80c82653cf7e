//! The state graph has a node for each cell, heading and number of turns. It is implicit, behind petgraph's visit
//! traits, so no node is ever stored.
//!
//! An edge is one step to a neighbouring cell that is free or is the target. A cell alone would not do as a node:
//! the first path to reach it may have spent the turns that a later one still has.

use std::array;
use std::iter::Flatten;

use petgraph::visit::{GraphBase, IntoNeighbors};

use super::field::{Field, Spot};
use crate::solvers::linking::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub spot: Spot,
    /// The direction of the last step, or `None` at the start.
    pub heading: Option<Direction>,
    pub turns: u32,
}

impl State {
    pub fn start(spot: Spot) -> Self {
        Self { spot, heading: None, turns: 0 }
    }

    pub fn step(self, heading: Direction) -> Self {
        let turns = self.turns + u32::from(self.heading.is_some_and(|last| last != heading));
        Self { spot: self.spot.next(heading), heading: Some(heading), turns }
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
    type Neighbors = Flatten<array::IntoIter<Option<State>, 4>>;

    /// Straight on comes first. A path never doubles back, and ends at the target.
    #[inline]
    fn neighbors(self, state: State) -> Self::Neighbors {
        use Direction::{Down, Left, Right, Up};
        let headings = match state.heading {
            _ if state.spot == self.target => [None; 4],
            None => Direction::ALL.map(Some),
            Some(ahead @ (Up | Down)) => [Some(ahead), Some(Right), Some(Left), None],
            Some(ahead @ (Left | Right)) => [Some(ahead), Some(Down), Some(Up), None],
        };
        let is_legal =
            |next: &State| next.turns <= self.limit && (next.spot == self.target || !self.field.is_blocked(next.spot));
        headings.map(|heading| heading.map(|heading| state.step(heading)).filter(is_legal)).into_iter().flatten()
    }
}
