//! Breadth-first layers, on all threads and within the memory that is allowed.
//!
//! Threads only list successors and strike out the known ones. One thread then adds the rest in order, so the layers
//! are the same on any number of them.

use std::convert::Infallible;
use std::ops::Range;

use super::bits::Bits;
use super::edges::Direction;
use super::live::Live;
use super::seen::Seen;
use super::space::{Purpose, Scratch, Space};
use super::tuning;
use crate::base::parallel;
use crate::base::stats::Method;
use crate::{Progress, SearchOptions, Stats};

/// The search ended before it knew the answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halt {
    pub is_out_of_memory: bool,
    /// No solution has fewer moves than this.
    pub at_least: u32,
    pub positions: u64,
}

/// Keeps count of a search, reports on it, and halts it.
pub(crate) struct Meter {
    pub options: SearchOptions,
    pub stats: Stats,
    pub(super) at_least: u32,
    /// The bytes that are taken beside the table that is growing.
    pub(super) held: usize,
    next_poll: u64,
}

impl Meter {
    pub fn new(options: &SearchOptions) -> Self {
        Self { options: options.clone(), stats: Stats::default(), at_least: 0, held: 0, next_poll: 0 }
    }

    pub(super) fn begin(&mut self) -> Result<(), Halt> {
        (self.at_least, self.held) = (0, 0);
        self.options.poll().map_err(|_| self.halt(false))
    }

    pub(super) fn halt(&self, is_out_of_memory: bool) -> Halt {
        Halt { is_out_of_memory, at_least: self.at_least, positions: self.stats.nodes }
    }

    pub(super) fn visit(&mut self, positions: usize) -> Result<(), Halt> {
        self.stats.nodes += positions as u64;
        if self.stats.nodes < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.stats.nodes + tuning::POSITIONS_BETWEEN_POLLS;
        if let Some(listener) = &self.options.progress {
            listener(&Progress::of_moves(self.stats.nodes, self.at_least.into()));
        }
        self.options.poll().map_err(|_| self.halt(false))
    }

    pub(super) fn admit(&self, bytes: usize) -> Result<(), Halt> {
        if self.held.saturating_add(bytes) <= self.options.memory { Ok(()) } else { Err(self.halt(true)) }
    }
}

type Successors<'a, S> = &'a (dyn Fn(&S, &mut Scratch<S>, &mut Vec<S>) + Sync);

/// Is shown the positions that are new, a few at a time, and says whether it has seen enough.
pub(super) type Lookout<'a, S> = &'a mut dyn FnMut(&[S]) -> bool;

impl<S: Bits> Seen<S> {
    /// Adds the layer that is one move further on, or as much of it as the lookout wants.
    pub fn advance(
        &mut self,
        space: &Space<S>,
        direction: Direction,
        lookout: Lookout<'_, S>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let last = self.last_layer();
        self.open_layer();
        let by_a_run =
            |key: &S, scratch: &mut Scratch<S>, found: &mut Vec<S>| space.next_keys(direction, key, scratch, found);
        if self.spread(last, &by_a_run, lookout, meter)? { Ok(()) } else { self.close_layer(space, lookout, meter) }
    }

    /// Adds to the last layer all that free steps lead to.
    pub fn close_layer(&mut self, space: &Space<S>, lookout: Lookout<'_, S>, meter: &mut Meter) -> Result<(), Halt> {
        let by_a_step = |key: &S, _: &mut Scratch<S>, found: &mut Vec<S>| space.keys_after_free_step(key, found);
        let mut fresh = self.last_layer();
        while space.has_loose_steps() && !fresh.is_empty() && !self.spread(fresh.clone(), &by_a_step, lookout, meter)? {
            fresh = fresh.end..self.len();
        }
        Ok(())
    }

    /// Adds the successors of some of its positions. Says whether the lookout has seen enough.
    fn spread(
        &mut self,
        mut rest: Range<usize>,
        successors: Successors<'_, S>,
        lookout: Lookout<'_, S>,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let (mut scratch, mut found, threads) = (Scratch::default(), Vec::new(), meter.options.threads);
        while !rest.is_empty() {
            let is_shared = threads > 1 && rest.len() >= 2 * tuning::PARALLEL_BATCH;
            let most =
                if is_shared { threads * tuning::BATCHES_FOR_A_THREAD * tuning::PARALLEL_BATCH } else { tuning::BATCH };
            let batch = &self.order[rest.start..rest.end.min(rest.start + most)];
            rest.start += batch.len();
            meter.visit(batch.len())?;
            if is_shared {
                meter.stats.threads = threads;
                let gather = |mut new: Vec<S>| {
                    found.append(&mut new);
                    Ok::<(), Infallible>(())
                };
                let work = |part: &[S]| self.new_successors(part, successors);
                let Ok(()) = parallel::in_order(batch.chunks(tuning::PARALLEL_BATCH), threads, work, gather, || {});
            } else {
                batch.iter().for_each(|key| successors(key, &mut scratch, &mut found));
            }
            meter.admit(self.bytes_with(found.len()))?;
            let known = self.len();
            self.add(&mut found);
            if lookout(&self.order[known..]) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn new_successors(&self, keys: &[S], successors: Successors<'_, S>) -> Vec<S> {
        let (mut scratch, mut found, mut new) = (Scratch::default(), Vec::new(), Vec::new());
        for batch in keys.chunks(tuning::BATCH) {
            batch.iter().for_each(|key| successors(key, &mut scratch, &mut found));
            self.prefetch(&found);
            new.extend(found.drain(..).filter(|key| !self.contains(key)));
        }
        new
    }
}

pub(super) fn note_methods<S: Bits>(space: &Space<S>, stats: &mut Stats) {
    stats.record(Method::BreadthFirst);
    if space.symmetries.order() > 1 {
        stats.record(Method::SymmetryOfOrder(space.symmetries.order().into()));
    }
    if space.has_walker() {
        stats.record(Method::FloodedFreeSteps);
    }
}

pub(super) fn count_positions<S: Bits>(live: Live, meter: &mut Meter) -> Result<u64, Halt> {
    let space = Space::<S>::new(live, Purpose::Census);
    note_methods(&space, &mut meter.stats);
    let mut seen = Seen::new([space.start()]);
    while !seen.last_layer().is_empty() {
        seen.advance(&space, Direction::Forwards, &mut |_| false, meter)?;
    }
    Ok(seen.order.iter().map(|key| space.symmetries.orbit_size(key) as u64).sum())
}
