//! A puzzle in the solver, and the questions that every task puts to it.

use std::sync::Arc;

use super::tuning::SLICE;
use crate::base::search::Stopped;
use crate::base::stats::Method;
use crate::compile::Compiled;
use crate::compile::logic::{Encoding, Pieces, Selectors};
use crate::language::{Checked, ConstraintPuzzle, Packing};
use crate::model::logic::Variable;
use crate::solvers::Outcome;
use crate::solvers::cdcl::{Enumeration, Lit, SatResult};
use crate::{Count, Error, Progress, SearchOptions, Setting, Solution, Solver, Stats, message};

pub(crate) struct Session {
    pub puzzle: Arc<ConstraintPuzzle>,
    pub encoding: Encoding,
    /// The packing, if there is one. Its options are the encoding's placements.
    pub compiled: Option<Compiled>,
    pub options: SearchOptions,
    /// While an optimum is sought: the best value so far.
    pub(super) best: Option<i64>,
}

impl Session {
    /// With a seed in the options, solutions come in a random order.
    pub fn new(puzzle: &Arc<ConstraintPuzzle>, selectors: Selectors, options: &SearchOptions) -> Result<Self, Error> {
        check_options(puzzle, options)?;
        let compiled =
            puzzle.packing.as_ref().map(|packing| compile(puzzle, packing, selectors, options)).transpose()?;
        let pieces = compiled.as_ref().map_or(Pieces::None, Pieces::Sought);
        let mut encoding = Encoding::new(&puzzle.logic, pieces, selectors, options)?;
        options.seed.inspect(|&seed| encoding.solver().randomise(seed));
        Ok(Self { puzzle: puzzle.clone(), encoding, compiled, options: options.clone(), best: None })
    }

    /// Looks for a solution under the assumptions, with at most `budget` more work.
    pub fn solve(&mut self, assumptions: &[Lit], budget: u64) -> Result<SatResult, Stopped> {
        self.in_slices(budget, SatResult::Paused, |encoding, slice| encoding.solver().solve(assumptions, slice))
    }

    /// Looks for a listing's next solution, with at most `budget` more work.
    pub fn advance(&mut self, listing: &mut Enumeration, budget: u64) -> Result<Outcome, Stopped> {
        self.in_slices(budget, Outcome::Paused, |encoding, slice| listing.next(encoding.solver(), slice))
    }

    fn in_slices<T: PartialEq>(
        &mut self,
        budget: u64,
        paused: T,
        mut search: impl FnMut(&mut Encoding, u64) -> T,
    ) -> Result<T, Stopped> {
        let limit = self.encoding.work().saturating_add(budget);
        loop {
            let before = self.encoding.work();
            let result = search(&mut self.encoding, SLICE.min(limit - before));
            if result == paused || self.encoding.work() / SLICE != before / SLICE {
                self.tell_best(0.0);
                self.options.poll()?;
            }
            if result != paused || self.encoding.work() >= limit {
                return Ok(result);
            }
        }
    }

    pub(super) fn tell_best(&self, fraction: f64) {
        if let Some(listener) = self.options.progress.as_ref().filter(|_| self.best.is_some()) {
            listener(&Progress { fraction, solutions: Count::default(), best: self.best });
        }
    }

    /// Whether the tree search may take turns with the solver.
    pub fn uses_tree(&self) -> bool {
        matches!(self.options.solver, Solver::Auto | Solver::Dlx)
    }

    /// Whether the matrix says all of the rules.
    pub fn is_exact_cover(&self) -> bool {
        let is_all_compiled = self.compiled.as_ref().is_some_and(|compiled| compiled.left_to_check().is_none());
        self.puzzle.has_only_pieces() && is_all_compiled
    }

    /// The variables that are part of a solution, which are all but the helpers'.
    pub fn found_variables(&self) -> Vec<Variable> {
        let found = self.puzzle.logic.unknowns.iter().filter(|unknown| !unknown.is_helper);
        found.flat_map(|unknown| unknown.entries().map(|(_, variable)| variable)).collect()
    }

    /// A listing of the solutions in which no two differ only in helpers.
    pub fn listing(&self) -> Enumeration {
        let projection = self.encoding.projection(self.found_variables());
        Enumeration::new(projection.into_iter().chain(self.encoding.placements().map(|(_, lit)| lit.var())), &[])
    }

    /// The solution just found, once plain evaluation has agreed that it is one.
    pub fn checked_solution(&self) -> Result<Solution, Error> {
        let mut solution = self.encoding.solution();
        let fault = match self.puzzle.check(&solution) {
            Ok(Checked::Valid) => {
                let objective = self.puzzle.logic.objective.as_ref();
                solution.objective = objective.and_then(|aim| self.puzzle.evaluate(&solution).value(aim.value));
                return Ok(solution);
            }
            Ok(Checked::NeedsHelpers) => message!("rule-undecided"),
            Err(violation) => violation.words(),
        };
        Err(Error::new(message!("found-wrong-solution", fault)).with_hint(message!("engine-fault")))
    }

    pub fn stats(&self) -> Stats {
        Stats { nodes: self.encoding.decisions(), work: self.encoding.work(), threads: 1, ..Stats::of(Method::Cdcl) }
    }
}

/// Rules that always hold also go into the matrix, as far as they can.
fn compile(
    puzzle: &ConstraintPuzzle,
    packing: &Packing,
    selectors: Selectors,
    options: &SearchOptions,
) -> Result<Compiled, Error> {
    let packing = if selectors == Selectors::None { packing.with_rules(&puzzle.logic) } else { packing.clone() };
    if options.seed.is_some() { packing.compile_to_solve(options) } else { packing.compile() }
}

/// Refuses what only a packing can do.
pub(crate) fn check_options(puzzle: &ConstraintPuzzle, options: &SearchOptions) -> Result<(), Error> {
    if puzzle.has_only_pieces() {
        Ok(())
    } else if options.solver == Solver::Dlx {
        Err(puzzle.refusal(&Setting::Solver.with("dlx")).with_hint(message!("dlx-for-logic-hint")))
    } else if options.distinct {
        let hint = message!("distinct-for-logic-hint");
        Err(puzzle.refusal(&Setting::Distinct).with_hint(hint))
    } else {
        Ok(())
    }
}
