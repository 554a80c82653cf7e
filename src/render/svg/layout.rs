//! A layout says where each place of a grid lies in its figure. Nothing else works out a position, so whatever is laid
//! over a figure, such as a target to tap, can ask the same questions.

use itertools::Itertools;

use super::{Font, Point, UNIT};
use crate::geometry::{Cell, Grid, Lattice};
use crate::render::scene::Line;
use crate::{Wording, message};

pub(super) const CAPTION: Font = Font::new(14.0, f64::INFINITY);
/// The room above each layer for its caption.
const CAPTION_HEIGHT: f64 = 0.6 * UNIT;
const BETWEEN_LAYERS: f64 = 0.4 * UNIT;
const WIDEST_ROW_OF_LAYERS: f64 = 30.0 * UNIT;

pub(super) struct Layout {
    lattice: Lattice,
    /// For each layer, what is added to the lattice's own coordinates at the figure's scale.
    shifts: Vec<Point>,
    /// The middle of each layer's caption, and its words. A grid with one layer has no words there.
    pub captions: Vec<(Point, String)>,
    /// The figure's width and height.
    pub size: Point,
}

impl Layout {
    /// Every layer lies where its lattice puts it.
    pub fn unplaced(lattice: Lattice) -> Self {
        Self { lattice, shifts: Vec::new(), captions: Vec::new(), size: (0.0, 0.0) }
    }

    /// The layers stand in rows. The first has room for the points `beyond`, which are those of [`Self::unplaced`].
    pub fn new(grid: &Grid, beyond: &[Point], wording: Wording) -> Self {
        let (mut layout, layers) = (Self::unplaced(grid.lattice()), grid.layers());
        let mut points = vec![Vec::new(); layers];
        grid.cells().for_each(|cell| points[cell.layer as usize].extend(layout.outline(cell)));
        points[0].extend(beyond);
        let (widest, (highest, height)) = (span(&points, |point| point.0), span(&points, |point| point.1));
        let above = if layers > 1 { CAPTION_HEIGHT } else { 0.0 };
        let (mut left, mut top) = (0.0, 0.0);
        for layer in 0..layers {
            // A heap narrows, and each of its layers needs room only for itself and the one that it lies on.
            let is_heap = grid.lattice().is_heap();
            let (leftmost, own) = if is_heap { span(&points[layer.max(1) - 1..=layer], |at| at.0) } else { widest };
            let caption = match layer {
                _ if layers == 1 => String::new(),
                0 => message!("bottom-layer-caption", layer = layer + 1).in_language(wording),
                _ if layer == layers - 1 => message!("top-layer-caption", layer = layer + 1).in_language(wording),
                _ => message!("layer-caption", layer = layer + 1).in_language(wording),
            };
            let width = own.max(0.9 * CAPTION.width_of(&caption));
            if left > 0.0 && left + width > WIDEST_ROW_OF_LAYERS {
                (left, top) = (0.0, layout.size.1 + BETWEEN_LAYERS);
            }
            layout.shifts.push((left + (width - own) / 2.0 - leftmost, top + above - highest));
            layout.captions.push(((left + width / 2.0, top + 0.4 * above), caption));
            layout.size = (layout.size.0.max(left + width), top + above + height);
            left += width + BETWEEN_LAYERS;
        }
        layout
    }

    /// Where a point of the lattice lies in the drawing of a layer.
    fn point(&self, (x, y): Point, layer: i32) -> Point {
        let scale = self.lattice.drawn_width() * UNIT;
        let (right, down) = self.shifts.get(layer as usize).copied().unwrap_or_default();
        (x * scale + right, y * scale + down)
    }

    /// A cell's corners, clockwise. Side `i` runs from corner `i` to the next. The cell may be off the grid.
    pub fn outline(&self, cell: Cell) -> Vec<Point> {
        self.lattice.polygon(cell).into_iter().map(|corner| self.point(corner, cell.layer)).collect()
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.centre_seen_from(cell, cell.layer)
    }

    /// Where a cell would lie in the drawing of another layer.
    pub fn centre_seen_from(&self, cell: Cell, layer: i32) -> Point {
        let [x, y, _] = self.lattice.centre(cell);
        self.point((x, y), layer)
    }

    /// The two ends of a link.
    pub fn link(&self, cells: Line) -> [Point; 2] {
        cells.map(|cell| self.centre(cell))
    }

    /// The two ends of the side between neighbours in one layer.
    pub fn edge(&self, [cell, other]: Line) -> [Point; 2] {
        let corners = self.outline(cell);
        let side = self.lattice.beside(cell).position(|neighbour| neighbour == other).unwrap_or(0);
        [corners[side], corners[(side + 1) % corners.len()]]
    }

    /// Where a link crosses its edge.
    pub fn between(&self, cells: Line) -> Point {
        let [a, b] = self.link(cells);
        ((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0)
    }
}

/// The least of one coordinate of some layers' points, and how far the greatest is from that.
fn span(layers: &[Vec<Point>], coordinate: fn(&Point) -> f64) -> (f64, f64) {
    let (least, most) = layers.iter().flatten().map(coordinate).minmax().into_option().unwrap_or_default();
    (least, most - least)
}

/// The step of length 1 from one point towards another.
pub(super) fn direction(from: Point, to: Point) -> Point {
    let length = (to.0 - from.0).hypot(to.1 - from.1).max(f64::EPSILON);
    ((to.0 - from.0) / length, (to.1 - from.1) / length)
}

pub(super) fn moved((x, y): Point, (right, down): Point, distance: f64) -> Point {
    (x + right * distance, y + down * distance)
}

/// A quarter turn clockwise.
pub(super) fn turned((right, down): Point) -> Point {
    (-down, right)
}
