//! These are seeded comparisons with plain references, and tests for the faults that real games have had.

mod clearing;
mod dealing;
mod paths;
mod playing;
mod reference;

use std::sync::Arc;

use super::{Board, Direction, Ends, Gravity, Move, PairFilter, Rules, Square};
use crate::base::random::Random;
use crate::{Cell, Game, SearchOptions, Verdict};

/// A board from rows of one-character squares with `/` between them.
pub(crate) fn board(picture: &str) -> Board {
    let rows: Vec<&str> = picture.split('/').collect();
    let labels = rows.iter().flat_map(|row| row.split_inclusive(|_| true));
    Board::new(rows.len(), rows[0].chars().count(), labels.map(square))
}

fn square(label: &str) -> Square<'_> {
    match label {
        "." => Square::Empty,
        "#" => Square::Wall,
        _ => Square::Tile(label),
    }
}

/// The default rules, with gravity over the whole board.
pub(crate) fn falling(board: &Board, direction: Direction) -> Rules {
    Rules { gravity: vec![Gravity { direction, cells: board.cells().collect() }], ..Rules::default() }
}

/// A full board with `copies` of each class, shuffled.
pub(super) fn uniform_deal(rows: usize, columns: usize, copies: usize, random: &mut Random) -> Board {
    let mut labels: Vec<String> = (0..rows * columns).map(|tile| (tile / copies).to_string()).collect();
    random.shuffle(&mut labels);
    Board::new(rows, columns, labels.iter().map(|label| Square::Tile(label)))
}

/// A small game with even numbers of tiles, under a random mixture of every rule.
pub(super) fn random_game(random: &mut Random) -> Game {
    let (rows, columns) = (1 + random.below(4), 2 + random.below(4));
    let pairs = (rows * columns / 2).saturating_sub(random.below(3)).min(8);
    let pairs_per_class = 1 + random.below(4);
    let class = |tile: usize| ["A", "B", "C", "D", "E", "F", "G", "H"][tile / 2 / pairs_per_class];
    let mut labels: Vec<&str> = (0..2 * pairs).map(class).collect();
    labels.resize_with(rows * columns, || [".", ".", "#"][random.below(3)]);
    let turns = [Some(0), Some(1), Some(2), Some(2), Some(2), Some(3), None][random.below(7)];
    let mut rules = Rules { turns, margin: [0, 0, 1, 2][random.below(4)], ..Rules::default() };
    if pairs > 0 && random.below(4) == 0 {
        labels[0] = "a";
        rules.alike = vec![vec!["A".into(), "bridge".into()], vec!["bridge".into(), "a".into()]];
    }
    random.shuffle(&mut labels);
    let board = Board::new(rows, columns, labels.into_iter().map(square));
    for _ in 0..[0, 0, 0, 1, 2, 3][random.below(6)] {
        let (direction, share) = (Direction::ALL[random.below(4)], 2 + random.below(3));
        rules.gravity.push(Gravity { direction, cells: board.cells().filter(|_| random.below(4) < share).collect() });
    }
    if random.below(5) == 0 {
        // It is not symmetric, so it also checks that the cells come in reading order.
        let allows = Arc::new(|Ends { cells: [one, other], .. }: Ends<'_>| {
            (one.row + 2 * one.column + 3 * other.column) % 5 != 0
        });
        rules.pair_filters.push(PairFilter { name: "picky".into(), allows, reads_labels: false });
    }
    Game::new(board, rules)
}

fn solution(game: &Game) -> Option<Vec<Move>> {
    match game.solve(&SearchOptions::new()).unwrap() {
        Verdict::Cleared(moves) => Some(moves),
        Verdict::Hopeless(_) => None,
    }
}

/// Checks that every move is legal, has a best path, and that together they clear the board.
fn assert_replays(game: &Game, moves: &[Move]) {
    let mut game = game.clone();
    for step in moves {
        reference::assert_is_path(game.board(), game.rules(), step);
        let best = game.play(step.ends()[0], step.ends()[1]).unwrap();
        assert_eq!((step.path().len(), step.turns()), (best.path().len(), best.turns()));
    }
    assert!(game.is_cleared());
}
