//! The count of one part of a puzzle, in which listing its solutions takes turns with a sweep.
//!
//! The listing leads, and the sweep does a share of its work. That is also a share of the work that the listing is
//! likely to have ahead of it: once the sweep's scout expects a billion solutions, the sweep goes on alone.

use std::sync::Arc;

use num_bigint::BigUint;

use super::parts::Part;
use super::session::Session;
use super::strategies::Strategy;
use super::sweeping::Sweeper;
use super::tuning::{SWEEPS_SHARE, TURN};
use crate::Stats;
use crate::base::search::Stopped;
use crate::model::logic::Logic;
use crate::solvers::{Account, Outcome, Portfolio, Turn};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Listing,
    Sweep,
}

pub(super) struct PartCount {
    pub part: Part,
    portfolio: Portfolio<Side>,
    listing: Portfolio<Strategy>,
    pub sweeper: Option<Sweeper>,
    /// The listing's future work that the sweep has been paid for.
    foreseen_work: f64,
    pub winner: Option<Side>,
}

impl PartCount {
    pub fn new(part: Part, listing: Portfolio<Strategy>) -> Self {
        let portfolio = Portfolio::led_by(Side::Listing, TURN);
        Self { part, portfolio, listing, sweeper: None, foreseen_work: 0.0, winner: None }
    }

    pub fn add_sweep(&mut self, logic: &Arc<Logic>, may_divide: bool, credit: u64) {
        self.sweeper = Some(Sweeper::new(logic, self.part.demands.clone(), may_divide));
        self.portfolio.join_with(Side::Sweep, Account::new(SWEEPS_SHARE, credit as f64));
    }

    /// Takes one turn, and returns its work. The listing pauses as soon as it has `enough` solutions.
    pub fn take_turn(&mut self, session: &mut Session, budget: u64, enough: u64) -> Result<u64, Stopped> {
        let (before, mut last) = (self.portfolio.work(), Side::Listing);
        let outcome = self.portfolio.advance(1, |&mut side, _| {
            last = side;
            match (side, &mut self.sweeper) {
                (Side::Sweep, Some(sweeper)) => sweeper.run(session, &session.options, budget),
                _ => list(&mut self.listing, session, budget.min(TURN), enough),
            }
        })?;
        self.winner = (outcome == Outcome::Finished).then_some(last);
        if let Some(sweeper) = self.sweeper.as_ref().filter(|_| last == Side::Sweep) {
            let solutions = u64::try_from((&sweeper.at_least).max(&sweeper.likely)).unwrap_or(u64::MAX) as f64;
            let unpaid = solutions * self.work_per_solution() - self.foreseen_work;
            self.foreseen_work += unpaid.max(0.0);
            self.portfolio.earn(|_| unpaid.max(0.0));
        }
        Ok(self.portfolio.work() - before)
    }

    /// Of the listing, so far.
    pub fn work_per_solution(&self) -> f64 {
        self.listing.work() as f64 / self.listed().max(1) as f64
    }

    pub fn listed(&self) -> u64 {
        self.listing.most_found()
    }

    /// There are at least this many, and just this many once there is a winner.
    pub fn found(&self) -> BigUint {
        self.sweeper.iter().map(|sweeper| sweeper.at_least.clone()).fold(self.listed().into(), Ord::max)
    }

    /// A guess at the part that is done.
    pub fn fraction(&self) -> f64 {
        self.sweeper.iter().map(Sweeper::fraction).fold(self.listing.fraction(), f64::max)
    }

    pub fn stats(&self, session: &Session) -> Stats {
        self.listing.stats(session)
    }
}

fn list(listing: &mut Portfolio<Strategy>, session: &mut Session, budget: u64, enough: u64) -> Result<Turn, Stopped> {
    let before = listing.work();
    loop {
        let left = budget.saturating_sub(listing.work() - before);
        let outcome = listing.advance(left, |strategy, budget| strategy.run(session, budget))?;
        if !outcome.is_solution() || listing.most_found() >= enough {
            let outcome = if matches!(outcome, Outcome::Finished) { Outcome::Finished } else { Outcome::Paused };
            return Ok(Turn { outcome, work: (listing.work() - before).max(1) });
        }
    }
}
