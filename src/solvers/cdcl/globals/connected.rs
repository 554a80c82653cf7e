//! This propagator says that the nodes of a graph that are on make at most one group, as cspuz_core's does.
//!
//! One depth-first search runs from a node that is on, over all that is not ruled out. What it does not reach must be
//! off. A node or a join that is the only way to some node that is on must be on too: those are the articulation points
//! and bridges, which the same search finds (Tarjan, 1972). The reason in each case is a *fence*, the nodes and joins
//! that are off around the part that would be cut off.

use std::sync::Arc;

use super::network::{Network, Way};
use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Conflict, Context, Lit, Propagator, Solver};

const UNSEEN: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Connected {
    guard: Lit,
    network: Arc<Network>,
    /// The nodes that are on, the earliest first. Early ones make the best witnesses.
    on: Vec<u32>,
    /// The nodes in the order of the search, and each node's position there.
    order: Vec<u32>,
    positions: Vec<u32>,
    stack: Vec<Visit>,
    cuts: Vec<Cut>,
    because: Vec<Lit>,
}

#[derive(Clone, Copy)]
struct Visit {
    /// The way by which the search came.
    way: Way,
    ways_tried: u32,
    /// The earliest position that the nodes below have another way to.
    earliest: u32,
    /// One of them that is on.
    witness: Option<u32>,
}

/// A literal without which the nodes at some positions, among them the witness, are cut off.
#[derive(Clone, Copy)]
struct Cut {
    lit: Lit,
    positions: [u32; 2],
    witness: u32,
}

impl Connected {
    pub fn add(solver: &mut Solver, guard: Lit, network: Arc<Network>) {
        let mut watched = network.nodes.clone();
        let parts = network.nodes.iter().copied().chain(network.joins.iter().map(|&(_, lit)| lit));
        watched.extend(parts.filter(|&lit| !solver.is_fact(lit)).map(|lit| !lit).chain([guard]));
        let connected = Self {
            guard,
            on: Vec::new(),
            order: Vec::new(),
            positions: vec![UNSEEN; network.nodes.len()],
            stack: Vec::new(),
            cuts: Vec::new(),
            because: Vec::new(),
            network,
        };
        solver.add_propagator(connected, &watched);
    }

    /// Adds all that can be reached from `root` to the order, and finds the cuts there.
    fn search(&mut self, root: u32, context: &Context<'_>) {
        let Self { network, order, positions, stack, cuts, .. } = self;
        let mut enter = |way: Way, positions: &mut [u32]| {
            positions[way.to as usize] = order.len() as u32;
            order.push(way.to);
            let witness = context.is_true(way.lits[1]).then_some(way.to);
            Visit { way, ways_tried: 0, earliest: positions[way.to as usize], witness }
        };
        let mut visit = enter(Way { to: root, join: UNSEEN, lits: [network.nodes[root as usize]; 2] }, positions);
        let mut end = visit.earliest + 1;
        loop {
            if let Some(&way) = network.ways(visit.way.to).get(visit.ways_tried as usize) {
                visit.ways_tried += 1;
                if way.is_shut(context) || way.join == visit.way.join {
                } else if positions[way.to as usize] == UNSEEN {
                    stack.push(visit);
                    visit = enter(way, positions);
                    end += 1;
                } else {
                    visit.earliest = visit.earliest.min(positions[way.to as usize]);
                }
                continue;
            }
            let Some(mut parent) = stack.pop() else { return };
            let above = positions[parent.way.to as usize];
            if let Some(witness) = visit.witness.filter(|_| visit.earliest >= above) {
                let needed = [Some(parent.way.lits[1]), (visit.earliest > above).then_some(visit.way.lits[0])];
                let positions = [positions[visit.way.to as usize], end];
                let open = needed.into_iter().flatten().filter(|&lit| !context.is_true(lit));
                cuts.extend(open.map(|lit| Cut { lit, positions, witness }));
            }
            parent.earliest = parent.earliest.min(visit.earliest);
            parent.witness = parent.witness.or(visit.witness);
            visit = parent;
        }
    }

    /// Starts a reason with the root and the fence around the nodes at some positions.
    fn fence(&mut self, [start, end]: [u32; 2], context: &mut Context<'_>) {
        context.spend(cost::NODE * u64::from(end - start) / 2);
        self.because.clear();
        self.because.push(self.network.nodes[self.on[0] as usize]);
        let outside = |node: u32| !(start..end).contains(&self.positions[node as usize]);
        self.network.fence(&self.order[start as usize..end as usize], outside, context, &mut self.because);
    }

    fn switch_off_the_rest(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        for node in 0..self.positions.len() {
            if self.positions[node] == UNSEEN && !context.is_false(self.network.nodes[node]) {
                let start = self.order.len();
                self.search(node as u32, context);
                self.fence([start as u32, self.order.len() as u32], context);
                self.because.push(self.guard);
                for &node in &self.order[start..] {
                    context.imply_because(!self.network.nodes[node as usize], self.because.iter().copied())?;
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Connected {
    fn notice(&mut self, watch: usize) -> bool {
        // The first watches are the nodes.
        self.on.extend((watch < self.positions.len()).then_some(watch as u32));
        true
    }

    fn undo(&mut self, watch: usize) {
        if watch < self.positions.len() {
            self.on.pop();
        }
    }

    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let Some(&root) = self.on.first().filter(|_| !context.is_false(self.guard)) else { return Ok(()) };
        self.order.drain(..).for_each(|node| self.positions[node as usize] = UNSEEN);
        self.cuts.clear();
        self.search(root, context);
        let reached = self.order.len() as u32;
        context.spend(cost::NODE * u64::from(reached));

        if let Some(&stray) = self.on.iter().find(|&&node| self.positions[node as usize] == UNSEEN) {
            self.search(stray, context);
            let end = self.order.len() as u32;
            self.fence(if reached < end - reached { [0, reached] } else { [reached, end] }, context);
            self.because.push(self.network.nodes[stray as usize]);
            return context.imply_because(!self.guard, self.because.iter().copied());
        }
        if !context.is_true(self.guard) {
            return Ok(());
        }
        for index in 0..self.cuts.len() {
            let Cut { lit, positions, witness } = self.cuts[index];
            if context.value(lit).is_none() {
                self.fence(positions, context);
                self.because.extend([self.guard, self.network.nodes[witness as usize]]);
                context.imply_because(lit, self.because.iter().copied())?;
            }
        }
        self.switch_off_the_rest(context)
    }

    fn is_slow(&self) -> bool {
        true
    }
}
