//! A stream gives solutions one at a time, in an order that does not depend on the number of threads.
//!
//! The search is a queue of slices in the order of the tree. What a slice finds, and which units it leaves behind,
//! depend only on its own unit. So other threads may run slices ahead of the reader without changing anything.
//!
//! This is the one way to ask for solutions under assumptions and within a budget, whichever strategy answers. Between
//! slices, the reader's thread gives the members of the `portfolio` their turns.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::portfolio::{Given, Purpose, Schedule};
use super::sweep::DeadEnds;
use super::tuning;
use super::unit::Sink;
use super::{Engine, Method, Stats, Unit};
use crate::SearchOptions;
use crate::base::search::Stopped;
use crate::solvers::Outcome;

pub(crate) struct Stream {
    shared: Arc<Shared>,
    options: SearchOptions,
    ready: std::vec::IntoIter<Vec<u32>>,
    /// Those of the last turn that the engine's filter has not seen yet.
    unchecked: std::vec::IntoIter<Vec<u32>>,
    base: Unit,
    sweep: Sweep,
    schedule: Schedule,
    given: Given,
    is_finished: bool,
    helpers_started: bool,
}

/// When pieces repeat, a search that remembers dead ends does as much work as the tree search, slice for slice. The
/// first of the two to find a solution lists them all, so between them no solution need be remembered.
enum Sweep {
    NotStarted,
    Trying(Box<DeadEnds>),
    Leading(Box<DeadEnds>),
    Out,
}

struct Shared {
    engine: Arc<Engine>,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    slots: VecDeque<Slot>,
    waiting: usize,
    tickets: u64,
    closed: bool,
    stats: Stats,
    /// The work of the slices that the reader has passed, which does not depend on the threads.
    work_read: u64,
    /// The part of the tree that those slices finished.
    share_read: f64,
}

enum Slot {
    Pending(Unit),
    Running(u64),
    Done { solutions: Vec<Vec<u32>>, work: u64, share: f64 },
}

impl Stream {
    /// The solutions of `units`, which are `base` or parts of it. Others of `base` may come too.
    pub fn new(engine: Arc<Engine>, base: Unit, units: Vec<Unit>, options: &SearchOptions) -> Self {
        let whole = if units.is_empty() { Vec::new() } else { vec![base.clone()] };
        let schedule = Schedule::new(&engine, whole, Purpose::Listing(options.seed.unwrap_or(0)));
        let queue = Mutex::new(Queue { slots: units.into_iter().map(Slot::Pending).collect(), ..Queue::default() });
        let shared = Arc::new(Shared { engine, queue, changed: Condvar::new() });
        Self {
            shared,
            options: options.clone(),
            ready: Vec::new().into_iter(),
            unchecked: Vec::new().into_iter(),
            base,
            sweep: Sweep::NotStarted,
            schedule,
            given: Given::default(),
            is_finished: false,
            helpers_started: false,
        }
    }

    /// The solutions of one unit.
    pub fn of(engine: &Arc<Engine>, unit: Unit, options: &SearchOptions) -> Self {
        Self::new(engine.clone(), unit.clone(), vec![unit], options)
    }

    /// Only the tree search and the one that remembers dead ends, whichever solver the engine was made for.
    pub fn without_portfolio(mut self) -> Self {
        self.schedule = Schedule::default();
        self
    }

    #[cfg(test)]
    pub(super) fn schedule_mut(&mut self) -> &mut Schedule {
        &mut self.schedule
    }

    pub fn next(&mut self) -> Result<Option<Vec<u32>>, Stopped> {
        self.next_within(&mut { u64::MAX })
    }

    /// Also stops once `budget` is spent, at the same point on every machine.
    pub fn next_within(&mut self, budget: &mut u64) -> Result<Option<Vec<u32>>, Stopped> {
        loop {
            if let Some(solution) = self.ready.next() {
                return Ok(Some(solution));
            }
            let needs_turn = self.unchecked.len() == 0;
            if self.is_finished && needs_turn {
                return Ok(None);
            }
            self.options.poll()?;
            if *budget == 0 {
                return Err(Stopped::AsAsked);
            }
            if needs_turn {
                *budget = budget.saturating_sub(self.take_portfolio_turn().unwrap_or_else(|| self.take_own_turn()));
                self.unchecked = std::mem::take(&mut self.ready);
            }
            *budget = budget.saturating_sub(self.filter_some()?);
        }
    }

    /// Returns its work, or `None` if no other strategy is due a turn.
    fn take_portfolio_turn(&mut self) -> Option<u64> {
        let (_, turn) = self.schedule.turn(&self.shared.engine)?;
        let is_contested = !self.schedule.has_new_leader();
        self.is_finished = matches!(turn.outcome, Outcome::Finished);
        if let Outcome::Solution(found) = turn.outcome
            && self.given.is_new(&found.options, is_contested)
        {
            self.ready = vec![found.options].into_iter();
        }
        if is_contested && self.given.is_full() {
            self.schedule.keep_the_best();
        }
        if self.is_finished || self.schedule.has_new_leader() {
            self.shared.close();
        }
        Some(turn.work)
    }

    fn take_own_turn(&mut self) -> u64 {
        let before = self.shared.lock().work_read;
        self.is_finished = !match self.sweep {
            Sweep::Leading(_) => self.advance_sweep(tuning::STREAM_SLICE),
            _ => self.advance_tree(),
        };
        let queue = self.shared.lock();
        let (work, done) = (queue.work_read - before, queue.share_read / self.base.share);
        let is_last = queue.slots.is_empty() && !queue.closed;
        drop(queue);
        let mut solutions: Vec<Vec<u32>> = std::mem::take(&mut self.ready).collect();
        if self.schedule.is_on() && !is_last {
            self.schedule.note(&self.shared.engine, work, solutions.len() as u64, done);
        }
        self.given.sift(&mut solutions, self.schedule.is_on());
        self.ready = solutions.into_iter();
        work
    }

    /// Whether the next solution has already been found.
    pub fn has_ready(&self) -> bool {
        self.ready.len() > 0
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.shared.lock().stats.clone();
        stats.threads = stats.threads.max(1);
        stats.work = self.shared.lock().work_read;
        if let Sweep::Leading(search) = &self.sweep {
            stats.nodes += search.nodes();
            stats.record(Method::DeadEnds);
        } else if stats.work > 0 || !self.schedule.has_new_leader() {
            stats.record(self.shared.engine.method());
        }
        stats.add(self.schedule.stats());
        stats
    }

    /// Makes ready the solutions that pass the engine's filter, and returns the work that was lost on the others. A test
    /// may be a search of its own, so it makes only a slice's worth of them.
    fn filter_some(&mut self) -> Result<u64, Stopped> {
        let Some(filter) = &self.shared.engine.filter else {
            self.ready = std::mem::take(&mut self.unchecked);
            return Ok(0);
        };
        let tested = self.unchecked.len().min(tuning::STREAM_SLICE.div_ceil(filter.work.max(1)) as usize);
        let (mut passed, mut lost) = (Vec::new(), 0);
        for _ in 0..tested {
            match filter.accepts(&self.unchecked.as_slice()[0], &self.options) {
                Ok(true) => passed.extend(self.unchecked.next()),
                Ok(false) => {
                    self.unchecked.next();
                    lost += filter.work;
                }
                // The solutions before it are given first.
                Err(_) if !passed.is_empty() => break,
                Err(stopped) => return Err(stopped),
            }
        }
        self.ready = passed.into_iter();
        Ok(lost)
    }

    /// Reads one slice. False at the end.
    fn advance_tree(&mut self) -> bool {
        let Some((solutions, work, work_read)) = self.shared.read() else { return false };
        if !solutions.is_empty() {
            self.sweep = Sweep::Out;
        }
        self.ready = solutions.into_iter();
        if work_read >= tuning::STREAM_SLICE {
            self.start_helpers();
            if matches!(self.sweep, Sweep::NotStarted) {
                let plan = self.shared.engine.sweep(&self.base);
                self.sweep = plan.map_or(Sweep::Out, |plan| Sweep::Trying(Box::new(DeadEnds::new(plan))));
            }
        }
        self.advance_sweep(work)
    }

    fn advance_sweep(&mut self, work: u64) -> bool {
        let (Sweep::Trying(search) | Sweep::Leading(search)) = &mut self.sweep else { return true };
        let outcome = search.advance(work);
        let hopeless = search.rarely_remembers();
        let mut queue = self.shared.lock();
        queue.work_read += if matches!(outcome, Outcome::Solution(_)) { 1000 } else { work };
        self.sweep = match (std::mem::replace(&mut self.sweep, Sweep::Out), &outcome) {
            (Sweep::Trying(_), Outcome::Paused) if hopeless => Sweep::Out,
            (Sweep::Trying(search), Outcome::Solution(_) | Outcome::Finished) => {
                queue.closed = true;
                Sweep::Leading(search)
            }
            (sweep, _) => sweep,
        };
        if let Outcome::Solution(rest) = &outcome {
            self.ready = vec![self.base.taken().chain(rest.iter().copied()).collect()].into_iter();
        }
        !matches!(outcome, Outcome::Finished)
    }

    fn start_helpers(&mut self) {
        if std::mem::replace(&mut self.helpers_started, true) {
            return;
        }
        let spawn = |_| {
            let shared = self.shared.clone();
            std::thread::Builder::new().spawn(move || shared.help()).ok()
        };
        let started = (1..self.shared.engine.affordable_threads(self.options.threads)).map_while(spawn).count();
        self.shared.lock().stats.threads = 1 + started;
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.shared.close();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Tells the other threads to end.
    fn close(&self) {
        self.lock().closed = true;
        self.changed.notify_all();
    }

    /// The first slice's solutions and work, and all the work read so far.
    fn read(&self) -> Option<(Vec<Vec<u32>>, u64, u64)> {
        let mut queue = self.lock();
        loop {
            match queue.slots.pop_front()? {
                Slot::Done { solutions, work, share } => {
                    queue.share_read += share;
                    queue.waiting -= size(&solutions);
                    queue.work_read += work;
                    self.changed.notify_all();
                    return Some((solutions, work, queue.work_read));
                }
                unfinished => queue.slots.push_front(unfinished),
            }
            queue = self.work_or_wait(queue);
        }
    }

    fn help(&self) {
        let mut queue = self.lock();
        while !queue.closed {
            queue = self.work_or_wait(queue);
        }
    }

    fn work_or_wait<'a>(&'a self, mut queue: MutexGuard<'a, Queue>) -> MutexGuard<'a, Queue> {
        let reach = if queue.waiting < tuning::QUEUE_ROOM { tuning::FURTHEST_AHEAD } else { 1 };
        let ticket = queue.tickets;
        let Some(slot) = queue.slots.iter_mut().take(reach).find(|slot| matches!(slot, Slot::Pending(_))) else {
            return self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
        };
        let Slot::Pending(unit) = std::mem::replace(slot, Slot::Running(ticket)) else {
            unreachable!("it was found as pending")
        };
        queue.tickets += 1;
        drop(queue);

        let mut sink = Sink::listing(&unit, tuning::STREAM_SLICE);
        self.engine.run(&unit, None, &mut sink);

        let mut queue = self.lock();
        let index = queue
            .slots
            .iter()
            .position(|slot| matches!(slot, Slot::Running(running) if *running == ticket))
            .unwrap_or(0);
        queue.waiting += size(&sink.kept);
        queue.stats.nodes += sink.nodes;
        let share = unit.share - sink.remainder.iter().map(|left| left.share).sum::<f64>();
        queue.slots[index] = Slot::Done { solutions: sink.kept, work: sink.work, share };
        let before: Vec<Slot> = queue.slots.drain(..=index).collect();
        before
            .into_iter()
            .chain(sink.remainder.into_iter().map(Slot::Pending))
            .rev()
            .for_each(|slot| queue.slots.push_front(slot));
        self.changed.notify_all();
        queue
    }
}

fn size(solutions: &[Vec<u32>]) -> usize {
    solutions.iter().map(|solution| solution.len() + tuning::ROOM_PER_SOLUTION).sum()
}
