//! What is laid out over the whole of a cell: several numbers, arrows, triangles and diagonals.

use super::layout::{moved, turned};
use super::print::{DARK_SHADE, PENCIL, RULE};
use super::{Font, PEN, Point, Sheet, UNIT};
use crate::geometry::Cell;
use crate::render::scene::Motif;

impl Sheet<'_> {
    pub(super) fn motif(&mut self, cell: Cell, motif: &Motif, colour: &'static str) {
        let (centre, corners) = (self.layout.centre(cell), self.layout.outline(cell));
        let font = |size: f64, room: f64| Font { colour, ..Font::new(size * UNIT, room * UNIT).bold() };
        match motif {
            Motif::Halves(halves) => {
                let reach = if self.scene.has_square_cells() { 0.5 * UNIT } else { 0.3 * UNIT };
                let diagonal = [-reach, reach].map(|distance| moved(centre, (1.0, 1.0), distance));
                self.figure.path([diagonal.to_vec()], "none", RULE, 1.0);
                for (text, side) in halves.iter().zip([1.0, -1.0]) {
                    self.figure.text(moved(centre, (-0.85, 1.0), side * 0.48 * reach), text, font(0.3, 0.4));
                }
            }
            Motif::Several(labels) => {
                let (offsets, size) = arrangement(labels.len());
                for (text, offset) in labels.iter().zip(offsets) {
                    self.figure.text(moved(centre, offset, UNIT), text, font(size, size));
                }
            }
            Motif::Compass(quarters) => {
                self.figure.path([vec![corners[0], corners[2]], vec![corners[1], corners[3]]], "none", PENCIL, 1.0);
                for (text, step) in quarters.iter().zip([(0.0, -1.0), (0.0, 1.0), (-1.0, 0.0), (1.0, 0.0)]) {
                    self.figure.text(moved(centre, step, 0.3 * UNIT), text, font(0.31, 0.34));
                }
            }
            Motif::Pointer { number, step, .. } => {
                let ahead = (f64::from(step.column), f64::from(step.row));
                if number.is_empty() {
                    return self.arrow(centre, ahead, 0.28 * UNIT, colour, 3.5);
                }
                // The arrow lies above the number, or stands on its right.
                let aside = if step.row == 0 { (0.0, -1.0) } else { (1.0, 0.0) };
                self.arrow(moved(centre, aside, 0.28 * UNIT), ahead, 0.27 * UNIT, colour, 1.8);
                self.figure.text(moved(centre, aside, -0.1 * UNIT), number, font(0.5, 0.56));
            }
            Motif::Triangle(corner) => {
                let half = [3, 0, 1].map(|offset| corners[(corner + offset) % 4]);
                self.figure.path([half.to_vec()], if colour == PEN { DARK_SHADE } else { colour }, "none", 0.0);
            }
            Motif::Diagonal { falls } => {
                let first = usize::from(!falls);
                self.figure.path([vec![corners[first], corners[first + 2]]], "none", colour, 3.5);
            }
        }
    }

    /// It reaches this far on either side of its middle.
    pub(super) fn arrow(&mut self, middle: Point, ahead: Point, reach: f64, colour: &str, thickness: f64) {
        let (tail, tip, head) = (moved(middle, ahead, -reach), moved(middle, ahead, reach), 4.0 + 2.0 * thickness);
        self.figure.path([vec![tail, moved(tip, ahead, -head)]], "none", colour, thickness);
        self.arrowhead(tip, ahead, head, colour);
    }

    pub(super) fn arrowhead(&mut self, tip: Point, ahead: Point, length: f64, colour: &str) {
        let barb = |side: f64| moved(moved(tip, ahead, -length), turned(ahead), side * 0.55 * length);
        self.figure.path([vec![barb(1.0), tip, barb(-1.0)]], colour, "none", 0.0);
    }
}

/// Where so many labels go, as parts of a cell from its middle, and their size.
fn arrangement(count: usize) -> (Vec<Point>, f64) {
    match count {
        2 => (vec![(-0.2, -0.17), (0.2, 0.17)], 0.42),
        3 => (vec![(-0.25, -0.18), (0.0, 0.22), (0.25, -0.18)], 0.36),
        4 => (vec![(0.0, -0.27), (-0.28, 0.0), (0.28, 0.0), (0.0, 0.27)], 0.33),
        _ => ([-0.29, 0.0, 0.29].into_iter().flat_map(|y| [-0.29, 0.0, 0.29].map(|x| (x, y))).collect(), 0.26),
    }
}
