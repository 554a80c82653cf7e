//! Tests can have every reason and conflict that a propagator gives rechecked, as Pumpkin's debug build does.
//!
//! A reason claims that some literals cannot all be true. A copy of the solver, made before the search, is given just
//! those literals and looks for a solution by plain backtracking. It learns nothing, so it never relies on a reason.

use std::cell::Cell;

use super::literal::{Lit, Var};
use super::solver::Solver;
use super::trail::{Broken, Reason};

/// A sound reason nearly always fails at once, and an unsound one nearly always leads straight to a solution.
const MOST_GUESSES: usize = 200;

thread_local! {
    /// How many claims have been rechecked on this thread, while that is asked for.
    static RECHECKED: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs a test whose solvers panic at an unsound reason, and gives the number of reasons that they rechecked.
pub(crate) fn rechecking_reasons(test: impl FnOnce()) -> usize {
    RECHECKED.set(Some(0));
    test();
    RECHECKED.take().unwrap_or(0)
}

impl Solver {
    /// Constraints are only added at level 0, so a copy from there has them all.
    pub(super) fn copy_for_rechecking(&mut self) {
        if RECHECKED.get().is_some() && self.trail.level() == 0 {
            self.rechecker = None;
            let mut copy = self.clone();
            let is_consistent = !copy.is_refuted && copy.propagate().is_ok();
            self.rechecker = is_consistent.then(|| Box::new(copy));
        }
    }

    /// This waits until the literals are taken back, which is the latest that a propagator may be asked to explain them.
    pub(super) fn recheck_reasons_from(&mut self, position: usize) {
        let Some(rechecker) = &mut self.rechecker else { return };
        for position in position..self.trail.lits.len() {
            let lit = self.trail.lits[position];
            if matches!(self.trail.origin(lit).reason, Reason::Explained | Reason::Unexplained) {
                let because = self.propagators.explain(lit, &mut self.trail, &mut 0);
                rechecker.expect_no_solution(&[because, &[!lit]].concat());
            }
        }
    }

    pub(super) fn recheck_conflict(&mut self, broken: Broken) {
        if let (Some(rechecker), Broken::Propagator) = (&mut self.rechecker, broken) {
            rechecker.expect_no_solution(self.propagators.conflict());
        }
    }

    fn expect_no_solution(&mut self, lits: &[Lit]) {
        RECHECKED.set(RECHECKED.get().map(|count| count + 1));
        let is_possible = lits.iter().all(|&lit| self.survives(lit)) && self.backtracks_to_solution(&mut 0);
        assert!(!is_possible, "a propagator claims that {lits:?} cannot all be true, but they can");
        self.backtrack(0);
    }

    fn survives(&mut self, lit: Lit) -> bool {
        if self.trail.is_false(lit) {
            return false;
        }
        self.trail.decide(lit);
        self.propagate().is_ok()
    }

    fn backtracks_to_solution(&mut self, guesses: &mut usize) -> bool {
        let Some(open) = (0..self.variable_count()).map(Var::new).find(|&var| self.trail.is_open(var)) else {
            return self.propagators.check(&mut self.trail, &mut 0).is_ok();
        };
        let level = self.trail.level();
        [false, true].into_iter().any(|value| {
            self.backtrack(level);
            *guesses += 1;
            *guesses <= MOST_GUESSES && self.survives(open.is(value)) && self.backtracks_to_solution(guesses)
        })
    }
}

mod tests {
    use super::super::{Conflict, Constraints, Context, Propagator};
    use super::*;

    /// The first two literals imply the third, but its reason names only the first.
    #[derive(Clone)]
    struct Forgetful([Lit; 3]);

    impl Propagator for Forgetful {
        fn propagate(&mut self, context: &mut Context<'_>) -> Result<(), Conflict> {
            let [a, b, c] = self.0;
            if context.is_true(a) && context.is_true(b) { context.imply_because(c, [a]) } else { Ok(()) }
        }
    }

    #[test]
    #[should_panic(expected = "cannot all be true, but they can")]
    fn a_reason_that_leaves_out_a_literal_is_caught() {
        rechecking_reasons(|| {
            let mut solver = Solver::default();
            let lits = [(); 3].map(|()| solver.new_lit());
            solver.add_propagator(Forgetful(lits), &lits);
            solver.consequences(&lits[..2]);
            solver.consequences(&[]);
        });
    }
}
