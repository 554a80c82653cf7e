//! Takes an assembly of squares or cubes apart, by sliding groups of pieces along the axes.
//!
//! This is Bill Cutler's method, and moves are counted as BurrTools counts them. A table says how far each piece can
//! slide before it meets each other one. A move takes any group that nothing else is in the way of, any distance along
//! one axis. A breadth-first search finds the fewest moves after which a group can go for ever. The two parts are
//! then taken apart each alone, and nothing is lost by that, since fewer pieces only have more room.
//!
//! Loose pieces multiply the positions. So where any way apart will do, a position in which some piece is in a new
//! place is tried before the others, as in Lipovetzky and Geffner's search by novelty. All are tried in the end.

use std::collections::VecDeque;

use indexmap::map::Entry;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::bits::{Bits, Wide};

pub(crate) type Point = [i32; 3];

/// Of a piece that nothing is in the way of.
const FOR_EVER: u32 = u32::MAX;

/// What a table's entry takes beside its offsets, with the room that tables keep spare.
const BYTES_PER_ENTRY: usize = 160;

const MOVES_BETWEEN_LOOKS: u64 = 512;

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

/// Which way apart is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// Moves of one cell by the smallest groups are enough to tell whether there is one.
    Any,
    /// One for a person to follow, in which a group goes any distance at once.
    Short,
    /// The fewest moves for each separation in turn.
    Fewest,
}

/// How much a search has done.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// In all its separations.
    pub moves_tried: u64,
    /// About how much memory it holds now.
    pub bytes: usize,
}

/// The separations in the order of BurrTools' level: after each, those of the part that stays and then those of the
/// part that came off. `None` if some pieces cannot be parted. `watch` can end the search with its error.
pub(crate) fn take_apart<E>(
    pieces: &[Vec<Point>],
    axes: usize,
    aim: Aim,
    mut watch: impl FnMut(Effort) -> Result<(), E>,
) -> Result<Option<Vec<Separation>>, E> {
    let mut error = None;
    let goes_on = &mut |effort| watch(effort).map_err(|given| error = Some(given)).is_ok();
    let separations = Workbench { pieces, axes, aim, goes_on, moves_tried: 0, room: FxHashMap::default() }.take_apart();
    error.map_or(Ok(separations), Err)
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
    aim: Aim,
    goes_on: &'a mut dyn FnMut(Effort) -> bool,
    moves_tried: u64,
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
                let (mut moves, offsets) = search(self, &part)?;
                let came_off = &moves[moves.len() - 1].pieces;
                for is_off in [true, false] {
                    let own = part.pieces.iter().zip(&offsets).filter(|(piece, _)| came_off.contains(piece) == is_off);
                    let (pieces, offsets) = own.map(|(&piece, &offset)| (piece, offset)).unzip();
                    pending.push(Part { pieces, offsets });
                }
                moves.iter_mut().for_each(|slide| self.move_the_smaller_half(slide, &part));
                separations.push(Separation { moves, pieces: part.pieces.len() });
            }
        }
        Some(separations)
    }

    /// Either half can go its way while the other is held, and a person would hold the larger.
    fn move_the_smaller_half(&self, slide: &mut Slide, part: &Part) {
        let others = part.pieces.iter().copied().filter(|piece| !slide.pieces.contains(piece)).collect_vec();
        let size = |group: &[usize]| (group.len(), group.iter().map(|&piece| self.pieces[piece].len()).sum::<usize>());
        if size(&others) < size(&slide.pieces) {
            (slide.pieces, slide.step) = (others, slide.step.map(|along| -along));
        }
    }

    /// Counts a move that is tried while so many positions are held. `None` if the search must end.
    fn tick(&mut self, positions: usize, pieces: usize) -> Option<()> {
        self.moves_tried += 1;
        if !self.moves_tried.is_multiple_of(MOVES_BETWEEN_LOOKS) {
            return Some(());
        }
        let bytes = (positions + self.room.len()) * BYTES_PER_ENTRY + positions * pieces * size_of::<Point>();
        (self.goes_on)(Effort { moves_tried: self.moves_tried, bytes }).then_some(())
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
}

/// Groups that have nothing to do with each other may go together, as one move. Loose pieces have very many unions, so
/// `tick` is told how many there are so far.
fn with_unions<S: Bits>(smallest: &[S], pieces: usize, mut tick: impl FnMut(usize) -> Option<()>) -> Option<Vec<S>> {
    let mut all = IndexSet::<S, FxBuildHasher>::default();
    for group in smallest {
        let earlier = all.len();
        all.insert(group.clone());
        for index in 0..earlier {
            tick(all.len())?;
            all.extend(Some(all[index].clone().or(group)).filter(|union| 2 * union.len() as usize <= pieces));
        }
    }
    Some(all.into_iter().collect())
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
    let (mut novel, mut ordinary, mut places) = (VecDeque::new(), VecDeque::from([0]), FxHashSet::default());
    loop {
        let index = novel.pop_front().or_else(|| ordinary.pop_front())?;
        let offsets = seen.get_index(index)?.0.clone();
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
            for distance in 1..=if bench.aim == Aim::Any { 1 } else { FOR_EVER } {
                let mut groups = pushes.smallest_groups::<S>(distance);
                if groups.is_empty() {
                    break;
                }
                if bench.aim == Aim::Fewest {
                    groups = with_unions(&groups, count, |unions| bench.tick(seen.len() + unions, count))?;
                }
                for group in groups {
                    bench.tick(seen.len(), count)?;
                    let mut moved = offsets.clone();
                    for piece in group.clone().ones() {
                        (0..3).for_each(|axis| moved[piece as usize][axis] += step[axis] * distance as i32);
                    }
                    let Entry::Vacant(entry) = seen.entry(settled(&moved)) else { continue };
                    let known_places = places.len();
                    if bench.aim != Aim::Fewest {
                        places.extend(entry.key().iter().copied().enumerate());
                    }
                    if places.len() > known_places { &mut novel } else { &mut ordinary }.push_back(entry.index());
                    entry.insert(Some((index, group, *step, distance)));
                }
            }
        }
    }
}
