//! What users ask of a puzzle. Each task returns data.

pub(crate) mod audit;
pub(crate) mod cards;
pub(crate) mod check;
mod check_logic;
pub(crate) mod collection;
pub(crate) mod count;
pub(crate) mod deck;
pub(crate) mod design;
pub(crate) mod explain;
pub(crate) mod forced;
pub(crate) mod generate;
pub(crate) mod generate_options;
pub(crate) mod glance;
mod hint;
mod invent;
pub(crate) mod levels;
pub(crate) mod logic;
pub(crate) mod moves;
mod relax;
pub(crate) mod solve;
#[cfg(test)]
mod tests;
mod tuning;
pub(crate) mod undo;
pub(crate) mod uniform;

pub(crate) use hint::{Guidance, advise};
pub(crate) use relax::relaxation;
