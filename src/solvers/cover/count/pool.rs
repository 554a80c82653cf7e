//! The threads of a count. Each takes a unit from the ledger, searches a slice of it, and enters what is left.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};

use super::{Counting, Interruption, Ledger, Watcher};
use crate::base::search::Stopped;
use crate::solvers::cover::portfolio::PortfolioCount;
use crate::solvers::cover::probe::Handover;
use crate::solvers::cover::tuning;
use crate::solvers::cover::unit::Sink;

impl Counting<'_> {
    pub(super) fn work_together(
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
            stopped: OnceLock::new(),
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
        })?;
        pool.stopped.get().map_or(Ok(()), |&stopped| Err(stopped.into()))
    }
}

struct Pool<'a> {
    counting: &'a Counting<'a>,
    handover: Option<&'a Handover>,
    ledger: Mutex<&'a mut Ledger>,
    changed: Condvar,
    /// Asks running threads to pause and hand back what they have left.
    wanted: AtomicBool,
    stopping: AtomicBool,
    /// Why a test of a solution did not end, on whichever thread.
    stopped: OnceLock<Stopped>,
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
            let sink = Sink::counting(tuning::COUNT_SLICE, self.counting.tags, ledger.totals.len(), Some(&self.wanted));
            drop(ledger);
            let counted = self.counting.engine.count(&unit, self.handover, sink, self.counting.options);
            ledger = self.lock();
            ledger.running[thread] = None;
            let sink = counted.inspect_err(|&stopped| {
                ledger.pending.push(unit.clone());
                self.stopped.get_or_init(|| stopped);
            })?;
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
