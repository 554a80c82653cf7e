//! What a person has put on a board.

use itertools::Itertools;

use super::{Placement, Solution};
use crate::Cell;
use crate::base::sorting::OrderedByKey;

/// The entries of a position. They are of the right form, but may break any rule.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entries {
    /// Values, gaps, and pieces that lie in a stated way.
    pub known: Solution,
    /// Tiles whose turn is not stated, each as all the ways in which it may lie.
    pub unturned: Vec<Vec<Placement>>,
    /// Some open cells, each with the values or the marks that it may still have, as the board writes them.
    pub candidates: Vec<(Cell, Vec<String>)>,
}

impl Entries {
    /// Each piece on the board, as the ways in which it may lie.
    pub fn pieces(&self) -> impl Iterator<Item = &[Placement]> {
        self.known.placements.iter().map(std::slice::from_ref).chain(self.unturned.iter().map(Vec::as_slice))
    }

    /// Adds the entries of an earlier position, except where this one has a value of its own.
    pub fn add_earlier(&mut self, earlier: &Self) {
        let known = &mut self.known;
        known.values.fill_from(&earlier.known.values);
        known.placements = known
            .placements
            .iter()
            .chain(&earlier.known.placements)
            .unique()
            .cloned()
            .ordered_by_key(Placement::rank)
            .collect();
        known.gaps = known.gaps.iter().chain(&earlier.known.gaps).copied().sorted().dedup().collect();
        self.unturned = self.unturned.iter().chain(&earlier.unturned).unique().cloned().collect();
        self.candidates =
            self.candidates.iter().chain(&earlier.candidates).unique_by(|(cell, _)| cell).cloned().collect();
        self.unturned.retain(|ways| !ways.iter().any(|way| known.placements.contains(way)));
    }
}

impl From<Solution> for Entries {
    fn from(known: Solution) -> Self {
        Self { known, ..Self::default() }
    }
}
