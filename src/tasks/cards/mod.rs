//! Cards for packing puzzles: some pieces are given, and there is exactly one solution.
//!
//! A card is made by taking a solution, and lifting pieces off it for as long as they can go back in only one way.

mod effort;
mod footing;
mod graded;
mod maker;

pub(crate) use effort::Effort;
pub(super) use footing::{Footing, Pile};
pub(crate) use graded::Grader;
pub(crate) use maker::Maker;

use crate::Placement;

pub(crate) struct Card {
    /// The pieces to give, beside any that the file does.
    pub givens: Vec<Placement>,
    /// With those of the file.
    pub shown: Vec<Placement>,
    pub solution: Vec<Placement>,
    pub effort: Effort,
}
