//! When a listing has solutions and then stalls, a sweep takes turns with it. If that counts no more than have been
//! given, there are no others. Clause learning is weakest at such proofs where lines can wind in many ways.

use std::sync::Arc;

use num_bigint::BigUint;

use super::parts::independent_parts;
use super::session::Session;
use super::sweeping::Sweeper;
use super::tuning::{PROVERS_MEMORY, PROVERS_SHARE, STALLED_WORK, TURN};
use crate::Stats;
use crate::base::search::Stopped;
use crate::solvers::{Account, Outcome};

pub(super) struct Prover {
    /// How many different solutions the listing has given.
    pub given: u64,
    account: Account,
    sweeper: Option<Sweeper>,
    /// How many solutions the variables that no rule reads make of each that the sweep counts.
    factor: BigUint,
    /// How the sweep's last turn ended.
    outcome: Outcome,
}

impl Prover {
    pub fn new(session: &Session) -> Self {
        let outcome = if session.may_sweep() { Outcome::Paused } else { Outcome::GaveUp };
        Self { given: 0, account: Account::new(PROVERS_SHARE, 0.0), sweeper: None, factor: 1_u8.into(), outcome }
    }

    /// How long the listing may go on before it must call [`Self::keep_up`].
    pub fn patience(&self) -> u64 {
        if self.given > 0 && self.outcome == Outcome::Paused { STALLED_WORK } else { u64::MAX }
    }

    /// Does its share of some work with which the listing has found nothing.
    pub fn keep_up(&mut self, session: &Session, work: u64) -> Result<(), Stopped> {
        let memory = session.options.memory.min(PROVERS_MEMORY);
        let options = session.options.clone().memory(memory).with_count_limit(None);
        self.account.earn(work as f64);
        while self.given > 0 && self.outcome == Outcome::Paused && self.account.credit() > 0 {
            let sweeper = self.sweeper.get_or_insert_with(|| {
                let logic = Arc::new(session.settled_logic().into_owned());
                self.factor = logic.combinations(&independent_parts(&logic).1);
                Sweeper::new(&logic, logic.demands(), false)
            });
            let turn = sweeper.run(session, &options, TURN)?;
            self.account.spend(turn.work);
            self.outcome = turn.outcome;
        }
        Ok(())
    }

    /// Whether there are solutions that have not been given, if the sweep has shown that.
    pub fn has_more(&self) -> Option<bool> {
        let sweeper = self.sweeper.as_ref().filter(|_| self.outcome == Outcome::Finished)?;
        Some(&sweeper.at_least * &self.factor > self.given.into())
    }

    pub fn stats(&self) -> Option<&Stats> {
        self.sweeper.as_ref().map(Sweeper::stats)
    }
}
