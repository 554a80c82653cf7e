//! Steps as masks over the placements, and tables that find those that can be taken.

use itertools::Itertools;

use super::bits::Bits;
use super::live::Live;
use super::{Per, Step, Until, tuning};
use crate::base::sorting::OrderByKey;

/// In place of a piece's placement, where a step has no such piece.
pub(super) const NOWHERE: u32 = u32::MAX;

type StepSet = [u64; 4];
const STEP_SET_BITS: usize = 8 * size_of::<StepSet>();

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

/// Steps, by the placement that their piece leaves.
pub(super) struct Edges<S> {
    pub edges: Vec<Edge<S>>,
    /// Where those of each placement start. The steps that have no such piece come last.
    starts: Vec<u32>,
    /// The placements that have any.
    sources: S,
    /// For each four placements and each way to take them, the steps that this allows. It is empty if they are many.
    sieve: Vec<Vec<[StepSet; 16]>>,
}

pub(super) struct Edge<S> {
    /// Of the placements in `care`, just those in `need` must be taken.
    pub care: S,
    pub need: S,
    pub flip: S,
    pub from: u32,
    pub to: u32,
    /// A run goes on only with the same.
    pub heading: u32,
    pub step: u32,
    /// If the piece slides as far as it can.
    pub glide: Option<Box<Glide<S>>>,
}

pub(super) struct Glide<S> {
    /// The edge for the next cell.
    pub onward: Option<usize>,
    /// If a piece must be what stops it: the placements that would.
    pub bumpers: Option<S>,
}

impl<S: Bits> Edges<S> {
    /// The sieve lets a step pass whatever else of the `walker`'s placements is taken, so that it serves a flooded key.
    pub fn new(
        live: &Live,
        covering: &[S],
        direction: Direction,
        walker: Option<&S>,
        is_wanted: &dyn Fn(&Step) -> bool,
    ) -> Self {
        let (model, room) = (&*live.model, live.len());
        let on_cells =
            |cells: &[u32]| cells.iter().fold(S::with_room(room), |all, &cell| all.or(&covering[cell as usize]));
        let edge = |(number, step): (u32, &Step)| {
            let mut sides = [
                S::of(room, step.before().filter_map(|bit| live.number(bit))),
                S::of(room, step.after().filter_map(|bit| live.number(bit))),
            ];
            let mut ends = step.mover().map(|end| end.and_then(|bit| live.number(bit)).unwrap_or(NOWHERE));
            if direction == Direction::Backwards {
                sides.reverse();
                ends.reverse();
            }
            let ([need, after], [from, to]) = (sides, ends);
            let bumpers = (step.until == Until::Piece).then(|| on_cells(&step.beyond));
            let glide = (step.until != Until::OneCell).then(|| Box::new(Glide { onward: None, bumpers }));
            let heading = if model.per == Per::Line { step.heading } else { 0 };
            Edge { care: on_cells(&step.cells), flip: after.xor(&need), need, from, to, heading, step: number, glide }
        };
        let mut edges = live.all_steps().filter(|(_, step)| is_wanted(step)).map(edge).collect_vec();
        edges.order_by_key(|edge| edge.from);
        let starts = (0..=room as u32).map(|bit| edges.partition_point(|edge| edge.from < bit) as u32).collect_vec();
        let course = |edge: &Edge<S>| Some(&model.steps[edge.step as usize]).map(|step| (step.rule, step.heading));
        for index in 0..edges.len() {
            let to = edges[index].to as usize;
            if edges[index].glide.is_some() {
                let mut next = starts[to] as usize..starts[to + 1] as usize;
                let onward = next.find(|&next| course(&edges[next]) == course(&edges[index]));
                edges[index].glide.iter_mut().for_each(|glide| glide.onward = onward);
            }
        }
        let sources = S::of(room, edges.iter().map(|edge| edge.from).filter(|&from| from != NOWHERE));
        let chunks = if room <= tuning::MOST_SIEVED_BITS { &edges[..] } else { &[] }.chunks(STEP_SET_BITS);
        Self { sieve: chunks.map(|edges| sieve(edges, room, walker)).collect(), edges, starts, sources }
    }

    /// The steps of the piece on this placement.
    #[inline(always)]
    pub fn onward(&self, place: u32) -> &[Edge<S>] {
        match self.starts.get(place as usize..) {
            Some(&[first, end, ..]) => &self.edges[first as usize..end as usize],
            _ => &[],
        }
    }

    /// Visits every step that can be taken in a position, and perhaps others, in the order of their pieces.
    #[inline(always)]
    pub fn each_candidate<'a>(&'a self, position: &S, mut visit: impl FnMut(&'a Edge<S>)) {
        if self.sieve.is_empty() {
            return self.of_pieces_in(position).into_iter().for_each(visit);
        }
        for (chunk, tables) in self.sieve.iter().enumerate() {
            let mut allowed: StepSet = [u64::MAX; _];
            for (word, tables) in tables.chunks(16).enumerate() {
                let mut taken = position.as_ref()[word];
                for table in tables {
                    (allowed, taken) = (allowed.and(&table[taken as usize % 16]), taken >> 4);
                }
            }
            while let Some(index) = allowed.pop() {
                visit(&self.edges[STEP_SET_BITS * chunk + index as usize]);
            }
        }
    }

    #[inline(never)]
    fn of_pieces_in(&self, position: &S) -> Vec<&Edge<S>> {
        let of_no_piece = &self.edges[self.starts[self.starts.len() - 1] as usize..];
        position.clone().and(&self.sources).ones().flat_map(|place| self.onward(place)).chain(of_no_piece).collect()
    }
}

/// Trying each piece's steps in turn would be mostly mispredicted branches. These tables rule out all steps at once.
fn sieve<S: Bits>(edges: &[Edge<S>], room: usize, walker: Option<&S>) -> Vec<[StepSet; 16]> {
    // For each placement, the steps that it rules out by being free, and by being taken.
    let mut ruled_out = vec![[StepSet::default(); 2]; room.next_multiple_of(4)];
    for (edge, index) in edges.iter().zip(0..) {
        let in_the_way = walker.into_iter().fold(edge.care.clone().without(&edge.need), S::without);
        edge.need.clone().ones().for_each(|bit| ruled_out[bit as usize][0].insert(index));
        in_the_way.ones().for_each(|bit| ruled_out[bit as usize][1].insert(index));
    }
    let all = StepSet::of(STEP_SET_BITS, 0..edges.len() as u32);
    let allowed =
        |four: &[[StepSet; 2]], taken: usize| (0..4).fold(all, |left, bit| left.without(&four[bit][taken >> bit & 1]));
    ruled_out.chunks(4).map(|four| std::array::from_fn(|taken| allowed(four, taken))).collect()
}
