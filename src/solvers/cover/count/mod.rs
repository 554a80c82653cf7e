//! This counts the solutions in a list of units, on as many threads as help.
//!
//! The [`Ledger`] is the whole state of a count. A slice of work is entered all at once, its solutions together with
//! the units that remain of it, so at every moment the totals and the unfinished units add up to the exact answer.

mod ledger;
mod pool;

use num_bigint::BigUint;

pub(crate) use self::ledger::Ledger;
use super::portfolio::PortfolioCount;
use super::probe::Handover;
use super::sweep::{Overflow, Pulse};
use super::tuning;
use super::unit::Sink;
use super::{Engine, Group, Method, Stats, Unit};
use crate::base::search::Stopped;
use crate::solvers::Outcome;
use crate::{Error, SearchOptions};

/// Called between slices, on the caller's thread. An error stops the count.
pub(crate) type Observer<'a> = dyn FnMut(&Ledger) -> Result<(), Error> + 'a;

/// The same inside a count, where it may also say that the answer has come from elsewhere.
type Watcher<'a> = dyn FnMut(&Ledger) -> Result<(), Interruption> + 'a;

/// Why the leading search of a count is left before its end.
#[derive(Debug)]
pub(super) enum Interruption {
    /// Another search has counted everything first.
    Overtaken,
    /// The stop signal has come, or the observer has failed.
    Failed(Error),
}

impl From<Error> for Interruption {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Stopped> for Interruption {
    fn from(stopped: Stopped) -> Self {
        Self::Failed(stopped.into())
    }
}

/// The result of a search, or `None` if it was overtaken.
fn unless_overtaken<T>(result: Result<T, Interruption>) -> Result<Option<T>, Error> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Interruption::Overtaken) => Ok(None),
        Err(Interruption::Failed(error)) => Err(error),
    }
}

pub(crate) struct Counting<'a> {
    pub engine: &'a Engine,
    /// Its members must carry solutions that pass the engine's filter to others that do.
    pub group: &'a Group,
    /// For each option, what it adds to a solution's key. Empty if there is one key.
    pub tags: &'a [u32],
    pub options: &'a SearchOptions,
    /// Whether the ledger is being saved. A sweep cannot be, so one that outgrows its memory then gives way.
    pub resumable: bool,
}

impl Counting<'_> {
    /// Works until nothing is unfinished. On an error the ledger is still exact, unless the solver is CDCL.
    pub fn run(&self, ledger: &mut Ledger, observer: &mut Observer<'_>) -> Result<(), Error> {
        self.run_beside(ledger, &mut |ledger| observer(ledger).map(|()| Outcome::Paused))
    }

    /// The same, with an observer that runs a count of its own. Once that has finished, this one is left as it is.
    pub fn run_beside(
        &self,
        ledger: &mut Ledger,
        observer: &mut dyn FnMut(&Ledger) -> Result<Outcome, Error>,
    ) -> Result<(), Error> {
        let observer: &mut Watcher<'_> = &mut |ledger| match observer(ledger)? {
            Outcome::Finished => Err(Interruption::Overtaken),
            _ => Ok(()),
        };
        ledger.stats.threads = ledger.stats.threads.max(1);
        let mut others = PortfolioCount::new(self, ledger);
        let result = match others.schedule().has_new_leader() {
            true => Self::follow(&mut others, ledger, observer),
            false => self.lead(&mut others, ledger, observer),
        };
        if others.is_won() || others.schedule().has_new_leader() {
            (ledger.totals, ledger.sparse_totals) = (others.totals(), others.sparse_totals());
            ledger.stats.add(others.schedule().stats());
        }
        if others.is_won() {
            ledger.pending.clear();
            ledger.stats.was_merging = false;
        }
        unless_overtaken(result).map(drop)
    }

    /// Leaves the whole count to the solver that was asked for, which ends it by overtaking the idle tree search.
    fn follow(
        others: &mut PortfolioCount<'_>,
        ledger: &mut Ledger,
        observer: &mut Watcher<'_>,
    ) -> Result<(), Interruption> {
        loop {
            others.take_turns()?;
            (ledger.totals, ledger.portfolio_work) = (others.totals(), others.work);
            observer(ledger)?;
        }
    }

    fn lead(
        &self,
        others: &mut PortfolioCount<'_>,
        ledger: &mut Ledger,
        observer: &mut Watcher<'_>,
    ) -> Result<(), Interruption> {
        while self.tags.is_empty()
            && self.engine.may_merge()
            && !ledger.pending.is_empty()
            && self.sweep_next(others, ledger, observer)?
        {}
        others.catch_up(ledger);
        if ledger.pending.is_empty() {
            return Ok(());
        }
        ledger.stats.record(self.engine.method());
        let seeds: Vec<Unit> =
            ledger.pending.drain(..).rev().flat_map(|unit| self.seeds(unit, &mut ledger.stats)).collect();
        ledger.pending.extend(seeds.into_iter().rev());

        self.work_alone(ledger, None, tuning::WARM_UP)?;
        let handover = if ledger.pending.is_empty() { None } else { self.engine.handover(self.tags, &ledger.pending) };
        if let Some(handover) = &handover {
            ledger.stats.record(Method::FirstOpenFromDepth(handover.depth));
        }
        self.work_alone(ledger, handover.as_ref(), tuning::BEFORE_THREADS)?;
        if ledger.pending.is_empty() { Ok(()) } else { self.work_together(others, ledger, handover.as_ref(), observer) }
    }

    /// For a ledger that holds what an earlier run left of `whole`. Units cannot merge their states with one another,
    /// so sweeping the whole afresh may be far quicker than finishing them. The two take turns.
    ///
    /// Returns whether the sweep won. The ledger then has the total of the whole, earlier runs included.
    pub fn recount(&self, whole: &[Unit], ledger: &mut Ledger, observer: &mut Observer<'_>) -> Result<bool, Error> {
        let result = self.sweep_afresh(whole, ledger, &mut |ledger| Ok(observer(ledger)?));
        Ok(unless_overtaken(result)? == Some(true))
    }

    fn sweep_afresh(
        &self,
        whole: &[Unit],
        ledger: &mut Ledger,
        observer: &mut Watcher<'_>,
    ) -> Result<bool, Interruption> {
        if !self.tags.is_empty() || !self.engine.may_merge() {
            return Ok(false);
        }
        let mut total = BigUint::ZERO;
        for unit in whole {
            let Some(plan) = self.engine.sweep(unit) else { return Ok(false) };
            let work_before = ledger.stats.work;
            let mut pulse = |pulse: Pulse| {
                self.options.poll()?;
                if pulse.work / tuning::SWEEP_HANDICAP > ledger.stats.work - work_before {
                    self.work_alone(ledger, None, tuning::BEFORE_THREADS)?;
                }
                observer(ledger)?;
                Ok(!ledger.pending.is_empty())
            };
            let swept = plan.count(self.options.memory, Overflow::GiveUp, &mut pulse);
            ledger.stats.was_merging = swept.is_err();
            let Some((count, states)) = swept? else { return Ok(false) };
            total += count * unit.weight;
            ledger.stats.nodes += states;
        }
        ledger.stats.record(Method::MergedStates);
        ledger.pending.clear();
        ledger.totals[0] = total;
        Ok(true)
    }

    /// For a ledger of the whole search, with tags, whose tree is too large to walk. Returns whether it was finished.
    pub fn merge_only(&self, ledger: &mut Ledger, observer: &mut Observer<'_>) -> Result<bool, Error> {
        let result = self.merge_by_key(ledger, &mut |ledger| Ok(observer(ledger)?));
        Ok(unless_overtaken(result)? == Some(true))
    }

    fn merge_by_key(&self, ledger: &mut Ledger, observer: &mut Watcher<'_>) -> Result<bool, Interruption> {
        let Some(plan) = self.engine.whole_sweep() else { return Ok(false) };
        let mut pulse = |pulse: Pulse| {
            self.options.poll()?;
            (ledger.swept, ledger.sweep_work) = (0.0, pulse.work);
            ledger.swept = pulse.fraction * ledger.unfinished_share();
            observer(ledger)?;
            Ok(true)
        };
        let swept = plan.count_by_key(self.tags, self.options.memory, &mut pulse);
        ledger.swept = 0.0;
        ledger.stats.work += std::mem::take(&mut ledger.sweep_work);
        ledger.stats.was_merging = swept.is_err();
        let Some(swept) = swept? else { return Ok(false) };
        ledger.stats.nodes += swept.states;
        ledger.stats.record(Method::MergedStates);
        ledger.settle(swept.totals);
        Ok(true)
    }

    fn seeds(&self, unit: Unit, stats: &mut Stats) -> Vec<Unit> {
        let seeds = self.group.seeds(self.engine.matrix(), unit);
        if seeds.iter().any(|seed| seed.weight > 1) && self.group.order() > 1 {
            stats.record(Method::SymmetryOfOrder(self.group.order().into()));
        }
        seeds
    }

    fn work_alone(&self, ledger: &mut Ledger, handover: Option<&Handover>, budget: u64) -> Result<(), Interruption> {
        let end = ledger.stats.work + budget;
        while ledger.stats.work < end && !ledger.pending.is_empty() {
            self.options.poll()?;
            let Some(unit) = ledger.pending.pop() else { break };
            let sink = Sink::counting(end - ledger.stats.work, self.tags, ledger.totals.len(), None);
            let counted = self.engine.count(&unit, handover, sink, self.options);
            let sink = counted.inspect_err(|_| ledger.pending.push(unit.clone()))?;
            ledger.enter(&unit, sink);
        }
        Ok(())
    }

    /// A sweep of the next unit takes turns with a tree search of it. Returns whether sweeping is still worthwhile.
    fn sweep_next(
        &self,
        others: &mut PortfolioCount<'_>,
        ledger: &mut Ledger,
        observer: &mut Watcher<'_>,
    ) -> Result<bool, Interruption> {
        let Some(unit) = ledger.pending.last().cloned() else { return Ok(false) };
        let mut tree_stats = Stats::default();
        let mut tree = Ledger::new(self.seeds(unit.clone(), &mut tree_stats), 1);
        self.work_alone(&mut tree, None, tuning::WARM_UP)?;
        let plan = if tree.pending.is_empty() { None } else { self.engine.sweep(&unit) };
        let (mut work_noted, mut solutions_noted) = (0, 0);
        let (mut left_at_last_gain, mut work_at_last_gain) = (1.0, 0);
        let mut pulse = |pulse: Pulse| {
            self.options.poll()?;
            // Breaking a symmetry can leave a few tiny units with large shares, so an early burst proves nothing.
            let left = tree.unfinished_share() / unit.share;
            if left < left_at_last_gain - tuning::LEAST_GAIN_OF_A_TREE {
                (left_at_last_gain, work_at_last_gain) = (left, tree.stats.work);
            }
            let is_moving = left < 0.99 && tree.stats.work <= tuning::PATIENCE_WITH_A_TREE * work_at_last_gain;
            let handicap = if is_moving { tuning::SWEEP_HANDICAP } else { tuning::SWEEP_HANDICAP_IF_STUCK };
            if pulse.work / handicap > tree.stats.work + tuning::BEFORE_THREADS {
                self.work_alone(&mut tree, None, tuning::BEFORE_THREADS)?;
            }
            (ledger.swept, ledger.sweep_work) = (pulse.fraction * unit.share, pulse.work);
            let solutions = tree.solutions();
            others.watch_sweep(pulse.work.saturating_sub(work_noted), solutions - solutions_noted, pulse.fraction);
            (work_noted, solutions_noted) = (pulse.work, solutions);
            others.take_turns()?;
            ledger.portfolio_work = others.work;
            observer(ledger)?;
            Ok(!tree.pending.is_empty())
        };
        let overflow = if self.resumable { Overflow::GiveUp } else { Overflow::Divide };
        let swept = plan.as_ref().map(|plan| plan.count(self.options.memory, overflow, &mut pulse)).transpose();
        ledger.swept = 0.0;
        ledger.stats.work += std::mem::take(&mut ledger.sweep_work);
        ledger.stats.was_merging = swept.is_err();
        let swept = swept?.flatten();
        ledger.pending.pop();
        ledger.stats.add(&tree.stats);
        if let Some((count, states)) = swept {
            ledger.totals[0] += count * unit.weight;
            ledger.stats.nodes += states;
            ledger.stats.record(Method::MergedStates);
            return Ok(true);
        }
        let was_trivial = plan.is_none() && tree.pending.is_empty();
        ledger.stats.add(&tree_stats);
        ledger.stats.record(self.engine.method());
        ledger.totals[0] += &tree.totals[0];
        ledger.pending.append(&mut tree.pending);
        Ok(was_trivial)
    }
}
