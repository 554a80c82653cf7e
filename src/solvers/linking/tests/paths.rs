//! These test the searches for a path against a plain one.

use super::*;
use crate::Refusal;
use crate::solvers::linking::paths::{End, Field, PathFinder, is_reachable};

#[test]
fn every_path_search_agrees_with_the_reference() {
    let mut random = Random::new(1);
    for round in 0..2400 {
        // Some boards cross the words of the bitsets.
        let (rows, columns) = match round % 40 {
            0 => (3, 140),
            1 => (70, 3),
            _ => (1 + random.below(10), 2 + random.below(10)),
        };
        let walls = if rows * columns > 200 { 4 } else { 10 + random.below(30) };
        let mut labels: Vec<&str> =
            (2..rows * columns).map(|_| if random.below(100) < walls { "#" } else { "." }).collect();
        labels.extend(["A", "A"]);
        random.shuffle(&mut labels);
        let board = Board::new(rows, columns, labels.into_iter().map(square));
        let ends: Vec<Cell> = board.tiles().map(|(cell, _)| cell).collect();
        let (from, to, margin) = (ends[round % 2], ends[1 - round % 2], [0, 0, 0, 1, 3][random.below(5)]);
        let field = Field::new(&board, margin);
        let mut finder = PathFinder::new(&field);
        for turns in [0, 1, 2, 3, 4, 6].map(Some).into_iter().chain([None]) {
            let game = Game::new(board.clone(), Rules { turns, margin, ..Rules::default() });
            let best = |turns| reference::best_path(&board, margin, turns, from, to);
            let (expected, limit) = (best(turns), game.rules().turn_limit());
            let (source, target) = (field.spot(from), field.spot(to));
            for found in [game.path(from, to).ok(), finder.route(&field, source, target, limit)] {
                found.iter().for_each(|step| reference::assert_is_path(&board, game.rules(), step));
                assert!(found.iter().all(|step| step.ends() == [from, to]));
                assert_eq!(found.map(|step| (step.path().len(), step.turns())), expected, "{board:?} {turns:?}");
            }
            assert_eq!(is_reachable(&field, source, target, limit), expected.is_some(), "{board:?} {turns:?}");
            assert!(
                limit > 2 || End::new(&field, source).joins(&field, target, limit) == expected.is_some(),
                "{board:?} {turns:?}"
            );
            match game.path(from, to) {
                Err(Refusal::TooManyTurns { needed, .. }) if turns == Some(2) => {
                    assert!(best(Some(needed)).is_some() && best(Some(needed - 1)).is_none());
                }
                Err(refusal) if turns.is_none() => assert_eq!(refusal, Refusal::NoPath),
                _ => {}
            }
        }
    }
}

#[test]
fn a_longer_path_is_taken_when_the_shortest_turns_too_often() {
    for (turns, length) in [(2, 9), (3, 7), (usize::MAX, 7)] {
        let game = Game::new(board("A..#A/.#.../....."), Rules { turns: Some(turns), ..Rules::default() });
        assert_eq!(game.path(Cell::new(0, 0), Cell::new(0, 4)).unwrap().path().len(), length);
    }
}

#[test]
fn a_winding_path_on_a_large_board_needs_no_deep_stack() {
    let (rows, columns) = (401, 400);
    let squares = (0..rows * columns).map(|index| match (index / columns % 4, index % columns) {
        _ if index == 0 || index == rows * columns - 1 => Square::Tile("A"),
        (1, column) if column != columns - 1 => Square::Wall,
        (3, column) if column != 0 => Square::Wall,
        _ => Square::Empty,
    });
    let game = Game::new(Board::new(rows, columns, squares), Rules { turns: None, ..Rules::default() });
    let (from, to, field) = (Cell::new(0, 0), Cell::new(400, 399), Field::new(game.board(), 0));
    assert_eq!(game.path(from, to).unwrap().turns(), 400);
    assert!(is_reachable(&field, field.spot(from), field.spot(to), 400));
    assert!(!is_reachable(&field, field.spot(from), field.spot(to), 399));
}

#[test]
fn a_refusal_says_why() {
    let allows = Arc::new(|Ends { cells: [one, other], .. }: Ends<'_>| other - one != Cell::new(0, 1));
    let apart = PairFilter { name: "apart".into(), allows, reads_labels: false };
    let rules = Rules { turns: Some(1), pair_filters: vec![apart], ..Rules::default() };
    let game = Game::new(board("A#ABB/...#A"), rules);
    for (from, to, reason) in [
        ((0, 0), (0, 0), "both ends are the same cell, (0, 0)"),
        ((0, 0), (-1, 0), "the cell (-1, 0) is off the board"),
        ((0, 0), (1, 0), "the cell (1, 0) is empty"),
        ((0, 1), (0, 0), "the cell (0, 1) is a wall"),
        ((0, 0), (0, 3), "`A` and `B` are different tiles"),
        ((0, 4), (0, 3), "the rule `apart` forbids this pair"),
        ((0, 0), (1, 4), "no path joins the two tiles, with any number of turns"),
        ((0, 0), (0, 2), "the best path needs 2 turns, and the limit is 1"),
    ] {
        assert_eq!(game.path(Cell::new(from.0, from.1), Cell::new(to.0, to.1)).unwrap_err().to_string(), reason);
    }
}
