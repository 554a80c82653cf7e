//! The solver's listing and the listing by packings, in turns of equal work. Each alone gives every solution once.

use super::packings::ByPacking;
use super::session::Session;
use super::tuning::TURN;
use crate::Stats;
use crate::base::search::Stopped;
use crate::solvers::cdcl::{Enumeration, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    Cdcl,
    Packings,
}

pub(super) struct Portfolio {
    learning: Option<Enumeration>,
    learning_work: u64,
    pub packings: Option<ByPacking>,
    /// How many solutions each method has given.
    found: [u64; 2],
    latest: Strategy,
}

impl Portfolio {
    pub fn new(learning: Enumeration, packings: Option<ByPacking>) -> Self {
        Self { learning: Some(learning), learning_work: 0, packings, found: [0; 2], latest: Strategy::Packings }
    }

    /// The method that the latest step came from.
    pub fn latest(&self) -> Strategy {
        self.latest
    }

    pub fn found_by(&self, method: Strategy) -> u64 {
        self.found[method as usize]
    }

    /// The method that has given more solutions.
    pub fn leader(&self) -> Strategy {
        if self.found_by(Strategy::Packings) > self.found_by(Strategy::Cdcl) {
            Strategy::Packings
        } else {
            Strategy::Cdcl
        }
    }

    pub fn is_open(&self) -> bool {
        self.learning.is_some() && self.packings.is_some()
    }

    /// Goes on with one method only.
    pub fn settle_on(&mut self, method: Strategy) {
        if method == Strategy::Cdcl { self.packings = None } else { self.learning = None }
    }

    pub fn work(&self) -> u64 {
        self.learning_work + self.packings.as_ref().map_or(0, |packings| packings.work)
    }

    /// A guess at the part that is done.
    pub fn fraction(&self) -> f64 {
        self.learning.as_ref().map_or(0.0, Enumeration::fraction)
    }

    /// Goes on until either method has a solution or ends, or for about `budget` more work.
    pub fn advance(&mut self, session: &mut Session, budget: u64) -> Result<Outcome, Stopped> {
        let limit = self.work().saturating_add(budget);
        while let Some(left @ 1..) = limit.checked_sub(self.work()) {
            let budget = if self.is_open() { left.min(TURN) } else { left };
            let learning_turns = if self.learning.is_some() { self.learning_work / TURN } else { u64::MAX };
            let step = match (&mut self.packings, &mut self.learning) {
                (Some(packings), _) if packings.work / TURN <= learning_turns => {
                    self.latest = Strategy::Packings;
                    packings.advance(session, &[], budget)?
                }
                (_, Some(listing)) => {
                    let before = session.encoding.work();
                    let step = session.advance(listing, budget)?;
                    (self.latest, self.learning_work) =
                        (Strategy::Cdcl, self.learning_work + session.encoding.work() - before);
                    step
                }
                _ => unreachable!("one method is always left"),
            };
            self.found[self.latest as usize] += u64::from(step == Outcome::Solution);
            if step != Outcome::Paused {
                return Ok(step);
            }
        }
        Ok(Outcome::Paused)
    }

    pub fn stats(&self, session: &Session) -> Stats {
        let mut stats = if session.encoding.work() > 0 { session.stats() } else { Stats::default() };
        self.packings.iter().for_each(|packings| stats.add(&packings.stats()));
        stats
    }
}
