//! Sums that are spelt out in the middle of a search.

use itertools::Itertools;

use super::super::{Constraints, Enumeration, Lit, Solver};
use crate::base::random::Random;
use crate::solvers::Outcome;

const VARIABLES: usize = 12;

#[test]
fn spelling_busy_sums_out_keeps_the_solutions() {
    let mut spelt = 0;
    for seed in 0..60 {
        let (mut random, mut solver) = (Random::new(seed), Solver::default());
        let variables = (0..VARIABLES).map(|_| solver.new_var()).collect_vec();
        let mut sums = Vec::new();
        for _ in 0..2 {
            let heaviest = 1 + random.below(3);
            let terms: Vec<(i64, Lit)> =
                variables.iter().map(|var| (1 + random.below(heaviest) as i64, var.is(random.below(2) == 0))).collect();
            let least = terms.iter().map(|&(weight, _)| weight).sum::<i64>() / 2 - random.below(3) as i64;
            let range = least..=least + random.below(3) as i64 / 2;
            solver.add_sum(None, &terms, range.clone());
            sums.push((terms, range));
        }
        let is_solution = |assignment: &u32| {
            let is_true = |&&(_, lit): &&(i64, Lit)| super::rules::holds(lit, *assignment);
            sums.iter().all(|(terms, range)| range.contains(&terms.iter().filter(is_true).map(|term| term.0).sum()))
        };
        let (mut enumeration, mut found) = (Enumeration::new(variables.clone(), &[]), Vec::<u32>::new());
        while matches!(enumeration.next(&mut solver, u64::MAX), Outcome::Solution(())) {
            found.push(variables.iter().map(|var| u32::from(solver.is_true(var.is(true))) << var.index()).sum());
            solver.spell_out_busy_sums();
        }
        found.sort_unstable();
        assert_eq!(found, (0..1 << VARIABLES).filter(is_solution).collect_vec(), "seed {seed}");
        spelt += usize::from(solver.variable_count() > VARIABLES);
    }
    assert!(spelt > 20, "sums were spelt out in only {spelt} searches");
}
