//! The graphs that the words for groups, such as `connected` and `size`, are about.

use super::{Term, TermForm, Terms};
use crate::geometry::Layout;

/// A graph's position in its [`Terms`]. Equal graphs have one id, so one propagator can serve all their terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GraphId(pub u32);

/// A sorted set of nodes in its [`Terms`]. Equal sets have one id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeSetId(pub u32);

/// A [`Layout`]'s position in its [`Terms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LayoutId(pub u32);

/// Nodes and joins that conditions switch on. A *group* is nodes that are on, and linked by joins that are on.
///
/// | map | nodes | joins |
/// | --- | --- | --- |
/// | true and false on cells | the map's values | always on |
/// | numbers or text on cells | always on | on if the two `values` are equal |
/// | links | cells, always on; for `connected`, on if one of their joins is | the map's values |
/// | edges | corners, as for links | the map's values |
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Graph {
    /// For each node, the condition under which it is on.
    pub nodes: Vec<Term>,
    /// No two have the same ends.
    pub joins: Vec<Join>,
    /// For groups of equal values, each node's value; otherwise empty. The joins already say all that this does.
    pub values: Vec<Term>,
}

/// It links its ends if its condition holds and both of them are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Join {
    /// Two different nodes.
    pub ends: [u32; 2],
    pub when: Term,
}

impl Graph {
    /// Every term that it mentions.
    pub fn terms(&self) -> impl Iterator<Item = Term> + '_ {
        self.nodes.iter().chain(&self.values).copied().chain(self.joins.iter().map(|join| join.when))
    }
}

impl Terms {
    pub fn graph(&self, id: GraphId) -> &Graph {
        &self.graphs[id.0 as usize]
    }

    pub fn node_set(&self, id: NodeSetId) -> &[u32] {
        &self.node_sets[id.0 as usize]
    }

    pub fn add_graph(&mut self, graph: Graph) -> GraphId {
        let size = graph.nodes.len() + 3 * graph.joins.len();
        let (index, is_new) = self.graphs.insert_full(graph);
        self.size += if is_new { size } else { 0 };
        GraphId(index as u32)
    }

    pub fn add_node_set(&mut self, mut nodes: Vec<u32>) -> NodeSetId {
        nodes.sort_unstable();
        nodes.dedup();
        let size = nodes.len();
        let (index, is_new) = self.node_sets.insert_full(nodes.into());
        self.size += if is_new { size } else { 0 };
        NodeSetId(index as u32)
    }

    pub fn layout(&self, id: LayoutId) -> &Layout {
        &self.layouts[id.0 as usize]
    }

    pub fn add_layout(&mut self, layout: Layout) -> LayoutId {
        LayoutId(self.layouts.insert_full(layout).0 as u32)
    }

    /// Every node of the graph must be always on.
    pub fn division(&mut self, graph: GraphId) -> Term {
        self.add_condition(TermForm::Division(graph))
    }

    pub fn congruent(&mut self, graph: GraphId, layout: LayoutId, a: u32, b: u32) -> Term {
        let ends = [a.min(b), a.max(b)];
        if a == b { self.joined(graph, a, a) } else { self.add_condition(TermForm::Congruent { graph, layout, ends }) }
    }

    pub fn connected(&mut self, graph: GraphId) -> Term {
        self.add_condition(TermForm::Connected(graph))
    }

    /// Every node of the graph must be always on.
    pub fn one_loop(&mut self, graph: GraphId) -> Term {
        self.add_condition(TermForm::Loop(graph))
    }

    pub fn acyclic(&mut self, graph: GraphId) -> Term {
        self.add_condition(TermForm::Acyclic(graph))
    }

    pub fn joined(&mut self, graph: GraphId, a: u32, b: u32) -> Term {
        let [a_is_on, b_is_on] = [a, b].map(|node| self.graph(graph).nodes[node as usize]);
        if a_is_on == Term::FALSE || b_is_on == Term::FALSE {
            return Term::FALSE;
        }
        if a == b { a_is_on } else { self.add_condition(TermForm::Joined { graph, ends: [a.min(b), a.max(b)] }) }
    }

    pub fn group_size(&mut self, graph: GraphId, node: u32, among: Option<NodeSetId>) -> Term {
        let nodes = &self.graph(graph).nodes;
        let most = among.map_or(nodes.len(), |among| self.node_set(among).len());
        let among = among.filter(|_| most < nodes.len());
        let is_on = nodes[node as usize];
        if is_on == Term::FALSE || most == 0 {
            return Term::FALSE;
        }
        let counts_itself = among.is_none_or(|among| self.node_set(among).binary_search(&node).is_ok());
        let least = i64::from(is_on == Term::TRUE && counts_itself);
        self.add(TermForm::Size { graph, node, among }, super::Bounds { low: least, high: most as i64 })
    }
}
