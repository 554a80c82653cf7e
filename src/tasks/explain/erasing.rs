//! The fewest entries to erase from a position that leads to no solution.

use std::sync::Arc;

use itertools::Itertools;

use super::tuning::ERASING_WORK;
use crate::compile::logic::Selectors;
use crate::language::ConstraintPuzzle;
use crate::solvers::cdcl::{Constraints, Lit, SatResult};
use crate::tasks::logic::Session;
use crate::{Cell, Error, Placement, SearchOptions, Solution};

pub(crate) struct Erasure {
    /// The entries to erase, and those that stay.
    pub erased: Solution,
    pub kept: Solution,
    /// False if the search for fewer ran out of work.
    pub is_fewest: bool,
}

impl Erasure {
    /// How many entries it erases.
    pub fn len(&self) -> usize {
        let values = self.erased.values().filter(|(.., value)| value.is_some());
        values.count() + self.erased.placements().len() + self.erased.gaps().len()
    }

    /// The cells of the entries that it erases.
    pub fn cells(&self) -> Vec<Cell> {
        let values = self.erased.values().filter(|(.., value)| value.is_some()).flat_map(|(_, place, _)| place.cells());
        let pieces = self.erased.placements().iter().flat_map(Placement::cells);
        values.chain(pieces).chain(self.erased.gaps().iter().copied()).collect()
    }

    pub fn has_only_pieces(&self) -> bool {
        self.len() == self.erased.placements().len()
    }

    /// Asks for a solution that keeps more of the entries than the last, until there is none. `None` if the puzzle
    /// itself has no solution.
    pub fn find(
        puzzle: &Arc<ConstraintPuzzle>,
        position: &Solution,
        options: &SearchOptions,
    ) -> Result<Option<Self>, Error> {
        let mut session = Session::new(puzzle, Selectors::None, options)?;
        session.keep_only_best(&mut None)?;
        let filled = |variable| Some((variable, position.values.get(variable)?));
        let values = session.found_variables().into_iter().filter_map(filled).collect_vec();
        let mut entries: Vec<Lit> =
            values.iter().map(|&(variable, value)| session.encoding.has_value(variable, value)).try_collect()?;
        entries.extend(placement_literals(&mut session, position.placements()));
        for &gap in position.gaps() {
            entries.push(!session.encoding.covered(gap)?);
        }

        let (mut lost, mut fewer, mut limit) = (None, Vec::new(), u64::MAX);
        let is_fewest = loop {
            entries.iter().for_each(|&entry| session.encoding.solver().prefer(entry));
            match session.solve(&fewer, limit.saturating_sub(session.encoding.work()))? {
                SatResult::Satisfiable => limit = limit.min(session.encoding.work() + ERASING_WORK),
                outcome => break outcome == SatResult::Unsatisfiable,
            }
            let solver = session.encoding.solver();
            let count = lost.insert(entries.iter().positions(|&entry| !solver.is_true(entry)).collect_vec()).len();
            fewer = vec![solver.new_lit()];
            solver.add_count(Some(fewer[0]), &entries, (entries.len() + 1 - count) as i64..);
        };
        let Some(lost) = lost else { return Ok(None) };
        let mut erasure = Self { erased: puzzle.blank(), kept: puzzle.blank(), is_fewest };
        let (placements, gaps) = (position.placements(), position.gaps());
        for entry in 0..entries.len() {
            let side = if lost.binary_search(&entry).is_ok() { &mut erasure.erased } else { &mut erasure.kept };
            match entry.checked_sub(values.len()) {
                None => side.values.set(values[entry].0, Some(values[entry].1)),
                Some(piece) if piece < placements.len() => side.placements.push(placements[piece].clone()),
                Some(past_values) => side.gaps.push(gaps[past_values - placements.len()]),
            }
        }
        Ok(Some(erasure))
    }
}

/// A placement that the rules have kept out of the matrix gets a literal that is false.
fn placement_literals(session: &mut Session, placements: &[Placement]) -> Vec<Lit> {
    let never = session.encoding.solver().new_lit();
    session.encoding.solver().add_clause(&[!never]);
    let known: rustc_hash::FxHashMap<&Placement, Lit> = session.encoding.placements().collect();
    placements.iter().map(|placement| known.get(placement).copied().unwrap_or(never)).collect()
}
