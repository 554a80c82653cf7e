//! Counting the solutions of a logic puzzle, or its best ones.
//!
//! Its independent parts are counted one after another, and the counts multiplied. An easy count is just a listing.
//! Only one that has gone on for a while looks for symmetry to break, and brings in the sweep.

use std::sync::Arc;

use num_bigint::BigUint;
use num_integer::Integer;

use super::packings::ByPacking;
use super::part_count::PartCount;
use super::parts::{Part, independent_parts};
use super::session::Session;
use super::strategies::Strategy;
use super::sweeping::Sweeper;
use super::symmetry::without_symmetry;
use super::tuning::{HEAD_START_PER_TERM, LISTINGS_HEAD_START, SWEEPS_FIRST_CREDIT};
use crate::base::stats::Method;
use crate::language::ConstraintPuzzle;
use crate::model::logic::{Logic, Variable};
use crate::solvers::cdcl::Enumeration;
use crate::{Error, SearchOptions, Stats};

/// A count that can pause. With a limit in its options, it finishes once it has come to that.
pub(crate) struct LogicCount {
    pub(super) session: Session,
    current: PartCount,
    waiting: Vec<Part>,
    parts: usize,
    /// The variables that no rule reads.
    pub(super) unread: Vec<Variable>,
    /// The parts that are done, if solutions are to be drawn from them.
    pub(super) kept: Option<Vec<PartCount>>,
    /// Of the parts that are done, the unread variables and the symmetry that was broken.
    product: BigUint,
    /// The work that the listing still does alone. It is `None` if no sweep is to come.
    head_start: Option<u64>,
    /// The rules as the sweep reads them, once it has joined.
    swept: Option<Arc<Logic>>,
    /// What the sweep starts with: of the first part that it joins, and of each later one.
    credits: [u64; 2],
    /// Whether some part has been listed, which takes a solution of all the others.
    pub(super) is_solvable: bool,
    is_finished: bool,
    earlier_stats: Stats,
}

impl LogicCount {
    /// It proves any objective's optimum first.
    pub fn new(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Result<Self, Error> {
        let mut session = Session::aided(puzzle, options)?;
        session.keep_only_best(&mut None)?;
        let (current, waiting, unread) = if puzzle.packing.is_some() {
            // A puzzle that is only a packing has a faster count of its own, with which this one takes turns.
            let packings = if !puzzle.has_only_pieces() { ByPacking::new(&session) } else { None };
            (PartCount::new(Part::default(), Strategy::portfolio(session.listing(), packings)), Vec::new(), Vec::new())
        } else {
            let (mut parts, unread) = independent_parts(&session.settled_logic());
            (count_of(&session, parts.pop().unwrap_or_default()), parts, unread)
        };
        let may_sweep = session.may_sweep();
        Ok(Self {
            session,
            current,
            parts: waiting.len() + 1,
            waiting,
            product: puzzle.logic.combinations(&unread),
            unread,
            kept: None,
            head_start: may_sweep.then(|| LISTINGS_HEAD_START + HEAD_START_PER_TERM * puzzle.logic.terms.len() as u64),
            swept: None,
            credits: [SWEEPS_FIRST_CREDIT, 0],
            is_solvable: false,
            is_finished: false,
            earlier_stats: Stats::default(),
        })
    }

    /// The sweep goes first, and alone for as long as it can go on.
    #[cfg(test)]
    pub fn favouring_the_sweep(self) -> Self {
        Self { head_start: self.head_start.map(|_| 0), credits: [u64::MAX; 2], ..self }
    }

    /// Counts on for about this much work. Returns whether it has finished.
    pub fn advance(&mut self, mut budget: u64) -> Result<bool, Error> {
        while budget > 0 && !self.is_finished {
            if self.head_start == Some(0) {
                self.bring_in_sweep()?;
            }
            let limit = self.session.options.count_limit.clone();
            let enough = limit.as_ref().and_then(|limit| u64::try_from(limit.div_ceil(&self.product)).ok());
            let work = self.current.take_turn(&mut self.session, budget, enough.unwrap_or(u64::MAX))?;
            budget = budget.saturating_sub(work);
            self.head_start = self.head_start.map(|left| left.saturating_sub(work));
            self.is_solvable |= self.current.listed() > 0;
            if self.current.winner.is_some() {
                self.finish_part();
            }
            if limit.is_some_and(|limit| !self.is_finished && self.so_far() >= limit) {
                (self.product, self.is_finished) = (self.so_far(), true);
            }
        }
        Ok(self.is_finished)
    }

    /// If there is symmetry to break, the count starts again without it.
    fn bring_in_sweep(&mut self) -> Result<(), Error> {
        let (puzzle, options) = (self.session.puzzle.clone(), self.session.options.clone());
        // A new solver would lack all that proving an optimum has taught this one.
        let may_break = self.kept.is_none() && puzzle.logic.objective.is_none();
        if let Some((rest, factor)) = may_break.then(|| without_symmetry(&puzzle, &options)).transpose()?.flatten() {
            let mut earlier_stats = self.stats();
            earlier_stats.record(Method::SymmetryOfOrder(factor.clone()));
            *self = Self { earlier_stats, credits: self.credits, ..Self::new(&Arc::new(rest), &options)? };
            self.product *= factor;
        }
        let logic = self.swept.insert(Arc::new(self.session.settled_logic().into_owned()));
        self.current.add_sweep(logic, self.kept.is_none(), self.credits[0]);
        self.head_start = None;
        Ok(())
    }

    fn finish_part(&mut self) {
        self.product *= self.current.found();
        self.current.sweeper.iter().for_each(|sweeper| self.earlier_stats.add(sweeper.stats()));
        let next = self.waiting.pop().filter(|_| self.product != BigUint::ZERO);
        self.is_finished = next.is_none();
        if self.is_finished && self.kept.is_none() {
            self.current.sweeper = None;
            return;
        }
        let done = std::mem::replace(&mut self.current, count_of(&self.session, next.unwrap_or_default()));
        if let Some(logic) = self.swept.as_ref().filter(|_| !self.is_finished) {
            self.current.add_sweep(logic, self.kept.is_none(), self.credits[1]);
        }
        if let Some(kept) = &mut self.kept {
            kept.push(done);
        }
    }

    /// There are at least this many.
    pub fn so_far(&self) -> BigUint {
        match self.is_finished {
            true => self.product.clone(),
            false if self.is_solvable || self.waiting.is_empty() => &self.product * self.current.found(),
            false => BigUint::ZERO,
        }
    }

    /// A guess at the part that is done.
    pub fn fraction(&self) -> f64 {
        ((self.parts - self.waiting.len() - 1) as f64 + self.current.fraction()) / self.parts as f64
    }

    /// How fast it has been going.
    pub fn pace(&self) -> Pace {
        let sweep = self.current.sweeper.as_ref().map_or(f64::INFINITY, Sweeper::likely_log_work);
        let is_sweep_to_come =
            self.head_start.is_some() || self.current.sweeper.as_ref().is_some_and(Sweeper::is_to_come);
        let multiplied = (self.product.bits().max(1) - 1) as f64 * std::f64::consts::LOG10_2;
        Pace {
            log_work_per_solution: self.current.work_per_solution().log10() - multiplied,
            log_work_of_sweep: sweep,
            is_sweep_to_come,
        }
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.current.stats(&self.session);
        stats.add(&self.earlier_stats);
        self.current.sweeper.iter().for_each(|sweeper| stats.add(sweeper.stats()));
        stats
    }
}

/// Logarithms to base 10.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub log_work_per_solution: f64,
    /// It is infinite if no sweep is under way.
    pub log_work_of_sweep: f64,
    /// Whether a sweep may yet start, and take far less than the listing.
    pub is_sweep_to_come: bool,
}

fn count_of(session: &Session, part: Part) -> PartCount {
    let listing = Enumeration::new(session.encoding.projection(part.variables.iter().copied()), &[]);
    PartCount::new(part, Strategy::portfolio(listing, None))
}
