//! These searches find paths between two cells. They know which cells are blocked, and nothing of labels or gravity.

mod depth_first;
mod every_path;
mod field;
mod flood;
mod shortest;
mod state_graph;
mod steps;
mod two_turns;

pub(crate) use depth_first::is_reachable;
pub(super) use every_path::EveryPath;
pub(crate) use field::{Field, Spot};
pub(crate) use flood::Flood;
pub(crate) use shortest::PathFinder;
pub(crate) use state_graph::{State, StateGraph};
pub(crate) use two_turns::End;
