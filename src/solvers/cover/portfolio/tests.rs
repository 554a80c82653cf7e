//! These test each strategy alone against brute force, and all of them together against the tree search.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::strategies::{Strategies, Strategy};
use super::{Purpose, Schedule};
use crate::base::random::Random;
use crate::solvers::Outcome;
use crate::solvers::cover::tests::{Solutions, brute_force, cases, langford, sorted};
use crate::solvers::cover::{Counting, Decision, Engine, Entry, Group, Item, Ledger, Matrix, MatrixBuilder};
use crate::solvers::cover::{SearchNode, Stream, Unit, split};
use crate::{SearchOptions, Solver};

/// Copies of two pieces on optional cells, with little room to spare, or none, or too little.
fn loose_packing(seed: u64) -> Matrix {
    let mut random = Random::new(seed);
    let copies = [1 + random.below(3), random.below(3)];
    let cells = 2 * copies[0] + 3 * copies[1] + random.below(3);
    let pieces = copies.map(|copies| Item::between(copies as u32, copies.max(1) as u32));
    let mut builder = MatrixBuilder::new([&pieces[..], &vec![Item::OPTIONAL; cells]].concat());
    for piece in (0..2).cycle().take(10 + random.below(12)) {
        let mut covered = (2..2 + cells as u32).collect_vec();
        random.shuffle(&mut covered);
        builder.push(covered.into_iter().take(2 + piece).chain([piece as u32]).map(Entry::plain));
    }
    builder.finish()
}

fn all_cases() -> impl Iterator<Item = (u64, Matrix, Solutions)> {
    let loose = (0..300).map(|seed| (seed, loose_packing(seed), brute_force(&loose_packing(seed))));
    cases().filter(|(.., solutions)| solutions.len() < 300).chain(loose)
}

/// Up to two decisions that do not contradict each other.
fn random_unit(matrix: &Matrix, seed: u64) -> Unit {
    let (mut random, options) = (Random::new(seed), matrix.options().collect_vec());
    let length = if options.is_empty() { 0 } else { random.below(3) };
    let decision = |_| [Decision::Take, Decision::Skip][random.below(2)](options[random.below(options.len())]);
    let unit = Unit::new((0..length).map(decision).collect_vec());
    if SearchNode::at(matrix, &unit).is_some() { unit } else { Unit::root() }
}

fn within(unit: &Unit, solutions: Solutions) -> Solutions {
    let fits = |solution: &Vec<u32>| {
        unit.taken().all(|option| solution.contains(&option))
            && !unit.skipped().any(|option| solution.contains(&option))
    };
    solutions.into_iter().filter(fits).collect()
}

#[test]
fn a_strategy_that_finishes_has_given_just_the_solutions() {
    use Strategy::*;
    let methods = [Parity, Weights, Cdcl, Tight, TightRemembering, Restarts];
    let mut finished = methods.map(|_| 0);
    for (seed, matrix, solutions) in all_cases() {
        let (engine, unit) = (Engine::new(&matrix, Solver::Auto), random_unit(&matrix, seed));
        let expected = within(&unit, solutions);
        let strategies = Strategies::new(&engine, vec![unit], Purpose::Listing(seed));
        for (strategy, finished) in methods.into_iter().zip(&mut finished) {
            let (Some(mut search), mut found) = (strategies.start(strategy), Vec::new()) else { continue };
            loop {
                match search.advance(1 + seed % 3 * 5000) {
                    Outcome::Solution(options) => found.push(strategies.whole_solution(options)),
                    Outcome::Paused => {}
                    Outcome::GaveUp => break,
                    Outcome::Finished => {
                        assert_eq!(sorted(found), expected, "seed {seed}, {strategy:?}");
                        *finished += 1;
                        break;
                    }
                }
            }
        }
    }
    assert!(finished.iter().all(|&times| times > 20), "{finished:?}");
}

#[test]
fn cdcl_lists_and_counts_any_units() {
    for (seed, matrix, solutions) in all_cases() {
        let (engine, options) = (Arc::new(Engine::new(&matrix, Solver::Learning)), SearchOptions::new());
        let mut ledger = Ledger::new(split(engine.matrix(), vec![Unit::root()], 6), 1);
        Counting { engine: &engine, group: &Group::default(), tags: &[], options: &options, resumable: false }
            .run(&mut ledger, &mut |_| Ok(()))
            .unwrap();
        assert_eq!(ledger.totals, [BigUint::from(solutions.len())], "seed {seed}");

        let unit = random_unit(&matrix, seed);
        let mut stream = Stream::of(&engine, unit.clone(), &options);
        let listed = std::iter::from_fn(|| stream.next().unwrap()).collect();
        assert_eq!(sorted(listed), within(&unit, solutions), "seed {seed}");
    }
}

/// The other strategies start with a lead, so that several searches give solutions in turn.
#[test]
fn a_listing_has_each_solution_once_whoever_ends_it() {
    let engine = Arc::new(Engine::new(&langford(8), Solver::Auto));
    let listing = |lead: u64, decide_after: usize, threads: usize| {
        let mut stream = Stream::of(&engine, Unit::root(), &SearchOptions::new().threads(threads));
        *stream.schedule_mut() = Schedule::with_lead(&engine, lead);
        let mut listed = std::iter::from_fn(|| stream.next().unwrap()).take(decide_after).collect_vec();
        stream.schedule_mut().keep_the_best();
        listed.extend(std::iter::from_fn(|| stream.next().unwrap()));
        listed
    };
    let mut orders = Vec::new();
    for (lead, decide_after) in [0, 200_000, 400_000, 50_000_000].into_iter().cartesian_product([3, usize::MAX]) {
        let listed = listing(lead, decide_after, 1);
        assert_eq!(listed, listing(lead, decide_after, 3));
        orders.push(listed);
    }
    assert!(orders.iter().unique().count() >= 3, "the portfolio changed nothing");
    assert_eq!(orders[0].len(), 300);
    assert!(orders.into_iter().map(sorted).all_equal());
}
