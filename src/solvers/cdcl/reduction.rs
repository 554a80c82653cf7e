//! Learnt clauses slow propagation down, so from time to time the least useful are forgotten.
//!
//! A clause is judged by its *glue*, the number of decision levels that its literals span (Audemard and Simon, 2009).
//! There are three tiers (Oh, 2015): the less glue a clause has, the more reductions it survives after each use. Of the
//! clauses that have gone unused for longer than that, those with the most glue go. No clause is kept for good, so an
//! endless search has bounded memory.

use super::clauses::Quality;
use super::literal::Lit;
use super::solver::Solver;
use super::tuning::{FIRST_REDUCTION_INTERVAL, IDLE_FOR_EACH_KEPT, LONGEST_REDUCTION_INTERVAL, TIERS, cost};

/// When the next reduction comes.
#[derive(Clone, Default)]
pub(super) struct Reductions {
    done: u64,
    conflicts_at_last: u64,
}

impl Quality {
    /// For a clause that has just been learnt or used.
    pub fn fresh(glue: u32) -> Self {
        let lives = TIERS.iter().find(|&&(most_glue, _)| glue <= most_glue).map_or(1, |&(_, lives)| lives);
        Self { glue, lives }
    }
}

impl Solver {
    pub(super) fn reduce_if_due(&mut self) {
        let Reductions { done, conflicts_at_last } = self.reductions;
        let interval = (FIRST_REDUCTION_INTERVAL * (done + 1).isqrt()).min(LONGEST_REDUCTION_INTERVAL);
        if self.statistics.conflicts - conflicts_at_last >= interval {
            self.reductions = Reductions { done: done + 1, conflicts_at_last: self.statistics.conflicts };
            self.reduce();
        }
    }

    pub(super) fn reduce(&mut self) {
        let (mut kept, mut idle) = (Vec::new(), Vec::new());
        for clause in self.clauses.since_first_learnt() {
            let (Quality { glue, lives }, lits) = (self.clauses.quality(clause), self.clauses.lits(clause));
            self.statistics.work += cost::REDUCE + cost::SCAN * lits.len() as u64;
            let is_fact = |&lit: &Lit| self.trail.is_true(lit) && self.trail.origin(lit).level == 0;
            if self.clauses.implied(clause, &self.trail).is_some() {
                kept.push(clause);
            } else if lits.iter().any(is_fact) {
                continue;
            } else if glue == 0 || lives > 0 {
                self.clauses.set_quality(clause, Quality { glue, lives: lives.saturating_sub(1) });
                kept.push(clause);
            } else {
                idle.push((glue, lits.len(), clause));
            }
        }
        idle.sort_unstable();
        kept.extend(idle[..idle.len() / IDLE_FOR_EACH_KEPT].iter().map(|&(_, _, clause)| clause));
        kept.sort_unstable();
        self.clauses.keep_only(&kept, &mut self.trail);
    }
}
