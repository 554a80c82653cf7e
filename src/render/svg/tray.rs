//! The pieces in a tray are drawn from above, as tiles or as balls with the joints between them.
//!
//! A new piece is outlined in red, and a cell that explains it has a red ring.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{ACCENT, FAINT, Figure, Font, INK, PAPER, Point, Sheet, UNIT};
use crate::geometry::{Cell, GridBuilder};
use crate::model::{Colour, Piece, Placement};
use crate::render::paint::Paint;
use crate::render::scene::{Backdrop, Line, Owner, Scene, Tray, clipped};
use crate::{Wording, message};

const BALL: f64 = 0.44 * UNIT;

impl Sheet<'_> {
    pub(super) fn tray(&mut self, tray: &Tray<'_>) {
        let (scene, paints) = (self.scene, tray.paints());
        let bare = tray.grid.cells().filter(|&cell| tray.owner(cell) == Owner::Nobody).collect_vec();
        let is_heap = tray.grid.lattice().is_heap();
        if is_heap {
            self.hollows(&bare);
        } else {
            self.fill(bare.iter().copied(), PAPER, FAINT);
            self.highlight(bare.iter().copied().filter(|&cell| scene.face(cell).is_cause));
        }
        for (number, paint) in paints.iter().enumerate() {
            for part in tray.parts(number) {
                match is_heap {
                    true => self.balls(tray, &part, *paint, tray.is_new(number)),
                    false => self.fill(part.iter().copied(), &paint.colour.to_string(), "#ffffff66"),
                }
                self.name(tray, number, part[0], *paint);
            }
        }
        if !is_heap {
            self.tile_outlines(tray, &paints);
        }
        tray.grid.cells().for_each(|cell| self.label(tray, cell));
        scene.cells_where(|face| face.is_gap).for_each(|cell| self.gap(cell));
        // The highlighter would be lost on a piece's colour.
        for cell in scene.cells_where(|face| face.is_cause).filter(|&cell| is_heap || tray.owner(cell) != Owner::Nobody)
        {
            for (colour, thickness) in [("white", 5.5), (ACCENT, 3.0)] {
                self.figure.circle(self.layout.centre(cell), 0.28 * UNIT, "none", colour, thickness);
            }
        }
    }

    fn tile_outlines(&mut self, tray: &Tray<'_>, paints: &[Paint]) {
        let is_dark = |cell: Cell| tray.owner(cell).piece().is_some_and(|number| paints[number].hides_ink());
        let is_new = |cell: Cell| tray.owner(cell).piece().is_some_and(|number| tray.is_new(number));
        let is_border = |[a, b]: Line| tray.owner(a) != tray.owner(b);
        let rooms = &self.scene.rooms;
        let thickness = if rooms.is_empty() { 2.0 } else { 1.0 };
        self.stroke(is_border, INK, thickness);
        // Ink does not show between two dark pieces, nor red around a red one.
        self.stroke(|side| is_border(side) && side.into_iter().all(is_dark), "white", thickness);
        self.stroke(|side| rooms.contains(tray.grid, side), INK, 3.0);
        let around_news = self.sides(|[a, b]| is_new(a) != is_new(b));
        self.figure.path(around_news.clone(), "none", "white", 7.0);
        self.figure.path(around_news, "none", ACCENT, 4.0);
    }

    /// The balls below each layer show faintly, to say which hollows it lies in.
    fn hollows(&mut self, bare: &[Cell]) {
        let grid = self.scene.grid;
        for cell in grid.cells().filter(|cell| cell.layer as usize + 1 < grid.layers()) {
            self.figure.circle(self.layout.centre_seen_from(cell, cell.layer + 1), BALL, "#f1f0ec", "none", 0.0);
        }
        bare.iter().for_each(|&cell| self.figure.circle(self.layout.centre(cell), BALL, PAPER, FAINT, 1.5));
    }

    fn balls(&mut self, tray: &Tray<'_>, part: &[Cell], paint: Paint, is_new: bool) {
        let sides = part.iter().flat_map(|&cell| tray.grid.lattice().beside(cell).map(move |other| [cell, other]));
        let joints = sides.filter(|&[cell, other]| cell < other && tray.owner(cell) == tray.owner(other));
        let joints = joints.map(|joint| self.layout.link(joint).to_vec()).collect_vec();
        let outline = if is_new { (ACCENT, 3.5) } else { (INK, 1.3) };
        // The whole part is drawn in the outline's colour, and then a little smaller in its own.
        for (colour, extra) in [outline, (&paint.colour.to_string(), 0.0)] {
            self.figure.path(joints.clone(), "none", colour, 0.42 * UNIT + 2.0 * extra);
            for &cell in part {
                self.figure.circle(self.layout.centre(cell), BALL + extra, colour, "none", 0.0);
            }
        }
    }

    fn name(&mut self, tray: &Tray<'_>, number: usize, cell: Cell, paint: Paint) {
        let (placement, (x, y)) = (&tray.placements[number], self.layout.centre(cell));
        let font = |size: f64, room: f64| Font { colour: paint.ink(), ..Font::new(size * UNIT, room * UNIT) };
        let (lift, name_font) = match placement.edges() {
            Some(_) => (0.0, font(0.2, 0.36)),
            None if tray.peg(cell).is_some() => (0.2 * UNIT, font(0.32, 0.8)),
            None if placement.cells().len() == 1 => (0.0, font(0.45, 0.8)),
            None if tray.is_a_shape() => (0.0, font(0.56, 0.8)),
            None => (0.0, font(0.32, 0.8)),
        };
        self.figure.text((x, y - lift), &tray.names[number], name_font);
        let directions = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
        for (label, (right, down)) in placement.edges().into_iter().flatten().zip(directions) {
            let at = (x + right * 0.34 * UNIT, y + down * 0.33 * UNIT);
            self.figure.text(at, &clipped(label), font(0.24, if right == 0.0 { 0.6 } else { 0.26 }).bold());
        }
    }

    /// A bare cell's label; or as a peg, the one under a piece or on a cell that must stay open.
    fn label(&mut self, tray: &Tray<'_>, cell: Cell) {
        if tray.is_blocked(cell) {
            let label = tray.grid.label(cell).unwrap_or("");
            return self.peg(self.layout.centre(cell), 0.4 * UNIT, label, Some(Paint::BLOCKER));
        }
        let Some(label) = tray.grid.label(cell) else { return };
        let ((x, y), is_peg) = (self.layout.centre(cell), tray.peg(cell).is_some());
        let colour = Colour::named(label).filter(|_| is_peg).map(Paint::of);
        match tray.owner(cell).piece() {
            Some(_) if !is_peg => {}
            Some(number) if tray.placements[number].edges().is_some() => {
                self.peg((x + 0.33 * UNIT, y + 0.33 * UNIT), 0.12 * UNIT, label, colour);
            }
            Some(_) => self.peg((x, y + 0.19 * UNIT), 0.2 * UNIT, label, colour),
            None if colour.is_some() => self.peg((x, y), 0.34 * UNIT, label, colour),
            None => self.figure.text((x, y), &clipped(label), Font::new(0.38 * UNIT, 0.8 * UNIT).bold()),
        }
    }

    fn peg(&mut self, centre: Point, radius: f64, label: &str, paint: Option<Paint>) {
        let paint = paint.unwrap_or(Paint::BARE);
        self.figure.circle(centre, radius, &paint.colour.to_string(), INK, 0.8);
        let font = Font { colour: paint.ink(), ..Font::new(1.2 * radius, 1.7 * radius).bold() };
        self.figure.text(centre, &clipped(label), font);
    }
}

/// The pieces of the `bank` that are left when these are placed, drawn small in rows about as wide as `width`.
pub(crate) fn spare_pieces(
    backdrop: &Backdrop<'_>,
    bank: &[RangeInclusive<usize>],
    placed: &[Placement],
    width: f64,
    wording: Wording,
) -> Figure {
    const SCALE: f64 = 0.5;
    const MOST_DRAWN: usize = 100;
    const MOST_REPEATED: usize = 8;
    let used = placed.iter().counts_by(Placement::piece_index);
    let spare = |(index, piece): (usize, &Piece)| {
        let left = |count: &usize| count.saturating_sub(used.get(&index).copied().unwrap_or(0));
        let (least, most) = (left(bank[index].start()), left(bank[index].end()));
        let says_something =
            piece.largest_size() > 1 || piece.edges.is_some() || piece.has_labels() || !backdrop.names_pieces;
        // Shapes with no names are crossed off one by one, as the ships of a fleet are.
        let is_repeated = !backdrop.names_pieces && least == most && most <= MOST_REPEATED;
        let drawings = (0..if is_repeated { most } else { most.min(1) }).filter(move |_| says_something);
        drawings.filter_map(move |_| alone(backdrop, index, wording)).map(move |drawing| match least {
            2.. if least == most && !is_repeated => {
                drawing.under(&format!("× {least}"), Font::new(0.6 * UNIT, f64::INFINITY))
            }
            _ => drawing,
        })
    };
    let pieces = backdrop.pieces.iter().enumerate().flat_map(spare).take(MOST_DRAWN).collect_vec();
    Figure::flowed(&pieces, width.max(6.0 * UNIT) / SCALE, UNIT / 2.0).scaled(SCALE)
}

/// Each shape of a piece, with its labels.
fn alone(puzzle: &Backdrop<'_>, index: usize, wording: Wording) -> Option<Figure> {
    let (piece, mut all) = (&puzzle.pieces[index], Figure::default());
    for (lattice, orientation) in piece.lying_flat(index, puzzle.grid.lattice()) {
        let mut shape = GridBuilder::new(lattice, piece.span.clone());
        for (at, &cell) in orientation.cells.iter().enumerate() {
            let label = orientation.markings.first().and_then(|marking| marking[at].as_deref());
            shape.put(cell, label.unwrap_or("#"), label.is_some(), 0).ok()?;
        }
        let (shape, placed) = (shape.finish(None).ok()?, [Placement { orientation, shift: Cell::default() }]);
        let (backdrop, mut left) = (Backdrop::of_shape(puzzle.pieces, &shape), all.width);
        if left > 0.0 {
            let or = message!("between-shapes").in_language(wording);
            all.text((left + UNIT / 2.0, UNIT / 2.0), &or, Font::new(0.5 * UNIT, UNIT));
            left += UNIT;
        }
        let scene = if puzzle.names_pieces { Scene::of_shape(&backdrop, &placed) } else { Scene::of_shading(&shape) };
        all.place((left, 0.0), 1.0, &super::draw(&scene, wording));
    }
    Some(all)
}
