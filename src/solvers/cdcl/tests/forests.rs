//! Graphs without cycles, whose nodes, joins and guard share a few variables in any way.

use std::sync::Arc;

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::super::{Constraints, Enumeration, Forest, Lit, Network, Solver, Var, rechecking_reasons};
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
    fn allows(&self, assignment: u32) -> bool {
        let mut trees = UnionFind::new(NODES);
        let is_on = |&&([a, b], lit): &&([u32; 2], Lit)| {
            [lit, self.nodes[a as usize], self.nodes[b as usize]].into_iter().all(|lit| holds(lit, assignment))
        };
        let is_forest = self.joins.iter().filter(is_on).all(|&([a, b], _)| trees.union(a, b));
        holds(always(), assignment) && (is_forest || !holds(self.guard, assignment))
    }

    fn solutions(&self) -> Vec<u32> {
        let mut solver = Solver::default();
        let variables = (0..VARIABLES).map(|_| solver.new_var()).collect_vec();
        solver.add_clause(&[always()]);
        Forest::add(&mut solver, self.guard, Arc::new(Network::new(self.nodes.clone(), self.joins.clone())));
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
            assert_eq!(graph.solutions(), (0..1 << VARIABLES).filter(|&one| graph.allows(one)).collect_vec());
        });
    });
    assert!(reasons > 1000, "only {reasons} reasons were rechecked");
}
