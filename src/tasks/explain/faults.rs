//! Erasures and clashes in sentences.

use super::blame::{Blame, Certainty, as_drawn};
use super::telling::Form;
use super::wording::{self, MOST_LISTED, piece, places};
use super::{Clash, Erasure, Objection};
use crate::base::message::Joint;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Place, Quote, Sort, Unknown, Variable};
use crate::{Message, Placement, Solution, message};

/// Some entries of a position, without a verb. Each goes by what the board draws for it.
pub(crate) fn entries(puzzle: &ConstraintPuzzle, entries: &Solution) -> Message {
    let (logic, grid) = (&puzzle.logic, &puzzle.grid);
    let value = |(unknown, variable): (&Unknown, Variable)| {
        let (name, value) = (&unknown.name, entries.values.get(variable)?);
        let (label, place) = (unknown.label(value).to_string(), places(puzzle, unknown, [variable].into_iter()));
        Some(match (Form::of(logic, unknown), logic.place_of(variable)) {
            (_, Place::Nowhere) => message!("entry-single", name),
            (Form::Border, Place::Line(ends)) if value == 0 => message!("entry-border", place = grid.edge_name(ends)),
            (Form::Border, Place::Line(ends)) => message!("entry-cross", place = grid.edge_name(ends)),
            (Form::Writing, _) => message!("entry-value", label, place),
            (Form::Named(_), _) if unknown.sort != Sort::Truth => message!("entry-value", label, place),
            _ if value == 0 => message!("entry-cross", place),
            (Form::Shading, _) => message!("entry-shading", place),
            (Form::Symbol(label), _) => message!("entry-value", label, place),
            (Form::Fence | Form::Link | Form::Links, _) => message!("entry-lines", count = value, place),
            _ => message!("entry-dot", place),
        })
    };
    let values =
        logic.unknowns.iter().flat_map(|unknown| unknown.entries().map(move |(_, variable)| (unknown, variable)));
    let gaps = entries.gaps().iter().map(|cell| message!("entry-cross", place = message!("places-at", cells = cell)));
    let piece = |placement: &Placement| match puzzle.marks() {
        Some(_) => message!("spot-clue", label = puzzle.shown_name(placement.piece()), cell = placement.first_cell()),
        None => piece(puzzle, placement),
    };
    let all = values.filter_map(value).chain(entries.placements().iter().map(piece)).chain(gaps);
    Message::some_of(all, 4 * MOST_LISTED, Joint::And)
}

/// Pieces with shapes are taken back, and all else is erased.
fn is_taken_back(puzzle: &ConstraintPuzzle, erasure: &Erasure) -> bool {
    erasure.has_only_pieces() && puzzle.marks().is_none()
}

/// An indented line for each rule, and one for the entries of a position.
fn listed(puzzle: &ConstraintPuzzle, quotes: &[Quote]) -> Vec<Message> {
    let as_seen = |quote: &Quote| {
        let mut quote = quote.clone();
        if let Some((Place::Cell(cell), label)) = &mut quote.clue {
            *label = as_drawn(puzzle, *cell, label);
        }
        quote.words =
            if quote.line.is_some() { message!("rule-quoted", words = quote.words) } else { message!("your-entries") };
        Quote { line: None, ..quote }
    };
    wording::listed(&puzzle.grid, &quotes.iter().map(as_seen).collect::<Vec<_>>())
}

/// What to erase, and why.
pub(crate) fn erasure(puzzle: &ConstraintPuzzle, erasure: &Erasure, objection: &Objection) -> Vec<Message> {
    let (entries, are_pieces) = (entries(puzzle, &erasure.erased), is_taken_back(puzzle, erasure));
    let mut lines = vec![message!("erase", are_pieces, entries), message!("step-why", reason = objection.words)];
    if objection.is_listed {
        lines.extend(listed(puzzle, &objection.quotes));
    }
    lines.extend((!erasure.is_fewest).then(|| message!("erase-maybe-fewer")));
    lines
}

/// On one line, to follow "no solution: ".
pub(crate) fn dead_end(puzzle: &ConstraintPuzzle, erasure: &Erasure) -> Message {
    let (entries, are_pieces) = (entries(puzzle, &erasure.erased), is_taken_back(puzzle, erasure));
    message!("dead-end", are_pieces, count = erasure.len(), entries)
}

/// What is to blame, to follow "no solution: ". `None` if no clue or entry is.
pub(super) fn blamed(Blame { culprits, certainty }: &Blame) -> Option<Message> {
    let (count, are_entries) = (culprits.len(), culprits.first()?.is_entry);
    let named = Message::some_of(culprits.iter().map(|culprit| &culprit.words), MOST_LISTED, Joint::Or);
    let these = message!("these-culprits", count, are_entries);
    Some(match certainty {
        Certainty::Alone => message!("blame-alone", these, named),
        _ if count == 1 => message!("blame-one", these, named),
        Certainty::Suspects => message!("blame-one-of", these, named),
        Certainty::Together => message!("blame-some-of", these, named),
    })
}

/// That without any one of the culprits there is a solution, if that is so.
pub(super) fn way_out(blame: &Blame) -> Option<Message> {
    (blame.certainty == Certainty::Suspects).then(|| message!("blame-way-out", count = blame.culprits.len()))
}

/// The answer, to follow "no solution: ", and then the lines that say why.
pub(super) fn clash(puzzle: &ConstraintPuzzle, clash: &Clash) -> Vec<Message> {
    let count = clash.quotes.len();
    let fault = match clash.is_false_as_written {
        true => message!("clash-as-written"),
        false if clash.has_pieces => message!("clash-with-pieces", count),
        false => message!("clash", count),
    };
    let mut lines = match blamed(&clash.blame) {
        Some(answer) => vec![answer, message!("step-why", reason = fault)],
        None => vec![fault],
    };
    lines.extend(listed(puzzle, &clash.quotes));
    lines.extend(way_out(&clash.blame));
    // Where nothing on the board is to blame, the rules are the clues.
    if clash.blame.culprits.is_empty() && (1..count).contains(&clash.suspects.len()) {
        lines.push(message!("clash-way-out", count = clash.suspects.len()));
        lines.extend(listed(puzzle, &clash.suspects));
    }
    lines
}
