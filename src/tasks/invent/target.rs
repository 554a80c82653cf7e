//! A solution that the setter has drawn, such as the picture that a nonogram is to show.

use std::sync::Arc;

use super::form::Built;
use crate::base::message::Joint;
use crate::geometry::Grid;
use crate::language::{CheckedPuzzle, ConstraintPuzzle};
use crate::model::Entries;
use crate::model::logic::{Label, Places, Sort, Unknown};
use crate::syntax::Drawing;
use crate::tasks::generate_options::does_not_apply;
use crate::{Error, Input, Message, Setting, Solution, message};

const MOST_LISTED: usize = 12;

pub(super) struct Target {
    picture: Grid,
    /// The unknown that it gives the values of. Without one, it shows pieces.
    unknown: Option<Arc<str>>,
}

impl Target {
    pub fn new(example: &CheckedPuzzle, input: &Input) -> Result<Self, Error> {
        let puzzle = Built::from(example.clone()).puzzle;
        let is_on_cells = |unknown: &&Unknown| !unknown.is_helper && matches!(unknown.places, Places::Cells(_));
        let unknown = puzzle.logic.unknowns.iter().find(is_on_cells).map(|unknown| unknown.name.clone());
        if unknown.is_none() && puzzle.packing.is_none() {
            return Err(does_not_apply(Setting::Picture, message!("solution-is-not-in-cells")));
        }
        let picture = Drawing::from_text(input.name(), input.text()?)?.read(puzzle.grid.lattice())?;
        Ok(Self { picture, unknown })
    }

    pub fn size(&self) -> [usize; 2] {
        [self.picture.rows(), self.picture.columns()]
    }

    /// The puzzle whose solutions are those of this one that show the picture. A sketch may lack the unknown.
    pub fn imposed_on(&self, puzzle: &Arc<ConstraintPuzzle>) -> Result<Arc<ConstraintPuzzle>, Error> {
        let mut entries = Entries::from(puzzle.blank());
        match &puzzle.packing {
            Some(packing) if self.unknown.is_none() => entries.add_picture(packing, &self.picture)?,
            _ => self.add_values(puzzle, &mut entries.known)?,
        }
        Ok(Arc::new(ConstraintPuzzle { origin: None, ..puzzle.at(&entries) }))
    }

    /// A blank cell is false, or has the value `.` if there is such a one. Otherwise it is left free.
    fn add_values(&self, puzzle: &ConstraintPuzzle, position: &mut Solution) -> Result<(), Error> {
        for unknown in puzzle.logic.unknowns.iter().filter(|unknown| Some(&unknown.name) == self.unknown.as_ref()) {
            for (cell, variable) in unknown.entries().filter_map(|(place, it)| Some((place.cells().next()?, it))) {
                let mark = self.picture.mark(cell);
                let value = unknown.value_of(&Label::read(mark));
                let is_blank = mark == "."
                    || value.is_none_or(|_| unknown.sort == Sort::Truth) && Grid::GAP_LOOKALIKES.contains(&mark);
                let value = match value {
                    _ if unknown.sort == Sort::Truth => Some((!is_blank).into()),
                    _ if is_blank => unknown.value_of(&Label::read(".")),
                    Some(value) => Some(value),
                    None => {
                        let error = Error::new(message!("value-not-allowed", name = unknown.name, value = mark));
                        let values = unknown.domain.values().map(|value| unknown.entry(value).to_string());
                        let values = Message::some_of(values, MOST_LISTED, Joint::Comma);
                        let error = error.with_hint(message!("picture-values-hint", values));
                        return Err(self.picture.error_at(cell, error));
                    }
                };
                position.values.set(variable, value);
            }
        }
        Ok(())
    }
}
