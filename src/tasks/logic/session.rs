//! A puzzle in the solver, and the questions that every task puts to it.

use std::borrow::Cow;
use std::sync::Arc;

use super::tuning::{SLICE, SOLUTIONS_OF_A_LISTING, WORK_WITHOUT_AIDS};
use crate::base::search::Stopped;
use crate::base::stats::Method;
use crate::compile::Compiled;
use crate::compile::logic::{Encoding, Pieces, Selectors};
use crate::language::{Checked, ConstraintPuzzle, Packing};
use crate::model::logic::{Logic, Variable};
use crate::solvers::Outcome;
use crate::solvers::cdcl::{Enumeration, Lit, SatResult, Var};
use crate::syntax::Aid;
use crate::{Count, Error, Progress, SearchOptions, Setting, Solution, Solver, Stats, message};

pub(crate) struct Session {
    pub puzzle: Arc<ConstraintPuzzle>,
    pub encoding: Encoding,
    /// The packing, if there is one. Its options are the encoding's placements.
    pub compiled: Option<Compiled>,
    pub options: SearchOptions,
    /// While an optimum is sought: the best value so far.
    pub(super) best: Option<i64>,
    /// See [`Self::aided`].
    is_aided: bool,
    /// How many solutions its listings have given.
    listed: u64,
    /// The positions of the `implied` statements that the solver is still to get.
    implied: Vec<usize>,
    /// Of the searches under `try` rules, which have solvers of their own.
    pub(super) trial_stats: Stats,
    /// The best value of any objective, once the solver has only the solutions with that.
    pub(super) optimum: Option<i64>,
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
        let (puzzle, options, trial_stats) = (puzzle.clone(), options.clone(), Stats::default());
        Ok(Self {
            puzzle,
            encoding,
            compiled,
            options,
            best: None,
            optimum: None,
            is_aided: false,
            listed: 0,
            implied: Vec::new(),
            trial_stats,
        })
    }

    /// One in which every rule holds, and which takes in the file's `implied` rules and is
    /// [reinforced](Encoding::reinforce) if its search is long.
    pub fn aided(puzzle: &Arc<ConstraintPuzzle>, options: &SearchOptions) -> Result<Self, Error> {
        let implied = puzzle.aids.as_ref().map_or(Vec::new(), |aids| aids.statements(Aid::Implied));
        Ok(Self { is_aided: true, implied, ..Self::new(puzzle, Selectors::None, options)? })
    }

    /// A copy of the encoding in which the aids at these positions hold too. `None` if that is past some limit, and
    /// the search must do without.
    fn encoding_with(&self, statements: &[usize]) -> Option<Encoding> {
        let aids = self.puzzle.aids.as_ref()?.evaluate(statements, self.encoding.terms()).ok()?;
        let conditions = aids.instances.iter().map(|instance| instance.condition);
        self.encoding.with_conditions(aids.terms, conditions, &self.options).ok()
    }

    /// A search that has found several solutions is a listing, which more literals and rules would only slow down.
    fn take_in_aids(&mut self) {
        if !self.is_aided || self.encoding.work() < SLICE || self.listed >= SOLUTIONS_OF_A_LISTING {
            return;
        }
        self.encoding.reinforce(self.encoding.work());
        if !self.implied.is_empty() && self.encoding.work() >= WORK_WITHOUT_AIDS {
            let implied = std::mem::take(&mut self.implied);
            if let Some(encoding) = self.encoding_with(&implied) {
                self.encoding = encoding;
            }
        }
    }

    /// Every copy searches alike, and takes in no more aids. It must have no packing.
    pub(super) fn copy(&self) -> Self {
        let (puzzle, encoding, options) = (self.puzzle.clone(), self.encoding.clone(), self.options.clone());
        let (implied, trial_stats) = Default::default();
        Self { puzzle, encoding, compiled: None, options, is_aided: false, implied, trial_stats, ..*self }
    }

    /// Its rules with no objective, once only the best solutions are left.
    pub(super) fn settled_logic(&self) -> Cow<'_, Logic> {
        let logic = &self.puzzle.logic;
        if logic.objective.is_some() { Cow::Owned(logic.with_optimum(self.optimum)) } else { Cow::Borrowed(logic) }
    }

    /// Looks for a solution under the assumptions, with at most `budget` more work.
    pub fn solve(&mut self, assumptions: &[Lit], budget: u64) -> Result<SatResult, Stopped> {
        self.in_slices(budget, SatResult::Paused, |encoding, slice| encoding.solver().solve(assumptions, slice))
    }

    /// Looks for a listing's next solution, with at most `budget` more work.
    pub fn advance(&mut self, listing: &mut Enumeration, budget: u64) -> Result<Outcome, Stopped> {
        let outcome =
            self.in_slices(budget, Outcome::Paused, |encoding, slice| listing.next(encoding.solver(), slice))?;
        self.listed += u64::from(outcome.is_solution());
        Ok(outcome)
    }

    fn in_slices<T: PartialEq>(
        &mut self,
        budget: u64,
        paused: T,
        mut search: impl FnMut(&mut Encoding, u64) -> T,
    ) -> Result<T, Stopped> {
        let limit = self.encoding.work().saturating_add(budget);
        loop {
            self.take_in_aids();
            let before = self.encoding.work();
            let result = search(&mut self.encoding, SLICE.min(limit.saturating_sub(before)));
            self.encoding.poll()?;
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
            listener(&Progress { best: self.best, ..Progress::new(fraction, Count::default()) });
        }
    }

    /// Whether the tree search may take turns with the solver.
    pub fn uses_tree(&self) -> bool {
        matches!(self.options.solver, Solver::Auto | Solver::Dlx)
    }

    /// Whether a sweep may.
    pub fn may_sweep(&self) -> bool {
        self.puzzle.packing.is_none() && self.options.solver != Solver::Learning
    }

    /// Whether the matrix says all of the rules.
    pub fn is_exact_cover(&self) -> bool {
        let is_all_compiled = self.compiled.as_ref().is_some_and(|compiled| compiled.left_to_check().is_none());
        self.puzzle.has_only_pieces() && is_all_compiled
    }

    /// The variables that are part of a solution, which are all but the helpers'.
    pub fn found_variables(&self) -> Vec<Variable> {
        self.puzzle.logic.found_variables().collect()
    }

    /// The solver's variables that tell solutions apart.
    pub(super) fn projection(&self) -> Vec<Var> {
        let projection = self.encoding.projection(self.found_variables());
        projection.into_iter().chain(self.encoding.placements().map(|(_, lit)| lit.var())).collect()
    }

    /// A listing of the solutions in which no two differ only in helpers.
    pub fn listing(&self) -> Enumeration {
        Enumeration::new(self.projection(), &[])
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
        let nodes = self.encoding.decisions() + self.trial_stats.nodes;
        Stats { nodes, work: self.encoding.work() + self.trial_stats.work, threads: 1, ..Stats::of(Method::Cdcl) }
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
    } else if options.distinct && puzzle.packing.is_some() {
        let refusal = Error::new(message!("distinct-for-pieces-and-logic", distinct = Setting::Distinct));
        Err(refusal.with_hint(message!("distinct-for-logic-hint")))
    } else {
        Ok(())
    }
}
