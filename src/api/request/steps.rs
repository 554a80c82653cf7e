//! The whole way to a solution, as a person would go.

use serde::Serialize;

use super::play::Because;
use super::position::Position;
use super::reasoning::Reasoning;
use super::source::Built;
use crate::render::links;
use crate::tasks::explain::wording;
use crate::{Error, Level, SearchOptions, Solution, Style};

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Route {
    pub steps: Vec<Step>,
    /// How hard the puzzle is, if every step is forced, and that as a number if the steps are by rules.
    pub level: Option<Level>,
    pub rating: Option<f64>,
    /// Why the steps end before the solution, if they do.
    pub open: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Step {
    /// What it adds. That is nothing if it only crosses candidates out.
    pub step: Position,
    pub explanation: String,
    /// How hard it is, if it is forced.
    pub level: Option<Level>,
    pub because: Vec<Because>,
    /// A move, of a linking game or of pieces, has none.
    pub reasoning: Option<Reasoning>,
}

impl Built {
    pub fn route(&self, style: &Style, options: &SearchOptions) -> Result<Route, Error> {
        let mut solutions = self.puzzle.solutions(options)?;
        let Some(solution) = solutions.next().transpose()? else {
            return Err(Error::unsolvable(solutions.refutation().reason()));
        };
        if let Some(route) = self.route_of_steps(&solution, style) {
            return Ok(route);
        }
        if self.puzzle.game().is_ok() {
            return self.route_of_moves(&solution, style);
        }
        let ((puzzle, mut route), mut steps) = (self.puzzle.family().route(&solution, options)?, Vec::new());
        while let Some(step) = options.poll().and_then(|()| route.next_step())? {
            let (mut news, reasoning) = (puzzle.blank(), Reasoning::new(&wording::reasoning(puzzle, &step), style));
            step.add_to(&mut news);
            steps.push(Step {
                step: self.position(&news),
                explanation: reasoning.explanation.clone(),
                level: step.is_forced().then_some(step.level),
                because: step.quotes.iter().map(|quote| Because::new(&quote.because(), style)).collect(),
                reasoning: Some(reasoning),
            });
        }
        let (rating, open) = (route.rating().map(|rating| rating.number()), route.why_open());
        Ok(Route { steps, level: route.level(), rating, open: open.map(|why| style.say(&why)) })
    }

    fn route_of_moves(&self, solution: &Solution, style: &Style) -> Result<Route, Error> {
        let (mut game, mut route) = (self.puzzle.game()?, Route::default());
        for played in solution.moves() {
            let step = self.position(&vec![played.clone()].into());
            let explanation = style.say(&links::describe(game.board(), played));
            route.steps.push(Step { step, explanation, level: None, because: Vec::new(), reasoning: None });
            game.apply(played.clone());
        }
        Ok(route)
    }
}
