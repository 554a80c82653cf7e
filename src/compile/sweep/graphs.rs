//! Machines for the words about groups. This works out when each node and join of a graph is known, and so which slot of
//! the frontier each node has.
//!
//! The size of a group is known only when the group is complete, but rules read it at a node. So a derived variable
//! *claims* it there, as one of the ranges that the rules tell apart, and the machine rejects every false claim. Two
//! nodes are joined if the group of one has weight, where only the other weighs anything.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::builder::{Builder, Input, Placed, Signal};
use super::labels::Labelling;
use super::tuning::{MOST_BRANCHES, TERM_WORK};
use super::{Problem, Unplanned};
use crate::base::sorting::OrderByKey;
use crate::model::logic::{Bounds, GraphId, NodeSetId, Term, TermForm};
use crate::solvers::sweep::{Event, Groups, Level, Loop, Property, Script};

/// The nodes that have weight.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Weighed {
    Among(Option<NodeSetId>),
    Only(u32),
}

#[derive(Default)]
pub(super) struct Claims {
    /// For each size, ranges of values at each of which some rule may start to read it differently.
    thresholds: FxHashMap<Term, Vec<Bounds>>,
    /// How many `joined`s ask about each node.
    questions: FxHashMap<(GraphId, u32), usize>,
    /// Each claim has its node, and the least weight of each of its ranges.
    made: IndexMap<(GraphId, Weighed), Vec<(u32, Input)>, FxBuildHasher>,
}

impl Claims {
    pub fn new(problem: &Problem<'_>) -> Self {
        let (terms, mut claims) = (&problem.task.logic.terms, Self::default());
        for form in problem.reached.iter().map(|&term| terms.form(term)) {
            if let TermForm::Joined { graph, ends } = *form {
                ends.into_iter().for_each(|end| *claims.questions.entry((graph, end)).or_default() += 1);
            }
            form.for_each_operand(|size| {
                if matches!(terms.form(size), TermForm::Size { .. }) {
                    let Bounds { low, high } = match *form {
                        TermForm::Is(_, value) => Bounds { low: value, high: value },
                        TermForm::AtMost(_, most) => Bounds { low: most + 1, high: most },
                        TermForm::Equal(a, b) => terms.bounds(if a == size { b } else { a }),
                        _ => terms.bounds(size),
                    };
                    claims.thresholds.entry(size).or_default().push(Bounds { low, high: high + 1 });
                }
            });
        }
        claims
    }
}

/// A graph whose conditions are signals.
struct Wiring {
    /// `None` for a node that is on just if one of its joins is.
    nodes: Vec<Option<Signal>>,
    joins: Vec<([u32; 2], Signal)>,
    /// For each node, its weight or its label.
    marks: Vec<u64>,
}

/// What is learnt of a graph at one variable, with something for each of its values.
enum Cue {
    Node(u32, Vec<i64>),
    Join([u32; 2], Vec<i64>),
    Claim(u32, Vec<[u64; 2]>),
}

impl Cue {
    fn nodes(&self) -> &[u32] {
        match self {
            Self::Node(node, _) | Self::Claim(node, _) => std::slice::from_ref(node),
            Self::Join(ends, _) => ends,
        }
    }
}

type Cues = BTreeMap<Level, Vec<Cue>>;

impl Builder<'_> {
    pub fn graph_machine(&mut self, form: &TermForm) -> Result<Option<Placed>, Unplanned> {
        let (graph, property) = match *form {
            TermForm::Loop(graph) => (graph, None),
            TermForm::Connected(graph) => (graph, Some(Property::Connected)),
            TermForm::Acyclic(graph) => (graph, Some(Property::Acyclic)),
            TermForm::Division(graph) => (graph, Some(Property::Division)),
            _ => return Ok(None),
        };
        let mut wiring = self.wiring(graph)?;
        if property == Some(Property::Connected) && self.is_on_where_touched(&wiring) {
            wiring.nodes.fill(None);
        }
        self.place(wiring, Cues::new(), property).map(Some)
    }

    fn wiring(&mut self, graph: GraphId) -> Result<Wiring, Unplanned> {
        let graph = self.terms.graph(graph);
        let nodes = graph.nodes.iter().map(|&node| self.signal(node).map(Some)).try_collect()?;
        let joins =
            graph.joins.iter().map(|join| self.signal(join.when).map(|when| (join.ends, when))).try_collect()?;
        Ok(Wiring { nodes, joins, marks: vec![0; graph.nodes.len()] })
    }

    /// Otherwise each join would have to wait for the last join of both its ends.
    fn is_on_where_touched(&mut self, Wiring { nodes, joins, .. }: &Wiring) -> bool {
        let mut touched = vec![Some(self.diagrams.constant(0)); nodes.len()];
        self.diagrams.allow(MOST_BRANCHES);
        for (ends, when) in joins {
            for end in ends.map(|end| end as usize) {
                touched[end] = touched[end].and_then(|any| self.diagrams.apply(any, when.diagram, &mut i64::max).ok());
            }
        }
        let has_open_join = joins.iter().any(|(_, when)| when.position > 0);
        has_open_join && nodes.iter().map(|node| node.map(|node| node.diagram)).eq(touched)
    }

    /// The derived variable that claims a `size` or a `joined`.
    pub fn claim(&mut self, term: Term) -> Result<Input, Unplanned> {
        let (id, node, weighed, starts) = match *self.terms.form(term) {
            TermForm::Size { graph, node, among } => {
                let (Bounds { low, high }, thresholds) = (self.terms.bounds(term), self.claims.thresholds.get(&term));
                let is_start =
                    |&size: &i64| size == low || thresholds.into_iter().flatten().any(|at| at.contains(size));
                (graph, node, Weighed::Among(among), (low..=high).filter(is_start).collect())
            }
            TermForm::Joined { graph, mut ends } => {
                ends.order_by_key(|&end| self.claims.questions[&(graph, end)]);
                (graph, ends[0], Weighed::Only(ends[1]), vec![0, 1])
            }
            _ => return Err(Unplanned::Unfit),
        };
        // The rules that read a claim mostly read the node's own value too, and then reject a false one at once.
        let graph = self.terms.graph(id);
        self.diagrams.work += graph.nodes.len() as u64 + graph.joins.len() as u64;
        let is_on = self.signal(graph.nodes[node as usize])?;
        let mut position = self.input(is_on, Level::default())?.level.position;
        if let Some(&value) = graph.values.get(node as usize) {
            position = position.max(self.signal(value)?.position);
        }
        if position == 0 {
            for join in graph.joins.iter().filter(|join| join.ends.contains(&node)) {
                position = position.max(self.signal(join.when)?.position);
            }
        }
        let claim = self.derive(position, starts)?;
        self.claims.made.entry((id, weighed)).or_default().push((node, claim.clone()));
        Ok(claim)
    }

    /// The machines that check the claims. A graph's conditions may make claims of their own, so those come first.
    pub fn add_weighings(&mut self) -> Result<(), Unplanned> {
        let mut wirings = Vec::new();
        while let Some((&(graph, _), _)) = self.claims.made.get_index(wirings.len()) {
            wirings.push(self.wiring(graph)?);
        }
        for (((_, weighed), claims), mut wiring) in std::mem::take(&mut self.claims.made).into_iter().zip(wirings) {
            match weighed {
                Weighed::Among(None) => wiring.marks.fill(1),
                Weighed::Among(Some(among)) => {
                    self.terms.node_set(among).iter().for_each(|&node| wiring.marks[node as usize] = 1);
                }
                Weighed::Only(node) => wiring.marks[node as usize] = 1,
            }
            let cap = claims.iter().flat_map(|(_, claim)| &claim.values).max().map_or(0, |&start| start as u64);
            let mut cues = Cues::new();
            for (node, Input { level, values }) in claims {
                let ends = values[1..].iter().map(|&next| next as u64 - 1).chain([cap]);
                let ranges = values.iter().zip(ends).map(|(&start, end)| [start as u64, end]).collect();
                cues.entry(level).or_default().push(Cue::Claim(node, ranges));
            }
            let placed = self.place(wiring, cues, Some(Property::Weights { cap }))?;
            self.machines.push(placed);
        }
        Ok(())
    }

    pub fn add_labelling(&mut self, Labelling { labels, joins, .. }: &Labelling) -> Result<(), Unplanned> {
        let always = Signal { diagram: self.diagrams.constant(1), position: 0 };
        let mut wiring = Wiring { nodes: vec![Some(always); labels.len()], joins: Vec::new(), marks: labels.clone() };
        for (ends, unless) in joins {
            let mut when = always;
            for &term in unless {
                let other = self.signal(term)?;
                self.diagrams.allow(MOST_BRANCHES);
                let diagram =
                    self.diagrams.apply(when.diagram, other.diagram, &mut |when, other| when & (1 - other))?;
                when = Signal { diagram, position: when.position.max(other.position) };
            }
            wiring.joins.push((*ends, when));
        }
        let most = labels.iter().copied().max().unwrap_or(0);
        let placed = self.place(wiring, Cues::new(), Some(Property::Labels { most }))?;
        self.machines.push(placed);
        Ok(())
    }

    /// With no property, the machine is for one loop.
    fn place(&mut self, wiring: Wiring, mut cues: Cues, property: Option<Property>) -> Result<Placed, Unplanned> {
        self.diagrams.work += 4 * TERM_WORK * (wiring.nodes.len() + wiring.joins.len()) as u64;
        self.check_effort()?;
        self.add_cues(&wiring, &mut cues, property)?;
        let script = self.script(&wiring, &cues, property);
        let scope = cues.into_keys().collect();
        Ok(match property {
            Some(property) => (scope, Box::new(Groups { script, property })),
            None => (scope, Box::new(Loop(script))),
        })
    }

    /// A join comes no sooner than its ends. What no variable decides comes when something beside it first does.
    fn add_cues(&mut self, wiring: &Wiring, cues: &mut Cues, property: Option<Property>) -> Result<(), Unplanned> {
        let (never, always) = (self.diagrams.constant(0), self.diagrams.constant(1));
        let is_off = |node: u32| wiring.nodes[node as usize].is_some_and(|node| node.diagram == never);
        let (mut entries, mut unplaced_nodes, mut unplaced_joins) =
            (vec![Level::default(); wiring.nodes.len()], Vec::new(), Vec::new());
        for (node, &signal) in (0..).zip(&wiring.nodes) {
            match signal.filter(|_| !is_off(node)) {
                Some(Signal { diagram, position: 0 }) if diagram == always => unplaced_nodes.push(node),
                Some(signal) => {
                    let Input { level, values } = self.input(signal, Level::default())?;
                    entries[node as usize] = level;
                    cues.entry(level).or_default().push(Cue::Node(node, values));
                }
                None => {}
            }
        }
        for &(ends, when) in &wiring.joins {
            let earliest = entries[ends[0] as usize].max(entries[ends[1] as usize]);
            if ends.into_iter().any(is_off) || when.diagram == never && property != Some(Property::Division) {
                continue;
            }
            match self.input(when, earliest)? {
                Input { level, values } if level == Level::default() => unplaced_joins.push((ends, values[0])),
                Input { level, values } => cues.entry(level).or_default().push(Cue::Join(ends, values)),
            }
        }
        let mut firsts = vec![None; wiring.nodes.len()];
        for (&level, cues) in cues.iter().rev() {
            cues.iter().flat_map(Cue::nodes).for_each(|&node| firsts[node as usize] = Some(level));
        }
        let mut has_progress = true;
        while !unplaced_joins.is_empty() {
            self.diagrams.work += 4 * unplaced_joins.len() as u64;
            self.check_effort()?;
            let last_resort = (!std::mem::take(&mut has_progress)).then(Level::default);
            unplaced_joins.retain(|&(ends, holds)| {
                let Some(level) = firsts[ends[0] as usize].max(firsts[ends[1] as usize]).or(last_resort) else {
                    return true;
                };
                ends.into_iter().for_each(|end| _ = firsts[end as usize].get_or_insert(level));
                cues.entry(level).or_default().push(Cue::Join(ends, vec![holds; self.values_at(level)]));
                has_progress = true;
                false
            });
        }
        for node in unplaced_nodes {
            // A node that nothing else happens to matters only as one more group.
            let alone = (property == Some(Property::Connected)).then(Level::default);
            let Some(level) = firsts[node as usize].or(alone) else { continue };
            cues.entry(level).or_default().push(Cue::Node(node, vec![1; self.values_at(level)]));
        }
        cues.values_mut().for_each(|cues| cues.order_by_key(|cue| !matches!(cue, Cue::Node(..))));
        if cues.is_empty() {
            cues.insert(Level::default(), Vec::new());
        }
        Ok(())
    }

    fn script(&self, wiring: &Wiring, cues: &Cues, property: Option<Property>) -> Script {
        let (mut cues_left, mut joins_left) = (vec![0; wiring.nodes.len()], vec![0; wiring.nodes.len()]);
        for cue in cues.values().flatten() {
            for &node in cue.nodes() {
                cues_left[node as usize] += 1;
                joins_left[node as usize] += usize::from(matches!(cue, Cue::Join(..)));
            }
        }
        let mut slots = Slots { of_nodes: vec![None; wiring.nodes.len()], free: Vec::new(), count: 0 };
        let (mut turns, mut in_use) = (Vec::new(), Vec::new());
        for (&level, cues) in cues {
            let mut events = vec![Vec::new(); self.values_at(level)];
            let mut afterwards = Vec::new();
            for cue in cues {
                let own = cue.nodes().iter().map(|&node| (node as usize, slots.of(node as usize))).collect_vec();
                for (value, events) in events.iter_mut().enumerate() {
                    let enter = |&(node, slot): &(usize, usize)| Event::Enter(slot, wiring.marks[node]);
                    match cue {
                        Cue::Node(_, is_on) => {
                            events.extend((is_on[value] == 1 && property.is_some()).then(|| enter(&own[0])))
                        }
                        Cue::Join(_, is_on) if is_on[value] == 1 => {
                            events.extend(own.iter().filter(|&&(node, _)| wiring.nodes[node].is_none()).map(enter));
                            events.push(Event::Join(own[0].1, own[1].1));
                        }
                        Cue::Join(..) if property == Some(Property::Division) => {
                            events.push(Event::Part(own[0].1, own[1].1))
                        }
                        Cue::Join(..) => {}
                        Cue::Claim(_, ranges) => events.push(Event::Claim(own[0].1, ranges[value])),
                    }
                }
                for (node, slot) in own {
                    cues_left[node] -= 1;
                    joins_left[node] -= usize::from(matches!(cue, Cue::Join(..)));
                    afterwards.push((node, slot));
                }
            }
            for (node, slot) in afterwards.into_iter().unique() {
                let event = match (cues_left[node], joins_left[node], property) {
                    (0, ..) => Event::Leave(slot),
                    (_, 1, None) => Event::OneJoinLeft(slot),
                    _ => continue,
                };
                events.iter_mut().for_each(|events| events.push(event));
                slots.free.extend((cues_left[node] == 0).then_some(slot));
            }
            turns.push(events);
            in_use.push(slots.count - slots.free.len());
        }
        turns.last_mut().into_iter().flatten().for_each(|events| events.push(Event::End));
        Script { slots: slots.count, turns, in_use }
    }
}

struct Slots {
    of_nodes: Vec<Option<usize>>,
    free: Vec<usize>,
    count: usize,
}

impl Slots {
    fn of(&mut self, node: usize) -> usize {
        *self.of_nodes[node].get_or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.count += 1;
                self.count - 1
            })
        })
    }
}
