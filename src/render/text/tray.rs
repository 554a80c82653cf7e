//! The pieces in a tray are outlined, and each is named wherever it has room. Cells are widened until all fits.
//!
//! A new piece has its name in every cell: as `[L]`, and as `<L>` in a cell that explains it. Any other cell that
//! explains it is in `‹ ›`.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Layouts;
use super::canvas::{Canvas, Ink, Weight, width};
use super::layout::{Border, Layout, Size};
use super::numbers::numbered;
use crate::geometry::{Cell, Spot};
use crate::model::{Orientation, Placement};
use crate::render::scene::{Owner, Scene, Tray, clipped};

const WIDEST_CELL: i32 = 100;

/// The parts of each orientation that has been drawn, by its address. Holding it keeps that address its own.
#[derive(Default)]
pub(super) struct Parts(FxHashMap<usize, (Arc<Orientation>, Vec<Vec<Cell>>)>);

pub(super) fn draw(scene: &Scene<'_>, tray: &Tray<'_>, layouts: &mut Layouts, parts: &mut Parts) -> Canvas {
    let (mut size, owners) = (least_size(tray), &tray.owners[..]);
    let weight = |&Border { cells: [first, second], .. }: &Border| {
        if owners[first as usize].code() == owners[second as usize].code() { Weight::None } else { Weight::Light }
    };
    loop {
        let layout = layouts.get(tray.grid, size);
        let mut lettering = Lettering { scene, tray, layout, canvas: layout.canvas(weight, Ink::Plain) };
        if lettering.canvas.has_colour() {
            lettering.paint();
        }
        if lettering.write_all(parts) || size.width > WIDEST_CELL {
            return if scene.is_numbered { numbered(&lettering.canvas, tray.grid, layout) } else { lettering.canvas };
        }
        size.width += 2;
    }
}

/// The smallest cell that could hold the labels.
fn least_size(tray: &Tray<'_>) -> Size {
    let edges = tray.placements.iter().filter_map(Placement::edges).flatten();
    let edge = edges.map(|label| width(&clipped(label))).max();
    let name = tray.names.iter().map(|name| width(name)).max().unwrap_or(1);
    let label = tray.bare_cells().filter_map(|(_, label)| label).map(|label| width(&label)).max().unwrap_or(1);
    // A square has a space on each side of its label, which a bare cell's label may use.
    let least = edge.map_or(name, |edge| name + 2 * edge + 2).max(label.saturating_sub(2)).max(1);
    let height = if edge.is_some() { 3 } else { 1 };
    Size { width: least as i32 | 1, height, room: 0, margin: (0, 0), rim: Weight::Light }
}

/// Puts the labels on an outlined canvas. Each method says whether they found room.
struct Lettering<'a> {
    scene: &'a Scene<'a>,
    tray: &'a Tray<'a>,
    layout: &'a Layout,
    canvas: Canvas,
}

impl Lettering<'_> {
    fn owner(&self, index: usize) -> Owner {
        self.layout.home(index).map_or(Owner::Outside, |home| self.tray.owners[home])
    }

    fn paint(&mut self) {
        let paints = self.tray.paints();
        for index in 0..self.canvas.codes.len() {
            if let Some(number) = self.owner(index).piece().filter(|_| self.canvas.is_blank_at(index)) {
                self.canvas.set_paper(index, paints[number]);
            }
        }
    }

    fn write_all(&mut self, known: &mut Parts) -> bool {
        let (tray, mut fits) = (self.tray, true);
        for (cell, label) in tray.bare_cells() {
            fits &= self.bare(cell, label);
        }
        for (number, Placement { orientation, .. }) in tray.placements.iter().enumerate() {
            let (_, parts) = (known.0.entry(Arc::as_ptr(orientation) as usize))
                .or_insert_with(|| (orientation.clone(), tray.grid.lattice().parts(&orientation.cells)));
            for part in parts {
                fits &= self.name(number, part);
                fits &= self.edges(number, part[0]);
            }
        }
        fits
    }

    fn bare(&mut self, cell: Cell, label: Option<Cow<'_, str>>) -> bool {
        let face = self.scene.face(cell);
        let (text, ink) = match label {
            label if face.is_gap => (format!("×{}", label.unwrap_or_default()).into(), Ink::Found),
            Some(label) => (label, Ink::Given),
            None => ("·".into(), Ink::Plain),
        };
        match (face.is_new, face.is_cause) {
            (true, _) => self.write(cell, (0, 0), &format!("[{text}]"), Owner::Nobody, Ink::New),
            (false, true) => self.write(cell, (0, 0), &format!("‹{text}›"), Owner::Nobody, ink),
            (false, false) => self.write(cell, (0, 0), &text, Owner::Nobody, ink),
        }
    }

    /// `part` is not yet shifted to where the placement lies.
    fn name(&mut self, number: usize, part: &[Cell]) -> bool {
        const NUDGES: [i32; 5] = [0, 1, -1, 2, -2];
        let (scene, tray, owner) = (self.scene, self.tray, Owner::Piece(number as u32));
        let (name, is_new) = (&tray.names[number], tray.is_new(number));
        let cells = part.iter().map(|&cell| cell + tray.placements[number].shift);
        let has_pegs = tray.has_pegs() && cells.clone().any(|cell| tray.peg(cell).is_some());
        let has_causes = !scene.faces.is_empty() && cells.clone().any(|cell| scene.face(cell).is_cause);
        if !is_new && !has_pegs && !has_causes {
            let mut write = |cell, nudge| self.write(cell, (nudge, 0), name, owner, Ink::Plain);
            return NUDGES.into_iter().any(|nudge| cells.clone().any(|cell| write(cell, nudge)));
        }
        let mut fitted = Vec::new();
        for (index, cell) in cells.enumerate() {
            let mut text = match (is_new, scene.face(cell).is_cause) {
                (true, true) => format!("<{name}>"),
                (true, false) => format!("[{name}]"),
                (false, true) => format!("‹{name}›"),
                (false, false) if index == 0 && !has_causes => name.to_string(),
                (false, false) => String::new(),
            };
            text.extend(tray.peg(cell).map(|label| format!("({label})")));
            if !text.is_empty() {
                fitted.push(self.write(cell, (0, 0), &text, owner, if is_new { Ink::Given } else { Ink::Plain }));
            }
        }
        // Every peg must show, but triangles are too small to have a name in each.
        if has_pegs { !fitted.contains(&false) } else { fitted.contains(&true) }
    }

    fn edges(&mut self, number: usize, cell: Cell) -> bool {
        let (placement, mut fits) = (&self.tray.placements[number], true);
        for (label, (right, down)) in placement.edges().into_iter().flatten().zip([(0, -1), (1, 0), (0, 1), (-1, 0)]) {
            let label = clipped(label);
            let reach = self.layout.width / 2 - (width(&label) as i32 - i32::from(right > 0)) / 2;
            let owner = Owner::Piece(number as u32);
            fits &= self.write(cell + placement.shift, (right * reach, down), &label, owner, Ink::Plain);
        }
        fits
    }

    /// Writes `text` so far from the middle of `cell`, if that is all blank and belongs to `owner`.
    fn write(&mut self, cell: Cell, (right, down): Spot, text: &str, owner: Owner, ink: Ink) -> bool {
        // A placement from another puzzle may stick out of this grid.
        let Some((x, y)) = self.tray.grid.index(cell).and_then(|index| self.layout.centres[index]) else { return true };
        let columns = width(text);
        let start = (x + right - columns as i32 / 2, y + down);
        let is_free = |index| self.canvas.is_blank_at(index) && self.owner(index) == owner;
        let fits = self.canvas.room(start, columns).is_some_and(|mut room| room.all(is_free));
        if fits {
            self.canvas.write(start, text, ink);
        }
        fits
    }
}
