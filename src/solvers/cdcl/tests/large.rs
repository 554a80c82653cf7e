//! These problems have known answers, and are long enough for restarts, reductions and both modes. They also test the
//! controls.

use std::collections::BTreeSet;

use super::super::solver::Statistics;
use super::super::{Constraints, Lit, MOST_TOTAL_WEIGHT, SatResult, Solver};
use super::dimacs::all_models;
use super::parity::{Parity, Style};

fn new_lits(solver: &mut Solver, count: usize) -> Vec<Lit> {
    (0..count).map(|_| solver.new_lit()).collect()
}

fn queens(side: usize) -> (Solver, Vec<Lit>) {
    let mut solver = Solver::default();
    let squares = new_lits(&mut solver, side * side);
    let line = |is_on: &dyn Fn(usize, usize) -> bool| -> Vec<Lit> {
        (0..side * side).filter(|index| is_on(index / side, index % side)).map(|index| squares[index]).collect()
    };
    for n in 0..side {
        solver.add_exactly_one(&line(&|row, _| row == n));
        solver.add_exactly_one(&line(&|_, column| column == n));
    }
    for n in 0..2 * side {
        solver.add_at_most_one(&line(&|row, column| row + column == n));
        solver.add_at_most_one(&line(&|row, column| row + side - column == n));
    }
    (solver, squares)
}

#[test]
fn ten_queens_have_724_solutions() {
    assert_eq!(all_models(queens(10).0, |_| ()).len(), 724);
}

#[test]
fn a_propagator_and_its_negation_share_out_the_solutions() {
    for style in [Style::ExplainsLater, Style::ExplainsAtOnce, Style::OnlyChecks] {
        let count = |is_odd: bool| {
            let (mut solver, squares) = queens(9);
            let mut lits: Vec<Lit> = squares.into_iter().step_by(4).collect();
            lits[0] = lits[0].var().is(is_odd);
            Parity::add(&mut solver, &lits, style);
            all_models(solver, |_| ()).len()
        };
        assert_eq!(count(true) + count(false), 352, "{style:?}");
    }
}

#[test]
fn a_long_proof_names_its_core_and_is_the_same_with_pauses() {
    let mut solver = Solver::default();
    let (holes, pigeons) = (4, 9);
    let (spare, is_housed) = (solver.new_lit(), new_lits(&mut solver, pigeons));
    let places: Vec<Vec<Lit>> = (0..pigeons).map(|_| new_lits(&mut solver, holes)).collect();
    is_housed.iter().zip(&places).for_each(|(&is_housed, own)| solver.add_count(Some(is_housed), own, 1..));
    (0..holes).for_each(|hole| solver.add_count(None, &places.iter().map(|own| own[hole]).collect::<Vec<_>>(), ..3));

    let (assumptions, mut pausing) = ([&[spare], &is_housed[..]].concat(), solver.clone());
    assert_eq!(solver.solve(&assumptions, u64::MAX), SatResult::Unsatisfiable);
    let Statistics { conflicts, decisions, work } = solver.statistics();
    assert!(conflicts > 1000 && decisions > 1000, "too short to test much");
    while pausing.solve(&assumptions, work / 100) == SatResult::Paused {}
    assert_eq!(pausing.statistics(), solver.statistics());
    assert_eq!(solver.core(), is_housed);
    assert_eq!(solver.solve(&is_housed[1..], u64::MAX), SatResult::Satisfiable);
}

#[test]
fn seeds_give_varied_solutions_and_repeat_them() {
    let solution = |seed| {
        let (mut solver, squares) = queens(8);
        solver.randomise(seed);
        assert_eq!(solver.solve(&[], u64::MAX), SatResult::Satisfiable);
        squares.into_iter().filter(|&lit| solver.is_true(lit)).collect::<Vec<_>>()
    };
    assert_eq!(solution(7), solution(7));
    assert!((0..40).map(solution).collect::<BTreeSet<_>>().len() > 20);
}

#[test]
fn preferences_steer_the_first_solution() {
    let mut solver = Solver::default();
    let lits = new_lits(&mut solver, 3);
    solver.add_at_most_one(&lits);
    solver.prefer(lits[1]);
    assert_eq!(solver.solve(&[], u64::MAX), SatResult::Satisfiable);
    assert!(solver.is_true(lits[1]));
}

#[test]
fn consequences_are_all_that_a_sum_forces() {
    let mut solver = Solver::default();
    let [condition, a, b, c] = new_lits(&mut solver, 4)[..] else { unreachable!() };
    let unit = MOST_TOTAL_WEIGHT / 10;
    solver.add_sum(Some(condition), &[(5 * unit, a), (3 * unit, b), (2 * unit, c)], ..=5 * unit);
    assert_eq!(solver.consequences(&[b]), Some(&[b][..]));
    assert_eq!(solver.consequences(&[b, condition]), Some(&[b, condition, !a][..]));
    assert_eq!(solver.consequences(&[a, c]), Some(&[a, c, !condition][..]));
    assert_eq!(solver.value(b), None);
}

#[test]
fn a_refuted_solver_refuses_every_supposition() {
    let mut solver = Solver::default();
    let [a, b, c, d] = new_lits(&mut solver, 4)[..] else { unreachable!() };
    for clause in [&[!a, b][..], &[!a, c], &[!a, !b], &[a]] {
        solver.add_clause(clause);
    }
    assert_eq!(solver.suppose(&[d]), Err(Vec::new()));
    assert_eq!(solver.depth(), 0);
}

#[test]
fn listing_solutions_stores_nothing() {
    let mut solver = Solver::default();
    let lits = new_lits(&mut solver, 16);
    lits.chunks(4).for_each(|chunk| solver.add_clause(chunk));
    let stored = solver.clauses.words.len();
    assert_eq!(all_models(solver, |solver| solver.clauses.words.len()), [stored; 15 * 15 * 15 * 15]);
}

#[test]
fn exactly_one_holds_on_both_sides_of_the_size_of_a_word() {
    for size in 28..35 {
        let mut solver = Solver::default();
        let lits = new_lits(&mut solver, size);
        solver.add_exactly_one(&lits);
        assert_eq!(all_models(solver, |solver| lits.iter().filter(|&&lit| solver.is_true(lit)).count()), vec![1; size]);
    }
}

#[test]
fn a_solver_moves_between_threads() {
    let (mut solver, _) = queens(6);
    assert_eq!(std::thread::spawn(move || solver.solve(&[], u64::MAX)).join().unwrap(), SatResult::Satisfiable);
}
