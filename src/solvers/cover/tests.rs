//! These test every method against brute force, on seeded random matrices.

use std::sync::Arc;

use itertools::{Itertools, izip};
use num_bigint::BigUint;

use super::first_open::FirstOpen;
use super::kernel::AnyKernel;
use super::probe::Handover;
use super::sweep::{DeadEnds, Overflow, Plan};
use super::unit::Sink;
use super::*;
use crate::base::random::Random;
use crate::solvers::Outcome;
use crate::{SearchOptions, Solver};

pub(super) type Solutions = Vec<Vec<u32>>;

/// The seed also picks the features, so that plain matrices are as common as those with everything.
fn random_matrix(seed: u64) -> Matrix {
    let mut random = Random::new(seed);
    let has = |feature: u32| seed >> feature & 1 == 1;
    let mut item = |index| match random.below(6) {
        0 if has(0) => Item::between(random.below(3) as u32, 2 + random.below(2) as u32),
        1 if has(1) && index > 2 => Item::COLOURED,
        2 | 3 if has(2) => Item::OPTIONAL,
        _ => Item::EXACT,
    };
    let items = (0..4 + seed as usize / 16 % 7).map(&mut item).collect_vec();
    let mut builder = MatrixBuilder::new(items.clone());
    for _ in 0..if seed.is_multiple_of(5) && !has(0) { 150 } else { 8 + random.below(16) } {
        let size = if seed.is_multiple_of(5) { 3 } else { 1 + random.below(3) };
        let mut used = (0..size).map(|_| random.below(items.len())).unique().collect_vec();
        if used.iter().all(|&item| items[item].coloured) {
            used.push(0);
        }
        builder.push(used.into_iter().map(|item| Entry {
            item: item as u32,
            colour: if items[item].coloured { random.below(4) as u32 } else { 0 },
            amount: if items[item].is_counted() && has(3) { 1 + random.below(2) as u32 } else { 1 },
        }));
    }
    builder.finish()
}

pub(super) fn brute_force(matrix: &Matrix) -> Solutions {
    fn extend(matrix: &Matrix, chosen: &mut Vec<u32>, solutions: &mut Solutions) {
        let mut complete = true;
        for id in matrix.item_ids() {
            let uses = chosen.iter().filter_map(|&option| matrix.entry(option, id)).collect_vec();
            let shared = uses.len() > 1 && uses.iter().all(|entry| entry.shares_with(uses[0]));
            let used = if shared { 1 } else { uses.iter().map(|entry| entry.amount).sum() };
            if used > matrix.item(id).max {
                return;
            }
            complete &= used >= matrix.item(id).min;
        }
        solutions.extend(complete.then(|| chosen.clone()));
        let last = chosen.last().copied();
        for option in matrix.options().filter(|&option| Some(option) > last) {
            chosen.push(option);
            extend(matrix, chosen, solutions);
            chosen.pop();
        }
    }
    let mut solutions = Vec::new();
    extend(matrix, &mut Vec::new(), &mut solutions);
    solutions
}

pub(super) fn cases() -> impl Iterator<Item = (u64, Matrix, Solutions)> {
    (0..480)
        .map(|seed| (seed, random_matrix(seed)))
        .filter(|(seed, matrix)| !seed.is_multiple_of(5) || matrix.items().len() < 8)
        .map(|(seed, matrix)| {
            let solutions = brute_force(&matrix);
            (seed, matrix, solutions)
        })
}

pub(super) fn sorted(solutions: Solutions) -> Solutions {
    solutions.into_iter().map(|solution| solution.into_iter().sorted().collect_vec()).sorted().collect()
}

/// Pauses after every `room` options' worth of solutions, and resumes from the remainder.
fn enumerate(engine: &Engine, units: Vec<Unit>, room: usize) -> Solutions {
    let (mut pending, mut solutions) = (units, Vec::new());
    while let Some(unit) = pending.pop() {
        let mut sink = Sink::keeping(u64::MAX / 2, room);
        engine.run(&unit, None, &mut sink);
        solutions.append(&mut sink.kept);
        pending.extend(sink.remainder.into_iter().rev());
    }
    solutions
}

#[test]
fn tree_searches_agree_with_brute_force_however_often_they_pause() {
    let mut solved = 0;
    for (seed, matrix, expected) in cases() {
        solved += usize::from(!expected.is_empty());
        for (solver, room) in [Solver::Auto, Solver::Dlx].into_iter().cartesian_product([1, 50, usize::MAX]) {
            let found = enumerate(&Engine::new(&matrix, solver), vec![Unit::root()], room);
            assert_eq!(sorted(found), expected, "seed {seed}, {solver:?}, room {room}");
        }
    }
    assert!(solved > 200, "only {solved} matrices have solutions");
}

#[test]
fn every_kernel_gives_the_same_solutions_in_the_same_order() {
    for (seed, matrix, _) in cases() {
        let with_kernel = |kernel| {
            let mut engine = Engine::new(&matrix, Solver::Auto);
            engine.kernel = kernel;
            enumerate(&engine, vec![Unit::root()], 50)
        };
        assert!(AnyKernel::available().into_iter().map(with_kernel).all_equal(), "seed {seed}");
    }
}

#[test]
fn the_units_of_a_split_hold_every_solution_once() {
    for (seed, matrix, expected) in cases() {
        for solver in [Solver::Auto, Solver::Dlx] {
            let engine = Engine::new(&matrix, solver);
            let units = split(engine.matrix(), vec![Unit::root()], 12);
            assert_eq!(sorted(enumerate(&engine, units, usize::MAX)), expected, "seed {seed}, {solver:?}");
        }
    }
}

#[test]
fn handing_over_at_any_depth_keeps_the_count() {
    let mut handed_over = 0;
    for (seed, matrix, expected) in cases() {
        let engine = Engine::new(&matrix, Solver::Auto);
        for (depth, units, is_in_order) in [(2, 1, false), (2, 6, true), (1, 6, false), (0, 1, true), (0, 6, false)] {
            let tags = (0..matrix.option_count() as u32).map(|option| option % 3).collect_vec();
            let Some(search) = FirstOpen::new(engine.matrix(), &tags, seed % 3 == 0, |_| true) else { continue };
            let handover = Handover { search, depth, is_in_order };
            let count = |unit: &Unit| {
                let mut sink = Sink::counting(u64::MAX / 2, &tags, 0, None);
                engine.run(unit, Some(&handover), &mut sink);
                sink.sparse_tally.into_iter().flat_map(|(key, count)| std::iter::repeat_n(key, count as usize))
            };
            let found = split(engine.matrix(), vec![Unit::root()], units).iter().flat_map(count).sorted().collect_vec();
            let keys =
                expected.iter().map(|solution| solution.iter().map(|&option| tags[option as usize]).sum::<u32>());
            assert_eq!(found, keys.sorted().collect_vec(), "seed {seed}, depth {depth}");
            handed_over += 1;
        }
    }
    assert!(handed_over > 300);
}

#[test]
fn sweeps_agree_with_brute_force_even_with_almost_no_memory() {
    let mut swept = 0;
    for (seed, matrix, expected) in cases() {
        let Some(plan) = Plan::new(&matrix) else { continue };
        for memory in [1 << 20, 400] {
            let (count, _) = plan.count(memory, Overflow::Divide, &mut |_| Ok(true)).unwrap().unwrap();
            assert_eq!(count, BigUint::from(expected.len()), "seed {seed}, {memory} bytes");
        }
        let unthinned = plan.sample(usize::MAX, &mut Random::new(seed), &SearchOptions::new()).unwrap();
        assert_eq!(unthinned, (0.0, expected.len() as f64), "seed {seed}");
        let (mut search, mut found) = (DeadEnds::new(plan), Vec::new());
        loop {
            match search.advance(100) {
                Outcome::Solution(solution) => found.push(solution),
                Outcome::Paused => {}
                Outcome::Finished | Outcome::GaveUp => break,
            }
        }
        assert_eq!(sorted(found), expected, "seed {seed}");
        swept += 1;
    }
    assert!(swept > 200);
}

/// The strip has a Fibonacci number of tilings, which is too large for a float.
#[test]
fn thinned_sweeps_come_close_to_the_number_of_domino_tilings() {
    let log_of_fibonacci = 2001.0 * f64::midpoint(1.0, 5f64.sqrt()).log10() - 5f64.sqrt().log10();
    for (rows, columns, log_count) in [(12, 12, 53_060_477_521_960_000f64.log10()), (2000, 2, log_of_fibonacci)] {
        let mut builder = MatrixBuilder::new(vec![Item::EXACT; (rows * columns) as usize]);
        for (row, column) in (0..rows).cartesian_product(0..columns) {
            let cell = row * columns + column;
            let others = [(column + 1 < columns).then_some(cell + 1), (row + 1 < rows).then_some(cell + columns)];
            others.into_iter().flatten().for_each(|other| builder.push([cell, other].map(Entry::plain)));
        }
        let (plan, mut random, mut samples) =
            (Plan::new(&builder.finish()).unwrap(), Random::new(0), Samples::default());
        for _ in 0..20 {
            let (log_scale, total) = plan.sample(100, &mut random, &SearchOptions::new()).unwrap();
            samples.add(log_scale, total);
        }
        assert!((samples.log_mean() - log_count).abs() < 0.15, "{rows} x {columns}: {}", samples.log_mean());
    }
}

/// Langford pairs: 26 arrangements and their reversals for 7, and 17,792 and theirs for 11.
pub(super) fn langford(pairs: u32) -> Matrix {
    let mut builder = MatrixBuilder::new(vec![Item::EXACT; 3 * pairs as usize]);
    for (pair, slot) in (0..pairs).cartesian_product(0..2 * pairs).filter(|(pair, slot)| slot + pair + 2 < 2 * pairs) {
        builder.push([pair, pairs + slot, pairs + slot + pair + 2].map(Entry::plain));
    }
    builder.finish()
}

#[test]
fn threads_change_neither_the_count_nor_the_order() {
    let engine = Arc::new(Engine::new(&langford(11), Solver::Auto));
    let with_threads = |threads| {
        let options = SearchOptions::new().threads(threads);
        let mut ledger = Ledger::new(vec![Unit::root()], 1);
        let counting =
            Counting { engine: &engine, group: &Group::default(), tags: &[], options: &options, resumable: false };
        counting.run(&mut ledger, &mut |_| Ok(())).unwrap();
        assert_eq!(ledger.totals, [BigUint::from(2 * 17_792u32)]);
        let mut stream = Stream::new(engine.clone(), Unit::root(), vec![Unit::root()], &options);
        std::iter::from_fn(|| stream.next().unwrap()).collect_vec()
    };
    let alone = with_threads(1);
    assert_eq!(alone.len(), 2 * 17_792);
    assert!(alone == with_threads(2) && alone == with_threads(5));
}

#[test]
fn a_sweep_by_key_agrees_with_brute_force() {
    let mut swept = 0;
    for (seed, matrix, expected) in cases() {
        let Some(plan) = Plan::new(&matrix) else { continue };
        let mut random = Random::new(seed);
        let tags = (0..matrix.option_count()).map(|_| random.below(4) as u32).collect_vec();
        let keys = expected.iter().map(|solution| solution.iter().map(|&option| tags[option as usize]).sum::<u32>());
        let expected = keys.counts().into_iter().map(|(key, count)| (key, count as u64)).sorted().collect_vec();
        let found = plan.count_by_key(&tags, usize::MAX, &mut |_| Ok(true)).unwrap().unwrap();
        assert_eq!(found.totals, expected, "seed {seed}");
        swept += usize::from(expected.len() > 1);
    }
    assert!(swept > 50, "only {swept} matrices had several keys");
}

/// Queens on a board with a symmetric pattern of holes. `per_line` copies may share a diagonal.
fn queens(side: u32, seed: u64, per_line: u32) -> Matrix {
    let diagonals = 2 * side - 1;
    let items = [vec![Item::EXACT; 2 * side as usize], vec![Item::between(0, per_line); 2 * diagonals as usize]];
    let mut builder = MatrixBuilder::new(items.concat());
    for (row, column) in (0..side).cartesian_product(0..side) {
        let [near, far] = [row, column].map(|index| index.min(side - 1 - index));
        if seed == 0 || Random::new(seed << 8 | u64::from(near.min(far) << 4 | near.max(far))).below(7) > 0 {
            let (down, up) = (2 * side + row + column, 2 * side + diagonals + side - 1 + row - column);
            builder.push([row, side + column, down, up].map(Entry::plain));
        }
    }
    builder.finish()
}

#[test]
fn breaking_symmetries_that_fix_no_item_keeps_the_count_and_one_solution_of_each_orbit() {
    let mut with_sets = 0;
    for ((side, per_line), seed) in [(5, 1), (5, 2), (6, 2), (7, 1), (8, 1)].into_iter().cartesian_product(0..8) {
        let engine = Engine::new(&queens(side, seed, per_line), Solver::Auto);
        let (group, all) =
            (Group::of_matrix(engine.matrix()), sorted(enumerate(&engine, vec![Unit::root()], usize::MAX)));
        let seeds = group.seeds(engine.matrix(), Unit::root());
        let count = |seed: &Unit| seed.weight as usize * enumerate(&engine, vec![seed.clone()], usize::MAX).len();
        assert_eq!(seeds.iter().map(count).sum::<usize>(), all.len(), "side {side}, seed {seed}");
        let orbits = all.iter().filter(|&one| group.images(one).all(|image| image >= *one)).count();
        assert_eq!(
            all.iter().filter(|one| group.is_representative(one, &seeds)).count(),
            orbits,
            "side {side}, seed {seed}"
        );
        with_sets += usize::from(orbits > 0 && seeds.iter().any(|seed| seed.skipped().next().is_some()));
    }
    assert!(with_sets > 10, "only {with_sets} boards were split by sets of options");
}

#[test]
fn repeated_searches_under_assumptions_agree_with_brute_force() {
    let (mut sliced, options) = (0, SearchOptions::new());
    for (seed, matrix, all) in cases() {
        let mut random = Random::new(seed);
        for kernel in AnyKernel::available() {
            let mut engine = Engine::new(&matrix, Solver::Auto);
            engine.kernel = kernel;
            let search = Repeated::new(Arc::new(engine));
            let mut some_options =
                || (0..random.below(3)).map(|_| random.below(matrix.option_count()) as u32).unique().collect();
            // Some batches have more cases than any kernel has lanes, and some so few that lanes share them.
            let batch = (0..[1, 5, 600][seed as usize % 16 / 7]).map(|_| (some_options(), some_options()));
            let batch = batch.map(|(taken, skipped)| Assumptions { taken, skipped }).collect_vec();
            let batch = batch.iter().take(if search.batch() > 600 && all.len() < 100 { 600 } else { 5 }).collect_vec();
            let counts = search.count(&batch, u64::MAX / 2, &options).answers;
            let listed = search.solutions(&batch, usize::MAX, u64::MAX / 2, &options).answers;
            let firsts = search.solutions(&batch, 1, u64::MAX / 2, &options).answers;
            for (assumed, count, listed, first) in izip!(&batch, counts, listed, &firsts) {
                let agrees = |solution: &&Vec<u32>| {
                    assumed.taken.iter().all(|option| solution.contains(option))
                        && !assumed.skipped.iter().any(|option| solution.contains(option))
                };
                let expected = all.iter().filter(agrees).cloned().collect_vec();
                assert_eq!(sorted(listed.unwrap()), expected, "seed {seed}, {kernel:?}");
                assert_eq!(count, Some(expected.len() as u64), "seed {seed}, {kernel:?}");
                // A case whose first solution takes many guesses, and is not its only one, is left to another search.
                let first = first.clone().map_or_else(|| expected[1..2].to_vec(), sorted);
                assert!(first.len() == expected.len().min(1) && first.iter().all(|one| expected.contains(one)));
                sliced += usize::from(expected.len() > 1 && search.stats().methods().any(|one| one.contains("sliced")));
            }
            let alone = search.solutions(&batch[..1], 1, u64::MAX / 2, &options).answers;
            assert_eq!(alone[0], firsts[0], "seed {seed}: the first solution depends on the other cases");
        }
    }
    assert!(sliced > 200, "only {sliced} cases that need a guess were bit-sliced");
}
