//! New starts with the same pieces, which take many moves.
//!
//! One search tells the distances of many positions at once: of all that lead to the goal if that can be searched
//! backwards, or else of all that one arrangement leads to. The search then climbs, by putting one piece of the farthest
//! position elsewhere.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::bits::{Bits, with_width};
use super::edges::Direction;
use super::graph::Graph;
use super::live::Live;
use super::seen::Seen;
use super::space::{Purpose, Space};
use super::{Bit, Halt, Meter, Model, Taken, Wanted, goals, shortest, tuning};
use crate::base::random::Random;

/// A position, and the fewest moves from it.
pub(crate) type Start = (Vec<Bit>, u32);

pub(crate) struct Starts<'a> {
    model: &'a Arc<Model>,
    example: &'a [Bit],
    /// The placements of each class.
    spots: Vec<Vec<Bit>>,
    /// Some of each distance, from the search backwards.
    before_goal: Vec<Start>,
    /// Whether that search came to its end, so that no other start in the example's part of the board is farther.
    is_complete: bool,
}

impl<'a> Starts<'a> {
    pub fn new(
        model: &'a Arc<Model>,
        example: &'a [Bit],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let mut spots = vec![Vec::new(); model.class_count];
        (0..model.spots.len() as Bit).for_each(|bit| spots[model.class_of(bit)].push(bit));
        let live = Live::reachable(model, example);
        // Where pieces keep to lanes, most starts are outside what the example can reach.
        let has_lanes = 2 * live.len() < model.spots.len();
        let (before_goal, has_ended) = with_width!(live.len(), before_goal(live, random, meter))?;
        Ok(Self { model, example, spots, before_goal, is_complete: has_ended && !has_lanes })
    }

    /// A start whose distance is in the range, or else the farthest one below it that was found. It is never the example.
    pub fn find(&self, wanted: RangeInclusive<u32>, random: &mut Random, meter: &mut Meter) -> Result<Best<'a>, Halt> {
        let mut best = Best { wanted, example: self.example, start: None, nearest: u32::MAX };
        best.consider(&self.before_goal, random);
        let (mut work, mut tried, mut idle) = (0, 0, 0);
        let mut peak: Option<Start> = None;
        let is_done = |best: &Best<'_>| best.is_in_range() || self.is_complete && best.start.is_some();
        while !is_done(&best) {
            if work > tuning::CLIMBING_WORK && (best.start.is_some() || tried > tuning::LEAST_STARTS_TRIED) {
                break;
            }
            // Random arrangements may hardly ever have a solution, so the example is changed as often.
            let (base, changes) = match &peak {
                Some((position, _)) => (&position[..], 1),
                None => (self.example, if tried % 2 == 0 { 3 * self.example.len() } else { 1 + random.below(2) }),
            };
            let before = meter.stats.nodes;
            let candidate = self.changed(base, changes, random);
            let found = if self.model.always.holds(&candidate) { self.survey(&candidate, meter)? } else { Vec::new() };
            (work, tried, idle) = (work + meter.stats.nodes - before + tuning::WORK_OF_A_START, tried + 1, idle + 1);
            best.consider(&found, random);
            let height = peak.as_ref().map_or(0, |(_, distance)| *distance);
            if let Some(farthest) = found
                .into_iter()
                .max_by_key(|(_, distance)| *distance)
                .filter(|(_, distance)| *distance >= height.max(1))
            {
                idle = if farthest.1 > height { 0 } else { idle };
                peak = Some(farthest);
            }
            if idle > tuning::MOST_IDLE_CHANGES {
                (peak, idle) = (None, 0);
            }
        }
        Ok(best)
    }

    /// Lifts a piece or two and lays them anywhere, so many times. Two can change places on a board that is full.
    fn changed(&self, position: &[Bit], changes: usize, random: &mut Random) -> Vec<Bit> {
        let cells = |bit: Bit| &self.model.spots[bit as usize].cells;
        let mut position = position.to_vec();
        for _ in 0..changes {
            let mut changed = position.clone();
            random.shuffle(&mut changed);
            for lifted in changed.split_off(changed.len().saturating_sub(1 + random.below(2))) {
                let mut is_covered = vec![false; self.model.cell_count];
                changed.iter().flat_map(|&bit| cells(bit)).for_each(|&cell| is_covered[cell as usize] = true);
                let is_free = |bit: &&Bit| cells(**bit).iter().all(|&cell| !is_covered[cell as usize]);
                let choices = self.spots[self.model.class_of(lifted)].iter().filter(is_free).collect_vec();
                changed.extend(choices.get(random.below(choices.len())).copied());
            }
            if changed.len() == position.len() {
                position = changed;
            }
        }
        position.sort_unstable();
        position
    }

    /// The positions with the example's pieces that this one leads to, and that lead to the goal. If there are too
    /// many to list, they are those along a shortest solution.
    fn survey(&self, position: &[Bit], meter: &mut Meter) -> Result<Vec<Start>, Halt> {
        let Ok(live) = Live::towards_goal(self.model, position) else { return Ok(Vec::new()) };
        let mut starts = match Graph::of(live, tuning::MOST_SURVEYED, meter)? {
            Some(Graph { positions, distances, .. }) => positions
                .into_iter()
                .zip(distances)
                .filter_map(|(position, distance)| Some((position, distance?)))
                .collect(),
            None => self.along_solution(position, meter)?,
        };
        let census = self.model.census(self.example);
        starts.retain(|(position, _): &Start| {
            position.len() == self.example.len() && self.model.census(position) == census
        });
        Ok(starts)
    }

    fn along_solution(&self, position: &[Bit], meter: &mut Meter) -> Result<Vec<Start>, Halt> {
        let mut routes = match shortest(self.model, position, Wanted::One, meter) {
            Ok(Ok(routes)) => routes,
            Err(halt) if !halt.is_out_of_memory => return Err(halt),
            _ => return Ok(Vec::new()),
        };
        let (steps, mut starts) = (routes.next().unwrap_or_default(), vec![(position.to_vec(), routes.moves())]);
        // Only if each step is a move is it plain how far the positions between them are.
        let are_moves = steps.len() == routes.moves() as usize;
        for Taken { step, to } in steps.into_iter().filter(|_| are_moves) {
            let (step, (mut position, distance)) = (&self.model.steps[step as usize], starts[starts.len() - 1].clone());
            position.retain(|bit| !step.before().contains(bit));
            position.extend(step.after().map(|bit| if Some(bit) == step.mover()[1] { to.unwrap_or(bit) } else { bit }));
            position.sort_unstable();
            starts.push((position, distance - 1));
        }
        Ok(starts)
    }
}

pub(crate) struct Best<'a> {
    wanted: RangeInclusive<u32>,
    example: &'a [Bit],
    pub start: Option<Start>,
    /// The least distance of any start that was seen. Where each move takes a piece off, all starts are far.
    pub nearest: u32,
}

impl Best<'_> {
    fn is_in_range(&self) -> bool {
        self.start.as_ref().is_some_and(|(_, distance)| self.wanted.contains(distance))
    }

    fn consider(&mut self, starts: &[Start], random: &mut Random) {
        self.nearest = starts.iter().map(|&(_, distance)| distance.max(1)).fold(self.nearest, u32::min);
        let least = self.start.as_ref().map_or(1, |(_, distance)| distance + 1);
        let is_better =
            |(position, distance): &&Start| (least..=*self.wanted.end()).contains(distance) && position != self.example;
        let farthest =
            starts.iter().filter(is_better).max_set_by_key(|(_, distance)| *distance.min(self.wanted.start()));
        if let Some(&start) = farthest.get(random.below(farthest.len())) {
            self.start = Some(start.clone());
        }
    }
}

/// Starts from a search backwards, and whether that came to its end.
fn before_goal<S: Bits>(live: Live, random: &mut Random, meter: &mut Meter) -> Result<(Vec<Start>, bool), Halt> {
    const KEPT_OF_A_LAYER: usize = 200;
    let space = Space::<S>::new(live, Purpose::Graph);
    let (model, census) = (&space.live.model, space.live.model.census(&space.live.start));
    let goals = space.is_reversible().then(|| goals::list(&space.live, tuning::GOAL_TRIES)).flatten();
    let Some(goals) = goals else { return Ok((Vec::new(), false)) };
    let (mut seen, mut starts) = (Seen::new(goals.iter().map(|goal| space.key(space.packed(goal)))), Vec::new());
    let mut room = tuning::MOST_BEFORE_GOAL;
    while !seen.last_layer().is_empty() && room > 0 {
        let mut is_full = |new: &[S]| {
            room = room.saturating_sub(new.len());
            room == 0
        };
        seen.advance(&space, Direction::Backwards, &mut is_full, meter)?;
        let mut layer = seen.last_layer().collect_vec();
        random.shuffle(&mut layer);
        for index in layer.into_iter().take(KEPT_OF_A_LAYER) {
            let positions = space.positions_of(&seen.order[index]);
            let position = space.unpacked(&positions[random.below(positions.len())]);
            starts.extend((model.census(&position) == census).then_some((position, seen.depth())));
        }
    }
    Ok((starts, room > 0))
}
