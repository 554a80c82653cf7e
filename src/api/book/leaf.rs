//! One puzzle of a book: solved, graded, drawn and worded.

use std::sync::Arc;

use itertools::Itertools;

use crate::api::records::Record;
use crate::base::message::Joint;
use crate::language::ConstraintPuzzle;
use crate::render::{Figure, Leaf};
use crate::tasks::explain::{Explainer, Route};
use crate::{Challenge, Error, Level, Message, Note, Puzzle, SearchOptions, Solution, Style, message};

/// `name` says which puzzle it is, as the book's maker knows it.
#[expect(clippy::large_enum_variant, reason = "nearly all are the large one")]
pub(super) enum Outcome {
    Unsolvable(Message),
    Drawn { leaf: Leaf, name: Message, should_be_unique: bool, notes: Vec<Note> },
}

pub(super) fn of_record(record: &Record, style: &Style, options: &SearchOptions) -> Result<Outcome, Error> {
    options.poll()?;
    let (puzzle, stated_level) = record.puzzle_and_level()?;
    let name = record.place().unwrap_or_else(|| name_of(&puzzle));
    let unsolved = puzzle.family().unsolved(style)?;

    let mut solutions = puzzle.solutions(options)?;
    let Some(solution) = solutions.next().transpose()? else { return Ok(Outcome::Unsolvable(name)) };
    // Nobody expects a puzzle of moves to have only one shortest solution.
    let has_other_answers = puzzle.family().moves().is_none() && solutions.next().transpose()?.is_some();
    let logic = puzzle.family().logic();
    let level = match logic {
        Some(logic) if stated_level.is_none() && !has_other_answers => level_of(logic, &solution, options)?,
        _ => stated_level,
    };
    let answer = puzzle.family().answer_key(&solution, style);
    let leaf =
        Leaf { has_other_answers, ..worded(&puzzle, unsolved, Some(answer), grade(&puzzle, level, &solution), style)? };
    // A toy is meant to have many solutions, until some of its pieces are given.
    let has_givens = |logic: &ConstraintPuzzle| logic.packing.as_ref().is_some_and(|packing| packing.has_givens());
    let should_be_unique = logic.is_some_and(|logic| is_solved_by_rules(logic) || has_givens(logic));
    Ok(Outcome::Drawn { leaf, name, should_be_unique, notes: puzzle.notes().to_vec() })
}

pub(super) fn of_card(puzzle: &Puzzle, card: &Challenge, style: &Style) -> Result<Leaf, Error> {
    let drawn = card.answer.as_ref().map(|answer| answer(style));
    let answer = Some(drawn.unwrap_or_else(|| puzzle.family().answer_key(card.solution(), style)));
    worded(puzzle, (card.figure)(style), answer, grade(puzzle, card.level(), card.solution()), style)
}

/// Its level and, where pieces move, the fewest moves, which a player tries to match.
fn grade(puzzle: &Puzzle, level: Option<Level>, solution: &Solution) -> Vec<Message> {
    let moves = puzzle.family().moves().and(solution.objective).map(|moves| message!("solved-in-moves", moves));
    level.iter().map(crate::ToMessage::to_message).chain(moves).collect()
}

/// Its file and any dates.
fn name_of(puzzle: &Puzzle) -> Message {
    let file = puzzle.checked(&"`book`").map_or(puzzle.heading(), |checked| checked.file.source().name());
    match puzzle.date_words() {
        [] => file.into(),
        dates => message!("title-with-dates", title = file, dates = Message::list(dates, Joint::Comma)),
    }
}

fn is_solved_by_rules(puzzle: &ConstraintPuzzle) -> bool {
    puzzle.has_rules() || puzzle.marks().is_some()
}

/// The level that its steps would end with. The solution must be its only one.
fn level_of(
    puzzle: &Arc<ConstraintPuzzle>,
    solution: &Solution,
    options: &SearchOptions,
) -> Result<Option<Level>, Error> {
    let start = puzzle.as_set()?;
    if is_solved_by_rules(puzzle) {
        // A puzzle that is too large to explain can still be printed.
        return match Explainer::new(puzzle, solution, options) {
            Ok(explainer) => Ok(Some(explainer.level(&start)?)),
            Err(error) if error.is_stopped() => Err(error),
            Err(_) => Ok(None),
        };
    }
    let mut route = Route::new(puzzle, &start.into(), solution, options)?;
    while route.next_step()?.is_some() {}
    Ok(route.level())
}

fn worded(
    puzzle: &Puzzle,
    unsolved: Figure,
    answer: Option<Figure>,
    grade: Vec<Message>,
    style: &Style,
) -> Result<Leaf, Error> {
    let checked = puzzle.checked(&"`book`")?;
    let say_all = |messages: &[Message]| messages.iter().map(|message| style.say(message)).collect_vec();
    let clues = say_all(&checked.clue_sentences());
    // The numbers of moves, and the words of a table, would not be legible at the size of other answers.
    let has_small_print = puzzle.family().logic().is_none() || !clues.is_empty();
    Ok(Leaf {
        genre: style.say(&checked.file.heading()),
        rules: say_all(&checked.printed_rules()),
        settings: say_all(&checked.printed_settings()).join(" · "),
        name: say_all(puzzle.date_words()).join(" · "),
        level: say_all(&grade).join(" · "),
        puzzle: if clues.is_empty() { unsolved } else { unsolved.under_list(&clues) },
        answer: answer.map(|answer| if has_small_print { answer.scaled(1.5) } else { answer }),
        has_other_answers: false,
        reads_colours: puzzle.family().logic().is_some_and(|logic| logic.has_rules()),
    })
}
