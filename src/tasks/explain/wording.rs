//! Steps in sentences.

use itertools::Itertools;

use crate::base::message::Joint;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Method, Place, Places, Quote, Sort, Step, Unknown, Variable};
use crate::{Cell, Grid, Message, Placement, ToMessage, message};

/// More than this many places or instances in one list are only counted. The picture has them all.
pub(super) const MOST_LISTED: usize = 12;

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
    let (name, cells) = (puzzle.shown_name(placement.piece()), puzzle.grid.cell_names(placement.cells()));
    Some(match placement.edges() {
        Some(edges) => message!("step-place-tile", name, cells, edges = edges.join(", ")),
        None if placement.cells().len() == 1 && name.parse::<u32>().is_ok() => {
            message!("step-write", label = name, places = message!("places-at", cells))
        }
        None => message!("step-place", name, cells),
    })
}

pub(super) fn piece(puzzle: &ConstraintPuzzle, placement: &Placement) -> Message {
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
pub(super) fn places(
    puzzle: &ConstraintPuzzle,
    unknown: &Unknown,
    variables: impl Iterator<Item = Variable>,
) -> Message {
    let phrase = |variable| match (puzzle.logic.place_of(variable), &unknown.places) {
        (Place::Nowhere, _) => None,
        (Place::Cell(cell), _) => Some(cell.to_message()),
        (Place::Line(ends), Places::Edges(_)) => Some(puzzle.grid.edge_name(ends)),
        (Place::Line([a, b]), _) => Some(a.link_name(b, false)),
        (Place::Arc([from, to]), _) => Some(from.link_name(to, true)),
        (Place::Point(at), _) => Some(puzzle.grid.point_name(at)),
    };
    let listed = Message::some_of(variables.filter_map(phrase), MOST_LISTED, Joint::And);
    match unknown.places {
        Places::Cells(_) => message!("places-at", cells = listed),
        Places::Links(_) | Places::Arcs(_) => message!("places-on", links = listed),
        _ => listed,
    }
}

/// An indented line for each rule.
pub(super) fn listed(grid: &Grid, quotes: &[Quote]) -> Vec<Message> {
    rules(grid, quotes).into_iter().map(|rule| message!("step-quote", rule)).collect()
}

/// One entry for each rule, with where its instances are.
pub(super) fn rules(grid: &Grid, quotes: &[Quote]) -> Vec<Message> {
    let rule = |first: &Quote| {
        let same = quotes.iter().filter(|quote| (&quote.words, quote.line) == (&first.words, first.line));
        let placed =
            same.filter(|quote| !quote.cells.is_empty()).sorted_by_key(|quote| reading_order(quote)).collect_vec();
        let name = first.line.map_or(first.words.clone(), |line| message!("quoted-rule", words = first.words, line));
        // Spots that are lists themselves need a stronger mark between them.
        let is_list =
            |quote: &&Quote| quote.clue.is_none() && quote.cells.len() > 1 && grid.region_name(&quote.cells).is_none();
        let joint = if placed.iter().any(is_list) { Joint::Semicolon } else { Joint::Comma };
        let spots = Message::some_of(placed.iter().map(|quote| spot(grid, quote)).unique(), MOST_LISTED, joint);
        if placed.is_empty() { name } else { message!("rule-at", name, spots) }
    };
    quotes.iter().unique_by(|quote| (&quote.words, quote.line)).map(rule).collect()
}

fn reading_order(quote: &Quote) -> Cell {
    quote.clue.as_ref().and_then(|(place, _)| place.cells().next()).unwrap_or(quote.cells[0])
}

pub(super) fn spot(grid: &Grid, quote: &Quote) -> Message {
    match &quote.clue {
        Some((Place::Cell(cell), label)) => message!("spot-clue", label, cell),
        Some((Place::Point(at), label)) => message!("spot-clue-between", label, place = grid.point_name(*at)),
        _ => grid
            .region_name(&quote.cells)
            .unwrap_or_else(|| Message::some_of(&quote.cells, MOST_LISTED / 2, Joint::And)),
    }
}
