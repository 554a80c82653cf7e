//! These are slow and plain versions of the searches, which share no code with them.

use std::collections::HashSet;

use crate::Cell;
use crate::solvers::linking::{Board, Direction, Ends, Move, Rules, Square, after_removal};

fn is_free(board: &Board, margin: usize, cell: Cell) -> bool {
    let within = |place: i32, size: usize| (-(margin as i32)..(size + margin) as i32).contains(&place);
    within(cell.row, board.rows()) && within(cell.column, board.columns()) && board.square(cell) == Square::Empty
}

/// The length and turns of the best path, from every state of every length. It uses the whole margin.
pub fn best_path(board: &Board, margin: usize, limit: Option<usize>, from: Cell, to: Cell) -> Option<(usize, usize)> {
    let mut level: Vec<(Cell, Direction, usize)> = Direction::ALL.map(|heading| (from, heading, 0)).into();
    let mut seen = HashSet::new();
    for length in 2.. {
        let steps = level.iter().flat_map(|&(cell, heading, turns)| {
            Direction::ALL.map(|next| (cell + next.step(), next, turns + usize::from(next != heading)))
        });
        level = steps.filter(|state| limit.is_none_or(|limit| state.2 <= limit)).collect();
        if let Some(turns) = level.iter().filter(|state| state.0 == to).map(|state| state.2).min() {
            return Some((length, turns));
        }
        level.sort_by_key(|state| state.2);
        level.retain(|&(cell, heading, turns)| {
            is_free(board, margin, cell) && seen.insert((cell, heading, limit.map(|_| turns)))
        });
        if level.is_empty() {
            break;
        }
    }
    None
}

pub fn assert_is_path(board: &Board, rules: &Rules, step: &Move) {
    let path = step.path();
    assert!(path.windows(2).all(|cells| Direction::ALL.map(Direction::step).contains(&(cells[1] - cells[0]))));
    assert!(path[1..path.len() - 1].iter().all(|&cell| is_free(board, rules.margin, cell)));
    assert!(rules.turns.is_none_or(|limit| step.turns() <= limit));
}

/// In reading order. In these tests, labels are alike when they differ only in case.
pub fn legal_pairs(board: &Board, rules: &Rules) -> Vec<[Cell; 2]> {
    let mut pairs = Vec::new();
    for (from, one) in board.tiles() {
        for (to, other) in board.tiles() {
            if from < to
                && one.eq_ignore_ascii_case(other)
                && rules.pair_filters.iter().all(|filter| (filter.allows)(Ends { cells: [from, to], labels: None }))
                && best_path(board, rules.margin, rules.turns, from, to).is_some()
            {
                pairs.push([from, to]);
            }
        }
    }
    pairs
}

pub fn is_winnable(board: &Board, rules: &Rules) -> bool {
    fn search(board: &Board, rules: &Rules, seen: &mut HashSet<String>) -> bool {
        let wins = |pair, seen: &mut _| search(&after_removal(board, rules, pair), rules, seen);
        board.tiles().next().is_none()
            || (seen.insert(board.to_string()) && legal_pairs(board, rules).into_iter().any(|pair| wins(pair, seen)))
    }
    search(board, rules, &mut HashSet::new())
}
