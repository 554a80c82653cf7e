//! New logic puzzles from the rules alone, by choosing the labels of one picture.
//!
//! Nothing here reads a rule. Each candidate picture is built into a puzzle, and only the solver's answers guide the
//! search, so it serves any rules.
//!
//! | file | its part |
//! | --- | --- |
//! | `template` | Which picture holds the clues, its board and labels, and the puzzle for a sheet of labels. |
//! | `start` | The first sheet: every clue of a random solution, or else labels at random. |
//! | `appraisal` | How far a sheet is from a good puzzle. |
//! | `fitting` | The labels that agree with a solution. |
//! | `annealing`, `moves` | Local search until there is one solution. |
//! | `thinning` | Taking away the clues that are not needed. |

mod annealing;
mod appraisal;
mod fitting;
mod moves;
mod start;
mod template;
mod thinning;
mod tuning;

use rustc_hash::FxHashSet;

use self::appraisal::Measure;
use self::template::{Sheet, Template};
use self::tuning::{BARREN_ATTEMPTS, MOST_ATTEMPTS};
use super::deck::{self, CardSource, Dealt, GenerateOptions, Shortage, Try};
use super::explain::Explainer;
use super::generate::NewPuzzle;
use super::logic::LogicSearch;
use super::solve::SolutionSearch;
use crate::base::random::Random;
use crate::base::search::Stopped;
use crate::language::{Body, CheckedPuzzle};
use crate::{Count, Error, Level, Note, Progress, SearchOptions, message};

/// The example must be from one file.
pub(super) fn invent(
    example: &CheckedPuzzle,
    request: &GenerateOptions,
    options: &SearchOptions,
    made: &mut dyn FnMut(&NewPuzzle) -> Result<(), Error>,
) -> Result<(Dealt<NewPuzzle>, Vec<Note>), Error> {
    let mut inventor = Inventor::new(Template::new(example, request.size)?, request, options)?;
    let notes = inventor.template.notes();
    if request.grading_setting().is_some() {
        return Ok((deck::deal(&mut inventor, request, options, made)?, notes));
    }
    loop {
        if let Try::Made(invention) = inventor.attempt(None)? {
            return Ok((Dealt { cards: vec![invention], scarce: Vec::new(), shortage: None }, notes));
        }
    }
}

struct Inventor {
    template: Template,
    random: Random,
    /// For the searches inside, which have no seed and tell no progress of their own.
    options: SearchOptions,
    caller: SearchOptions,
    /// The least [variety](appraisal::variety) of a solution.
    least_variety: usize,
    wanted: usize,
    made: FxHashSet<Sheet>,
    /// The part of the next puzzle that has been reported as done.
    reported: f64,
    /// Attempts since a puzzle was made or a level was given up.
    attempts: usize,
    /// Whether any attempt has reached a puzzle with one solution.
    is_fertile: bool,
}

impl Inventor {
    fn new(template: Template, request: &GenerateOptions, options: &SearchOptions) -> Result<Self, Error> {
        let mut quiet = options.clone();
        (quiet.seed, quiet.progress) = (None, None);
        let mut inventor = Self {
            template,
            random: Random::new(options.seed.unwrap_or(0)),
            options: quiet,
            caller: options.clone(),
            least_variety: 0,
            wanted: request.wanted(),
            made: FxHashSet::default(),
            reported: 0.0,
            attempts: 0,
            is_fertile: false,
        };
        inventor.check_other_clues()?;
        inventor.least_variety = inventor.variety_to_ask_for()?;
        Ok(inventor)
    }

    fn attempt(&mut self, wanted: Option<Level>) -> Result<Try<NewPuzzle>, Error> {
        self.attempts += 1;
        let invention = match self.unique_sheet(wanted)? {
            Some(sheet) if !self.made.contains(&sheet) && self.template.allows(&sheet) => {
                Some((self.written(&sheet)?, sheet))
            }
            _ => None,
        };
        if let Some((invention, sheet)) = invention.filter(|(made, _)| wanted.is_none_or(|level| level == made.level)) {
            self.made.insert(sheet);
            (self.attempts, self.reported) = (0, 0.0);
            return Ok(Try::Made(invention));
        }
        if !self.is_fertile {
            // A small board may have no solution as varied as the example's.
            self.least_variety = self.least_variety * 2 / 3;
            return if self.attempts < BARREN_ATTEMPTS { Ok(Try::Again) } else { Err(self.template.barren()) };
        }
        if self.attempts < MOST_ATTEMPTS {
            return Ok(Try::Again);
        }
        self.attempts = 0;
        Ok(Try::Out(Shortage::GaveUp))
    }

    /// One with no clue to spare, and no harder than the level.
    fn unique_sheet(&mut self, level: Option<Level>) -> Result<Option<Sheet>, Error> {
        let start = self.start()?;
        let Some(sheet) = self.anneal(start, Measure::Search)? else { return Ok(None) };
        self.is_fertile = true;
        let measure = level.filter(|&level| level < Level::Hard).map_or(Measure::Search, Measure::Steps);
        self.anneal(sheet, measure)?.map(|sheet| self.thinned(sheet, measure)).transpose()
    }

    /// The puzzle is built afresh from its own text, and checked with no budget.
    fn written(&self, sheet: &Sheet) -> Result<NewPuzzle, Error> {
        let text = self.template.text(sheet)?;
        let fault = || Error::new(message!("new-clues-not-unique")).with_hint(message!("engine-fault"));
        let Body::Constraints(puzzle) = self.template.example.rebuilt_from(&text)?.body else { return Err(fault()) };
        let mut search = LogicSearch::new(&puzzle, &self.options)?;
        let (Some(solution), None) = (search.next()?, search.next()?) else { return Err(fault()) };
        let level = Explainer::new(&puzzle, &solution, &self.options)?.level(&puzzle.blank())?;
        let text = format!("{text}\n// These clues have exactly one solution, and their level is {level}.\n");
        Ok(NewPuzzle { text, start: puzzle.as_set()?, puzzle, solution, level })
    }

    /// `part` is of the next puzzle. A fresh attempt does not set the listener back.
    fn report(&mut self, part: f64) -> Result<(), Stopped> {
        self.reported = self.reported.max(part);
        if let Some(listener) = &self.caller.progress {
            let (fraction, made) = ((self.made.len() as f64 + self.reported) / self.wanted as f64, self.made.len());
            listener(&Progress { fraction, solutions: Count(made.into()), best: None });
        }
        self.options.poll()
    }
}

impl CardSource for Inventor {
    type Card = NewPuzzle;

    fn try_for(&mut self, level: Level, _rise: f64) -> Result<Try<NewPuzzle>, Error> {
        self.attempt(Some(level))
    }
}
