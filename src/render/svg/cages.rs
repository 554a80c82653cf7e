//! The outline of a cage is drawn a little inside its borders, so that each cage has its own.

use std::collections::HashSet;

use super::Point;
use super::layout::{Layout, direction, moved, turned};
use crate::geometry::Cell;
use crate::render::scene::{Scene, line};

/// One side of a cell, by its position in the cell's outline.
type Side = (Cell, usize);

/// Closed runs of points.
pub(super) fn outlines(scene: &Scene<'_>, layout: &Layout, inset: f64) -> Vec<Vec<Point>> {
    let (mut seen, mut outlines) = (HashSet::new(), Vec::new());
    let sides = |&cell: &Cell| (0..scene.grid.lattice().beside(cell).count()).map(move |index| (cell, index));
    for first in scene.cages.cells.iter().flat_map(sides).filter(|&side| is_border(scene, side)) {
        let (mut side, mut points) = (first, Vec::new());
        while seen.insert(side) {
            let next = following(scene, side);
            let [before, after] = [side, next].map(|side| layout.edge([side.0, across(scene, side)]));
            points.push(inset_corner(before, after, inset));
            side = next;
        }
        if let Some(&start) = points.first() {
            points.push(start);
            outlines.push(points);
        }
    }
    outlines
}

fn across(scene: &Scene<'_>, (cell, index): Side) -> Cell {
    scene.grid.lattice().beside(cell).nth(index).unwrap_or(cell)
}

fn is_border(scene: &Scene<'_>, side: Side) -> bool {
    let other = across(scene, side);
    !scene.cages.cells.contains(&other) || scene.cages.borders.contains(scene.grid, line(side.0, other))
}

/// The next border clockwise around the cage. It starts at the corner where this one ends, so it is found by going
/// round that corner, at most as far as the back of this one.
fn following(scene: &Scene<'_>, (mut cell, mut index): Side) -> Side {
    let lattice = scene.grid.lattice();
    loop {
        let side = (cell, (index + 1) % lattice.beside(cell).count());
        if is_border(scene, side) {
            return side;
        }
        let other = across(scene, side);
        index = lattice.beside(other).position(|back| back == cell).unwrap_or(0);
        cell = other;
    }
}

/// Where two sides that meet cross once both are moved inwards.
fn inset_corner(before: [Point; 2], after: [Point; 2], inset: f64) -> Point {
    let [a, b] = [before, after].map(|[from, to]| turned(direction(from, to)));
    // A border that doubles back has no such point; the floor keeps it near its end.
    let agreement = (1.0 + a.0 * b.0 + a.1 * b.1).max(0.25);
    moved(before[1], (a.0 + b.0, a.1 + b.1), inset / agreement)
}
