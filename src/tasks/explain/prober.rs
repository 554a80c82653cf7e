//! What a few rules say, found as a person would: by following them, and by going through cases.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::board::Board;
use super::tuning::{CASES_TRIED, SLICE};
use crate::SearchOptions;
use crate::base::search::Stopped;
use crate::solvers::cdcl::{Lit, Solver};

/// A value, or a pencil mark.
#[derive(Clone)]
pub(super) struct Finding {
    pub lit: Lit,
    /// The selectors, entries and marks that it follows from.
    pub grounds: Vec<Lit>,
    /// How many cases had to fail. It is 0 if the rules simply say so.
    pub cases: u32,
}

/// How closely to look at some rules.
#[derive(Clone, Copy)]
pub(super) struct Scrutiny<'a> {
    /// The slots whose cases to go through. With none, the rules are only followed.
    pub scope: &'a [usize],
    pub wants_marks: bool,
    pub budget: u64,
}

enum Trial {
    /// With the supposed literals that clash.
    Fails(Vec<Lit>),
    /// Every slot in the scope has a value, and nothing clashes.
    Holds,
    GaveUp,
}

pub(super) struct Prober {
    pub solver: Solver,
    board: Arc<Board>,
    options: SearchOptions,
    next_poll: u64,
    other_work: u64,
    /// The selectors of the rules about the whole board. Left open, they would be checked at every move.
    costly: Vec<Lit>,
    /// The wrong values that some case has allowed.
    allowed: FxHashSet<Lit>,
    cases: u32,
    limit: u64,
}

impl Prober {
    pub fn new(board: &Arc<Board>, options: &SearchOptions) -> Self {
        let costly = board.scopes.iter().zip(&board.selectors).filter(|(scope, _)| scope.is_everywhere);
        Self {
            solver: board.solver.clone(),
            board: board.clone(),
            options: options.clone(),
            next_poll: 0,
            other_work: 0,
            costly: costly.map(|(_, &selector)| selector).collect(),
            allowed: FxHashSet::default(),
            cases: 0,
            limit: 0,
        }
    }

    pub fn work(&self) -> u64 {
        self.solver.statistics().work + self.other_work
    }

    /// Counts work that the solver does not see.
    pub fn spend(&mut self, work: usize) {
        self.other_work += work as u64;
    }

    pub fn poll(&mut self) -> Result<(), Stopped> {
        if self.work() >= self.next_poll {
            self.next_poll = self.work() + SLICE;
            self.options.poll()?;
        }
        Ok(())
    }

    /// Supposes what is true of the solution. Returns the depth to go back to.
    pub fn grant(&mut self, lits: &[Lit]) -> usize {
        let depth = self.solver.depth();
        self.solver.suppose(lits).expect("the solution obeys every rule");
        depth
    }

    /// As [`Self::grant`], for these instances.
    pub fn switch_on(&mut self, instances: &[usize]) -> usize {
        let mut lits = self.board.selectors_of(instances);
        let off = self.costly.iter().filter(|costly| !lits.contains(costly)).map(|&costly| !costly).collect_vec();
        lits.extend(off);
        self.grant(&lits)
    }

    /// What these instances add to all that is supposed.
    pub fn findings(&mut self, instances: &[usize], scrutiny: Scrutiny<'_>) -> Result<Vec<Finding>, Stopped> {
        self.poll()?;
        self.limit = self.work().saturating_add(scrutiny.budget);
        let (board, depth) = (self.board.clone(), self.switch_on(instances));
        let is_wanted = |&lit: &Lit| board.entry(lit).is_some() || scrutiny.wants_marks && board.is_mark(lit);
        let plain = self.solver.found_since(depth).iter().copied().filter(is_wanted).collect_vec();
        let mut findings = plain.into_iter().map(|lit| self.plain_finding(lit)).collect_vec();
        self.allowed.clear();
        for slot in scrutiny.scope.iter().map(|&slot| &board.slots[slot]) {
            if self.solver.value(slot.right).is_some() || !(slot.is_sought || scrutiny.wants_marks) {
                continue;
            }
            let is_free = slot.wrong.iter().any(|wrong| self.allowed.contains(wrong));
            if !is_free
                && slot.is_sought
                && let Some(value) = self.by_cases(slot.right, scrutiny.scope)
            {
                findings.push(value);
            } else if scrutiny.wants_marks && (slot.has_candidates() || !slot.is_sought) {
                for &wrong in &slot.wrong {
                    if self.solver.value(wrong).is_none() && !self.allowed.contains(&wrong) {
                        findings.extend(self.by_cases(!wrong, scrutiny.scope));
                    }
                }
            }
        }
        self.solver.retract(depth);
        Ok(findings)
    }

    /// For a literal that is true.
    pub fn plain_finding(&mut self, lit: Lit) -> Finding {
        Finding { lit, grounds: self.solver.grounds(lit), cases: 0 }
    }

    /// Those of the entries and marks that have come about since this depth which need none of the others.
    pub fn first_findings(&mut self, depth: usize, wants_marks: bool) -> Vec<Finding> {
        let board = self.board.clone();
        let is_wanted = |lit: Lit| board.entry(lit).is_some() || wants_marks && board.is_mark(lit);
        let found = self.solver.found_since(depth).iter().copied().filter(|&lit| is_wanted(lit)).collect_vec();
        let finding = |lit: Lit| {
            let is_first = self.solver.causes(lit, &is_wanted).iter().all(|&cause| self.solver.is_supposed(cause));
            is_first.then(|| self.plain_finding(lit))
        };
        found.into_iter().filter_map(finding).collect()
    }

    fn by_cases(&mut self, lit: Lit, scope: &[usize]) -> Option<Finding> {
        self.cases = 0;
        let Trial::Fails(mut grounds) = self.try_out(!lit, scope) else { return None };
        grounds.retain(|&ground| ground != !lit);
        Some(Finding { lit, grounds, cases: self.cases })
    }

    fn try_out(&mut self, lit: Lit, scope: &[usize]) -> Trial {
        if self.cases >= CASES_TRIED || self.work() >= self.limit {
            return Trial::GaveUp;
        }
        let depth = self.solver.depth();
        if let Err(clashing) = self.solver.suppose(&[lit]) {
            self.cases += 1;
            return Trial::Fails(clashing);
        }
        let trial = self.split(scope);
        self.solver.retract(depth);
        trial
    }

    fn split(&mut self, scope: &[usize]) -> Trial {
        let Some(lit) = self.next_case(scope) else {
            let wrong = scope.iter().flat_map(|&slot| &self.board.slots[slot].wrong);
            self.allowed.extend(wrong.filter(|&&wrong| self.solver.value(wrong) == Some(true)));
            return Trial::Holds;
        };
        let mut both = Vec::new();
        for side in [lit, !lit] {
            match self.try_out(side, scope) {
                Trial::Fails(clashing) if clashing.contains(&side) => both.extend(clashing),
                // A clash that does not involve this choice ends the other side too.
                trial => return trial,
            }
        }
        Trial::Fails(both.into_iter().filter(|ground| ground.var() != lit.var()).sorted_unstable().dedup().collect())
    }

    /// A value for the slot that has the fewest left. One that no case has allowed yet may settle one more question.
    fn next_case(&self, scope: &[usize]) -> Option<Lit> {
        let open =
            |slot: usize| self.board.slots[slot].wrong.iter().filter(|&&wrong| self.solver.value(wrong).is_none());
        let choices = scope.iter().map(|&slot| (open(slot).count(), slot)).filter(|&(count, _)| count > 0);
        let (_, slot) = choices.min()?;
        let right = Some(self.board.slots[slot].right).filter(|&right| self.solver.value(right).is_none());
        open(slot).copied().find(|wrong| !self.allowed.contains(wrong)).or(right).or(open(slot).copied().next())
    }
}
