//! `connected`, `size`, `joined`, `loop` and `acyclic` ask about the groups of a map. The map is made into a graph once,
//! and its nodes and joins are conditions. If those are all known, so is the answer.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::arcs::line_condition;
use super::routes::is_list_of_lines;
use super::words::Given;
use super::workspace::{Workspace, cell, condition};
use crate::Error;
use crate::geometry::{Cell, Lattice};
use crate::model::logic::{Graph, GraphId, Groups, Join, LayoutId, NodeSetId, Place, Places, Term, Terms};
use crate::model::value::{List, Role, Value};
use crate::model::value::{Map, Sites};

/// How a map is made into a graph.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Grouping {
    /// By the lattice's own neighbours, or by these steps.
    Cells(Option<Vec<Cell>>),
    /// Every end of a line is a node.
    Lines,
    /// An end counts only if a true line touches it.
    TouchedLines,
}

/// The graphs that have been made of maps, by the address of a map's values. Those are kept so that it is not used again.
pub(super) type Networks = FxHashMap<(*const List, Grouping), (Arc<List>, Rc<Network>)>;

pub(super) struct Network {
    pub graph: GraphId,
    /// The cell of each node, unless the nodes are corners.
    pub cells: Arc<Sites>,
    /// If the map is known, so is every answer.
    pub known: Option<RefCell<Groups>>,
    /// By the address of each list, which is kept so that the address is not used again.
    counted: RefCell<FxHashMap<*const List, (Arc<List>, Counted)>>,
    /// The results of `area`, by node.
    pub areas: RefCell<FxHashMap<Option<u32>, Value>>,
    pub layout: OnceCell<LayoutId>,
    ways: OnceCell<Vec<Vec<(u32, Term)>>>,
}

/// The nodes that `size` counts, and the graph that has them.
type Counted = (GraphId, NodeSetId);

impl Network {
    pub fn node(&self, cell: Cell) -> Option<u32> {
        self.cells.position(cell).map(|node| node as u32)
    }

    /// The other end and the condition of each of a node's joins. `graph` is its own.
    pub fn ways(&self, graph: &Graph, node: u32) -> &[(u32, Term)] {
        let ways = self.ways.get_or_init(|| {
            let mut ways = vec![Vec::new(); graph.nodes.len()];
            for &Join { ends: [a, b], when } in &graph.joins {
                ways[a as usize].push((b, when));
                ways[b as usize].push((a, when));
            }
            ways
        });
        &ways[node as usize]
    }

    /// There are no ends if a cell is off the map.
    pub fn joined(&self, terms: &mut Terms, ends: Option<[u32; 2]>) -> Value {
        match (ends, &self.known) {
            (None, _) => Value::Truth(false),
            (Some(ends), Some(groups)) => Value::Truth(groups.borrow().are_joined(ends)),
            (Some([a, b]), None) => Value::condition(terms.joined(self.graph, a, b)),
        }
    }
}

impl Workspace {
    pub(super) fn network(&mut self, map: &Map, grouping: Grouping) -> Result<Rc<Network>, Error> {
        let key = (Arc::as_ptr(&map.values), grouping.clone());
        if let Some((_, network)) = self.networks.get(&key) {
            return Ok(network.clone());
        }
        if map.sites.are_arcs() {
            return Err(Error::new("of the words about groups, only `loop` and `path` follow the directions of arcs")
                .with_hint("to ignore the directions, write `undirected(MAP)`"));
        }
        self.note_undirected_use(map);
        self.clues.read_whole(map);
        let (graph, cells) = match &grouping {
            Grouping::Cells(steps) => (self.graph_of_cells(map, steps.as_deref())?, map.sites.clone()),
            _ => self.graph_of_lines(map, grouping == Grouping::TouchedLines)?,
        };
        let network = self.network_of_graph(graph, cells);
        self.networks.insert(key, (map.values.clone(), network.clone()));
        Ok(network)
    }

    fn network_of_graph(&mut self, graph: Graph, cells: Arc<Sites>) -> Rc<Network> {
        let known = Groups::new(&graph, |term| self.terms.as_constant(term)).map(RefCell::new);
        let graph = self.terms.add_graph(graph);
        Rc::new(Network {
            graph,
            cells,
            known,
            counted: RefCell::default(),
            areas: RefCell::default(),
            layout: OnceCell::new(),
            ways: OnceCell::new(),
        })
    }

    fn graph_of_cells(&mut self, map: &Map, steps: Option<&[Cell]>) -> Result<Graph, Error> {
        let (cells, lattice) = (map.sites.cells().unwrap_or_default(), self.board.lattice);
        let reach = steps.map_or_else(|| lattice.directions().len(), <[Cell]>::len);
        self.spend_on_values(cells.len().saturating_mul(reach + 1))?;
        let mut ends = Vec::new();
        for (node, &cell) in cells.iter().enumerate() {
            let others = match steps {
                Some(steps) => steps.iter().map(|&step| cell + step).collect_vec(),
                None => lattice.neighbours(cell).collect(),
            };
            let others =
                others.into_iter().filter_map(|other| map.sites.position(other)).filter(|&other| other != node);
            ends.extend(others.map(|other| [node.min(other) as u32, node.max(other) as u32]));
        }
        let ends = ends.into_iter().sorted_unstable().dedup();
        if map.is_truth {
            let nodes = map.values.items.iter().map(condition).try_collect()?;
            return Ok(Graph {
                nodes,
                joins: ends.map(|ends| Join { ends, when: Term::TRUE }).collect(),
                values: Vec::new(),
            });
        }
        let (values, _) = self.comparable(&map.values.items)?;
        let mut joins = Vec::new();
        for ends in ends {
            joins.push(Join { ends, when: self.terms.equal(values[ends[0] as usize], values[ends[1] as usize])? });
            self.check_terms()?;
        }
        Ok(Graph { nodes: vec![Term::TRUE; cells.len()], joins, values })
    }

    fn graph_of_lines(&mut self, map: &Map, only_touched: bool) -> Result<(Graph, Arc<Sites>), Error> {
        let lines = map.sites.lines().unwrap_or_default();
        self.spend_on_values(4 * lines.len())?;
        let (mut cells, mut corners) = (Vec::new(), IndexSet::<_, FxBuildHasher>::default());
        let ends: Vec<[u32; 2]> = if matches!(map.sites.places, Places::Edges(_)) {
            let ends: Vec<_> = lines.iter().map(|&edge| ends_of_edge(self.board.lattice, edge)).try_collect()?;
            ends.into_iter().map(|ends| ends.map(|corner| corners.insert_full(corner).0 as u32)).collect()
        } else {
            let grid = self.board.grid()?;
            self.spend(grid.volume())?;
            cells = grid.cells().chain(lines.iter().flatten().copied()).sorted_unstable().dedup().collect();
            lines.iter().map(|ends| ends.map(|end| cells.partition_point(|&cell| cell < end) as u32)).collect()
        };
        let conditions: Vec<Term> = map.values.items.iter().map(line_condition).try_collect()?;
        let joins = ends.into_iter().zip(conditions).map(|(ends, when)| Join { ends, when }).collect_vec();
        let mut nodes = vec![Term::TRUE; cells.len().max(corners.len())];
        if only_touched {
            let mut touching = vec![Vec::new(); nodes.len()];
            joins.iter().for_each(|join| join.ends.iter().for_each(|&end| touching[end as usize].push(join.when)));
            nodes = touching.into_iter().map(|lines| self.terms.or(lines)).collect();
        }
        Ok((Graph { nodes, joins, values: Vec::new() }, Sites::new(Places::Cells(Arc::from(cells)))))
    }

    /// `for_lines` is the grouping if the map is on links or edges.
    fn grouped(&mut self, map: &Map, steps: Option<&Value>, for_lines: Grouping) -> Result<Rc<Network>, Error> {
        let grouping = match (map.sites.lines(), steps) {
            (Some(_), None) => for_lines,
            (Some(_), Some(_)) => {
                let error = Error::new(format!("a map on {} takes no `steps`", map.sites.noun()));
                return Err(error.with_hint("remove them: its own lines say what is joined"));
            }
            (None, None) => Grouping::Cells(None),
            (None, Some(steps)) => {
                let steps = self.cells(steps)?;
                Grouping::Cells(Some(steps).filter(|steps| *steps != self.board.lattice.directions()))
            }
        };
        self.network(map, grouping)
    }

    /// The graph for a word that asks about no cell, and so takes a list of lines too.
    fn grouped_or_listed(&mut self, given: &Given, for_lines: Grouping) -> Result<Rc<Network>, Error> {
        if !is_list_of_lines(&given[0]) || given.optional(1).is_some() {
            return self.grouped(map_of(&given[0])?, given.optional(1), for_lines);
        }
        let graph = self.route(&given[0])?.graph(&mut self.terms, for_lines == Grouping::TouchedLines);
        Ok(self.network_of_graph(graph, Sites::new(Places::Cells(Arc::default()))))
    }

    /// The graph for words such as `size`, whose nodes must be cells.
    pub(super) fn grouped_cells(&mut self, value: &Value, steps: Option<&Value>) -> Result<Rc<Network>, Error> {
        let map = map_of(value)?;
        if matches!(map.sites.places, Places::Edges(_)) {
            let hint = "for the cells that no fence parts, use `links` that are true where the fence is not";
            return Err(value.mismatch("a map on cells or links", hint));
        }
        self.grouped(map, steps, Grouping::Lines)
    }

    /// `among` is some cells, or a map of true and false that picks them.
    fn counted(&mut self, network: &Network, among: &Value) -> Result<Counted, Error> {
        let list = match among {
            Value::Map(map) if map.is_truth => map.values.clone(),
            Value::Map(map) if map.values.items.iter().any(Value::is_unknown) => {
                let hint = "say which of its cells count, as in `among = (MAP == 3)`";
                return Err(among.mismatch("cells, or a map of true and false", hint));
            }
            _ if among.as_pair().is_some() => self.shared_list(vec![among.clone()], Role::Plain)?,
            _ => self.entries(among)?,
        };
        if let Some(&(_, counted)) = network.counted.borrow().get(&Arc::as_ptr(&list)) {
            return Ok(counted);
        }
        let nodes = self.cells(among)?.into_iter().map(|cell| network.node(cell));
        let counted = match among {
            Value::Map(map) if map.is_truth => {
                let conditions: Vec<Term> = self.contents(among)?.items.iter().map(condition).try_collect()?;
                let picked = nodes.zip(conditions).filter_map(|(node, counts)| Some((node?, counts)));
                self.counted_if(network, picked.filter(|&(_, counts)| counts != Term::FALSE).collect())?
            }
            _ => (network.graph, self.terms.add_node_set(nodes.flatten().collect())),
        };
        network.counted.borrow_mut().insert(Arc::as_ptr(&list), (list, counted));
        Ok(counted)
    }

    /// A node that may or may not count gets a leaf, which is on just if it does. The leaf is counted in its place.
    fn counted_if(&mut self, network: &Network, picked: Vec<(u32, Term)>) -> Result<Counted, Error> {
        if picked.iter().all(|&(_, counts)| counts == Term::TRUE) {
            return Ok((network.graph, self.terms.add_node_set(picked.into_iter().map(|(node, _)| node).collect())));
        }
        let mut graph = Graph { values: Vec::new(), ..self.terms.graph(network.graph).clone() };
        self.spend_on_values(graph.nodes.len() + graph.joins.len())?;
        let mut leaves = Vec::new();
        for (node, counts) in picked {
            let leaf = graph.nodes.len() as u32;
            graph.nodes.push(counts);
            graph.joins.push(Join { ends: [node, leaf], when: Term::TRUE });
            leaves.push(leaf);
        }
        Ok((self.terms.add_graph(graph), self.terms.add_node_set(leaves)))
    }
}

pub(super) fn ends_of_edge(lattice: Lattice, edge: [Cell; 2]) -> Result<[(i32, i32); 2], Error> {
    lattice.edge_ends(edge).ok_or_else(|| {
        Error::new("some of these edges are not between neighbours").with_hint("take them all from `edges`")
    })
}

pub(super) fn map_of(value: &Value) -> Result<&Map, Error> {
    match value {
        Value::Map(map) if map.sites.points().is_some() => Err(value.mismatch(
            "a map on cells, links or edges",
            "say how its points are joined, in a list of `[point, point, condition]`",
        )),
        Value::Map(map) => Ok(map),
        Value::List(_) => Err(value.mismatch("a map", "for part of a map, write `only(MAP, CELLS)`")),
        _ => {
            Err(value.mismatch("a map", "write an unknown on cells or links, or an operator on one such as `not sea`"))
        }
    }
}

/// The node of a cell. A map of true and false is false elsewhere; any other must have the cell.
pub(super) fn node_of(network: &Network, map: &Value, place: &Value) -> Result<Option<u32>, Error> {
    let (map, cell) = (map_of(map)?, cell(place)?);
    match network.node(cell) {
        None if !map.is_truth => Err(Error::new(format!("this map has no value at {cell}, so there is no group"))
            .with_hint("test for the place first, as in `if c in MAP`")),
        node => Ok(node),
    }
}

/// The map with no places but these cells, or the lines between them, so that groups stay within them.
pub(super) fn only(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let map = map_of(&given[0])?;
    let mut cells = work.cells(&given[1])?;
    if let Some(lines) = map.sites.lines() {
        work.spend_on_values(lines.len())?;
        work.note_undirected_use(map);
        cells.sort_unstable();
        let is_inside = |end: &Cell| cells.binary_search(end).is_ok();
        // A link needs both its cells, but a cell has all its sides.
        let are_edges = matches!(map.sites.places, Places::Edges(_));
        let is_kept =
            |ends: &[Cell; 2]| if are_edges { ends.iter().any(is_inside) } else { ends.iter().all(is_inside) };
        let entries = lines.iter().copied().zip(map.values.items.iter().cloned());
        let (kept, values): (Vec<_>, Vec<_>) = entries.filter(|(ends, _)| is_kept(ends)).unzip();
        let places = match map.sites.places {
            Places::Edges(_) => Places::Edges(kept.into()),
            Places::Arcs(_) => Places::Arcs(kept.into()),
            _ => Places::Links(kept.into()),
        };
        return Ok(Map::new(Sites::new(places), values).into());
    }
    cells.retain(|&cell| map.sites.position(cell).is_some());
    cells.sort_unstable();
    cells.dedup();
    work.spend_on_values(3 * cells.len() + 40)?;
    cells.iter().for_each(|&cell| work.clues.read_cell(map, cell));
    let values = cells.iter().map(|&cell| map.at(Place::Cell(cell))).try_collect()?;
    Ok(Map::new(Sites::new(Places::Cells(cells.into())), values).into())
}

pub(super) fn connected(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let network = work.grouped_or_listed(given, Grouping::TouchedLines)?;
    Ok(match &network.known {
        Some(groups) => Value::Truth(groups.borrow().is_connected()),
        None => Value::condition(work.terms.connected(network.graph)),
    })
}

pub(super) fn acyclic(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let network = work.grouped_or_listed(given, Grouping::Lines)?;
    Ok(match &network.known {
        Some(groups) => Value::Truth(groups.borrow().is_acyclic()),
        None => Value::condition(work.terms.acyclic(network.graph)),
    })
}

pub(super) fn one_loop(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let map = map_of(&given[0])?;
    if map.sites.places.len() == 0 {
        return Ok(Value::Truth(false));
    }
    if map.sites.lines().is_none() {
        return Err(given[0].mismatch("a map on links or edges", "declare the loop with `find NAME on links`"));
    }
    let network = work.network(map, Grouping::Lines)?;
    Ok(match &network.known {
        Some(groups) => Value::Truth(groups.borrow().is_one_loop()),
        None => Value::condition(work.terms.one_loop(network.graph)),
    })
}

pub(super) fn size(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let network = work.grouped_cells(&given[0], given.optional(3))?;
    let counted = given.optional(2).map(|among| work.counted(&network, among)).transpose()?;
    let (graph, among) = counted.map_or((network.graph, None), |(graph, among)| (graph, Some(among)));
    let Some(node) = node_of(&network, &given[0], &given[1])? else { return Ok(Value::Number(0)) };
    if let Some(groups) = network.known.as_ref().filter(|_| graph == network.graph) {
        return Ok(Value::Number(groups.borrow_mut().size(&work.terms, node, among)));
    }
    let size = work.terms.group_size(graph, node, among);
    Ok(work.amount(size))
}

pub(super) fn joined(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let network = work.grouped_cells(&given[0], given.optional(3))?;
    let ends = node_of(&network, &given[0], &given[1])?.zip(node_of(&network, &given[0], &given[2])?);
    Ok(network.joined(&mut work.terms, ends.map(Into::into)))
}
