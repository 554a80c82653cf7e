//! The sweep as a search that can take turns: it is planned in its first turns, and counts in the others.

use std::sync::Arc;

use num_bigint::BigUint;

use super::session::Session;
use super::tuning::{FIRST_PLANNING_EFFORT, SCOUTS_WIDTHS, SLICE};
use crate::base::random::Random;
use crate::base::search::Stopped;
use crate::base::stats::Method;
use crate::compile::sweep::{Swept, Task, Unplanned};
use crate::model::logic::{Demand, Logic, Variable};
use crate::solvers::sweep::{Plan, Sweep, Thinning};
use crate::solvers::{Outcome, Turn};
use crate::{SearchOptions, Stats};

pub(super) struct Sweeper {
    /// It has no objective.
    logic: Arc<Logic>,
    demands: Vec<Demand>,
    /// Whether it goes on in pieces when its tables outgrow the memory. Only a count can use that.
    may_divide: bool,
    /// What the next try at a plan may take.
    effort: u64,
    running: Option<(Swept, Sweep)>,
    has_given_up: bool,
    /// There are at least this many solutions, and just this many once it has finished.
    pub at_least: BigUint,
    /// What the last scout made of their number. It is no more than a guess, unless the count has a limit.
    pub likely: BigUint,
    stats: Stats,
}

impl Sweeper {
    pub fn new(logic: &Arc<Logic>, demands: Vec<Demand>, may_divide: bool) -> Self {
        let (at_least, likely, stats) = Default::default();
        Self {
            logic: logic.clone(),
            demands,
            may_divide,
            effort: FIRST_PLANNING_EFFORT,
            running: None,
            has_given_up: false,
            at_least,
            likely,
            stats,
        }
    }

    /// The session's solver lends the values that it has ruled out.
    pub fn run(&mut self, session: &Session, options: &SearchOptions, budget: u64) -> Result<Turn, Stopped> {
        options.poll()?;
        let turn = match &mut self.running {
            None => self.plan(session, options)?,
            Some((Swept { plan, .. }, sweep)) => {
                let states_before = sweep.states;
                let mut turn = sweep.advance(plan, budget.min(SLICE));
                self.stats.nodes += sweep.states - states_before;
                let is_guess = sweep.is_thinned && options.count_limit.is_none();
                if turn.outcome != Outcome::GaveUp && !is_guess && sweep.total > self.at_least {
                    self.at_least.clone_from(&sweep.total);
                }
                if turn.outcome == Outcome::Finished && sweep.is_thinned {
                    self.likely = std::mem::take(&mut sweep.total);
                    // A count that is still going has not come to its limit.
                    let is_too_few = self.likely == BigUint::ZERO || options.count_limit.is_some();
                    let wider = SCOUTS_WIDTHS.into_iter().find(|&width| Some(width) > sweep.width());
                    *sweep = start(plan, wider.filter(|_| is_too_few), self.may_divide, options);
                    turn.outcome = Outcome::Paused;
                }
                turn
            }
        };
        self.stats.work += turn.work;
        self.has_given_up = turn.outcome == Outcome::GaveUp;
        self.running.take_if(|_| self.has_given_up);
        Ok(turn)
    }

    /// A scout goes first, which keeps only a few frontiers. It often shows at once that listing is hopeless.
    fn plan(&mut self, session: &Session, options: &SearchOptions) -> Result<Turn, Stopped> {
        let mut work = 0;
        let outcome = match plan(session, &self.logic, &self.demands, options, self.effort, &mut work) {
            Ok(swept) => {
                let scout = start(&swept.plan, Some(SCOUTS_WIDTHS[0]), self.may_divide, options);
                self.running = Some((swept, scout));
                self.stats.record(Method::MergedStates);
                Outcome::Paused
            }
            Err(Unplanned::OutOfEffort) => {
                self.effort = self.effort.max(work).saturating_mul(4);
                Outcome::Paused
            }
            Err(Unplanned::Unfit) => Outcome::GaveUp,
            Err(Unplanned::Stopped) => return Err(Stopped::AsAsked),
        };
        Ok(Turn { outcome, work: work.max(1) })
    }

    /// The sweep that is not a scout, once that has begun.
    fn exact(&self) -> Option<&(Swept, Sweep)> {
        self.running.as_ref().filter(|(_, sweep)| sweep.width().is_none())
    }

    /// Whether it is still being planned or scouted.
    pub fn is_to_come(&self) -> bool {
        !self.has_given_up && self.exact().is_none()
    }

    /// A guess at the part that is done.
    pub fn fraction(&self) -> f64 {
        self.exact().map_or(0.0, |(swept, sweep)| sweep.fraction(&swept.plan))
    }

    /// A guess at all its work, as a logarithm to base 10.
    pub fn likely_log_work(&self) -> f64 {
        self.exact().map_or(f64::INFINITY, |(swept, sweep)| sweep.likely_log_work(&swept.plan))
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    pub fn into_plan(self) -> Option<Swept> {
        self.running.map(|(swept, _)| swept)
    }
}

/// With a width it is a scout. One for a count with a limit gives a sure lower bound, which may reach that.
fn start(plan: &Plan, width: Option<usize>, may_divide: bool, options: &SearchOptions) -> Sweep {
    let thinning = |width| Thinning { width, random: options.count_limit.is_none().then(|| Random::new(0)) };
    Sweep::new(plan, options.memory, may_divide, width.map(thinning))
}

pub(super) fn plan(
    session: &Session,
    logic: &Logic,
    demands: &[Demand],
    options: &SearchOptions,
    effort: u64,
    work: &mut u64,
) -> Result<Swept, Unplanned> {
    let may_have = |variable: Variable, value| !session.encoding.is_ruled_out(variable, value);
    Task { logic, lattice: session.puzzle.grid.lattice(), demands, may_have: &may_have, options }.plan(effort, work)
}
