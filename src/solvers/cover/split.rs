//! This cuts a search into a fixed list of units, for the shards of a count.
//!
//! It divides the node that seems largest, again and again, until there are enough. The list depends on the matrix and
//! on nothing about the machine, so every shard can make it by itself and take its own part.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::tuning;
use super::{Matrix, SearchNode, Unit};

/// At least `wanted` units, if the tree has that many nodes, that together are `units`.
///
/// The node that seems to have the most live options is divided first, and the list is in that order.
pub(crate) fn split(matrix: &Matrix, units: Vec<Unit>, wanted: usize) -> Vec<Unit> {
    let root = Rc::new(SearchNode::new(matrix));
    // Each unit has the node that it comes from, and the number of its decisions that are already in that.
    let mut open: BTreeMap<_, (Unit, Rc<SearchNode<'_>>, usize)> = BTreeMap::new();
    let mut serial = 0..;
    let mut key = |size: u64| (std::cmp::Reverse(size), serial.next());
    open.extend(units.into_iter().map(|unit| (key(u64::MAX), (unit, root.clone(), 0))));
    let (mut leaves, mut work) = (Vec::new(), 0);
    while open.len() + leaves.len() < wanted && work < tuning::SPLIT_WORK {
        let Some((_, (unit, parent, applied))) = open.pop_first() else { break };
        let mut node = SearchNode::clone(&parent);
        node.apply(unit.decisions().skip(applied));
        work += matrix.option_count() + 4 * matrix.items().len();
        let Some(branches) = node.branches() else {
            leaves.push(unit);
            continue;
        };
        let (live, node, applied) = (node.live_count() as f64, Rc::new(node), unit.decisions().count());
        for branch in 0..branches.len() {
            let child = unit.child(branches.decisions(branch), branches.len());
            // Treating its items as independent is far cheaper than taking the option, and ranks nearly as well.
            let items = child.taken().last().into_iter().flat_map(|option| matrix.row(option));
            let surviving: f64 = items.map(|entry| 1.0 - node.size(entry.item) as f64 / (live + 1.0)).product();
            open.insert(key((1000.0 * live * surviving) as u64), (child, node.clone(), applied));
        }
    }
    open.into_values().map(|(unit, ..)| unit).chain(leaves).collect()
}
