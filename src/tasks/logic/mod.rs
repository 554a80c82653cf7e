//! What users ask of a puzzle with unknowns or rules, answered by the CDCL solver.

mod backbone;
mod count;
mod optimum;
mod packings;
mod search;
mod session;
mod strategies;
#[cfg(test)]
mod tests;
mod tuning;
mod verify;

pub(crate) use backbone::Backbone;
pub(crate) use count::LogicCount;
pub(crate) use search::LogicSearch;
pub(crate) use session::{Session, check_options};
pub(crate) use verify::verify;
