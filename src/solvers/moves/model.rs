//! A puzzle of moves as the searches see it. Cells, classes of pieces and placements are only numbers.

use std::sync::Arc;

/// The number of a placement, which is one bit of a position.
pub(crate) type Bit = u32;

pub(crate) struct Model {
    /// By [`Bit`].
    pub spots: Vec<Spot>,
    pub cell_count: usize,
    pub class_count: usize,
    pub steps: Vec<Step>,
    pub per: Per,
    /// What holds in every position. It forbids nothing, since such placements are not among the spots.
    pub always: Condition,
    pub goal: Condition,
    /// The image of each cell under each rotation and reflection of the board, but for staying put.
    pub motions: Vec<Vec<u32>>,
}

/// Where a piece of some class may lie. The pieces of a class are interchangeable.
pub(crate) struct Spot {
    pub class: u32,
    /// Sorted.
    pub cells: Vec<u32>,
}

pub(crate) struct Step {
    /// Where each piece comes from and goes to. A piece that is made or removed lacks one of the two.
    pub changes: Vec<[Option<Bit>; 2]>,
    /// The pieces that must be there, and stay.
    pub keeps: Vec<Bit>,
    /// No piece but those above may be on these cells.
    pub cells: Vec<u32>,
    /// The same for steps in one direction.
    pub heading: u32,
    /// The same for the steps of one statement.
    pub rule: u32,
    pub is_counted: bool,
    pub until: Until,
    /// For [`Until::Piece`]: the cells that the piece would need to go on.
    pub beyond: Vec<u32>,
}

/// How far a slide goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Until {
    OneCell,
    Blocked,
    /// As far as it can, and only if a piece is what stops it.
    Piece,
}

/// Which counted steps in a row make one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Per {
    Step,
    /// Those of one piece in one direction.
    Line,
    /// Those of one piece.
    Piece,
}

#[derive(Default)]
pub(crate) struct Condition {
    pub forbidden: Vec<Bit>,
    pub tallies: Vec<Tally>,
    /// What the others cannot say. It gets a sorted position.
    pub check: Option<Check>,
}

type Check = Arc<dyn Fn(&[Bit]) -> bool + Send + Sync>;

/// The weights of the placements that are taken add up to a number within bounds.
#[derive(PartialEq)]
pub(crate) struct Tally {
    pub weights: Vec<(Bit, u32)>,
    pub least: u32,
    pub most: u32,
}

impl Step {
    /// Where the piece that makes the step comes from and goes to. A step that only makes pieces has none.
    pub fn mover(&self) -> [Option<Bit>; 2] {
        self.changes.first().copied().filter(|[from, _]| from.is_some()).unwrap_or_default()
    }

    /// The placements that must be taken before it.
    pub(super) fn before(&self) -> impl Iterator<Item = Bit> + '_ {
        self.changes.iter().filter_map(|&[from, _]| from).chain(self.keeps.iter().copied())
    }

    pub(super) fn after(&self) -> impl Iterator<Item = Bit> + '_ {
        self.changes.iter().filter_map(|&[_, to]| to).chain(self.keeps.iter().copied())
    }
}

impl Model {
    /// A step's two ends, if all that it does and needs is that one piece goes from one onto the other.
    pub(super) fn plain_ends(&self, step: &Step) -> Option<[Bit; 2]> {
        let [[Some(from), Some(to)]] = step.changes[..] else { return None };
        let is_an_end = |cell: &u32| [from, to].iter().any(|&bit| self.spots[bit as usize].cells.contains(cell));
        (step.keeps.is_empty() && step.until == Until::OneCell && step.cells.iter().all(is_an_end))
            .then_some([from, to])
    }

    pub(super) fn class_of(&self, bit: Bit) -> usize {
        self.spots[bit as usize].class as usize
    }

    /// How many pieces of each class a position has.
    pub(super) fn census(&self, position: &[Bit]) -> Vec<usize> {
        let mut counts = vec![0; self.class_count];
        position.iter().for_each(|&bit| counts[self.class_of(bit)] += 1);
        counts
    }
}

impl Condition {
    pub(super) fn is_trivial(&self) -> bool {
        self.forbidden.is_empty() && self.tallies.is_empty() && self.check.is_none()
    }

    /// `position` is sorted.
    pub(super) fn holds(&self, position: &[Bit]) -> bool {
        let is_taken = |bit: &Bit| position.binary_search(bit).is_ok();
        let adds_up = |tally: &Tally| {
            let total = tally.weights.iter().filter(|(bit, _)| is_taken(bit)).map(|&(_, weight)| u64::from(weight));
            (u64::from(tally.least)..=u64::from(tally.most)).contains(&total.sum())
        };
        !self.forbidden.iter().any(is_taken)
            && self.tallies.iter().all(adds_up)
            && self.check.as_ref().is_none_or(|check| check(position))
    }
}
