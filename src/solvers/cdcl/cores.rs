//! Unsatisfiable cores give lower bounds on a cost (the OLL algorithm: Morgado, Dodaro and Marques-Silva, 2014).
//!
//! The cost is a sum over *soft literals*, each with a price that is paid if it is false. They are all assumed true. If
//! some of them conflict, they are a *core*: at least one must be false, so the least of their prices moves into the
//! bound. A new soft literal then says that no second one of them is false, and once that is in a core too, no third.
//! With prices of 3, 3 and 5 in a core, the bound rises by 3, the last literal keeps a price of 2, and the new one
//! costs 3.
//!
//! All that is added to the solver can be made true in any solution, so the solver loses none.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::constraints::Constraints;
use super::literal::Lit;
use super::search::SatResult;
use super::solver::Solver;
use super::tuning::{CLIQUE_WORK, CORE_DROP_WORK, MOST_COUNTED_FAILURES};

pub(crate) struct Cores {
    /// What is left of each soft literal's price.
    prices: BTreeMap<Lit, i64>,
    /// New soft literals wait until the others have a solution, so that cores stay apart and small.
    waiting: Vec<(Lit, i64)>,
    /// For the soft literal that at most k of a core fail, the same for k + 1.
    successors: FxHashMap<Lit, Lit>,
    /// Only the soft literals with at least this price are assumed, so the dear ones make cores first.
    threshold: i64,
    bound: i64,
    is_spent: bool,
}

impl Cores {
    pub fn new(solver: &mut Solver, softs: &[(Lit, i64)]) -> Self {
        let mut prices = BTreeMap::new();
        softs.iter().for_each(|&(soft, price)| *prices.entry(soft).or_default() += price);
        let (waiting, successors) = (Vec::new(), FxHashMap::default());
        let mut cores = Self { prices, waiting, successors, threshold: i64::MAX, bound: 0, is_spent: false };
        cores.merge_exclusive(solver);
        cores.widen();
        cores
    }

    /// No solution costs less.
    pub fn bound(&self) -> i64 {
        self.bound
    }

    /// Whether it can raise the bound no further.
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Raises the bound for about `budget` work. It returns true at once if the solver has a solution to read.
    pub fn advance(&mut self, solver: &mut Solver, budget: u64) -> bool {
        let limit = solver.statistics().work.saturating_add(budget);
        while let Some(left @ 1..) = limit.checked_sub(solver.statistics().work).filter(|_| !self.is_spent) {
            let assumed = self.prices.iter().filter(|&(_, &price)| price >= self.threshold).map(|(&soft, _)| soft);
            match solver.solve(&assumed.collect_vec(), left) {
                SatResult::Paused => break,
                SatResult::Satisfiable => {
                    self.widen();
                    return true;
                }
                SatResult::Unsatisfiable => {
                    let core = smaller_core(solver, limit);
                    self.relax(solver, &core);
                }
            }
        }
        false
    }

    /// Makes a fact of each soft literal that no solution of this cost can do without.
    pub fn harden(&self, solver: &mut Solver, cost: i64) {
        let softs = self.prices.iter().map(|(&soft, &price)| (soft, price)).chain(self.waiting.iter().copied());
        softs.filter(|&(_, price)| price > cost - self.bound).for_each(|(soft, _)| solver.add_clause(&[soft]));
    }

    /// Assumes more soft literals.
    fn widen(&mut self) {
        if self.waiting.is_empty() {
            let next = self.prices.values().copied().filter(|&price| price < self.threshold).max();
            (self.threshold, self.is_spent) = (next.map_or(1, |price| price / 2 + 1), next.is_none());
        }
        self.waiting.drain(..).for_each(|(soft, price)| *self.prices.entry(soft).or_default() += price);
    }

    /// Takes the least of these soft literals' prices off them all, and returns it.
    fn charge(&mut self, softs: &[Lit]) -> i64 {
        let least = softs.iter().map(|soft| self.prices[soft]).min().unwrap_or(0);
        for soft in softs {
            let price = self.prices.remove(soft).unwrap_or(least) - least;
            self.prices.extend((price > 0).then_some((*soft, price)));
        }
        least
    }

    fn relax(&mut self, solver: &mut Solver, core: &[Lit]) {
        self.is_spent = core.is_empty();
        let price = self.charge(core);
        self.bound += price;
        self.waiting.extend(core.iter().filter_map(|soft| Some((*self.successors.get(soft)?, price))));
        let failures = core.iter().sorted().map(|&soft| !soft).collect_vec();
        solver.add_clause(&failures);
        let at_most = at_least(solver, &failures).into_iter().skip(1).map(|count| !count).collect_vec();
        self.successors.extend(at_most.iter().copied().tuple_windows::<(Lit, Lit)>());
        self.waiting.extend(at_most.first().map(|&soft| (soft, price)));
    }

    /// Of soft literals that all rule one another out, all but one fail. Cores would find that only pair by pair.
    fn merge_exclusive(&mut self, solver: &mut Solver) {
        let (limit, softs) = (solver.statistics().work + CLIQUE_WORK, self.prices.keys().copied().collect_vec());
        let mut excluded: FxHashMap<Lit, FxHashSet<Lit>> = FxHashMap::default();
        for &soft in &softs {
            if solver.statistics().work >= limit {
                break;
            }
            let ruled_out = solver.consequences(&[soft]).into_iter().flatten().map(|&lit| !lit);
            excluded.insert(soft, ruled_out.filter(|other| self.prices.contains_key(other)).collect());
        }
        let are_exclusive = |a: &Lit, b: &Lit| excluded.get(a).is_some_and(|others| others.contains(b));
        for &first in &softs {
            let mut clique = vec![first];
            for other in excluded.get(&first).into_iter().flatten().sorted() {
                if self.prices.contains_key(other) && clique.iter().all(|member| are_exclusive(member, other)) {
                    clique.push(*other);
                }
            }
            if clique.len() > 1 && self.prices.contains_key(&first) {
                let (price, any) = (self.charge(&clique), solver.new_lit());
                self.bound += price * (clique.len() as i64 - 1);
                solver.add_clause(&[&[!any], &clique[..]].concat());
                self.prices.insert(any, price);
            }
        }
    }
}

/// The solver's core, without the soft literals that a short search can spare.
fn smaller_core(solver: &mut Solver, limit: u64) -> Vec<Lit> {
    let mut core = solver.core();
    for soft in core.clone() {
        if core.len() > 1 && core.contains(&soft) && solver.statistics().work < limit {
            let others = core.iter().copied().filter(|&other| other != soft).collect_vec();
            if solver.solve(&others, CORE_DROP_WORK) == SatResult::Unsatisfiable {
                core = solver.core();
            }
        }
    }
    core
}

/// Literals that are true if at least 1, 2, 3 and so on of these are.
fn at_least(solver: &mut Solver, lits: &[Lit]) -> Vec<Lit> {
    if lits.len() <= 1 {
        return lits.to_vec();
    }
    let (left, right) = lits.split_at(lits.len() / 2);
    let (left, right) = (at_least(solver, left), at_least(solver, right));
    let counts = (0..lits.len().min(MOST_COUNTED_FAILURES)).map(|_| solver.new_lit()).collect_vec();
    let unless = |side: &[Lit], count: usize| count.checked_sub(1).map(|index| !side[index]);
    for (from_left, from_right) in (0..=left.len()).cartesian_product(0..=right.len()) {
        if let Some(&count) = (from_left + from_right).checked_sub(1).and_then(|index| counts.get(index)) {
            let clause = [unless(&left, from_left), unless(&right, from_right), Some(count)];
            solver.add_clause(&clause.into_iter().flatten().collect_vec());
        }
    }
    counts
}
