//! The positions of one puzzle, and the moves between them.
//!
//! A move is any free steps, and then one run of counted steps. A search stores the *key* of a position, in which a
//! walker is flooded and which is the least of its images.

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::bits::Bits;
use super::edges::{Direction, Edge, Edges, NOWHERE};
use super::live::Live;
use super::masks::Test;
use super::seen::Reached;
use super::symmetry::Symmetries;
use super::walker::Walker;
use super::{Bit, Condition, Per, Step, Taken};

/// Gives a set of placements as it is after one motion of the board.
type Image<'a, S> = &'a dyn Fn(&S) -> S;

/// What the space is for, which decides what may be merged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Shortest,
    /// Mirror images stay apart.
    Graph,
    /// Every step is a move, and there is no goal.
    Census,
}

pub(super) struct Space<S> {
    pub live: Live,
    per: Per,
    counted: Edges<S>,
    /// The same steps backwards, once they are wanted.
    undoing: OnceLock<Edges<S>>,
    /// The placements on each cell.
    covering: Vec<S>,
    free: Edges<S>,
    walker: Option<Walker<S>>,
    pub symmetries: Symmetries<S>,
    always: Option<Test<S>>,
    goal: Test<S>,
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
        let goal_is_read = purpose != Purpose::Census;
        let walker = if goal_is_read { Walker::of(&live, &covering) } else { None };
        let edges = |wanted: bool| {
            let places = walker.as_ref().map(|walker| &walker.places);
            Edges::new(&live, &covering, Direction::Forwards, places, &|step| is_counted(step) == wanted)
        };
        let mut space = Self {
            per: if goal_is_read { model.per } else { Per::Step },
            counted: edges(true),
            undoing: OnceLock::new(),
            free: edges(false),
            covering,
            walker,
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

    fn symmetries_that(&self, keeps_more: &dyn Fn(Image<'_, S>) -> bool) -> Symmetries<S> {
        let keeps_steps = |edges: &Edges<S>, map: Image<'_, S>| {
            let form = |edge: &Edge<S>, map: Image<'_, S>| {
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
                && [&self.counted, &self.free].into_iter().all(|edges| keeps_steps(edges, map))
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
        !self.has_loose_steps() && self.counted.edges.iter().all(|edge| edge.glide.is_none())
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
        let undoing = || {
            let places = self.walker.as_ref().map(|walker| &walker.places);
            Edges::new(&self.live, &self.covering, direction, places, &|step| step.is_counted)
        };
        let edges = if direction == Direction::Forwards { &self.counted } else { self.undoing.get_or_init(undoing) };
        self.runs(edges, key, scratch, found);
        if self.walker.is_some() || self.symmetries.order() > 1 {
            found[first..].iter_mut().for_each(|position| *position = self.key(std::mem::take(position)));
        }
    }

    /// Adds the keys that one free step leads to.
    pub fn keys_after_free_step(&self, key: &S, found: &mut Vec<S>) {
        self.each_step(&self.free, key, &mut |next, _, _| found.push(self.key(next)));
    }

    /// The positions that one whole move leads to, each once and in order.
    pub fn moves_from(&self, position: &S) -> Vec<S> {
        let (mut scratch, mut found) = (Scratch::default(), Vec::new());
        match self.has_loose_steps() {
            true => {
                self.closure(position).iter().for_each(|from| self.runs(&self.counted, from, &mut scratch, &mut found))
            }
            false => self.runs(&self.counted, &self.flooded(position.clone()), &mut scratch, &mut found),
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
            self.each_step(&self.free, &from, &mut |next, _, _| _ = reached.insert(next));
        }
        reached.list
    }

    /// Adds the positions that one run leads to, from any that a flooded one stands for.
    fn runs(&self, edges: &Edges<S>, key: &S, Scratch { run }: &mut Scratch<S>, found: &mut Vec<S>) {
        let mut last_piece = None;
        let mut start_run = |edge: &Edge<S>, position: &S| {
            let Some((next, to)) = self.follow(edges, edge, position) else { return };
            if self.per == Per::Step {
                return found.push(next);
            }
            // The runs of one piece from one position share what they have reached.
            if last_piece.replace(edge.from) != Some(edge.from) || self.walker.is_some() {
                run.clear();
            }
            let mut done = run.list.len();
            run.insert((next, to, edge.heading));
            while let Some((at, place, heading)) = run.list.get(done).cloned() {
                done += 1;
                for onward in edges.onward(place) {
                    match self.follow(edges, onward, &at).filter(|_| onward.heading == heading) {
                        Some((next, to)) if to != edge.from || next != *position => _ = run.insert((next, to, heading)),
                        _ => {}
                    }
                }
                found.push(at);
            }
        };
        match &self.walker {
            None => edges.each_candidate(key, |edge| start_run(edge, key)),
            Some(walker) => edges.each_candidate(key, |edge| {
                let among = if edge.need.meets(&walker.places) { &edge.need } else { key };
                walker.positions(key, among).for_each(|position| start_run(edge, &position));
            }),
        }
    }

    /// `visit` gets the position after each step, the step, and where its piece ends.
    fn each_step(&self, edges: &Edges<S>, position: &S, visit: &mut dyn FnMut(S, &Edge<S>, u32)) {
        edges.each_candidate(position, |edge| {
            if let Some((next, to)) = self.follow(edges, edge, position) {
                visit(next, edge, to);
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
                self.each_step(&self.free, &position, &mut |next, edge, to| add(next, edge, to, false));
            }
            let goes_on = |edge: &Edge<S>| {
                self.per != Per::Step && edge.from != NOWHERE && run == Some((edge.from, edge.heading))
            };
            self.each_step(&self.counted, &position, &mut |next, edge, to| {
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
