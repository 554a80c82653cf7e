//! A learnt clause is shortened before it is stored, since a short clause propagates sooner and costs less.
//!
//! A literal that follows from the others is dropped (Sörensson and Biere, 2009). Before that, all the literals of one
//! level are replaced by a single one that implies them, if that brings in no new literal from an earlier level
//! (shrinking: Fleury and Biere, 2021). In a puzzle, one placed piece then stands for all that it ruled out.

use super::analysis::Mark;
use super::literal::Lit;
use super::solver::Solver;
use super::trail::Reason;
use super::tuning::{DEEPEST_MINIMISING, cost};

impl Solver {
    /// Shortens the clause, which lacks its literal of the latest level, and leaves it in the order of the trail.
    pub(super) fn minimise(&mut self) {
        let mut clause = std::mem::take(&mut self.analysis.clause);
        self.statistics.work += cost::BUMP * clause.len() as u64;
        clause.sort_unstable_by_key(|&lit| self.trail.origin(lit).position);
        self.analysis.earliest.resize(self.analysis.earliest.len().max(self.trail.level()), u32::MAX);

        let (mut start, mut kept) = (0, 0);
        while start < clause.len() {
            let first = self.trail.origin(clause[start]);
            let len = clause[start..].iter().take_while(|&&lit| self.trail.origin(lit).level == first.level).count();
            self.analysis.earliest[first.level as usize] = first.position;
            let point = if len > 1 { self.shrink(&clause[start..start + len]) } else { None };
            if let Some(point) = point {
                self.analysis.earliest[first.level as usize] = self.trail.origin(point).position;
                clause[kept] = !point;
                kept += 1;
            } else {
                for index in start..start + len {
                    clause[kept] = clause[index];
                    kept += usize::from(index == start || !self.has_covered_reason(!clause[index], 0));
                }
            }
            start += len;
        }
        clause.truncate(kept);
        clause.iter().for_each(|&lit| self.analysis.earliest[self.trail.origin(lit).level as usize] = u32::MAX);
        self.analysis.clause = clause;
    }

    /// Whether a true literal follows from the clause.
    #[inline(always)]
    fn is_covered(&mut self, lit: Lit, depth: u32) -> bool {
        let (origin, mark) = (self.trail.origin(lit), self.analysis.mark_of(lit));
        if origin.level == 0 || mark != Mark::None {
            return mark != Mark::Needed;
        }
        if origin.position <= self.analysis.earliest[origin.level as usize] || depth > DEEPEST_MINIMISING {
            return false;
        }
        let is_covered = self.has_covered_reason(lit, depth + 1);
        self.analysis.mark(lit, if is_covered { Mark::Covered } else { Mark::Needed });
        is_covered
    }

    fn has_covered_reason(&mut self, lit: Lit, depth: u32) -> bool {
        if self.trail.origin(lit).reason == Reason::None {
            return false;
        }
        let stored = self.clauses.words.len();
        let is_covered = self.spell_reason(lit).all(|index| {
            self.statistics.work += cost::RESOLVE;
            let cause = !self.clauses.words[index];
            cause == !lit || self.is_covered(cause, depth)
        });
        self.clauses.words.truncate(stored);
        is_covered
    }

    /// A true literal that, with the clause's earlier levels, forces all of the clause's literals of one level.
    fn shrink(&mut self, block: &[Lit]) -> Option<Lit> {
        block.iter().for_each(|&lit| self.add_pending(!lit));
        let last = self.trail.origin(block[block.len() - 1]);
        let (mut position, mut resolved) = (last.position as usize, 0);
        let point = loop {
            let lit = self.trail.lits[position];
            self.statistics.work += cost::SCAN;
            if self.analysis.is_pending[lit.var().index()] {
                resolved += 1;
                if resolved == self.analysis.pending.len() {
                    break Some(lit);
                }
                if !self.resolve_within(last.level, lit) {
                    break None;
                }
            }
            position -= 1;
        };
        while let Some(lit) = self.analysis.pending.pop() {
            self.analysis.is_pending[lit.var().index()] = false;
            if point.is_some() {
                self.analysis.mark(lit, Mark::Covered);
            }
        }
        point
    }

    /// Makes a literal's causes of this level pending. Fails if one of an earlier level is not covered.
    fn resolve_within(&mut self, level: u32, lit: Lit) -> bool {
        let stored = self.clauses.words.len();
        let is_resolved = self.spell_reason(lit).all(|index| {
            self.statistics.work += cost::RESOLVE;
            let cause = !self.clauses.words[index];
            let is_within = self.trail.origin(cause).level == level;
            if is_within {
                self.add_pending(cause);
            }
            is_within || self.is_covered(cause, 0)
        });
        self.clauses.words.truncate(stored);
        is_resolved
    }

    fn add_pending(&mut self, lit: Lit) {
        if !std::mem::replace(&mut self.analysis.is_pending[lit.var().index()], true) {
            self.analysis.pending.push(lit);
        }
    }
}
