//! A unit is a part of a search: the solutions that have some options and lack some others.
//!
//! A search that runs out of budget turns what it has not reached into more units, one for each level of its stack. If
//! it had tried `a` and was inside `b`, then "skip `a` and `b`" is what is left of that level. Units do not overlap,
//! and mean the same to any search, so they can go to another thread, a checkpoint or another machine. A [`Sink`] is
//! the record that a search keeps while it works on one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustc_hash::FxHashMap;

use super::Filter;
use super::tuning;
use crate::base::search::{SearchOptions, Stopped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    Take(u32),
    Skip(u32),
}

/// The solutions that have every option taken and none that is skipped.
#[derive(Clone, Debug)]
pub(crate) struct Unit {
    /// Its decisions are the first `length` of a trail, which the units of one pause share, and then `last`.
    trail: Arc<[Decision]>,
    length: usize,
    last: Option<Decision>,
    /// How many solutions each of its own stands for, by symmetry.
    pub weight: u64,
    /// A guess at its fraction of the whole search.
    pub share: f64,
}

impl Unit {
    pub fn root() -> Self {
        Self::new([])
    }

    pub fn new(decisions: impl IntoIterator<Item = Decision>) -> Self {
        let trail: Arc<[Decision]> = decisions.into_iter().collect();
        Self { length: trail.len(), trail, last: None, weight: 1, share: 1.0 }
    }

    pub fn decisions(&self) -> impl Iterator<Item = Decision> + '_ {
        self.trail[..self.length].iter().copied().chain(self.last)
    }

    pub fn taken(&self) -> impl Iterator<Item = u32> + '_ {
        self.decisions().filter_map(|decision| if let Decision::Take(option) = decision { Some(option) } else { None })
    }

    pub fn skipped(&self) -> impl Iterator<Item = u32> + '_ {
        self.decisions().filter_map(|decision| if let Decision::Skip(option) = decision { Some(option) } else { None })
    }

    pub fn is_root(&self) -> bool {
        self.decisions().next().is_none()
    }

    /// The part of this unit that also has `more`, as one of `siblings` such parts.
    pub fn child(&self, more: impl IntoIterator<Item = Decision>, siblings: usize) -> Self {
        Self { weight: self.weight, share: self.share / siblings as f64, ..Self::new(self.decisions().chain(more)) }
    }

    /// What a search of this unit had still to do when it paused below `steps`, in the order it would have done it.
    fn remainder(&self, steps: &[Branching]) -> Vec<Self> {
        let decisions = |step: &Branching| {
            step.tried
                .iter()
                .map(|&option| Decision::Skip(option))
                .chain([Decision::Take(step.option)])
                .collect::<Vec<_>>()
        };
        let mut deepest = self.child(steps.iter().rev().flat_map(decisions), 1);
        let mut length = self.decisions().count();
        let mut units = Vec::new();
        for step in steps.iter().rev() {
            length += step.tried.len() + 1;
            deepest.share /= (step.tried.len() + 1 + step.untried) as f64;
            if step.untried > 0 {
                let share = deepest.share * step.untried as f64;
                units.push(Self {
                    length: length - 1,
                    last: Some(Decision::Skip(step.option)),
                    share,
                    ..deepest.clone()
                });
            }
        }
        units.push(deepest);
        units.reverse();
        units
    }
}

/// One level of a paused search.
pub(super) struct Branching {
    /// The options whose branches are finished, and the one that the search was inside.
    pub tried: Vec<u32>,
    pub option: u32,
    /// The number of branches after this one.
    pub untried: usize,
}

/// The search ran out of budget, and each level above adds its [`Branching`].
pub(super) struct Paused;

/// Where a search of one unit puts its results, and what tells it to pause.
///
/// Work is counted, not timed, so that a pause falls at the same node on every machine. One unit of work is
/// roughly a nanosecond.
pub(super) struct Sink<'a> {
    pub work: u64,
    pub nodes: u64,
    /// The part of `work` that went on setting the unit up.
    setup: u64,
    budget: u64,
    next_check: u64,
    interrupt: Option<&'a AtomicBool>,
    /// Each option adds its tag to the key under which a solution is tallied. Empty if there is one key.
    tags: &'a [u32],
    pub tally: Vec<u64>,
    /// For the keys past the end of `tally`.
    pub sparse_tally: FxHashMap<u32, u64>,
    /// What a solution must pass to be tallied, and the options that may stop that test.
    pub filter: Option<(&'a Filter, &'a SearchOptions)>,
    /// Why a test did not end. The tally then lacks that solution, and is of no use.
    pub stopped: Option<Stopped>,
    /// The number of options in solutions that may yet be kept. `None` when only counting.
    room: Option<usize>,
    pub kept: Vec<Vec<u32>>,
    /// The levels of a search that has paused, the deepest first.
    pub steps: Vec<Branching>,
    pub remainder: Vec<Unit>,
}

impl<'a> Sink<'a> {
    pub fn counting(budget: u64, tags: &'a [u32], keys: usize, interrupt: Option<&'a AtomicBool>) -> Self {
        let (kept, steps, remainder) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            work: 0,
            nodes: 0,
            setup: 0,
            budget,
            next_check: 0,
            interrupt,
            tags,
            tally: vec![0; keys],
            sparse_tally: FxHashMap::default(),
            filter: None,
            stopped: None,
            room: None,
            kept,
            steps,
            remainder,
        }
    }

    pub fn keeping(budget: u64, room: usize) -> Self {
        Self { room: Some(room), ..Self::counting(budget, &[], 1, None) }
    }

    /// Most readers want one solution, so a unit that nothing has been tried in pauses at its first.
    pub fn listing(unit: &Unit, budget: u64) -> Self {
        Self::keeping(budget, if unit.skipped().next().is_none() { 1 } else { tuning::SLICE_ROOM })
    }

    pub fn keeps_solutions(&self) -> bool {
        self.room.is_some()
    }

    /// Whether [`Self::found`] looks at the options.
    pub fn reads_solutions(&self) -> bool {
        self.keeps_solutions() || !self.tags.is_empty() || self.filter.is_some()
    }

    /// Starts the budget afresh, so that setting up a unit never leaves nothing for searching it.
    pub fn begin(&mut self, least_budget: u64) {
        self.setup = self.work;
        self.budget = self.work + self.budget.max(least_budget);
        self.next_check = self.budget.min(self.work + least_budget.max(tuning::HEAD_START));
    }

    /// The work without that of setting up.
    pub fn subtree_work(&self) -> u64 {
        self.work - self.setup
    }

    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Paused> {
        if self.work < self.next_check { Ok(()) } else { self.check_slowly() }
    }

    #[cold]
    fn check_slowly(&mut self) -> Result<(), Paused> {
        if self.work >= self.budget || self.interrupt.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            return Err(Paused);
        }
        self.next_check = self.budget.min(self.work + tuning::BETWEEN_CHECKS);
        Ok(())
    }

    pub fn key(&self, options: &[u32]) -> u32 {
        if self.tags.is_empty() { 0 } else { options.iter().map(|&option| self.tags[option as usize]).sum() }
    }

    pub fn count(&mut self, key: u32) {
        match self.tally.get_mut(key as usize) {
            Some(found) => *found += 1,
            None => *self.sparse_tally.entry(key).or_default() += 1,
        }
    }

    pub fn found(&mut self, solution: &[u32]) {
        if let Some((filter, options)) = self.filter {
            self.work += filter.work;
            match self.stopped.map_or_else(|| filter.accepts(solution, options), Err) {
                Ok(true) => {}
                Ok(false) => return,
                Err(stopped) => {
                    (self.stopped, self.budget, self.next_check) = (Some(stopped), 0, 0);
                    return;
                }
            }
        }
        self.count(self.key(solution));
        if let Some(room) = &mut self.room {
            self.kept.push(solution.to_vec());
            *room = room.saturating_sub(solution.len() + tuning::ROOM_PER_SOLUTION);
            if *room == 0 {
                (self.budget, self.next_check) = (0, 0);
            }
        }
    }

    pub fn finish(&mut self, unit: &Unit, outcome: Result<(), Paused>) {
        if outcome.is_err() {
            self.remainder = unit.remainder(&std::mem::take(&mut self.steps));
        }
    }
}
