//! A problem has the same models in the solver, as DIMACS, and by brute force.

use super::super::{Constraints, Dimacs, Enumeration, Lit, Solver, Var};
use super::rules::{Rule, random_lits};
use super::{Case, holds_for_random_cases, simpler_lists};
use crate::base::random::Random;
use crate::solvers::Outcome;

const VARIABLES: usize = 8;

impl Case for Vec<Rule> {
    fn random(random: &mut Random) -> Self {
        let mut rules = vec![Rule::random_sum(random, VARIABLES)];
        rules.extend((0..random.below(3)).map(|_| Rule::random(random, VARIABLES)));
        if random.below(8) == 0 {
            rules.push(Rule::AtMostOne(random_lits(random, VARIABLES, 14)));
        }
        rules
    }

    fn simpler(&self) -> Vec<Self> {
        simpler_lists(self, Rule::simpler)
    }
}

pub fn read(text: &str) -> Solver {
    let (header, body) = text.split_once('\n').unwrap();
    let sizes: Vec<usize> = header.strip_prefix("p cnf ").unwrap().split(' ').map(|n| n.parse().unwrap()).collect();
    assert_eq!(sizes[1..], [body.lines().count()]);
    let mut solver = Solver::default();
    let variables: Vec<Var> = (0..sizes[0]).map(|_| solver.new_var()).collect();
    for line in body.lines() {
        let numbers = line.strip_suffix('0').unwrap().split_whitespace().map(|word| word.parse::<isize>().unwrap());
        solver.add_clause(&numbers.map(|n| variables[n.unsigned_abs() - 1].is(n > 0)).collect::<Vec<Lit>>());
    }
    solver
}

/// What `read` makes of each model of all the variables, sorted.
pub fn all_models<T: Ord>(mut solver: Solver, read: impl Fn(&Solver) -> T) -> Vec<T> {
    let mut enumeration = Enumeration::new((0..solver.variable_count()).map(Var::new), &[]);
    let next = || (enumeration.next(&mut solver, u64::MAX) == Outcome::Solution(())).then(|| read(&solver));
    let mut models: Vec<T> = std::iter::from_fn(next).collect();
    models.sort_unstable();
    models
}

fn stated<C: Constraints + Default>(rules: &[Rule]) -> C {
    let mut problem = C::default();
    (0..VARIABLES).for_each(|_| _ = problem.new_var());
    rules.iter().for_each(|rule| rule.state(&mut problem));
    problem
}

#[test]
fn clauses_keep_the_models_and_their_number() {
    holds_for_random_cases(600, |rules: &Vec<Rule>| {
        let lits: Vec<Lit> = (0..VARIABLES).map(|index| Var::new(index).is(true)).collect();
        let bits = |solver: &Solver| lits.iter().rfold(0, |bits, &lit| 2 * bits + u32::from(solver.is_true(lit)));
        let expected: Vec<u32> =
            (0..1 << VARIABLES).filter(|&bits| rules.iter().all(|rule| rule.allows(bits))).collect();
        assert_eq!(all_models(stated::<Solver>(rules), bits), expected);
        assert_eq!(all_models(read(&stated::<Dimacs>(rules).to_string()), bits), expected);
    });
}

#[test]
fn a_long_exactly_one_has_a_model_for_each_literal() {
    let mut dimacs = Dimacs::default();
    let lits: Vec<Lit> = (0..40).map(|_| dimacs.new_lit()).collect();
    dimacs.add_exactly_one(&lits);
    let chosen = |solver: &Solver| lits.iter().copied().filter(|&lit| solver.is_true(lit)).collect::<Vec<_>>();
    assert_eq!(all_models(read(&dimacs.to_string()), chosen), lits.chunks(1).collect::<Vec<_>>());
}

#[test]
fn the_text_is_dimacs() {
    let mut dimacs = Dimacs::default();
    let [a, b] = [dimacs.new_lit(), dimacs.new_lit()];
    dimacs.add_exactly_one(&[a, !b]);
    dimacs.add_clause(&[]);
    assert_eq!(dimacs.to_string(), "p cnf 2 3\n1 -2 0\n-1 2 0\n0\n");
}
