//! These are arguments that a matrix has no solution, which a search would take far longer to show. Each ends in a few
//! whole numbers that anyone can check.

mod parity;
mod weights;

pub(crate) use parity::Parity;
pub(crate) use weights::{Weighing, Weights};
