//! Lints for drawings. These are valid, but are unlikely to mean what they are read as, so each gets a warning.

use std::collections::HashSet;

use crate::base::text::Span;
use crate::geometry::{Cell, Grid, Lattice};
use crate::{Message, message};

const ONE_COLUMN: Cell = Cell::new(0, 1);
const PARTS_OF_SQUARES: &str = "◢◣◤◥◸◹◺◿◧◨◩◪▀▄▌▐▖▗▘▝";
const POINTING_UP: [&str; 5] = ["▲", "△", "▴", "▵", "^"];
const POINTING_DOWN: [&str; 5] = ["▼", "▽", "▾", "▿", "∇"];

/// What is doubtful about a drawing, and how to mend it.
pub(super) struct Lint {
    pub span: Span,
    pub message: Message,
}

/// `reads_labels` says whether a constraint compares the labels of pieces with the grid's.
pub(super) fn in_grid(grid: &Grid, reads_labels: bool) -> Option<Lint> {
    let subject = &message!("the-grid");
    let message = one_column_off(subject, grid, true).or_else(|| part_of_a_cell(subject, grid, reads_labels))?;
    Some(Lint { span: grid.span().clone(), message })
}

pub(super) fn in_piece(name: &str, shape: &Grid, reads_labels: bool) -> Option<Lint> {
    let subject = &message!("the-piece", name);
    let second_mark = || {
        let mark = shape.labels().next().filter(|_| !reads_labels)?;
        Some(message!("two-marks", subject, mark))
    };
    // A piece may have a narrow waist on purpose, so only one that falls apart is suspect.
    let message = one_column_off(subject, shape, false)
        .or_else(|| part_of_a_cell(subject, shape, reads_labels))
        .or_else(second_mark)?;
    Some(Lint { span: shape.span().clone(), message })
}

/// On a lattice whose cells alternate, one column turns every cell over. With `minds_slits`, it is enough that the
/// cells would share more sides.
fn one_column_off(subject: &Message, drawing: &Grid, minds_slits: bool) -> Option<Message> {
    let lattice = drawing.lattice();
    if lattice.allows_shift(ONE_COLUMN) {
        return None;
    }
    let as_drawn: HashSet<Cell> = drawing.cells().collect();
    let shifted: HashSet<Cell> = drawing.cells().map(|cell| cell + ONE_COLUMN).collect();
    let parts = count_parts(lattice, &as_drawn);
    let fault = if let Some((cell, mark)) = upside_down_mark(drawing) {
        message!("upside-down-mark", mark, cell = cell.as_typed())
    } else if count_parts(lattice, &shifted) < parts {
        message!("falls-apart", parts)
    } else if minds_slits && count_shared_sides(lattice, &shifted) > count_shared_sides(lattice, &as_drawn) {
        message!("rows-barely-meet")
    } else {
        return None;
    };
    Some(message!("one-column-off", subject, fault))
}

fn upside_down_mark(drawing: &Grid) -> Option<(Cell, &str)> {
    let mut marks = drawing.cells().filter_map(|cell| Some((cell, drawing.label(cell)?)));
    // A cell points up if the lattice can be shifted onto it from the top left.
    let wrong_marks = |cell: Cell| if drawing.lattice().allows_shift(cell) { POINTING_DOWN } else { POINTING_UP };
    marks.find(|&(cell, mark)| wrong_marks(cell).contains(&mark))
}

fn count_parts(lattice: Lattice, cells: &HashSet<Cell>) -> usize {
    let (mut unseen, mut parts) = (cells.clone(), 0);
    for &first in cells {
        let mut reached = Vec::from_iter(unseen.take(&first));
        parts += reached.len();
        while let Some(cell) = reached.pop() {
            reached.extend(lattice.neighbours(cell).filter(|neighbour| unseen.remove(neighbour)));
        }
    }
    parts
}

fn count_shared_sides(lattice: Lattice, cells: &HashSet<Cell>) -> usize {
    cells.iter().flat_map(|&cell| lattice.neighbours(cell)).filter(|neighbour| cells.contains(neighbour)).count() / 2
}

fn part_of_a_cell(subject: &Message, drawing: &Grid, reads_labels: bool) -> Option<Message> {
    let is_part = |mark: &&str| mark.chars().all(|c| PARTS_OF_SQUARES.contains(c)) && !mark.is_empty();
    let mark = drawing.labels().find(is_part).filter(|_| !reads_labels)?;
    Some(message!("part-of-cell", subject, mark))
}
