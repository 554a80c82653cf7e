//! The hints of a linking game: the next move, the pairs that its rules hold back, and every legal move.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::api::answers::{Advice, Hint, OpenMove};
use crate::base::text::printable;
use crate::formats::position::{how_to_go_on, on_one_line};
use crate::formats::saved::{SavedMove, SavedSolution};
use crate::kinds::Goal;
use crate::language::Linking;
use crate::render::{links, moves_figure};
use crate::solvers::linking::{Board, Rules, after_removal};
use crate::tasks::undo::{Undo, is_winnable};
use crate::{
    Because, Cell, Error, Game, Message, Move, Position, Reasoning, SearchOptions, Setting, Square, Style, Technique,
    Verdict, message,
};

pub(super) fn hint(
    linking: &Arc<Linking>,
    position: &Position,
    all: bool,
    options: &SearchOptions,
) -> Result<Hint, Error> {
    let mut notes = Vec::new();
    let game = position.game(linking, &mut notes)?;
    let answer = linking.answer(&game, options)?;
    let because = held_back(linking, &game, if all { usize::MAX } else { 1 }, options)?;
    let open = all.then(|| open_moves(linking, &game, answer.as_deref().ok(), options)).transpose()?;

    let step = answer.as_ref().ok().and_then(|moves| moves.first().cloned());
    let after = step
        .as_ref()
        .map(|step| on_one_line(&Linking::rows_of(&after_removal(game.board(), &linking.rules, step.ends()))));
    let shown = step.iter().cloned().collect_vec();
    let mut hint = match &answer {
        Err(reason) => lost(linking, &game, reason, options)?,
        Ok(_) => {
            let advice = if step.is_some() { Advice::Next(shown.clone().into()) } else { Advice::Finished };
            Hint::new(advice).with_data(SavedSolution::of_moves(&linking.grid, &shown))
        }
    };
    hint = after.iter().cloned().fold(hint, Hint::leading_to).with_notes(notes);
    if let Some(step) = &step {
        let (technique, [from, _]) = (Technique::new("move", message!("technique-move")), step.ends());
        let reasoning =
            Reasoning::new(technique, from.as_typed(), vec![from], vec![links::describe(game.board(), step)]);
        hint = hint.reasoned(&linking.grid, vec![reasoning]);
    }
    if !linking.move_rules.is_empty() {
        hint = hint.explained(&linking.grid, because.clone());
    }
    if let Some(open) = &open {
        hint = hint.with_key("moves", as_data(linking, game.board(), open)).with_moves(open.clone());
    } else if answer.is_err() {
        return Ok(hint);
    }

    let (board, drawn, next) = (game.board().clone(), linking.clone(), after.filter(|_| linking.goal == Goal::Clear));
    let badges = linking.badges_on(&board)?;
    let marked = links::list_badges(&badges);
    let figure = move |style: &Style| moves_figure(&board, &badges, &drawn.rules, &shown, style);
    let text = move |style: &Style| {
        let mut text = match &step {
            Some(step) => links::draw_move(&game, step, style),
            None if game.is_cleared() => style.say(&message!("board-cleared-in", moves = 0)) + "\n",
            None => String::new(),
        };
        text += &marked;
        if let Some(open) = open.as_ref().filter(|open| !open.is_empty()) {
            let judged = open.iter().map(|open| (&open.step, open.is_winnable)).collect_vec();
            text += &links::draw_open_moves(game.board(), &judged, style);
        }
        text.extend(because.iter().map(|because| format!("{}\n", printable(&style.say(because.words())))));
        text.extend(next.iter().map(|position| how_to_go_on(position, style)));
        text
    };
    Ok(hint.illustrated(text, figure))
}

/// Pairs that a player would try, since a path joins them, but that a rule of the file forbids: so many for each rule.
/// How many moves to undo comes first, and then why the game is lost.
fn lost(linking: &Linking, game: &Game, reason: &Message, options: &SearchOptions) -> Result<Hint, Error> {
    let gone = linking.board.tiles().count().saturating_sub(game.board().tiles().count());
    if linking.goal != Goal::Clear || gone == 0 {
        return Ok(Hint::hopeless(reason.clone()));
    }
    // A picture does not say in which order its tiles went, so only the start is known to come before it.
    let is_pictured = game.moves_played() == 0;
    let undo = match is_pictured {
        true => (is_winnable(&linking.game(), options)? == Some(true))
            .then_some(Undo { moves: gone.div_ceil(2), is_fewest: gone <= 2 }),
        false => Undo::find(game, options)?,
    };
    let Some(Undo { moves, is_fewest }) = undo else { return Ok(Hint::hopeless(reason.clone())) };
    let advice = match is_fewest {
        true => message!("undo-moves", moves, reason),
        false if is_pictured => message!("undo-unknown-moves", moves, reason, position = Setting::Position),
        false => message!("undo-at-most", moves, reason),
    };
    Ok(Hint::hopeless(advice).undoing(moves))
}

fn held_back(linking: &Linking, game: &Game, most: usize, options: &SearchOptions) -> Result<Vec<Because>, Error> {
    let mut because = Vec::new();
    if linking.move_rules.is_empty() || linking.goal != Goal::Clear {
        return Ok(because);
    }
    let lawless = Rules { checks: Vec::new(), pair_filters: Vec::new(), longest: None, ..linking.rules.clone() };
    let legal: FxHashSet<[Cell; 2]> = game.search_moves(options)?.iter().map(in_order).collect();
    let mut quoted = vec![0; linking.move_rules.len()];
    for step in Game::new(game.board().clone(), lawless).search_moves(options)? {
        let cells @ [from, to] = in_order(&step);
        let mut rules = linking.move_rules.iter().enumerate().filter(|_| !legal.contains(&cells));
        let Some((index, rule)) = rules.find(|(_, rule)| rule.check(game.board(), &step).is_err()) else { continue };
        if quoted[index] < most {
            quoted[index] += 1;
            let words =
                message!("pair-held-back", name = links::name_at(game.board(), cells), from, to, rule = rule.words())
                    .with_cells_as_typed();
            because.push(Because::new(words, Some(rule.line()), cells.into()));
        }
    }
    Ok(because)
}

fn in_order(step: &Move) -> [Cell; 2] {
    let [from, to] = step.ends();
    [from.min(to), from.max(to)]
}

/// `answer` is a way to the goal, if there is one. A stop is no error, and leaves the rest undecided.
fn open_moves(
    linking: &Linking,
    game: &Game,
    answer: Option<&[Move]>,
    options: &SearchOptions,
) -> Result<Vec<OpenMove>, Error> {
    // Where nothing slides and no rule reads the board, any pair of a winning game may go as soon as it links.
    let is_order_free = linking.rules.gravity.is_empty() && linking.rules.is_fully_compiled;
    let mut safe: FxHashSet<[Cell; 2]> = FxHashSet::default();
    let mut judge = |step: &Move| -> Result<bool, Error> {
        let Some(answer) = answer else { return Ok(false) };
        if linking.goal != Goal::Clear {
            return Ok(in_order(step) == in_order(&answer[0]));
        }
        if is_order_free && safe.is_empty() {
            safe.extend(answer.iter().map(in_order));
        }
        if *step == answer[0] || safe.contains(&in_order(step)) {
            return Ok(true);
        }
        let mut after = game.clone();
        after.apply(step.clone());
        let Verdict::Cleared(rest) = after.solve(options)? else { return Ok(false) };
        safe.extend(rest.iter().filter(|_| is_order_free).map(in_order));
        Ok(true)
    };
    let open = |step: Move| match judge(&step) {
        Err(error) if !error.is_stopped() => Err(error),
        verdict => Ok(OpenMove { step, is_winnable: verdict.ok() }),
    };
    game.search_moves(options)?.into_iter().map(open).collect()
}

fn as_data<'a>(linking: &Linking, board: &'a Board, moves: &[OpenMove]) -> impl Serialize + use<'a> {
    #[derive(Serialize)]
    struct Entry<'a> {
        tiles: [&'a str; 2],
        #[serde(flatten)]
        step: SavedMove,
        #[serde(skip_serializing_if = "Option::is_none")]
        winnable: Option<bool>,
    }
    let label = |cell| if let Square::Tile(label) = board.square(cell) { label } else { "" };
    let entry = |open: &OpenMove| Entry {
        tiles: open.step.ends().map(label),
        step: SavedMove::new(&linking.grid, &open.step),
        winnable: open.is_winnable,
    };
    moves.iter().map(entry).collect_vec()
}
