//! Takes an assembly of squares or cubes apart, by sliding groups of pieces along the axes.
//!
//! This is Bill Cutler's method, and moves are counted as BurrTools counts them. A table says how far each piece can
//! slide before it meets each other one. A move takes any group that nothing else is in the way of, any distance along
//! one axis. A breadth-first search finds the fewest moves after which a group can go for ever. The two parts are
//! then taken apart each alone, and nothing is lost by that, since fewer pieces only have more room.

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::bits::{Bits, Wide};

pub(crate) type Point = [i32; 3];

/// Of a piece that nothing is in the way of.
const FOR_EVER: u32 = u32::MAX;

/// One group of pieces slides along an axis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Slide {
    /// At most half of the pieces that are still together.
    pub pieces: Vec<usize>,
    /// One cell of its way.
    pub step: Point,
    /// `None` if it comes off.
    pub distance: Option<u32>,
}

/// The moves that part some pieces in two.
pub(crate) struct Separation {
    /// The last one takes a group off.
    pub moves: Vec<Slide>,
    /// How many pieces are together until then.
    pieces: usize,
}

/// The separations in the order of BurrTools' level: after each, those of the part that stays and then those of the
/// part that came off. `None` if some pieces cannot be parted.
pub(crate) fn take_apart(pieces: &[Vec<Point>], axes: usize) -> Option<Vec<Separation>> {
    Workbench { pieces, axes, wants_fewest: true, budget: usize::MAX, room: FxHashMap::default() }.take_apart()
}

/// The same question, which moves of one cell by the smallest groups are enough to answer. `None` if it takes more
/// positions than the budget.
pub(crate) fn comes_apart(pieces: &[Vec<Point>], axes: usize, budget: usize) -> Option<bool> {
    let mut bench = Workbench { pieces, axes, wants_fewest: false, budget, room: FxHashMap::default() };
    Some(bench.take_apart().is_some()).filter(|&comes_apart| comes_apart || bench.budget > 0)
}

/// Such as `98.2.4.2`. A part that needs only single moves is left out, with all that follows from it.
pub(crate) fn level(separations: &[Separation]) -> String {
    // A part of n pieces has n - 1 separations, which come one after another.
    let is_shown = |&index: &usize| {
        index == 0 || separations[index..][..separations[index].pieces - 1].iter().any(|one| one.moves.len() > 1)
    };
    (0..separations.len()).filter(is_shown).map(|index| separations[index].moves.len()).join(".")
}

struct Workbench<'a> {
    pieces: &'a [Vec<Point>],
    axes: usize,
    wants_fewest: bool,
    /// The positions that it may still look at.
    budget: usize,
    /// For two pieces and the offset of the second: how far the first can go up each axis, and how far down.
    room: FxHashMap<(usize, usize, Point), [[u32; 3]; 2]>,
}

/// Some of the pieces, each with its offset from where it was in the assembly.
struct Part {
    pieces: Vec<usize>,
    offsets: Vec<Point>,
}

impl Workbench<'_> {
    fn take_apart(&mut self) -> Option<Vec<Separation>> {
        let whole = Part { pieces: (0..self.pieces.len()).collect(), offsets: vec![[0; 3]; self.pieces.len()] };
        let (mut pending, mut separations) = (vec![whole], Vec::new());
        while let Some(part) = pending.pop() {
            if part.pieces.len() > 1 {
                let search = if part.pieces.len() <= 64 { separate::<[u64; 1]> } else { separate::<Wide> };
                let (moves, offsets) = search(self, &part)?;
                let came_off = &moves[moves.len() - 1].pieces;
                for is_off in [true, false] {
                    let own = part.pieces.iter().zip(&offsets).filter(|(piece, _)| came_off.contains(piece) == is_off);
                    let (pieces, offsets) = own.map(|(&piece, &offset)| (piece, offset)).unzip();
                    pending.push(Part { pieces, offsets });
                }
                separations.push(Separation { moves, pieces: part.pieces.len() });
            }
        }
        Some(separations)
    }

    /// For each axis and each two of the pieces, how far the first can go up that axis before it meets the second.
    fn matrices(&mut self, pieces: &[usize], offsets: &[Point]) -> [Vec<u32>; 3] {
        let count = pieces.len();
        let mut matrices = [(); 3].map(|()| vec![FOR_EVER; count * count]);
        for [a, b] in (0..count).array_combinations() {
            let offset = [0, 1, 2].map(|axis| offsets[b][axis] - offsets[a][axis]);
            let measure = || room_between(&self.pieces[pieces[a]], &self.pieces[pieces[b]], offset);
            let [up, down] = *self.room.entry((pieces[a], pieces[b], offset)).or_insert_with(measure);
            for (axis, matrix) in matrices.iter_mut().enumerate() {
                (matrix[a * count + b], matrix[b * count + a]) = (up[axis], down[axis]);
            }
        }
        matrices
    }
}

fn room_between(first: &[Point], second: &[Point], offset: Point) -> [[u32; 3]; 2] {
    let mut room = [[FOR_EVER; 3]; 2];
    for (a, b) in first.iter().cartesian_product(second) {
        let (axis, apart) = match [0, 1, 2].map(|axis| b[axis] + offset[axis] - a[axis]) {
            [apart, 0, 0] => (0, apart),
            [0, apart, 0] => (1, apart),
            [0, 0, apart] => (2, apart),
            _ => continue,
        };
        let least = &mut room[usize::from(apart < 0)][axis];
        *least = (*least).min(apart.unsigned_abs().saturating_sub(1));
    }
    room
}

/// The groups that can slide in one position, along one axis and in one sense.
struct Pushes<'a> {
    matrix: &'a [u32],
    count: usize,
    is_up: bool,
}

impl Pushes<'_> {
    /// The pieces that must go along if one goes so far. `None` if they are more than half.
    fn group<S: Bits>(&self, piece: u32, distance: u32) -> Option<S> {
        let mut group = S::of(self.count, [piece]);
        let (mut pending, mut size) = (group.clone(), 1);
        while let Some(pusher) = pending.pop() {
            for other in 0..self.count {
                let (a, b) = if self.is_up { (pusher as usize, other) } else { (other, pusher as usize) };
                if self.matrix[a * self.count + b] < distance && !group.has(other as u32) {
                    group.insert(other as u32);
                    pending.insert(other as u32);
                    size += 1;
                }
            }
            (2 * size <= self.count).then_some(())?;
        }
        Some(group)
    }

    fn smallest_groups<S: Bits>(&self, distance: u32) -> Vec<S> {
        (0..self.count as u32).filter_map(|piece| self.group(piece, distance)).collect()
    }

    /// Groups that have nothing to do with each other may go together, as one move.
    fn with_unions<S: Bits>(&self, smallest: &[S]) -> Vec<S> {
        let (mut all, mut known) = (Vec::<S>::new(), FxHashSet::default());
        for group in smallest {
            let unions = all.iter().map(|other| other.clone().or(group)).collect_vec();
            let is_small = |union: &S| 2 * union.len() as usize <= self.count;
            all.extend(
                [group.clone()].into_iter().chain(unions).filter(is_small).filter(|new| known.insert(new.clone())),
            );
        }
        all
    }
}

/// The moves until a group comes off, and the offsets just before it does.
fn separate<S: Bits>(bench: &mut Workbench<'_>, part: &Part) -> Option<(Vec<Slide>, Vec<Point>)> {
    /// The position that one came from, and the group, step and distance of the move.
    type Arrival<S> = Option<(usize, S, Point, u32)>;
    let count = part.pieces.len();
    // Only where the pieces are beside one another matters, so the first is kept at the origin.
    let settled =
        |offsets: &[Point]| offsets.iter().map(|at| [0, 1, 2].map(|axis| at[axis] - offsets[0][axis])).collect_vec();
    let mut seen: IndexMap<Vec<Point>, Arrival<S>, FxBuildHasher> =
        IndexMap::from_iter([(settled(&part.offsets), None)]);
    for index in 0.. {
        let offsets = seen.get_index(index)?.0.clone();
        bench.budget = bench.budget.checked_sub(1)?;
        let matrices = bench.matrices(&part.pieces, &offsets);
        // BurrTools tries its x first, which is along a row.
        let axes = [1, 0, 2].into_iter().take(bench.axes).cartesian_product([true, false]);
        let ways = axes.map(|(axis, is_up)| {
            let step: Point = [0, 1, 2].map(|along| {
                if along != axis {
                    0
                } else if is_up {
                    1
                } else {
                    -1
                }
            });
            (step, Pushes { matrix: &matrices[axis], count, is_up })
        });
        let ways = ways.collect_vec();
        let loose = ways.iter().flat_map(|(step, pushes)| {
            pushes.smallest_groups::<S>(FOR_EVER).into_iter().map(move |group| (group, *step))
        });
        if let Some((group, step)) = loose.min_by_key(|(group, _)| group.len() > 1) {
            let arrivals =
                std::iter::successors(Some((index, group, step, FOR_EVER)), |(from, ..)| seen[*from].clone());
            let slide = |(_, group, step, distance): (usize, S, Point, u32)| Slide {
                pieces: group.ones().map(|piece| part.pieces[piece as usize]).collect(),
                step,
                distance: (distance != FOR_EVER).then_some(distance),
            };
            return Some((arrivals.map(slide).collect_vec().into_iter().rev().collect(), offsets));
        }
        for (step, pushes) in &ways {
            for distance in 1..=if bench.wants_fewest { FOR_EVER } else { 1 } {
                let smallest = pushes.smallest_groups::<S>(distance);
                if smallest.is_empty() {
                    break;
                }
                for group in if bench.wants_fewest { pushes.with_unions(&smallest) } else { smallest } {
                    let mut moved = offsets.clone();
                    for piece in group.clone().ones() {
                        (0..3).for_each(|axis| moved[piece as usize][axis] += step[axis] * distance as i32);
                    }
                    seen.entry(settled(&moved)).or_insert(Some((index, group, *step, distance)));
                }
            }
        }
    }
    None
}
