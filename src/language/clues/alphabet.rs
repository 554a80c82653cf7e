//! A sudoku that is typed with `A` for ten is shown with `A`. Rules only ever see the first alphabet; once they have
//! been evaluated, the values and the pieces that stand for its labels are renamed.

use std::sync::Arc;

use crate::geometry::Grid;
use crate::language::Packing;
use crate::model::logic::{Label, Logic, Show, Sort};

/// The labels that rules know, each with the spelling that a puzzle's clues have.
#[derive(Clone)]
pub(crate) struct Alphabet(Vec<(Label, Label)>);

impl Alphabet {
    /// `None` if the alphabet of this number is spelt as the first is.
    pub fn new(alphabets: &[Vec<Arc<str>>], number: usize) -> Option<Self> {
        let (first, typed) = (alphabets.first()?, alphabets.get(number)?);
        let pairs = first.iter().zip(typed).map(|(known, typed)| (Label::read(known), Label::read(typed)));
        (first != typed).then(|| Self(pairs.collect()))
    }

    fn spelling(&self, label: &Label) -> Option<Label> {
        self.0.iter().find(|(known, _)| known == label).map(|(_, typed)| typed.clone())
    }

    /// A label may list several, as candidates do.
    fn respelt(&self, label: &Label) -> Label {
        let text = label.to_string();
        let parts = text.split(',').map(Label::read).map(|part| self.spelling(&part).unwrap_or(part));
        Label::read(&itertools::join(parts, ","))
    }

    pub fn rename_pieces(&self, packing: &mut Packing) {
        let renamed = packing.pieces.iter().map(|piece| match self.spelling(&Label::read(piece.name())) {
            Some(name) => piece.renamed(&name.to_string()),
            None => piece.clone(),
        });
        packing.pieces = renamed.collect();
    }

    /// Of the unknowns whose values are just those of the alphabet, and of the labels that are shown from `clues`.
    pub fn rename_values(&self, logic: &mut Logic, clues: &Grid) {
        const MOST_VALUES: i64 = 1000;
        let mut unknowns = logic.unknowns.to_vec();
        for unknown in &mut unknowns {
            let (domain, bounds) = (&unknown.domain, unknown.domain.bounds());
            let is_spelt = |value: i64| self.spelling(&unknown.label(value)).is_some();
            let fits_table = unknown.sort != Sort::Truth && bounds.low >= 0 && bounds.high < MOST_VALUES;
            if fits_table && domain.len() == self.0.len() && domain.values().all(is_spelt) {
                // A table is indexed by value, so the values that the unknown lacks need entries that nothing matches.
                let entry = |value| {
                    if domain.contains(value) { self.respelt(&unknown.label(value)) } else { Label::Text("".into()) }
                };
                unknown.sort = Sort::Text((0..=bounds.high).map(entry).collect());
            }
        }
        for show in &mut logic.shows {
            match show {
                Show::Values { sort, unknown: Some(unknown), .. } => *sort = unknowns[*unknown].sort.clone(),
                Show::Labels { labels, .. }
                    if labels.iter().all(|(cell, label)| clues.mark(*cell) == label.to_string()) =>
                {
                    labels.iter_mut().for_each(|(_, label)| *label = self.respelt(label));
                }
                _ => {}
            }
        }
        logic.unknowns = unknowns.into();
    }
}
