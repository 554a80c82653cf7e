//! Steps between cells, the links that join neighbours, and the edges that part them.

use itertools::{Itertools, iproduct};

use super::tile::SIDES;
use super::{Cell, Grid, Lattice};
use crate::base::sorting::OrderByKey;

impl Lattice {
    /// `up`, `right`, `down` and `left`.
    pub const NAMED_STEPS: [(&str, Cell); 4] =
        [("up", SIDES[0]), ("right", SIDES[1]), ("down", SIDES[2]), ("left", SIDES[3])];

    /// Every step that leads from some cell to a neighbour.
    pub fn directions(self) -> Vec<Cell> {
        let steps_from = |cell: Cell| self.neighbours(cell).map(move |neighbour| neighbour - cell);
        // Where cells come in two kinds, these are one of each.
        let steps = steps_from(Cell::new(0, 1)).chain(steps_from(Cell::new(0, 0))).unique();
        let mut steps = steps.collect_vec();
        if !self.allows_shift(Cell::new(0, 1)) {
            steps.order_by_key(|step| SIDES.iter().position(|side| side == step));
        }
        steps
    }

    /// The directions of straight lines of cells. Each is the least shift that carries such a line onto itself.
    pub fn headings(self) -> Vec<Cell> {
        if self.allows_shift(Cell::new(0, 1)) {
            return self.directions();
        }
        let two_steps = self.neighbours(Cell::default()).flat_map(|neighbour| self.neighbours(neighbour));
        two_steps.filter(|&shift| shift != Cell::default()).collect()
    }

    /// The next cell in a line. Triangles point up and down in turn, so a line has two for each shift.
    pub fn onward(self, cell: Cell, heading: Cell) -> Cell {
        if self.allows_shift(Cell::new(0, 1)) {
            return cell + heading;
        }
        let is_between = |&between: &Cell| self.neighbours(between).contains(&(cell + heading));
        self.neighbours(cell).find(is_between).unwrap_or(cell + heading)
    }

    /// A cell, and all that follow it in a line.
    pub fn line(self, cell: Cell, heading: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), move |&cell| Some(self.onward(cell, heading)))
    }

    /// The directions in which one cell lies from another. Only a triangle's neighbour lies in two.
    pub fn bearings(self, from: Cell, to: Cell) -> Vec<Cell> {
        let Cell { row, column, layer } = to - from;
        let unit = [row, column, layer].into_iter().fold(0, num_integer::gcd).max(1);
        let passes =
            |&heading: &Cell| self.line(from, heading).skip(1).take((row.abs() + column.abs()) as usize).contains(&to);
        let mut lines = if self.allows_shift(Cell::new(0, 1)) { Vec::new() } else { self.headings() };
        lines.retain(passes);
        if lines.is_empty() { vec![Cell::in_layer(row / unit, column / unit, layer / unit)] } else { lines }
    }

    /// The steps to the cells that share a side or a corner with this one, in reading order.
    /// They are the same from any cell that an [allowed shift](Self::allows_shift) leads to.
    pub fn steps_around(self, cell: Cell) -> Vec<Cell> {
        let corners = self.corners(cell);
        let layers = if self.has_layers() { -2..=2 } else { 0..=0 };
        let near = iproduct!(-2..=2, -2..=2, layers).map(|(row, column, layer)| Cell::in_layer(row, column, layer));
        let touches = |step: &Cell| self.corners(cell + *step).iter().any(|corner| corners.contains(corner));
        near.filter(|&step| step != Cell::default()).filter(touches).collect()
    }

    /// Whether the sides of cells make a flat net, in which a fence can stand on the outer ones too.
    pub fn has_edges(self) -> bool {
        !self.has_layers() && self.allows_shift(Cell::new(0, 1))
    }

    /// The two corners that an edge runs between, as [`Self::outline`] gives them. `None` if it is no edge.
    pub fn edge_ends(self, [a, b]: [Cell; 2]) -> Option<[(i32, i32); 2]> {
        let side = self.beside(a).position(|neighbour| neighbour == b)?;
        let outline = self.outline(a);
        Some([outline[side], outline[(side + 1) % outline.len()]])
    }
}

impl Grid {
    /// Every two neighbouring cells, sorted.
    pub(crate) fn links(&self) -> Vec<[Cell; 2]> {
        let onwards = |cell| self.neighbours(cell).filter(move |&other| cell < other).map(move |other| [cell, other]);
        self.cells().flat_map(onwards).sorted_unstable().collect()
    }

    /// Every link in each direction, sorted.
    pub(crate) fn arcs(&self) -> Vec<[Cell; 2]> {
        self.links().into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).sorted_unstable().collect()
    }

    /// Every side of every cell, as the cells on either side of it, sorted.
    pub(crate) fn edges(&self) -> Vec<[Cell; 2]> {
        let sides = |cell: Cell| self.lattice().beside(cell).map(move |other| [cell.min(other), cell.max(other)]);
        self.cells().flat_map(sides).sorted_unstable().dedup().collect()
    }
}
