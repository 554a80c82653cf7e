//! `connected`, `loop`, `size` and `joined` become propagators over a graph of literals. Where one of them must fail,
//! clauses say how.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::encoder::{Encoder, Target, signed};
use super::tuning::LARGEST_SPELT_DEGREE;
use crate::model::logic::{Border, Graph, GraphId, NodeSetId};
use crate::solvers::cdcl::{Connected, Demand, Lit, Network, OneCycle, Sizes, Solver};

/// About what a propagator keeps for each node and join.
const SIZE_OF_PART: usize = 8;

/// The lower and the upper bounds on the sizes of groups.
pub(super) type SizeBounds = [Vec<Demand>; 2];

#[derive(Clone, Default)]
pub(super) struct Groups {
    networks: FxHashMap<GraphId, Arc<Network>>,
    /// By the graph and the nodes that are counted. They wait, so that one propagator serves all that count alike.
    demands: BTreeMap<(GraphId, Option<NodeSetId>), SizeBounds>,
    /// Those of the first propagator for each.
    pub stated: BTreeMap<(GraphId, Option<NodeSetId>), SizeBounds>,
}

impl Groups {
    pub fn is_done(&self) -> bool {
        self.demands.is_empty()
    }
}

impl<T: Target> Encoder<T> {
    pub(super) fn network(&mut self, id: GraphId) -> Arc<Network> {
        if let Some(known) = self.groups.networks.get(&id) {
            return known.clone();
        }
        let graph = self.terms.graph(id).clone();
        let nodes = graph.nodes.iter().map(|&node| self.literal(node)).collect();
        let joins = graph.joins.iter().map(|join| (join.ends, self.literal(join.when))).collect();
        self.groups.networks.entry(id).or_insert(Arc::new(Network::new(nodes, joins))).clone()
    }

    pub(super) fn add_propagator(&mut self, network: Arc<Network>, add: impl FnOnce(&mut Solver, Arc<Network>)) {
        if self.has_room(SIZE_OF_PART * network.size()) {
            add(self.out.solver().expect("group rules are refused where there is no solver"), network);
        }
    }

    pub(super) fn state_connected(&mut self, guard: Lit, graph: GraphId) {
        let network = self.network(graph);
        self.add_propagator(network, |solver, network| Connected::add(solver, guard, network));
    }

    /// If the guard is true, the groups fall on two sides, with some on each.
    pub(super) fn state_split(&mut self, guard: Lit, graph: GraphId) {
        let network = self.network(graph);
        let sides = network.nodes.iter().map(|_| self.new_lit()).collect_vec();
        for &(ends, join) in &network.joins {
            let [a, b] = ends.map(|end| end as usize);
            for (from, to) in [(a, b), (b, a)] {
                self.clause([!join, !network.nodes[a], !network.nodes[b], !sides[from], sides[to]]);
            }
        }
        for sign in [true, false] {
            let on_side = network.nodes.iter().zip(&sides).map(|(&on, &side)| self.both(on, signed(side, sign)));
            let some = on_side.chain([!guard]).collect_vec();
            self.clause(some);
        }
    }

    pub(super) fn state_loop(&mut self, guard: Lit, graph: GraphId) {
        let network = self.network(graph);
        self.clause(network.joins.iter().map(|&(_, lit)| lit).chain([!guard]));
        for node in 0..network.nodes.len() as u32 {
            let joins = network.ways(node).iter().map(|way| way.lits[0]).collect_vec();
            for alone in 0..joins.len() {
                self.clause(joins.iter().enumerate().map(|(index, &lit)| signed(lit, index != alone)).chain([!guard]));
            }
            if joins.len() <= LARGEST_SPELT_DEGREE {
                joins.iter().array_combinations().for_each(|[&a, &b, &c]| self.clause([!guard, !a, !b, !c]));
            } else {
                self.out.add_count(Some(guard), &joins, ..=2);
            }
        }
        for Border { faces, line } in self.terms.borders(graph).to_vec() {
            let (faces, line) = (faces.map(|face| self.literal(face)), self.literal(line));
            self.state_difference(guard, faces, line);
        }
        self.add_propagator(network, |solver, network| OneCycle::add(solver, guard, network));
    }

    /// If the guard is true, there is no line, or it ends or branches somewhere, or it is in several pieces.
    pub(super) fn state_no_loop(&mut self, guard: Lit, graph: GraphId) {
        let (Graph { nodes, joins, .. }, terms) = (self.terms.graph(graph).clone(), &mut self.terms);
        let mut joins_at = vec![Vec::new(); nodes.len()];
        joins.iter().for_each(|join| join.ends.iter().for_each(|&end| joins_at[end as usize].push(join.when)));
        let mut is_loop = vec![terms.or(joins.iter().map(|join| join.when))];
        let mut touched = Vec::new();
        for joins in joins_at {
            let degree = terms.sum(joins.iter().map(|&join| (1, join)), 0).expect("a node has few joins");
            let (is_touched, has_two) = (terms.or(joins), terms.is(degree, 2));
            is_loop.push(terms.implies(is_touched, has_two));
            touched.push(is_touched);
        }
        let line = terms.add_graph(Graph { nodes: touched, joins, values: Vec::new() });
        is_loop.push(terms.connected(line));
        let is_loop = terms.and(is_loop);
        self.require(guard, is_loop, false);
    }

    pub(super) fn state_joined(&mut self, guard: Lit, graph: GraphId, [a, b]: [u32; 2], sign: bool) {
        let goal = self.terms.add_node_set(vec![b]);
        self.demand_size(guard, graph, a, Some(goal), 0, !sign);
    }

    /// If the guard is true, `size <= bound` has this truth.
    pub(super) fn demand_size(
        &mut self,
        guard: Lit,
        graph: GraphId,
        node: u32,
        among: Option<NodeSetId>,
        bound: u32,
        sign: bool,
    ) {
        if !sign {
            self.require(guard, self.terms.graph(graph).nodes[node as usize], true);
        }
        self.has_room(SIZE_OF_PART);
        let demand = Demand { guard, node, count: bound + u32::from(!sign) };
        self.groups.demands.entry((graph, among)).or_default()[usize::from(sign)].push(demand);
    }

    /// The demand's guard must imply that its node is on.
    pub(super) fn demand_exact_size(&mut self, graph: GraphId, among: Option<NodeSetId>, demand: Demand) {
        self.has_room(2 * SIZE_OF_PART);
        self.groups.demands.entry((graph, among)).or_default().iter_mut().for_each(|bounds| bounds.push(demand));
    }

    pub(super) fn bound_groups(&mut self) {
        for ((graph, among), demands) in std::mem::take(&mut self.groups.demands) {
            let network = self.network(graph);
            self.groups.stated.entry((graph, among)).or_insert_with(|| demands.clone());
            let mut is_counted = vec![among.is_none(); network.nodes.len()];
            among
                .iter()
                .flat_map(|&among| self.terms.node_set(among))
                .for_each(|&node| is_counted[node as usize] = true);
            self.add_propagator(network, |solver, network| Sizes::add(solver, network, is_counted, demands));
        }
    }
}
