//! A puzzle's unknowns, and building a solution from their values.

use super::Puzzle;
use crate::base::text::suggestion;
use crate::model::logic::{self, Assignment, Places};
use crate::{Entry, Message, Place, Solution, Violation, message};

/// One name of a `find` statement.
#[derive(Clone, Copy, Debug)]
pub struct Unknown<'a>(pub(super) &'a logic::Unknown);

impl<'a> Unknown<'a> {
    /// Its name in solutions.
    pub fn name(&self) -> &'a str {
        &self.0.name
    }

    /// Its places, in order.
    pub fn places(&self) -> impl ExactSizeIterator<Item = Place> + use<'a> {
        let places = &self.0.places;
        (0..places.len()).map(|index| places.get(index))
    }

    /// Whether its lines run along the sides of cells. Other lines join the centres of cells.
    pub fn is_on_edges(&self) -> bool {
        matches!(self.0.places, Places::Edges(_))
    }

    /// What it may be at each place.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Entry> + use<'a> {
        let unknown = self.0;
        unknown.domain.values().map(|value| unknown.entry(value))
    }
}

impl Puzzle {
    /// The unknowns that a solution gives values for, in the order of the file. Helpers are not among them.
    pub fn unknowns(&self) -> impl Iterator<Item = Unknown<'_>> {
        self.family().logic().into_iter().flat_map(|puzzle| found(&puzzle.logic.unknowns))
    }

    /// A copy of `solution` with these values, where `None` leaves a place open. `Solution::default()` is wholly open.
    ///
    /// It fails if an unknown has no such place or value. Whether the rules hold is for [`Self::verify`] to say.
    pub fn with_values<'a>(
        &self,
        solution: &Solution,
        values: impl IntoIterator<Item = (&'a str, Place, Option<Entry>)>,
    ) -> Result<Solution, Violation> {
        let puzzle = self.family().logic();
        let unknowns = puzzle.map(|puzzle| puzzle.logic.unknowns.clone()).unwrap_or_default();
        // The values of helpers are not carried over, since they may not suit the new ones.
        let mut assignment = Assignment::open(&unknowns);
        solution.values().try_for_each(|value| write_entry(&unknowns, &mut assignment, value))?;
        values.into_iter().try_for_each(|value| write_entry(&unknowns, &mut assignment, value))?;
        let mut solution = solution.clone();
        solution.values = assignment;
        solution.objective = puzzle.and_then(|puzzle| {
            let objective = puzzle.logic.objective.as_ref()?;
            puzzle.evaluate(&solution).value(objective.value)
        });
        Ok(solution)
    }
}

/// The unknowns that are part of a solution.
pub(super) fn found(unknowns: &[logic::Unknown]) -> impl Iterator<Item = Unknown<'_>> {
    unknowns.iter().filter(|unknown| !unknown.is_helper).map(Unknown)
}

pub(super) fn write_entry(
    unknowns: &[logic::Unknown],
    assignment: &mut Assignment,
    (name, place, entry): (&str, Place, Option<Entry>),
) -> Result<(), Violation> {
    let Some(Unknown(unknown)) = found(unknowns).find(|unknown| unknown.name() == name) else {
        let hint = suggestion(name, found(unknowns).map(|unknown| unknown.name()));
        return Err(Violation::new(message!("no-such-unknown", name, hint), []));
    };
    let fault = |what: Message| Violation::new(message!("fault-of-unknown", name, what), place.cells());
    let variable = unknown.variable_at(place).ok_or_else(|| fault(message!("no-such-place")))?;
    let value = |entry: Entry| {
        unknown.value_of_entry(&entry).ok_or_else(|| fault(message!("cannot-be", value = entry.to_string())))
    };
    assignment.set(variable, entry.map(value).transpose()?);
    Ok(())
}
