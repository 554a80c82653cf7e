//! The ways to list a logic puzzle's solutions, which take turns. Each alone gives every solution once.
//!
//! A new way is a form of [`Strategy`], and joins in [`Strategy::portfolio`].

use super::packings::ByPacking;
use super::session::Session;
use super::tuning::TURN;
use crate::Stats;
use crate::base::search::Stopped;
use crate::solvers::cdcl::Enumeration;
use crate::solvers::{Portfolio, Turn};

pub(super) enum Strategy {
    Cdcl(Enumeration),
    Packings(Box<ByPacking>),
}

/// Where a solution that was just found can be read.
pub(super) enum Found {
    InSolver,
    /// The options of a packing in which the solver has no part.
    Packing(Vec<u32>),
}

impl Strategy {
    /// CDCL leads, and the tree search does as much work as it does.
    pub fn portfolio(listing: Enumeration, packings: Option<ByPacking>) -> Portfolio<Self> {
        let mut portfolio = Portfolio::led_by(Self::Cdcl(listing), TURN);
        if let Some(packings) = packings {
            let head_start = packings.solvers_head_start;
            portfolio.join(Self::Packings(Box::new(packings)), 1.0, head_start);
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
        }
    }
}

impl Portfolio<Strategy> {
    /// A guess at the part that is done.
    pub(super) fn fraction(&self) -> f64 {
        let fractions = self.members().iter().map(|member| match &member.search {
            Strategy::Cdcl(listing) => listing.fraction(),
            Strategy::Packings(_) => 0.0,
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
