//! Shortest sequences of moves.
//!
//! A position is a set of bits, one for each placement that is taken, so pieces that are alike merge by themselves. A
//! step is three masks. The search looks at the [`Model`] and picks its own method:
//!
//! | file | idea |
//! | --- | --- |
//! | `live` | Placements that cannot be reached, or from which a piece can never get home, are dropped first. |
//! | `edges`, `masks` | Steps and conditions as masks, and tables that find every open step at once. |
//! | `space`, `walker`, `symmetry` | Steps make moves. Free steps of one piece are a flood, and mirror images are one position. |
//! | `layers`, `seen`, `meeting` | Breadth-first layers, from the goal too if its positions can be listed (`goals`). |
//! | `corridor` | The positions on shortest ways, through which solutions are listed and counted. |
//! | `tiles` | Tiles and one gap: a parity proof, and IDA* on additive pattern databases. |
//! | `graph`, `starts` | The state graph, and starts that are far from the goal. |
//! | `disassembly` | Taking an assembly apart, whose positions are offsets and whose moves are of whole groups. |

mod bits;
mod corridor;
pub(crate) mod disassembly;
mod edges;
mod goals;
mod graph;
mod layers;
mod live;
mod masks;
mod meeting;
mod model;
mod seen;
mod space;
mod starts;
mod symmetry;
mod tiles;
mod tuning;
mod walker;

use std::sync::Arc;

use num_bigint::BigUint;

use self::bits::with_width;
pub(crate) use self::graph::Graph;
pub(crate) use self::layers::{Halt, Meter};
use self::live::Live;
pub(crate) use self::model::{Bit, Condition, Model, Per, Spot, Step, Tally, Until};
pub(crate) use self::starts::Starts;
use self::tiles::Tiles;

/// Why no sequence of moves reaches the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dead {
    /// Every position that might lead there was tried.
    Exhausted,
    /// The piece that starts on this placement could not get home even if it were alone.
    Stranded(Bit),
    /// No arrangement of the pieces that the steps could make meets the goal.
    NoGoal,
    /// Every step keeps the evenness of the number of pieces on some placements, and the goal has the other.
    Parity,
    /// The tiles are in an odd permutation of the goal's, where the place of the gap needs an even one.
    Permutation,
}

/// A step of a solution: its number in the model, and where its piece ends, which for a slide may be further on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Taken {
    pub step: u32,
    pub to: Option<Bit>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    One,
    All,
}

/// Shortest solutions: all of them if all were wanted, and otherwise at least one.
pub(crate) trait Routes: Send {
    fn moves(&self) -> u32;

    fn count(&self, meter: &mut Meter) -> Result<BigUint, Halt>;

    fn next(&mut self) -> Option<Vec<Taken>>;
}

type Found = Result<Result<Box<dyn Routes>, Dead>, Halt>;

/// `start` is sorted, as every position is that is given as a list.
pub(crate) fn shortest(model: &Arc<Model>, start: &[Bit], wanted: Wanted, meter: &mut Meter) -> Found {
    meter.begin()?;
    let live = match Live::towards_goal(model, start) {
        Ok(live) => live,
        Err(dead) => return Ok(Err(dead)),
    };
    match Tiles::of(&live) {
        Some(tiles) if tiles.has_wrong_parity() => Ok(Err(Dead::Permutation)),
        Some(tiles) if tiles.needs_patterns() => tiles.search(wanted, meter),
        _ => with_width!(live.len(), meeting::search(live, wanted, meter)),
    }
}

/// How many positions can be reached, past the goal too.
pub(crate) fn count_positions(model: &Arc<Model>, start: &[Bit], meter: &mut Meter) -> Result<u64, Halt> {
    meter.begin()?;
    let live = Live::reachable(model, start);
    with_width!(live.len(), layers::count_positions(live, meter))
}

/// Every position that can be reached, with its moves. `None` if there are more than `most`.
pub(crate) fn state_graph(
    model: &Arc<Model>,
    start: &[Bit],
    most: usize,
    meter: &mut Meter,
) -> Result<Option<Graph>, Halt> {
    Graph::of(Live::reachable(model, start), most, meter)
}
