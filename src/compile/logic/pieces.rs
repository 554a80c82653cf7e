//! What rules read of a packing, from the literals of its placements.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::encoder::{Encoder, Target};
use crate::geometry::Cell;
use crate::model::Placement;
use crate::model::logic::{Term, TermForm};
use crate::solvers::cdcl::Lit;

#[derive(Clone, Default)]
pub(super) struct PlacementLiterals {
    pub placements: Arc<[Placement]>,
    /// For each placement, whether it is in the solution.
    pub chosen: Vec<Lit>,
    covering: FxHashMap<Cell, Vec<usize>>,
    by_piece: FxHashMap<usize, Vec<Lit>>,
}

impl PlacementLiterals {
    pub fn new(placements: Arc<[Placement]>, chosen: Vec<Lit>) -> Self {
        let mut literals = Self::default();
        for (index, (placement, &lit)) in placements.iter().zip(&chosen).enumerate() {
            placement.cells().for_each(|cell| literals.covering.entry(cell).or_default().push(index));
            literals.by_piece.entry(placement.piece_index()).or_default().push(lit);
        }
        Self { placements, chosen, ..literals }
    }

    pub fn len(&self) -> usize {
        self.chosen.len()
    }

    pub fn of_piece(&self, piece: usize) -> Vec<Lit> {
        self.by_piece.get(&piece).cloned().unwrap_or_default()
    }

    fn on(&self, cell: Cell) -> impl Iterator<Item = (&Placement, Lit)> {
        self.covering.get(&cell).into_iter().flatten().map(|&index| (&self.placements[index], self.chosen[index]))
    }
}

impl<T: Target> Encoder<T> {
    /// The literal for `covered` or `together`.
    pub(super) fn read_placements(&mut self, term: Term) -> Lit {
        let (TermForm::Together([cell, other]) | TermForm::Covered(cell @ other)) = *self.terms.form(term) else {
            unreachable!("only these conditions read placements")
        };
        let having_both = self.placements.on(cell).filter(|(placement, _)| placement.cells().contains(&other));
        self.any_of(&having_both.map(|(_, lit)| lit).collect_vec())
    }

    /// The literals for no piece on a cell, and then for each piece.
    pub(super) fn pieces_at(&mut self, cell: Cell, values: usize) -> Vec<Lit> {
        let mut by_piece = vec![Vec::new(); values - 1];
        self.placements.on(cell).for_each(|(placement, lit)| by_piece[placement.piece_index()].push(lit));
        let covered = self.terms.covered(cell);
        let mut lits = vec![!self.literal(covered)];
        lits.extend(by_piece.iter().map(|placed| self.any_of(placed)));
        let possible = lits.iter().copied().filter(|&lit| lit != !self.truth).collect_vec();
        self.has_room(lits.len());
        self.at_most_one(self.truth, &possible);
        self.clause(possible);
        lits
    }
}
