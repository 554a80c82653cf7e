//! Probing lets the caller suppose some literals, see what propagation finds, and take them back. There is no search
//! and no learning.
//!
//! What follows from a supposition then depends on the constraints alone, and not on what was asked before, as it must
//! if it is to explain a step to a person. A solver that is used in this way must not be asked to
//! [solve](Solver::solve).

use rustc_hash::FxHashSet;

use super::analysis::Mark;
use super::literal::Lit;
use super::solver::Solver;
use super::trail::{Level, Reason};
use super::tuning::cost;

/// A true literal, or with none a conflict, and the nearest landmarks and supposed literals that it follows from.
#[derive(Clone)]
pub(crate) struct Implication {
    pub lit: Option<Lit>,
    pub causes: Vec<Lit>,
    /// How many suppositions stood when it came about.
    pub depth: usize,
}

/// Tells the literals that mean something to the caller from those that only serve the encoding.
pub(crate) type Landmarks<'a> = &'a dyn Fn(Lit) -> bool;

impl Solver {
    /// How many suppositions stand.
    pub fn depth(&self) -> usize {
        self.trail.level()
    }

    /// Supposes that these literals are all true, and propagates. If that fails it is taken back, and the error has
    /// the supposed literals that conflict, of this supposition or of earlier ones.
    pub fn suppose(&mut self, lits: &[Lit]) -> Result<(), Vec<Lit>> {
        let depth = self.depth();
        let Err(conflicting) = self.assign_and_propagate(lits) else { return Ok(()) };
        // A literal that is false already was never assigned, so it has no causes to look up.
        let (mut refused, conflicting): (Vec<Lit>, _) =
            conflicting.into_iter().partition(|&lit| !self.trail.is_true(lit));
        let mut supposed = self.assumptions_behind_all(conflicting);
        supposed.append(&mut refused);
        self.backtrack(depth);
        Err(supposed)
    }

    /// As [`Self::suppose`], for an open literal. The error has the landmarks that lead to the conflict, in the order
    /// in which they came about, and then the conflict.
    pub fn suppose_and_trace(&mut self, lit: Lit, is_landmark: Landmarks<'_>) -> Result<(), Vec<Implication>> {
        let depth = self.depth();
        let Err(conflicting) = self.assign_and_propagate(&[lit]) else { return Ok(()) };
        let causes = self.nearest_landmarks(conflicting, None, is_landmark);
        let (mut waiting, mut seen) = (causes.clone(), FxHashSet::default());
        let mut trace = vec![Implication { lit: None, causes, depth: depth + 1 }];
        while let Some(lit) = waiting.pop() {
            if !self.is_supposed(lit) && seen.insert(lit) {
                let causes = self.causes(lit, is_landmark);
                waiting.extend(&causes);
                trace.push(Implication { lit: Some(lit), causes, depth: self.trail.origin(lit).level as usize });
            }
        }
        trace.sort_by_key(|implication| implication.lit.map_or(u32::MAX, |lit| self.trail.origin(lit).position));
        self.backtrack(depth);
        Err(trace)
    }

    /// Opens a level, which stays open after a conflict. The error has the literals that conflict.
    fn assign_and_propagate(&mut self, lits: &[Lit]) -> Result<(), Vec<Lit>> {
        self.is_refuted |= self.depth() == 0 && !self.is_refuted && self.propagate().is_err();
        // A refuted solver may have facts that were never propagated, and no level can stand on those.
        if self.is_refuted {
            return Err(Vec::new());
        }
        self.trail.levels.push(Level { decision: Lit::default(), start: self.trail.lits.len() as u32 });
        for &lit in lits {
            match self.value(lit) {
                None => self.trail.assign(lit, Reason::None),
                Some(true) => {}
                Some(false) => return Err(vec![!lit, lit]),
            }
        }
        let Err(broken) = self.propagate() else { return Ok(()) };
        let stored = self.clauses.words.len();
        let conflict = self.spell_conflict(broken);
        let conflicting = self.clauses.words[conflict].iter().map(|&lit| !lit).collect();
        self.clauses.words.truncate(stored);
        Err(conflicting)
    }

    /// Whether a true literal is so with no reason.
    pub fn is_supposed(&self, lit: Lit) -> bool {
        self.trail.origin(lit).reason == Reason::None
    }

    /// The nearest landmarks and supposed literals from which a true literal follows, in order.
    pub fn causes(&mut self, lit: Lit, is_landmark: Landmarks<'_>) -> Vec<Lit> {
        self.nearest_landmarks(vec![lit], Some(lit), is_landmark)
    }

    /// Walks back from some true literals. It goes past `start`, even if that is a landmark.
    fn nearest_landmarks(&mut self, mut waiting: Vec<Lit>, start: Option<Lit>, is_landmark: Landmarks<'_>) -> Vec<Lit> {
        let (stored, mut found) = (self.clauses.words.len(), Vec::new());
        while let Some(lit) = waiting.pop() {
            if self.analysis.mark_of(lit) != Mark::None || self.trail.origin(lit).level == 0 {
                continue;
            }
            self.analysis.mark(lit, Mark::Covered);
            if Some(lit) != start && (self.is_supposed(lit) || is_landmark(lit)) {
                found.push(lit);
                continue;
            }
            let reason = self.spell_reason(lit);
            self.statistics.work += cost::RESOLVE * reason.len() as u64;
            waiting.extend(self.clauses.words[reason].iter().map(|&cause| !cause));
            self.clauses.words.truncate(stored);
        }
        self.analysis.clear_marks();
        found.sort_unstable_by_key(|&lit| self.trail.origin(lit).position);
        found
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
