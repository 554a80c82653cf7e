//! Steps in sentences.

use itertools::Itertools;

use crate::base::message::Joint;
use crate::base::sorting::OrderedByKey;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Place, Places, Quote, Step, Unknown, Variable};
use crate::{Cell, Grid, Message, Placement, Reasoning, ToMessage, message};

/// More than this many places or instances in one list are only counted. The picture has them all.
pub(super) const MOST_LISTED: usize = 12;

/// A step as it is printed.
pub(crate) fn step(puzzle: &ConstraintPuzzle, step: &Step) -> Vec<Message> {
    let technique = step.reasoning.as_ref().map(|reasoning| message!("technique-is", name = reasoning.technique.name));
    technique.into_iter().chain(reasoning(puzzle, step).lines()).collect()
}

/// A step by rules has its own. One of pieces says what to place, and then why if that is known.
pub(crate) fn reasoning(puzzle: &ConstraintPuzzle, step: &Step) -> Reasoning {
    let reasoning = step.reasoning.clone().unwrap_or_else(|| {
        let why = step.quotes.first().map(|quote| message!("step-why", reason = quote.words));
        let sentences = place(puzzle, &step.placements).into_iter().chain(why).collect();
        let quoted = step.quotes.iter().flat_map(|quote| quote.cells.iter().copied());
        let cells = quoted.chain(step.placements.iter().map(Placement::first_cell)).take(1).collect_vec();
        let place = cells.first().map_or(message!("the-clues"), |cell| message!("around-cell", cell));
        Reasoning::new(step.method.technique(), place, cells, sentences)
    });
    reasoning.reworded(&|words| puzzle.grid.naming(words))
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
            same.filter(|quote| !quote.cells.is_empty()).ordered_by_key(|quote| reading_order(quote)).collect_vec();
        let name = first.words.clone();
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
