//! `acyclic` becomes a propagator. Where it must fail, clauses pick out a cycle.

use itertools::Itertools;

use super::encoder::{Encoder, Target, signed};
use crate::model::logic::GraphId;
use crate::solvers::cdcl::{Forest, Lit};

impl<T: Target> Encoder<T> {
    pub(super) fn state_acyclic(&mut self, guard: Lit, graph: GraphId) {
        let network = self.network(graph);
        self.add_propagator(network, |solver, network| Forest::add(solver, guard, network));
    }

    /// If the guard is true, some of the joins that are on have no loose end, so there is a cycle among them.
    pub(super) fn state_cycle(&mut self, guard: Lit, graph: GraphId) {
        let network = self.network(graph);
        let chosen = network.joins.iter().map(|_| self.new_lit()).collect_vec();
        self.clause(chosen.iter().copied().chain([!guard]));
        for node in 0..network.nodes.len() as u32 {
            let ways = network.ways(node);
            for way in ways {
                way.lits.into_iter().for_each(|lit| self.clause([!chosen[way.join as usize], lit]));
                self.clause(ways.iter().map(|other| signed(chosen[other.join as usize], other.join != way.join)));
            }
        }
    }
}
