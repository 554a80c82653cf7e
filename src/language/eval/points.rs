//! In an expression, a point is the list of the one, two or four cells that meet at it. This reads such lists, and
//! looks them up in maps.

use itertools::Itertools;

use super::words::Given;
use super::workspace::{Workspace, as_cell, cell};
use crate::Error;
use crate::geometry::points::{cells_at, is_vertex, point_between, vertices_of};
use crate::geometry::{Cell, Grid};
use crate::model::logic::Place;
use crate::model::value::{List, Map, Role, Value};

/// A cell stands for its centre.
pub(super) fn as_point(value: &Value) -> Option<[Cell; 2]> {
    match value {
        Value::List(list) if !value.is_pair() && list.items.len() <= 4 => {
            point_between(&list.items.iter().map(as_cell).collect::<Option<Vec<_>>>()?)
        }
        _ => as_cell(value).map(|cell| [cell; 2]),
    }
}

/// Whether a list of places is one of points. A list of two cells is a link unless it came from `points`.
pub(super) fn has_points(places: &List) -> bool {
    let is_point = |list: &List| list.role == Role::Point || matches!(list.items.len(), 1 | 4);
    places.items.iter().any(|place| matches!(place, Value::List(list) if is_point(list) && as_point(place).is_some()))
}

pub(super) fn check_lattice(grid: &Grid, word: &str) -> Result<(), Error> {
    if grid.lattice().has_four_sides() {
        return Ok(());
    }
    Err(Error::new(format!("a {} grid has no `{word}`", grid.lattice().name()))
        .with_hint("only flat grids of squares have them; every grid has `cells` and `links`"))
}

/// The places of an unknown on points.
pub(super) fn points_on(grid: &Grid, places: &List) -> Result<Vec<[Cell; 2]>, Error> {
    check_lattice(grid, "points")?;
    let read = |place: &Value| {
        let point = as_point(place).ok_or_else(|| not_a_point(place))?;
        if cells_at(point).any(|cell| grid.contains(cell)) {
            return Ok(point);
        }
        Err(Error::new(format!("{place} is not on the grid")).with_hint("take the places from `vertices` or `points`"))
    };
    places.items.iter().map(read).try_collect()
}

fn not_a_point(value: &Value) -> Error {
    value.not_a_known("a point", "write an entry of `vertices` or `points`: the list of the cells that meet there")
}

impl Workspace {
    pub(super) fn in_points(&mut self, map: &Map, key: &Value) -> Result<Value, Error> {
        if let Some(point) = as_point(key) {
            if point[0] == point[1] && is_on_vertices(map) {
                return Err(key.mismatch("a vertex", "for a cell's four vertices, write `MAP[corners(c)]`"));
            }
            if let Some(position) = map.picture.as_ref().and_then(|picture| picture.spacing.position_of(point)) {
                self.clues.read_cell(map, position);
            }
            return map.at(Place::Point(point));
        }
        if !key.is_list() && !matches!(key, Value::Map(_)) {
            return Err(not_a_point(key));
        }
        let keys = self.entries(key)?;
        if keys.items.iter().any(|item| as_cell(item).is_some()) {
            return Err(not_a_point(key));
        }
        self.spend(keys.items.len())?;
        let values = keys.items.iter().map(|key| self.in_points(map, key)).try_collect()?;
        self.list(values)
    }
}

/// A map that was worked out from others may have only vertices by chance, so this asks only pictures and unknowns.
fn is_on_vertices(map: &Map) -> bool {
    match &map.picture {
        Some(picture) => picture.spacing.position_of([Cell::default(); 2]).is_none(),
        None => map.unknown.is_some() && map.sites.points().unwrap_or_default().iter().copied().all(is_vertex),
    }
}

/// The four vertices of a cell.
pub(super) fn corners(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    check_lattice(&*work.board.grid()?, "vertices")?;
    work.list(vertices_of(cell(&given[0])?).map(Value::point).collect())
}
