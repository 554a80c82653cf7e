//! What users ask of a puzzle with unknowns or rules, answered by the CDCL solver and, for counts, by a sweep.

mod backbone;
mod count;
mod estimate;
mod implied;
mod optimum;
mod packings;
mod part_count;
mod parts;
mod prover;
mod ranked;
mod search;
mod session;
mod strategies;
mod sweeping;
mod symmetry;
#[cfg(test)]
mod tests;
mod trials;
mod tuning;
mod verify;

pub(crate) use backbone::Backbone;
pub(crate) use count::{LogicCount, Pace};
pub(crate) use estimate::estimate;
pub(crate) use implied::check_implied;
pub(crate) use ranked::RankedLogic;
pub(crate) use search::LogicSearch;
pub(crate) use session::{Session, check_options};
pub(crate) use symmetry::{DistinctSearch, Symmetries};
pub(crate) use verify::verify;
