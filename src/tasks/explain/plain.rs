//! Deductions from one rule or two, read against the position and its pencil marks.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::board::Scope;
use super::deduction::Deduction;
use super::prober::{Finding, Scrutiny};
use super::reasoner::{Found, Reasoner, Want};
use super::tuning::{ALTERNATIVES, LOOK_WORK, MOST_CASES, MOST_NEAR_REASONS, PAIRS_WORK, difficulty};
use crate::base::search::Stopped;
use crate::base::sorting::OrderedByKey;
use crate::model::logic::{Method, TermForm};
use crate::solvers::cdcl::Lit;

impl Reasoner {
    pub fn scope(&self, look: usize) -> &Scope {
        &self.board.scopes[self.looks[look].instances[0]]
    }

    fn is_pattern(&self, look: usize) -> bool {
        self.looks[look].instances[0] >= self.board.first_pattern
    }

    /// The looks at one instance, or else those at several, whose scope is wanted.
    fn looks_where(&self, is_alone: bool, is_wanted: fn(&Scope) -> bool) -> Vec<usize> {
        let is_of_sort = |&look: &usize| (self.looks[look].instances.len() == 1) == is_alone;
        (0..self.looks.len()).filter(is_of_sort).filter(|&look| is_wanted(self.scope(look))).collect()
    }

    /// All that a look adds to what is known.
    fn findings(&mut self, look: usize) -> Result<Arc<[Finding]>, Stopped> {
        let reads_everything = self.board.has_hidden_ties || self.scope(look).is_global;
        let look = &mut self.looks[look];
        let changed = if reads_everything { self.time } else { look.changed };
        if let Some((known, _)) = look.findings.as_ref().filter(|&&(_, time)| time >= changed) {
            return Ok(known.clone());
        }
        let scope = &self.board.scopes[look.instances[0]].slots;
        let findings =
            self.prober.findings(&look.instances, Scrutiny { scope, wants_marks: true, budget: LOOK_WORK })?;
        Ok(look.findings.insert((findings.into(), self.time)).0.clone())
    }

    /// The deduction of some findings, which is at least as difficult as the cases that they go through.
    pub fn of_findings(&self, findings: Vec<Finding>, method: Method, least: u32) -> Deduction {
        let cases = findings.iter().map(|finding| finding.cases).max().unwrap_or(0);
        let by_cases = match cases {
            0 => 0,
            _ => difficulty::CASES[MOST_CASES.partition_point(|&most| most < cases)],
        };
        // An entry comes before a mark that takes as much work.
        let is_mark = self.board.entry(findings[0].lit).is_none();
        let difficulty = if is_mark { least.max(difficulty::MARKS).max(by_cases + 1) } else { least.max(by_cases) };
        Deduction::new(&self.board, findings, method, difficulty)
    }

    /// One deduction for the entries among some findings, one for the marks, and one for what is known of helpers.
    /// Those that take many more cases than the others are kept apart too.
    pub fn sorted_out(&self, findings: &[Finding], method: Method, least: u32) -> Vec<Deduction> {
        let sort = |finding: &Finding| {
            let cases = MOST_CASES.partition_point(|&most| most < finding.cases);
            (self.board.entry(finding.lit).is_none(), !self.board.is_sayable(finding.lit), cases)
        };
        let news =
            findings.iter().filter(|finding| !self.knows(finding.lit)).cloned().ordered_by_key(sort).collect_vec();
        news.chunk_by(|a, b| sort(a) == sort(b)).map(|some| self.of_findings(some.to_vec(), method, least)).collect()
    }

    fn by_looks(&mut self, looks: Vec<usize>, least: u32) -> Found {
        let mut found = Vec::new();
        for look in looks {
            let findings = self.findings(look)?;
            if !findings.is_empty() {
                found.extend(match self.is_pattern(look) {
                    true => self.sorted_out(&findings, Method::Pattern, difficulty::PATTERN),
                    false => self.sorted_out(&findings, Method::Rule, least),
                });
            }
        }
        Ok(found)
    }

    /// Givens come before all else, and those of one rule together, since copying them teaches nothing.
    pub fn by_givens(&mut self, _: Want) -> Found {
        let mut by_rule: Vec<(usize, Vec<Finding>)> = Vec::new();
        for look in self.looks_where(true, |scope| !scope.is_global && scope.slots.len() == 1) {
            let (findings, rule) =
                (self.findings(look)?, self.board.logic.instances[self.looks[look].instances[0]].rule);
            let slot = &self.board.slots[self.scope(look).slots[0]];
            let (own, logic) = (slot.right, &self.board.logic);
            // A clue that has just one place beside it is still something to work out.
            let is_elsewhere = |clue| !logic.place_of_clue(clue).cells().eq(slot.cells.iter().copied());
            if logic.instances[self.looks[look].instances[0]].clues.iter().any(is_elsewhere) {
                continue;
            }
            let is_given = |finding: &&Finding| finding.lit == own && self.board.entry(own).is_some();
            let Some(given) = findings.iter().find(is_given).filter(|_| !self.is_pattern(look)) else { continue };
            match by_rule.last_mut().filter(|(last, _)| *last == rule) {
                Some((_, all)) => all.push(given.clone()),
                None => by_rule.push((rule, vec![given.clone()])),
            }
        }
        let deduction = |(_, all): (_, Vec<Finding>)| {
            let all = all.into_iter().unique_by(|given| given.lit).collect();
            Deduction { strain: 0, ..Deduction::new(&self.board, all, Method::Givens, difficulty::GIVEN) }
        };
        Ok(by_rule.into_iter().map(deduction).collect())
    }

    /// An unknown may have only one value, or a piece only one place.
    pub fn by_no_rule(&mut self, _: Want) -> Found {
        let rights = self.open_slots().map(|slot| self.board.slots[slot].right);
        let settled = rights.filter(|&right| self.prober.solver.value(right) == Some(true)).collect_vec();
        let findings = settled.into_iter().map(|right| self.prober.plain_finding(right)).collect_vec();
        let deduction = |finding| self.of_findings(vec![finding], Method::LastValue, difficulty::ONE_RULE);
        Ok(findings.into_iter().map(deduction).collect())
    }

    pub fn by_one_local_rule(&mut self, _: Want) -> Found {
        self.by_looks(self.looks_where(true, |scope| !scope.is_global), difficulty::ONE_RULE)
    }

    pub fn by_rules_on_the_same_places(&mut self, _: Want) -> Found {
        self.by_looks(self.looks_where(false, |_| true), difficulty::SAME_PLACES)
    }

    pub fn by_one_global_rule(&mut self, want: Want) -> Found {
        let mut found = Vec::new();
        for look in self.looks_where(true, |scope| scope.is_global) {
            if self.is_pattern(look) {
                continue;
            }
            self.prober.poll()?;
            let depth = self.prober.switch_on(&self.looks[look].instances);
            found.extend(self.by_following(look, depth, want));
            self.prober.solver.retract(depth);
        }
        Ok(found)
    }

    /// What the one instance of a look has given since it was switched on, at this depth.
    fn by_following(&mut self, look: usize, depth: usize, want: Want) -> Vec<Deduction> {
        let (board, is_everywhere) = (self.board.clone(), self.scope(look).is_everywhere);
        let condition = board.logic.instances[self.looks[look].instances[0]].condition;
        let most_near = MOST_NEAR_REASONS[usize::from(matches!(board.logic.terms.form(condition), TermForm::Loop(_)))];
        // One of the grounds is the selector.
        let difficulty = |grounds: &[Lit]| match is_everywhere {
            true if grounds.len() > most_near + 1 => difficulty::FAR_REASON,
            true => difficulty::GLOBAL_RULE,
            false => difficulty::GROUP_RULE,
        };
        if want.is_to_tell {
            // Such a rule may say many things, for many reasons. A step has those that need no other, for one reason.
            let mut findings = self.prober.first_findings(depth, false);
            let reason = |finding: &Finding| {
                (
                    board.fact(finding.lit).map(|fact| fact.value),
                    if is_everywhere { finding.grounds.clone() } else { Vec::new() },
                )
            };
            findings.sort_by_cached_key(reason);
            let by_reason = findings.chunk_by(|a, b| reason(a) == reason(b));
            return by_reason
                .map(|some| self.of_findings(some.to_vec(), Method::Rule, difficulty(&some[0].grounds)))
                .collect();
        }
        // A survey takes all that follows at once. Each is as difficult as the hardest before it, which it may need.
        let is_entry = |lit: Lit| board.entry(lit).is_some();
        let lits = self.prober.solver.found_since(depth).iter().copied().filter(|&lit| is_entry(lit)).collect_vec();
        let (mut hardest, mut findings) = (0, Vec::new());
        for lit in lits {
            hardest = hardest.max(difficulty(&self.prober.solver.causes(lit, &is_entry)));
            findings.push((hardest, Finding { lit, grounds: Vec::new(), cases: 0 }));
        }
        let deduction = |some: &[(u32, Finding)]| {
            self.of_findings(some.iter().map(|(_, finding)| finding.clone()).collect(), Method::Rule, some[0].0)
        };
        findings.chunk_by(|a, b| a.0 == b.0).map(deduction).collect()
    }

    pub fn by_cases_of_a_global_rule(&mut self, _: Want) -> Found {
        let mut looks = self.looks_where(true, |scope| scope.is_global);
        looks.retain(|&look| self.board.has_marks || !self.scope(look).slots.is_empty() || self.is_pattern(look));
        self.by_looks(looks, difficulty::MARKS)
    }

    pub fn by_two_rules(&mut self, want: Want) -> Found {
        let (limit, mut found) = (self.prober.work() + PAIRS_WORK, Vec::new());
        for pair in self.pairs() {
            if self.prober.work() >= limit || want.is_to_tell && found.len() >= ALTERNATIVES {
                break;
            }
            let instances = pair.map(|look| self.looks[look].instances[0]);
            let scope = &self.board.slots_of(&instances);
            let findings =
                self.prober.findings(&instances, Scrutiny { scope, wants_marks: false, budget: LOOK_WORK })?;
            if findings.is_empty() {
                self.barren_pairs.insert(pair, self.time);
            }
            found.extend(self.sorted_out(&findings, Method::Together, difficulty::TWO_RULES));
        }
        Ok(found)
    }

    /// The pairs that may say more than each says alone, those with the fewest open slots first. Two that share just
    /// one slot can only tell each other its values, which pencil marks do.
    fn pairs(&self) -> Vec<[usize; 2]> {
        let is_open = |&&slot: &&usize| self.prober.solver.value(self.board.slots[slot].right).is_none();
        let open = |look: usize| self.scope(look).slots.iter().filter(is_open);
        let is_local = |&look: &usize| {
            self.looks[look].instances.len() == 1 && !self.scope(look).is_global && !self.is_pattern(look)
        };
        let sizes = (0..self.looks.len()).map(|look| open(look).count()).collect_vec();
        let (mut pairs, mut shared) = (Vec::new(), FxHashMap::<usize, usize>::default());
        for look in (0..self.looks.len()).filter(|&look| is_local(&look) && sizes[look] > 0) {
            let others = open(look).flat_map(|&slot| &self.looks_at[slot]);
            others
                .filter(|&&other| other > look && is_local(&other))
                .for_each(|&other| *shared.entry(other).or_default() += 1);
            let close = shared.drain().filter(|&(_, count)| count > 1);
            pairs.extend(close.map(|(other, count)| (sizes[look] + sizes[other] - count, [look, other])));
        }
        let changed = |look: usize| if self.board.has_hidden_ties { self.time } else { self.looks[look].changed };
        let is_barren = |pair: &[usize; 2]| {
            self.barren_pairs.get(pair).is_some_and(|&when| pair.iter().all(|&look| changed(look) <= when))
        };
        pairs.retain(|(_, pair)| !is_barren(pair));
        pairs.into_iter().sorted_unstable().map(|(_, pair)| pair).collect()
    }
}
