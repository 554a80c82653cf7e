//! Taking clues away from a puzzle for as long as it keeps its one solution.

use super::appraisal::{Appraiser, Measure};
use super::form::{Built, Form, Label, Sheet};
use super::switches::Switches;
use super::tuning::FIRST_BATCH;
use crate::{Error, Solution};

/// Some clues that go together, each with what is left in its spot: nothing, or a label that says less.
pub(crate) type Removal = Vec<(usize, Option<Label>)>;

pub(crate) struct Thinner<'a> {
    form: &'a Form,
    full: &'a Sheet,
    solution: &'a Solution,
    /// In the order in which they are tried.
    removals: Vec<Removal>,
    switches: Option<Switches>,
    /// The removals that have been made, in order. After each, the puzzle has one solution.
    pub made: Vec<usize>,
}

impl<'a> Thinner<'a> {
    pub fn new(form: &'a Form, full: &'a Sheet, solution: &'a Solution, removals: Vec<Removal>) -> Self {
        Self { form, full, solution, removals, switches: None, made: Vec::new() }
    }

    /// Makes it much quicker, if the clues allow that. Returns whether they do.
    pub(super) fn use_switches(&mut self, full: &Built, appraiser: &mut Appraiser) -> Result<bool, Error> {
        let Ok(bare) = self.form.draft(&self.after(&Vec::from_iter(0..self.removals.len()))) else { return Ok(false) };
        appraiser.count_building(&full.puzzle);
        self.switches = Switches::new(self.form, [full, &bare], self.solution, &self.removals, appraiser)?;
        Ok(self.switches.is_some())
    }

    /// The sheet after some of the removals.
    pub fn after(&self, removals: &[usize]) -> Sheet {
        let mut sheet = self.full.clone();
        for (spot, label) in removals.iter().flat_map(|&removal| &self.removals[removal]) {
            sheet[*spot] = sheet[*spot].take().and(label.clone());
        }
        sheet
    }

    /// The removals that have not been made.
    pub fn untried(&self) -> Vec<usize> {
        (0..self.removals.len()).filter(|removal| !self.made.contains(removal)).collect()
    }

    /// Whether the solution is the only one after these removals.
    pub fn is_enough(
        &mut self,
        removals: &[usize],
        measure: Measure,
        appraiser: &mut Appraiser,
    ) -> Result<bool, Error> {
        appraiser.options.poll()?;
        if let Some(switches) = &mut self.switches {
            let mut is_removed = vec![false; self.removals.len()];
            removals.iter().for_each(|&removal| is_removed[removal] = true);
            return switches.is_enough(&is_removed, measure, appraiser);
        }
        let Ok(built) = self.form.build(&self.after(removals)) else { return Ok(false) };
        appraiser.has_only(&built.puzzle, self.solution, measure)
    }

    /// Tries each removal that has not been made. At first most can be, so they are tried in batches, which halve
    /// whenever one fails. `report` is told the part that is done.
    pub fn thin(&mut self, measure: Measure, appraiser: &mut Appraiser, report: &dyn Fn(f64)) -> Result<(), Error> {
        if measure == Measure::Propagation && !self.is_enough(&self.made.clone(), measure, appraiser)? {
            return Ok(());
        }
        let untried = self.untried();
        let (mut rest, mut batch) = (&untried[..], untried.len().div_ceil(FIRST_BATCH));
        while !rest.is_empty() {
            report(1.0 - rest.len() as f64 / untried.len() as f64);
            batch = batch.min(rest.len());
            let more = [&self.made, &rest[..batch]].concat();
            if self.after(&more) == self.after(&self.made) || self.is_enough(&more, measure, appraiser)? {
                (self.made, rest) = (more, &rest[batch..]);
            } else if batch == 1 {
                rest = &rest[1..];
            } else {
                batch /= 2;
            }
        }
        Ok(())
    }
}
