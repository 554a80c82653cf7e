//! Cuts a search into a fixed list of units, which depends on the matrix and on nothing about the machine.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Matrix, Position, Unit};

/// At least `wanted` units, if the tree has that many nodes, that together are `units`.
///
/// The node whose parent has the most live options is divided first, since it is likely to be the largest.
pub(crate) fn split(matrix: &Matrix, units: Vec<Unit>, wanted: usize) -> Vec<Unit> {
    /// Bounds the cost of a long chain of forced moves in a large matrix.
    const MOST_WORK: usize = 200_000_000;
    let root = Rc::new(Position::new(matrix));
    // Each unit has the position that it comes from, and the number of its decisions that are already in that.
    let mut open: BTreeMap<_, (Unit, Rc<Position<'_>>, usize)> = BTreeMap::new();
    let mut serial = 0..;
    let mut key = |size: usize| (std::cmp::Reverse(size), serial.next());
    open.extend(units.into_iter().map(|unit| (key(usize::MAX), (unit, root.clone(), 0))));
    let (mut leaves, mut work) = (Vec::new(), 0);
    while open.len() + leaves.len() < wanted && work < MOST_WORK {
        let Some((_, (unit, parent, applied))) = open.pop_first() else { break };
        let mut position = Position::clone(&parent);
        position.apply(unit.decisions().skip(applied));
        work += matrix.option_count() + 4 * matrix.items().len();
        let Some(branches) = position.branches() else {
            leaves.push(unit);
            continue;
        };
        let size = matrix.item_ids().map(|item| position.size(item)).sum();
        let (position, applied) = (Rc::new(position), unit.decisions().count());
        let child = |branch| (unit.child(branches.decisions(branch), branches.len()), position.clone(), applied);
        open.extend((0..branches.len()).map(|branch| (key(size), child(branch))));
    }
    open.into_values().map(|(unit, ..)| unit).chain(leaves).collect()
}
