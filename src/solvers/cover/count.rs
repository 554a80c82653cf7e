//! This counts the solutions in a list of units, on as many threads as help.
//!
//! The [`Ledger`] is the whole state of a count. A slice of work is entered all at once, its solutions together with
//! the units that remain of it, so at every moment the totals and the unfinished units add up to the exact answer.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::portfolio::PortfolioCount;
use super::probe::Handover;
use super::sweep::{Overflow, Pulse};
use super::tuning;
use super::unit::Sink;
use super::{Engine, Group, Method, Stats, Unit};
use crate::base::search::Stopped;
use crate::solvers::Outcome;
use crate::{Error, SearchOptions};

#[derive(Clone)]
pub(crate) struct Ledger {
    /// The number of solutions under each key. A plain count has only the key 0.
    pub totals: Vec<BigUint>,
    /// For the keys past the end of `totals`, of which there may be too many to list.
    pub sparse_totals: FxHashMap<u32, BigUint>,
    /// What searches have added to those, since adding them up takes long.
    sparse_solutions: u64,
    /// The units that no thread has begun. The next to be searched is at the end.
    pending: Vec<Unit>,
    /// The unit that each thread is searching.
    running: Vec<Option<Unit>>,
    /// How much of the running unit a sweep has passed.
    swept: f64,
    sweep_work: u64,
    portfolio_work: u64,
    pub stats: Stats,
}

impl Ledger {
    pub fn new(mut units: Vec<Unit>, keys: usize) -> Self {
        units.reverse();
        Self {
            totals: vec![BigUint::ZERO; keys],
            sparse_totals: FxHashMap::default(),
            sparse_solutions: 0,
            pending: units,
            running: vec![None],
            swept: 0.0,
            sweep_work: 0,
            portfolio_work: 0,
            stats: Stats::default(),
        }
    }

    pub fn unfinished(&self) -> impl Iterator<Item = &Unit> {
        self.running.iter().flatten().chain(self.pending.iter().rev())
    }

    pub fn unfinished_share(&self) -> f64 {
        self.unfinished().map(|unit| unit.share).sum::<f64>() - self.swept
    }

    /// For a count that will not be resumed, whose units are not worth spelling out.
    pub fn forget_unfinished(&mut self) {
        self.pending.clear();
    }

    /// About how many solutions it has, under all keys.
    pub fn solutions(&self) -> u64 {
        u64::try_from(self.totals.iter().sum::<BigUint>()).unwrap_or(u64::MAX).saturating_add(self.sparse_solutions)
    }

    pub fn work(&self) -> u64 {
        self.stats.work + self.sweep_work + self.portfolio_work
    }

    /// Replaces all that it holds with the totals of the whole search, by key.
    fn settle(&mut self, totals: Vec<(u32, u64)>) {
        self.pending.clear();
        self.totals.fill(BigUint::ZERO);
        self.sparse_totals.clear();
        for (key, total) in totals {
            match self.totals.get_mut(key as usize) {
                Some(dense) => *dense = total.into(),
                None => _ = self.sparse_totals.insert(key, total.into()),
            }
        }
    }

    fn enter(&mut self, unit: &Unit, sink: Sink<'_>) {
        for (total, &found) in self.totals.iter_mut().zip(&sink.tally).filter(|(_, found)| **found > 0) {
            *total += u128::from(found) * u128::from(unit.weight);
        }
        for (&key, &found) in &sink.sparse_tally {
            *self.sparse_totals.entry(key).or_default() += u128::from(found) * u128::from(unit.weight);
            self.sparse_solutions = self.sparse_solutions.saturating_add(found.saturating_mul(unit.weight));
        }
        self.pending.extend(sink.remainder.into_iter().rev());
        self.stats.nodes += sink.nodes;
        self.stats.work += sink.work;
    }
}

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
        let is_whole = is_whole_search(&ledger.pending);
        ledger.stats.record(self.engine.method());
        let seeds: Vec<Unit> =
            ledger.pending.drain(..).rev().flat_map(|unit| self.seeds(unit, &mut ledger.stats)).collect();
        ledger.pending.extend(seeds.into_iter().rev());

        self.work_alone(ledger, None, tuning::WARM_UP)?;
        let handover = if ledger.pending.is_empty() { None } else { self.engine.handover(self.tags, &ledger.pending) };
        if let Some(handover) = &handover {
            if is_whole && !self.tags.is_empty() && self.merge_by_key(Some(handover), ledger, observer)? {
                return Ok(());
            }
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
        if !self.tags.is_empty() {
            let handover = is_whole_search(whole).then(|| self.engine.handover(self.tags, &ledger.pending)).flatten();
            return handover.map_or(Ok(false), |handover| self.merge_by_key(Some(&handover), ledger, observer));
        }
        if !self.engine.may_merge() {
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
        let result = self.merge_by_key(None, ledger, &mut |ledger| Ok(observer(ledger)?));
        Ok(unless_overtaken(result)? == Some(true))
    }

    /// Counts the whole search afresh by merging states, unless that looks slower than the `tree` search of what
    /// the ledger has left. Returns whether it did.
    fn merge_by_key(
        &self,
        tree: Option<&Handover>,
        ledger: &mut Ledger,
        observer: &mut Watcher<'_>,
    ) -> Result<bool, Interruption> {
        let tree_work = tree.map_or(f64::INFINITY, |tree| tree.work);
        let for_each_thread = tree_work / self.options.threads as f64;
        let is_worth_a_trial =
            tree_work >= tuning::LEAST_TREE_TO_MERGE_KEYS && for_each_thread >= tuning::LEAST_WAIT_TO_MERGE_KEYS;
        let Some(plan) = is_worth_a_trial.then(|| self.engine.whole_sweep()).flatten() else { return Ok(false) };
        let work_before = ledger.stats.work;
        let mut pulse = |pulse: Pulse| {
            self.options.poll()?;
            // A sweep cannot be saved, so runs that are all stopped early would otherwise never get on.
            if self.resumable && pulse.work / tuning::SWEEP_HANDICAP > ledger.stats.work - work_before {
                self.work_alone(ledger, tree, tuning::BEFORE_THREADS)?;
            }
            (ledger.swept, ledger.sweep_work) = (0.0, pulse.work);
            ledger.swept = pulse.fraction * ledger.unfinished_share();
            observer(ledger)?;
            Ok(!ledger.pending.is_empty() && pulse.work as f64 <= tuning::KEYED_SWEEP_SHARE * for_each_thread)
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
            let mut sink = Sink::counting(end - ledger.stats.work, self.tags, ledger.totals.len(), None);
            self.engine.run(&unit, handover, &mut sink);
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
        let mut pulse = |pulse: Pulse| {
            self.options.poll()?;
            let is_moving = tree.unfinished_share() < 0.99 * unit.share;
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

    fn work_together(
        &self,
        others: &mut PortfolioCount<'_>,
        ledger: &mut Ledger,
        handover: Option<&Handover>,
        observer: &mut Watcher<'_>,
    ) -> Result<(), Interruption> {
        let threads = self.engine.affordable_threads(self.options.threads);
        ledger.running = vec![None; threads];
        let pool = Pool {
            counting: self,
            handover,
            ledger: Mutex::new(ledger),
            changed: Condvar::new(),
            wanted: AtomicBool::new(false),
            stopping: AtomicBool::new(false),
        };
        std::thread::scope(|scope| {
            let pool = &pool;
            // If the system has no more threads to give, the count goes on with those that it has.
            let spawn = |thread| {
                std::thread::Builder::new().spawn_scoped(scope, move || pool.work(thread, None, &mut |_| Ok(()))).ok()
            };
            let started = 1 + (1..threads).map_while(spawn).count();
            pool.lock().stats.threads = started;
            pool.work(0, Some(others), &mut |ledger| {
                self.options.poll()?;
                observer(ledger)
            })
        })
    }
}

fn is_whole_search(units: &[Unit]) -> bool {
    matches!(units, [unit] if unit.is_root() && unit.weight == 1)
}

struct Pool<'a> {
    counting: &'a Counting<'a>,
    handover: Option<&'a Handover>,
    ledger: Mutex<&'a mut Ledger>,
    changed: Condvar,
    /// Asks running threads to pause and hand back what they have left.
    wanted: AtomicBool,
    stopping: AtomicBool,
}

/// However a thread leaves, even by a panic, the others must not wait for it.
struct Leaving<'a, 'b>(&'a Pool<'b>);

impl Drop for Leaving<'_, '_> {
    fn drop(&mut self) {
        let _ledger = self.0.lock();
        self.0.stopping.store(true, Ordering::Relaxed);
        self.0.wanted.store(true, Ordering::Relaxed);
        self.0.changed.notify_all();
    }
}

impl<'a> Pool<'a> {
    fn lock(&self) -> MutexGuard<'_, &'a mut Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One thread also runs the portfolio, between its slices.
    fn work(
        &self,
        thread: usize,
        mut others: Option<&mut PortfolioCount<'_>>,
        observer: &mut Watcher<'_>,
    ) -> Result<(), Interruption> {
        let _leaving = Leaving(self);
        let mut ledger = self.lock();
        while !self.stopping.load(Ordering::Relaxed) && ledger.unfinished().next().is_some() {
            observer(&ledger)?;
            let Some(unit) = ledger.pending.pop() else {
                self.wanted.store(true, Ordering::Relaxed);
                ledger = self.changed.wait(ledger).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            self.wanted.store(false, Ordering::Relaxed);
            ledger.running[thread] = Some(unit.clone());
            let mut sink =
                Sink::counting(tuning::COUNT_SLICE, self.counting.tags, ledger.totals.len(), Some(&self.wanted));
            drop(ledger);
            self.counting.engine.run(&unit, self.handover, &mut sink);
            ledger = self.lock();
            ledger.running[thread] = None;
            ledger.enter(&unit, sink);
            self.changed.notify_all();
            if let Some(others) = others.as_mut().filter(|others| others.schedule().is_on())
                && ledger.unfinished().next().is_some()
            {
                others.watch(&ledger);
                drop(ledger);
                others.take_turns()?;
                ledger = self.lock();
                ledger.portfolio_work = others.work;
            }
        }
        Ok(())
    }
}
