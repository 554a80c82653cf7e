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

/// Tiles in a row of three and one of two or three, with colours where they meet. Some tiles have two copies, some fit
/// only the first column, and some cover two cells.
fn edge_matching(seed: u64) -> Matrix {
    let mut random = Random::new(seed);
    let (cells, tiles) = (5 + seed as u32 % 2, 4 + random.below(3) as u32);
    let cell = |index| if index == 4 && seed.is_multiple_of(3) { Item::OPTIONAL } else { Item::EXACT };
    let supplies =
        (0..tiles).map(|_| [Item::EXACT, Item::OPTIONAL, Item::between(1, 2)][random.below(3)]).collect_vec();
    let edges = (0..cells).array_combinations().filter(|[a, b]| b - a == 3 || b - a == 1 && b % 3 != 0).collect_vec();
    let items = (0..cells).map(cell).chain(supplies).chain(edges.iter().map(|_| Item::COLOURED));
    let mut builder = MatrixBuilder::new(items.collect());
    for (place, tile) in (0..cells).cartesian_product(0..tiles).filter(|&(place, tile)| place % 3 != 0 || tile < 2) {
        let covered = if place == 1 && tile == 3 { place..place + 2 } else { place..place + 1 };
        let touched = edges.iter().positions(|[a, b]| covered.contains(a) != covered.contains(b));
        let colours = touched.map(|edge| Entry {
            item: cells + tiles + edge as u32,
            colour: 1 + random.below(5) as u32 / 4,
            amount: 1,
        });
        builder.push(covered.clone().chain([cells + tile]).map(Entry::plain).chain(colours));
    }
    builder.finish()
}

/// Three sorts of large rectangle on a board of 6 x 8, each with bounds on its copies.
fn rectangles(seed: u64) -> Matrix {
    let mut random = Random::new(seed);
    let sizes = [(3, 4), (6, 2), [(3, 3), (2, 4), (3, 5), (4, 4)][seed as usize % 4]];
    let copies = sizes.map(|_| Item::between(random.below(5) as u32 / 3, 2 + random.below(3) as u32));
    let mut builder = MatrixBuilder::new([&[Item::EXACT; 48][..], &copies].concat());
    for ((height, width), piece) in sizes.into_iter().zip(48..) {
        for (top, left) in (0..=6 - height).cartesian_product(0..=8 - width) {
            let cells = (top..top + height).cartesian_product(left..left + width).map(|(row, column)| 8 * row + column);
            builder.push(cells.chain([piece]).map(Entry::plain));
        }
    }
    builder.finish()
}

fn all_cases() -> impl Iterator<Item = (u64, Matrix, Solutions)> {
    let made =
        |make: fn(u64) -> Matrix, seeds| (0..seeds).map(move |seed| (seed, make(seed), brute_force(&make(seed))));
    let small = cases().filter(|(.., solutions)| solutions.len() < 300);
    small.chain(made(loose_packing, 300)).chain(made(edge_matching, 100)).chain(made(rectangles, 60))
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
    let methods = [Parity, Weights, Cdcl, Tight, TightRemembering, Corners, Matching, Restarts];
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
fn a_search_of_the_likely_options_never_says_that_it_has_finished() {
    let mut solved = 0;
    for seed in 0..60 {
        let (matrix, likely) = (edge_matching(seed), |option: u32| option % 7 != 3);
        let flags = (0..matrix.option_count() as u32).map(likely).collect();
        let engine = Engine::new(&matrix, Solver::Auto).preferring(Some(flags));
        let strategies = Strategies::new(&engine, vec![Unit::root()], Purpose::Listing(seed));
        let (Some(mut search), all) = (strategies.start(Strategy::MatchingTheLikely), brute_force(&matrix)) else {
            continue;
        };
        loop {
            match search.advance(1000) {
                Outcome::Solution(options) => {
                    assert!(all.contains(&sorted(vec![strategies.whole_solution(options)])[0]), "seed {seed}");
                    solved += 1;
                }
                Outcome::Paused => {}
                Outcome::GaveUp => break,
                Outcome::Finished => panic!("seed {seed}"),
            }
        }
    }
    assert!(solved > 10, "only {solved} solutions");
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
