//! Conflict analysis learns a clause from each conflict (Marques-Silva and Sakallah, GRASP, 1996).
//!
//! It starts from the literals of the broken constraint. Those of the latest decision level are replaced by their
//! reasons, the newest first, until one is left: the first unique implication point. If `a` alone led to both `b` and
//! `c`, and those conflict with an earlier `d`, the clause is "not `a` or not `d`". The search jumps back to the level
//! of `d`, where that clause propagates "not `a`".
//!
//! Following the reasons all the way back instead gives the assumptions that are to blame, which is an unsatisfiable
//! core.

use std::ops::Range;

use super::clauses::Quality;
use super::literal::{Lit, Var};
use super::solver::Solver;
use super::trail::{Broken, Reason, Trail};
use super::tuning::cost;

/// What the analysis of one conflict knows of a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    None,
    /// It is in the clause, or follows from literals that are.
    Covered,
    /// It was found not to follow from the clause.
    Needed,
}

/// Room for the work on one conflict. Between conflicts, no variable is marked.
#[derive(Clone, Default)]
pub(super) struct Analysis {
    pub marks: Vec<Mark>,
    pub marked: Vec<Var>,
    /// The learnt clause, whose literals are all false.
    pub clause: Vec<Lit>,
    /// For each level, the first position on the trail that the clause has from it.
    pub earliest: Vec<u32>,
    /// The literals that shrinking has met on one level.
    pub is_pending: Vec<bool>,
    pub pending: Vec<Lit>,
    /// The variables that the conflict met.
    met: Vec<Var>,
    /// For each level, the latest count of glue that met it.
    level_stamps: Vec<u64>,
    stamp: u64,
}

impl Analysis {
    pub fn add_variable(&mut self) {
        self.marks.push(Mark::None);
        self.is_pending.push(false);
    }

    #[inline(always)]
    pub fn mark_of(&self, lit: Lit) -> Mark {
        self.marks[lit.var().index()]
    }

    #[inline(always)]
    pub fn mark(&mut self, lit: Lit, mark: Mark) {
        self.marks[lit.var().index()] = mark;
        self.marked.push(lit.var());
    }

    pub fn clear_marks(&mut self) {
        self.marked.drain(..).for_each(|var| self.marks[var.index()] = Mark::None);
    }

    /// How many levels the literals span. Those of the assumptions count as one (Audemard, Lagniez and Simon, 2013).
    fn glue(&mut self, lits: &[Lit], trail: &Trail, assumed: usize) -> u32 {
        self.stamp += 1;
        let levels = lits.iter().map(|&lit| trail.origin(lit).level as usize).filter(|&level| level > 0);
        let merged = levels.map(|level| if level <= assumed { 0 } else { level });
        let is_new = |&level: &usize| std::mem::replace(&mut self.level_stamps[level], self.stamp) != self.stamp;
        merged.filter(is_new).count() as u32
    }
}

impl Solver {
    /// Learns from a conflict and backjumps, or finds that there is no solution at all.
    pub(super) fn learn_from(&mut self, broken: Broken) {
        #[cfg(test)]
        self.recheck_conflict(broken);
        self.statistics.conflicts += 1;
        self.statistics.work += cost::CONFLICT;
        let stored = self.clauses.words.len();
        let conflict = self.spell_conflict(broken);
        // A propagator may report a conflict later than it arose.
        let levels = self.clauses.words[conflict.clone()].iter().map(|&lit| self.trail.origin(lit).level as usize);
        let level = levels.max().unwrap_or(0);
        if level == 0 {
            self.clauses.words.truncate(stored);
            self.is_refuted = true;
            return;
        }
        self.backtrack(level);
        self.phases.note_conflict(&self.trail.lits[..self.trail.end_of(level - 1)], self.restarts.mode);
        self.analysis.level_stamps.resize(self.analysis.level_stamps.len().max(level + 1), 0);
        if let Broken::Clause(clause) = broken {
            self.note_use(clause);
        }

        let point = self.resolve(conflict, stored);
        self.analysis.met.clone_from(&self.analysis.marked);
        self.minimise();
        self.analysis.clear_marks();
        self.order.bump(&self.analysis.met, &mut self.statistics.work);
        self.analysis.clause.push(!point);
        self.analysis.clause.reverse();
        self.assert_learnt();
    }

    /// Returns the implication point, and leaves the literals of earlier levels in the clause.
    fn resolve(&mut self, conflict: Range<usize>, stored: usize) -> Lit {
        self.analysis.clause.clear();
        let (mut reason, mut unresolved, mut position) = (conflict, 0, self.trail.lits.len());
        loop {
            self.statistics.work += cost::RESOLVE * reason.len() as u64;
            for &lit in &self.clauses.words[reason] {
                if self.analysis.mark_of(lit) == Mark::None && self.trail.origin(lit).level > 0 {
                    self.analysis.mark(lit, Mark::Covered);
                    if self.trail.origin(lit).level as usize == self.trail.level() {
                        unresolved += 1;
                    } else {
                        self.analysis.clause.push(lit);
                    }
                }
            }
            self.clauses.words.truncate(stored);
            let is_marked = |&lit: &Lit| self.analysis.mark_of(lit) != Mark::None;
            position = self.trail.lits[..position].iter().rposition(is_marked).expect("one is unresolved");
            let lit = self.trail.lits[position];
            unresolved -= 1;
            if unresolved == 0 {
                return lit;
            }
            if let Reason::Clause(clause) = self.trail.origin(lit).reason {
                self.note_use(clause);
            }
            reason = self.spell_reason(lit);
        }
    }

    /// Stores the clause, whose literals are now latest first, and goes back to where it implies the first.
    fn assert_learnt(&mut self) {
        let clause = std::mem::take(&mut self.analysis.clause);
        let glue = self.analysis.glue(&clause, &self.trail, self.assumptions.len());
        self.restarts.note_conflict(glue);
        self.backtrack(clause.get(1).map_or(0, |&lit| self.trail.origin(lit).level as usize));
        let reason = match clause[..] {
            [_] => Reason::None,
            [implied, other] => {
                self.exclusions.add(&[!implied, !other]);
                Reason::Literal(!other)
            }
            _ => Reason::Clause(self.clauses.add(&clause, Quality::fresh(glue))),
        };
        self.trail.assign(clause[0], reason);
        self.analysis.clause = clause;
    }

    /// A learnt clause that helps is kept for longer.
    fn note_use(&mut self, clause: u32) {
        let known = self.clauses.quality(clause).glue;
        if known > 0 {
            let now = self.analysis.glue(self.clauses.lits(clause), &self.trail, self.assumptions.len());
            self.clauses.set_quality(clause, Quality::fresh(known.min(now)));
        }
    }

    /// As [`Self::spell_reason`], for the false literals of a conflict.
    pub(super) fn spell_conflict(&mut self, broken: Broken) -> Range<usize> {
        let words = &mut self.clauses.words;
        let start = words.len();
        match broken {
            Broken::Clause(clause) => return self.clauses.range(clause),
            Broken::Pair(one, other) => words.extend([!one, !other]),
            Broken::Choice(group) => words.extend(self.choices.members(group)),
            Broken::Sum(sum) => self.sums.explain(sum, None, &self.trail, words, &mut self.statistics.work),
            Broken::Propagator => words.extend(self.propagators.conflict().iter().map(|&lit| !lit)),
        }
        start..words.len()
    }

    /// The false literals that force a true one, perhaps with that one among them, as a range of the clauses' words.
    /// A reason that is not a clause is appended there, and the caller cuts it off again.
    #[inline(always)]
    pub(super) fn spell_reason(&mut self, lit: Lit) -> Range<usize> {
        let (words, work) = (&mut self.clauses.words, &mut self.statistics.work);
        let start = words.len();
        match self.trail.origin(lit).reason {
            Reason::None => {}
            Reason::Literal(cause) => words.push(!cause),
            Reason::Clause(clause) => return self.clauses.range(clause),
            Reason::Choice(group) => words.extend(self.choices.members(group)),
            Reason::Sum(sum) => self.sums.explain(sum, Some(lit), &self.trail, words, work),
            Reason::Unexplained | Reason::Explained => {
                words.extend(self.propagators.explain(lit, &mut self.trail, work).iter().map(|&cause| !cause));
            }
        }
        start..words.len()
    }

    /// The assumptions from which a true literal follows, in their order. No guess may have led to it.
    pub(super) fn assumptions_behind(&mut self, lit: Lit) -> Vec<Lit> {
        self.assumptions_behind_all(vec![lit])
    }

    pub(super) fn assumptions_behind_all(&mut self, mut waiting: Vec<Lit>) -> Vec<Lit> {
        let (stored, mut blamed) = (self.clauses.words.len(), Vec::new());
        while let Some(lit) = waiting.pop() {
            if self.analysis.mark_of(lit) != Mark::None || self.trail.origin(lit).level == 0 {
                continue;
            }
            self.analysis.mark(lit, Mark::Covered);
            if self.trail.origin(lit).reason == Reason::None {
                blamed.push(lit);
            }
            let reason = self.spell_reason(lit);
            self.statistics.work += cost::RESOLVE * reason.len() as u64;
            waiting.extend(self.clauses.words[reason].iter().map(|&cause| !cause));
            self.clauses.words.truncate(stored);
        }
        self.analysis.clear_marks();
        blamed.sort_unstable_by_key(|&lit| self.trail.origin(lit).position);
        blamed
    }
}
