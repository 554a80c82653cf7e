//! This finds the shortest legal path and, among those, the one with the fewest turns, by petgraph's breadth-first
//! search over the state graph.
//!
//! States arrive in order of length, so one is worth keeping only if it has fewer turns than every earlier state
//! on its cell and axis. The first pass ignores the limit and keeps only states of the least length, which is
//! linear in the cells. If its path turns too often, a second pass also keeps longer states that save turns, as
//! long as a flood from the target says that they can still arrive within the limit.

use petgraph::visit::{Bfs, VisitMap};

use super::field::{Field, Spot};
use super::steps::Heading;
use super::{Flood, State, StateGraph, two_turns};
use crate::Cell;
use crate::solvers::linking::Move;

/// The searches' tables, kept between searches so that a short path costs little on a large board.
pub(crate) struct PathFinder {
    flood: Flood,
    /// The states that were kept, in the order of the queue.
    records: Vec<Record>,
    /// For each spot and way, its last record. An entry counts only if that record points back at it.
    latest: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Record {
    state: State,
    parent: u32,
}

impl PathFinder {
    pub fn new(field: &Field) -> Self {
        Self { flood: Flood::default(), records: Vec::new(), latest: vec![0; field.ways() * field.area()] }
    }

    /// The fewest turns of any path, however long.
    pub fn fewest_turns(&mut self, field: &Field, from: Spot, to: Spot) -> Option<u32> {
        self.flood.find(field, from, u32::MAX, |spot| spot == to).map(|(_, turns)| turns)
    }

    /// The best path with at most `limit` turns.
    pub fn search(&mut self, field: &Field, from: Spot, to: Spot, limit: u32) -> Option<Move> {
        self.search_within(field, from, to, limit, u32::MAX)
    }

    /// The same, among paths of at most `most_steps` steps.
    fn search_within(&mut self, field: &Field, from: Spot, to: Spot, limit: u32, most_steps: u32) -> Option<Move> {
        let unlimited = self.pass(&StateGraph { field, target: to, limit: u32::MAX }, from, most_steps, false)?;
        if unlimited.turns() <= limit as usize {
            return Some(unlimited);
        }
        self.flood.find(field, to, limit, |_| false);
        self.pass(&StateGraph { field, target: to, limit }, from, most_steps, true)
    }

    /// A path as good as that of [`Self::search`], for two spots that are known to link. It is read off the
    /// bitsets where they settle the matter, and otherwise sought close to the direct line first. If steps
    /// cannot be taken back, it may start at `to`.
    pub fn route(&mut self, field: &Field, from: Spot, to: Spot, limit: u32) -> Option<Move> {
        if !field.steps.are_plain {
            let back = field.steps.are_directed.then(|| self.search(field, to, from, limit)).flatten();
            let both = self.search(field, from, to, limit).into_iter().chain(back);
            return both.min_by_key(|step| (step.path().len(), step.turns()));
        }
        match two_turns::corners(field, from, to, limit) {
            Some(corners) if limit <= 2 || two_turns::steps(&corners) == from.distance(to) => {
                Some(through(corners.map(|corner| field.cell(corner))))
            }
            Some(corners) => self.search_within(field, from, to, limit, two_turns::steps(&corners)),
            None if limit <= 2 => None,
            None => {
                let mut detours = (0..u32::BITS / 2).map(|power| 4_u32.pow(power) - 1);
                detours.find_map(|detour| self.search_within(field, from, to, limit, from.distance(to) + detour))
            }
        }
    }

    fn pass(&mut self, graph: &StateGraph<'_>, from: Spot, most_steps: u32, saves_turns: bool) -> Option<Move> {
        let start = State::start(from);
        self.records.clear();
        self.records.push(Record { state: start, parent: 0 });
        let discovered =
            Discovered { finder: self, graph, saves_turns, steps_left: most_steps, expanding: 0, next_level: 1 };
        let mut search = Bfs { stack: [start].into(), discovered };
        while let Some(&state) = search.stack.front() {
            if search.discovered.is_outdone(state) {
                search.stack.pop_front();
            } else {
                search.next(graph);
            }
            let discovered = &mut search.discovered;
            discovered.expanding += 1;
            if discovered.expanding == discovered.next_level {
                if let Some(arrival) = discovered.best_arrival() {
                    return Some(self.trace(graph.field, arrival));
                }
                discovered.next_level = discovered.finder.records.len();
                discovered.steps_left -= 1;
            }
        }
        None
    }

    fn trace(&self, field: &Field, last: usize) -> Move {
        let parent = |&record: &usize| (record != 0).then(|| self.records[record].parent as usize);
        let backwards = std::iter::successors(Some(last), parent);
        let mut path: Vec<Cell> = backwards.map(|record| field.cell(self.records[record].state.spot)).collect();
        path.reverse();
        Move::new(path)
    }
}

fn through(corners: [Cell; 4]) -> Move {
    let mut here = corners[0];
    let mut path = vec![here];
    for corner in corners {
        while here != corner {
            here = here + Cell::new((corner.row - here.row).signum(), (corner.column - here.column).signum());
            path.push(here);
        }
    }
    Move::new(path)
}

/// The search's visit map: a state counts as visited if one at least as good has been.
struct Discovered<'a> {
    finder: &'a mut PathFinder,
    graph: &'a StateGraph<'a>,
    saves_turns: bool,
    /// For the state at the front of the queue.
    steps_left: u32,
    /// The record at the front of the queue.
    expanding: usize,
    /// The first record that is one step longer than that one.
    next_level: usize,
}

impl Discovered<'_> {
    fn latest(&self, spot: Spot, heading: Heading) -> Option<usize> {
        let index = self.graph.field.way_index(spot, heading);
        let record = self.finder.latest[index] as usize;
        let state = self.finder.records.get(record)?.state;
        (self.graph.field.way_index(state.spot, state.heading?) == index).then_some(record)
    }

    fn turns(&self, record: usize) -> u32 {
        self.finder.records[record].state.turns
    }

    /// Whether a state of the same length with fewer turns joined the queue after this one, which is at its front.
    fn is_outdone(&self, state: State) -> bool {
        let other = state.heading.and_then(|heading| self.latest(state.spot, heading));
        other.is_some_and(|other| self.expanding < other && other < self.next_level)
    }

    fn best_arrival(&self) -> Option<usize> {
        let arrivals =
            (0..self.graph.field.ways() as u8).filter_map(|way| self.latest(self.graph.target, Heading(way)));
        arrivals.min_by_key(|&record| self.turns(record))
    }

    fn can_arrive(&self, state: &State, heading: Heading) -> bool {
        let to_go = self.finder.flood.fewest_turns_from(self.graph.field, state.spot, heading);
        to_go.is_some_and(|to_go| state.turns + to_go <= self.graph.limit)
    }
}

impl VisitMap<State> for Discovered<'_> {
    fn visit(&mut self, state: State) -> bool {
        let Some(heading) = state.heading.filter(|_| !self.is_visited(&state)) else { return false };
        let index = self.graph.field.way_index(state.spot, heading);
        self.finder.latest[index] = self.finder.records.len() as u32;
        self.finder.records.push(Record { state, parent: self.expanding as u32 });
        true
    }

    fn is_visited(&self, state: &State) -> bool {
        let Some(heading) = state.heading else { return true };
        let is_as_good = |other| self.turns(other) <= state.turns || (!self.saves_turns && other < self.next_level);
        self.graph.field.fewest_steps(state.spot, self.graph.target) >= self.steps_left
            || self.latest(state.spot, heading).is_some_and(is_as_good)
            || (self.saves_turns && !self.can_arrive(state, heading))
    }

    /// Paths are traced through the records, so none is ever given up.
    fn unvisit(&mut self, _: State) -> bool {
        false
    }
}
