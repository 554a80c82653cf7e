//! Pictures in which each cell is marked or not: shading, stars, bulbs, or the cells that pieces cover.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::language::{ConstraintPuzzle, Packing};
use crate::model::logic::{BorderStyle, Show};
use crate::model::{Entries, Givens};
use crate::{Cell, Error, Grid, message};

const DARK: [&str; 7] = ["#", "■", "█", "●", "◼", "b", "B"];
const LIGHT: [&str; 5] = ["○", "w", "W", "≈", "~"];

pub(super) fn label(picture: &Grid, cell: Cell) -> &str {
    if picture.contains(cell) { picture.label(cell).unwrap_or("#") } else { "." }
}

pub(super) fn is_blank(label: &str) -> bool {
    label == "." || Grid::GAP_LOOKALIKES.contains(&label)
}

/// People draw the clues into their answers, as they typed them or as they are printed.
pub(super) fn is_clue(puzzle: &ConstraintPuzzle, cell: Cell, label: &str) -> bool {
    let is_printed = |show: &Show| match show {
        Show::Labels { labels, .. } => {
            labels.iter().any(|(own, clue)| *own == cell && (clue.to_string() == label || "○●".contains(label)))
        }
        Show::Marks { mark, cells, unknown: None } => **mark == *label && cells.iter().any(|&(own, _)| own == cell),
        _ => false,
    };
    puzzle.logic.pictures.iter().any(|clues| clues.grid.label(cell) == Some(label))
        || puzzle.logic.shows.iter().any(is_printed)
}

/// The cells that have the picture's mark, among those that `matter`.
///
/// Any one label may be the mark. Even a cross is, as in many data sets, unless it stands beside another one.
pub(super) fn marked(
    puzzle: &ConstraintPuzzle,
    picture: &Grid,
    matters: impl Fn(Cell) -> bool,
) -> Result<BTreeSet<Cell>, Error> {
    let is_drawn_so = |label: &str| {
        let is_sought = |term| puzzle.logic.terms.as_constant(term).is_none();
        puzzle.logic.shows.iter().any(|show| match show {
            Show::Marks { mark, cells, .. } => **mark == *label && cells.iter().any(|&(_, term)| is_sought(term)),
            _ => false,
        })
    };
    let written = picture.cells().filter(|&cell| matters(cell)).map(|cell| (cell, label(picture, cell))).collect_vec();
    let is_binary = written.iter().all(|(_, label)| ["0", "1"].contains(label));
    let (mut sure, mut others) = (BTreeSet::new(), Vec::new());
    for (cell, label) in written {
        if DARK.contains(&label) || is_drawn_so(label) || is_binary && label == "1" {
            sure.insert(cell);
        } else if !is_blank(label) && !is_clue(puzzle, cell, label) {
            others.push((cell, label));
        }
    }
    let is_empty = |label: &str| Givens::CROSSES.contains(&label) || LIGHT.contains(&label);
    if !sure.is_empty() || others.iter().any(|(_, label)| !is_empty(label)) {
        others.retain(|(_, label)| !is_empty(label));
    }
    let mark = sure.first().map(|&cell| label(picture, cell)).or(others.first().map(|&(_, label)| label));
    if let Some(&(cell, label)) = others.iter().find(|&&(_, label)| Some(label) != mark) {
        let (label, mark) = (format!("{label:.40}"), format!("{:.40}", mark.unwrap_or("#")));
        let error = Error::new(message!("answer-two-marks", label, cell, mark));
        return Err(picture.error_at(cell, error.with_hint(message!("answer-one-mark"))));
    }
    Ok(sure.into_iter().chain(others.into_iter().map(|(cell, _)| cell)).collect())
}

/// By their names or, if the picture only marks their cells, by their shapes.
pub(super) fn add_pieces(
    puzzle: &ConstraintPuzzle,
    packing: &Packing,
    picture: &Grid,
    entries: &mut Entries,
) -> Result<(), Error> {
    let names_a_piece = |label: &str| {
        let name = label.split([':', '@']).next().unwrap_or(label);
        packing.pieces.iter().any(|piece| [label, name].contains(&piece.name()))
    };
    // A matrix of 0 and 1 says what is covered, even if a piece is called 1.
    let is_binary = packing.pieces.len() > 1 && picture.labels().sorted().eq(["0", "1"]) && !names_a_piece("0");
    let are_told_by_shape = packing.pieces.len() == 1 || !packing.has_only_marks() && puzzle.has_rules();
    if !are_told_by_shape || picture.labels().any(names_a_piece) && !is_binary {
        return entries.add_picture(packing, picture);
    }
    let mut marked = marked(puzzle, picture, |cell| packing.grid.contains(cell))?;
    while let Some(first) = marked.pop_first() {
        let mut cells = vec![first];
        let mut next = 0;
        while let Some(&cell) = cells.get(next).filter(|_| !packing.has_only_marks()) {
            let neighbours = packing.grid.neighbours(cell).filter(|&other| share_a_room(puzzle, cell, other));
            cells.extend(neighbours.filter(|other| marked.remove(other)).collect_vec());
            next += 1;
        }
        cells.sort_unstable();
        let placed = |name: &str| entries.known.placements.iter().filter(|it| it.piece() == name).count();
        let fitting = packing.pieces.iter().filter(|piece| packing.placements_of(piece.name(), &cells, None).is_ok());
        let Some(piece) = fitting.min_by_key(|piece| placed(piece.name()) >= *piece.count.end()) else {
            let error = Error::new(message!("answer-no-piece", cell = first, cells = cells.len()));
            return Err(picture.error_at(first, error.with_hint(message!("answer-name-pieces"))));
        };
        entries.add(packing, piece.name(), &cells, None)?;
    }
    Ok(())
}

/// Pieces that touch are told apart by the walls of rooms, as in LITS.
fn share_a_room(puzzle: &ConstraintPuzzle, a: Cell, b: Cell) -> bool {
    puzzle.logic.shows.iter().all(|show| match show {
        Show::Regions { regions, style: BorderStyle::Rooms } => {
            regions.iter().all(|room| room.contains(&a) == room.contains(&b))
        }
        _ => true,
    })
}
