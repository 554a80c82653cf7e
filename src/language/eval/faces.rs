//! `inside` says which cells a loop encloses.
//!
//! A loop on edges runs between cells, so its faces are the cells. A loop on links runs between the corners of cells, so
//! its faces are those corners. Either way, each side of a cell stands for one line and the two faces that it parts.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::groups::{Grouping, map_of};
use super::words::Given;
use super::workspace::{Workspace, condition};
use crate::Error;
use crate::geometry::{Cell, Grid, Lattice};
use crate::model::logic::{Border, GraphId, Place, Places, Term};
use crate::model::value::{Map, Sites, Value};

/// A cell or a corner, by how far it is to the right and then by how far it is down.
type Face = (i32, i32);

#[derive(Clone, Copy)]
enum Faces {
    Cells,
    Corners(Lattice),
}

impl Faces {
    /// The two that are parted by the line on this side of a cell, or across it.
    fn parted_by(self, side: [Cell; 2]) -> [Face; 2] {
        let [a, b] = match self {
            Self::Cells => side.map(|cell| self.at(cell)),
            Self::Corners(lattice) => lattice.edge_ends(side).expect("a side is between neighbours"),
        };
        [a.min(b), a.max(b)]
    }

    /// One that the cell lies in, unless a line runs through the cell.
    fn at(self, cell: Cell) -> Face {
        match self {
            Self::Cells => (cell.column, cell.row),
            Self::Corners(lattice) => lattice.outline(cell)[0],
        }
    }

    /// Those that a side on the frame of the grid shows to be outside every loop.
    fn outside(self, side: [Cell; 2], frame: &Grid) -> Vec<Face> {
        match (self, side.into_iter().find(|&cell| !frame.contains(cell))) {
            (_, None) => Vec::new(),
            (Self::Cells, Some(beyond)) => vec![self.at(beyond)],
            (Self::Corners(_), Some(_)) => self.parted_by(side).to_vec(),
        }
    }
}

pub(super) fn inside(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let (map, grid) = (map_of(&given[0])?, work.board.grid()?);
    if map.sites.lines().is_none() && map.sites.places.len() > 0 {
        return Err(given[0].mismatch("a map on links or edges", "declare the loop with `find NAME on links`"));
    }
    let lattice = grid.lattice();
    if !lattice.has_edges() {
        return Err(Error::new(format!("a loop on a {} grid has no `inside`", lattice.name()))
            .with_hint("only loops on flat grids of squares or hexagons have one"));
    }
    let lines = map.sites.lines().unwrap_or_default();
    if let Some([a, b]) = lines.iter().find(|&&line| lattice.edge_ends(line).is_none()) {
        return Err(Error::new(format!("the line from {a} to {b} is not between neighbours, so it may cross another"))
            .with_hint("take the lines of a loop from `links` or `edges`"));
    }
    let graph = work.network(map, Grouping::Lines)?.graph;
    let faces = if matches!(map.sites.places, Places::Edges(_)) { Faces::Cells } else { Faces::Corners(lattice) };
    // A loop may enclose a hole in the grid, so the faces are those of its whole frame.
    let frame = Grid::full(lattice, grid.size(), grid.span().clone())?;
    let is_inside = work.enclosed(map, graph, faces, &frame)?;

    let value = |cell: Cell| {
        let mut conditions = vec![is_inside[&faces.at(cell)]];
        if let Faces::Corners(_) = faces {
            for &position in map.sites.lines_at(cell, lattice) {
                conditions.push(work.terms.not(condition(&map.values.items[position as usize])?));
            }
        }
        Ok::<_, Error>(Value::condition(work.terms.and(conditions)))
    };
    let values = grid.cells().map(value).try_collect()?;
    work.check_terms()?;
    Ok(Map::new(Sites::new(Places::Cells(grid.cells().collect())), values).into())
}

impl Workspace {
    /// Whether each face is inside. That follows from the face to its left, and its other borders are noted for the solver.
    fn enclosed(
        &mut self,
        lines: &Map,
        graph: GraphId,
        faces: Faces,
        frame: &Grid,
    ) -> Result<FxHashMap<Face, Term>, Error> {
        const VALUES_FOR_A_CELL: usize = 16;
        self.spend_on_values(VALUES_FOR_A_CELL * frame.volume())?;
        let sides = frame.edges();
        let outside = sides.iter().flat_map(|&side| faces.outside(side, frame));
        let mut is_inside: FxHashMap<Face, Term> = outside.map(|face| (face, Term::FALSE)).collect();
        let mut borders = Vec::new();
        for ([earlier, later], side) in sides.into_iter().map(|side| (faces.parted_by(side), side)).sorted_unstable() {
            let line = condition(&lines.at(Place::Line(side))?)?;
            let known = is_inside[&earlier];
            match is_inside.get(&later) {
                Some(&other) => borders.push(Border { faces: [known, other], line }),
                None => _ = is_inside.insert(later, self.terms.differ(known, line)),
            }
        }
        self.terms.set_borders(graph, borders);
        Ok(is_inside)
    }
}
