//! Finds a short reason why two nodes of a network cannot be linked.
//!
//! Everything that is off would do, but most of it lies away from what parts the two. So the parts that are off are
//! opened again one by one, the latest first, and only those that would link the two sides are kept. No part of that
//! *separator* can be left out, and it prefers early literals, so a clause that is learnt from it jumps far back.

use super::network::Network;
use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Lit, Past};

/// What is known of a node. The two sides are 1 and 2, so that their union is 3.
const UNREACHED: u8 = 0;
const SIDES: [u8; 2] = [1, 2];
const BOTH_SIDES: u8 = 3;
const SHUT: u8 = 4;

#[derive(Clone, Default)]
pub(super) struct Separator {
    nodes: Vec<u8>,
    is_join_shut: Vec<bool>,
    pending: Vec<u32>,
}

impl Separator {
    /// Appends true literals that part the `ends`. A *part* is a node, or a join after all the nodes. `off` lists those
    /// that are off, the earliest first, and `also` is one that is to be taken as off.
    pub fn find(
        &mut self,
        network: &Network,
        ends: [u32; 2],
        (off, also): (&[u32], Option<u32>),
        past: &mut Past<'_>,
        because: &mut Vec<Lit>,
    ) {
        past.spend(cost::NODE * network.nodes.len() as u64);
        self.nodes.clear();
        self.nodes.resize(network.nodes.len(), UNREACHED);
        self.is_join_shut.clear();
        self.is_join_shut.resize(network.joins.len(), false);
        let off = &off[..off.partition_point(|&part| past.is_true(!network.lit_of(part)))];
        for &part in off.iter().chain(&also) {
            match network.join_of(part) {
                Some(join) => self.is_join_shut[join] = true,
                None => self.nodes[part as usize] = SHUT,
            }
        }
        ends.into_iter().zip(SIDES).for_each(|(end, side)| self.spread(network, end, side));
        for &part in off.iter().rev().take_while(|&&part| !past.is_fact(!network.lit_of(part))) {
            if !self.reopen(network, part) {
                because.push(!network.lit_of(part));
            }
        }
    }

    /// Whether a node is on the side of the first end, or of the second.
    pub fn is_on_side(&self, node: u32, side: usize) -> bool {
        self.nodes[node as usize] == SIDES[side]
    }

    /// Opens a part, unless that would link the two sides.
    fn reopen(&mut self, network: &Network, part: u32) -> bool {
        if let Some(join) = network.join_of(part) {
            let ends = network.joins[join].0;
            let sides = ends.map(|end| self.nodes[end as usize]);
            let side = sides[0] | sides[1];
            self.is_join_shut[join] = side == BOTH_SIDES;
            if SIDES.contains(&side) && sides.contains(&UNREACHED) {
                self.spread(network, ends[usize::from(sides[1] == UNREACHED)], side);
            }
            return side != BOTH_SIDES;
        }
        let ways = network.ways(part).iter().filter(|way| !self.is_join_shut[way.join as usize]);
        match ways.fold(UNREACHED, |sides, way| sides | self.nodes[way.to as usize]) & BOTH_SIDES {
            BOTH_SIDES => return false,
            UNREACHED => self.nodes[part as usize] = UNREACHED,
            side => self.spread(network, part, side),
        }
        true
    }

    fn spread(&mut self, network: &Network, start: u32, side: u8) {
        self.nodes[start as usize] = side;
        self.pending.push(start);
        while let Some(node) = self.pending.pop() {
            for way in network.ways(node) {
                if self.nodes[way.to as usize] == UNREACHED && !self.is_join_shut[way.join as usize] {
                    self.nodes[way.to as usize] = side;
                    self.pending.push(way.to);
                }
            }
        }
    }
}
