//! Hints, routes and refutations of puzzles of pieces or unknowns, made into answers.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::Commentary;
use crate::api::answers::{Advice, Hint};
use crate::base::limits;
use crate::base::message::Joint;
use crate::base::text::printable;
use crate::formats::listing::Shown;
use crate::formats::position::{how_to_go_on, written_position};
use crate::formats::saved::{SavedBecause, SavedSolution, saved_cell};
use crate::formats::saved_reasoning::reasoning_keys;
use crate::formats::saved_values::Unlisted;
use crate::language::ConstraintPuzzle;
use crate::model::Entries;
use crate::model::logic::{Place, Quote, Step};
use crate::render::{Explanation, Figure, Picture, in_sequence, proof_text};
use crate::tasks::explain::{Erasure, Objection, Rating, Refutation, Route, faults, wording};
use crate::tasks::solve::{exhausted, proof_budget};
use crate::tasks::{Guidance, advise};
use crate::{
    Because, Candidates, Cell, Count, Error, Format, Message, SearchOptions, Setting, Solution, Stage, Stats, Style,
    message,
};

pub(super) fn hint(puzzle: &Arc<ConstraintPuzzle>, position: &Entries, options: &SearchOptions) -> Result<Hint, Error> {
    let no_step = |advice: Advice, position: Solution, words: Message| {
        let hint = Hint::new(advice).with_data(saved(puzzle, &puzzle.blank())).explained(&puzzle.grid, Vec::new());
        // A program that follows the hints of a packing stops when no position comes back.
        let is_the_end = matches!(hint.advice(), Advice::Finished) && puzzle.has_only_pieces();
        let hint = if is_the_end { hint } else { hint.leading_to(written_position(puzzle, &position)) };
        illustrated(hint, puzzle, Explanation::new(position, vec![words]), false)
    };
    Ok(match advise(puzzle, position, options)? {
        Guidance::Next { before, steps, remaining } => {
            next(puzzle, before, &position.candidates, &steps, remaining.map(|count| count.map(Count)))
        }
        Guidance::Finished(position) => no_step(Advice::Finished, position, message!("already-solved")),
        Guidance::Open(position, why) => no_step(Advice::Open, position, why).with_key("forced", false),
        Guidance::Erase(erasure, objection) => erase(puzzle, erasure, &objection),
        Guidance::Pencil(before, cells) => pencil_again(puzzle, before, position, cells),
        Guidance::Unsolvable => hopeless(puzzle, options),
    })
}

fn next(
    puzzle: &Arc<ConstraintPuzzle>,
    mut position: Solution,
    pencilled: &[(Cell, Vec<String>)],
    steps: &[Step],
    remaining: [Option<Count>; 2],
) -> Hint {
    let (mut news, reasoning) =
        (puzzle.blank(), steps.iter().map(|step| wording::reasoning(puzzle, step)).collect_vec());
    let start =
        Explanation::new(position.clone(), Vec::new()).marking(reasoning.first().map_or(&[], |first| &first.cells));
    for step in steps {
        step.add_to(&mut position);
        step.add_to(&mut news);
    }
    let mut lines = steps.iter().flat_map(|step| wording::step(puzzle, step)).collect_vec();
    lines.extend(match &remaining {
        [Some(before), _] if before.to_u64() == Some(1) => None,
        [Some(before), Some(after)] => Some(message!("remaining-both", before, after)),
        [_, Some(after)] => Some(message!("remaining-after", after)),
        _ => None,
    });
    let because = steps.iter().flat_map(|step| &step.quotes).map(Quote::because).collect();
    let mut hint = Hint::new(Advice::Next(news.clone()))
        .with_data(saved(puzzle, &news))
        .explained(&puzzle.grid, because)
        .leading_to(written_position(puzzle, &position))
        .reasoned(&puzzle.grid, reasoning)
        .leaving(remaining);
    let scene = Arc::new((puzzle.clone(), start));
    let same_scene = scene.clone();
    hint = hint
        .pointing(move |style| scene.1.text(&scene.0, style), move |style| same_scene.1.figure(&same_scene.0, style));
    if let Some(level) = steps.iter().filter(|step| step.is_forced()).map(|step| step.level).max() {
        hint = hint.graded(level);
    }
    // The cells of every step before the last would hide those of the last.
    let explanation =
        steps.last().into_iter().fold(Explanation::new(position, lines), |all, last| at_step(all, puzzle, last));
    illustrated(hint, puzzle, explanation.pencilling(still_pencilled(pencilled, steps)).about(news), true)
}

/// A person's own candidates, without those that some steps cross out.
fn still_pencilled(pencilled: &[(Cell, Vec<String>)], steps: &[Step]) -> Vec<(Cell, Vec<String>)> {
    let crossed = steps.iter().flat_map(|step| &step.reasoning).flat_map(|reasoning| &reasoning.crossed_out);
    let is_left =
        |cell: Cell, value: &String| !crossed.clone().any(|some| some.cell == cell && some.values.contains(value));
    let left = |(cell, values): &(Cell, Vec<String>)| {
        (*cell, values.iter().filter(|it| is_left(*cell, it)).cloned().collect())
    };
    pencilled.iter().map(left).collect()
}

/// Marks the cells that a step reads.
fn at_step(explanation: Explanation, puzzle: &ConstraintPuzzle, step: &Step) -> Explanation {
    match &step.reasoning {
        Some(reasoning) => {
            // Every cell is drawn as wide as the widest, so a long list is left to the words.
            const MOST_PENCILLED: usize = 5;
            let is_drawn = |some: &&Candidates| {
                some.values.len() <= MOST_PENCILLED && some.values.iter().all(|it| puzzle.is_candidate(some.cell, it))
            };
            let candidates = reasoning.candidates.iter().filter(is_drawn).map(|some| (some.cell, some.values.clone()));
            explanation.marking(&reasoning.cells).pencilling(candidates.collect())
        }
        None => explanation.quoting(puzzle, &step.quotes),
    }
}

fn erase(puzzle: &Arc<ConstraintPuzzle>, erasure: Erasure, objection: &Objection) -> Hint {
    let quotes = &objection.quotes;
    let (erased, lines) = (saved(puzzle, &erasure.erased), faults::erasure(puzzle, &erasure, objection));
    let hint = Hint::new(Advice::TakeBack(erasure.erased.clone()))
        .dead_end(puzzle.grid.naming(&faults::dead_end(puzzle, &erasure)))
        .explained(&puzzle.grid, objection.because())
        .leading_to(written_position(puzzle, &erasure.kept))
        .with_key("erase", erased.values)
        .with_key("take_back", erased.placements)
        .with_key("erase_gaps", erased.gaps);
    let mut position = Entries::from(erasure.kept);
    position.add_earlier(&erasure.erased.clone().into());
    illustrated(
        hint,
        puzzle,
        Explanation::new(position.known, lines).quoting(puzzle, quotes).about(erasure.erased),
        true,
    )
}

fn pencil_again(puzzle: &Arc<ConstraintPuzzle>, before: Solution, position: &Entries, wrong: Vec<Cell>) -> Hint {
    let cells = Message::list(&wrong, Joint::And);
    let reason = message!("candidates-lack", cells);
    let lines = vec![message!("erase-candidates", cells), message!("step-why", reason)];
    let hint = Hint::new(Advice::TakeBack(puzzle.blank()))
        .dead_end(reason.clone())
        .explained(&puzzle.grid, vec![Because::new(reason, None, wrong.clone())])
        .leading_to(written_position(puzzle, &before));
    let explanation = Explanation::new(before, lines).pencilling(position.candidates.clone());
    illustrated(hint, puzzle, explanation.blaming(wrong.into_iter().map(Place::Cell).collect()), true)
}

fn hopeless(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Hint {
    let of_the_cover = || {
        let packing = puzzle.packing.as_ref().expect("only a packing is asked");
        let compiled = packing.compile().ok();
        let proof = || Some(proof_text(&compiled.as_ref()?.proof(options, proof_budget(&Stats::default()))?));
        let quick = compiled.as_ref().and_then(|compiled| compiled.quick_reasons().next());
        quick.or_else(proof).unwrap_or_else(|| exhausted(packing, options))
    };
    let refutation = Refutation::find(puzzle, options).unwrap_or_else(|| Refutation::plain(of_the_cover()));
    let refutation = refutation.named(&puzzle.grid);
    let hint = Hint::hopeless(refutation.reason());
    if refutation.quotes.is_empty() {
        return hint;
    }
    let hint = hint
        .explained(&puzzle.grid, refutation.quotes.iter().map(Quote::because).collect())
        .suspecting(refutation.suspects())
        .with_key("suspects", suspects(puzzle, &refutation));
    // In a terminal the reason is a remark, but a picture must carry its own.
    let board = Arc::new((puzzle.clone(), refutation));
    let same_board = board.clone();
    hint.illustrated(
        move |style| Explanation::of_clash(&board.0, &board.1).text(&board.0, style),
        move |style| clash_figure(&same_board.0, &same_board.1, style),
    )
}

fn clash_figure(puzzle: &ConstraintPuzzle, refutation: &Refutation, style: &Style) -> Figure {
    let mut lines = refutation.lines.clone();
    lines[0] = message!("no-solution", reason = lines[0]);
    Explanation::of_clash(puzzle, refutation).saying(lines).figure(puzzle, style)
}

/// The cells of each clue that is blamed.
fn suspects(puzzle: &ConstraintPuzzle, refutation: &Refutation) -> Value {
    let saved =
        |cells: Vec<Cell>| Value::from_iter(cells.into_iter().map(|cell| json!(saved_cell(&puzzle.grid, cell))));
    refutation.suspects().into_iter().map(saved).collect()
}

fn illustrated(hint: Hint, puzzle: &Arc<ConstraintPuzzle>, explanation: Explanation, goes_on: bool) -> Hint {
    let next_position = hint.next_position().filter(|_| goes_on).map(str::to_owned);
    let hint = match explanation.words().filter(|_| hint.reasoning().is_empty()) {
        Some(words) => hint.saying(puzzle.grid.naming(&words)),
        None => hint,
    };
    let scene = Arc::new((puzzle.clone(), explanation));
    let same_scene = scene.clone();
    hint.illustrated(
        move |style| {
            let go_on = next_position.as_ref().map(|position| how_to_go_on(position, style));
            scene.1.text(&scene.0, style) + &go_on.unwrap_or_default()
        },
        move |style| same_scene.1.figure(&same_scene.0, style),
    )
}

/// The board with the instances of a refutation marked, and those instances as data.
pub(in crate::api) fn marked(puzzle: &ConstraintPuzzle, refutation: &Refutation, style: &Style) -> Commentary {
    let shown = match style.format {
        Format::Svg => Shown::Figure(clash_figure(puzzle, refutation, style)),
        _ => Shown::Text(Explanation::of_clash(puzzle, refutation).marked_board(puzzle, style)),
    };
    let keys = [("because", because(puzzle, &refutation.quotes, style)), ("suspects", suspects(puzzle, refutation))];
    let keys = keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    Commentary { shown: Some(shown), keys, is_stopped: false }
}

/// The steps from a position to a solution.
pub(super) fn route(
    puzzle: &Arc<ConstraintPuzzle>,
    position: &Entries,
    solution: &Solution,
    style: &Style,
    options: &SearchOptions,
) -> Result<Commentary, Error> {
    let mut route = Route::new(puzzle, position, solution, options)?;
    let (mut position, mut steps, mut drawings) = (route.start.clone(), Vec::new(), Drawings::default());
    let is_stopped = loop {
        let drawn = (steps.len() + 1) * puzzle.logic.variable_count().max(puzzle.grid.volume());
        limits::STEP_PLACES
            .check(drawn)
            .map_err(|error| error.with_hint(message!("too-many-steps", steps = Setting::Steps)))?;
        let step = match options.poll().and_then(|()| route.next_step()) {
            Ok(Some(step)) => step,
            ending => break ending.is_err(),
        };
        // On a large board drawing takes longer than finding, so each step is drawn while a stop can still be heard.
        step.add_to(&mut position);
        drawings.add(puzzle, &position, &step, style);
        steps.push(step);
    };
    let ending = match route.level() {
        Some(level) => {
            let words = message!("route-level", level, steps = tally(&steps));
            let is_scarce =
                route.rating().is_some_and(Rating::is_raised) && steps.iter().all(|step| step.level < level);
            if is_scarce { message!("route-few-open", level = words) } else { words }
        }
        None if is_stopped => message!("route-stopped"),
        None => route.why_open().map_or(message!("route-finished"), |why| message!("route-open", why)),
    };
    Ok(match style.format {
        Format::Json | Format::Toml => {
            Commentary { shown: None, keys: route_keys(puzzle, &steps, &route, style), is_stopped }
        }
        _ => {
            let shown = drawings.shown(&Picture::of_solution(puzzle, solution), &steps, &style.say(&ending), style);
            Commentary { shown: Some(shown), keys: Map::new(), is_stopped }
        }
    })
}

fn saved(puzzle: &ConstraintPuzzle, entries: &Solution) -> SavedSolution {
    SavedSolution::new(puzzle, entries, Unlisted::Open)
}

fn news(puzzle: &ConstraintPuzzle, step: &Step) -> Solution {
    let mut news = puzzle.blank();
    step.add_to(&mut news);
    news
}

fn because(puzzle: &ConstraintPuzzle, quotes: &[Quote], style: &Style) -> Value {
    quotes.iter().map(|quote| json!(SavedBecause::new(&puzzle.grid, &quote.because(), style))).collect()
}

fn tally(steps: &[Step]) -> Message {
    let counts = steps.iter().map(|step| step.level).counts().into_iter().sorted();
    let by_level = counts.map(|(level, count)| message!("route-steps-of-level", count, level)).collect_vec();
    match by_level.len() {
        0 | 1 => message!("route-steps", count = steps.len()),
        _ => message!("route-steps-by-level", count = steps.len(), levels = Message::list(by_level, Joint::Clauses)),
    }
}

fn route_keys(puzzle: &ConstraintPuzzle, steps: &[Step], route: &Route, style: &Style) -> Map<String, Value> {
    let entry = |step: &Step| {
        let mut entry = json!(saved(puzzle, &news(puzzle, step)));
        entry["because"] = because(puzzle, &step.quotes, style);
        for (key, value) in reasoning_keys(&puzzle.grid, &wording::reasoning(puzzle, step), Stage::Step, style) {
            entry[key] = value;
        }
        if step.is_forced() {
            entry["level"] = step.level.to_string().into();
        }
        entry
    };
    let steps = ("steps".to_owned(), steps.iter().map(entry).collect());
    let level = route.level().map(|level| ("level".to_owned(), level.to_string().into()));
    let rating = route.rating().map(|rating| ("rating".to_owned(), rating.number().into()));
    [steps].into_iter().chain(level).chain(rating).collect()
}

/// One for each step, of the sort that the format needs.
#[derive(Default)]
struct Drawings {
    texts: Vec<String>,
    figures: Vec<Figure>,
}

impl Drawings {
    /// `after` has the step in it.
    fn add(&mut self, puzzle: &ConstraintPuzzle, after: &Solution, step: &Step, style: &Style) {
        let explanation = || {
            at_step(Explanation::new(after.clone(), wording::step(puzzle, step)), puzzle, step)
                .about(news(puzzle, step))
        };
        match style.format {
            Format::Json | Format::Toml => {}
            Format::Svg => self.figures.push(explanation().figure(puzzle, style)),
            _ => self.texts.push(explanation().text(puzzle, style)),
        }
    }

    fn shown(self, solved: &Picture<'_>, steps: &[Step], ending: &str, style: &Style) -> Shown {
        let caption = |(step, number): (&Step, usize)| match step.is_forced() {
            true => style.say(&message!("route-step-graded", number, total = steps.len(), level = step.level)),
            false => style.say(&message!("route-step", number, total = steps.len())),
        };
        let captions = steps.iter().zip(1..).map(caption);
        if style.format == Format::Svg {
            let figures = self.figures.into_iter().zip(captions).map(|(figure, caption)| figure.captioned(&caption));
            return Shown::Figure(in_sequence(&figures.chain([solved.figure(style).captioned(ending)]).collect_vec()));
        }
        let text: String =
            self.texts.iter().zip(captions).map(|(text, caption)| format!("\n{caption}\n{text}")).collect();
        Shown::Text(format!("{text}\n{}\n{}", printable(ending), solved.text(style)))
    }
}
