//! The puzzles that one file gives as a param runs over its values.

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use super::answers::{Designs, Export};
use super::cases::Cases;
use super::{Counter, Puzzle, Written, family};
use crate::language::CaseList;
use crate::{Error, SearchOptions, Style};

/// The puzzles that one file gives as a param runs over its values, such as every date of a calendar.
/// Make one with [`PuzzleFile::series`](crate::PuzzleFile::series).
#[derive(Clone)]
pub struct Series {
    cases: Arc<CaseList>,
    first: Puzzle,
}

impl Series {
    pub(super) fn new(cases: Arc<CaseList>) -> Self {
        Self { first: family::puzzle(cases.first.clone()), cases }
    }

    /// The name of the param that varies.
    pub fn param(&self) -> &str {
        &self.cases.param.name
    }

    /// The first case, whose notes and formats stand for all.
    pub fn first(&self) -> &Puzzle {
        &self.first
    }

    /// Each case's value and puzzle, built as it is asked for.
    pub fn cases(&self) -> impl Iterator<Item = Result<(String, Puzzle), Error>> + '_ {
        self.cases.cases.iter().enumerate().map(|(index, case)| {
            let mut checked = self.cases.puzzle(index)?;
            // Whatever reads its file again, as `to_text` and `generate` do, must find this value among the params.
            checked.params = checked.params.set(self.param(), &case.label);
            Ok((case.label.clone(), family::puzzle(checked)))
        })
    }

    /// Writes up to `limit` solutions of each case as they are found.
    pub fn write_solutions(
        &self,
        options: &SearchOptions,
        limit: u64,
        style: &Style,
        output: &mut dyn Write,
    ) -> Result<Written, Error> {
        Cases::of_values(&self.cases, &self.first).write_solutions(options, limit, style, output)
    }

    /// A count of every case, which shares work between them where it can.
    pub fn counter(&self, options: &SearchOptions) -> Result<Counter, Error> {
        self.first.check_counted(options)?;
        let mut counter =
            Counter::new(&self.cases.param.title(), self.first.family().count_series(&self.cases, options)?);
        counter.tells_hardness = self.first.family().moves().is_none();
        Ok(counter)
    }

    /// Judges every choice of pieces that the ranges of their counts allow, on all the cases.
    pub fn design(&self, options: &SearchOptions) -> Result<Designs, Error> {
        let standings = self.first.family().design(Some(&self.cases), options)?;
        Ok(Designs::new(standings, Some(self.param()), options.distinct))
    }

    /// One problem whose solutions are those of all the cases. The param may only move uncovered cells.
    pub fn export(&self, style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        self.first.family().export_series(&self.cases, style, options)
    }
}

impl fmt::Debug for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Series").field(&self.cases.param.title()).field(&self.param()).finish()
    }
}
