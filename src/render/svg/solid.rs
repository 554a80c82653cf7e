//! Cubes and balls are drawn here in three dimensions, as seen from the front, a little from the right and from above.

use itertools::Itertools;

use super::{ACCENT, FAINT, Figure, Font, INK, PAPER, Point, UNIT};
use crate::geometry::{Cell, Lattice};
use crate::render::paint::Paint;
use crate::render::scene::{Owner, Tray};

/// In radians. Turned less than an isometric view, so that rows and columns still run as they do in the layers.
const TURN: f64 = 0.42;
/// Staggered rows come to a point at the front, which would hide one side at the usual turn.
const TURN_IF_STAGGERED: f64 = 0.14;
const TILT: f64 = 0.56;
/// How much of the pieces that are already there fades away around a new one.
const FADE: f64 = 0.62;

/// A face of a cube that is in view.
struct Face {
    outwards: Cell,
    /// The steps to the cubes across each of its sides, in order around it.
    sides: [Cell; 4],
    shade: f64,
}

const fn step(row: i32, column: i32, layer: i32) -> Cell {
    Cell::in_layer(row, column, layer)
}

const FACES: [Face; 3] = [
    Face { outwards: step(0, 0, 1), sides: [step(-1, 0, 0), step(0, 1, 0), step(1, 0, 0), step(0, -1, 0)], shade: 0.0 },
    Face { outwards: step(1, 0, 0), sides: [step(0, 0, 1), step(0, 1, 0), step(0, 0, -1), step(0, -1, 0)], shade: 0.1 },
    Face {
        outwards: step(0, 1, 0),
        sides: [step(0, 0, 1), step(-1, 0, 0), step(0, 0, -1), step(1, 0, 0)],
        shade: 0.24,
    },
];

/// Across the page, down the page, and towards the viewer.
fn seen(lattice: Lattice, [x, y, z]: [f64; 3]) -> [f64; 3] {
    let turn = if lattice.staggers_rows() { TURN_IF_STAGGERED } else { TURN };
    let (across, forwards) = (x * turn.cos() - y * turn.sin(), x * turn.sin() + y * turn.cos());
    [across, forwards * TILT.sin() - z * TILT.cos(), forwards * TILT.cos() + z * TILT.sin()].map(|at| at * UNIT)
}

/// The pieces on the floor of the grid. With no piece yet, the shape to build.
pub(super) fn solid_view(tray: &Tray<'_>) -> Figure {
    let (grid, lattice) = (tray.grid, tray.grid.lattice());
    let depth = |&cell: &Cell| seen(lattice, lattice.centre(cell))[2];
    let mut view = View::new(tray);
    let floor = grid.cells().map(|cell| cell.layer).min().unwrap_or(0);
    grid.cells().filter(|cell| cell.layer == floor).for_each(|cell| view.floor(cell));
    let in_view = |&cell: &Cell| view.is_filled(cell) && !lattice.neighbours(cell).all(|other| view.is_filled(other));
    for cell in grid.cells().filter(in_view).sorted_by(|first, second| depth(first).total_cmp(&depth(second))) {
        if lattice.is_heap() { view.ball(cell) } else { view.cube(cell) }
    }
    view.figure
}

struct View<'a> {
    tray: &'a Tray<'a>,
    paints: Vec<Paint>,
    /// The top left of the whole grid as seen, so that every step of a build has the same frame.
    origin: Point,
    figure: Figure,
}

impl<'a> View<'a> {
    fn new(tray: &'a Tray<'a>) -> Self {
        let lattice = tray.grid.lattice();
        let margin = if lattice.is_heap() { 0.75 } else { 0.85 } * UNIT;
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let centres = tray.grid.cells().map(|cell| seen(lattice, lattice.centre(cell))[axis]);
            let (least, most) = centres.minmax().into_option().unwrap_or_default();
            (least - margin, most + margin)
        });
        let has_news = (0..tray.placements.len()).any(|number| tray.is_new(number));
        let paint = |(number, paint): (usize, Paint)| match has_news && !tray.is_new(number) {
            true => paint.faded(FADE),
            false => paint,
        };
        let paints = tray.paints().into_iter().enumerate().map(paint).collect();
        Self { tray, paints, origin: (left, top), figure: Figure::new(right - left, bottom - top) }
    }

    fn is_filled(&self, cell: Cell) -> bool {
        match self.tray.owner(cell) {
            Owner::Piece(_) => true,
            Owner::Nobody => self.tray.placements.is_empty(),
            Owner::Outside => false,
        }
    }

    /// A cell's paint, its piece's name, and the colour of its outline.
    fn look(&self, cell: Cell) -> (Paint, &'a str, &'static str) {
        match self.tray.owner(cell) {
            Owner::Piece(number) => {
                let number = number as usize;
                (self.paints[number], &self.tray.names[number], if self.tray.is_new(number) { ACCENT } else { INK })
            }
            _ => (Paint::BARE, "", INK),
        }
    }

    /// Where a point that is so far from the middle of a cell appears.
    fn point(&self, cell: Cell, offset: [f64; 3]) -> Point {
        let centre = self.tray.grid.lattice().centre(cell);
        let [x, y, _] = seen(self.tray.grid.lattice(), [0, 1, 2].map(|axis| centre[axis] + offset[axis]));
        (x - self.origin.0, y - self.origin.1)
    }

    fn floor(&mut self, cell: Cell) {
        let lattice = self.tray.grid.lattice();
        let [middle_x, middle_y, _] = lattice.centre(cell);
        let corners =
            lattice.polygon(cell).into_iter().map(|(x, y)| self.point(cell, [x - middle_x, y - middle_y, -0.5]));
        self.figure.path([corners.collect()], PAPER, FAINT, 1.0);
    }

    fn ball(&mut self, cell: Cell) {
        let ((paint, name, outline), (x, y)) = (self.look(cell), self.point(cell, [0.0; 3]));
        let thickness = if outline == ACCENT { 2.5 } else { 1.0 };
        self.figure.circle((x, y), 0.49 * UNIT, &paint.shaded(0.16).colour.to_string(), outline, thickness);
        self.figure.circle((x - 0.03 * UNIT, y - 0.05 * UNIT), 0.4 * UNIT, &paint.colour.to_string(), "none", 0.0);
        self.figure.circle((x - 0.2 * UNIT, y - 0.26 * UNIT), 0.06 * UNIT, "#ffffff99", "none", 0.0);
        self.figure.text((x, y), name, Font { colour: paint.ink(), ..Font::new(0.27 * UNIT, 0.7 * UNIT) });
    }

    fn cube(&mut self, cell: Cell) {
        let (paint, name, outline) = self.look(cell);
        let half = |step: Cell| [step.column, step.row, step.layer].map(|along| f64::from(along) / 2.0);
        for face in FACES.iter().filter(|face| !self.is_filled(cell + face.outwards)).collect_vec() {
            let corner =
                |side: usize| self.point(cell, half(face.outwards + face.sides[(side + 3) % 4] + face.sides[side % 4]));
            let corners = (0..=4).map(corner).collect_vec();
            // The face goes on across a side if the next cube is of the same piece and is open the same way.
            let ends = |&side: &usize| {
                let next = cell + face.sides[side];
                self.tray.owner(next) != self.tray.owner(cell) || self.is_filled(next + face.outwards)
            };
            let edges = (0..4).filter(ends).map(|side| corners[side..side + 2].to_vec()).collect_vec();
            let (paint, middle) = (paint.shaded(face.shade), self.point(cell, half(face.outwards)));
            let seam = if self.tray.placements.is_empty() { paint.shaded(0.2) } else { paint.faded(0.35) };
            self.figure.path([corners[..4].to_vec()], &paint.colour.to_string(), &seam.colour.to_string(), 0.8);
            self.figure.path(edges, "none", outline, if outline == ACCENT { 2.5 } else { 1.5 });
            if face.outwards.column == 0 {
                self.figure.text(middle, name, Font { colour: paint.ink(), ..Font::new(0.25 * UNIT, 0.62 * UNIT) });
            }
        }
    }
}
