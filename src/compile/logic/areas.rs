//! `division` and `congruent` become propagators. The cells of an `area` get a literal each, which clauses can be learnt
//! about: "this cell is in that area" says far more than any one path to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::encoder::{Encoder, Target};
use crate::model::logic::{GraphId, LayoutId, TermForm, Terms};
use crate::solvers::cdcl::{Congruent, Connected, Division, Likeness, Lit, Network};

/// A node of a graph.
type Node = (GraphId, u32);

#[derive(Clone, Default)]
pub(super) struct Areas {
    /// How many nodes each is asked to be `joined` to.
    partners: FxHashMap<Node, usize>,
    /// A *hub* is a node that is asked about most others. For each node, it has the literal that puts that in its group.
    members: FxHashMap<Node, Arc<[Lit]>>,
    /// The hubs whose literals have no meaning yet. They wait until it is known which graphs are divisions.
    new_hubs: Vec<Node>,
    pub divisions: FxHashSet<GraphId>,
    /// These wait too, so that one propagator serves a graph.
    likenesses: BTreeMap<(GraphId, LayoutId), Vec<Likeness>>,
}

impl Areas {
    pub fn new(terms: &Terms) -> Self {
        let mut areas = Self::default();
        areas.count_partners(terms);
        areas
    }

    pub fn count_partners(&mut self, terms: &Terms) {
        self.partners.clear();
        for (_, form) in terms.iter() {
            if let TermForm::Joined { graph, ends } = *form {
                ends.into_iter().for_each(|end| *self.partners.entry((graph, end)).or_default() += 1);
            }
        }
    }

    pub fn is_done(&self) -> bool {
        self.new_hubs.is_empty() && self.likenesses.is_empty()
    }
}

impl<T: Target> Encoder<T> {
    pub(super) fn state_division(&mut self, guard: Lit, graph: GraphId) {
        self.areas.divisions.extend((guard == self.truth).then_some(graph));
        let network = self.network(graph);
        self.add_propagator(network, |solver, network| Division::add(solver, guard, network));
    }

    /// If the guard is true, some join is off although its ends are in one group. One witness serves for all joins: a
    /// connected set of nodes with both of those ends.
    pub(super) fn state_no_division(&mut self, guard: Lit, graph: GraphId) {
        let network = self.network(graph);
        let witness = network.nodes.iter().map(|_| self.new_lit()).collect_vec();
        let mut some = vec![!guard];
        for &([a, b], join) in &network.joins {
            let is_inside = self.both(witness[a as usize], witness[b as usize]);
            some.push(self.both(is_inside, !join));
        }
        self.clause(some);
        let witness = Arc::new(Network::new(witness, network.joins.clone()));
        self.add_propagator(witness, |solver, witness| Connected::add(solver, guard, witness));
    }

    pub(super) fn state_congruent(
        &mut self,
        guard: Lit,
        graph: GraphId,
        layout: LayoutId,
        nodes: [u32; 2],
        sign: bool,
    ) {
        if sign {
            nodes.iter().for_each(|&node| self.require(guard, self.terms.graph(graph).nodes[node as usize], true));
        }
        self.areas.likenesses.entry((graph, layout)).or_default().push(Likeness { guard, nodes, is_congruent: sign });
    }

    /// The literal for two nodes being in one group, if either is a hub.
    pub(super) fn member_literal(&mut self, graph: GraphId, [a, b]: [u32; 2]) -> Option<Lit> {
        let partners = |node: u32| self.areas.partners.get(&(graph, node)).copied().unwrap_or(0);
        let (hub, other) = if partners(a) >= partners(b) { (a, b) } else { (b, a) };
        let len = self.terms.graph(graph).nodes.len();
        if partners(hub) < (len / 2).max(2) {
            return None;
        }
        if !self.areas.members.contains_key(&(graph, hub)) {
            let mut literal = |node: u32| match self.areas.members.get(&(graph, node)) {
                Some(of_other_hub) => of_other_hub[hub as usize],
                None => self.new_lit(),
            };
            let members = (0..len as u32).map(&mut literal).collect();
            self.areas.members.insert((graph, hub), members);
            self.areas.new_hubs.push((graph, hub));
        }
        Some(self.areas.members[&(graph, hub)][other as usize])
    }

    /// The members are the hub and whatever a member is joined to, and they hang together.
    pub(super) fn define_members(&mut self, (graph, hub): Node, members: &[Lit]) {
        let (network, is_division) = (self.network(graph), self.areas.divisions.contains(&graph));
        self.clause([!network.nodes[hub as usize], members[hub as usize]]);
        // The propagator's network has only the nodes that can be members.
        let (mut numbers, mut nodes) = (vec![None; members.len()], Vec::new());
        for (node, (&member, &is_on)) in members.iter().zip(&network.nodes).enumerate() {
            if !self.is_ruled_out(member) {
                numbers[node] = Some(nodes.len() as u32);
                nodes.push(member);
                self.clause([!member, is_on]);
                self.clause([!member, members[hub as usize]]);
            }
        }
        let mut joins = Vec::new();
        for &(ends, join) in &network.joins {
            let [a, b] = ends.map(|end| end as usize);
            if numbers[a].or(numbers[b]).is_none() {
                continue;
            }
            self.clause([!members[a], !join, !network.nodes[b], members[b]]);
            self.clause([!members[b], !join, !network.nodes[a], members[a]]);
            if is_division {
                self.clause([!members[a], !members[b], join]);
            }
            // In a division, neighbours that are both members are joined, so the propagator need not watch the join.
            joins.extend(
                numbers[a].zip(numbers[b]).map(|ends| (ends.into(), if is_division { self.truth } else { join })),
            );
        }
        let (members, truth) = (Arc::new(Network::new(nodes, joins)), self.truth);
        self.add_propagator(members, |solver, members| Connected::add(solver, truth, members));
    }

    fn is_ruled_out(&mut self, lit: Lit) -> bool {
        self.out.solver().is_some_and(|solver| solver.is_fact(!lit))
    }

    pub(super) fn define_areas(&mut self) {
        for hub in std::mem::take(&mut self.areas.new_hubs) {
            if self.has_room(0) {
                self.define_members(hub, &self.areas.members[&hub].clone());
            }
        }
        for ((graph, layout), demands) in std::mem::take(&mut self.areas.likenesses) {
            let (network, layout) = (self.network(graph), self.terms.layout(layout).clone());
            self.add_propagator(network, |solver, network| Congruent::add(solver, network, layout, demands));
        }
    }
}
