//! Simulated annealing over drafts, towards one whose puzzle has one solution. Scoring a draft by the places that its
//! solutions share is the idea of cspuz.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Inventor;
use super::appraisal::Appraisal;
use super::drafting::Draft;
use super::form::Built;
use super::plan::Source;
use super::tuning::{
    BLEMISH_COST, CLUE_COST, FAULT_COST, FOCUSED_MOVES, GRADED_STEPS_FOR_A_CELL, LEAST_STEPPED_CELLS, NO_SOLUTION_COST,
    PART_BEFORE_THINNING, STEPS_FOR_A_CELL, TEMPERATURES, USELESS_COST,
};
use crate::geometry::Cell;
use crate::language::ConstraintPuzzle;
use crate::{Error, Level, Solution};

/// What makes a draft good, beside having one solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Unique,
    /// Thinning can then make it harder.
    AtMost(Level),
    Exactly(Level),
}

pub(super) struct State {
    pub draft: Draft,
    cost: f64,
    /// Its puzzle and the solution, if it is good.
    pub good: Option<(Built, Solution)>,
    /// Where it is open or broken.
    pub trouble: Vec<Cell>,
}

impl State {
    fn useless(draft: Draft) -> Self {
        Self { draft, cost: USELESS_COST, good: None, trouble: Vec::new() }
    }
}

impl Inventor {
    /// The last state, which is not good if it ran out of steps.
    pub fn anneal(&mut self, start: Draft, aim: Aim) -> Result<State, Error> {
        let cells = self.plan.form.board.volume().max(LEAST_STEPPED_CELLS);
        let [steps, most_idle] =
            if aim == Aim::Unique { STEPS_FOR_A_CELL } else { GRADED_STEPS_FOR_A_CELL }.map(|it| it * cells);
        let mut current = self.judged(start, None, aim, f64::INFINITY)?;
        let has_layout = self.plan.rooms.is_some() || self.plan.has(Source::Scattered);
        let (mut best, mut last_gain) = (current.cost, 0);
        for step in 0..steps {
            // A fault that is at no cell, such as a wrong number of rooms, is beyond any small change.
            let is_hopeless = match current.cost {
                USELESS_COST => !has_layout,
                cost => cost >= NO_SOLUTION_COST && current.trouble.is_empty(),
            };
            if current.good.is_some() || is_hopeless || step - last_gain > most_idle {
                break;
            }
            let part = step as f64 / steps as f64;
            self.report(part * PART_BEFORE_THINNING)?;
            let near = self.cell_near(&current.trouble);
            let Some(draft) = self.changed(&current.draft, near)? else { continue };
            let idleness = (step - last_gain) as f64 / most_idle as f64;
            let temperature = TEMPERATURES[0] + (TEMPERATURES[1] - TEMPERATURES[0]) * idleness;
            let limit = current.cost + temperature * self.leeway();
            let next = self.judged(draft, Some(near), aim, limit)?;
            if next.good.is_some() || next.cost <= limit {
                current = next;
            }
            if current.cost < best {
                (best, last_gain) = (current.cost, step);
            }
        }
        Ok(current)
    }

    fn cell_near(&mut self, trouble: &[Cell]) -> Cell {
        let board = self.plan.form.board.clone();
        let is_focused = self.random.below(100) < FOCUSED_MOVES;
        let focus = self.pick(trouble).filter(|&cell| is_focused && board.contains(cell));
        let cell = focus.or_else(|| self.pick(&board.cells().collect_vec())).unwrap_or_default();
        let beside = self.pick(&board.neighbours(cell).collect_vec()).filter(|_| self.random.below(3) == 0);
        beside.unwrap_or(cell)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.random.below(choices.len())).cloned()
    }

    /// About exponentially distributed with mean 1, by arithmetic that is the same on every machine.
    fn leeway(&mut self) -> f64 {
        let halvings = self.random.next_u64().trailing_zeros();
        (f64::from(halvings) + self.random.below(1000) as f64 / 1000.0) * std::f64::consts::LN_2
    }

    /// A cost above the limit need not be exact.
    fn judged(&mut self, mut draft: Draft, changed: Option<Cell>, aim: Aim, limit: f64) -> Result<State, Error> {
        if let Some(puzzle) = draft.stuck.clone() {
            return self.without_solution(draft, &puzzle, changed, aim, limit);
        }
        let is_scattered = self.plan.has(Source::Scattered);
        let Some(built) = self.built(&draft.sheet, is_scattered)? else { return Ok(State::useless(draft)) };
        let most_open = if aim == Aim::Unique { limit as usize } else { 0 };
        let (solution, mut open) = match self.appraiser.appraise(&built.puzzle, draft.likely.as_ref(), most_open)? {
            Appraisal::Solvable(solution, open) if open.is_empty() || aim == Aim::Unique => (solution, open),
            Appraisal::Unsolvable => return self.without_solution(draft, &built.puzzle, changed, aim, limit),
            _ => return Ok(State::useless(draft)),
        };
        self.has_been_solvable = true;
        let mut cost = 0.0;
        if let Aim::AtMost(level) | Aim::Exactly(level) = aim {
            match self.appraiser.rating(&built.puzzle, &solution, level)? {
                Ok(rating) if aim == Aim::Exactly(level) => cost += f64::from(rating.distance_below(level)),
                Err(unreached) if level < Level::Hard => open = [unreached, vec![Vec::new()]].concat(),
                _ => {}
            }
        }
        let form = &self.plan.form;
        let unpartnered =
            self.plan.unpartnered(&draft.sheet).map(|spot| form.spots[self.plan.partner(spot)].cells.clone());
        let blemishes = unpartnered.chain(self.broken_preferences(&built)?).collect_vec();
        cost += open.len() as f64 + BLEMISH_COST * (blemishes.len() + self.plainness(&solution)) as f64;
        let good = (cost == 0.0).then(|| (built, solution.clone()));
        if is_scattered {
            cost += CLUE_COST * draft.layout.iter().flatten().count() as f64;
        }
        draft.likely = Some(solution);
        let open = if aim == Aim::Unique { open.concat() } else { self.frontier(open.concat()) };
        Ok(State { draft, cost, good, trouble: [open, blemishes.concat()].concat() })
    }

    /// Those of the open cells that lie beside a settled one, if any do. That is where a solver would go on.
    fn frontier(&self, open: Vec<Cell>) -> Vec<Cell> {
        let (board, members) = (&self.plan.form.board, FxHashSet::from_iter(open.iter().copied()));
        let is_at_edge = |cell: &Cell| board.neighbours(*cell).any(|other| !members.contains(&other));
        let frontier = open.iter().copied().filter(is_at_edge).collect_vec();
        if frontier.is_empty() { open } else { frontier }
    }

    /// Its cost is by the instances that must fail. Scattered clues that clash may be mended with other labels.
    fn without_solution(
        &mut self,
        mut draft: Draft,
        puzzle: &Arc<ConstraintPuzzle>,
        changed: Option<Cell>,
        aim: Aim,
        limit: f64,
    ) -> Result<State, Error> {
        let can_refit = self.plan.has(Source::Scattered) && draft.sheet == draft.layout && draft.stuck.is_none();
        let most_faults = if can_refit { usize::MAX } else { ((limit - NO_SOLUTION_COST) / FAULT_COST) as usize };
        let compromise = if most_faults == 0 { None } else { self.compromise(puzzle, changed, most_faults)? };
        let Some(compromise) = compromise else { return Ok(State::useless(draft)) };
        let mut faults = compromise.faults;
        if can_refit {
            let (refitted, muted) = self.refitted(&draft.layout, &compromise)?;
            faults = faults.saturating_sub(refitted.iter().zip(&draft.layout).filter(|(new, old)| new != old).count());
            let is_solvable = |this: &mut Self| match this.built(&muted, true)? {
                Some(built) => Ok::<_, Error>(this.appraiser.solution(&built.puzzle)?.is_some()),
                None => Ok(false),
            };
            if muted != draft.layout && is_solvable(self)? {
                (draft.layout, draft.sheet) = (muted.clone(), muted);
                return self.judged(draft, changed, aim, limit);
            }
            (draft.layout, draft.sheet) = (refitted.clone(), refitted);
        }
        let cost = NO_SOLUTION_COST + FAULT_COST * faults as f64;
        Ok(State { draft, cost, good: None, trouble: compromise.fault_cells })
    }
}
