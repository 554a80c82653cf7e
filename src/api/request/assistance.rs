//! Help with playing that gives nothing away: broken rules, pencil marks, and the pieces that fit some cells.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::description::MOST_VALUES_LISTED;
use super::play::Fault;
use super::position::{At, MARKS, Mark, Placed, Position, ats};
use super::source::Built;
use crate::language::ConstraintPuzzle;
use crate::tasks::glance::{Glance, Writing};
use crate::{Cell, Error, Place, SearchOptions, Solution, Style};

/// The values that an open cell could take without breaking a rule at once.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PencilMarks {
    pub unknown: String,
    pub at: At,
    pub values: Vec<Mark>,
}

impl Built {
    /// The puzzle with all its constraints as rules, and a position on its sheet. `None` if it has no sheet.
    fn on_paper(&mut self, position: &Position) -> Result<Option<(Arc<ConstraintPuzzle>, Solution)>, Error> {
        let (Some(sheet), Some(model)) = (self.worksheet(position)?, self.puzzle.family().logic()) else {
            return Ok(None);
        };
        let spelt_out = self.spelt_out.take().map_or_else(|| model.spelt_out(), Ok)?;
        Ok(Some((self.spelt_out.insert(spelt_out).clone(), sheet.so_far().clone())))
    }

    pub fn breaches(&mut self, position: &Position, style: &Style) -> Result<Vec<Fault>, Error> {
        let Some((model, so_far)) = self.on_paper(position)? else { return Ok(Vec::new()) };
        let breaches = Glance::new(&model, &so_far).breaches().into_iter();
        Ok(breaches.map(|it| Fault { message: style.say(&it.words()), cells: ats(it.cells().to_vec()) }).collect())
    }

    pub fn pencil_marks(&mut self, position: &Position, options: &SearchOptions) -> Result<Vec<PencilMarks>, Error> {
        let Some((model, so_far)) = self.on_paper(position)? else { return Ok(Vec::new()) };
        let (glance, mut all) = (Glance::new(&model, &so_far), Vec::new());
        let mut add = |unknown: &str, cell: Cell, choices: Vec<(Mark, Writing)>| {
            let mut values = Vec::new();
            for (mark, writing) in choices {
                values.extend(glance.allows(writing, options)?.then_some(mark));
            }
            all.push(PencilMarks { unknown: unknown.to_owned(), at: cell.into(), values });
            Ok::<_, Error>(())
        };
        if self.writes_marks() {
            let is_open = |cell: &Cell| so_far.placements().iter().all(|mark| mark.first_cell() != *cell);
            for cell in self.puzzle.grid().cells().filter(is_open) {
                let ways = self.puzzle.pieces().iter().filter_map(|it| self.puzzle.placements(it.name(), &[cell]).ok());
                add(MARKS, cell, ways.flatten().map(|way| (self.mark_of(way.piece()), Writing::Mark(way))).collect())?;
            }
        }
        let has_few_values = |size: usize| (3..=MOST_VALUES_LISTED).contains(&size);
        for unknown in self.puzzle.unknowns().filter(|it| has_few_values(it.values().len())).map(|it| it.0) {
            for (place, variable) in unknown.entries() {
                let (Place::Cell(cell), None) = (place, so_far.values.get(variable)) else { continue };
                let choice = |value: i64| (unknown.entry(value).into(), Writing::Value(variable, value));
                add(&unknown.name, cell, unknown.domain.values().map(choice).collect())?;
            }
        }
        Ok(all)
    }

    pub fn covering(&self, cells: &[At]) -> Vec<Placed> {
        let wanted = cells.iter().map(|&at| Cell::from(at)).collect_vec();
        self.tray.iter().flat_map(|tray| tray.covering(&wanted)).map(Placed::from).collect()
    }
}
