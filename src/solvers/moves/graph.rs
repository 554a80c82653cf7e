//! The whole graph of a small puzzle's positions and moves.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::bits::{Bits, with_width};
use super::live::Live;
use super::space::{Purpose, Space};
use super::{Bit, Halt, Meter};

/// The start is node 0. Positions between which a piece can walk for free are one node.
pub(crate) struct Graph {
    pub positions: Vec<Vec<Bit>>,
    /// For each node, those that one move leads to.
    pub moves: Vec<Vec<u32>>,
    /// For each node, the fewest moves to the goal.
    pub distances: Vec<Option<u32>>,
}

impl Graph {
    /// `None` if it has more nodes than `most`.
    pub(super) fn of(live: Live, most: usize, meter: &mut Meter) -> Result<Option<Self>, Halt> {
        with_width!(live.len(), explore(live, most, meter))
    }
}

fn explore<S: Bits>(live: Live, most: usize, meter: &mut Meter) -> Result<Option<Graph>, Halt> {
    let space = Space::<S>::new(live, Purpose::Graph);
    let mut nodes: IndexMap<S, S, FxBuildHasher> = IndexMap::from_iter([(space.key(space.start()), space.start())]);
    let (mut moves, mut goals) = (Vec::new(), Vec::new());
    while let Some(position) = nodes.get_index(moves.len()).map(|(_, position)| position.clone()) {
        meter.visit(1)?;
        goals.extend(space.is_finished(&position).then_some(moves.len() as u32));
        let node = |next: S| {
            let entry = nodes.entry(space.key(next.clone()));
            let index = entry.index() as u32;
            entry.or_insert(next);
            index
        };
        moves.push(space.moves_from(&position).into_iter().map(node).collect());
        if nodes.len() > most {
            return Ok(None);
        }
    }
    let positions = nodes.values().map(|position| space.unpacked(position)).collect();
    Ok(Some(Graph { positions, distances: distances(&moves, goals), moves }))
}

fn distances(moves: &[Vec<u32>], mut layer: Vec<u32>) -> Vec<Option<u32>> {
    let (mut distances, mut sources) = (vec![None; moves.len()], vec![Vec::new(); moves.len()]);
    if !layer.is_empty() {
        moves.iter().zip(0..).for_each(|(ends, node)| ends.iter().for_each(|&end| sources[end as usize].push(node)));
    }
    let mut distance = 0;
    while !layer.is_empty() {
        for node in std::mem::take(&mut layer) {
            distances[node as usize].get_or_insert(distance);
            layer.append(&mut sources[node as usize]);
        }
        distance += 1;
    }
    distances
}
