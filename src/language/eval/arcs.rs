//! An arc is a link with a direction. These words make arcs, and read the maps that are on them.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::words::Given;
use super::workspace::{Workspace, as_cell, cell, condition};
use crate::Error;
use crate::geometry::Cell;
use crate::model::logic::{Places, Term};
use crate::model::value::{Map, Role, Sites, Value};

/// A list of two cells, which may be written as TOML and JSON write them.
fn as_arc(value: &Value) -> Option<[Cell; 2]> {
    let Value::List(list) = value else { return None };
    let [from, to] = &list.items[..] else { return None };
    Some([as_cell(from)?, as_cell(to)?]).filter(|[from, to]| from != to)
}

fn map_on_arcs(value: &Value) -> Result<&Map, Error> {
    match value {
        Value::Map(map) if map.sites.are_arcs() || map.sites.places.len() == 0 => Ok(map),
        _ => Err(value.mismatch("a map on arcs", "declare lines that have a direction with `find NAME on arcs`")),
    }
}

/// The same two-cell lists, as arcs from the first cell to the second.
pub(super) fn directed(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let mut arcs = Vec::new();
    for item in &work.entries(&given[0])?.items {
        let ends = as_arc(item)
            .ok_or_else(|| item.not_a_known("a list of two different cells", "write `directed([[a, b], ...])`"))?;
        arcs.push(work.list_as(ends.map(Value::Pair).into(), Role::Arc)?);
    }
    work.list(arcs)
}

/// A map on links: whether the arc in either direction is true.
pub(super) fn undirected(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let links = work.ways_by_link(map_on_arcs(&given[0])?)?;
    let values = links.values().map(|&ways| Value::condition(work.terms.or(ways))).collect();
    Ok(Map::new(Sites::new(Places::Links(links.into_keys().collect())), values).into())
}

pub(super) fn outgoing(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    arcs_with_end(work, given, 0)
}

pub(super) fn incoming(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    arcs_with_end(work, given, 1)
}

/// The values of the arcs whose first or second end is a cell.
fn arcs_with_end(work: &mut Workspace, given: &Given, end: usize) -> Result<Value, Error> {
    let (map, cell) = (map_on_arcs(&given[0])?, cell(&given[1])?);
    let arcs = map.sites.lines().unwrap_or_default();
    let touching = map.sites.lines_at(cell, work.board.lattice).iter().map(|&position| position as usize);
    let values = touching.filter(|&arc| arcs[arc][end] == cell).map(|arc| map.values.items[arc].clone()).collect_vec();
    work.list(values)
}

impl Workspace {
    /// For each link under a map's arcs, the conditions for going along it from its first cell, and from its second.
    pub(super) fn ways_by_link(&mut self, map: &Map) -> Result<BTreeMap<[Cell; 2], [Term; 2]>, Error> {
        let mut links = BTreeMap::new();
        self.spend_on_values(4 * map.values.items.len())?;
        for (&[from, to], value) in map.sites.lines().unwrap_or_default().iter().zip(&map.values.items) {
            let ways = links.entry([from.min(to), from.max(to)]).or_insert([Term::FALSE; 2]);
            ways[usize::from(from > to)] = line_condition(value)?;
        }
        Ok(links)
    }
}

/// Whether a line is there.
pub(super) fn line_condition(value: &Value) -> Result<Term, Error> {
    condition(value).map_err(|error| error.with_hint("compare the map, as in `MAP > 0`, to say which lines are there"))
}
