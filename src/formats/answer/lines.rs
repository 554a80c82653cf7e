//! The links and edges of an answer: drawn between its cells, drawn in them, or implied by their labels.

use itertools::Itertools;

use super::canvas::Canvas;
use super::marks::{is_blank, is_clue, label, marked};
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Assignment, Label, Place, Places, Show, Unknown};
use crate::{Cell, Error, Grid, message};

const HEAVY_ACROSS: &str = "━┿╋";
const HEAVY_DOWN: &str = "┃╂╋";

/// The arms of each glyph for a piece of line, by the points of the compass.
const GLYPHS: [(&str, &str); 11] = [
    ("─━", "ew"),
    ("│┃|", "ns"),
    ("┌┏╭", "es"),
    ("┐┓╮", "sw"),
    ("└┗╰", "ne"),
    ("┘┛╯", "nw"),
    ("┼╋+", "nesw"),
    ("╵", "n"),
    ("╶", "e"),
    ("╷", "s"),
    ("╴", "w"),
];

/// The sides through which a line leaves a cell, if the label is a glyph or, as in data sets, such as `ne`.
pub(super) fn arms(label: &str) -> Option<&str> {
    let glyph = GLYPHS.iter().find(|(glyphs, _)| label.chars().count() == 1 && glyphs.contains(label));
    let is_compass = label.len() > 1 && label.chars().all_unique() && label.chars().all(|arm| "nesw".contains(arm));
    glyph.map(|&(_, arms)| arms).or(is_compass.then_some(label))
}

/// One step from the first cell towards the second, if that lies straight down or to the right.
fn step([a, b]: [Cell; 2]) -> Option<Cell> {
    (a.row == b.row || a.column == b.column)
        .then(|| Cell::new((b.row - a.row).signum(), (b.column - a.column).signum()))
}

/// How many lines a character draws along a step. An arrow or a dot on a line hides it.
fn strokes(mark: char, step: Cell) -> i64 {
    let (single, double) = if step.row == 0 {
        ("-─━┼╂┿╋+→←<>●○", "=═")
    } else {
        ("|│┃┼╂┿╋+↑↓^v●○", "║‖H\"")
    };
    if double.contains(mark) { 2 } else { single.contains(mark).into() }
}

/// Whether true links are drawn as the insides of rooms, and not as lines.
fn makes_rooms(puzzle: &ConstraintPuzzle, unknown: &Unknown) -> bool {
    let is_fenced = |show: &Show| match show {
        Show::Values { places: Places::Edges(_), unknown: Some(index), .. } => {
            puzzle.logic.unknowns[*index].first == unknown.first
        }
        _ => false,
    };
    matches!(unknown.places, Places::Links(_)) && puzzle.logic.shows.iter().any(is_fenced)
}

/// `number` gives `None` for a line that the picture leaves open.
fn fill(
    unknown: &Unknown,
    values: &mut Assignment,
    number: impl Fn([Cell; 2]) -> Result<Option<i64>, Error>,
) -> Result<(), Error> {
    for (place, variable) in unknown.entries() {
        let Place::Line(ends) = place else { continue };
        let value = |number: i64| {
            let wrong = message!("position-wrong-value", name = unknown.name, label = number, cell = ends[0]);
            unknown
                .value_of(&Label::Number(number))
                .ok_or_else(|| Error::new(wrong).with_hint(message!("answer-lines")))
        };
        values.set(variable, number(ends)?.map(value).transpose()?);
    }
    Ok(())
}

pub(super) fn from_canvas(
    puzzle: &ConstraintPuzzle,
    unknown: &Unknown,
    canvas: &Canvas,
    values: &mut Assignment,
) -> Result<(), Error> {
    let (makes_rooms, is_edges) = (makes_rooms(puzzle, unknown), matches!(unknown.places, Places::Edges(_)));
    // Where some lines are heavy, the light ones only rule the grid.
    let has_heavy = canvas.contains(|mark| "━┃".contains(mark));
    let number = |ends: [Cell; 2], step: Cell| {
        let (mark, along_side) = (canvas.beyond(ends[0], step), Cell::new(step.column, step.row));
        let heavy = if along_side.row == 0 { HEAVY_ACROSS } else { HEAVY_DOWN };
        let is_wall = if has_heavy { heavy.contains(mark) } else { strokes(mark, along_side) > 0 };
        if makes_rooms || is_edges { (is_wall == is_edges).into() } else { strokes(mark, step) }
    };
    fill(unknown, values, |ends| Ok(step(ends).map(|step| number(ends, step)))).map_err(|error| canvas.error(error))
}

pub(super) fn from_labels(
    puzzle: &ConstraintPuzzle,
    unknown: &Unknown,
    picture: &Grid,
    values: &mut Assignment,
) -> Result<(), Error> {
    let at = |cell: Cell| label(picture, cell);
    if matches!(unknown.places, Places::Edges(_)) {
        // One mark is the inside of a loop, and several are the names of areas.
        return match marked(puzzle, picture, |_| true) {
            Ok(inside) => fill(unknown, values, |[a, b]| Ok(Some((inside.contains(&a) != inside.contains(&b)).into()))),
            Err(_) => fill(unknown, values, |[a, b]| Ok(Some((at(a) != at(b)).into()))),
        };
    }
    let are_alike = |[a, b]: [Cell; 2]| at(a) == at(b) && at(a) != ".";
    if makes_rooms(puzzle, unknown) {
        if let Some(cell) = puzzle.grid.cells().find(|&cell| at(cell) == "." && is_linked(unknown, cell)) {
            let error = Error::new(message!("answer-no-area", cell)).with_hint(message!("answer-areas"));
            return Err(picture.error_at(cell, error));
        }
        return fill(unknown, values, |ends| Ok(Some(are_alike(ends).into())));
    }
    let is_long =
        |place: Place| matches!(place, Place::Line(ends) if step(ends).is_some_and(|it| ends[0] + it != ends[1]));
    if unknown.entries().any(|(place, _)| is_long(place)) {
        let drawn =
            |from: Cell, step: Cell| at(from + step).chars().exactly_one().map_or(0, |mark| strokes(mark, step));
        let number = |ends: [Cell; 2]| step(ends).filter(|&it| ends[0] + it != ends[1]).map(|it| drawn(ends[0], it));
        return fill(unknown, values, |ends| Ok(number(ends)));
    }
    if picture.labels().any(|label| arms(label).is_some()) {
        return fill(unknown, values, |ends| joined_by_glyphs(puzzle, picture, ends));
    }
    // What is left is a label for each line, in all of its cells. That cannot say how a line runs beside itself.
    let is_on_line = |cell: &Cell| !is_blank(at(*cell)) && at(*cell) != "#";
    let partners = |cell: Cell| puzzle.grid.neighbours(cell).filter(|&other| are_alike([cell, other])).count();
    let has_lines = picture.cells().filter(is_on_line).any(|cell| !is_clue(puzzle, cell, at(cell)));
    let doubtful = picture.cells().filter(is_on_line).find(|&cell| partners(cell) > 2);
    if !has_lines || doubtful.is_some() {
        let message = doubtful
            .map_or(message!("answer-no-lines", name = unknown.name), |cell| message!("answer-line-unclear", cell));
        let error = Error::new(message).with_hint(message!("answer-lines"));
        return Err(picture.error_at(doubtful.unwrap_or(Cell::new(0, 0)), error));
    }
    fill(unknown, values, |ends| Ok(Some((are_alike(ends) && is_on_line(&ends[0])).into())))
}

fn is_linked(unknown: &Unknown, cell: Cell) -> bool {
    let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(row, column)| cell + Cell::new(row, column));
    steps.into_iter().any(|other| unknown.variable_at(Place::Line([cell, other])).is_some())
}

/// A cell that shows its clue has the arms that its neighbours lead to it.
fn joined_by_glyphs(puzzle: &ConstraintPuzzle, picture: &Grid, [a, b]: [Cell; 2]) -> Result<Option<i64>, Error> {
    let has_arm = |cell: Cell, arm: char| match label(picture, cell) {
        own if is_clue(puzzle, cell, own) => None,
        // Beside `|` a dash is a line, but beside `ne` it is a blank.
        "-" if picture.has_label("|") => Some("ew".contains(arm)),
        own => Some(arms(own).unwrap_or(if own.len() == 1 { own } else { "" }).contains(arm)),
    };
    let (out, back) = if a.row == b.row { ('e', 'w') } else { ('s', 'n') };
    match (has_arm(a, out), has_arm(b, back)) {
        (Some(one), Some(other)) if one != other => {
            let (from, to) = if one { (a, b) } else { (b, a) };
            let error = Error::new(message!("answer-line-breaks", from, to)).with_hint(message!("answer-lines"));
            Err(picture.error_at(from, error))
        }
        (one, other) => Ok(one.or(other).map(i64::from)),
    }
}
