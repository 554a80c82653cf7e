//! A position that is being filled in, and the order in which ways to go on are tried.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::board::{Board, Subject};
use super::deduction::{Deduction, Marks, Trace};
use super::judge::Judge;
use super::prober::{Finding, Prober};
use crate::base::search::Stopped;
use crate::model::logic::Method;
use crate::{Level, Placement, SearchOptions, Solution};

/// One instance, or all those that read the same places.
pub(super) struct Look {
    pub instances: Vec<usize>,
    /// What it says of the position, unless that has changed since.
    pub findings: Option<Arc<[Finding]>>,
    /// When one of its slots was last filled.
    pub changed: usize,
}

/// What is asked of the search for deductions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    /// The easiest.
    Easiest,
    /// Any that are at most of this level, as soon as possible.
    Within(Level),
}

pub(super) struct Reasoner {
    pub board: Arc<Board>,
    pub options: SearchOptions,
    pub prober: Prober,
    /// The instances that may be used.
    pub instances: Vec<usize>,
    pub looks: Vec<Look>,
    /// By slot.
    pub looks_at: Vec<Vec<usize>>,
    pub is_filled: Vec<bool>,
    /// The slots that are filled, in order. Its length serves as the time.
    pub history: Vec<usize>,
    /// When each pair of looks was last found to say nothing.
    pub barren_pairs: FxHashMap<[usize; 2], usize>,
    pub marks: Marks,
    /// Made when it is first needed, which in an easy puzzle may be never.
    pub judge: Option<Judge>,
}

impl Reasoner {
    /// The position must be part of the board's solution.
    pub fn new(board: &Arc<Board>, instances: Vec<usize>, position: &Solution, options: &SearchOptions) -> Self {
        let looks = looks(board, &instances);
        let mut looks_at = vec![Vec::new(); board.slots.len()];
        for (index, look) in looks.iter().enumerate() {
            board.scopes[look.instances[0]].slots.iter().for_each(|&slot| looks_at[slot].push(index));
        }
        let mut reasoner = Self {
            board: board.clone(),
            options: options.clone(),
            prober: Prober::new(board, options),
            instances,
            looks,
            looks_at,
            is_filled: vec![false; board.slots.len()],
            history: Vec::new(),
            barren_pairs: FxHashMap::default(),
            marks: Marks::default(),
            judge: None,
        };
        let placed: FxHashSet<&Placement> = position.placements().iter().chain(&board.givens).collect();
        let filled = board.slots.iter().positions(|slot| match &slot.subject {
            Subject::Value(variable, _) => position.values.get(*variable).is_some(),
            Subject::Placement(placement) => placed.contains(placement),
            Subject::Gap(cell) => position.gaps().binary_search(cell).is_ok(),
            Subject::Aside => false,
        });
        reasoner.fill(&filled.collect_vec());
        reasoner
    }

    pub fn fill(&mut self, slots: &[usize]) {
        let new =
            slots.iter().copied().filter(|&slot| !std::mem::replace(&mut self.is_filled[slot], true)).collect_vec();
        self.history.extend(&new);
        self.prober.grant(&new.iter().map(|&slot| self.board.slots[slot].right).collect_vec());
        let is_global = |look: &Look| self.board.has_hidden_ties || self.board.scopes[look.instances[0]].is_global;
        let global = self.looks.iter().positions(is_global).collect_vec();
        for &look in new.iter().flat_map(|&slot| &self.looks_at[slot]).chain(&global) {
            (self.looks[look].findings, self.looks[look].changed) = (None, self.history.len());
        }
    }

    /// The slots that are still to be filled.
    pub fn open_slots(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.board.slots.len()).filter(|&slot| self.board.slots[slot].is_sought() && !self.is_filled[slot])
    }

    pub fn judge(&mut self) -> &mut Judge {
        let (board, options) = (&self.board, &self.options);
        let judge =
            self.judge.get_or_insert_with(|| Judge::new(board.solver.clone(), board.selectors.clone(), options));
        judge.tell_facts(self.history.iter().map(|&slot| board.slots[slot].right));
        judge
    }

    /// The deduction of the values among these findings.
    pub fn deduction<'f>(
        &self,
        findings: impl IntoIterator<Item = &'f Finding>,
        method: Method,
        floor: Level,
    ) -> Option<Deduction> {
        let deduction = Trace::new(&self.board, &self.marks, findings).finish(&self.is_filled, method, floor);
        (!deduction.slots.is_empty()).then_some(deduction)
    }

    /// The deductions that need no search, the easiest first.
    pub fn deductions(&mut self, want: Want) -> Result<Vec<Deduction>, Stopped> {
        let (depth, mut found) = (self.prober.solver.depth(), Vec::new());
        let outcome = self.try_each_way(want, &mut found);
        self.prober.solver.retract(depth);
        self.marks = Marks::default();
        found.retain(|deduction| want.allows(deduction.level));
        found.sort_by_key(Deduction::rank);
        outcome.map(|()| found)
    }

    fn try_each_way(&mut self, want: Want, found: &mut Vec<Deduction>) -> Result<(), Stopped> {
        type Way = fn(&mut Reasoner, Want) -> Result<Vec<Deduction>, Stopped>;
        // Each with the best that it can give: a level, and a number of instances.
        let ways: [(Way, Level, usize); 8] = [
            (Self::by_no_rule, Level::Easy, 0),
            (Self::by_one_local_rule, Level::Easy, 1),
            (Self::by_one_global_rule, Level::Easy, 1),
            (Self::by_cases_of_a_global_rule, Level::Easy, 1),
            (Self::by_two_rules, Level::Easy, 2),
            (Self::by_pencil_marks, Level::Easy, 2),
            (Self::by_further_marks, Level::Medium, usize::MAX),
            (Self::by_probing, Level::Medium, usize::MAX),
        ];
        for (way, level, instances) in ways {
            let is_enough = |known: &Deduction| match want {
                Want::Easiest => (known.level, known.rules_to_read()) <= (level, instances),
                Want::Within(most) => known.level <= most,
            };
            if !want.allows(level) || found.iter().any(is_enough) {
                break;
            }
            found.extend(way(self, want)?);
        }
        Ok(())
    }
}

impl Want {
    pub fn allows(self, level: Level) -> bool {
        !matches!(self, Self::Within(most) if most < level)
    }
}

fn looks(board: &Board, instances: &[usize]) -> Vec<Look> {
    let mut by_scope: BTreeMap<&[usize], Vec<usize>> = BTreeMap::new();
    for &instance in instances.iter().filter(|&&instance| !board.scopes[instance].is_global) {
        by_scope.entry(&board.scopes[instance].slots).or_default().push(instance);
    }
    let alone = instances.iter().map(|&instance| vec![instance]);
    let together = by_scope.into_values().filter(|instances| instances.len() > 1);
    alone.chain(together).map(|instances| Look { instances, findings: None, changed: 0 }).collect()
}
