//! The positions of one puzzle, and the moves between them.
//!
//! A move is any free steps, and then one run of counted steps. A search stores the *key* of a position, in which a
//! walker is flooded and which is the least of its images.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::bits::Bits;
use super::live::Live;
use super::seen::Reached;
use super::symmetry::Symmetries;
use super::walker::Walker;
use super::{Bit, Condition, Per, Step, Taken, Until};

/// In place of a piece's placement, where a step has no such piece.
const NOWHERE: u32 = u32::MAX;

/// What the space is for, which decides what may be merged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Shortest,
    /// Mirror images stay apart.
    Graph,
    /// Every step is a move, and there is no goal.
    Census,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forwards,
    Backwards,
}

pub(super) struct Space<S> {
    pub live: Live,
    per: Per,
    /// Forwards, and backwards.
    counted: [Edges<S>; 2],
    free: Edges<S>,
    walker: Option<Walker<S>>,
    pub symmetries: Symmetries<S>,
    always: Option<Test<S>>,
    goal: Test<S>,
}

/// Steps, by the placement that their piece leaves.
#[derive(Default)]
struct Edges<S> {
    edges: Vec<Edge<S>>,
    /// Where those of each placement start. The steps that have no such piece come last.
    starts: Vec<u32>,
    /// The placements that have any.
    sources: S,
}

struct Edge<S> {
    /// Of the placements in `care`, just those in `need` must be taken.
    care: S,
    need: S,
    flip: S,
    from: u32,
    to: u32,
    /// A run goes on only with the same.
    heading: u32,
    step: u32,
    /// If the piece slides as far as it can.
    glide: Option<Box<Glide<S>>>,
}

struct Glide<S> {
    /// The edge for the next cell.
    onward: Option<usize>,
    /// If a piece must be what stops it: the placements that would.
    bumpers: Option<S>,
}

/// A [`Condition`] as masks.
struct Test<S> {
    forbidden: S,
    tallies: Vec<MaskTally<S>>,
}

#[derive(PartialEq)]
struct MaskTally<S> {
    /// The placements of each weight, from the lightest.
    weights: Vec<(u64, S)>,
    bounds: [u64; 2],
}

/// A position within a run, with the placement of the piece that makes it, and its heading.
type Running<S> = (S, u32, u32);

#[derive(Default)]
pub(super) struct Scratch<S> {
    run: Reached<Running<S>>,
}

impl<S: Bits> Space<S> {
    pub fn new(live: Live, purpose: Purpose) -> Self {
        let model = live.model.clone();
        let mut covering = vec![S::with_room(live.len()); model.cell_count];
        for (&bit, number) in live.bits.iter().zip(0..) {
            model.spots[bit as usize].cells.iter().for_each(|&cell| covering[cell as usize].insert(number));
        }
        let is_counted = |step: &Step| step.is_counted || purpose == Purpose::Census;
        let edges =
            |wanted: bool, direction| Edges::new(&live, &covering, direction, &|step| is_counted(step) == wanted);
        let goal_is_read = purpose != Purpose::Census;
        let mut space = Self {
            per: if goal_is_read { model.per } else { Per::Step },
            counted: [edges(true, Direction::Forwards), edges(true, Direction::Backwards)],
            free: edges(false, Direction::Forwards),
            walker: if goal_is_read { Walker::of(&live, &covering) } else { None },
            symmetries: Symmetries::default(),
            always: (!model.always.is_trivial()).then(|| Test::new(&live, &model.always)),
            goal: Test::new(&live, &model.goal),
            live,
        };
        let start = space.start();
        space.symmetries = match purpose {
            Purpose::Shortest if model.goal.check.is_none() => space.symmetries_that(&|map| space.goal.is_kept_by(map)),
            // Only then are the images of a position that can be reached sure to be reached too.
            Purpose::Census => space.symmetries_that(&|map| map(&start) == start),
            _ => Symmetries::default(),
        };
        space
    }

    fn symmetries_that(&self, keeps_more: &dyn Fn(&dyn Fn(&S) -> S) -> bool) -> Symmetries<S> {
        let keeps_steps = |edges: &Edges<S>, map: &dyn Fn(&S) -> S| {
            let form = |edge: &Edge<S>, map: &dyn Fn(&S) -> S| {
                let step = &self.live.model.steps[edge.step as usize];
                let ends = [edge.from, edge.to].map(|end| S::of(self.live.len(), (end != NOWHERE).then_some(end)));
                let masks = [&edge.care, &edge.need, &edge.flip, &ends[0], &ends[1]].map(map);
                (masks, edge.glide.is_some().then_some(step.rule))
            };
            let known: FxHashSet<_> = edges.edges.iter().map(|edge| form(edge, &S::clone)).collect();
            edges.edges.iter().all(|edge| known.contains(&form(edge, map)))
        };
        Symmetries::find(&self.live, |map| {
            keeps_more(map)
                && self.always.iter().all(|always| always.is_kept_by(map))
                && [&self.counted[0], &self.free].into_iter().all(|edges| keeps_steps(edges, map))
        })
    }

    pub fn start(&self) -> S {
        self.packed(&self.live.start)
    }

    pub fn packed(&self, position: &[Bit]) -> S {
        S::of(self.live.len(), position.iter().filter_map(|&bit| self.live.number(bit)))
    }

    pub fn unpacked(&self, position: &S) -> Vec<Bit> {
        position.clone().ones().map(|number| self.live.bits[number as usize]).collect()
    }

    /// Whether there are free steps that a key does not stand for.
    pub fn has_loose_steps(&self) -> bool {
        self.walker.is_none() && !self.free.edges.is_empty()
    }

    pub fn has_walker(&self) -> bool {
        self.walker.is_some()
    }

    /// Whether the moves that lead to a position can be listed.
    pub fn is_reversible(&self) -> bool {
        !self.has_loose_steps() && self.counted[0].edges.iter().all(|edge| edge.glide.is_none())
    }

    #[inline(always)]
    pub fn flooded(&self, position: S) -> S {
        match &self.walker {
            Some(walker) => walker.flooded(position),
            None => position,
        }
    }

    #[inline(always)]
    pub fn key(&self, position: S) -> S {
        self.symmetries.least(self.flooded(position))
    }

    /// The positions that a key stands for, beside their images.
    pub fn positions_of(&self, key: &S) -> Vec<S> {
        self.walker.as_ref().map_or_else(|| vec![key.clone()], |walker| walker.positions(key, key).collect())
    }

    #[inline]
    pub fn is_goal(&self, key: &S) -> bool {
        let meets_goal = |position: &S| self.passes(&self.goal, &self.live.model.goal, position);
        let Some(walker) = &self.walker else { return meets_goal(key) };
        !key.clone().without(&walker.places).meets(&self.goal.forbidden)
            && walker.positions(key, key).any(|position| meets_goal(&position))
    }

    #[inline(always)]
    fn passes(&self, test: &Test<S>, condition: &Condition, position: &S) -> bool {
        test.holds(position) && condition.check.as_ref().is_none_or(|check| check(&self.unpacked(position)))
    }

    /// Adds the keys that one run of counted steps leads to.
    pub fn next_keys(&self, direction: Direction, key: &S, scratch: &mut Scratch<S>, found: &mut Vec<S>) {
        let first = found.len();
        self.runs_from_key(direction, key, scratch, found);
        if self.walker.is_some() || self.symmetries.order() > 1 {
            found[first..].iter_mut().for_each(|position| *position = self.key(std::mem::take(position)));
        }
    }

    /// Adds the keys that one free step leads to.
    pub fn keys_after_free_step(&self, key: &S, found: &mut Vec<S>) {
        self.each_step(&self.free, key, |next, _, _| found.push(self.key(next)));
    }

    /// The positions that one whole move leads to, each once and in order.
    pub fn moves_from(&self, position: &S) -> Vec<S> {
        let (mut scratch, mut found) = (Scratch::default(), Vec::new());
        match self.has_loose_steps() {
            true => self
                .closure(position)
                .iter()
                .for_each(|from| self.runs(&self.counted[0], from, &mut scratch, &mut found)),
            false => self.runs_from_key(Direction::Forwards, &self.flooded(position.clone()), &mut scratch, &mut found),
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Whether the goal is met here, or after free steps.
    pub fn is_finished(&self, position: &S) -> bool {
        match self.has_loose_steps() {
            true => self.closure(position).iter().any(|position| self.is_goal(position)),
            false => self.is_goal(&self.flooded(position.clone())),
        }
    }

    fn closure(&self, position: &S) -> Vec<S> {
        let mut reached = Reached::default();
        reached.insert(position.clone());
        for index in 0.. {
            let Some(from) = reached.list.get(index).cloned() else { break };
            self.each_step(&self.free, &from, |next, _, _| _ = reached.insert(next));
        }
        reached.list
    }

    #[inline(always)]
    fn runs_from_key(&self, direction: Direction, key: &S, scratch: &mut Scratch<S>, found: &mut Vec<S>) {
        let edges = &self.counted[direction as usize];
        match &self.walker {
            Some(walker) => walker.positions(key, key).for_each(|from| self.runs(edges, &from, scratch, found)),
            None => self.runs(edges, key, scratch, found),
        }
    }

    #[inline]
    fn runs(&self, edges: &Edges<S>, position: &S, Scratch { run }: &mut Scratch<S>, found: &mut Vec<S>) {
        if self.per == Per::Step {
            return self.each_step(edges, position, |next, _, _| found.push(next));
        }
        self.each_source(edges, position, |source, first_steps| {
            run.clear();
            for edge in first_steps {
                if let Some((next, to)) = self.follow(edges, edge, position) {
                    run.insert((next, to, edge.heading));
                }
            }
            let mut done = 0;
            while let Some((at, place, heading)) = run.list.get(done).cloned() {
                done += 1;
                for edge in edges.onward(place).iter().filter(|edge| edge.heading == heading) {
                    match self.follow(edges, edge, &at) {
                        Some((next, to)) if to != source || next != *position => _ = run.insert((next, to, heading)),
                        _ => {}
                    }
                }
                found.push(at);
            }
        });
    }

    #[inline(always)]
    fn each_source<'a>(&self, edges: &'a Edges<S>, position: &S, mut visit: impl FnMut(u32, &'a [Edge<S>])) {
        let mut sources = position.clone().and(&edges.sources);
        let mut of_no_piece = Some(edges.of_no_piece()).filter(|edges| !edges.is_empty()).map(|edges| (NOWHERE, edges));
        while let Some((source, steps)) =
            sources.pop().map(|bit| (bit, edges.onward(bit))).or_else(|| of_no_piece.take())
        {
            visit(source, steps);
        }
    }

    /// `visit` gets the position after each step, the step, and where its piece ends.
    #[inline(always)]
    fn each_step(&self, edges: &Edges<S>, position: &S, mut visit: impl FnMut(S, &Edge<S>, u32)) {
        self.each_source(edges, position, |_, steps| {
            for edge in steps {
                if let Some((next, to)) = self.follow(edges, edge, position) {
                    visit(next, edge, to);
                }
            }
        });
    }

    #[inline(always)]
    fn follow(&self, edges: &Edges<S>, edge: &Edge<S>, position: &S) -> Option<(S, u32)> {
        if !position.matches(&edge.care, &edge.need) {
            return None;
        }
        if self.always.is_none() && edge.glide.is_none() {
            return Some((position.clone().xor(&edge.flip), edge.to));
        }
        self.follow_with_care(edges, edge, position)
    }

    #[inline(never)]
    fn follow_with_care<'a>(&self, edges: &'a Edges<S>, mut edge: &'a Edge<S>, position: &S) -> Option<(S, u32)> {
        let is_legal = |next: &S| self.always.iter().all(|test| self.passes(test, &self.live.model.always, next));
        let after = |edge: &Edge<S>, position: &S| {
            position.matches(&edge.care, &edge.need).then(|| position.clone().xor(&edge.flip)).filter(is_legal)
        };
        let mut position = after(edge, position)?;
        while let Some(glide) = &edge.glide {
            let onward = glide.onward.map(|index| &edges.edges[index]);
            match onward.and_then(|onward| Some((onward, after(onward, &position)?))) {
                Some(further) => (edge, position) = further,
                None if glide.bumpers.as_ref().is_none_or(|bumpers| position.meets(bumpers)) => break,
                None => return None,
            }
        }
        Some((position, edge.to))
    }

    /// The fewest steps that make the move to `end` or, with no end, the fewest free steps to the goal.
    pub fn spell(&self, start: &S, end: Option<&S>) -> Vec<Taken> {
        // A node is a position and, once a counted step has been taken, what the run may go on with.
        let mut reached: Reached<(S, Option<(u32, u32)>)> = Reached::default();
        let mut parents: Vec<(usize, Taken)> = Vec::new();
        reached.insert((start.clone(), None));
        let mut index = 0;
        loop {
            let (position, run) = reached.list[index].clone();
            let is_goal = || self.passes(&self.goal, &self.live.model.goal, &position);
            if end.map_or_else(is_goal, |end| run.is_some() && position == *end) {
                break;
            }
            let mut add = |next: S, edge: &Edge<S>, to: u32, is_counted: bool| {
                if reached.insert((next, is_counted.then_some((to, edge.heading)))) {
                    parents.push((index, Taken { step: edge.step, to: self.live.bits.get(to as usize).copied() }));
                }
            };
            if run.is_none() {
                self.each_step(&self.free, &position, |next, edge, to| add(next, edge, to, false));
            }
            let goes_on = |edge: &Edge<S>| {
                self.per != Per::Step && edge.from != NOWHERE && run == Some((edge.from, edge.heading))
            };
            self.each_step(&self.counted[0], &position, |next, edge, to| {
                if end.is_some() && (run.is_none() || goes_on(edge)) {
                    add(next, edge, to, true);
                }
            });
            index += 1;
        }
        let earlier = |index: usize| index.checked_sub(1).map(|index| parents[index]);
        let mut steps =
            std::iter::successors(earlier(index), |&(parent, _)| earlier(parent)).map(|(_, taken)| taken).collect_vec();
        steps.reverse();
        steps
    }
}

impl<S: Bits> Edges<S> {
    fn new(live: &Live, covering: &[S], direction: Direction, is_wanted: &dyn Fn(&Step) -> bool) -> Self {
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
        edges.sort_by_key(|edge| edge.from);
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
        Self { edges, starts, sources }
    }

    /// The steps of the piece on this placement.
    #[inline(always)]
    fn onward(&self, place: u32) -> &[Edge<S>] {
        match self.starts.get(place as usize..) {
            Some(&[first, end, ..]) => &self.edges[first as usize..end as usize],
            _ => &[],
        }
    }

    #[inline(always)]
    fn of_no_piece(&self) -> &[Edge<S>] {
        &self.edges[self.starts[self.starts.len() - 1] as usize..]
    }
}

impl<S: Bits> Test<S> {
    fn new(live: &Live, condition: &Condition) -> Self {
        let mask = |bits: &mut dyn Iterator<Item = Bit>| S::of(live.len(), bits.filter_map(|bit| live.number(bit)));
        let tally = |tally: &super::Tally| {
            let of_weight = |wanted: u32| {
                let mut bits = tally.weights.iter().filter(|&&(_, weight)| weight == wanted).map(|&(bit, _)| bit);
                (u64::from(wanted), mask(&mut bits))
            };
            let weights = tally.weights.iter().map(|&(_, weight)| weight).sorted_unstable().dedup().map(of_weight);
            MaskTally { weights: weights.collect(), bounds: [tally.least.into(), tally.most.into()] }
        };
        Self {
            forbidden: mask(&mut condition.forbidden.iter().copied()),
            tallies: condition.tallies.iter().map(tally).collect(),
        }
    }

    #[inline(always)]
    fn holds(&self, position: &S) -> bool {
        let adds_up = |MaskTally { weights, bounds: [least, most] }: &MaskTally<S>| {
            let total = weights.iter().map(|(weight, mask)| weight * u64::from(position.clone().and(mask).len()));
            (*least..=*most).contains(&total.sum())
        };
        !position.meets(&self.forbidden) && self.tallies.iter().all(adds_up)
    }

    fn is_kept_by(&self, map: &dyn Fn(&S) -> S) -> bool {
        let image = |MaskTally { weights, bounds }: &MaskTally<S>| MaskTally {
            weights: weights.iter().map(|(weight, mask)| (*weight, map(mask))).collect(),
            bounds: *bounds,
        };
        map(&self.forbidden) == self.forbidden && self.tallies.iter().all(|tally| self.tallies.contains(&image(tally)))
    }
}
