//! Logic puzzles: unknowns and rules, alone or on top of pieces.

use std::sync::Arc;

use itertools::Itertools;

use super::packing::PackingFamily;
use super::{Commentary, Family, Painter, of_another_family};
use crate::api::answers::{Advice, Challenge, Deck, Export, Hint};
use crate::api::{Tray, Worksheet};
use crate::compile::logic::dimacs;
use crate::formats::listing::Shown;
use crate::formats::saved::SavedSolution;
use crate::formats::saved_values::{SavedValues, Unlisted};
use crate::kinds::Piece;
use crate::language::{CaseList, CheckedPuzzle, LogicPuzzle};
use crate::model::logic::Assignment;
use crate::render::{Artist, Figure, Picture, as_read};
use crate::tasks::check::Findings;
use crate::tasks::count::Job;
use crate::tasks::explain::PACKING_PATIENCE;
use crate::tasks::invent::{Invention, invent};
use crate::tasks::logic::{self, Backbone, LogicSearch};
use crate::tasks::solve::{CoverSearch, SolutionSearch};
use crate::{
    Cell, Error, Format, GenerateOptions, Grid, Message, Note, Placement, Position, SearchOptions, Setting, Solution,
    Solver, Style, ToMessage, Violation, message,
};

pub(super) struct LogicFamily {
    pub checked: CheckedPuzzle,
    pub puzzle: Arc<LogicPuzzle>,
}

impl LogicFamily {
    /// The position before any move: the given pieces, and no values.
    pub(super) fn as_set(&self) -> Result<Solution, Error> {
        let Some(packing) = &self.puzzle.packing else { return Ok(self.puzzle.blank()) };
        let compiled = packing.compile()?;
        let mut position = Solution::from(compiled.solution(compiled.givens()));
        position.values = self.puzzle.blank().values;
        Ok(position)
    }

    /// The puzzle of the file, and the entries of a position together with those that this puzzle starts from.
    fn whole_and_entries(&self, position: &Position, notes: &mut Vec<Note>) -> Result<(Self, Solution), Error> {
        let (puzzle, earlier) = match &self.puzzle.origin {
            Some(origin) => (&origin.puzzle, origin.position.clone()),
            None => (&self.puzzle, self.as_set()?),
        };
        let mut entries = position.entries(puzzle, notes)?;
        for (_, variable) in puzzle.logic.unknowns.iter().flat_map(|unknown| unknown.entries()) {
            entries.values.set(variable, entries.values.get(variable).or(earlier.values.get(variable)));
        }
        let placements = entries.placements.iter().chain(earlier.placements()).unique();
        entries.placements = placements.cloned().sorted_by_key(Placement::rank).collect();
        Ok((Self { checked: self.checked.clone(), puzzle: puzzle.clone() }, entries))
    }

    /// Whether a new puzzle is made by giving pieces. That makes nothing new of one that its clues already settle.
    fn takes_cards(&self, options: &SearchOptions) -> Result<bool, Error> {
        let Some(packing) = self.puzzle.exact_cover() else { return Ok(false) };
        if self.puzzle.logic.pictures.is_empty() || packing.constraints.iter().any(|one| one.acts_as_given) {
            return Ok(true);
        }
        let mut search = LogicSearch::new(&self.puzzle, options)?;
        Ok(search.next()?.is_none() || search.next()?.is_some())
    }

    /// The same puzzle, if it is only a packing with rules. `what` is the command that needs that.
    fn as_packing(&self, what: &dyn ToMessage) -> Result<PackingFamily, Error> {
        Ok(PackingFamily {
            checked: self.checked.clone(),
            packing: self.checked.packing(what)?,
            puzzle: self.puzzle.clone(),
        })
    }
}

impl Family for LogicFamily {
    fn name(&self) -> &'static str {
        "logic"
    }

    fn refusal(&self, what: &dyn ToMessage) -> Error {
        self.puzzle.refusal(what)
    }

    fn grid(&self) -> &Grid {
        &self.puzzle.grid
    }

    fn check(&self) -> Result<Findings, Error> {
        Findings::of_logic(&self.checked.file, &self.puzzle)
    }

    fn search(&self, options: &SearchOptions) -> Result<Box<dyn SolutionSearch>, Error> {
        match &self.puzzle.exact_cover() {
            Some(packing) if options.distinct || options.solver == Solver::Dlx => {
                Ok(CoverSearch::of_packing(packing, options)?.into_asked())
            }
            _ if options.forced => Ok(Box::new(Backbone::new(&self.puzzle, options)?)),
            _ => Ok(Box::new(LogicSearch::new(&self.puzzle, options)?)),
        }
    }

    fn check_distinct(&self) -> Result<(), Error> {
        logic::check_options(&self.puzzle, &SearchOptions::new().distinct(true))
    }

    fn hint(&self, position: &Position, options: &SearchOptions) -> Result<Hint, Error> {
        let mut notes = Vec::new();
        let (whole, entries) = self.whole_and_entries(position, &mut notes)?;
        if !whole.puzzle.has_only_pieces() {
            return Ok(whole.explained_hint(&entries, u64::MAX, options)?.with_notes(notes));
        }
        // Where no piece is forced, any that leads to a solution is still a help.
        match whole.explained_hint(&entries, PACKING_PATIENCE, options)? {
            hint if *hint.advice() == Advice::Open => whole.as_packing(&"`hint`")?.hint(&entries.into(), options),
            hint => Ok(hint.with_notes(notes)),
        }
    }

    fn at(&self, position: &Position, notes: &mut Vec<Note>) -> Result<Arc<dyn Family>, Error> {
        let (whole, entries) = self.whole_and_entries(position, notes)?;
        Ok(Arc::new(Self { puzzle: Arc::new(whole.puzzle.at(&entries)?), ..whole }))
    }

    fn steps(&self, solution: &Solution, style: &Style, options: &SearchOptions) -> Result<Option<Commentary>, Error> {
        self.path(solution, style, options).map(Some)
    }

    fn refutation(&self, style: &Style, options: &SearchOptions) -> Option<(Message, Commentary)> {
        Some(self.clash_commentary(style, options))
    }

    fn generate(&self, request: &GenerateOptions, options: &SearchOptions) -> Result<Deck, Error> {
        if request.size.is_none() && self.takes_cards(options)? {
            return self.as_packing(&"`generate`")?.generate(request, options);
        }
        let (dealt, notes) = invent(&self.checked, request, options)?;
        let challenge = |Invention { text, puzzle, solution, level }| {
            let same_puzzle = puzzle.clone();
            Challenge::new(text, move |style| Picture::of_position(&puzzle, &puzzle.blank()).figure(style))
                .graded(level, move |style| Picture::of_solution(&same_puzzle, &solution).figure(style))
        };
        Ok(Deck::new(dealt, challenge, notes))
    }

    fn export_formats(&self) -> &'static [Format] {
        match (self.puzzle.exact_cover(), &self.puzzle.packing) {
            (Some(_), _) => &[Format::Dlx, Format::Cnf, Format::Svg, Format::Stl],
            (None, Some(_)) => &[Format::Cnf, Format::Svg, Format::Stl],
            (None, None) => &[Format::Cnf],
        }
    }

    fn export(&self, heading: &str, style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        if style.format == Format::Cnf && !options.distinct {
            let note = self.puzzle.logic.objective.as_ref().map(|_| Note::new(message!("objective-left-out")));
            return Ok(Export::new(dimacs(&self.puzzle, heading, options)?).with_notes(note));
        }
        let pieces = match self.puzzle.packing.clone().filter(|_| matches!(style.format, Format::Svg | Format::Stl)) {
            Some(packing) => PackingFamily { checked: self.checked.clone(), packing, puzzle: self.puzzle.clone() },
            None => self.as_packing(&Setting::Distinct)?,
        };
        pieces.export(heading, style, options)
    }

    fn export_series(&self, cases: &CaseList, style: &Style, options: &SearchOptions) -> Result<Export, Error> {
        self.as_packing(&Setting::Each)?.export_series(cases, style, options)
    }

    fn count(&self, options: &SearchOptions) -> Result<Job, Error> {
        Ok(Job::of_logic(&self.puzzle, options))
    }

    fn count_series(&self, cases: &Arc<CaseList>, options: &SearchOptions) -> Result<Job, Error> {
        Job::of_series(cases, options)
    }

    fn verify(&self, solution: &Solution) -> Result<(), Violation> {
        logic::verify(&self.puzzle, solution)
    }

    fn painter(&self, style: &Style) -> Box<dyn Painter + '_> {
        Box::new(Artist::new(&self.puzzle, style))
    }

    fn as_read(&self, style: &Style) -> String {
        as_read(&self.puzzle, || self.as_set().unwrap_or_else(|_| self.puzzle.blank()), style)
    }

    fn unsolved(&self, style: &Style) -> Result<Figure, Error> {
        Ok(Picture::of_challenge(&self.puzzle, &self.as_set()?).figure(style))
    }

    fn save(&self, solution: &Solution) -> SavedSolution {
        let saved = match self.puzzle.packing {
            Some(_) => SavedSolution::of_placements(self.grid(), solution.placements()),
            None => SavedSolution::default(),
        };
        SavedSolution { values: Some(SavedValues::new(self.grid(), &solution.values, Unlisted::Absent)), ..saved }
    }

    fn restore(&self, saved: &SavedSolution) -> Result<Solution, Violation> {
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
        solution.values = match &saved.values {
            Some(values) => values.restore(self.grid(), &logic.unknowns, Unlisted::Absent)?,
            None if logic.unknowns.iter().all(|unknown| unknown.is_helper) => Assignment::open(&logic.unknowns),
            None => return Err(of_another_family("values")),
        };
        solution.objective = logic.objective.as_ref().and_then(|aim| self.puzzle.evaluate(&solution).value(aim.value));
        Ok(solution)
    }

    fn show(&self, solution: &Solution, format: Format, painter: &mut dyn Painter) -> Shown {
        match format {
            Format::Json => Shown::Data(self.save(solution)),
            Format::Toml => Shown::Data(self.save(solution).for_toml()),
            Format::Svg => Shown::Figure(painter.figure(solution)),
            _ => Shown::Text(painter.text(solution)),
        }
    }

    fn logic(&self) -> Option<&LogicPuzzle> {
        Some(&self.puzzle)
    }

    fn pieces(&self) -> &[Piece] {
        self.puzzle.packing.as_ref().map_or(&[], |packing| &packing.pieces)
    }

    fn tray(&self) -> Result<Tray, Error> {
        Tray::new(self.puzzle.packing.as_ref().ok_or_else(super::no_pieces)?)
    }

    fn worksheet(&self) -> Result<Worksheet, Error> {
        Ok(Worksheet::new(&self.puzzle))
    }

    fn placements(&self, piece: &str, cells: &[Cell]) -> Result<Vec<Placement>, Violation> {
        match &self.puzzle.packing {
            Some(packing) => packing.placements_of(piece, cells, None),
            None => Err(Violation::new(message!("no-piece", piece), cells.iter().copied())),
        }
    }
}

impl Painter for Artist<'_> {
    fn text(&mut self, solution: &Solution) -> String {
        Artist::text(self, solution)
    }

    fn figure(&mut self, solution: &Solution) -> Figure {
        Artist::figure(self, solution)
    }

    fn give(&mut self, givens: &[(Cell, usize)]) {
        Artist::give(self, givens);
    }
}
