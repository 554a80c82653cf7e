//! These words treat the [groups](super::groups) of a map as areas, which have cells, borders and a shape.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::groups::{Grouping, Network, map_of, node_of};
use super::words::Given;
use super::workspace::Workspace;
use crate::Error;
use crate::base::text::suggestion;
use crate::geometry::{Cell, Freedom, Lattice, Layout, named_set, polyforms};
use crate::model::logic::{Graph, GraphId, Groups, Join, Places, Term};
use crate::model::value::{Map, Sites, Value};

/// Every orientation of some shapes.
type Orientations = Arc<[Vec<Cell>]>;

#[derive(PartialEq, Eq, Hash)]
enum ShapeName {
    Text(Arc<str>),
    Polyforms(usize),
}

/// What `shaped` has worked out. A rule asks about the same shapes at every cell, and each copy covers several.
#[derive(Default)]
pub(super) struct Shapes {
    named: FxHashMap<ShapeName, Orientations>,
    /// Whether these nodes are a group.
    copies: FxHashMap<(GraphId, Vec<u32>), Term>,
}

pub(super) fn division(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let map = map_of(&given[0])?;
    if map.sites.places.len() == 0 {
        return Ok(Value::Truth(true));
    }
    if !matches!(map.sites.places, Places::Links(_)) {
        let hint = "declare it with `find same on links`, which is true between two cells of one area";
        return Err(given[0].mismatch("a map on links", hint));
    }
    let network = work.network(map, Grouping::Lines)?;
    Ok(match &network.known {
        Some(groups) => Value::Truth(groups.borrow().is_division()),
        None => Value::condition(work.terms.division(network.graph)),
    })
}

pub(super) fn area(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let network = work.grouped_cells(&given[0], given.optional(2))?;
    let start = node_of(&network, &given[0], &given[1])?;
    if let Some(known) = network.areas.borrow().get(&start) {
        return Ok(known.clone());
    }
    let len = network.cells.places.len();
    work.spend_on_values(len)?;
    let values =
        (0..len as u32).map(|node| network.joined(&mut work.terms, start.map(|start| [start, node]))).collect();
    work.check_terms()?;
    let area = Value::from(Map::new(network.cells.clone(), values));
    network.areas.borrow_mut().insert(start, area.clone());
    Ok(area)
}

pub(super) fn borders(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let network = work.grouped_cells(&given[0], None)?;
    work.word("edges")?;
    let edges = work.board.grid()?.edges();
    work.spend_on_values(4 * edges.len())?;
    let mut border = |edge: &[Cell; 2]| {
        let (graph, nodes) = (work.terms.graph(network.graph), edge.map(|cell| network.node(cell)));
        let [a, b] = nodes.map(|node| node.map_or(Term::FALSE, |node| graph.nodes[node as usize]));
        let across = nodes[0].and_then(|from| network.ways(graph, from).iter().find(|(to, _)| Some(*to) == nodes[1]));
        let join = across.map_or(Term::FALSE, |&(_, when)| when);
        let (is_beside_group, is_inside) = (work.terms.or([a, b]), work.terms.and([a, b, join]));
        let is_crossed = work.terms.not(is_inside);
        Value::condition(work.terms.and([is_beside_group, is_crossed]))
    };
    let values = edges.iter().map(&mut border).collect();
    Ok(Map::new(Sites::new(Places::Edges(edges.into())), values).into())
}

pub(super) fn congruent(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let network = work.grouped_cells(&given[0], given.optional(3))?;
    let ends = node_of(&network, &given[0], &given[1])?.zip(node_of(&network, &given[0], &given[2])?);
    let Some((a, b)) = ends else { return Ok(Value::Truth(false)) };
    let layout = *network.layout.get_or_init(|| {
        let cells = network.cells.cells().unwrap_or_default().into();
        work.terms.add_layout(Layout { lattice: work.board.lattice, cells })
    });
    Ok(match &network.known {
        Some(groups) => {
            work.spend(network.cells.places.len())?;
            Value::Truth(groups.borrow().are_congruent(work.terms.layout(layout), [a, b]))
        }
        None => Value::condition(work.terms.congruent(network.graph, layout, a, b)),
    })
}

/// The shapes are known, so this is a choice among their copies over the cell, and needs no propagator.
pub(super) fn shaped(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let network = work.grouped_cells(&given[0], None)?;
    let shapes = if given[2].is_list() { work.entries(&given[2])?.items.clone() } else { vec![given[2].clone()] };
    let shapes: Vec<Orientations> = shapes.iter().map(|shape| work.orientations(shape)).try_collect()?;
    let Some(node) = node_of(&network, &given[0], &given[1])? else { return Ok(Value::Truth(false)) };
    let (cell, lattice) = (network.cells.cells().unwrap_or_default()[node as usize], work.board.lattice);
    let mut copies = Vec::new();
    for shape in shapes.iter().flat_map(|orientations| orientations.iter()) {
        work.spend(shape.len().saturating_mul(shape.len()))?;
        for shift in lattice.shifts_onto(shape, cell) {
            let nodes: Option<Vec<u32>> = shape.iter().map(|&cell| network.node(cell + shift)).collect();
            copies.extend(nodes.map(|nodes| work.is_group(&network, nodes)));
        }
        work.check_terms()?;
    }
    Ok(Value::condition(work.terms.or(copies)))
}

pub(super) fn rooms(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    const HINT: &str = "a wall is a list of the two cells that it parts, as in `[[(0, 0), (0, 1)]]`";
    let (grid, lattice) = (work.board.grid()?, work.board.lattice);
    let (cells, mut links) =
        (grid.cells().collect_vec(), grid.links().into_iter().map(|link| (link, true)).collect_vec());
    work.spend_on_values(cells.len() + 2 * links.len())?;
    links.sort_unstable();
    for wall in &work.entries(&given[0])?.items {
        let ends = wall.as_line().filter(|&[a, b]| lattice.neighbours(a).contains(&b));
        let [a, b] = ends.ok_or_else(|| wall.not_a_known("two neighbouring cells", HINT))?;
        if let Ok(position) = links.binary_search_by_key(&[a.min(b), a.max(b)], |&(link, _)| link) {
            links[position].1 = false;
        }
    }
    let node = |cell: Cell| cells.partition_point(|&other| other < cell) as u32;
    let joins = links.into_iter().map(|(link, is_open)| Join { ends: link.map(node), when: Term::truth(is_open) });
    let graph = Graph { nodes: vec![Term::TRUE; cells.len()], joins: joins.collect(), ..Graph::default() };
    let groups = Groups::new(&graph, |term| work.terms.as_constant(term)).expect("walls are known");
    let rooms = groups.all().into_iter().map(|nodes| nodes.into_iter().map(|node| cells[node as usize]).collect());
    work.list_of_regions(rooms)
}

impl Workspace {
    /// Whether these sorted nodes, which hang together, are one whole group with all its inner joins on.
    fn is_group(&mut self, network: &Network, nodes: Vec<u32>) -> Term {
        let key = (network.graph, nodes);
        if let Some(&known) = self.shapes.copies.get(&key) {
            return known;
        }
        let (nodes, mut conditions) = (&key.1, Vec::new());
        let mut inner_joins = Vec::new();
        for (&node, position) in nodes.iter().zip(0..) {
            let graph = self.terms.graph(network.graph);
            conditions.push(graph.nodes[node as usize]);
            for &(to, when) in network.ways(graph, node) {
                if let Ok(other) = nodes.binary_search(&to) {
                    conditions.push(when);
                    inner_joins.push(Join { ends: [position, other as u32], when: Term::TRUE });
                } else {
                    let beyond = self.terms.graph(network.graph).nodes[to as usize];
                    let leaks = self.terms.and([when, beyond]);
                    conditions.push(self.terms.not(leaks));
                }
            }
        }
        // The map may lack a link that the shape needs, and a picture may be in several parts.
        let inside = Graph { nodes: vec![Term::TRUE; nodes.len()], joins: inner_joins, ..Graph::default() };
        conditions.push(Term::truth(Groups::new(&inside, |_| Some(1)).is_some_and(|groups| groups.is_connected())));
        let is_group = self.terms.and(conditions);
        *self.shapes.copies.entry(key).or_insert(is_group)
    }

    fn orientations(&mut self, shape: &Value) -> Result<Orientations, Error> {
        const HINT: &str = "write a picture such as `{ ## / #. }`, a name such as \"F\" or \"L4\", or `polyforms(5)`";
        let lattice = self.board.lattice;
        let name = match shape {
            Value::Map(map) if map.picture.is_some() => {
                let cells = self.cells(shape)?;
                self.spend_on_values(cells.len().saturating_mul(8))?;
                return Ok(lattice.orientations(&cells).into());
            }
            Value::Text(text) => ShapeName::Text(text.text.clone()),
            Value::Word(word) => match (&*word.text, word.arguments.as_deref()) {
                ("polyforms", Some([size])) => ShapeName::Polyforms(size.positive()?),
                _ => return Err(shape.mismatch("a shape", HINT)),
            },
            _ => return Err(shape.not_a_known("a shape", HINT)),
        };
        if let Some(known) = self.shapes.named.get(&name) {
            return Ok(known.clone());
        }
        let shapes = match &name {
            ShapeName::Text(name) => named_shapes(name, lattice).map_err(|error| shape.blamed(error))?,
            ShapeName::Polyforms(size) => polyforms(lattice, *size, Freedom { rotate: true, flip: true })?,
        };
        let all: Orientations = shapes.iter().flat_map(|shape| lattice.orientations(shape)).collect();
        self.spend_on_values(all.iter().map(Vec::len).sum())?;
        Ok(self.shapes.named.entry(name).or_insert(all).clone())
    }
}

/// One tetromino or pentomino, or the whole of either set.
fn named_shapes(name: &str, lattice: Lattice) -> Result<Vec<Vec<Cell>>, Error> {
    let all = ["tetrominoes", "pentominoes"].into_iter().filter_map(named_set).flatten().collect_vec();
    let one = || all.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|member| vec![member.clone()]);
    let Some(members) = named_set(&name.to_lowercase()).or_else(one) else {
        let error = Error::new(format!("no tetromino or pentomino is called \"{name}\""));
        return Err(error.with_hint(suggestion(name, all.iter().map(|(name, _)| *name))));
    };
    let squares = Lattice::default();
    if lattice.drawn_as(squares).is_none() {
        return Err(Error::new(format!("the shape \"{name}\" is made of squares"))
            .with_hint(format!("on a {} grid, draw the shape or write `polyforms(N)`", lattice.name())));
    }
    Ok(members.iter().map(|(_, cells)| lattice.adopt(cells, squares)).collect())
}
