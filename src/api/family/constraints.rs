//! The family of puzzles that are solved by placing pieces, by finding unknowns, or by both.
//!
//! Exact cover and clause learning are two ways to compile such a puzzle. Pieces with nothing but constraints go to the
//! first, unknowns to the second, and pieces with rules to both in turns. What users can ask does not depend on which.

use std::sync::Arc;

use itertools::Itertools;

use super::{Commentary, Family, Painter, disassembly, exports, guidance, of_another_family};
use crate::api::answers::{Challenge, Deck, Export, Hint, Key};
use crate::api::{Tray, Worksheet};
use crate::base::search::Stopped;
use crate::formats::saved::{PlacementsJson, SavedSolution};
use crate::formats::saved_values::{SavedValues, Unlisted};
use crate::kinds::Piece;
use crate::language::{CaseList, CheckedPuzzle, ConstraintPuzzle, Packing};
use crate::model::Entries;
use crate::model::logic::Assignment;
use crate::render::{Artist, Figure, Picture, as_read};
use crate::tasks::check::Findings;
use crate::tasks::count::Job;
use crate::tasks::design::{Standings, design};
use crate::tasks::explain::Route;
use crate::tasks::generate::{NewPuzzle, new_puzzles};
use crate::tasks::logic::{self, Backbone, DistinctSearch, LogicSearch, RankedLogic};
use crate::tasks::solve::{CoverSearch, SolutionSearch};
use crate::tasks::uniform::Ranked;
use crate::{
    Cell, Error, Format, GenerateOptions, Grid, Input, Note, Placement, Position, SearchOptions, Setting, Solution,
    Solver, Style, ToMessage, Violation, message,
};

pub(super) struct ConstraintFamily {
    pub checked: CheckedPuzzle,
    pub puzzle: Arc<ConstraintPuzzle>,
}

impl ConstraintFamily {
    /// Its packing, if that says all that the file does.
    fn plain_packing(&self) -> Option<&Packing> {
        self.puzzle.packing.as_ref().filter(|_| !self.puzzle.has_rules())
    }

    /// The puzzle of the file, and the entries of a position together with those that this puzzle starts from.
    fn whole_and_entries(
        &self,
        position: &Position,
        notes: &mut Vec<Note>,
    ) -> Result<(&Arc<ConstraintPuzzle>, Entries), Error> {
        let (whole, earlier) = match &self.puzzle.origin {
            Some(origin) => (&origin.puzzle, origin.position.clone()),
            // A checkpoint of a packing knows its position by the pieces that the user gave, and no others.
            None if self.plain_packing().is_some() => (&self.puzzle, self.puzzle.blank().into()),
            None => (&self.puzzle, self.puzzle.as_set()?.into()),
        };
        let mut entries = position.entries(whole, notes)?;
        entries.add_earlier(&earlier);
        Ok((whole, entries))
    }
}

impl Family for ConstraintFamily {
    fn name(&self) -> &'static str {
        if self.puzzle.has_rules() { "logic" } else { "packing" }
    }

    fn refusal(&self, what: &dyn ToMessage) -> Error {
        self.puzzle.refusal(what)
    }

    fn grid(&self) -> &Grid {
        &self.puzzle.grid
    }

    fn check(&self) -> Result<Findings, Error> {
        match self.plain_packing() {
            Some(packing) => Findings::of_packing(&self.checked.file, packing),
            None => Findings::of_logic(&self.checked.file, &self.puzzle),
        }
    }

    fn search(&self, options: &SearchOptions) -> Result<Box<dyn SolutionSearch>, Error> {
        let needs_the_tree = !self.puzzle.has_rules() || options.distinct || options.solver == Solver::Dlx;
        match needs_the_tree.then(|| self.puzzle.exact_cover()).flatten() {
            Some(packing) => Ok(CoverSearch::of_packing(&packing, options)?.into_asked()),
            None if options.forced => Ok(Box::new(Backbone::new(&self.puzzle, options)?)),
            None if options.distinct => Ok(Box::new(DistinctSearch::new(&self.puzzle, options)?)),
            None => Ok(Box::new(LogicSearch::new(&self.puzzle, options)?)),
        }
    }

    fn ranked(&self, options: &SearchOptions) -> Result<Option<Box<dyn Ranked>>, Error> {
        let applies = self.puzzle.packing.is_none() && !options.distinct;
        Ok(if applies { Some(Box::new(RankedLogic::new(&self.puzzle, options)?)) } else { None })
    }

    fn check_distinct(&self) -> Result<(), Error> {
        logic::check_options(&self.puzzle, &SearchOptions::new().distinct(true))
    }

    fn count(&self, options: &SearchOptions) -> Result<Job, Error> {
        let Some(packing) = self.plain_packing() else { return Ok(Job::of_logic(&self.puzzle, options)) };
        let (job, original) = (Job::of_puzzle(packing, options), self.checked.file.original());
        if !packing.has_position() {
            return Ok(job.with_original(original));
        }
        match original.filter(|_| options.distinct).and_then(|original| original.departure()) {
            Some(why) => {
                let (distinct, position) = (Setting::Distinct, Setting::Position);
                Err(Error::new(message!("distinct-at-position", distinct, position, why))
                    .with_hint(message!("distinct-at-position-hint", distinct)))
            }
            None => Ok(job),
        }
    }

    fn count_series(&self, cases: &Arc<CaseList>, options: &SearchOptions) -> Result<Job, Error> {
        Job::of_series(cases, options)
    }

    fn design(&self, cases: Option<&CaseList>, options: &SearchOptions) -> Result<Standings, Error> {
        design(self.plain_packing().ok_or_else(|| self.refusal(&"`design`"))?, cases, options)
    }

    fn at(&self, position: &Position, notes: &mut Vec<Note>) -> Result<Arc<dyn Family>, Error> {
        let (whole, entries) = self.whole_and_entries(position, notes)?;
        Ok(Arc::new(Self { checked: self.checked.clone(), puzzle: Arc::new(whole.at(&entries)) }))
    }

    fn hint(&self, position: &Position, options: &SearchOptions) -> Result<Hint, Error> {
        let mut notes = Vec::new();
        let (whole, entries) = self.whole_and_entries(position, &mut notes)?;
        Ok(guidance::hint(whole, &entries, options)?.with_notes(notes))
    }

    fn steps(&self, solution: &Solution, style: &Style, options: &SearchOptions) -> Result<Option<Commentary>, Error> {
        match disassembly::commentary(&self.puzzle, solution, style, options) {
            Ok(None) => {}
            Ok(moves) => return Ok(moves),
            Err(_) => return Ok(Some(Commentary { is_stopped: true, ..Commentary::default() })),
        }
        let (whole, entries) = self.whole_and_entries(&Position::new(), &mut Vec::new())?;
        guidance::route(whole, &entries, solution, style, options).map(Some)
    }

    fn route(&self, solution: &Solution, options: &SearchOptions) -> Result<(&ConstraintPuzzle, Route), Error> {
        let (whole, entries) = self.whole_and_entries(&Position::new(), &mut Vec::new())?;
        Ok((whole, Route::new(whole, &entries, solution, options)?))
    }

    fn generate(
        &self,
        request: &GenerateOptions,
        options: &SearchOptions,
        made: super::Made<'_>,
    ) -> Result<Deck, Error> {
        if let Some(what) = request.linking_setting() {
            return Err(Error::new(message!("only-for-linking", what)).with_hint(message!("leave-setting-out", what)));
        }
        let finish = |NewPuzzle { text, params, puzzle, start, solution, level }, options: &SearchOptions| {
            let in_json = |wording| Style::new(Format::Json).language(wording);
            let route = |style: Style| guidance::route(&puzzle, &start.clone().into(), &solution, &style, options);
            let route = request.steps.map(in_json).map(route).transpose()?.unwrap_or_default();
            // Steps that a stop has cut short would pass for the whole way.
            if route.is_stopped {
                return Err(Stopped::AsAsked.into());
            }
            let saved = SavedSolution::new(&puzzle, &solution, Unlisted::Absent);
            let key = Key { params, solution: solution.clone(), saved, steps: route.keys };
            let same_puzzle = puzzle.clone();
            Ok(Challenge::new(text, key, move |style| Picture::of_challenge(&puzzle, &start).figure(style))
                .graded(level, move |style| Picture::of_solution(&same_puzzle, &solution).figure(style)))
        };
        let (dealt, notes) = new_puzzles(&self.checked, request, options, &finish, &mut |new| made(new.clone()))?;
        Ok(Deck::new(dealt, |challenge| challenge, notes))
    }

    fn export_formats(&self) -> &'static [Format] {
        exports::formats(&self.puzzle)
    }

    fn export(&self, heading: &str, style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        exports::puzzle(&self.checked, &self.puzzle, heading, style, options)
    }

    fn export_series(&self, cases: &CaseList, style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        exports::series(&self.puzzle, cases, style, options)
    }

    fn verify(&self, solution: &Solution) -> Result<(), Violation> {
        match self.plain_packing() {
            Some(packing) => packing.verify(solution.placements()),
            None => logic::verify(&self.puzzle, solution),
        }
    }

    fn painter(&self, style: &Style) -> Box<dyn Painter + '_> {
        Box::new(SolutionPainter {
            puzzle: &self.puzzle,
            artist: Artist::new(&self.puzzle, style),
            json: Default::default(),
        })
    }

    fn as_read(&self, style: &Style) -> String {
        as_read(&self.puzzle, || self.puzzle.as_set().unwrap_or_else(|_| self.puzzle.blank()), style)
    }

    fn unsolved(&self, style: &Style) -> Result<Figure, Error> {
        Ok(Picture::of_challenge(&self.puzzle, &self.puzzle.as_set()?).figure(style))
    }

    fn save(&self, solution: &Solution) -> SavedSolution {
        SavedSolution::new(&self.puzzle, solution, Unlisted::Absent)
    }

    fn restore(&self, saved: &SavedSolution) -> Result<Solution, Violation> {
        let marks = saved.as_marks(&self.puzzle);
        let saved = marks.as_ref().unwrap_or(saved);
        let mut solution = match (&self.puzzle.packing, &saved.placements) {
            (Some(packing), Some(placements)) => {
                Solution::from(placements.iter().map(|saved| saved.restore(packing)).try_collect::<_, Vec<_>, _>()?)
            }
            (Some(_), None) => return Err(of_another_family("placements")),
            (None, Some(placements)) if !placements.is_empty() => {
                return Err(Violation::new(message!("placements-without-pieces"), []));
            }
            (None, _) => Solution::default(),
        };
        let logic = &self.puzzle.logic;
        let values: Option<&SavedValues> = saved.values.as_ref().filter(|_| self.puzzle.has_rules());
        solution.values = match values {
            Some(values) => values.restore(self.grid(), &logic.unknowns, Unlisted::Absent)?,
            None if logic.unknowns.iter().all(|unknown| unknown.is_helper) => Assignment::open(&logic.unknowns),
            None => return Err(of_another_family("values")),
        };
        solution.objective = logic.objective.as_ref().and_then(|aim| self.puzzle.evaluate(&solution).value(aim.value));
        Ok(solution)
    }

    fn read_answer(&self, input: &Input, notes: &mut Vec<Note>) -> Result<Option<SavedSolution>, Error> {
        crate::formats::answer::read(&self.puzzle, input, notes)
    }

    fn logic(&self) -> Option<&Arc<ConstraintPuzzle>> {
        Some(&self.puzzle)
    }

    fn pieces(&self) -> &[Piece] {
        self.puzzle.packing.as_ref().map_or(&[], |packing| &packing.pieces)
    }

    fn tray(&self) -> Result<Tray, Error> {
        Tray::new(self.puzzle.packing.as_ref().ok_or_else(super::no_pieces)?)
    }

    fn worksheet(&self) -> Result<Worksheet, Error> {
        match self.plain_packing() {
            Some(packing) if !packing.has_only_marks() => Err(super::nothing_to_fill_in(self.name())),
            _ => Worksheet::new(&self.puzzle),
        }
    }

    fn placements(&self, piece: &str, cells: &[Cell]) -> Result<Vec<Placement>, Violation> {
        match &self.puzzle.packing {
            Some(packing) => packing.placements_of(piece, cells, None),
            None => Err(Violation::new(message!("no-piece", piece), cells.iter().copied())),
        }
    }
}

struct SolutionPainter<'a> {
    puzzle: &'a ConstraintPuzzle,
    artist: Artist<'a>,
    json: PlacementsJson,
}

impl Painter for SolutionPainter<'_> {
    fn text(&mut self, solution: &Solution) -> String {
        self.artist.text(solution)
    }

    fn figure(&mut self, solution: &Solution) -> Figure {
        self.artist.figure(solution)
    }

    fn give(&mut self, givens: &[(Cell, usize)]) {
        self.artist.give(givens);
    }

    fn json(&mut self, solution: &Solution) -> Option<String> {
        (!self.puzzle.has_rules()).then(|| self.json.encode(&self.puzzle.grid, solution.placements()))
    }
}
