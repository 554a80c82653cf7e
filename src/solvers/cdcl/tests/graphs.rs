//! Graphs that have no cycle or are connected, and whose nodes, joins and guard share a few variables in any way.

use std::sync::Arc;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::super::{Connected, Constraints, Enumeration, Forest, Lit, Network, Solver, Var, rechecking_reasons};
use super::rules::{holds, random_lit};
use super::{Case, holds_for_random_cases, without_one};
use crate::base::random::Random;
use crate::solvers::Outcome;

const VARIABLES: usize = 9;
const NODES: usize = 8;

#[derive(Clone, Debug)]
struct Graph {
    guard: Lit,
    nodes: Vec<Lit>,
    joins: Vec<([u32; 2], Lit)>,
}

/// The first variable is a fact.
fn always() -> Lit {
    Var::new(0).is(true)
}

impl Case for Graph {
    fn random(random: &mut Random) -> Self {
        let [node_facts, join_facts] = [[4, 0], [0, 4], [2, 2]][random.below(3)];
        let lit = |random: &mut Random, facts_in_four: usize| {
            if random.below(4) < facts_in_four { always() } else { random_lit(random, VARIABLES) }
        };
        let ends = (0..NODES as u32).array_combinations().filter(|_| random.below(2) == 0).collect_vec();
        Self {
            guard: lit(random, 2),
            nodes: (0..NODES).map(|_| lit(random, node_facts)).collect(),
            joins: ends.into_iter().map(|ends| (ends, lit(random, join_facts))).collect(),
        }
    }

    fn simpler(&self) -> Vec<Self> {
        without_one(&self.joins).map(|joins| Self { joins, ..self.clone() }).collect()
    }
}

impl Graph {
    /// A long strip with some links missing, so that large parts of it get cut off.
    fn strip(random: &mut Random, length: u32) -> Self {
        let (width, rarity) = (2 + random.below(2) as u32, length as usize / 12);
        let lit = |random: &mut Random, one_in: usize| match random.below(one_in) {
            0 => random_lit(random, VARIABLES),
            _ => always(),
        };
        let along = (width..length).map(|node| [node - width, node]);
        let ends = along.chain((1..length).filter(|node| node % width > 0).map(|node| [node - 1, node]));
        Self {
            guard: lit(random, 3),
            nodes: (0..length).map(|_| lit(random, rarity)).collect(),
            joins: ends.map(|ends| (ends, lit(random, rarity + 1))).collect(),
        }
    }

    /// Whether there is no cycle under an assignment, and whether there is at most one group.
    fn shape(&self, assignment: u32) -> [bool; 2] {
        let mut trees = UnionFind::new(self.nodes.len());
        let is_on = |&&([a, b], lit): &&([u32; 2], Lit)| {
            [lit, self.nodes[a as usize], self.nodes[b as usize]].into_iter().all(|lit| holds(lit, assignment))
        };
        let cycles = self.joins.iter().filter(is_on).filter(|&&([a, b], _)| !trees.union(a, b)).count();
        let on = (0..).zip(&self.nodes).filter(|&(_, &lit)| holds(lit, assignment));
        [cycles == 0, on.map(|(node, _)| trees.find(node)).all_equal()]
    }

    fn assignments(&self, is_wanted: impl Fn([bool; 2]) -> bool) -> Vec<u32> {
        let is_allowed = |&one: &u32| holds(always(), one) && (is_wanted(self.shape(one)) || !holds(self.guard, one));
        (0..1 << VARIABLES).filter(is_allowed).collect()
    }

    fn solutions(&self, add: fn(&mut Solver, Lit, Arc<Network>)) -> Vec<u32> {
        let mut solver = Solver::default();
        let variables = (0..VARIABLES).map(|_| solver.new_var()).collect_vec();
        solver.add_clause(&[always()]);
        add(&mut solver, self.guard, Arc::new(Network::new(self.nodes.clone(), self.joins.clone())));
        let (mut enumeration, mut found) = (Enumeration::new(variables.clone(), &[]), Vec::new());
        while matches!(enumeration.next(&mut solver, u64::MAX), Outcome::Solution(())) {
            found.push(variables.iter().map(|var| u32::from(solver.is_true(var.is(true))) << var.index()).sum());
        }
        found.into_iter().sorted().collect()
    }
}

#[test]
fn a_forest_has_the_solutions_that_brute_force_finds() {
    let reasons = rechecking_reasons(|| {
        holds_for_random_cases(300, |graph: &Graph| {
            assert_eq!(graph.solutions(Forest::add), graph.assignments(|[is_forest, _]| is_forest));
        });
    });
    assert!(reasons > 1000, "only {reasons} reasons were rechecked");
}

/// The longest strips are searched only now and then.
#[test]
fn a_connected_graph_has_the_solutions_that_brute_force_finds() {
    let agrees = |graph: &Graph| {
        assert_eq!(graph.solutions(Connected::add), graph.assignments(|[_, is_connected]| is_connected), "{graph:?}");
    };
    let reasons = rechecking_reasons(|| {
        holds_for_random_cases(100, agrees);
        (0..150).for_each(|seed| agrees(&Graph::strip(&mut Random::new(seed), 30)));
        (0..10).for_each(|seed| agrees(&Graph::strip(&mut Random::new(seed), 420)));
    });
    assert!(reasons > 1000, "only {reasons} reasons were rechecked");
}
