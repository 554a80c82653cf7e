//! This lists every legal path between two tiles, for when a check rejects the shortest.
//!
//! A depth-first search lists the paths whose length lies in a window, and then starts again with the next window,
//! which is twice as wide. So short paths come first, in memory that is linear in the cells. All of the margin is
//! used, since a check may want a path to go far out. With many turns the number of paths is exponential.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use petgraph::visit::IntoNeighbors;

use super::field::{Field, Spot};
use super::{Flood, State, StateGraph};
use crate::Cell;
use crate::solvers::linking::meter::{Halt, Meter};
use crate::solvers::linking::{Board, Move, Rules};

const UNREACHABLE: u32 = u32::MAX;

/// A path's steps and then its turns. Less is better.
type Cost = (u32, u32);

pub(in crate::solvers::linking) struct EveryPath {
    /// The path so far is blocked in it, so that it cannot cross itself.
    field: Field,
    from: Spot,
    to: Spot,
    limit: u32,
    most_steps: u32,
    /// The fewest steps from each spot to `to`.
    steps_to_go: Vec<u32>,
    /// The fewest turns from each run to `to`.
    turns_to_go: Flood,
    /// The path so far, and how many ways on from each state have been tried.
    trail: Vec<(State, usize)>,
    /// The numbers of steps that this pass lists.
    window: RangeInclusive<u32>,
    /// Whether this pass has left out a path for being too long.
    has_longer: bool,
    cost_to_beat: Option<Cost>,
}

impl EveryPath {
    /// `shortest` is a shortest legal path between the two tiles. The others go the same way.
    pub fn new(board: &Board, rules: &Rules, shortest: &Move, meter: &mut Meter<'_>) -> Self {
        let field = Field::whole(board, rules);
        let [from, to] = shortest.ends().map(|cell| field.spot(cell));
        let (limit, (steps, _)) = (rules.turn_limit(), cost(shortest));
        let mut turns_to_go = Flood::default();
        turns_to_go.find(&field, to, limit, |_| false);
        meter.spent += field.area() as u64;
        Self {
            steps_to_go: steps_to(&field, to),
            field,
            from,
            to,
            limit,
            most_steps: rules.longest.as_ref().map_or(u32::MAX, |&(cells, _)| cells.saturating_sub(1) as u32),
            turns_to_go,
            trail: vec![(State::start(from), 0)],
            window: steps..=steps,
            has_longer: false,
            cost_to_beat: None,
        }
    }

    /// From now on, lists only paths that are shorter than this one, or as short with fewer turns.
    pub fn only_better_than(&mut self, step: &Move) {
        self.cost_to_beat = Some(cost(step));
    }

    pub fn next(&mut self, meter: &mut Meter<'_>) -> Result<Option<Move>, Halt> {
        while !self.trail.is_empty() || self.open_next_window() {
            meter.spend(1)?;
            let Some(state) = self.next_step() else {
                self.step_back();
                continue;
            };
            if !self.is_promising(state) {
                continue;
            }
            if state.spot != self.to {
                self.field.flip(state.spot);
                self.trail.push((state, 0));
            } else if self.window.contains(&(self.trail.len() as u32)) {
                meter.spent += self.trail.len() as u64;
                return Ok(Some(Move::new(self.cells())));
            }
        }
        Ok(None)
    }

    /// The next untried way on from the end of the path so far.
    fn next_step(&mut self) -> Option<State> {
        let graph = StateGraph { field: &self.field, target: self.to, limit: self.limit };
        let (state, tried) = self.trail.last_mut()?;
        *tried += 1;
        graph.neighbors(*state).nth(*tried - 1)
    }

    fn step_back(&mut self) {
        if let Some((state, _)) = self.trail.pop().filter(|(state, _)| state.spot != self.from) {
            self.field.flip(state.spot);
        }
    }

    /// Whether a path that goes on to `state` may still be one that this pass lists.
    fn is_promising(&mut self, state: State) -> bool {
        let Some((steps, turns)) = self.least_cost_through(state) else { return false };
        if turns > self.limit || steps > self.most_steps || self.cost_to_beat.is_some_and(|cost| (steps, turns) >= cost)
        {
            return false;
        }
        self.has_longer |= steps > *self.window.end();
        steps <= *self.window.end()
    }

    fn least_cost_through(&self, state: State) -> Option<Cost> {
        let steps = self.steps_to_go[self.field.index(state.spot)].checked_add(self.trail.len() as u32)?;
        let turns = self.turns_to_go.fewest_turns_from(&self.field, state.spot, state.heading?)?;
        Some((steps, state.turns + turns))
    }

    /// Starts another pass, if a longer path may exist and is wanted.
    fn open_next_window(&mut self) -> bool {
        if !std::mem::take(&mut self.has_longer) || self.cost_to_beat.is_some() {
            return false;
        }
        let (least, most) = (*self.window.start(), *self.window.end());
        self.window = most + 1..=most + 2 * (most - least + 1);
        self.trail.push((State::start(self.from), 0));
        true
    }

    fn cells(&self) -> Vec<Cell> {
        let spots = self.trail.iter().map(|(state, _)| state.spot).chain([self.to]);
        spots.map(|spot| self.field.cell(spot)).collect()
    }
}

fn cost(step: &Move) -> Cost {
    (step.path().len() as u32 - 1, step.turns() as u32)
}

/// For each spot, the fewest steps over free spots to `target`, with any number of turns.
fn steps_to(field: &Field, target: Spot) -> Vec<u32> {
    let mut steps = vec![UNREACHABLE; field.area()];
    steps[field.index(target)] = 0;
    let mut queue = VecDeque::from([target]);
    while let Some(spot) = queue.pop_front() {
        for next in field.steps.headings().filter_map(|heading| field.behind(spot, heading)) {
            if !field.is_blocked(next) && steps[field.index(next)] == UNREACHABLE {
                steps[field.index(next)] = steps[field.index(spot)] + 1;
                queue.push_back(next);
            }
        }
    }
    steps
}
