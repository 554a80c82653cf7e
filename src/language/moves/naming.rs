//! Which pieces the statements name. The others are interchangeable with any of their shape.

use crate::kinds::Equipment;
use crate::model::logic::{Logic, Term, TermForm};
use crate::model::{Spanned, Value};

pub(super) struct Naming<'a> {
    equipment: &'a Equipment,
    pub is_named: Vec<bool>,
}

impl<'a> Naming<'a> {
    /// A kind may tell pieces apart by their options, their labels or their edges.
    pub fn new(equipment: &'a Equipment) -> Self {
        let is_marked = equipment.pieces.iter().map(|piece| !piece.options.is_empty() || piece.has_labels());
        Self { equipment, is_named: is_marked.collect() }
    }

    fn add_name(&mut self, name: &str) {
        self.equipment.piece(name).inspect(|&piece| self.is_named[piece] = true);
    }

    /// A piece's name is in it as a word, in a range, or as a label of a picture.
    pub fn add_argument(&mut self, argument: &Spanned) {
        for leaf in argument.leaves() {
            if let Value::Range(range) = &leaf.value {
                let pieces = self.equipment.pieces.iter().zip(&mut self.is_named);
                pieces.for_each(|(piece, is_named)| {
                    *is_named |= piece.name().parse().is_ok_and(|number| range.contains(&number))
                });
            } else if let Some(name) = leaf.as_label() {
                self.add_name(&name);
            } else if matches!(leaf.value, Value::Drawing(_) | Value::Map(_))
                && let Ok(picture) = leaf.drawing().and_then(|drawing| drawing.read_over(&self.equipment.grid))
            {
                picture.labels().for_each(|label| self.add_name(label));
            }
        }
    }

    /// A rule names a piece by comparing with it or counting it. One that calculates with names may mean any of them.
    pub fn add_rules(&mut self, logic: &Logic) {
        let terms = &logic.terms;
        let is_a_name = |term: Term| matches!(terms.form(term), TermForm::PieceAt(_));
        // A condition that is always true, or never, has been simplified away, but it names its pieces all the same.
        for (_, form) in terms.iter() {
            match *form {
                TermForm::Copies(piece) => self.is_named[piece] = true,
                TermForm::Is(name, number @ 1..) if is_a_name(name) => self.is_named[number as usize - 1] = true,
                _ => {}
            }
        }
        for term in terms.reached_from(logic.roots()) {
            match *terms.form(term) {
                TermForm::Is(..) => {}
                // With only one copy of each piece, this asks whether two cells are together.
                TermForm::Equal(a, b) if is_a_name(a) && is_a_name(b) => {
                    let pieces = self.equipment.pieces.iter().zip(&mut self.is_named);
                    pieces.for_each(|(piece, is_named)| {
                        *is_named |= piece.start.as_ref().is_none_or(|copies| copies.len() != 1)
                    });
                }
                ref form => form.for_each_operand(|operand| {
                    if is_a_name(operand) {
                        self.is_named.fill(true);
                    }
                }),
            }
        }
    }
}
