//! Rules on top of pieces, one packing at a time: the tree search lists packings, and the solver does the rest.
//!
//! This wins where the pieces are what is hard, and the solver alone wins where the rules are. So they take turns.

use super::session::Session;
use super::tuning::{SHARE_OF_A_LOOSE_TREE, SOLVERS_HEAD_START, TURN};
use crate::Stats;
use crate::base::search::Stopped;
use crate::kinds::CellRole;
use crate::solvers::Outcome;
use crate::solvers::cdcl::{Enumeration, Lit, SatResult};
use crate::solvers::cover::{Stream, Unit};

pub(super) struct ByPacking {
    stream: Stream,
    /// The options of the packing that is being looked at.
    pub options: Vec<u32>,
    /// Its solutions that are still to come.
    within: Option<Enumeration>,
    /// Of the tree search and of the solver for it.
    pub work: u64,
    /// The work that the solver should do alone before this starts.
    pub solvers_head_start: u64,
    /// The work that this should do for each unit of the solver's from then on.
    pub share: f64,
    /// Whether each packing is a solution as it stands, and is not put to the solver.
    pub is_bare: bool,
}

impl ByPacking {
    /// `None` if there are no pieces, or the options ask for the solver alone.
    pub fn new(session: &Session) -> Option<Self> {
        let compiled = session.compiled.as_ref().filter(|_| session.uses_tree())?;
        let engine = compiled.engine(session.options.solver);
        let stream = Stream::of(&engine, Unit::root(), &session.options);
        let solvers_head_start =
            if session.is_exact_cover() && !engine.matrix().is_weighted() { 0 } else { SOLVERS_HEAD_START };
        let [required, optional] = [CellRole::Required, CellRole::Optional].map(|role| compiled.cells_with(role));
        let is_loose = !session.is_exact_cover() && required < optional;
        Some(Self {
            share: if is_loose { SHARE_OF_A_LOOSE_TREE } else { 1.0 },
            stream,
            options: Vec::new(),
            within: None,
            work: 0,
            solvers_head_start,
            is_bare: session.puzzle.has_only_pieces(),
        })
    }

    /// Looks for the next solution in which the `assumed` literals hold. Unless it is bare, the solver has it.
    pub fn advance(&mut self, session: &mut Session, assumed: &[Lit], budget: u64) -> Result<Outcome, Stopped> {
        let limit = self.work.saturating_add(budget);
        while let Some(left @ 1..) = limit.checked_sub(self.work) {
            if let Some(within) = &mut self.within {
                let before = session.encoding.work();
                let outcome = session.advance(within, left)?;
                self.work += session.encoding.work() - before;
                if outcome != Outcome::Finished {
                    return Ok(outcome);
                }
                self.within = None;
                continue;
            }
            let mut unspent = left;
            let next = self.stream.next_within(&mut unspent);
            self.work += left - unspent;
            match next {
                Ok(Some(options)) => self.options = options,
                Ok(None) => return Ok(Outcome::Finished),
                Err(Stopped::AsAsked) => return session.options.poll().map(|()| Outcome::Paused),
                Err(stopped) => return Err(stopped),
            }
            if self.is_bare {
                return Ok(Outcome::Solution(()));
            }
            self.look_again(session, assumed);
        }
        Ok(Outcome::Paused)
    }

    /// Starts on the present packing afresh, under other assumptions.
    fn look_again(&mut self, session: &Session, assumed: &[Lit]) {
        let placed: Vec<Lit> = session.encoding.placements().map(|(_, lit)| lit).collect();
        let mut assumptions = assumed.to_vec();
        assumptions.extend(self.options.iter().map(|&option| placed[option as usize]));
        self.options.sort_unstable();
        let others = placed.iter().zip(0..).filter(|(_, option)| self.options.binary_search(option).is_err());
        assumptions.extend(others.map(|(&lit, _)| !lit));
        self.within = Some(Enumeration::new(session.encoding.projection(session.found_variables()), &assumptions));
    }

    pub fn stats(&self) -> Stats {
        self.stream.stats()
    }
}

/// Answers a run of questions that each ask for more than the last, so no packing need be looked at twice.
pub(super) struct Narrowing(Option<ByPacking>);

impl Narrowing {
    pub fn new(session: &Session) -> Self {
        Self(ByPacking::new(session).map(|packings| ByPacking { is_bare: false, ..packings }))
    }

    /// Whether there is a solution in which the `assumed` literals hold. If so, the solver has it.
    pub fn find(&mut self, session: &mut Session, assumed: &[Lit]) -> Result<bool, Stopped> {
        Ok(self.find_within(session, assumed, u64::MAX)? == SatResult::Satisfiable)
    }

    /// It pauses once the solver has done about `budget` more work.
    pub fn find_within(&mut self, session: &mut Session, assumed: &[Lit], budget: u64) -> Result<SatResult, Stopped> {
        let Some(packings) = &mut self.0 else { return session.solve(assumed, budget) };
        if packings.within.is_some() {
            packings.look_again(session, assumed);
        }
        let limit = session.encoding.work().saturating_add(budget);
        while session.encoding.work() < limit {
            match session.solve(assumed, TURN)? {
                SatResult::Paused => {}
                outcome => return Ok(outcome),
            }
            match packings.advance(session, assumed, TURN)? {
                Outcome::Paused | Outcome::GaveUp => {}
                Outcome::Solution(()) => return Ok(SatResult::Satisfiable),
                Outcome::Finished => return Ok(SatResult::Unsatisfiable),
            }
        }
        Ok(SatResult::Paused)
    }
}
