//! Functions of a few variables, as reduced ordered decision diagrams with numbers at their leaves (Bryant, 1986).
//!
//! Equal functions are one diagram. So the nodes that cross a level are just what must be remembered there, however
//! the function was written. That is how any rule without a machine of its own gets its part of the frontier.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::tuning::{BRANCH_WORK, DEEPEST_DIAGRAM};

/// A variable, and its place in the order. One that is added later can share a `position`, and then comes after.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Level {
    pub position: u32,
    pub serial: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Diagram(u32);

#[derive(PartialEq, Eq, Hash)]
enum Node {
    Leaf(i64),
    /// With a child for each value. They are not all the same.
    Branch(Level, Box<[Diagram]>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TooLarge;

#[derive(Default)]
pub(crate) struct Diagrams {
    nodes: IndexSet<Node, FxBuildHasher>,
    pub work: u64,
    /// An operation fails once the work is past this.
    allowance: u64,
}

type Operation<'a> = dyn FnMut(i64, i64) -> i64 + 'a;

impl Diagrams {
    pub fn constant(&mut self, value: i64) -> Diagram {
        Diagram(self.nodes.insert_full(Node::Leaf(value)).0 as u32)
    }

    pub fn variable(&mut self, level: Level, values: &[i64]) -> Diagram {
        self.work += BRANCH_WORK * values.len() as u64;
        let children = values.iter().map(|&value| self.constant(value)).collect();
        self.branch(level, children)
    }

    fn branch(&mut self, level: Level, children: Box<[Diagram]>) -> Diagram {
        match children.iter().all(|&child| child == children[0]) {
            true => children[0],
            false => Diagram(self.nodes.insert_full(Node::Branch(level, children)).0 as u32),
        }
    }

    pub fn as_constant(&self, diagram: Diagram) -> Option<i64> {
        if let Node::Leaf(value) = self.nodes[diagram.0 as usize] { Some(value) } else { None }
    }

    /// Its first variable, and what is left for each value of that.
    pub fn top(&self, diagram: Diagram) -> Option<(Level, &[Diagram])> {
        if let Node::Branch(level, children) = &self.nodes[diagram.0 as usize] {
            Some((*level, children))
        } else {
            None
        }
    }

    /// Whether it depends on at most one variable.
    pub fn is_flat(&self, diagram: Diagram) -> bool {
        self.top(diagram).is_none_or(|(_, children)| children.iter().all(|&child| self.top(child).is_none()))
    }

    /// What is left once a variable, which is not after its first, has a value.
    pub fn given(&self, diagram: Diagram, level: Level, value: usize) -> Diagram {
        self.top(diagram).filter(|&(own, _)| own == level).map_or(diagram, |(_, children)| children[value])
    }

    /// The operations from now on may make this many branches together.
    pub fn allow(&mut self, branches: usize) {
        self.allowance = self.work + BRANCH_WORK * branches as u64;
    }

    pub fn apply(&mut self, a: Diagram, b: Diagram, operation: &mut Operation<'_>) -> Result<Diagram, TooLarge> {
        self.apply_below([a, b], operation, &mut FxHashMap::default(), 0)
    }

    fn apply_below(
        &mut self,
        pair: [Diagram; 2],
        operation: &mut Operation<'_>,
        known: &mut FxHashMap<[Diagram; 2], Diagram>,
        depth: usize,
    ) -> Result<Diagram, TooLarge> {
        let tops = pair.into_iter().filter_map(|diagram| self.top(diagram));
        let Some((level, values)) = tops.map(|(level, children)| (level, children.len())).min() else {
            let [a, b] = pair.map(|leaf| self.as_constant(leaf).unwrap_or_default());
            return Ok(self.constant(operation(a, b)));
        };
        if let Some(&result) = known.get(&pair) {
            return Ok(result);
        }
        self.work += BRANCH_WORK * values as u64;
        if self.work > self.allowance || depth > DEEPEST_DIAGRAM {
            return Err(TooLarge);
        }
        let mut children = Vec::with_capacity(values);
        for value in 0..values {
            let rest = pair.map(|diagram| self.given(diagram, level, value));
            children.push(self.apply_below(rest, operation, known, depth + 1)?);
        }
        let result = self.branch(level, children.into());
        known.insert(pair, result);
        Ok(result)
    }

    /// Its nodes, with the leaves.
    fn reach(&mut self, diagram: Diagram) -> IndexSet<Diagram, FxBuildHasher> {
        let (mut reached, mut next) = (IndexSet::from_iter([diagram]), 0);
        while let Some(&node) = reached.get_index(next) {
            let children = self.top(node).map_or(&[][..], |(_, children)| children);
            reached.extend(children);
            self.work += BRANCH_WORK / 4 * children.len() as u64;
            next += 1;
        }
        reached
    }

    /// The variables that it depends on, in order, each with its number of values.
    pub fn support(&mut self, diagram: Diagram) -> Vec<(Level, usize)> {
        let tops = self.reach(diagram).into_iter().filter_map(|node| self.top(node));
        let mut levels: Vec<_> = tops.map(|(level, children)| (level, children.len())).collect();
        levels.sort_unstable();
        levels.dedup();
        levels
    }

    /// The values that it takes, in order.
    pub fn range(&mut self, diagram: Diagram) -> Vec<i64> {
        let mut values: Vec<_> = self.reach(diagram).into_iter().filter_map(|node| self.as_constant(node)).collect();
        values.sort_unstable();
        values
    }
}
