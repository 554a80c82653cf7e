//! Erasures and clashes in sentences.

use itertools::Itertools;

use super::wording::{MOST_LISTED, listed, piece, places, rules, spot};
use super::{Clash, Erasure};
use crate::base::message::Joint;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Places, Quote, Sort, Unknown, Variable};
use crate::{Grid, Message, Solution, message};

/// Some entries of a position, without a verb.
pub(crate) fn entries(puzzle: &ConstraintPuzzle, entries: &Solution) -> Message {
    let value = |(unknown, variable): (&Unknown, Variable)| {
        let (name, value) = (&unknown.name, entries.values.get(variable)?);
        let place = places(puzzle, unknown, [variable].into_iter());
        Some(match (&unknown.sort, &unknown.places) {
            (_, Places::Single) => message!("entry-single", name),
            (Sort::Truth, _) if value == 0 => message!("entry-false", name, place),
            (Sort::Truth, _) => message!("entry-true", name, place),
            _ => message!("entry-value", label = unknown.label(value).to_string(), place),
        })
    };
    let unknowns = puzzle.logic.unknowns.iter();
    let values = unknowns.flat_map(|unknown| unknown.entries().map(move |(_, variable)| (unknown, variable)));
    let gaps = entries.gaps().iter().map(|cell| message!("entry-gap", cell));
    let pieces = entries.placements().iter().map(|placement| piece(puzzle, placement));
    let all = values.filter_map(value).chain(pieces).chain(gaps);
    Message::some_of(all, 4 * MOST_LISTED, Joint::And)
}

/// What to erase, and why.
pub(crate) fn erasure(puzzle: &ConstraintPuzzle, erasure: &Erasure, quotes: &[Quote]) -> Vec<Message> {
    let (entries, are_pieces) = (entries(puzzle, &erasure.erased), erasure.has_only_pieces());
    let mut lines = vec![message!("erase", are_pieces, entries)];
    lines.extend((!erasure.is_fewest).then(|| message!("erase-maybe-fewer")));
    match quotes {
        [] => {}
        [fault] if !puzzle.has_rules() && puzzle.marks().is_none() => {
            lines.push(message!("step-why", reason = fault.words))
        }
        _ => lines.extend([vec![message!("erase-why")], listed(&puzzle.grid, quotes)].concat()),
    }
    lines
}

/// On one line, to follow "no solution: ".
pub(crate) fn dead_end(puzzle: &ConstraintPuzzle, erasure: &Erasure) -> Message {
    let (entries, are_pieces) = (entries(puzzle, &erasure.erased), erasure.has_only_pieces());
    message!("dead-end", are_pieces, count = erasure.len(), entries)
}

/// On one line, to follow "no solution: ".
pub(super) fn clash(grid: &Grid, clash: &Clash) -> Message {
    let rules = rules(grid, &clash.quotes).into_iter().reduce(|first, next| message!("clash-and", first, next));
    let (rules, count, has_pieces) = (rules.unwrap_or("".into()), clash.quotes.len(), clash.has_pieces);
    let fault = match clash.is_false_as_written {
        true => message!("clash-as-written", rules),
        false if has_pieces => message!("clash-with-pieces", count, rules),
        false => message!("clash", count, rules),
    };
    if count == 1 { fault } else { with_suspects(grid, fault, clash) }
}

/// A reason, and then the clues without any one of which there is a solution.
pub(super) fn with_suspects(grid: &Grid, reason: Message, clash: &Clash) -> Message {
    let clues = clash.suspects.iter().filter(|suspect| suspect.clue.is_some() || suspect.line.is_none()).collect_vec();
    let clue = |quote: &&Quote| match quote.line {
        None => message!("spot-entry", spot = spot(grid, quote)),
        Some(_) => spot(grid, quote),
    };
    let rules = rules(grid, &clash.suspects).into_iter().reduce(|first, next| message!("clash-or", first, next));
    let suspects = match (clash.suspects.len(), rules) {
        _ if !clues.is_empty() && clues.iter().all(|quote| !quote.cells.is_empty()) => {
            Message::some_of(clues.iter().map(clue).unique(), MOST_LISTED, Joint::Or)
        }
        (1, Some(rule)) => rule,
        (count, Some(rules)) if count < clash.quotes.len() => message!("clash-any-one-of", rules),
        _ => return reason,
    };
    message!("clash-suspects", reason, suspects)
}
