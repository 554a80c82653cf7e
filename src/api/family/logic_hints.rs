//! Hints, solution paths and clashes of logic puzzles, as answers.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::Commentary;
use super::logic::LogicFamily;
use crate::api::answers::{Advice, Hint};
use crate::base::limits;
use crate::base::text::{plural, printable};
use crate::formats::listing::Shown;
use crate::formats::logic_position::{saved_entries, written_position};
use crate::formats::position::how_to_go_on;
use crate::formats::saved::SavedBecause;
use crate::language::LogicPuzzle;
use crate::model::logic::{Quote, Step};
use crate::render::{Explanation, Figure, Picture, in_sequence};
use crate::tasks::explain::{Clash, Erasure, Explainer, why_unsolvable, wording};
use crate::tasks::logic::LogicSearch;
use crate::tasks::solve::SolutionSearch;
use crate::{Error, Format, Level, Message, SearchOptions, Setting, Solution, Style, message};

/// A longer clash between a position and the rules would not help anyone to see the mistake.
const MOST_QUOTED_AGAINST_A_POSITION: usize = 8;
const NOTHING_IS_FORCED: &str = "Nothing is forced: several solutions are left, and they agree on no open place.";

impl LogicFamily {
    /// `patience` is the work after which the search for a forced step gives up.
    pub(super) fn explained_hint(
        &self,
        position: &Solution,
        patience: u64,
        options: &SearchOptions,
    ) -> Result<Hint, Error> {
        let rest = Arc::new(self.puzzle.at(position)?);
        let Some(solution) = LogicSearch::new(&rest, options)?.next()? else {
            return match Erasure::find(&self.puzzle, position, options)? {
                Some(erasure) => Ok(self.erase(position, &erasure, Clash::find(&rest, options))),
                None => self.hopeless(options),
            };
        };
        let mut walk = Explainer::new(&self.puzzle, &solution, options)?.walk(position);
        walk.patience = patience;
        let (advice, words) = match walk.next_step()? {
            Some(step) => return Ok(self.next(position, &step)),
            None if walk.is_finished() => (Advice::Finished, "This is already a solution."),
            None => (Advice::Open, NOTHING_IS_FORCED),
        };
        let hint = Hint::new(advice.clone()).with_data(saved_entries(&self.puzzle, &self.puzzle.blank()));
        let hint = hint.explained(&self.puzzle.grid, Vec::new()).leading_to(written_position(&self.puzzle, position));
        let hint = if advice == Advice::Open { hint.with_key("forced", false) } else { hint };
        Ok(self.illustrated(hint, Explanation::new(position.clone(), vec![words.to_owned()]), false))
    }

    fn next(&self, position: &Solution, step: &Step) -> Hint {
        let (puzzle, mut after, news) = (&self.puzzle, position.clone(), news(&self.puzzle, step));
        step.add_to(&mut after);
        let hint = Hint::new(Advice::Next(news.clone()))
            .with_data(saved_entries(puzzle, &news))
            .explained(&puzzle.grid, step.quotes.iter().map(Quote::because).collect())
            .graded(step.level)
            .leading_to(written_position(puzzle, &after));
        self.illustrated(hint, explanation(puzzle, after, step), true)
    }

    fn erase(&self, position: &Solution, erasure: &Erasure, clash: Option<Clash>) -> Hint {
        let (puzzle, names) = (&self.puzzle, wording::erased(&self.puzzle, erasure));
        let mut erased = puzzle.blank();
        erasure.values.iter().for_each(|&(variable, value)| erased.values.set(variable, Some(value)));
        erased.placements.clone_from(&erasure.placements);
        let mut quotes = clash.map_or(Vec::new(), |clash| clash.quotes);
        quotes.retain(|quote| quote.line.is_some());
        if quotes.len() > MOST_QUOTED_AGAINST_A_POSITION {
            quotes.clear();
        }

        let mut lines = vec![format!("Erase {names}.")];
        lines.extend((!erasure.is_fewest).then(|| "Fewer might do, but a short search found no way.".to_owned()));
        lines.extend((!quotes.is_empty()).then(|| "Why: this position leaves no way to obey".to_owned()));
        lines.extend(wording::rules(&puzzle.grid, &quotes).iter().map(|rule| format!("  {rule}")));
        let count = erasure.values.len() + erasure.placements.len();
        let saved = saved_entries(puzzle, &erased);
        let hint = Hint::new(Advice::TakeBack(erased))
            .dead_end(format!("this position is a dead end; erase {count} of its entries: {names}"))
            .explained(&puzzle.grid, quotes.iter().map(Quote::because).collect())
            .leading_to(written_position(puzzle, &erasure.applied_to(position)))
            .with_key("erase", saved.values);
        let hint = saved.placements.into_iter().fold(hint, |hint, pieces| hint.with_key("take_back", pieces));
        let explanation = Explanation::new(position.clone(), lines).quoting(puzzle, &quotes);
        self.illustrated(hint, explanation.about(&erasure.values, &erasure.placements, &[]), true)
    }

    fn hopeless(&self, options: &SearchOptions) -> Result<Hint, Error> {
        let (reason, quotes) = why_unsolvable(&self.puzzle, options);
        if quotes.is_empty() {
            return Ok(Hint::hopeless(reason));
        }
        let hint = Hint::hopeless(reason).explained(&self.puzzle.grid, quotes.iter().map(Quote::because).collect());
        Ok(self.illustrated(hint, Explanation::of_clash(&self.puzzle, &quotes), false))
    }

    fn illustrated(&self, hint: Hint, explanation: Explanation, goes_on: bool) -> Hint {
        let go_on = hint.next_position().filter(|_| goes_on).map_or(String::new(), how_to_go_on);
        let scene = Arc::new((self.puzzle.clone(), explanation));
        let same_scene = scene.clone();
        hint.illustrated(
            move |style| scene.1.text(&scene.0, style) + &go_on,
            move |style| same_scene.1.figure(&same_scene.0, style),
        )
    }

    pub(super) fn clash_commentary(&self, style: &Style, options: &SearchOptions) -> (Message, Commentary) {
        let (puzzle, (reason, quotes)) = (&self.puzzle, why_unsolvable(&self.puzzle, options));
        let mut commentary = Commentary::default();
        if !quotes.is_empty() {
            let explanation = Explanation::of_clash(puzzle, &quotes);
            commentary.shown = Some(match style.format {
                Format::Svg => Shown::Figure(explanation.figure(puzzle, style)),
                _ => Shown::Text(explanation.marked_board(puzzle, style)),
            });
            commentary.keys.insert("because".to_owned(), because(puzzle, &quotes));
        }
        (reason, commentary)
    }

    /// The steps from the start, or from the puzzle's position, to a solution.
    pub(super) fn path(
        &self,
        solution: &Solution,
        style: &Style,
        options: &SearchOptions,
    ) -> Result<Commentary, Error> {
        let (puzzle, start) = match &self.puzzle.origin {
            Some(origin) => (&origin.puzzle, origin.position.clone()),
            None => (&self.puzzle, self.as_set()?),
        };
        let mut walk = Explainer::new(puzzle, solution, options)?.walk(&start);
        let (mut steps, mut commentary) = (Vec::new(), Commentary::default());
        // On a large board drawing takes longer than finding, so each step is drawn while a stop can still be heard.
        let (mut position, mut drawings) = (start.clone(), Drawings::default());
        loop {
            let drawn = (steps.len() + 1) * puzzle.logic.variable_count().max(puzzle.grid.volume());
            limits::STEP_PLACES
                .check(drawn)
                .map_err(|error| error.with_hint(message!("too-many-steps-hint", steps = Setting::Steps)))?;
            match options.poll().and_then(|()| walk.next_step()) {
                Ok(Some(step)) => {
                    step.add_to(&mut position);
                    match style.format {
                        Format::Json | Format::Toml => {}
                        Format::Svg => {
                            drawings.figures.push(explanation(puzzle, position.clone(), &step).figure(puzzle, style))
                        }
                        _ => drawings.texts.push(explanation(puzzle, position.clone(), &step).text(puzzle, style)),
                    }
                    steps.push(step);
                }
                Ok(None) => break,
                Err(_) => {
                    commentary.is_stopped = true;
                    break;
                }
            }
        }
        let level = steps.iter().map(|step| step.level).max().unwrap_or(Level::Easy);
        let level = Some(level).filter(|_| walk.is_finished());
        let ending = match level {
            Some(level) => format!("Level: {level} ({})", tally(&steps)),
            None if commentary.is_stopped => "The steps were stopped here. This is where they lead:".to_owned(),
            None => format!("{NOTHING_IS_FORCED} This is one of them:"),
        };
        match style.format {
            Format::Json | Format::Toml => commentary.keys = path_keys(puzzle, &steps, level),
            _ => {
                commentary.shown = Some(drawings.shown(&Picture::of_solution(puzzle, solution), &steps, &ending, style))
            }
        }
        Ok(commentary)
    }
}

fn news(puzzle: &LogicPuzzle, step: &Step) -> Solution {
    let mut news = puzzle.blank();
    step.add_to(&mut news);
    news
}

/// `after` has the step in it.
fn explanation(puzzle: &LogicPuzzle, after: Solution, step: &Step) -> Explanation {
    Explanation::new(after, wording::step(puzzle, step)).quoting(puzzle, &step.quotes).about(
        &step.values,
        &step.placements,
        &[],
    )
}

fn because(puzzle: &LogicPuzzle, quotes: &[Quote]) -> Value {
    quotes.iter().map(|quote| json!(SavedBecause::new(&puzzle.grid, &quote.because()))).collect()
}

fn tally(steps: &[Step]) -> String {
    let count = |level: &Level| steps.iter().filter(|step| step.level == *level).count();
    let counts = Level::ALL.iter().filter(|level| count(level) > 0).map(|level| format!("{} {level}", count(level)));
    let counts: Vec<String> = counts.collect();
    let total = plural(steps.len(), "step");
    if counts.len() > 1 { format!("{total}: {}", counts.join(", ")) } else { total }
}

fn path_keys(puzzle: &LogicPuzzle, steps: &[Step], level: Option<Level>) -> Map<String, Value> {
    let entry = |step: &Step| {
        let mut entry = json!(saved_entries(puzzle, &news(puzzle, step)));
        (entry["because"], entry["level"]) = (because(puzzle, &step.quotes), step.level.to_string().into());
        entry
    };
    let steps = ("steps".to_owned(), steps.iter().map(entry).collect());
    [steps].into_iter().chain(level.map(|level| ("level".to_owned(), level.to_string().into()))).collect()
}

/// One for each step, of the sort that the format needs.
#[derive(Default)]
struct Drawings {
    texts: Vec<String>,
    figures: Vec<Figure>,
}

impl Drawings {
    fn shown(self, solved: &Picture<'_>, steps: &[Step], ending: &str, style: &Style) -> Shown {
        let caption = |(step, number): (&Step, usize)| format!("Step {number} of {} ({})", steps.len(), step.level);
        let captions = steps.iter().zip(1..).map(caption);
        if style.format == Format::Svg {
            let figures = self.figures.into_iter().zip(captions).map(|(figure, caption)| figure.captioned(&caption));
            return Shown::Figure(in_sequence(
                &figures.chain([solved.figure(style).captioned(ending)]).collect::<Vec<_>>(),
            ));
        }
        let text: String =
            self.texts.iter().zip(captions).map(|(text, caption)| format!("\n{caption}\n{text}")).collect();
        Shown::Text(format!("{text}\n{}\n{}", printable(ending), solved.text(style)))
    }
}
