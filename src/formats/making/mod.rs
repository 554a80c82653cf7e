//! A packing puzzle as things to make, at true size: outlines for a laser cutter, or solids for a printer.

mod cutting;
mod printing;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub(crate) use cutting::cutting_file;
pub(crate) use printing::printing_file;

use crate::base::limits;
use crate::base::message::Joint;
use crate::base::sorting::OrderedByKey;
use crate::geometry::{Cell, Grid, Lattice, Outline, Point, bounds};
use crate::language::Packing;
use crate::model::{Orientation, Piece};
use crate::{Error, Message, Note, message};

const USUAL_CELL_SIZE: f64 = 20.0;
const USUAL_GAP: f64 = 0.2;
/// In widths of a cell: the tray's wall at its thinnest, and the room between the parts on a sheet.
const WALL: f64 = 0.4;
const SPACING: f64 = 0.25;

/// In millimetres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    cell: f64,
    gap: f64,
}

impl Scale {
    pub fn new(cell: Option<f64>, gap: Option<f64>) -> Result<Self, Error> {
        let (cell, gap) = (cell.unwrap_or(USUAL_CELL_SIZE), gap.unwrap_or(USUAL_GAP));
        if !(1.0..=1000.0).contains(&cell) {
            let hint = message!("cell-size-hint");
            return Err(Error::new(message!("cell-size", cell = cell.to_string())).with_hint(hint));
        }
        // Any more, and the sides of a single triangle or hexagon would shrink to little.
        if !(0.0..=cell / 4.0).contains(&gap) {
            let hint = message!("gap-size-hint", most = (cell / 4.0).to_string());
            return Err(
                Error::new(message!("gap-size", gap = gap.to_string(), cell = cell.to_string())).with_hint(hint)
            );
        }
        Ok(Self { cell, gap })
    }

    /// How far each surface stands back, in widths of a cell.
    fn play(self) -> f64 {
        self.gap / self.cell / 2.0
    }
}

/// One shape of a piece, lying flat, and how many to make.
struct Blank {
    lattice: Lattice,
    shape: Arc<Orientation>,
    copies: usize,
}

/// As many of each piece as a solution could use, and what their maker should know.
fn blanks(packing: &Packing) -> Result<(Vec<Blank>, Vec<Note>), Error> {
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
    Ok((blanks, notes.into_iter().flatten().collect()))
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
    fn new(grid: &Grid, play: f64) -> Self {
        let cells = grid.cells().min_set_by_key(|cell| cell.layer);
        let corners = cells.iter().flat_map(|&cell| grid.lattice().polygon(cell));
        let [(left, top), (right, bottom)] = bounds(corners);
        let (left, top, right, bottom) = (left - WALL, top - WALL, right + WALL, bottom + WALL);
        let rim = vec![(left, top), (right, top), (right, bottom), (left, bottom)];
        Self { rim, openings: grid.lattice().tray_openings(&cells, play), cells }
    }

    fn outlines(&self) -> Vec<Outline> {
        std::iter::once(&self.rim).chain(&self.openings).cloned().collect()
    }
}

/// Lays parts with these [`bounds`] in rows on a sheet that is about square. Gives the shift of each, and the
/// sheet's size.
fn laid_out(parts: &[[Point; 2]]) -> (Vec<Point>, Point) {
    let size = |[least, most]: &[Point; 2]| (most.0 - least.0 + SPACING, most.1 - least.1 + SPACING);
    let area: f64 = parts.iter().map(size).map(|(width, height)| width * height).sum();
    let widest = parts.iter().map(|part| size(part).0).fold(1.25 * area.sqrt(), f64::max) + 2.0 * SPACING;
    let (mut shifts, mut at, mut sheet) = (vec![(0.0, 0.0); parts.len()], (SPACING, SPACING), (0.0f64, 0.0f64));
    let tallest_first = (0..parts.len()).ordered_by_key(|&index| -(100.0 * size(&parts[index]).1).round() as i64);
    for index in tallest_first {
        let ([least, _], (width, height)) = (parts[index], size(&parts[index]));
        if at.0 + width > widest {
            at = (SPACING, sheet.1);
        }
        shifts[index] = (at.0 - least.0, at.1 - least.1);
        at.0 += width;
        sheet = (sheet.0.max(at.0), sheet.1.max(at.1 + height));
    }
    (shifts, sheet)
}
