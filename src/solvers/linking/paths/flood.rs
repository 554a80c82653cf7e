//! This finds the fewest turns from one spot to every other, by flooding whole runs of free cells.
//!
//! The two runs through the source need no turn, and a run that crosses one of `n` turns needs at most `n + 1`.
//! Runs are taken in order of turns and each only once, so a flood is linear in the cells that it reaches.
//!
//! With other steps than the four directions there are no runs to read off, so it casts a ray for each step from every
//! cell that it reaches, again in order of turns.

use std::ops::ControlFlow;

use super::field::{Axis, Field, Spot};
use super::steps::Heading;

/// A flood's tables, kept between floods so that a small one costs little on a large board.
#[derive(Default)]
pub(crate) struct Flood {
    /// For each spot and axis, `base` plus the turns of the run there. Lower marks are from earlier floods.
    marks: Vec<u32>,
    base: u32,
    runs: Vec<Run>,
    /// In place of runs: the spots to cast rays from, each with the turns of those rays.
    corners: Vec<(Spot, u32)>,
    /// The cells that the last flood reached.
    pub reached: u64,
}

/// The spots strictly between two stops of a line.
#[derive(Clone, Copy)]
struct Run {
    axis: Axis,
    line: u32,
    stops: (u32, u32),
    turns: u32,
}

impl Flood {
    /// Offers `is_goal` each spot that a path of at most `limit` turns can end on, blocked or free, perhaps more
    /// than once. Returns the first that it accepts, with its turns.
    pub fn find(
        &mut self,
        field: &Field,
        source: Spot,
        limit: u32,
        mut is_goal: impl FnMut(Spot) -> bool,
    ) -> Option<(Spot, u32)> {
        self.forget(field);
        match field.steps.are_plain {
            true => self.spread(field, source, limit, &mut is_goal).break_value(),
            false => self.cast(field, source, limit, Field::ahead, &mut is_goal),
        }
    }

    /// The same, but it also offers the spots from which a path can end on `source`.
    #[inline]
    pub fn find_either_way(
        &mut self,
        field: &Field,
        source: Spot,
        limit: u32,
        mut is_goal: impl FnMut(Spot) -> bool,
    ) -> Option<(Spot, u32)> {
        let found = self.find(field, source, limit, &mut is_goal);
        if found.is_some() || !field.steps.are_directed {
            return found;
        }
        self.forget(field);
        self.cast(field, source, limit, Field::behind, &mut is_goal)
    }

    fn cast(
        &mut self,
        field: &Field,
        source: Spot,
        limit: u32,
        next: fn(&Field, Spot, Heading) -> Option<Spot>,
        is_goal: &mut dyn FnMut(Spot) -> bool,
    ) -> Option<(Spot, u32)> {
        self.marks[field.index(source)] = self.base;
        self.corners.push((source, 0));
        let mut done = 0;
        while let Some(&(corner, turns)) = self.corners.get(done).filter(|&&(_, turns)| turns <= limit) {
            for heading in field.steps.headings() {
                for spot in std::iter::successors(next(field, corner, heading), |&spot| next(field, spot, heading)) {
                    self.reached += 1;
                    if is_goal(spot) {
                        return Some((spot, turns));
                    }
                    // A spot that was reached with fewer turns casts this ray itself.
                    let known = self.marks[field.index(spot)].checked_sub(self.base);
                    if field.is_blocked(spot) || known.is_some_and(|known| known <= turns) {
                        break;
                    }
                    if known.is_none() {
                        self.marks[field.index(spot)] = self.base + turns + 1;
                        self.corners.push((spot, turns + 1));
                    }
                }
            }
            done += 1;
        }
        None
    }

    /// At least how many turns lie between a state and the source of the last flood, if a path may lead there at all.
    pub(super) fn fewest_turns_from(&self, field: &Field, spot: Spot, heading: Heading) -> Option<u32> {
        if field.steps.are_plain { self.turns_at(field, spot, Axis::of(heading)) } else { Some(0) }
    }

    /// The turns of the last flood's run through `spot` along `axis`, if it got there.
    fn turns_at(&self, field: &Field, spot: Spot, axis: Axis) -> Option<u32> {
        self.marks[field.axis_index(spot, axis)].checked_sub(self.base)
    }

    fn forget(&mut self, field: &Field) {
        let most_turns = self.runs.last().map(|run| run.turns).or(self.corners.last().map(|&(_, turns)| turns));
        self.base += most_turns.unwrap_or(0) + 1;
        if self.marks.len() != 2 * field.area() || self.base > u32::MAX / 2 {
            (self.marks, self.base) = (vec![0; 2 * field.area()], 1);
        }
        self.runs.clear();
        self.corners.clear();
        self.reached = 0;
    }

    fn spread(
        &mut self,
        field: &Field,
        source: Spot,
        limit: u32,
        is_goal: &mut impl FnMut(Spot) -> bool,
    ) -> ControlFlow<(Spot, u32)> {
        for axis in Axis::BOTH {
            self.enter(field, source, axis, 0, is_goal)?;
        }
        let mut next = 0;
        while let Some(&run) = self.runs.get(next).filter(|run| run.turns < limit) {
            for place in run.stops.0 + 1..run.stops.1 {
                let spot = run.axis.join(run.line, place);
                if self.turns_at(field, spot, run.axis.other()).is_none() {
                    self.enter(field, spot, run.axis.other(), run.turns + 1, is_goal)?;
                }
            }
            next += 1;
        }
        ControlFlow::Continue(())
    }

    fn enter(
        &mut self,
        field: &Field,
        through: Spot,
        axis: Axis,
        turns: u32,
        is_goal: &mut impl FnMut(Spot) -> bool,
    ) -> ControlFlow<(Spot, u32)> {
        let (line, stops) = (axis.split(through).0, field.stops(through, axis));
        self.runs.push(Run { axis, line, stops, turns });
        let mut offer =
            |spot| if is_goal(spot) { ControlFlow::Break((spot, turns)) } else { ControlFlow::Continue(()) };
        offer(axis.join(line, stops.0))?;
        offer(axis.join(line, stops.1))?;
        self.reached += u64::from(stops.1 - stops.0);
        for spot in (stops.0 + 1..stops.1).map(|place| axis.join(line, place)) {
            self.marks[field.axis_index(spot, axis)] = self.base + turns;
            offer(spot)?;
        }
        ControlFlow::Continue(())
    }
}
