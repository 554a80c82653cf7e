//! The part of a distinct count that is about symmetric solutions.
//!
//! By Burnside's lemma, the number of distinct solutions is the mean, over the puzzle's symmetries, of the solutions
//! that each leaves unchanged. The identity leaves them all, and that is the ordinary count. One more unit adds the
//! rest of the sum, and gives the divisor.

use num_bigint::BigUint;

use super::{Job, RunRecord, Tally, assemblies};
use crate::compile::Problem;
use crate::solvers::cover::{Counting, Engine, Group, Ledger, Matrix, Unit};
use crate::{Error, SearchOptions, Stats};

impl Job {
    /// Does the first task, which is the one that counts symmetric solutions.
    pub(super) fn run_symmetric(
        &self,
        tally: &mut Tally,
        problem: &Problem,
        report: &mut RunRecord,
    ) -> Result<(), Error> {
        let (fixed, order) = match (&self.original, problem.survey(&self.options, u64::MAX)?) {
            (Some(original), _) => assemblies::burnside_sum(original, &self.options, &mut report.stats)?,
            (None, Some(survey)) => (survey.fixed.into(), survey.group.order()),
            (None, None) => (self.count_symmetric(problem, &mut report.stats)?, problem.group().order()),
        };
        report.symmetries = report.symmetries.map(|_| order);
        let sum = &mut tally.sums[tally.remaining.remove(0).case.unwrap_or(0)];
        sum.sum += fixed;
        sum.divisor = Some(order as u64);
        Ok(())
    }

    /// The sum, over the symmetries but the identity, of the solutions that each leaves unchanged.
    fn count_symmetric(&self, problem: &Problem, stats: &mut Stats) -> Result<BigUint, Error> {
        // These searches are small, so their methods are not worth naming.
        let mut own = Stats::default();
        let total = count_unchanged(problem.engine.matrix(), problem.group(), &self.options, &mut own);
        stats.nodes += own.nodes;
        total
    }
}

pub(super) fn count_unchanged(
    matrix: &Matrix,
    group: &Group,
    options: &SearchOptions,
    stats: &mut Stats,
) -> Result<BigUint, Error> {
    let mut total = BigUint::ZERO;
    for fixed in group.fixed_matrices(matrix) {
        total += count_all(&fixed, &Group::default(), options, stats)?;
    }
    Ok(total)
}

/// All the solutions of a matrix. The group only shortens the search.
pub(super) fn count_all(
    matrix: &Matrix,
    group: &Group,
    options: &SearchOptions,
    stats: &mut Stats,
) -> Result<BigUint, Error> {
    let (engine, mut ledger) = (Engine::new(matrix, options.solver), Ledger::new(vec![Unit::root()], 1));
    let outcome =
        Counting { engine: &engine, group, tags: &[], options, resumable: false }.run(&mut ledger, &mut |_| Ok(()));
    stats.add(&ledger.stats);
    outcome.map(|()| ledger.totals.swap_remove(0))
}
