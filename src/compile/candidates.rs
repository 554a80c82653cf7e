//! The candidates that a person has pencilled into cells. They are values of the first unknown on cells or, in a
//! puzzle that has none, the names of marks.

use crate::base::text::Source;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Label, Logic, Place, Places, Sort, Unknown, Variable};
use crate::{Cell, Solution, message};

/// What a candidate says of its cell.
enum Candidate {
    Value(Variable, i64),
    /// The index of a piece.
    Mark(usize),
}

impl ConstraintPuzzle {
    fn pencilled_unknown(&self) -> Option<&Unknown> {
        let is_written = |unknown: &&Unknown| matches!(unknown.places, Places::Cells(_)) && unknown.sort != Sort::Truth;
        self.logic.unknowns.iter().filter(|unknown| !unknown.is_helper).find(is_written)
    }

    fn candidate(&self, cell: Cell, label: &str) -> Option<Candidate> {
        match self.pencilled_unknown() {
            Some(unknown) => {
                Some(Candidate::Value(unknown.variable_at(Place::Cell(cell))?, unknown.value_of(&Label::read(label))?))
            }
            None => self.marks()?.pieces.iter().position(|piece| piece.name() == label).map(Candidate::Mark),
        }
    }

    pub fn is_candidate(&self, cell: Cell, label: &str) -> bool {
        self.candidate(cell, label).is_some()
    }

    /// The candidate that a solution has chosen in a cell.
    pub fn written_in(&self, solution: &Solution, cell: Cell) -> Option<String> {
        match self.pencilled_unknown() {
            Some(unknown) => {
                Some(unknown.label(solution.values.get(unknown.variable_at(Place::Cell(cell))?)?).to_string())
            }
            None => solution.placements().iter().find(|mark| mark.first_cell() == cell).map(|mark| mark.piece().into()),
        }
    }

    /// Adds the rule that each of these cells has one of its candidates.
    pub(super) fn add_candidates(&self, logic: &mut Logic, candidates: &[(Cell, Vec<String>)]) {
        let (terms, pieces) = (&mut logic.terms, self.marks().map_or(0, |packing| packing.pieces.len()));
        let mut instances = Vec::new();
        for (cell, labels) in candidates {
            let condition = |candidate: Candidate| {
                let (subject, value) = match candidate {
                    Candidate::Value(variable, value) => (terms.of_variable(variable), value),
                    Candidate::Mark(piece) => (terms.piece_at(*cell, pieces), piece as i64 + 1),
                };
                terms.is(subject, value)
            };
            let any: Vec<_> = labels.iter().filter_map(|label| self.candidate(*cell, label)).map(condition).collect();
            instances.push((terms.or(any), [*cell].into(), [].into()));
        }
        if !instances.is_empty() {
            logic.add_rule(message!("the-position"), None, Source::new("the position", "").whole(), instances);
        }
    }
}
