//! This propagator wraps a test that can only judge a finished assignment, such as the plain check of a constraint that
//! was not compiled.
//!
//! It propagates nothing. When the test fails, the conflict names all of its literals, so the solver learns only to
//! avoid that one assignment of them.

use std::sync::Arc;

use crate::solvers::cdcl::{Conflict, Context, Lit, Propagator, Solver};

type Test = dyn Fn(&[u32]) -> bool + Send + Sync;

#[derive(Clone)]
pub(crate) struct Verdict {
    lits: Vec<Lit>,
    accepts: Arc<Test>,
}

impl Verdict {
    /// `accepts` is given the positions of those of `lits` that are true.
    pub fn add(solver: &mut Solver, lits: Vec<Lit>, accepts: impl Fn(&[u32]) -> bool + Send + Sync + 'static) {
        solver.add_propagator(Self { lits, accepts: Arc::new(accepts) }, &[]);
    }
}

impl Propagator for Verdict {
    fn check(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
        context.spend(crate::solvers::cdcl::tuning::cost::ASSIGN * self.lits.len() as u64);
        let positions = self.lits.iter().zip(0..).filter(|&(&lit, _)| context.is_true(lit));
        if (self.accepts)(&positions.map(|(_, position)| position).collect::<Vec<u32>>()) {
            return Ok(());
        }
        let all: Vec<Lit> = self.lits.iter().map(|&lit| if context.is_true(lit) { lit } else { !lit }).collect();
        Err(context.conflict(all))
    }
}
