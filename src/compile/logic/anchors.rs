//! Where each group must hold one of some nodes, its *anchor*, and the anchors cap the sizes of their groups, a node can
//! belong to only a few anchors: those within reach.
//!
//! The propagator of sizes sees neither that nor which anchor a group is for. So a long search gets a literal for each
//! anchor and each node in its reach, as if the file had asked for their [`area`](super::areas). A node that no anchor
//! reaches is then ruled out at once, and the solver can learn which anchor a node is not for.

use itertools::Itertools;

use super::encoder::Encoder;
use super::groups::SizeBounds;
use crate::model::logic::{GraphId, NodeSetId};
use crate::solvers::cdcl::{Constraints, Demand, Lit, Network, Solver};

/// A node whose group is known to have a size within these bounds.
#[derive(Clone, Copy)]
struct Anchor {
    node: u32,
    least: u32,
    most: u32,
}

/// The anchors of one graph, with the nodes that each could reach.
#[derive(Clone)]
pub(super) struct Anchoring {
    graph: GraphId,
    /// The bounds on how many anchors a group has.
    counts: SizeBounds,
    reaches: Vec<(Anchor, Vec<u32>)>,
}

impl Anchoring {
    /// How many literals it takes.
    pub fn size(&self) -> usize {
        self.reaches.iter().map(|(_, reach)| reach.len()).sum()
    }
}

impl Encoder<Solver> {
    /// Those that take at most `most` literals each.
    pub(super) fn anchorings(&mut self, most: usize) -> Vec<Anchoring> {
        let counted = self.groups.stated.keys().filter_map(|&(graph, among)| Some((graph, among?))).collect_vec();
        counted.into_iter().filter_map(|(graph, among)| self.anchoring(graph, among, most)).collect()
    }

    fn anchoring(&mut self, graph: GraphId, among: NodeSetId, mut room: usize) -> Option<Anchoring> {
        let network = self.network(graph);
        // Unless the members of a group settle its joins, the solver would only have to guess both.
        if !self.areas.divisions.contains(&graph) && network.joins.iter().any(|&(_, join)| !self.out.is_fact(join)) {
            return None;
        }
        let (counts, sizes) = (&self.groups.stated[&(graph, Some(among))], self.groups.stated.get(&(graph, None))?);
        let (nodes, solver) = (self.terms.node_set(among), &self.out);
        let whole = network.nodes.len() as u32;
        let [least, most] = sizes.each_ref().map(|demands| sure_bounds(demands, solver, whole));
        let fellows = sure_bounds(&counts[1], solver, whole);
        let anchor = |&node: &u32| {
            let [least, most] = [&least, &most].map(|bounds| bounds[node as usize].iter().copied());
            Anchor { node, least: least.max().unwrap_or(0), most: most.min().unwrap_or(whole) }
        };
        let anchors = nodes.iter().map(anchor).collect_vec();
        let is_mostly_capped = 2 * anchors.iter().filter(|anchor| anchor.most < whole).count() > anchors.len();
        let is_sought = counts[0].iter().any(|demand| demand.count > 0);
        if !is_mostly_capped || !is_sought || nodes.iter().any(|&node| !solver.is_fact(network.nodes[node as usize])) {
            return None;
        }
        let mut reaches = Vec::new();
        for anchor in anchors {
            let is_alone = fellows[anchor.node as usize].contains(&1);
            let rivals = if is_alone { nodes } else { &[] };
            let reach = reach_of(anchor, rivals, &network, solver);
            room = room.checked_sub(reach.len())?;
            reaches.push((anchor, reach));
        }
        Some(Anchoring { graph, counts: counts.clone(), reaches })
    }

    pub(super) fn state_anchoring(&mut self, Anchoring { graph, counts: [at_least, at_most], reaches }: Anchoring) {
        let network = self.network(graph);
        let mut owners = vec![Vec::new(); network.nodes.len()];
        for (anchor, reach) in reaches {
            let mut members = vec![!self.truth; network.nodes.len()];
            for &node in &reach {
                members[node as usize] = if node == anchor.node { self.truth } else { self.new_lit() };
                owners[node as usize].push(members[node as usize]);
            }
            self.define_members((graph, anchor.node), &members);
            let within: Vec<Lit> = reach.iter().map(|&node| members[node as usize]).collect();
            self.out.add_count(None, &within, i64::from(anchor.least)..=i64::from(anchor.most));
        }
        for Demand { guard, node, count } in at_least {
            self.out.add_count(Some(guard), &owners[node as usize], i64::from(count)..);
        }
        for Demand { guard, node, count } in at_most {
            // A node that is off has no owner, so then the bound holds too.
            let is_always = self.out.is_fact(guard) || guard == network.nodes[node as usize];
            self.out.add_count((!is_always).then_some(guard), &owners[node as usize], ..=i64::from(count));
        }
    }
}

/// For each of `len` nodes, the counts that are demanded of it whatever is decided.
fn sure_bounds(demands: &[Demand], solver: &Solver, len: u32) -> Vec<Vec<u32>> {
    let mut bounds = vec![Vec::new(); len as usize];
    for demand in demands.iter().filter(|demand| solver.is_fact(demand.guard)) {
        bounds[demand.node as usize].push(demand.count);
    }
    bounds
}

/// The nodes, in order, that are fewer steps from an anchor than its group has nodes. No step leads onto one of its
/// `rivals`, nor onto a node that would be linked to one.
fn reach_of(anchor: Anchor, rivals: &[u32], network: &Network, solver: &Solver) -> Vec<u32> {
    let mut is_closed = vec![false; network.nodes.len()];
    for &rival in rivals {
        is_closed[rival as usize] = true;
        let linked = network.ways(rival).iter().filter(|way| rival != anchor.node && solver.is_fact(way.lits[0]));
        linked.for_each(|way| is_closed[way.to as usize] = true);
    }
    is_closed[anchor.node as usize] = true;
    let (mut reach, mut frontier) = (vec![anchor.node], 0..1);
    for _ in 1..anchor.most {
        for position in frontier.clone() {
            for way in network.ways(reach[position]) {
                let is_shut = way.lits.iter().any(|&lit| solver.is_fact(!lit));
                if !is_shut && !std::mem::replace(&mut is_closed[way.to as usize], true) {
                    reach.push(way.to);
                }
            }
        }
        frontier = frontier.end..reach.len();
    }
    reach.sort_unstable();
    reach
}
