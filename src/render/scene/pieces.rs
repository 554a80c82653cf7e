//! Pieces are put into the scene of a printed grid here. They come after its clues and unknowns, and make way for those.

use std::borrow::Cow;

use super::backdrop::Backdrop;
use super::tray::Tray;
use super::{Hand, Scene, Tone, clipped, write};
use crate::model::Placement;
use crate::render::paint::Paint;

/// By the grid's index, the piece that is written in each cell. A clue counts as written from the start.
pub(super) fn marks_by_cell(backdrop: &Backdrop<'_>, placements: &[Placement]) -> Vec<Option<usize>> {
    let mut marks = backdrop.givens.clone();
    for placement in placements.iter().filter(|placement| placement.piece_index() < backdrop.pieces.len()) {
        if let Some(index) = backdrop.grid.index(placement.first_cell()) {
            marks[index] = Some(placement.piece_index());
        }
    }
    marks
}

impl<'a> Scene<'a> {
    /// A mark is written as its name, unless `shown` says that a `show` has drawn it. Beside the value of an unknown
    /// it goes in the corner.
    pub(super) fn add_marks(&mut self, backdrop: &Backdrop<'a>, marks: &[Option<usize>], shown: &[bool]) {
        let looks: Vec<(Cow<'a, str>, Option<Paint>)> =
            backdrop.pieces.iter().map(|piece| (clipped(piece.name()), piece.colour.map(Paint::of))).collect();
        for index in 0..marks.len() {
            let Some(piece) = marks[index] else { continue };
            let ((name, paint), face) = (&looks[piece], &mut self.faces[index]);
            face.fill = face.fill.or(*paint);
            let hand = if backdrop.givens[index] == Some(piece) { Hand::Given } else { Hand::Found };
            match &face.middle {
                _ if shown[index] || !backdrop.names_pieces => {}
                Some(value) if value.hand == Hand::Found && value.text != *name => {
                    write(&mut face.corner, name.clone(), hand);
                }
                _ => face.write_middle(name.clone(), hand),
            }
        }
        for &cell in &backdrop.open_cells {
            self.face_mut(cell).tone.get_or_insert(Tone::Wall);
        }
        self.add_labels(backdrop, |index| marks[index].is_some());
    }

    /// A tile is coloured and outlined, and named in a cell that has room. A new one is named in every such cell.
    pub(super) fn add_tiles(&mut self, backdrop: &Backdrop<'a>, tray: &Tray<'a>) {
        for (number, paint) in tray.paints().into_iter().enumerate() {
            for part in tray.parts(number) {
                self.outlines.surround(self.grid, &part);
                let mut needs_name = backdrop.names_pieces;
                for cell in part {
                    let face = self.face_mut(cell);
                    face.fill.get_or_insert(paint);
                    if needs_name && face.middle.is_none() && face.motif.is_none() && face.tone.is_none() {
                        write(&mut face.middle, tray.names[number].clone(), Hand::Caption);
                        needs_name = tray.is_new(number);
                    }
                }
            }
        }
        for (cell, label) in tray.bare_cells().filter(|&(cell, _)| tray.is_blocked(cell)) {
            if let Some(label) = label.filter(|_| self.face(cell).middle.is_none()) {
                write(&mut self.face_mut(cell).middle, label, Hand::Given);
            }
        }
        self.add_labels(backdrop, |index| tray.owners[index].piece().is_some());
    }

    /// The grid's own labels show in bare cells, and move to the corner of a covered one if a constraint reads them.
    fn add_labels(&mut self, backdrop: &Backdrop<'a>, is_covered: impl Fn(usize) -> bool) {
        let grid = self.grid;
        if !backdrop.shows_labels || grid.labels().next().is_none() {
            return;
        }
        for (index, (cell, face)) in grid.positions().zip(&mut self.faces).enumerate() {
            let (label, place) = match is_covered(index) {
                true => (backdrop.peg(cell), &mut face.corner),
                false => (grid.label(cell), &mut face.middle),
            };
            if let Some(label) = label.filter(|_| place.is_none() && face.disc.is_none() && face.motif.is_none()) {
                write(place, clipped(label), Hand::Given);
            }
        }
    }
}
