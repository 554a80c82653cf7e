//! This propagator bounds the size of a node's group, such as an island of a Nurikabe. It may count only some of the
//! nodes.
//!
//! A node's group has at least what is surely linked to it, and at most its *room*: all that it could still reach. Only
//! the groups and rooms beside a change are looked at, and a room only until it is large enough for any demand.

use std::ops::Range;
use std::sync::Arc;

use super::network::{Marks, Network, Way};
use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Conflict, Context, Lit, Propagator, Solver};
use crate::solvers::cover::Rows;

/// If the guard is true and the node is on, its group has at least, or at most, this many counted nodes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demand {
    pub guard: Lit,
    pub node: u32,
    pub count: u32,
}

/// What stays the same during a search.
struct Rules {
    network: Arc<Network>,
    is_counted: Vec<bool>,
    /// For each node, the bounds that may be demanded of its group's size.
    at_least: Rows<Demand>,
    at_most: Rows<Demand>,
    /// The largest count in `at_least`.
    enough: u32,
    watches: Vec<Event>,
}

#[derive(Clone, Copy)]
enum Event {
    /// The group of this node may have grown, or gained a demand.
    Grown(u32),
    NodeOff(u32),
    JoinOff(u32),
}

#[derive(Clone)]
struct Group {
    /// Where its nodes are in `members`.
    nodes: Range<usize>,
    count: u32,
    is_checked: bool,
}

#[derive(Clone)]
pub(crate) struct Sizes {
    rules: Arc<Rules>,
    events: Vec<Event>,
    is_fresh: bool,
    /// The groups that this run has found, and for each of their nodes, which it is in.
    groups: Vec<Group>,
    members: Vec<u32>,
    group_of: Marks,
    /// For each node whose room this run has searched, the node that the search began at.
    room_of: Marks,
    /// For a reason: each node's position in `queue`, and for each position the one before and the way from it.
    reached: Marks,
    queue: Vec<u32>,
    tree: Vec<Option<(usize, Way)>>,
    exits: Vec<Way>,
    because: Vec<Lit>,
}

impl Sizes {
    /// The guard of a lower bound must imply that its node is on.
    pub fn add(
        solver: &mut Solver,
        network: Arc<Network>,
        is_counted: Vec<bool>,
        [at_least, at_most]: [Vec<Demand>; 2],
    ) {
        let mut watches = Vec::new();
        for (&lit, node) in network.nodes.iter().zip(0..) {
            watches.extend([(lit, Event::Grown(node)), (!lit, Event::NodeOff(node))]);
        }
        for (&([end, _], lit), join) in network.joins.iter().zip(0..) {
            watches.extend([(lit, Event::Grown(end)), (!lit, Event::JoinOff(join))]);
        }
        let guarded = at_least.iter().chain(&at_most).filter(|it| it.guard != network.nodes[it.node as usize]);
        watches.extend(guarded.map(|demand| (demand.guard, Event::Grown(demand.node))));
        // The first run looks at everything.
        watches.retain(|&(lit, _)| !solver.is_fact(lit) && !solver.is_fact(!lit));
        let (watched, watches): (Vec<Lit>, Vec<Event>) = watches.into_iter().unzip();

        let len = network.nodes.len();
        let by_node = |demands: &[Demand]| Rows::grouped(len, || demands.iter().map(|&demand| (demand.node, demand)));
        let enough = at_least.iter().map(|demand| demand.count).max().unwrap_or(0);
        let (at_least, at_most) = (by_node(&at_least), by_node(&at_most));
        let sizes = Self {
            rules: Arc::new(Rules { network, is_counted, at_least, at_most, enough, watches }),
            events: Vec::new(),
            is_fresh: true,
            groups: Vec::new(),
            members: Vec::new(),
            group_of: Marks::new(len),
            room_of: Marks::new(len),
            reached: Marks::new(len),
            queue: Vec::new(),
            tree: Vec::new(),
            exits: Vec::new(),
            because: Vec::new(),
        };
        solver.add_propagator(sizes, &watched);
    }

    /// Refutes the lower bounds that the room around a node is too small for.
    fn check_room(&mut self, rules: &Rules, start: u32, context: &mut Context<'_>) -> Result<(), Conflict> {
        if self.room_of.get(start).is_some() || context.is_false(rules.network.nodes[start as usize]) {
            return Ok(());
        }
        self.room_of.set(start, start);
        self.queue.clear();
        self.queue.push(start);
        let (mut next, mut count) = (0, 0);
        while let Some(&node) = self.queue.get(next) {
            next += 1;
            count += u32::from(rules.is_counted[node as usize]);
            if count >= rules.enough {
                return Ok(());
            }
            context.spend(cost::NODE);
            for way in rules.network.ways(node).iter().filter(|way| !way.is_shut(context)) {
                match self.room_of.get(way.to) {
                    // An earlier search that could have come this far had found enough.
                    Some(other) if other != start => return Ok(()),
                    Some(_) => {}
                    None => {
                        self.room_of.set(way.to, start);
                        self.queue.push(way.to);
                    }
                }
            }
        }
        self.because.clear();
        rules.network.fence(&self.queue, |node| self.room_of.get(node) != Some(start), context, &mut self.because);
        for demand in self.queue.iter().flat_map(|&node| rules.at_least.get(node)).filter(|it| it.count > count) {
            context.imply_because(!demand.guard, self.because.iter().copied())?;
        }
        Ok(())
    }

    /// The position in `groups` of the group of a node that is on.
    fn find_group(&mut self, rules: &Rules, start: u32, context: &mut Context<'_>) -> usize {
        if let Some(known) = self.group_of.get(start) {
            return known as usize;
        }
        let (index, first) = (self.groups.len(), self.members.len());
        self.group_of.set(start, index as u32);
        self.members.push(start);
        let (mut next, mut count) = (first, 0);
        while let Some(&node) = self.members.get(next) {
            next += 1;
            count += u32::from(rules.is_counted[node as usize]);
            for way in rules.network.ways(node) {
                if way.is_on(context) && self.group_of.get(way.to).is_none() {
                    self.group_of.set(way.to, index as u32);
                    self.members.push(way.to);
                }
            }
        }
        context.spend(cost::NODE * (next - first) as u64);
        self.groups.push(Group { nodes: first..next, count, is_checked: false });
        index
    }

    fn check_group(&mut self, rules: &Rules, node: u32, context: &mut Context<'_>) -> Result<(), Conflict> {
        if !context.is_true(rules.network.nodes[node as usize]) {
            return Ok(());
        }
        let index = self.find_group(rules, node, context);
        let Group { nodes, count, is_checked } = self.groups[index].clone();
        if is_checked {
            return Ok(());
        }
        self.groups[index].is_checked = true;
        context.spend(cost::NODE * nodes.len() as u64);
        let (mut wanting, mut tightest): (Option<Demand>, Option<Demand>) = (None, None);
        self.exits.clear();
        for position in nodes {
            let node = self.members[position];
            for &demand in rules.at_most.get(node) {
                if demand.count < count && !context.is_false(demand.guard) {
                    self.explain_excess(rules, demand, None, context);
                    context.imply_because(!demand.guard, self.because.iter().copied())?;
                } else if context.is_true(demand.guard) && tightest.is_none_or(|known| demand.count < known.count) {
                    tightest = Some(demand);
                }
            }
            let is_unmet = |demand: &&Demand| demand.count > count && context.is_true(demand.guard);
            wanting = wanting.or_else(|| rules.at_least.get(node).iter().find(is_unmet).copied());
            let is_exit = |way: &&Way| self.group_of.get(way.to) != Some(index as u32) && !way.is_shut(context);
            self.exits.extend(rules.network.ways(node).iter().filter(is_exit));
        }
        wanting.map_or(Ok(()), |demand| self.take_only_exit(rules, index, demand, context))?;
        tightest.map_or(Ok(()), |demand| self.shut_exits(rules, index, demand, context))
    }

    /// A group that is too small must grow.
    fn take_only_exit(
        &mut self,
        rules: &Rules,
        group: usize,
        demand: Demand,
        context: &mut Context<'_>,
    ) -> Result<(), Conflict> {
        let Some(&exit) = self.exits.first().filter(|first| self.exits.iter().all(|way| way.to == first.to)) else {
            return Ok(());
        };
        self.because.clear();
        self.because.push(demand.guard);
        let outside = |node| self.group_of.get(node) != Some(group as u32);
        rules.network.fence(&self.members[self.groups[group].nodes.clone()], outside, context, &mut self.because);
        let needed = if self.exits.len() == 1 { &exit.lits[..] } else { &exit.lits[1..] };
        needed.iter().try_for_each(|&lit| context.imply_because(lit, self.because.iter().copied()))
    }

    /// Shuts each way that is one literal from making the group too large.
    fn shut_exits(
        &mut self,
        rules: &Rules,
        group: usize,
        demand: Demand,
        context: &mut Context<'_>,
    ) -> Result<(), Conflict> {
        for position in 0..self.exits.len() {
            let exit = self.exits[position];
            let lit = match exit.lits.map(|lit| context.value(lit)) {
                [None, Some(true)] => exit.lits[0],
                [Some(true), None] => exit.lits[1],
                _ => continue,
            };
            if self.count_with(rules, group, exit.to, context) > demand.count {
                self.explain_excess(rules, demand, Some(lit), context);
                self.because.push(demand.guard);
                context.imply_because(!lit, self.because.iter().copied())?;
            }
        }
        Ok(())
    }

    /// What a group would count if it took in a node beside it.
    fn count_with(&mut self, rules: &Rules, group: usize, node: u32, context: &mut Context<'_>) -> u32 {
        let own = self.groups[group].count;
        if context.is_true(rules.network.nodes[node as usize]) {
            let other = self.find_group(rules, node, context);
            return own + self.groups[other].count;
        }
        context.spend(cost::NODE);
        let mut count = own + u32::from(rules.is_counted[node as usize]);
        self.reached.clear();
        self.reached.set(group as u32, 0);
        for way in rules.network.ways(node) {
            if way.is_on(context) {
                let other = self.find_group(rules, way.to, context);
                count += if self.reached.get(other as u32).is_none() { self.groups[other].count } else { 0 };
                self.reached.set(other as u32, 0);
            }
        }
        count
    }

    /// Starts a reason with the shortest paths from a demand's node to one more counted node than it allows.
    /// They may use one literal that is only `supposed`.
    fn explain_excess(&mut self, rules: &Rules, demand: Demand, supposed: Option<Lit>, context: &mut Context<'_>) {
        self.because.clear();
        self.because.push(rules.network.nodes[demand.node as usize]);
        self.reached.clear();
        self.reached.set(demand.node, 0);
        self.queue.clear();
        self.queue.push(demand.node);
        self.tree.clear();
        self.tree.push(None);
        let (mut next, mut count) = (0, 0);
        while count <= demand.count {
            let node = self.queue[next];
            if rules.is_counted[node as usize] {
                count += 1;
                let mut position = next;
                while let Some((before, way)) = self.tree[position].take() {
                    self.because.extend(way.lits.into_iter().filter(|&lit| Some(lit) != supposed));
                    position = before;
                }
            }
            for &way in rules.network.ways(node) {
                let is_on = way.lits.iter().all(|&lit| context.is_true(lit) || Some(lit) == supposed);
                if is_on && self.reached.get(way.to).is_none() {
                    self.reached.set(way.to, 0);
                    self.queue.push(way.to);
                    self.tree.push(Some((next, way)));
                }
            }
            next += 1;
        }
        context.spend(cost::NODE * next as u64);
    }

    fn check_around(&mut self, rules: &Rules, node: u32, context: &mut Context<'_>) -> Result<(), Conflict> {
        self.check_room(rules, node, context)?;
        self.check_group(rules, node, context)
    }

    fn handle(&mut self, rules: &Rules, event: Event, context: &mut Context<'_>) -> Result<(), Conflict> {
        match event {
            Event::Grown(node) => self.check_group(rules, node, context),
            Event::NodeOff(node) => {
                rules.network.ways(node).iter().try_for_each(|way| self.check_around(rules, way.to, context))
            }
            Event::JoinOff(join) => {
                rules.network.joins[join as usize].0.iter().try_for_each(|&end| self.check_around(rules, end, context))
            }
        }
    }
}

impl Propagator for Sizes {
    fn notice(&mut self, watch: usize) -> bool {
        self.events.push(self.rules.watches[watch]);
        true
    }

    fn undo(&mut self, _watch: usize) {
        self.events.pop();
    }

    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let rules = self.rules.clone();
        self.groups.clear();
        self.members.clear();
        self.group_of.clear();
        self.room_of.clear();
        if std::mem::take(&mut self.is_fresh) {
            (0..rules.network.nodes.len() as u32).try_for_each(|node| self.check_around(&rules, node, context))?;
        }
        while let Some(event) = self.events.pop() {
            self.handle(&rules, event, context)?;
        }
        Ok(())
    }

    fn is_slow(&self) -> bool {
        true
    }
}
