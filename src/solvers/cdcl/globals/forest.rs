//! This propagator says that the nodes and joins that are on make no cycle.
//!
//! They are kept as rooted trees. A new join hangs the smaller of its two trees from the larger, so a node moves only
//! when its tree at least doubles. Only the nodes that have moved can have gained a way back into their own tree. Such
//! a way is shut, and the reason is the path through the tree that it would have closed.

use std::sync::Arc;

use super::network::{Network, Way};
use crate::solvers::cdcl::tuning::cost;
use crate::solvers::cdcl::{Conflict, Context, Lit, Past, Propagator, Solver};

#[derive(Clone)]
pub(crate) struct Forest {
    guard: Lit,
    network: Arc<Network>,
    nodes: Vec<Node>,
    /// For each tree, its number of nodes.
    sizes: Vec<u32>,
    /// For each join, how many of its own literal and those of its ends have yet to be noticed.
    missing: Vec<u8>,
    /// The nodes that have moved to another tree, the earliest first.
    moved: Vec<u32>,
    /// How many of those have been looked at.
    seen: usize,
    merges: Vec<Merge>,
    /// The joins that came on within one tree. They are left out of it.
    closing: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Node {
    /// Each tree is numbered as one of its nodes is.
    tree: u32,
    /// The join to its parent.
    upward: Option<u32>,
    /// One more than its parent's. A root may have any.
    depth: u64,
    /// If it was switched off: the two joins by which it would have closed a cycle.
    would_close: [u32; 2],
}

#[derive(Clone, Copy)]
struct Merge {
    smaller_tree: u32,
    /// Where that tree's nodes start in `moved`.
    start: usize,
}

/// Why a literal was implied, beside a join or a node.
const JOIN_WOULD_CLOSE: u32 = 0;
const NODE_WOULD_CLOSE: u32 = 1;
const HAS_CLOSED: u32 = 2;
const CAUSES: u32 = 3;

impl Forest {
    pub fn add(solver: &mut Solver, guard: Lit, network: Arc<Network>) {
        let joins = network.joins.iter().map(|&(_, lit)| lit);
        let watched: Vec<Lit> = network.nodes.iter().copied().chain(joins).chain([guard]).collect();
        let alone = |tree| Node { tree, upward: None, depth: 0, would_close: [0; 2] };
        let forest = Self {
            guard,
            nodes: (0..network.nodes.len() as u32).map(alone).collect(),
            sizes: vec![1; network.nodes.len()],
            missing: vec![3; network.joins.len()],
            moved: Vec::new(),
            seen: 0,
            merges: Vec::new(),
            closing: Vec::new(),
            network,
        };
        solver.add_propagator(forest, &watched);
    }

    fn node(&self, node: u32) -> Node {
        self.nodes[node as usize]
    }

    fn ends(&self, join: u32) -> [u32; 2] {
        self.network.joins[join as usize].0
    }

    fn other_end(&self, join: u32, end: u32) -> u32 {
        let [a, b] = self.ends(join);
        if end == a { b } else { a }
    }

    /// The end that hangs from this join, if the join is part of a tree.
    fn lower_end(&self, join: u32) -> Option<u32> {
        self.ends(join).into_iter().find(|&end| self.node(end).upward == Some(join))
    }

    fn gain_part(&mut self, join: u32) {
        self.missing[join as usize] -= 1;
        if self.missing[join as usize] > 0 {
            return;
        }
        let mut ends = self.ends(join);
        ends.sort_by_key(|&end| self.sizes[self.node(end).tree as usize]);
        let [smaller_tree, larger_tree] = ends.map(|end| self.node(end).tree);
        if smaller_tree == larger_tree {
            return self.closing.push(join);
        }
        self.sizes[larger_tree as usize] += self.sizes[smaller_tree as usize];
        self.merges.push(Merge { smaller_tree, start: self.moved.len() });
        self.hang(ends[0], join);
    }

    /// Makes a node the root of its tree, and hangs that from a join.
    fn hang(&mut self, root: u32, join: u32) {
        let old_tree = self.node(root).tree;
        let mut pending = vec![(root, join)];
        while let Some((node, upward)) = pending.pop() {
            for way in self.network.ways(node) {
                if self.node(way.to).tree == old_tree && self.lower_end(way.join).is_some() {
                    pending.push((way.to, way.join));
                }
            }
            let parent = self.node(self.other_end(upward, node));
            let own = &mut self.nodes[node as usize];
            (own.tree, own.upward, own.depth) = (parent.tree, Some(upward), parent.depth + 1);
            self.moved.push(node);
        }
    }

    fn lose_part(&mut self, join: u32) {
        self.missing[join as usize] += 1;
        if self.missing[join as usize] > 1 {
            return;
        }
        let Some(lower) = self.lower_end(join) else {
            self.closing.pop();
            return;
        };
        let Merge { smaller_tree, start } = self.merges.pop().expect("each join of a tree made a merge");
        let larger_tree = self.node(lower).tree;
        self.sizes[larger_tree as usize] -= self.sizes[smaller_tree as usize];
        self.nodes[lower as usize].upward = None;
        self.moved.drain(start..).for_each(|node| self.nodes[node as usize].tree = smaller_tree);
        self.seen = self.seen.min(start);
    }

    /// Shuts a way that leads back into a tree, at once or through one more node.
    fn shut_if_closing(&mut self, tree: u32, way: Way, context: &mut Context<'_>) -> Result<(), Conflict> {
        let [join_lit, node_lit] = way.lits;
        if way.is_shut(context) || self.missing[way.join as usize] == 0 {
            return Ok(());
        }
        if self.node(way.to).tree == tree {
            return context.imply(!join_lit, way.join * CAUSES + JOIN_WOULD_CLOSE);
        }
        if !context.is_true(join_lit) || context.is_true(node_lit) {
            return Ok(());
        }
        let leads_back =
            |back: &&Way| back.join != way.join && self.node(back.to).tree == tree && context.is_true(back.lits[0]);
        let Some(back) = self.network.ways(way.to).iter().find(leads_back) else { return Ok(()) };
        self.nodes[way.to as usize].would_close = [way.join, back.join];
        context.imply(!node_lit, way.to * CAUSES + NODE_WOULD_CLOSE)
    }

    /// Appends the literals of the path between two nodes of one tree.
    fn trace(&self, mut ends: [u32; 2], past: &mut Past<'_>, because: &mut Vec<Lit>) {
        while ends[0] != ends[1] {
            past.spend(cost::SUM);
            let deeper = &mut ends[usize::from(self.node(ends[0]).depth < self.node(ends[1]).depth)];
            let join = self.node(*deeper).upward.expect("only the root has no parent, and it is never the deeper");
            because.extend([self.network.nodes[*deeper as usize], self.network.joins[join as usize].1]);
            *deeper = self.other_end(join, *deeper);
        }
        because.push(self.network.nodes[ends[0] as usize]);
    }
}

impl Propagator for Forest {
    /// The watches are the nodes, then the joins, and last the guard.
    fn notice(&mut self, watch: usize) -> bool {
        match watch.checked_sub(self.nodes.len()) {
            None => {
                for index in 0..self.network.ways(watch as u32).len() {
                    self.gain_part(self.network.ways(watch as u32)[index].join);
                }
            }
            Some(join) if join < self.missing.len() => self.gain_part(join as u32),
            Some(_) => self.seen = 0,
        }
        self.seen < self.moved.len() || !self.closing.is_empty()
    }

    fn undo(&mut self, watch: usize) {
        match watch.checked_sub(self.nodes.len()) {
            None => {
                for index in (0..self.network.ways(watch as u32).len()).rev() {
                    self.lose_part(self.network.ways(watch as u32)[index].join);
                }
            }
            Some(join) if join < self.missing.len() => self.lose_part(join as u32),
            Some(_) => {}
        }
    }

    fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        let news = std::mem::replace(&mut self.seen, self.moved.len())..self.moved.len();
        context.spend(2 * cost::NODE * news.len() as u64);
        if let Some(&join) = self.closing.first() {
            return context.imply(!self.guard, join * CAUSES + HAS_CLOSED);
        }
        if !context.is_true(self.guard) {
            return Ok(());
        }
        for position in news {
            let node = self.moved[position];
            for index in 0..self.network.ways(node).len() {
                self.shut_if_closing(self.node(node).tree, self.network.ways(node)[index], context)?;
            }
        }
        Ok(())
    }

    /// Trees only grow, so the path between two of their nodes is still the same.
    fn explain(&mut self, _lit: Lit, note: u32, past: &mut Past<'_>, because: &mut Vec<Lit>) {
        let (subject, cause) = (note / CAUSES, note % CAUSES);
        let lit_of = |join: u32| self.network.joins[join as usize].1;
        if cause == NODE_WOULD_CLOSE {
            let joins = self.node(subject).would_close;
            because.extend(joins.map(lit_of));
            self.trace(joins.map(|join| self.other_end(join, subject)), past, because);
        } else {
            self.trace(self.ends(subject), past, because);
        }
        because.push(if cause == HAS_CLOSED { lit_of(subject) } else { self.guard });
    }
}
