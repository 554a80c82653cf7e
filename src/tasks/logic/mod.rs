//! What users ask of a puzzle with unknowns or rules, answered by the CDCL solver.

mod backbone;
mod count;
mod implied;
mod optimum;
mod packings;
mod search;
mod session;
mod strategies;
#[cfg(test)]
mod tests;
mod trials;
mod tuning;
mod verify;

pub(crate) use backbone::Backbone;
pub(crate) use count::LogicCount;
pub(crate) use implied::check_implied;
pub(crate) use search::LogicSearch;
pub(crate) use session::{Session, check_options};
pub(crate) use verify::verify;
