//! `path`, and `loop` with directions or crossings, all come down to one plain loop in a graph that is made for them.
//!
//! A path is closed into a loop through one more node, outside the grid. A cell where the line may cross itself gets a
//! second node, an overpass, which the line takes when it goes straight up or down. Directions add the condition that
//! the line leaves each node that it enters.

use indexmap::{IndexMap, IndexSet};
use itertools::{Itertools, iproduct};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::arcs::line_condition;
use super::groups;
use super::points::as_point;
use super::words::Given;
use super::workspace::{Workspace, as_cell, condition};
use crate::Error;
use crate::geometry::points::{cells_at, is_vertex};
use crate::geometry::{Cell, Lattice};
use crate::model::logic::{Graph, Groups, Join, Places, Term, Terms};
use crate::model::value::{Map, Value};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Node {
    /// The centre of a cell, or another point.
    Point([Cell; 2]),
    /// An end of an edge, as the lattice names it.
    Corner((i32, i32)),
    Overpass(Cell),
    Outside,
}

impl Node {
    fn centre(cell: Cell) -> Self {
        Self::Point([cell; 2])
    }
}

#[derive(Clone, Copy)]
struct Segment {
    ends: [Node; 2],
    when: Term,
    /// The conditions for going from the first end, and from the second. They matter only if the route is directed.
    ways: [Term; 2],
}

impl Segment {
    fn undirected(ends: [Node; 2], when: Term) -> Self {
        Self { ends, when, ways: [when; 2] }
    }
}

/// The segments that a line may be made of. No two have the same ends.
#[derive(Default)]
pub(super) struct Route {
    segments: Vec<Segment>,
    is_directed: bool,
    /// The line must visit each of these if its condition holds, as a snake does each true cell.
    stops: Vec<(Node, Term)>,
}

/// The segments at one node.
#[derive(Default)]
struct Junction {
    touching: Vec<Term>,
    leaving: Vec<Term>,
    entering: Vec<Term>,
}

impl Route {
    fn junctions(&self) -> IndexMap<Node, Junction, FxBuildHasher> {
        let mut junctions: IndexMap<Node, Junction, _> = IndexMap::default();
        for (segment, end) in iproduct!(&self.segments, 0..2) {
            let junction = junctions.entry(segment.ends[end]).or_default();
            junction.touching.push(segment.when);
            junction.leaving.push(segment.ways[end]);
            junction.entering.push(segment.ways[1 - end]);
        }
        junctions
    }

    /// With `only_touched`, a node is on only if one of its segments is.
    pub fn graph(&self, terms: &mut Terms, only_touched: bool) -> Graph {
        let junctions = self.junctions();
        let number = |node: Node| junctions.get_index_of(&node).expect("each end has a junction") as u32;
        let joins = self.segments.iter().map(|segment| Join { ends: segment.ends.map(number), when: segment.when });
        let is_on = |junction: &Junction| if only_touched { terms.or(junction.touching.clone()) } else { Term::TRUE };
        Graph { nodes: junctions.values().map(is_on).collect(), joins: joins.collect(), values: Vec::new() }
    }

    fn close_between(&mut self, [from, to]: [Node; 2]) {
        for ends in [[Node::Outside, from], [to, Node::Outside]] {
            self.segments.push(Segment { ends, when: Term::TRUE, ways: [Term::TRUE, Term::FALSE] });
        }
    }

    /// Joins each node to the outside if the line stops there.
    fn close_at_loose_ends(&mut self, terms: &mut Terms) {
        for (node, junction) in self.junctions() {
            let degree = count(terms, &junction.touching);
            let (when, leaves) = (terms.is(degree, 1), terms.or(junction.leaving));
            let ways = [leaves, terms.not(leaves)].map(|way| terms.and([when, way]));
            self.segments.push(Segment { ends: [Node::Outside, node], when, ways });
        }
        // Otherwise a closed loop would pass for a path.
        self.stops.push((Node::Outside, Term::TRUE));
    }

    fn add_overpasses(&mut self, terms: &mut Terms, crossings: &[Cell]) {
        let both_orders = |segment: &Segment| {
            let [a, b] = segment.ends;
            [([a, b], segment.when), ([b, a], segment.when)]
        };
        let between: FxHashMap<[Node; 2], Term> = self.segments.iter().flat_map(both_orders).collect();
        // By a crossing and the cell above or below it: its overpass, and the condition for taking that.
        let mut overpasses = FxHashMap::default();
        for &cell in crossings {
            let arms = Lattice::NAMED_STEPS.map(|(_, step)| [cell, cell + step].map(Node::centre));
            if let [Some(&up), Some(_), Some(&down), Some(_)] = arms.map(|arm| between.get(&arm)) {
                let overpass = (Node::Overpass(cell), terms.and([up, down]));
                overpasses.extend([(arms[0], overpass), (arms[2], overpass)]);
            }
        }
        for Segment { ends: [a, b], when, ways } in std::mem::take(&mut self.segments) {
            let [at_a, at_b] = [[a, b], [b, a]].map(|arm| match overpasses.get(&arm) {
                Some(&(overpass, is_taken)) => vec![(overpass, is_taken), (arm[0], terms.not(is_taken))],
                None => vec![(arm[0], Term::TRUE)],
            });
            for ((a, is_at_a), (b, is_at_b)) in iproduct!(at_a, at_b) {
                let mut here = |condition: Term| terms.and([condition, is_at_a, is_at_b]);
                self.segments.push(Segment { ends: [a, b], when: here(when), ways: ways.map(here) });
            }
        }
    }

    fn is_one_loop(&self, terms: &mut Terms) -> Term {
        let graph = self.graph(terms, false);
        let mut conditions = vec![match Groups::new(&graph, |term| terms.as_constant(term)) {
            Some(known) => Term::truth(known.is_one_loop()),
            None => {
                let graph = terms.add_graph(graph);
                terms.one_loop(graph)
            }
        }];
        let junctions = self.junctions();
        for &(node, is_stop) in &self.stops {
            let is_visited = terms.or(junctions.get(&node).into_iter().flat_map(|at| at.touching.iter().copied()));
            conditions.push(terms.implies(is_stop, is_visited));
        }
        if self.is_directed {
            for segment in &self.segments {
                let goes_both_ways = terms.and(segment.ways);
                conditions.push(terms.not(goes_both_ways));
            }
            conditions.extend(junctions.values().map(|junction| junction.is_passed_through(terms)));
        }
        terms.and(conditions)
    }

    /// The path from a node to itself has no segment.
    fn stays_at(&self, terms: &mut Terms, node: Node) -> Term {
        let others = self.stops.iter().filter(|&&(stop, _)| stop != node).map(|&(_, is_stop)| is_stop);
        let strays = terms.or(self.segments.iter().map(|segment| segment.when).chain(others));
        terms.not(strays)
    }
}

impl Junction {
    /// The line enters once and leaves once, or does neither.
    fn is_passed_through(&self, terms: &mut Terms) -> Term {
        let [enters, leaves] = [&self.entering, &self.leaving].map(|ways| terms.or(ways.iter().copied()));
        let mut conditions = vec![terms.implies(enters, leaves), terms.implies(leaves, enters)];
        for ways in [&self.entering, &self.leaving] {
            let times = count(terms, ways);
            conditions.push(terms.at_most(times, 1));
        }
        terms.and(conditions)
    }
}

/// Any other list is a slip for a map, and is reported as one.
pub(super) fn is_list_of_lines(value: &Value) -> bool {
    matches!(value, Value::List(list) if list.items.first().is_none_or(Value::is_list))
}

fn count(terms: &mut Terms, conditions: &[Term]) -> Term {
    terms.sum(conditions.iter().map(|&condition| (1, condition)), 0).expect("a count cannot overflow")
}

impl Workspace {
    /// Of a map, or of a list of `[end, end, condition]`.
    pub(super) fn route(&mut self, value: &Value) -> Result<Route, Error> {
        const VALUES_FOR_A_SEGMENT: usize = 16;
        let route = match value {
            Value::Map(map) if map.sites.are_arcs() => self.route_of_arcs(map)?,
            _ if is_list_of_lines(value) => self.route_of_list(value)?,
            _ => {
                let map = groups::map_of(value)?;
                self.note_undirected_use(map);
                self.clues.read_whole(map);
                if map.sites.lines().is_some() { self.route_of_lines(map)? } else { self.route_of_cells(map)? }
            }
        };
        self.spend_on_values(VALUES_FOR_A_SEGMENT * (route.segments.len() + route.stops.len()))?;
        Ok(route)
    }

    fn route_of_arcs(&mut self, map: &Map) -> Result<Route, Error> {
        let links = self.ways_by_link(map)?.into_iter();
        let segment =
            |(ends, ways): ([Cell; 2], _)| Segment { ends: ends.map(Node::centre), when: self.terms.or(ways), ways };
        Ok(Route { segments: links.map(segment).collect(), is_directed: true, ..Route::default() })
    }

    fn route_of_lines(&self, map: &Map) -> Result<Route, Error> {
        let segment = |(&line, value): (&[Cell; 2], &Value)| {
            let ends = match map.sites.places {
                Places::Edges(_) => groups::ends_of_edge(self.board.lattice, line)?.map(Node::Corner),
                _ => line.map(Node::centre),
            };
            Ok::<_, Error>(Segment::undirected(ends, line_condition(value)?))
        };
        let lines = map.sites.lines().unwrap_or_default().iter().zip(&map.values.items);
        Ok(Route { segments: lines.map(segment).try_collect()?, ..Route::default() })
    }

    /// Any two true cells that are neighbours are joined, so the line cannot run beside itself.
    fn route_of_cells(&mut self, map: &Map) -> Result<Route, Error> {
        let is_true: Vec<Term> = map.values.items.iter().map(condition).try_collect()?;
        let mut route = Route::default();
        for (&cell, &is_stop) in map.sites.cells().unwrap_or_default().iter().zip(&is_true) {
            route.stops.push((Node::centre(cell), is_stop));
            for other in self.board.lattice.neighbours(cell).filter(|&other| other > cell) {
                let Some(position) = map.sites.position(other) else { continue };
                let when = self.terms.and([is_stop, is_true[position]]);
                route.segments.push(Segment::undirected([cell, other].map(Node::centre), when));
            }
        }
        Ok(route)
    }

    /// A line that is listed twice is there if either condition holds.
    fn route_of_list(&mut self, list: &Value) -> Result<Route, Error> {
        const HINT: &str = "list lines as `[end, end, condition]`, between two different cells or vertices";
        let mut conditions: IndexMap<[Node; 2], Vec<Term>, FxBuildHasher> = IndexMap::default();
        for item in &self.contents(list)?.items {
            let wrong = || item.mismatch("a line", HINT);
            let Value::List(parts) = item else { return Err(wrong()) };
            let [a, b, when] = &parts.items[..] else { return Err(wrong()) };
            let (a, b) = as_point(a).zip(as_point(b)).filter(|(a, b)| a != b).ok_or_else(wrong)?;
            conditions.entry([a.min(b), a.max(b)].map(Node::Point)).or_default().push(condition(when)?);
        }
        let segment = |(ends, conditions): (_, Vec<Term>)| Segment::undirected(ends, self.terms.or(conditions));
        Ok(Route { segments: conditions.into_iter().map(segment).collect(), ..Route::default() })
    }

    /// Where a path starts or stops.
    fn end_of(&self, lines: &Value, route: &Route, end: &Value) -> Result<Node, Error> {
        let (lattice, grid) = (self.board.lattice, self.board.grid()?);
        let (point, node) = match lines {
            Value::Map(map) if matches!(map.sites.places, Places::Edges(_)) => {
                let vertex = as_point(end).filter(|&point| is_vertex(point) && lattice.has_four_sides());
                let vertex =
                    vertex.ok_or_else(|| end.not_a_known("a vertex", "take it from `vertices` or `corners(c)`"))?;
                (vertex, Node::Corner(lattice.corner_at(vertex)))
            }
            _ => {
                let point = if lines.is_list() { as_point(end) } else { as_cell(end).map(|cell| [cell; 2]) };
                let point = point.ok_or_else(|| end.not_a_known("a cell", "write it as `(row, column)`"))?;
                (point, Node::Point(point))
            }
        };
        let is_on_grid = grid.contains(point[0]) || cells_at(point).any(|cell| grid.contains(cell));
        if is_on_grid || route.segments.iter().any(|segment| segment.ends.contains(&node)) {
            return Ok(node);
        }
        Err(Error::new(format!("{end} is not on the grid")).with_hint("cells are (row, column), counted from 0"))
    }

    fn crossings(&mut self, lines: &Value, cells: Option<&Value>) -> Result<IndexSet<Cell, FxBuildHasher>, Error> {
        let Some(cells) = cells else { return Ok(IndexSet::default()) };
        let are_links = |map: &Map| matches!(map.sites.places, Places::Links(_) | Places::Arcs(_));
        let can_cross = if let Value::Map(map) = lines { are_links(map) || map.sites.places.len() == 0 } else { true };
        if !can_cross || !self.board.lattice.has_four_sides() {
            return Err(Error::new("this line cannot have `crossings`")
                .with_hint("only links and arcs can cross, and only on a flat grid of squares"));
        }
        if matches!(cells, Value::Map(map) if map.picture.is_none()) {
            return Err(cells.mismatch("a list of cells", "list every cell where the line may cross, and add a rule"));
        }
        Ok(self.cells(cells)?.into_iter().collect())
    }

    fn one_loop_of(&mut self, mut route: Route, crossings: &[Cell]) -> Result<Value, Error> {
        route.add_overpasses(&mut self.terms, crossings);
        let is_one_loop = route.is_one_loop(&mut self.terms);
        self.check_terms()?;
        Ok(Value::condition(is_one_loop))
    }
}

pub(super) fn one_loop(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let (lines, crossings) = (&given[0], given.optional(1));
    if crossings.is_none() && matches!(lines, Value::Map(map) if !map.sites.are_arcs()) {
        return groups::one_loop(work, given);
    }
    let (route, crossings) = (work.route(lines)?, work.crossings(lines, crossings)?);
    work.one_loop_of(route, &Vec::from_iter(crossings))
}

pub(super) fn path(work: &mut Workspace, given: &Given) -> Result<Value, Error> {
    let lines = &given[0];
    let (mut route, mut crossings) = (work.route(lines)?, work.crossings(lines, given.optional(3))?);
    match (given.optional(1), given.optional(2)) {
        (None, None) => route.close_at_loose_ends(&mut work.terms),
        (Some(from), Some(to)) => {
            let ends = [work.end_of(lines, &route, from)?, work.end_of(lines, &route, to)?];
            if ends[0] == ends[1] {
                let is_true = match lines {
                    Value::Map(map) if map.sites.lines().is_none() => {
                        condition(&work.look_up(lines, std::slice::from_ref(from))?)?
                    }
                    _ => Term::TRUE,
                };
                let stays = route.stays_at(&mut work.terms, ends[0]);
                return Ok(Value::condition(work.terms.and([is_true, stays])));
            }
            crossings.retain(|&cell| !ends.contains(&Node::centre(cell)));
            route.close_between(ends);
        }
        _ => {
            return Err(Error::new("`path` needs both its ends, or neither").with_hint(
                "write `path(lines, from, to)`, or `path(lines)` with a rule such as `count(lines[c]) == 1`",
            ));
        }
    }
    work.one_loop_of(route, &Vec::from_iter(crossings))
}
