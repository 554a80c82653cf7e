//! The ways to list a logic puzzle's solutions, which take turns. Each alone gives every solution once, but
//! for a trial, which gives only some.
//!
//! A new way is a form of [`Strategy`], and joins in [`Strategy::portfolio`].

use super::packings::ByPacking;
use super::session::Session;
use super::trials::Trial;
use super::tuning::{MOST_TRIALS, SHARE_OF_TRIALS, TURN, WORK_WITHOUT_AIDS};
use crate::Stats;
use crate::base::search::Stopped;
use crate::solvers::cdcl::Enumeration;
use crate::solvers::{Member, Portfolio, Turn};
use crate::syntax::Aid;

pub(super) enum Strategy {
    Cdcl(Enumeration),
    Packings(Box<ByPacking>),
    Trial(Box<Trial>),
}

/// Where a solution that was just found can be read.
pub(super) enum Found {
    InSolver,
    /// The options of a packing in which the solver has no part.
    Packing(Vec<u32>),
}

impl Strategy {
    /// CDCL leads, and the tree search does its share of that work.
    pub fn portfolio(listing: Enumeration, packings: Option<ByPacking>) -> Portfolio<Self> {
        let mut portfolio = Portfolio::led_by(Self::Cdcl(listing), TURN);
        if let Some(packings) = packings {
            let (share, head_start) = (packings.share, packings.solvers_head_start);
            portfolio.join(Self::Packings(Box::new(packings)), share, head_start);
        }
        portfolio
    }

    pub fn run(&mut self, session: &mut Session, budget: u64) -> Result<Turn<Found>, Stopped> {
        match self {
            Self::Cdcl(listing) => {
                let before = session.encoding.work();
                let outcome = session.advance(listing, budget)?.map(|()| Found::InSolver);
                Ok(Turn { outcome, work: session.encoding.work() - before })
            }
            Self::Packings(packings) => {
                let before = packings.work;
                let outcome = packings.advance(session, &[], budget)?.map(|()| match packings.is_bare {
                    true => Found::Packing(std::mem::take(&mut packings.options)),
                    false => Found::InSolver,
                });
                Ok(Turn { outcome, work: packings.work - before })
            }
            Self::Trial(trial) => {
                let Turn { outcome, work } = trial.advance(session, budget)?;
                Ok(Turn { outcome: outcome.map(|()| Found::InSolver), work })
            }
        }
    }
}

impl Portfolio<Strategy> {
    /// Adds a search for each of the file's `try` rules. A puzzle with an objective has a solution by now.
    pub(super) fn join_trials(&mut self, session: &Session) {
        let mut statements = session.puzzle.aids.as_ref().map_or(Vec::new(), |aids| aids.statements(Aid::Try));
        statements.truncate(if session.puzzle.logic.objective.is_none() { MOST_TRIALS } else { 0 });
        for &statement in &statements {
            let share = SHARE_OF_TRIALS / statements.len() as f64;
            self.join(Strategy::Trial(Box::new(Trial::new(statement))), share, WORK_WITHOUT_AIDS + TURN);
        }
    }

    /// After a solution. Trials are for a search that finds nothing, so only one that has found some goes on, and only
    /// until the puzzle's own search has too.
    pub(super) fn end_needless_trials(&mut self) {
        let is_trial = |member: &Member<Strategy>| matches!(member.search, Strategy::Trial(_));
        let is_under_way = self.members().iter().any(|member| member.found > 0 && !is_trial(member));
        self.dismiss(|member| is_trial(member) && (is_under_way || member.found == 0));
    }

    /// A guess at the part that is done.
    pub(super) fn fraction(&self) -> f64 {
        let fractions = self.members().iter().map(|member| match &member.search {
            Strategy::Cdcl(listing) => listing.fraction(),
            _ => 0.0,
        });
        fractions.fold(0.0, f64::max)
    }

    pub(super) fn stats(&self, session: &Session) -> Stats {
        let mut stats = if session.encoding.work() > 0 { session.stats() } else { Stats::default() };
        for member in self.members() {
            if let Strategy::Packings(packings) = &member.search {
                stats.add(&packings.stats());
            }
        }
        stats
    }
}
