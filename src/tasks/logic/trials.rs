//! A `try` statement is a streamliner (Gomes and Sellmann, 2004): a stronger rule, under which a solution is often found
//! at once where the puzzle's own rules leave too much room.
//!
//! Each gets a solver of its own, so nothing that is learnt under it reaches the puzzle's search. It can only bring a
//! solution sooner. When it has no more, that proves nothing, and it gives up.

use std::sync::Arc;

use super::session::Session;
use crate::base::search::Stopped;
use crate::model::logic::Variable;
use crate::solvers::cdcl::{Enumeration, Lit, SatResult};
use crate::solvers::{Outcome, Turn};
use crate::{Error, Solution};

pub(super) struct Trial {
    /// Its position in the file.
    statement: usize,
    /// It is made in the first turn, which most puzzles never come to.
    search: Option<(Session, Enumeration)>,
}

impl Trial {
    pub fn new(statement: usize) -> Self {
        Self { statement, search: None }
    }

    /// Any solution that it finds is then in the solver of the puzzle's `session`.
    pub fn advance(&mut self, session: &mut Session, budget: u64) -> Result<Turn, Stopped> {
        if self.search.is_none() {
            // If the stronger rule takes the puzzle past some limit, the search does without it.
            self.search = self.start(session).ok();
            session.options.poll()?;
        }
        let Some((own, listing)) = &mut self.search else { return Ok(Turn { outcome: Outcome::GaveUp, work: 0 }) };
        let before = own.stats();
        let outcome = own.advance(listing, budget)?;
        let work = own.encoding.work() - before.work;
        session.trial_stats.nodes += own.encoding.decisions() - before.nodes;
        session.trial_stats.work += work;
        let outcome = match outcome {
            Outcome::Solution(()) if session.adopt(&own.encoding.solution())? => Outcome::Solution(()),
            Outcome::Paused => Outcome::Paused,
            _ => Outcome::GaveUp,
        };
        Ok(Turn { outcome, work })
    }

    fn start(&self, Session { puzzle, options, .. }: &Session) -> Result<(Session, Enumeration), Error> {
        let aids = puzzle.aids.as_ref().expect("a trial is of one of the puzzle's aids");
        let stronger = puzzle.with_rules(aids.evaluate(&[self.statement], &puzzle.logic.terms)?);
        let session = Session::aided(&Arc::new(stronger), options)?;
        let listing = session.listing();
        Ok((session, listing))
    }
}

impl Session {
    /// Makes a solution from elsewhere the one that the solver has just found. Returns whether it could.
    fn adopt(&mut self, solution: &Solution) -> Result<bool, Stopped> {
        let placements = self.encoding.placements();
        let mut facts: Vec<Lit> = placements
            .map(|(placement, lit)| if solution.placements.contains(placement) { lit } else { !lit })
            .collect();
        for variable in (0..self.puzzle.logic.variable_count() as u32).map(Variable) {
            let value = solution.values.get(variable).expect("a solver's solution has every value");
            let Ok(fact) = self.encoding.has_value(variable, value) else { return Ok(false) };
            facts.push(fact);
        }
        Ok(self.solve(&facts, u64::MAX)? == SatResult::Satisfiable)
    }
}
