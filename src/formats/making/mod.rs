//! A packing puzzle as things to make, at true size: outlines for a laser cutter, or solids for a printer.

mod cutting;
mod labels;
mod layout;
mod printing;
mod scale;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub(crate) use cutting::cutting_file;
pub(crate) use printing::printing_file;

use crate::base::limits;
use crate::base::message::Joint;
use crate::geometry::{Cell, Grid, Lattice, Outline, bounds};
use crate::language::Packing;
use crate::model::{Orientation, Piece};
use crate::{Error, Message, Note, message};

/// The tray's wall at its thinnest, in widths of a cell.
const WALL: f64 = 0.4;

/// All that there is to make of a puzzle.
pub(crate) struct Kit<'a> {
    grid: &'a Grid,
    /// The cells that no piece ever covers, which the tray fills in.
    fixed_holes: FxHashSet<Cell>,
    blanks: Vec<Blank>,
    /// In the tray and the pieces together.
    cells: usize,
    /// What its maker should know.
    notes: Vec<Note>,
}

/// One shape of a piece, lying flat, and how many to make.
struct Blank {
    lattice: Lattice,
    shape: Arc<Orientation>,
    copies: usize,
}

impl<'a> Kit<'a> {
    /// As many of each piece as a solution could use.
    pub fn new(packing: &'a Packing, fixed_holes: &[Cell]) -> Result<Self, Error> {
        let (room, mut blanks, mut cells) = (packing.grid.cells().count(), Vec::new(), 0usize);
        for (index, piece) in packing.pieces.iter().enumerate().filter(|(_, piece)| *piece.count.end() > 0) {
            let copies = (room / piece.size()).max(1).clamp(*piece.count.start(), *piece.count.end());
            cells = cells.saturating_add(copies.saturating_mul(piece.sizes().sum()));
            limits::CELLS_TO_MAKE.check(cells.saturating_add(room))?;
            let shapes = piece.lying_flat(index, packing.grid.lattice());
            blanks.extend(shapes.into_iter().map(|(lattice, shape)| Blank { lattice, shape, copies }));
        }
        limits::CELLS_TO_MAKE.check(room)?;
        let several = packing.pieces.iter().filter(|piece| piece.shapes.len() > 1).map(Piece::name);
        let loose = blanks.iter().filter(|blank| !hangs_together(blank)).map(|blank| &*blank.shape.name);
        let notes = [naming(message!("parts-for-shapes"), several), naming(message!("loose-parts"), loose)];
        let floor = packing.grid.cells().map(|cell| cell.layer).min();
        let fixed_holes = fixed_holes.iter().copied().filter(|cell| Some(cell.layer) == floor).collect();
        Ok(Self {
            grid: &packing.grid,
            fixed_holes,
            blanks,
            cells: cells + room,
            notes: notes.into_iter().flatten().collect(),
        })
    }

    /// Whether the tray has a wall inside its opening, which a laser cuts loose.
    fn has_islands(&self) -> bool {
        // An island's outline runs the same way round as the rim, and an opening's the other way.
        let is_clockwise = |outline: &Outline| {
            outline.iter().circular_tuple_windows().map(|(from, to)| from.0 * to.1 - from.1 * to.0).sum::<f64>() > 0.0
        };
        !self.grid.lattice().is_heap() && Tray::new(self, 0.0, 0.0).openings.iter().any(is_clockwise)
    }
}

/// A note about some pieces, if there are any.
fn naming<'a>(fact: Message, pieces: impl Iterator<Item = &'a str>) -> Option<Note> {
    let mut names = pieces.unique().peekable();
    names.peek()?;
    Some(Note::new(message!("remark-with-reason", remark = fact, reason = Message::some_of(names, 6, Joint::And))))
}

fn hangs_together(Blank { lattice, shape, .. }: &Blank) -> bool {
    let mut left: FxHashSet<Cell> = shape.cells[1..].iter().copied().collect();
    let mut pending = vec![shape.cells[0]];
    while let Some(cell) = pending.pop() {
        pending.extend(lattice.neighbours(cell).filter(|other| left.remove(other)));
    }
    left.is_empty()
}

/// What holds the grid's bottom layer.
struct Tray {
    cells: Vec<Cell>,
    rim: Outline,
    openings: Vec<Outline>,
}

impl Tray {
    fn new(Kit { grid, fixed_holes, .. }: &Kit<'_>, play: f64, half_kerf: f64) -> Self {
        let mut cells = grid.cells().min_set_by_key(|cell| cell.layer);
        let corners = cells.iter().flat_map(|&cell| grid.lattice().polygon(cell));
        let [(left, top), (right, bottom)] = bounds(corners);
        let wall = WALL + half_kerf;
        let (left, top, right, bottom) = (left - wall, top - wall, right + wall, bottom + wall);
        let rim = vec![(left, top), (right, top), (right, bottom), (left, bottom)];
        cells.retain(|cell| !fixed_holes.contains(cell));
        Self { rim, openings: grid.lattice().tray_openings(&cells, play, half_kerf), cells }
    }

    fn outlines(&self) -> Vec<Outline> {
        std::iter::once(&self.rim).chain(&self.openings).cloned().collect()
    }
}
