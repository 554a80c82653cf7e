//! Whether a set of instances has a solution, by a full search, and how few of them have none.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tuning::{DROP_WORK, SLICE};
use crate::SearchOptions;
use crate::base::search::Stopped;
use crate::solvers::cdcl::{Constraints, Lit, SatResult, Solver};

pub(super) enum Ruling {
    /// The solver has the solution.
    Possible,
    /// With those of the instances that the proof used, in their order.
    Impossible(Vec<usize>),
    Unknown,
}

#[derive(Clone)]
pub(super) struct Judge {
    pub solver: Solver,
    selectors: Vec<Lit>,
    instance_of: FxHashMap<Lit, usize>,
    options: SearchOptions,
    facts_told: usize,
}

impl Judge {
    pub fn new(solver: Solver, selectors: Vec<Lit>, options: &SearchOptions) -> Self {
        let instance_of = selectors.iter().copied().zip(0..).collect();
        Self { solver, selectors, instance_of, options: options.clone(), facts_told: 0 }
    }

    /// The facts start with those of the last call.
    pub fn tell_facts(&mut self, facts: impl Iterator<Item = Lit>) {
        for fact in facts.skip(self.facts_told) {
            self.solver.add_clause(&[fact]);
            self.facts_told += 1;
        }
    }

    pub fn work(&self) -> u64 {
        self.solver.statistics().work
    }

    /// On just these instances, together with a supposition.
    pub fn rule(&mut self, instances: &[usize], supposed: Option<Lit>, budget: u64) -> Result<Ruling, Stopped> {
        // Left open, the other instances would make a solution harder to find.
        let on: FxHashSet<usize> = instances.iter().copied().collect();
        let off =
            self.selectors.iter().enumerate().filter(|(instance, _)| !on.contains(instance)).map(|(_, &lit)| !lit);
        let assumptions =
            off.chain(instances.iter().map(|&instance| self.selectors[instance])).chain(supposed).collect_vec();
        let limit = self.work().saturating_add(budget);
        loop {
            self.options.poll()?;
            match self.solver.solve(&assumptions, SLICE.min(limit - self.work())) {
                SatResult::Satisfiable => return Ok(Ruling::Possible),
                SatResult::Unsatisfiable => {
                    let core = self.solver.core();
                    return Ok(Ruling::Impossible(
                        core.iter().filter_map(|lit| self.instance_of.get(lit)).copied().collect(),
                    ));
                }
                SatResult::Paused if self.work() >= limit => return Ok(Ruling::Unknown),
                SatResult::Paused => {}
            }
        }
    }

    /// Drops instances from a set that has no solution, the last first, for as long as it still has none.
    pub fn shrink(&mut self, mut kept: Vec<usize>, supposed: Option<Lit>, budget: u64) -> Result<Vec<usize>, Stopped> {
        let limit = self.work().saturating_add(budget);
        for instance in kept.clone().into_iter().rev() {
            let Some(left @ 1..) = limit.checked_sub(self.work()) else { break };
            let others = kept.iter().copied().filter(|&other| other != instance).collect_vec();
            if others.len() < kept.len()
                && let Ruling::Impossible(used) = self.rule(&others, supposed, DROP_WORK.min(left))?
            {
                kept = used;
            }
        }
        Ok(kept)
    }
}
