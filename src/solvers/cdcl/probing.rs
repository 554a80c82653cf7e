//! Probing lets the caller suppose some literals, see what propagation finds, and take them back. There is no search
//! and no learning.
//!
//! What follows from a supposition then depends on the constraints alone, and not on what was asked before, as it must
//! if it is to explain a step to a person. A solver that is used in this way must not be asked to
//! [solve](Solver::solve).

use super::literal::Lit;
use super::solver::Solver;
use super::trail::{Level, Reason};

impl Solver {
    /// How many suppositions stand.
    pub fn depth(&self) -> usize {
        self.trail.level()
    }

    /// Supposes that these literals are all true, and propagates. If that fails it is taken back, and the error has
    /// the supposed literals that conflict, of this supposition or of earlier ones.
    pub fn suppose(&mut self, lits: &[Lit]) -> Result<(), Vec<Lit>> {
        let depth = self.depth();
        self.is_refuted |= depth == 0 && !self.is_refuted && self.propagate().is_err();
        if self.is_refuted {
            return Err(Vec::new());
        }
        self.trail.levels.push(Level { decision: Lit::default(), start: self.trail.lits.len() as u32 });
        let outcome = self.assign_and_propagate(lits);
        if outcome.is_err() {
            self.backtrack(depth);
        }
        outcome
    }

    fn assign_and_propagate(&mut self, lits: &[Lit]) -> Result<(), Vec<Lit>> {
        for &lit in lits {
            match self.value(lit) {
                None => self.trail.assign(lit, Reason::None),
                Some(true) => {}
                Some(false) => return Err([self.assumptions_behind(!lit), vec![lit]].concat()),
            }
        }
        let Err(broken) = self.propagate() else { return Ok(()) };
        let stored = self.clauses.words.len();
        let conflict = self.spell_conflict(broken);
        let conflicting = self.clauses.words[conflict].iter().map(|&lit| !lit).collect();
        self.clauses.words.truncate(stored);
        Err(self.assumptions_behind_all(conflicting))
    }

    /// Takes back all but the first `depth` suppositions.
    pub fn retract(&mut self, depth: usize) {
        self.backtrack(depth);
    }

    /// What has become true since there were `depth` suppositions, in order.
    pub fn found_since(&self, depth: usize) -> &[Lit] {
        &self.trail.lits[self.trail.end_of(depth)..]
    }

    /// The supposed literals from which a true one follows.
    pub fn grounds(&mut self, lit: Lit) -> Vec<Lit> {
        self.assumptions_behind(lit)
    }
}
