//! This propagator says that the nodes of a graph that are on make at most one group, as cspuz_core's does.
//!
//! One depth-first search runs from a node that is on, over all that is not ruled out. What it does not reach must be
//! off. A node or a join that is the only way to some node that is on must be on too: those are the articulation points
//! and bridges, which the same search finds (Tarjan, 1972). If only a few nodes would be cut off, the reason is the
//! *fence* of all that is off around them. Otherwise it is a [`Separator`], which is found only if it is asked for.
//!
//! That search takes time for the whole graph, so on a large one it is put off while guesses meet no conflict.

use std::sync::Arc;

use super::network::{Network, Way};
use super::separator::Separator;
use crate::solvers::cdcl::tuning::{FEWEST_SEPARATED, GUESSES_FOR_EACH_SKIPPED, NODES_FOR_EACH_SKIPPED, cost};
use crate::solvers::cdcl::{Conflict, Context, Lit, Past, Propagator, Solver};

const UNSEEN: u32 = u32::MAX;

/// Why a literal was implied, beside a part.
const ONLY_WAY: u32 = 0;
const OUT_OF_REACH: u32 = 1;
const CUT_OFF: u32 = 2;
const CAUSES: u32 = 3;

#[derive(Clone)]
pub(crate) struct Connected {
    guard: Lit,
    network: Arc<Network>,
    /// The nodes that are on, the earliest first. Early ones make the best witnesses.
    on: Vec<u32>,
    /// The parts that are off, the earliest first.
    off: Vec<u32>,
    /// The part that each watch after those of the nodes switches off.
    watched_parts: Arc<[u32]>,
    /// For each part that was implied to be on, a node that would be cut off without it.
    witnesses: Vec<u32>,
    separator: Separator,
    /// The search's guesses when this last looked.
    guesses_seen: u64,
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
    part: u32,
    positions: [u32; 2],
    witness: u32,
}

impl Connected {
    pub fn add(solver: &mut Solver, guard: Lit, network: Arc<Network>) {
        let mut watched = network.nodes.clone();
        let watched_parts: Arc<[u32]> =
            (0..network.size() as u32).filter(|&part| !solver.is_fact(network.lit_of(part))).collect();
        watched.extend(watched_parts.iter().map(|&part| !network.lit_of(part)).chain([guard]));
        let connected = Self {
            guard,
            on: Vec::new(),
            off: Vec::new(),
            watched_parts,
            witnesses: vec![0; network.size()],
            separator: Separator::default(),
            guesses_seen: 0,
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
                let bridge = (visit.earliest > above).then(|| network.nodes.len() as u32 + visit.way.join);
                let needed = [Some(parent.way.to), bridge];
                let positions = [positions[visit.way.to as usize], end];
                let open = needed.into_iter().flatten().filter(|&part| !context.is_true(network.lit_of(part)));
                cuts.extend(open.map(|part| Cut { part, positions, witness }));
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
                if self.order.len() - start >= FEWEST_SEPARATED as usize {
                    for &node in &self.order[start..] {
                        context.imply(!self.network.nodes[node as usize], node * CAUSES + OUT_OF_REACH)?;
                    }
                    continue;
                }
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
        match watch.checked_sub(self.positions.len()) {
            None => self.on.push(watch as u32),
            Some(index) => self.off.extend(self.watched_parts.get(index)),
        }
        true
    }

    fn undo(&mut self, watch: usize) {
        self.guesses_seen = 0;
        match watch.checked_sub(self.positions.len()) {
            None => _ = self.on.pop(),
            Some(index) if index < self.watched_parts.len() => _ = self.off.pop(),
            Some(_) => {}
        }
    }

    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let (guesses, for_size) = (context.guesses(), self.order.len() as u64 / NODES_FOR_EACH_SKIPPED);
        let skipped = if for_size > 0 { for_size + self.guesses_seen / GUESSES_FOR_EACH_SKIPPED } else { 0 };
        if guesses > self.guesses_seen && guesses <= self.guesses_seen + skipped {
            return Ok(());
        }
        self.guesses_seen = guesses;
        self.check(context)
    }

    fn explain(&mut self, _lit: Lit, note: u32, past: &mut Past<'_>, because: &mut Vec<Lit>) {
        let (part, cause) = (note / CAUSES, note % CAUSES);
        let (far_end, also) =
            if cause == ONLY_WAY { (self.witnesses[part as usize], Some(part)) } else { (part, None) };
        let Self { network, on, off, separator, .. } = self;
        separator.find(network, [on[0], far_end], (off, also), past, because);
        because.push(network.nodes[on[0] as usize]);
        because.extend((cause != CUT_OFF).then_some(self.guard));
        if cause != OUT_OF_REACH {
            let witness = on.iter().find(|&&node| separator.is_on_side(node, 1));
            because.push(network.nodes[*witness.expect("the far end is on") as usize]);
        }
    }

    /// Where every variable has a value, all that this can find is a conflict.
    fn check(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let Some(&root) = self.on.first().filter(|_| !context.is_false(self.guard)) else { return Ok(()) };
        self.order.drain(..).for_each(|node| self.positions[node as usize] = UNSEEN);
        self.cuts.clear();
        self.search(root, context);
        let reached = self.order.len() as u32;
        context.spend(cost::NODE * u64::from(reached));

        if let Some(&stray) = self.on.iter().find(|&&node| self.positions[node as usize] == UNSEEN) {
            self.search(stray, context);
            let end = self.order.len() as u32;
            if reached.min(end - reached) >= FEWEST_SEPARATED {
                return context.imply(!self.guard, stray * CAUSES + CUT_OFF);
            }
            self.fence(if reached < end - reached { [0, reached] } else { [reached, end] }, context);
            self.because.push(self.network.nodes[stray as usize]);
            return context.imply_because(!self.guard, self.because.iter().copied());
        }
        if !context.is_true(self.guard) {
            return Ok(());
        }
        for index in 0..self.cuts.len() {
            let Cut { part, positions, witness } = self.cuts[index];
            let lit = self.network.lit_of(part);
            if context.value(lit).is_some() {
                continue;
            }
            if positions[1] - positions[0] >= FEWEST_SEPARATED {
                self.witnesses[part as usize] = witness;
                context.imply(lit, part * CAUSES + ONLY_WAY)?;
            } else {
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
