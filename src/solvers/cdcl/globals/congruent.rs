//! This propagator says that the groups of two nodes are congruent, or that they are not.
//!
//! What one group surely has must fit, turned somehow, into the other's room. Once it is *closed*, with every way out
//! shut, the other group must be one of its copies, and if only one copy is left then that is fenced off. Two groups
//! are found to differ only when both are closed.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::network::{Marks, Network};
use super::regions::{Regions, Spread};
use crate::geometry::{Cell, Layout};
use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Conflict, Context, Lit, Propagator, Solver};

/// If the guard is true and both nodes are on, their groups are congruent, or else they are not.
#[derive(Clone, Copy)]
pub(crate) struct Likeness {
    pub guard: Lit,
    pub nodes: [u32; 2],
    pub is_congruent: bool,
}

struct Rules {
    network: Arc<Network>,
    layout: Layout,
    demands: Vec<Likeness>,
}

#[derive(Clone)]
pub(crate) struct Congruent {
    rules: Arc<Rules>,
    groups: Regions,
    rooms: Regions,
    /// Each group and room that this run has found to fit.
    fitting: FxHashSet<(u32, u32)>,
    /// The latest orientations of each node's group, with its cells. Most groups are the same from run to run.
    orientations: Vec<Option<Arc<Turned>>>,
    /// The nodes of the copy being tried: 0, or 1 once they are reached.
    in_copy: Marks,
    queue: Vec<u32>,
    because: Vec<Lit>,
}

struct Turned {
    nodes: Vec<u32>,
    shapes: Vec<Vec<Cell>>,
}

impl Congruent {
    pub fn add(solver: &mut Solver, network: Arc<Network>, layout: Layout, demands: Vec<Likeness>) {
        let parts = network.nodes.iter().copied().chain(network.joins.iter().map(|&(_, lit)| lit));
        let watched = parts.flat_map(|lit| [lit, !lit]).chain(demands.iter().map(|demand| demand.guard));
        let watched: Vec<Lit> = watched.filter(|&lit| !solver.is_fact(lit) && !solver.is_fact(!lit)).collect();
        let congruent = Self {
            groups: Regions::new(Spread::Sure, &network),
            rooms: Regions::new(Spread::Possible, &network),
            fitting: FxHashSet::default(),
            orientations: vec![None; network.nodes.len()],
            in_copy: Marks::new(network.nodes.len()),
            queue: Vec::new(),
            because: Vec::new(),
            rules: Arc::new(Rules { network, layout, demands }),
        };
        solver.add_propagator(congruent, &watched);
    }

    fn turned(&mut self, rules: &Rules, group: u32, context: &mut Context<'_>) -> Arc<Turned> {
        let nodes = self.groups.nodes(group);
        let known = &mut self.orientations[nodes[0] as usize];
        known.take_if(|known| known.nodes != nodes);
        let turn = || {
            let shapes = rules.layout.lattice.orientations(&rules.layout.cells_of(nodes));
            context.spend(cost::NODE * (shapes.len() * nodes.len()) as u64);
            Arc::new(Turned { nodes: nodes.to_vec(), shapes })
        };
        known.get_or_insert_with(turn).clone()
    }

    fn is_closed(&self, rules: &Rules, group: u32, context: &Context<'_>) -> bool {
        self.groups.exits(&rules.network, group, context).next().is_none()
    }

    /// Appends why a closed group has just its nodes.
    fn explain_closed(&mut self, rules: &Rules, group: u32, context: &Context<'_>) {
        self.groups.tree(&rules.network, group, &mut self.because);
        self.groups.fence(&rules.network, group, context, &mut self.because);
    }

    fn check_different(
        &mut self,
        rules: &Rules,
        guard: Lit,
        groups: [u32; 2],
        context: &mut Context<'_>,
    ) -> Result<(), Conflict> {
        let [a, b] = groups.map(|group| self.groups.nodes(group));
        self.because.clear();
        if groups[0] == groups[1] {
            self.groups.tree(&rules.network, groups[0], &mut self.because);
        } else if a.len() == b.len()
            && groups.iter().all(|&group| self.is_closed(rules, group, context))
            && rules.layout.are_congruent(a, b)
        {
            groups.into_iter().for_each(|group| self.explain_closed(rules, group, context));
        } else {
            return Ok(());
        }
        context.imply_because(!guard, self.because.iter().copied())
    }

    /// A group that may yet grow must fit somewhere in the room of the node.
    fn check_room(
        &mut self,
        rules: &Rules,
        guard: Lit,
        group: u32,
        node: u32,
        context: &mut Context<'_>,
    ) -> Result<(), Conflict> {
        let room = self.rooms.find(&rules.network, node, context);
        if self.groups.nodes(group).len() == 1 || self.fitting.contains(&(group, room)) {
            return Ok(());
        }
        let (turned, layout) = (self.turned(rules, group, context), &rules.layout);
        let mut fits_at = |shape: &[Cell], start: u32| {
            context.spend(cost::NODE);
            let shift = layout.cells[start as usize] - shape[0];
            let is_in_room = |&cell: &Cell| layout.node(cell + shift).is_some_and(|node| self.rooms.has(room, node));
            layout.lattice.allows_shift(shift) && shape.iter().all(is_in_room)
        };
        if self.rooms.nodes(room).iter().any(|&start| turned.shapes.iter().any(|shape| fits_at(shape, start))) {
            self.fitting.insert((group, room));
            return Ok(());
        }
        self.because.clear();
        self.groups.tree(&rules.network, group, &mut self.because);
        self.rooms.fence(&rules.network, room, context, &mut self.because);
        context.imply_because(!guard, self.because.iter().copied())
    }

    /// The group of the node must be a copy of a closed group.
    fn check_copies(
        &mut self,
        rules: &Rules,
        guard: Lit,
        group: u32,
        node: u32,
        context: &mut Context<'_>,
    ) -> Result<(), Conflict> {
        let (turned, lattice) = (self.turned(rules, group, context), rules.layout.lattice);
        self.because.clear();
        let mut only = None;
        for shape in &turned.shapes {
            for shift in lattice.shifts_onto(shape, rules.layout.cells[node as usize]) {
                if self.lay_copy(rules, shape, shift) && !self.rules_out_copy(&rules.network, node, context) {
                    if only.is_some() || !context.is_true(guard) {
                        return Ok(());
                    }
                    only = Some((shape, shift));
                }
            }
        }
        self.explain_closed(rules, group, context);
        let Some((shape, shift)) = only else { return context.imply_because(!guard, self.because.iter().copied()) };
        self.because.extend([guard, rules.network.nodes[node as usize]]);
        self.lay_copy(rules, shape, shift);
        self.fence_off_copy(&rules.network, context)
    }

    /// Marks a copy's nodes and puts them in the queue, unless it sticks out of the network.
    fn lay_copy(&mut self, rules: &Rules, shape: &[Cell], shift: Cell) -> bool {
        self.queue.clear();
        self.queue.extend(shape.iter().map_while(|&cell| rules.layout.node(cell + shift)));
        self.in_copy.clear();
        self.queue.iter().for_each(|&node| self.in_copy.set(node, 0));
        self.queue.len() == shape.len()
    }

    /// Whether the copy cannot be the group of one of its nodes. If so, the reason is appended.
    fn rules_out_copy(&mut self, network: &Network, start: u32, context: &mut Context<'_>) -> bool {
        let size = self.queue.len();
        context.spend(cost::NODE * size as u64);
        let mut ways = self.queue.iter().flat_map(|&node| network.ways(node));
        if let Some(leak) = ways.find(|way| self.in_copy.get(way.to).is_none() && way.is_on(context)) {
            self.because.extend(leak.lits);
            return true;
        }
        self.queue.clear();
        self.queue.push(start);
        self.in_copy.set(start, 1);
        let mut next = 0;
        while let Some(&node) = self.queue.get(next) {
            next += 1;
            for way in network.ways(node) {
                if self.in_copy.get(way.to) == Some(0) && !way.is_shut(context) {
                    self.in_copy.set(way.to, 1);
                    self.queue.push(way.to);
                }
            }
        }
        network.fence(&self.queue, |node| self.in_copy.get(node) == Some(0), context, &mut self.because);
        self.queue.len() < size
    }

    /// Switches the copy's nodes on, and shuts each way out that is one literal from being on.
    fn fence_off_copy(&self, network: &Network, context: &mut Context<'_>) -> Result<(), Conflict> {
        for &node in &self.queue {
            context.imply_because(network.nodes[node as usize], self.because.iter().copied())?;
            for way in network.ways(node).iter().filter(|way| self.in_copy.get(way.to).is_none()) {
                let [join, beyond] = way.lits;
                for (on, other) in [(join, beyond), (beyond, join)] {
                    if context.is_true(on) {
                        context.imply_because(!other, self.because.iter().copied().chain([on]))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn check_demand(&mut self, rules: &Rules, demand: Likeness, context: &mut Context<'_>) -> Result<(), Conflict> {
        let Likeness { guard, nodes, is_congruent } = demand;
        let is_on = |&node: &u32| context.is_true(rules.network.nodes[node as usize]);
        if context.is_false(guard) || !nodes.iter().all(is_on) {
            return Ok(());
        }
        let groups = nodes.map(|node| self.groups.find(&rules.network, node, context));
        if !is_congruent {
            return self.check_different(rules, guard, groups, context);
        }
        let are_closed = groups.map(|group| self.is_closed(rules, group, context));
        if are_closed == [true; 2] {
            let second = rules.layout.lattice.normalised(rules.layout.cells_of(self.groups.nodes(groups[1])));
            if self.turned(rules, groups[0], context).shapes.contains(&second) {
                return Ok(());
            }
        }
        for (own, other) in [(0, 1), (1, 0)] {
            if are_closed[own] {
                return self.check_copies(rules, guard, groups[own], nodes[other], context);
            } else if !are_closed[other] {
                self.check_room(rules, guard, groups[own], nodes[other], context)?;
            }
        }
        Ok(())
    }
}

impl Propagator for Congruent {
    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let rules = self.rules.clone();
        self.groups.clear();
        self.rooms.clear();
        self.fitting.clear();
        rules.demands.iter().try_for_each(|&demand| self.check_demand(&rules, demand, context))
    }

    fn is_slow(&self) -> bool {
        true
    }
}
