//! `runs`: a propagator where it must hold, and otherwise its automaton as plain conditions.

use itertools::Itertools;

use super::encoder::{Encoder, Target};
use crate::model::logic::Term;
use crate::solvers::cdcl::{Lit, Runs};

/// About what one state of the automaton at one cell takes to write.
const SIZE_OF_STATE: usize = 32;

impl<T: Target> Encoder<T> {
    pub(super) fn state_runs(&mut self, guard: Lit, line: &[Term], lengths: &[u32], sign: bool) {
        if sign && self.out.solver().is_some() {
            let line = line.iter().map(|&cell| self.literal(cell)).collect_vec();
            if self.has_room(line.len().saturating_mul(4 + line.len() / 64))
                && let Some(solver) = self.out.solver()
            {
                Runs::add(solver, guard, line, lengths);
            }
        } else if let Some(accepts) = self.automaton(line, lengths) {
            self.require(guard, accepts, sign);
        }
    }

    /// The lengths 2, 1 are the pattern `0 1 1 0 1 0`, in which a `0` may repeat. A state is the place in the pattern
    /// that the last cell matched.
    fn automaton(&mut self, line: &[Term], lengths: &[u32]) -> Option<Term> {
        let stretches = lengths.iter().flat_map(|&length| (0..=length).map(move |place| place < length));
        let pattern = [false].into_iter().chain(stretches).collect_vec();
        let slack = line.len() + 3 - pattern.len();
        self.has_room(line.len().saturating_mul(SIZE_OF_STATE * pattern.len().min(slack + 2))).then_some(())?;
        let mut states = vec![Term::FALSE; pattern.len()];
        states[0] = Term::TRUE;
        for (&cell, read) in line.iter().zip(1_usize..) {
            // From an earlier state than these the end cannot be reached, so what it holds does not matter.
            for state in (read.saturating_sub(slack)..pattern.len().min(read + 1)).rev() {
                let before = state.checked_sub(1).map_or(Term::FALSE, |before| states[before]);
                let (from, matches) = match pattern[state] {
                    true => (before, cell),
                    false => (self.terms.or([before, states[state]]), self.terms.not(cell)),
                };
                states[state] = self.terms.and([from, matches]);
            }
        }
        Some(self.terms.or(states[pattern.len() - 2..].iter().copied()))
    }
}
