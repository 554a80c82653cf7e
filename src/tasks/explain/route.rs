//! All the steps from a position to one solution, and the level of the whole way.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::build_order::from_the_bottom;
use super::tuning::MOST_FITTING_STEPS;
use super::{Explainer, Fitter, Rating, Walk};
use crate::base::search::Stopped;
use crate::language::ConstraintPuzzle;
use crate::model::logic::Step;
use crate::model::{Entries, Placement};
use crate::tasks::cards::Effort;
use crate::{Error, Level, Message, SearchOptions, Solution};

pub(crate) struct Route {
    /// The position, with the given pieces.
    pub start: Solution,
    way: Way,
}

enum Way {
    /// It ends early where nothing is forced.
    ByRules { walk: Box<Walk>, rating: Rating },
    /// It places every piece. There is a level if the solution is the only one.
    ByFitting { steps: std::vec::IntoIter<Step>, level: Option<Level> },
}

impl Route {
    /// The solution must come from a search, and have the whole position.
    pub fn new(
        puzzle: &Arc<ConstraintPuzzle>,
        position: &Entries,
        solution: &Solution,
        options: &SearchOptions,
    ) -> Result<Self, Error> {
        let by_rules = |start: Solution| {
            let explainer = Explainer::new(puzzle, solution, options)?;
            let (walk, rating) = (Box::new(explainer.walk(&start)), explainer.rating(&start)?);
            Ok(Self { start, way: Way::ByRules { walk, rating } })
        };
        let Some(packing) = puzzle.packing.as_ref().filter(|_| !puzzle.has_rules()) else {
            return by_rules(position.all_turned()?.clone());
        };
        let compiled = packing.compile()?;
        let fitter = Fitter::new(&compiled, position, options);
        let start = fitter.as_in(solution);
        let placed: FxHashSet<&Placement> = start.placements().iter().collect();
        let mut rest = from_the_bottom(&puzzle.grid, solution.placements());
        rest.retain(|placement| !placed.contains(placement));

        let is_short = rest.len() <= MOST_FITTING_STEPS;
        let is_unique = (is_short || puzzle.marks().is_some()) && fitter.is_unique();
        if is_unique && puzzle.marks().is_some() {
            return by_rules(start);
        }
        let level = is_unique.then(|| Effort::of(fitter.board(), rest.len(), solution.placements().len(), 0).level);
        let steps = match is_short {
            true => one_by_one(&fitter, rest, puzzle.grid.layers() > 1),
            false => {
                rest.chunks(rest.len().div_ceil(MOST_FITTING_STEPS)).map(|some| Step::choice(some.to_vec())).collect()
            }
        };
        // A search is no harder than the wrong tries that it takes, which the level of the whole has counted.
        let graded = |step: Step| match level {
            Some(level) => Step { level: step.level.min(level), ..step.proved_by_search() },
            None => step,
        };
        let steps = steps.into_iter().map(graded).collect_vec();
        Ok(Self { start, way: Way::ByFitting { steps: steps.into_iter(), level } })
    }

    pub fn next_step(&mut self) -> Result<Option<Step>, Stopped> {
        match &mut self.way {
            // The survey may have come upon a shorter chain than the walk, and then no step need be harder than that.
            Way::ByRules { walk, rating } => {
                Ok(walk.next_step()?.map(|step| Step { level: step.level.min(rating.level()), ..step }))
            }
            Way::ByFitting { steps, .. } => Ok(steps.next()),
        }
    }

    /// Whether the steps so far make the whole solution.
    pub fn is_finished(&self) -> bool {
        match &self.way {
            Way::ByRules { walk, .. } => walk.is_finished(),
            Way::ByFitting { steps, .. } => steps.len() == 0,
        }
    }

    /// How hard the puzzle is, once every step is taken and if each was forced. Shapes are graded as cards are.
    pub fn level(&self) -> Option<Level> {
        match self.way {
            _ if !self.is_finished() => None,
            Way::ByRules { rating, .. } => Some(rating.level()),
            Way::ByFitting { level, .. } => level,
        }
    }

    /// The level and the rating of a puzzle with one solution, without taking its steps.
    pub fn grade(&self) -> (Option<Level>, Option<Rating>) {
        match self.way {
            Way::ByRules { rating, .. } => (Some(rating.level()), Some(rating)),
            Way::ByFitting { level, .. } => (level, None),
        }
    }

    /// Why the steps end before the solution, if they do.
    pub fn why_open(&self) -> Option<Message> {
        if let Way::ByRules { walk, .. } = &self.way { (!walk.is_finished()).then(|| walk.why_open()) } else { None }
    }

    /// The same as a number, if the steps are by rules.
    pub fn rating(&self) -> Option<Rating> {
        if let Way::ByRules { rating, .. } = self.way { Some(rating).filter(|_| self.is_finished()) } else { None }
    }
}

/// On a flat board the plainest piece comes next. In layers each must wait for those under it, so the order is kept.
fn one_by_one(fitter: &Fitter<'_>, mut rest: Vec<Placement>, keeps_order: bool) -> Vec<Step> {
    let (mut board, mut steps) = (fitter.board(), Vec::new());
    while !rest.is_empty() {
        let step = fitter.next_step(&mut board, if keeps_order { &rest[..1] } else { &rest });
        rest.retain(|placement| !step.placements.contains(placement));
        steps.push(step);
    }
    steps
}
