//! Steps, erasures and clashes in sentences.

use itertools::Itertools;

use super::{Clash, Erasure};
use crate::base::message::Joint;
use crate::geometry::points::{cells_at, is_vertex};
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Method, Place, Places, Quote, Sort, Step, Unknown, Variable};
use crate::{Cell, Grid, Message, Placement, Solution, ToMessage, message};

/// More than this many places or instances in one list are only counted. The picture has them all.
const MOST_LISTED: usize = 12;

/// What to do, in a line for each value, and then why.
pub(crate) fn step(puzzle: &ConstraintPuzzle, step: &Step) -> Vec<Message> {
    let mut lines = Vec::from_iter(place(puzzle, &step.placements));
    if !step.gaps.is_empty() {
        lines.push(message!("step-cross-out", cells = Message::some_of(&step.gaps, MOST_LISTED, Joint::And)));
    }
    let by_value =
        step.values.iter().into_group_map_by(|&&(variable, value)| (puzzle.logic.unknown_of(variable).first, value));
    let is_copying =
        step.method == Method::Givens && by_value.len() > 2 && step.quotes.iter().all(|quote| quote.clue.is_some());
    if is_copying {
        lines.push(message!("step-copy", count = step.values.len()));
    } else {
        let in_order = by_value.into_iter().sorted_by_key(|(_, values)| values[0]);
        lines.extend(in_order.map(|((first, value), values)| {
            instruction(puzzle, puzzle.logic.unknown_of(first), value, values.iter().map(|&&(variable, _)| variable))
        }));
    }
    lines.extend(method(puzzle, step).map(|reason| message!("step-why", reason)));
    if step.method != Method::Fitting {
        let leading = usize::from(step.method == Method::OnlyWay).min(step.quotes.len());
        lines
            .extend([&step.quotes[..leading], &step.quotes[leading..]].map(|some| listed(&puzzle.grid, some)).concat());
    }
    lines
}

fn place(puzzle: &ConstraintPuzzle, placements: &[Placement]) -> Option<Message> {
    let [placement] = placements else {
        let pieces = Message::some_of(placements.iter().map(|one| piece(puzzle, one)), MOST_LISTED, Joint::And);
        return (!placements.is_empty()).then(|| message!("step-place-several", pieces));
    };
    let (name, cells) = (puzzle.shown_name(placement.piece()), placement.cells().join(" "));
    Some(match placement.edges() {
        Some(edges) => message!("step-place-tile", name, cells, edges = edges.join(", ")),
        None if placement.cells().len() == 1 && name.parse::<u32>().is_ok() => {
            message!("step-write", label = name, places = message!("places-at", cells))
        }
        None => message!("step-place", name, cells),
    })
}

fn piece(puzzle: &ConstraintPuzzle, placement: &Placement) -> Message {
    message!("entry-piece", name = puzzle.shown_name(placement.piece()), cell = placement.first_cell())
}

fn instruction(
    puzzle: &ConstraintPuzzle,
    unknown: &Unknown,
    value: i64,
    variables: impl Iterator<Item = Variable>,
) -> Message {
    let (name, label, places) = (&unknown.name, unknown.label(value).to_string(), places(puzzle, unknown, variables));
    let is_only_one = puzzle.logic.unknowns.iter().filter(|unknown| !unknown.is_helper).count() == 1;
    match (&unknown.sort, &unknown.places) {
        (Sort::Truth, Places::Single) => message!("step-truth", name, value = value != 0),
        (_, Places::Single) => message!("step-value", name, label),
        (Sort::Truth, _) if value == 0 => message!("step-rule-out", name, places),
        (Sort::Truth, _) => message!("step-mark", name, places),
        (_, Places::Cells(_)) if is_only_one => message!("step-write", label, places),
        _ => message!("step-value-at", name, label, places),
    }
}

fn method(puzzle: &ConstraintPuzzle, step: &Step) -> Option<Message> {
    Some(match (step.method, &step.quotes[..]) {
        (Method::Choice, _) => return None,
        (_, []) if puzzle.packing.is_some() => message!("why-pieces"),
        (_, []) => message!("why-no-other-value"),
        (Method::Fitting, [quote, ..]) => quote.words.clone(),
        (Method::Givens, _) => message!("why-given"),
        (Method::Search, _) => message!("why-search"),
        (Method::Supposition, [_]) => message!("why-supposing-one"),
        (_, [_]) => message!("why-one-rule"),
        (Method::Direct | Method::Together, _) => message!("why-together"),
        (Method::OnlyValue, _) => message!("why-only-value"),
        (Method::OnlyWay, _) => message!("why-only-way"),
        (Method::Chain, _) => message!("why-chain"),
        (Method::Supposition, _) => message!("why-supposing"),
    })
}

/// Some places of one unknown, with their preposition.
fn places(puzzle: &ConstraintPuzzle, unknown: &Unknown, variables: impl Iterator<Item = Variable>) -> Message {
    let phrase = |variable| match (puzzle.logic.place_of(variable), &unknown.places) {
        (Place::Nowhere, _) => None,
        (Place::Cell(cell), _) => Some(cell.to_message()),
        (Place::Line(ends), Places::Edges(_)) => Some(edge(&puzzle.grid, ends)),
        (Place::Line([a, b]), _) => Some(format!("{a}–{b}").into()),
        (Place::Arc([from, to]), _) => Some(format!("{from}→{to}").into()),
        (Place::Point(at), _) => Some(point(&puzzle.grid, at)),
    };
    let listed = Message::some_of(variables.filter_map(phrase), MOST_LISTED, Joint::And);
    match unknown.places {
        Places::Cells(_) => message!("places-at", cells = listed),
        Places::Links(_) | Places::Arcs(_) => message!("places-on", links = listed),
        _ => listed,
    }
}

/// A vertex is named as a corner of a cell that is on the grid.
fn point(grid: &Grid, point @ [first, last]: [Cell; 2]) -> Message {
    const CORNERS: [&str; 4] = ["bottom-right", "bottom-left", "top-right", "top-left"];
    if first == last {
        return message!("places-at", cells = first);
    }
    if !is_vertex(point) {
        return edge(grid, point);
    }
    let on_grid = cells_at(point).zip(CORNERS).filter(|&(cell, _)| grid.contains(cell)).last();
    let (cell, corner) = on_grid.unwrap_or((last, CORNERS[3]));
    message!("at-corner", corner, cell)
}

fn edge(grid: &Grid, [a, b]: [Cell; 2]) -> Message {
    match (a.row == b.row, grid.contains(b)) {
        _ if !grid.lattice().has_four_sides() => message!("edge-between", a, b),
        (true, true) => message!("edge-left", cell = b),
        (true, false) => message!("edge-right", cell = a),
        (false, true) => message!("edge-above", cell = b),
        (false, false) => message!("edge-below", cell = a),
    }
}

/// An indented line for each rule.
fn listed(grid: &Grid, quotes: &[Quote]) -> Vec<Message> {
    rules(grid, quotes).into_iter().map(|rule| message!("step-quote", rule)).collect()
}

/// One entry for each rule, with where its instances are.
fn rules(grid: &Grid, quotes: &[Quote]) -> Vec<Message> {
    let rule = |first: &Quote| {
        let same = quotes.iter().filter(|quote| (&quote.words, quote.line) == (&first.words, first.line));
        let placed =
            same.filter(|quote| !quote.cells.is_empty()).sorted_by_key(|quote| reading_order(quote)).collect_vec();
        let name = first.line.map_or(first.words.clone(), |line| message!("quoted-rule", words = first.words, line));
        // Spots that are lists themselves need a stronger mark between them.
        let is_list =
            |quote: &&Quote| quote.clue.is_none() && quote.cells.len() > 1 && block(grid, &quote.cells).is_none();
        let joint = if placed.iter().any(is_list) { Joint::Semicolon } else { Joint::Comma };
        let spots = Message::some_of(placed.iter().map(|quote| spot(grid, quote)).unique(), MOST_LISTED, joint);
        if placed.is_empty() { name } else { message!("rule-at", name, spots) }
    };
    quotes.iter().unique_by(|quote| (&quote.words, quote.line)).map(rule).collect()
}

fn reading_order(quote: &Quote) -> Cell {
    quote.clue.as_ref().and_then(|(place, _)| place.cells().next()).unwrap_or(quote.cells[0])
}

fn spot(grid: &Grid, quote: &Quote) -> Message {
    match &quote.clue {
        Some((Place::Cell(cell), label)) => message!("spot-clue", label, cell),
        Some((Place::Point(at), label)) => message!("spot-clue-between", label, place = point(grid, *at)),
        _ => block(grid, &quote.cells).unwrap_or_else(|| Message::some_of(&quote.cells, MOST_LISTED / 2, Joint::And)),
    }
}

/// The name of three or more cells that are a whole line or block.
fn block(grid: &Grid, cells: &[Cell]) -> Option<Message> {
    let [first, _, .., last] = *cells else { return None };
    let between = |low: i32, at: i32, high: i32| (low..=high).contains(&at);
    let is_inside =
        |cell: &Cell| between(first.row, cell.row, last.row) && between(first.column, cell.column, last.column);
    let (rows, columns) = (first.row.abs_diff(last.row) as usize + 1, first.column.abs_diff(last.column) as usize + 1);
    let is_block = grid.layers() == 1 && cells.iter().all(is_inside) && cells.len() == rows * columns;
    Some(match (rows, columns) {
        _ if cells.len() == grid.volume() => message!("spot-grid"),
        _ if !is_block => return None,
        (1, _) if columns == grid.columns() => message!("spot-row", row = first.row),
        (_, 1) if rows == grid.rows() => message!("spot-column", column = first.column),
        _ => message!("spot-block", first, last),
    })
}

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
