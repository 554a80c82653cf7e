//! This propagator says that the joins that are on make no cycle, unless it is one cycle through all of them.
//!
//! The joins that are on form paths. Each end of a path knows the other, so a new join takes constant time. A join
//! between the two ends of one path would close it, and is ruled out while any join outside that path is on. That no
//! node has more than two joins must be stated separately.

use std::sync::Arc;

use super::network::{Marks, Network};
use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Conflict, Context, Lit, Past, Propagator, Solver};

#[derive(Clone)]
pub(crate) struct OneCycle {
    guard: Lit,
    network: Arc<Network>,
    nodes: Vec<Node>,
    /// The joins that are on, the earliest first.
    log: Vec<(u32, Change)>,
    /// How much of the log has been looked at.
    seen: usize,
    /// The joins that closed a cycle, each with its length.
    cycles: Vec<(u32, u32)>,
    branches: usize,
    on_path: Marks,
}

#[derive(Clone, Copy)]
struct Node {
    degree: u8,
    /// In the order in which they came.
    joins: [u32; 2],
    /// For an end of a path, which may have no joins: its other end and its length.
    far_end: (u32, u32),
}

#[derive(Clone, Copy)]
enum Change {
    /// Two paths became one. These were the far ends of the join's own ends.
    Merged([(u32, u32); 2]),
    Closed,
    /// A third join at a node, which is left out of the paths.
    Branched,
}

/// Why a literal was implied, beside a join.
const WOULD_CLOSE: u32 = 0;
const HAS_CLOSED: u32 = 1;
const CLOSED_TOO_SOON: u32 = 2;
const CAUSES: u32 = 3;

impl OneCycle {
    pub fn add(solver: &mut Solver, guard: Lit, network: Arc<Network>) {
        let watched: Vec<Lit> = network.joins.iter().map(|&(_, lit)| lit).chain([guard]).collect();
        let alone = |node| Node { degree: 0, joins: [0; 2], far_end: (node, 0) };
        let cycle = Self {
            guard,
            nodes: (0..network.nodes.len() as u32).map(alone).collect(),
            log: Vec::new(),
            seen: 0,
            cycles: Vec::new(),
            branches: 0,
            on_path: Marks::new(network.joins.len()),
            network,
        };
        solver.add_propagator(cycle, &watched);
    }

    fn link(&mut self, join: u32, ends: [u32; 2]) -> Change {
        if ends.iter().any(|&end| self.nodes[end as usize].degree == 2) {
            self.branches += 1;
            return Change::Branched;
        }
        let [first, second] = ends.map(|end| {
            let node = &mut self.nodes[end as usize];
            node.joins[usize::from(node.degree)] = join;
            node.degree += 1;
            node.far_end
        });
        if first.0 == ends[1] {
            self.cycles.push((join, first.1 + 1));
            return Change::Closed;
        }
        let length = first.1 + second.1 + 1;
        self.nodes[first.0 as usize].far_end = (second.0, length);
        self.nodes[second.0 as usize].far_end = (first.0, length);
        Change::Merged([first, second])
    }
}

impl Propagator for OneCycle {
    fn notice(&mut self, watch: usize) -> bool {
        match self.network.joins.get(watch) {
            Some(&(ends, _)) => {
                let change = self.link(watch as u32, ends);
                self.log.push((watch as u32, change));
            }
            None => self.seen = 0,
        }
        true
    }

    fn undo(&mut self, watch: usize) {
        let Some(&(ends, _)) = self.network.joins.get(watch) else { return };
        let (_, change) = self.log.pop().expect("each notice is logged");
        self.seen = self.seen.min(self.log.len());
        match change {
            Change::Branched => return self.branches -= 1,
            Change::Closed => _ = self.cycles.pop(),
            Change::Merged(far_ends) => {
                for (end, (far_end, length)) in ends.into_iter().zip(far_ends) {
                    self.nodes[far_end as usize].far_end = (end, length);
                }
            }
        }
        ends.iter().for_each(|&end| self.nodes[end as usize].degree -= 1);
    }

    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let news = std::mem::replace(&mut self.seen, self.log.len())..;
        let is_partial = |length: u32| (length as usize) < self.log.len();
        match self.cycles.first() {
            _ if self.branches > 0 => {}
            Some(&(join, length)) if is_partial(length) => {
                context.imply(!self.guard, join * CAUSES + CLOSED_TOO_SOON)?
            }
            _ if !context.is_true(self.guard) => {}
            Some(&(join, _)) if !self.log[news.clone()].is_empty() => {
                context.spend(cost::SCAN * self.network.joins.len() as u64);
                for &(_, lit) in &self.network.joins {
                    if context.value(lit).is_none() {
                        context.imply(!lit, join * CAUSES + HAS_CLOSED)?;
                    }
                }
            }
            _ => {
                for &(_, change) in &self.log[news] {
                    let Change::Merged([(end, _), _]) = change else { continue };
                    let Node { degree, far_end: (far_end, length), .. } = self.nodes[end as usize];
                    if degree == 1
                        && length > 1
                        && is_partial(length)
                        && let Some(way) = self.network.ways(end).iter().find(|way| way.to == far_end)
                    {
                        context.imply(!way.lits[0], way.join * CAUSES + WOULD_CLOSE)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Paths only grow, so the one between the join's ends is still there.
    fn explain(&mut self, _lit: Lit, note: u32, past: &mut Past<'_>, because: &mut Vec<Lit>) {
        let (closing, cause) = (note / CAUSES, note % CAUSES);
        let joins = &self.network.joins;
        let ([mut at, goal], closing_lit) = joins[closing as usize];
        let mut join = self.nodes[at as usize].joins[0];
        self.on_path.clear();
        self.on_path.set(closing, 0);
        while at != goal {
            past.spend(cost::SUM);
            let ([a, b], lit) = joins[join as usize];
            because.push(lit);
            self.on_path.set(join, 0);
            at = if at == a { b } else { a };
            let [one, other] = self.nodes[at as usize].joins;
            join = if join == one { other } else { one };
        }
        because.extend((cause != WOULD_CLOSE).then_some(closing_lit));
        because.extend((cause != CLOSED_TOO_SOON).then_some(self.guard));
        if cause != HAS_CLOSED {
            let elsewhere = self.log.iter().find(|&&(join, _)| self.on_path.get(join).is_none());
            because.push(joins[elsewhere.expect("the path lacks a join that is on").0 as usize].1);
        }
    }
}
