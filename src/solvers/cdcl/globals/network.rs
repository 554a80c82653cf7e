//! The propagators about groups and loops all work on a graph whose nodes and joins are switched on by literals.
//!
//! A join can be crossed only if it is on, and so is the node that it leads to. Their reasons mostly take one form, a
//! *fence*: the literals that shut every way out of some region.

use crate::solvers::cdcl::{Context, Lit};
use crate::solvers::cover::Rows;

/// A *group* is nodes that are on, and linked by joins that are on. What is always on has a fact as its literal.
pub(crate) struct Network {
    pub nodes: Vec<Lit>,
    pub joins: Vec<([u32; 2], Lit)>,
    ways: Rows<Way>,
}

/// A join, as seen from one of its ends.
#[derive(Clone, Copy, Default)]
pub(crate) struct Way {
    pub to: u32,
    pub join: u32,
    /// The literals of the join, and of the node that it leads to.
    pub lits: [Lit; 2],
}

impl Way {
    #[inline]
    pub fn is_on(self, context: &Context<'_>) -> bool {
        context.is_true(self.lits[0]) && context.is_true(self.lits[1])
    }

    #[inline]
    pub fn is_shut(self, context: &Context<'_>) -> bool {
        context.is_false(self.lits[0]) || context.is_false(self.lits[1])
    }

    /// The true literal that shuts it.
    pub fn obstacle(self, context: &Context<'_>) -> Option<Lit> {
        self.lits.into_iter().rev().find(|&lit| context.is_false(lit)).map(|lit| !lit)
    }
}

impl Network {
    /// A join has two different ends, and no two have the same ends.
    pub fn new(nodes: Vec<Lit>, joins: Vec<([u32; 2], Lit)>) -> Self {
        let ways = Rows::grouped(nodes.len(), || {
            joins.iter().zip(0..).flat_map(|(&([a, b], lit), join)| {
                [(a, b), (b, a)].map(|(from, to)| (from, Way { to, join, lits: [lit, nodes[to as usize]] }))
            })
        });
        Self { nodes, joins, ways }
    }

    /// Its nodes and joins together.
    pub fn size(&self) -> usize {
        self.nodes.len() + self.joins.len()
    }

    /// The nodes are its first *parts*, and the joins follow. This is the join that a part is, if it is one.
    #[inline]
    pub fn join_of(&self, part: u32) -> Option<usize> {
        (part as usize).checked_sub(self.nodes.len())
    }

    /// The literal that switches a part on.
    #[inline]
    pub fn lit_of(&self, part: u32) -> Lit {
        self.join_of(part).map_or_else(|| self.nodes[part as usize], |join| self.joins[join].1)
    }

    #[inline]
    pub fn ways(&self, node: u32) -> &[Way] {
        self.ways.get(node)
    }

    /// Appends the true literals that shut the ways from a region to the nodes that are `outside` it.
    pub(super) fn fence(
        &self,
        region: &[u32],
        outside: impl Fn(u32) -> bool,
        context: &Context<'_>,
        because: &mut Vec<Lit>,
    ) {
        let ways_out = region.iter().flat_map(|&node| self.ways(node)).filter(|way| outside(way.to));
        because.extend(ways_out.filter_map(|way| way.obstacle(context)));
    }
}

/// A number for each of some nodes, which can all be forgotten in constant time.
#[derive(Clone)]
pub(super) struct Marks {
    marks: Vec<(u64, u32)>,
    round: u64,
}

impl Marks {
    pub fn new(len: usize) -> Self {
        Self { marks: vec![(0, 0); len], round: 1 }
    }

    pub fn clear(&mut self) {
        self.round += 1;
    }

    #[inline]
    pub fn get(&self, node: u32) -> Option<u32> {
        let (round, mark) = self.marks[node as usize];
        (round == self.round).then_some(mark)
    }

    #[inline]
    pub fn set(&mut self, node: u32, mark: u32) {
        self.marks[node as usize] = (self.round, mark);
    }
}
