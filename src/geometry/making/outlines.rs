//! Closed outlines around the cells of one layer.

use std::f64::consts::{PI, TAU};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::geometry::{Cell, Lattice};

pub(crate) type Point = (f64, f64);
/// The last corner joins the first.
pub(crate) type Outline = Vec<Point>;

/// A ball sinks a sixth of its width into a hole of this radius, which holds it and leaves the tray strong.
const SOCKET_RADIUS: f64 = 0.375;
/// A multiple of every number of sides that a cell has.
const CORNERS_IN_A_CIRCLE: usize = 48;

/// A cell, and the number of one of its sides.
type Side = (Cell, usize);

impl Lattice {
    /// Around cells of one layer, and around each hole among them.
    pub fn piece_outlines(self, cells: &[Cell], play: f64) -> Vec<Outline> {
        let inside: FxHashSet<Cell> = cells.iter().copied().collect();
        let sides = cells.iter().flat_map(|&cell| (0..self.tile.sides(cell).len()).map(move |side| (cell, side)));
        let rings = self.rings(sides, |cell| inside.contains(&cell));
        let outline = |ring: &Vec<Side>| if self.is_heap() { self.beaded(ring, play) } else { self.inset(ring, play) };
        rings.iter().map(outline).collect()
    }

    /// What to cut out of a tray for it to hold these cells of one layer.
    pub fn tray_openings(self, cells: &[Cell], play: f64, half_kerf: f64) -> Vec<Outline> {
        if self.is_heap() {
            let corners = || (0..CORNERS_IN_A_CIRCLE).map(|step| TAU * step as f64 / CORNERS_IN_A_CIRCLE as f64);
            let socket =
                |&cell: &Cell| corners().map(|angle| self.around(cell, SOCKET_RADIUS - half_kerf, angle)).collect();
            return cells.iter().map(socket).collect();
        }
        // The tray is one more piece, which covers everything else.
        let open: FxHashSet<Cell> = cells.iter().copied().collect();
        let sides = cells.iter().flat_map(|&cell| self.beside(cell).map(move |other| self.side_facing(other, cell)));
        self.rings(sides, |cell| !open.contains(&cell)).iter().map(|ring| self.inset(ring, play - half_kerf)).collect()
    }

    /// How much of the way from the middle of a cell to `offset` is clear of its sides. It may be more than 1.
    pub fn clear_share(self, cell: Cell, offset: Point, play: f64) -> f64 {
        const MARGIN: f64 = 0.025;
        if self.is_heap() {
            return (SOCKET_RADIUS - MARGIN) / offset.0.hypot(offset.1);
        }
        let [x, y, _] = self.centre(cell);
        let share = |side: usize| {
            let (start, inwards) = self.start_and_inwards((cell, side));
            let room = (x - start.0) * inwards.0 + (y - start.1) * inwards.1 - play - MARGIN;
            room / (-offset.0 * inwards.0 - offset.1 * inwards.1).max(f64::MIN_POSITIVE)
        };
        (0..self.tile.sides(cell).len()).map(share).fold(f64::INFINITY, f64::min)
    }

    fn side_facing(self, cell: Cell, other: Cell) -> Side {
        (cell, self.beside(cell).position(|found| found == other).expect("the two cells share a side"))
    }

    /// Those of `sides` that part an inside cell from an outside one, joined end to end with the inside on their
    /// right. Cells that share only a corner are kept apart.
    fn rings(self, sides: impl Iterator<Item = Side>, is_inside: impl Fn(Cell) -> bool) -> Vec<Vec<Side>> {
        let across = |(cell, side): Side| cell + self.tile.sides(cell)[side];
        let clockwise = |(cell, side): Side| (cell, (side + 1) % self.tile.sides(cell).len());
        let following = |side: Side| {
            let mut next = clockwise(side);
            while is_inside(across(next)) {
                next = clockwise(self.side_facing(across(next), next.0));
            }
            next
        };
        let (mut seen, mut rings) = (FxHashSet::default(), Vec::new());
        for first in sides.filter(|&side| is_inside(side.0) && !is_inside(across(side))) {
            let walk = std::iter::successors(Some(first), |&side| Some(following(side)));
            rings
                .extend(Some(walk.take_while(|&side| seen.insert(side)).collect_vec()).filter(|ring| !ring.is_empty()));
        }
        rings
    }

    /// A side's first corner, and the direction from it into the cell.
    fn start_and_inwards(self, (cell, side): Side) -> (Point, Point) {
        let corners = self.polygon(cell);
        let (start, end) = (corners[side], corners[(side + 1) % corners.len()]);
        let length = (end.0 - start.0).hypot(end.1 - start.1);
        (start, ((start.1 - end.1) / length, (end.0 - start.0) / length))
    }

    /// The corners of a ring whose sides have each moved inwards by `play`.
    fn inset(self, ring: &[Side], play: f64) -> Outline {
        let sides = ring.iter().map(|&side| self.start_and_inwards(side)).collect_vec();
        let corner = |(&(_, before), &((x, y), after)): (&(Point, Point), &(Point, Point))| {
            let cosine = before.0 * after.0 + before.1 * after.1;
            let reach = play / (1.0 + cosine);
            (cosine < 0.99).then_some((x + reach * (before.0 + after.0), y + reach * (before.1 + after.1)))
        };
        sides.iter().cycle().skip(sides.len() - 1).zip(&sides).filter_map(corner).collect()
    }

    /// A ring with an arc of a ball for each side. The straight way from one ball's arc to the next is their joint.
    fn beaded(self, ring: &[Side], play: f64) -> Outline {
        let mut outline = Vec::new();
        for (index, &(cell, side)) in ring.iter().enumerate() {
            let (sides, (_, inwards)) = (self.tile.sides(cell).len(), self.start_and_inwards((cell, side)));
            let (first, steps) = ((-inwards.1).atan2(-inwards.0) - PI / sides as f64, CORNERS_IN_A_CIRCLE / sides);
            let goes_on = ring[(index + 1) % ring.len()].0 == cell;
            let angles = (0..steps + usize::from(!goes_on)).map(|step| TAU * step as f64 / CORNERS_IN_A_CIRCLE as f64);
            outline.extend(angles.map(|angle| self.around(cell, 0.5 - play, first + angle)));
        }
        outline
    }

    fn around(self, cell: Cell, radius: f64, angle: f64) -> Point {
        let [x, y, _] = self.centre(cell);
        (x + radius * angle.cos(), y + radius * angle.sin())
    }
}

/// The top left and the bottom right of these points.
pub(crate) fn bounds(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
    let widen = |[least, most]: [Point; 2], [(x, y), _]: [Point; 2]| {
        [(least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y))]
    };
    points.into_iter().map(|point| [point; 2]).reduce(widen).unwrap_or_default()
}
