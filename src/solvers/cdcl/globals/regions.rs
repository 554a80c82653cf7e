//! A breadth-first search splits a network into regions, and keeps its trees, from which reasons are read.

use std::ops::Range;

use super::network::{Marks, Network, Way};
use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Context, Lit};

/// Which ways a region spreads along.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spread {
    /// Those that are on, so the region is what a group surely has.
    Sure,
    /// Those that are not shut, so the region is a group's *room*: all that it could still have.
    Possible,
}

/// The regions that have been asked for since they were last cleared. Each is known by its number.
#[derive(Clone)]
pub(super) struct Regions {
    spread: Spread,
    /// Where each region's nodes are in `nodes`.
    ranges: Vec<Range<usize>>,
    nodes: Vec<u32>,
    region_of: Marks,
    /// For each node that was reached, the node before and the way from there. The first of a region has none.
    arrivals: Vec<Option<(u32, Way)>>,
}

impl Regions {
    pub fn new(spread: Spread, network: &Network) -> Self {
        let len = network.nodes.len();
        Self { spread, ranges: Vec::new(), nodes: Vec::new(), region_of: Marks::new(len), arrivals: vec![None; len] }
    }

    pub fn clear(&mut self) {
        self.ranges.clear();
        self.nodes.clear();
        self.region_of.clear();
    }

    /// The region of a node, which is searched for unless it is known.
    pub fn find(&mut self, network: &Network, start: u32, context: &mut Context<'_>) -> u32 {
        self.known(start).unwrap_or_else(|| self.search(network, start, None, context))
    }

    pub fn known(&self, node: u32) -> Option<u32> {
        self.region_of.get(node)
    }

    fn search(&mut self, network: &Network, start: u32, goal: Option<u32>, context: &mut Context<'_>) -> u32 {
        let (region, first) = (self.ranges.len() as u32, self.nodes.len());
        self.reach(start, region, None);
        let mut next = first;
        while let Some(&node) = self.nodes.get(next).filter(|_| goal.is_none_or(|goal| !self.has(region, goal))) {
            next += 1;
            for &way in network.ways(node) {
                let passes = if self.spread == Spread::Sure { way.is_on(context) } else { !way.is_shut(context) };
                if passes && self.region_of.get(way.to).is_none() {
                    self.reach(way.to, region, Some((node, way)));
                }
            }
        }
        context.spend(cost::NODE * (next - first) as u64);
        self.ranges.push(first..self.nodes.len());
        region
    }

    fn reach(&mut self, node: u32, region: u32, arrival: Option<(u32, Way)>) {
        self.region_of.set(node, region);
        self.nodes.push(node);
        self.arrivals[node as usize] = arrival;
    }

    pub fn nodes(&self, region: u32) -> &[u32] {
        &self.nodes[self.ranges[region as usize].clone()]
    }

    pub fn has(&self, region: u32, node: u32) -> bool {
        self.region_of.get(node) == Some(region)
    }

    /// The ways out of a region that are not shut.
    pub fn exits<'a>(
        &'a self,
        network: &'a Network,
        region: u32,
        context: &'a Context<'_>,
    ) -> impl Iterator<Item = Way> {
        let ways = self.nodes(region).iter().flat_map(|&node| network.ways(node)).copied();
        ways.filter(move |way| !self.has(region, way.to) && !way.is_shut(context))
    }

    /// Appends the true literals that switch a sure region's nodes on, and link them.
    pub fn tree(&self, network: &Network, region: u32, because: &mut Vec<Lit>) {
        for &node in self.nodes(region) {
            because.push(network.nodes[node as usize]);
            because.extend(self.arrivals[node as usize].map(|(_, way)| way.lits[0]));
        }
    }

    /// Appends the true literals that shut ways out of a region.
    pub fn fence(&self, network: &Network, region: u32, context: &Context<'_>, because: &mut Vec<Lit>) {
        network.fence(self.nodes(region), |node| !self.has(region, node), context, because);
    }

    /// Appends the joins of a shortest path between two nodes of one sure region. All regions are forgotten.
    pub fn path(&mut self, network: &Network, [from, to]: [u32; 2], context: &mut Context<'_>, because: &mut Vec<Lit>) {
        self.clear();
        self.search(network, from, Some(to), context);
        let steps = std::iter::successors(self.arrivals[to as usize], |&(before, _)| self.arrivals[before as usize]);
        because.extend(steps.map(|(_, way)| way.lits[0]));
    }
}
