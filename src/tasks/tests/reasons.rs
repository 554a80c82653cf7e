//! The reasons that hints give, against the model's own placements and solutions.

use std::collections::HashSet;

use itertools::Itertools;

use super::model::{self, Plain};
use super::{CASES, Case, scattered};
use crate::kinds::CellRole;
use crate::tasks::explain::Fitter;
use crate::tasks::explain::short_reason::{Cause, Forced};
use crate::{Cell, SearchOptions};

/// The ways in which a piece that is still in hand fits beside those on the board.
fn fitting(case: &Case, board: &[Plain]) -> Vec<Plain> {
    let is_free = |cell: &Cell| board.iter().all(|(_, cells, _)| !cells.contains(cell));
    let is_in_hand = |piece: usize| {
        board.iter().filter(|placed| placed.0 == piece).count() < *case.puzzle.pieces()[piece].count().end()
    };
    let all = case.model.placements().into_iter();
    all.filter(|(piece, cells, _)| is_in_hand(*piece) && cells.iter().all(is_free)).collect()
}

/// Whether the words hold to the letter, in a puzzle with no rule but `fill`.
fn is_literally_true(case: &Case, board: &[Plain], next: &Plain, cause: Cause) -> bool {
    let ways = fitting(case, board);
    let covering = |cell: Cell| ways.iter().filter(move |way| way.1.contains(&cell));
    let leaves_a_gap = |way: &Plain| {
        let board = [board, std::slice::from_ref(way)].concat();
        let reached: HashSet<Cell> = fitting(case, &board).into_iter().chain(board).flat_map(|way| way.1).collect();
        case.puzzle.grid().cells().any(|cell| !reached.contains(&cell))
    };
    match cause {
        Cause::OnlyCover(cell) => covering(cell).eq([next]),
        Cause::OnlyPlace(places) => ways.iter().filter(|way| way.0 == next.0).count() == places,
        Cause::OnlyWay(..) => false,
        Cause::OthersFail(others, cell) => {
            covering(cell).count() == others + 1 && covering(cell).filter(|&way| way != next).all(leaves_a_gap)
        }
    }
}

#[test]
fn a_reason_is_true_and_none_of_the_plainest_is_missed() {
    let (mut seen, mut literal) = (Vec::new(), 0);
    for (case, seed) in CASES.iter().filter(|case| !case.solutions.is_empty()).zip(0..) {
        let (options, text) = (SearchOptions::new().seed(seed), &case.model.text);
        let compiled = case.packing().compile_to_solve(&options).unwrap();
        let only_fills =
            text.lines().filter(|line| line.starts_with("constraint")).all(|line| line == "constraint fill");
        let mut board = scattered(&compiled, seed as usize % 2);
        loop {
            let position = crate::Solution::from(board.clone()).into();
            let fitter = Fitter::new(&compiled, &position, &options);
            let Some(solution) = fitter.solve().unwrap() else { break };
            board = fitter.as_in(&solution).placements().to_vec();
            let is_to_come = |placement: &_| solution.placements().contains(placement) && !board.contains(placement);
            let rest = compiled.placements.iter().positions(is_to_come).map(|option| option as u32).collect_vec();
            let forced = Forced::find(&compiled, &fitter.board(), &rest);
            let Some(next) = forced.as_ref().map(|forced| forced.option).or(rest.first().copied()) else { break };
            let next = compiled.placements[next as usize].clone();
            let after = [board.clone(), vec![next.clone()]].concat();
            let (before, next) = (model::plain(&board), model::plain(&[next]).pop_first().unwrap());
            let before = before.into_iter().collect_vec();
            if let Some(forced) = &forced {
                assert_eq!(case.extends(&after), case.extends(&board), "{:?} at {board:?}\n{text}", forced.cause);
                assert!(!only_fills || is_literally_true(case, &before, &next, forced.cause), "{board:?}\n{text}");
                seen.push(std::mem::discriminant(&forced.cause));
                literal += usize::from(only_fills);
            }
            if only_fills && !forced.is_some_and(|forced| matches!(forced.cause, Cause::OnlyCover(_))) {
                let covers = fitting(case, &before).into_iter().flat_map(|way| way.1).counts();
                let is_missed = |(&cell, &ways)| ways == 1 && compiled.role(cell) == CellRole::Required;
                assert!(!covers.iter().any(is_missed), "{board:?}\n{text}");
            }
            board = after;
        }
    }
    let seen = seen.into_iter().counts();
    assert!(seen.len() >= 3 && literal > 30, "{seen:?}, and {literal} were held to the letter");
}
